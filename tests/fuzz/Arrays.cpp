//===- Arrays.cpp - Any bytes as a .npy or safetensors file ---------------===//

#include "Targets.h"

#include "iree/Layout.h"
#include "iree/Npy.h"
#include "iree/Safetensors.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/EndianStream.h"

using namespace shapewright;
using namespace shapewright::runtime;
using fuzz::require;
using llvm::StringRef;

/// A file with this header, its length in front, and bytes of elements.
template <typename Length>
static std::string makeFile(StringRef magic, StringRef header, int numBytes) {
  std::string file = magic.str();
  llvm::raw_string_ostream os(file);
  llvm::support::endian::write<Length>(os, header.size(),
                                       llvm::endianness::little);
  os << header;
  for (int byte = 0; byte < numBytes; ++byte)
    os << static_cast<char>(byte);
  return file;
}

static std::string describeNpy(StringRef file) {
  llvm::Expected<Array> array = readNpy(file);
  if (!array)
    return toString(array.takeError());
  std::string saved;
  llvm::raw_string_ostream os(saved);
  writeNpy(os, *array);
  StringRef rest = saved;
  Array again = cantFail(readNpy(rest));
  require(rest.empty() && again.dtype() == array->dtype() &&
              again.shape() == array->shape() &&
              llvm::equal(again.bytes(), array->bytes()),
          "an array changes when it is saved and loaded");
  return describe(array->dtype(), array->shape());
}

static std::string describeSafetensors(StringRef file) {
  auto entries = parseSafetensors(file);
  if (!entries)
    return toString(entries.takeError());
  std::string listing;
  for (const auto &[key, entry] : *entries) {
    require(entry.offset <= file.size() &&
                entry.size <= file.size() - entry.offset,
            "'" + key + "' lies outside the file");
    require(!entry.type || countBytes(*entry.type, entry.shape) == entry.size,
            "'" + key + "' has the wrong number of bytes");
    listing += key + ": " + describe(entry.typeName, entry.shape) + '\n';
  }
  return listing;
}

std::string fuzz::tryNpy(StringRef bytes) {
  return describeNpy(bytes) + '\n' +
         describeNpy(makeFile<uint32_t>({"\x93NUMPY\2\0", 8}, bytes, 256));
}

std::string fuzz::trySafetensors(StringRef bytes) {
  // The tensors must fill the file, so it ends where the last one listed does.
  StringRef last = bytes.rsplit(',').second.ltrim();
  uint8_t numBytes = 0;
  (void)last.consumeInteger(10, numBytes);
  return describeSafetensors(bytes) + '\n' +
         describeSafetensors(makeFile<uint64_t>("", bytes, numBytes));
}
