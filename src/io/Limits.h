//===- Limits.h - What a file may hold --------------------------*- C++ -*-===//
//
// MLIR recurses over whatever nests, and spells out an alias at each use. These
// limits keep its stack and its time bounded; docs/limits.md states them.
//
//===----------------------------------------------------------------------===//

#ifndef SHAPEWRIGHT_IO_LIMITS_H
#define SHAPEWRIGHT_IO_LIMITS_H

#include "llvm/Support/FormatVariadic.h"

namespace shapewright {

enum class Limit : std::uint8_t {
  Nesting,
  Operators,
  Rank,
  Elements,
  Expansion
};

inline constexpr size_t kMaxNesting = 1000;
/// In one affine expression, where each operator is a level of nesting.
inline constexpr size_t kMaxOperators = 1000;
inline constexpr size_t kMaxRank = 256;

inline constexpr uint64_t kExpansionFactor = 100, kFreeMegabytes = 4;
/// How many bytes the aliases of a file may stand for, over all their uses.
inline uint64_t getMaxExpansion(size_t fileSize) {
  return (kExpansionFactor * fileSize) + (kFreeMegabytes << 20);
}

/// What to tell a user whose file is past `limit`.
inline std::string describeExcess(Limit limit) {
  switch (limit) {
  case Limit::Nesting:
    return llvm::formatv("regions, types, attributes or locations are nested "
                         "past the limit of {0} levels",
                         kMaxNesting);
  case Limit::Operators:
    return llvm::formatv("an expression is past the limit of {0} operators",
                         kMaxOperators);
  case Limit::Rank:
    return llvm::formatv("a type's rank is past the limit of {0}", kMaxRank);
  case Limit::Elements:
    return "this type has far more elements than are listed for it";
  case Limit::Expansion:
    return llvm::formatv("aliases expand past the limit of {0} MB plus {1} "
                         "times the file's size",
                         kFreeMegabytes, kExpansionFactor);
  }
  llvm_unreachable("unknown limit");
}

} // namespace shapewright

#endif // SHAPEWRIGHT_IO_LIMITS_H
