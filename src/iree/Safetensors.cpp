//===- Safetensors.cpp - The headers of safetensors files -----------------===//
//
// A file is the length of its header as 8 little-endian bytes, the header, and
// the elements. The header is JSON, with offsets that count from its end:
//
//   {"bias": {"dtype": "F32", "shape": [4], "data_offsets": [0, 16]}}
//
//===----------------------------------------------------------------------===//

#include "iree/Safetensors.h"

#include "iree/Failure.h"
#include "iree/Layout.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace shapewright;
using namespace shapewright::runtime;
using llvm::Expected;
using llvm::StringRef;
namespace fs = llvm::sys::fs;
namespace json = llvm::json;

/// The format's own limit.
static constexpr uint64_t kMaxHeaderSize = 100'000'000;

static llvm::Error malformed(const llvm::Twine &message) {
  return fail(Failure::Kind::File, message);
}

namespace {
/// What LLVM's JSON parser does not tell.
struct Outline {
  int depth = 0;
  /// The keys that are written with an escape, in their quotes.
  std::vector<StringRef> escapedKeys;
};
} // namespace

static Outline outlineHeader(StringRef text) {
  Outline outline;
  int depth = 0;
  for (size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '[' || text[i] == '{') {
      outline.depth = std::max(outline.depth, ++depth);
    } else if (text[i] == ']' || text[i] == '}') {
      --depth;
    } else if (text[i] == '"') {
      size_t start = i++;
      while (i < text.size() && text[i] != '"')
        i += text[i] == '\\' ? 2 : 1;
      if (StringRef string = text.slice(start, i + 1);
          depth == 1 && string.contains('\\'))
        outline.escapedKeys.push_back(string);
    }
  }
  return outline;
}

static Expected<StringRef> findHeader(StringRef bytes) {
  if (bytes.starts_with("version https://git-lfs"))
    return malformed("this is a Git LFS pointer; fetch the weights with "
                     "`git lfs pull`");
  if (bytes.size() <= 8)
    return malformed("the file is too short to be a safetensors file");
  uint64_t length = llvm::support::endian::read64le(bytes.data());
  bytes = bytes.drop_front(8);
  if (length > kMaxHeaderSize || !bytes.starts_with("{"))
    return malformed("this is not a safetensors file");
  if (length > bytes.size())
    return malformed("the file is truncated: it ends inside its header");
  return bytes.take_front(length);
}

/// Reads whole numbers from 0 up to 2^63. Asked for signed ones, LLVM would
/// also convert floats, and overflow on 2^63.
static bool readCounts(json::ObjectMapper &fields, llvm::StringLiteral name,
                       Sizes &counts) {
  std::vector<uint64_t> numbers;
  if (!fields.map(name, numbers))
    return false;
  counts.assign(numbers.begin(), numbers.end());
  return llvm::all_of(counts, [](int64_t count) { return count >= 0; });
}

static Expected<WeightEntry> parseEntry(StringRef key, const json::Value &value,
                                        uint64_t dataStart, uint64_t fileSize) {
  WeightEntry entry;
  entry.spelling = key;
  std::vector<int64_t> range;
  json::Path::Root root;
  json::ObjectMapper fields(value, root);
  if (!fields || !fields.map("dtype", entry.typeName) ||
      !readCounts(fields, "shape", entry.shape) ||
      !readCounts(fields, "data_offsets", range) || range.size() != 2 ||
      range[0] > range[1])
    return malformed("the header's entry for '" + key +
                     "' needs a dtype, a shape and two ascending data_offsets");
  entry.offset = dataStart + range[0];
  entry.size = range[1] - range[0];
  if (entry.offset + entry.size > fileSize)
    return malformed(llvm::formatv(
        "the file is truncated: '{0}' ends at byte {1}, but there are only {2}",
        key, entry.offset + entry.size, fileSize));

  for (const DTypeInfo &info : getDTypes())
    if (!info.safetensors.empty() && info.safetensors == entry.typeName)
      entry.type = info.type;
  if (entry.type && countBytes(*entry.type, entry.shape) != entry.size)
    return malformed(llvm::formatv(
        "the header gives '{0}' {1} bytes, which is not the size of {2}", key,
        entry.size, describe(*entry.type, entry.shape)));
  return entry;
}

/// The tensors lie end to end and fill the file. One that has gained or lost
/// bytes on its way would otherwise give wrong numbers.
static llvm::Error
checkTiling(const std::map<std::string, WeightEntry> &entries,
            uint64_t dataStart, uint64_t fileSize) {
  std::vector<std::pair<uint64_t, uint64_t>> ranges = {{fileSize, fileSize}};
  for (const WeightEntry &entry : llvm::make_second_range(entries))
    ranges.emplace_back(entry.offset, entry.offset + entry.size);
  llvm::sort(ranges);
  uint64_t covered = dataStart;
  for (auto [start, end] : ranges) {
    if (start != covered)
      return malformed(llvm::formatv(
          "the file is damaged: byte {0} belongs to {1}",
          std::min(start, covered),
          start < covered ? "more than one tensor" : "no tensor"));
    covered = end;
  }
  return llvm::Error::success();
}

Expected<std::map<std::string, WeightEntry>>
runtime::parseSafetensors(StringRef bytes) {
  Expected<StringRef> text = findHeader(bytes);
  if (!text)
    return text.takeError();
  // LLVM's parser recurses without a limit. A real header nests three deep.
  Outline outline = outlineHeader(*text);
  if (outline.depth > 32)
    return malformed("the safetensors header is nested too deeply");
  Expected<json::Value> header = json::parse(*text);
  if (!header)
    return malformed("the safetensors header is not JSON: " +
                     toString(header.takeError()));
  uint64_t dataStart = 8 + text->size();

  // In the order of keys, so that the same fault is reported on every run.
  std::map<std::string, WeightEntry> entries;
  for (const auto *item : json::sortedElements(*header->getAsObject())) {
    StringRef key = item->first;
    if (key == "__metadata__")
      continue;
    Expected<WeightEntry> entry =
        parseEntry(key, item->second, dataStart, bytes.size());
    if (!entry)
      return entry.takeError();
    entries.emplace_hint(entries.end(), key, std::move(*entry));
  }
  if (llvm::Error error = checkTiling(entries, dataStart, bytes.size()))
    return error;
  for (StringRef quoted : outline.escapedKeys)
    if (auto found = entries.find(cantFail(json::parse<std::string>(quoted)));
        found != entries.end())
      found->second.spelling = quoted.drop_front().drop_back();
  return entries;
}

llvm::Error WeightIndex::addFile(StringRef file) {
  // Mapping the file reads only the pages of its header.
  auto buffer = llvm::MemoryBuffer::getFile(file, /*IsText=*/false,
                                            /*RequiresNullTerminator=*/false);
  if (!buffer)
    return failFile(file, buffer.getError().message());
  auto parsed = parseSafetensors((*buffer)->getBuffer());
  if (!parsed)
    return failFile(file, toString(parsed.takeError()));
  for (auto &[key, entry] : *parsed)
    entry.file = files.size();
  entries.merge(*parsed);
  if (!parsed->empty()) {
    const std::string &key = parsed->begin()->first;
    return failFile(file, "'" + key + "' is also in '" +
                              files[entries.at(key).file] + "'");
  }
  llvm::SmallString<256> absolute(file);
  if (std::error_code code = fs::make_absolute(absolute))
    return failFile(file, code.message());
  files.emplace_back(absolute);
  return llvm::Error::success();
}

Expected<WeightIndex> WeightIndex::open(StringRef path) {
  std::vector<std::string> names;
  if (fs::is_directory(path)) {
    std::error_code code;
    for (fs::directory_iterator it(path, code), end; !code && it != end;
         it.increment(code))
      if (StringRef(it->path()).ends_with(".safetensors"))
        names.push_back(it->path());
    if (code || names.empty())
      return failFile(path, code ? code.message()
                                 : "the folder has no .safetensors file");
    llvm::sort(names);
  } else {
    names.emplace_back(path);
  }

  WeightIndex index;
  index.path = path;
  for (const std::string &name : names)
    if (llvm::Error error = index.addFile(name))
      return error;
  return index;
}

Expected<const WeightEntry &> WeightIndex::find(const std::string &key) const {
  if (auto found = entries.find(key); found != entries.end())
    return found->second;
  std::string message = "there is no tensor '" + key + "'";
  // A key that lacks only a prefix, such as `model.`, is the likeliest slip.
  unsigned best = (key.size() / 3) + 1;
  StringRef nearest;
  for (StringRef other : llvm::make_first_range(entries)) {
    unsigned distance =
        other.ends_with("." + key)
            ? 0
            : other.edit_distance(key, /*AllowReplacements=*/true, best + 1);
    if (distance < best)
      std::tie(best, nearest) = std::pair(distance, other);
  }
  if (!nearest.empty())
    message += "; the nearest is '" + nearest.str() + "'";
  return failFile(path, message);
}

Expected<DType> WeightIndex::getType(const std::string &key) const {
  Expected<const WeightEntry &> entry = find(key);
  if (!entry)
    return entry.takeError();
  if (std::optional<DType> type = entry->type)
    return *type;
  return failFile(path,
                  "'" + key + "' has the unsupported type " + entry->typeName);
}

llvm::Error WeightIndex::check(const std::string &key, DType type,
                               const Sizes &shape) const {
  Expected<DType> stored = getType(key);
  if (!stored)
    return stored.takeError();
  const Sizes &storedShape = entries.at(key).shape;
  if (*stored == type && storedShape == shape)
    return llvm::Error::success();
  return failFile(path, "'" + key + "' is " + describe(*stored, storedShape) +
                            ", but the program needs " + describe(type, shape));
}

Expected<Array> WeightIndex::load(const std::string &key) const {
  Expected<DType> type = getType(key);
  if (!type)
    return type.takeError();
  const WeightEntry &entry = entries.at(key);
  const std::string &file = files[entry.file];
  auto buffer = llvm::MemoryBuffer::getFile(file, /*IsText=*/false,
                                            /*RequiresNullTerminator=*/false);
  if (!buffer)
    return failFile(file, buffer.getError().message());
  StringRef bytes = (*buffer)->getBuffer().substr(entry.offset, entry.size);
  if (bytes.size() != entry.size)
    return failFile(file, "the file has shrunk since its header was read");
  std::shared_ptr<char[]> elements = allocateElements(entry.size);
  llvm::copy(bytes, elements.get());
  return adoptElements(*type, entry.shape, std::move(elements));
}
