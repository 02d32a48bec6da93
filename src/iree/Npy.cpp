//===- Npy.cpp - NumPy's .npy format --------------------------------------===//
//
// A file is a magic string, a version, the length of the header, the header,
// and the elements. The header is a Python dictionary:
//
//   {'descr': '<f4', 'fortran_order': False, 'shape': (2, 3), }
//
//===----------------------------------------------------------------------===//

#include "iree/Npy.h"

#include "iree/Failure.h"
#include "iree/Layout.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/EndianStream.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace shapewright;
using namespace shapewright::runtime;
using llvm::StringRef;

static constexpr llvm::StringLiteral kMagic = "\x93NUMPY";
/// NumPy's own limit.
static constexpr size_t kMaxRank = 64;

static llvm::Error malformed(const llvm::Twine &message) {
  return fail(Failure::Kind::File, message);
}

namespace {
struct Header {
  DType type = f32;
  bool bigEndian = false;
  bool fortranOrder = false;
  Sizes shape;
};

class HeaderParser {
public:
  explicit HeaderParser(StringRef text) : rest(text) {}

  llvm::Expected<Header> parse() {
    if (!consume("{"))
      return expected("'{'");
    std::vector<StringRef> missing = {"descr", "fortran_order", "shape"};
    while (!consume("}")) {
      std::optional<StringRef> key = parseString();
      if (!key || !llvm::is_contained(missing, *key) || !consume(":"))
        return expected("'descr', 'fortran_order' and 'shape', once each");
      llvm::erase(missing, *key);
      if (llvm::Error error = *key == "descr"   ? parseType()
                              : *key == "shape" ? parseShape()
                                                : parseOrder())
        return error;
      consume(",");
    }
    if (!missing.empty())
      return expected("a key '" + missing.front() + "'");
    return std::move(header);
  }

private:
  static llvm::Error expected(const llvm::Twine &what) {
    return malformed("the .npy header is malformed: expected " + what);
  }

  bool consume(StringRef token) {
    rest = rest.ltrim();
    return rest.consume_front(token);
  }

  std::optional<StringRef> parseString() {
    for (StringRef quote : {"'", "\""}) {
      if (!consume(quote))
        continue;
      auto [string, after] = rest.split(quote);
      rest = after;
      return string;
    }
    return std::nullopt;
  }

  llvm::Error parseType() {
    std::optional<StringRef> code = parseString();
    if (!code)
      return malformed("the array's elements are records, not numbers");
    StringRef bare = code->ltrim("<>|=");
    const DTypeInfo *info = llvm::find_if(
        getDTypes(), [&](const DTypeInfo &info) { return info.numpy == bare; });
    if (info == getDTypes().end())
      return malformed("NumPy's type '" + code->take_front(20) +
                       "' is not a bool, integer, float or complex type that "
                       "tensors have");
    header.type = info->type;
    header.bigEndian = code->starts_with(">");
    return llvm::Error::success();
  }

  llvm::Error parseOrder() {
    header.fortranOrder = consume("True");
    if (!header.fortranOrder && !consume("False"))
      return expected("True or False for 'fortran_order'");
    return llvm::Error::success();
  }

  llvm::Error parseShape() {
    if (!consume("("))
      return expected("a tuple for 'shape'");
    while (!consume(")")) {
      int64_t size = 0;
      if (rest.consumeInteger(10, size) || size < 0)
        return expected("sizes from 0 to 2^63 in 'shape'");
      if (header.shape.size() == kMaxRank)
        return expected("at most " + llvm::Twine(kMaxRank) + " axes");
      header.shape.push_back(size);
      consume("L"); // Python 2's long integers.
      consume(",");
    }
    return llvm::Error::success();
  }

  StringRef rest;
  Header header;
};
} // namespace

static llvm::Expected<Header> readHeader(StringRef &bytes) {
  if (bytes.empty())
    return malformed("the file is empty");
  if (bytes.starts_with("PK\3\4"))
    return malformed("this is a zip archive, such as a .npz or PyTorch file; "
                     "save each array with numpy.save");
  if (!bytes.consume_front(kMagic))
    return malformed("this is not a .npy file; write one with numpy.save");
  const char *truncated = "the file ends inside its .npy header";
  if (bytes.size() < 6)
    return malformed(truncated);
  unsigned version = bytes.bytes_begin()[0];
  if (version < 1 || version > 3)
    return malformed("version " + llvm::Twine(version) +
                     " of the .npy format is unknown");
  size_t length = version == 1
                      ? llvm::support::endian::read16le(bytes.data() + 2)
                      : llvm::support::endian::read32le(bytes.data() + 2);
  bytes = bytes.drop_front(version == 1 ? 4 : 6);
  if (bytes.size() < length)
    return malformed(truncated);
  HeaderParser parser(bytes.take_front(length));
  bytes = bytes.drop_front(length);
  return parser.parse();
}

/// Copies elements that are stored with the first axis fastest into row-major
/// order, by counting through the source's indices like an odometer.
static void copyFromFortranOrder(StringRef source, const Header &header,
                                 char *target) {
  const Sizes &shape = header.shape;
  auto width = static_cast<int64_t>(byteSize(header.type));
  Sizes strides(shape.size(), width), index(shape.size(), 0);
  for (size_t axis = shape.size(); axis-- > 1;)
    strides[axis - 1] = strides[axis] * shape[axis];

  int64_t offset = 0;
  for (const char *from = source.begin(); from != source.end(); from += width) {
    std::copy_n(from, width, target + offset);
    for (size_t axis = 0; axis < shape.size(); ++axis) {
      if (++index[axis] < shape[axis]) {
        offset += strides[axis];
        break;
      }
      offset -= strides[axis] * (shape[axis] - 1);
      index[axis] = 0;
    }
  }
}

llvm::Expected<Array> runtime::readNpy(StringRef &bytes) {
  llvm::Expected<Header> header = readHeader(bytes);
  if (!header)
    return header.takeError();
  DType type = header->type;
  std::optional<size_t> size = countBytes(type, header->shape);
  if (!size)
    return malformed(describe(type, header->shape) + " is too large to exist");
  if (bytes.size() < *size)
    return malformed(llvm::formatv(
        "the file is truncated: {0} takes {1} bytes, but {2} follow the header",
        describe(type, header->shape), *size, bytes.size()));

  StringRef source = bytes.take_front(*size);
  bytes = bytes.drop_front(*size);
  std::shared_ptr<char[]> elements = allocateElements(*size);
  char *data = elements.get();
  if (header->fortranOrder)
    copyFromFortranOrder(source, *header, data);
  else
    llvm::copy(source, data);
  if (header->bigEndian) {
    size_t word = byteSize(type) / (isComplex(type) ? 2 : 1);
    for (size_t offset = 0; offset < *size; offset += word)
      std::reverse(data + offset, data + offset + word);
  }
  return adoptElements(type, std::move(header->shape), std::move(elements));
}

llvm::Expected<Array> runtime::loadNpy(StringRef path) {
  auto file = llvm::MemoryBuffer::getFile(path, /*IsText=*/false,
                                          /*RequiresNullTerminator=*/false);
  if (!file)
    return failFile(path, file.getError().message());
  StringRef bytes = (*file)->getBuffer();
  llvm::Expected<Array> array = readNpy(bytes);
  if (!array)
    return failFile(path, toString(array.takeError()));
  return array;
}

void runtime::writeNpy(llvm::raw_ostream &os, const Array &array) {
  const DTypeInfo &info = getInfo(array.dtype());
  std::string header = llvm::formatv(
      "{{'descr': '{0}{1}', 'fortran_order': False, 'shape': ({2}{3}), }",
      info.bytes == 1 ? '|' : '<', info.numpy,
      llvm::make_range(array.shape().begin(), array.shape().end()),
      array.rank() == 1 ? "," : "");
  // The elements start at a multiple of 64 bytes.
  size_t prefix = kMagic.size() + 4;
  header.resize(llvm::alignTo(prefix + header.size() + 1, 64) - prefix, ' ');
  header.back() = '\n';

  os << kMagic << '\1' << '\0';
  llvm::support::endian::write<uint16_t>(os, header.size(),
                                         llvm::endianness::little);
  os << header;
  os.write(reinterpret_cast<const char *>(array.bytes().data()),
           array.bytes().size());
}
