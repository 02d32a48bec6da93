//===- Safetensors.h - The headers of safetensors files ---------*- C++ -*-===//

#ifndef SHAPEWRIGHT_IREE_SAFETENSORS_H
#define SHAPEWRIGHT_IREE_SAFETENSORS_H

#include "shapewright/runtime/Array.h"

#include "llvm/Support/Error.h"

#include <map>
#include <optional>

namespace shapewright::runtime {

struct WeightEntry {
  /// The key as the header writes it, with any escapes. IREE looks for that.
  std::string spelling;
  /// None for a type that no Array holds.
  std::optional<DType> type;
  /// As the file spells it.
  std::string typeName;
  Sizes shape;
  /// Which of the index's files, and where in it.
  size_t file = 0;
  uint64_t offset = 0, size = 0;
};

/// Parses and checks the header of the safetensors file `bytes`. It touches no
/// byte after the header, and its failure does not name a file.
llvm::Expected<std::map<std::string, WeightEntry>>
parseSafetensors(llvm::StringRef bytes);

/// What a safetensors file, or a folder of them, holds.
class WeightIndex {
public:
  static llvm::Expected<WeightIndex> open(llvm::StringRef path);

  /// Absolute paths.
  const std::vector<std::string> &getFiles() const { return files; }
  const std::map<std::string, WeightEntry> &getEntries() const {
    return entries;
  }

  /// Fails, with the nearest key, if there is no such entry.
  llvm::Expected<const WeightEntry &> find(const std::string &key) const;
  llvm::Expected<DType> getType(const std::string &key) const;
  llvm::Error check(const std::string &key, DType type,
                    const Sizes &shape) const;
  llvm::Expected<Array> load(const std::string &key) const;

private:
  llvm::Error addFile(llvm::StringRef file);

  std::string path;
  std::vector<std::string> files;
  std::map<std::string, WeightEntry> entries;
};

} // namespace shapewright::runtime

#endif // SHAPEWRIGHT_IREE_SAFETENSORS_H
