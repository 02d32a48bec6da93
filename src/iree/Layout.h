//===- Layout.h - How types and shapes are spelt and stored -----*- C++ -*-===//

#ifndef SHAPEWRIGHT_IREE_LAYOUT_H
#define SHAPEWRIGHT_IREE_LAYOUT_H

#include "shapewright/runtime/Array.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

#include <optional>

namespace shapewright::runtime {

struct DTypeInfo {
  DType type;
  uint8_t bytes;
  llvm::StringLiteral name;
  /// NumPy's code, without the byte order.
  llvm::StringLiteral numpy;
  /// Empty if safetensors has no such type.
  llvm::StringLiteral safetensors;
};

llvm::ArrayRef<DTypeInfo> getDTypes();
const DTypeInfo &getInfo(DType type);

/// `f32[2, ?]`, with `?` for -1.
std::string describe(llvm::StringRef type, llvm::ArrayRef<int64_t> shape);
inline std::string describe(DType type, llvm::ArrayRef<int64_t> shape) {
  return describe(toString(type), shape);
}

/// None if a size is negative, or the sizes overflow when multiplied.
std::optional<size_t> countBytes(DType type, llvm::ArrayRef<int64_t> shape);

/// Uninitialised memory, aligned for any element.
std::shared_ptr<char[]> allocateElements(size_t bytes);

/// Wraps elements that came from a file, where any byte but 0 is a true bool.
Array adoptElements(DType type, Sizes shape, std::shared_ptr<char[]> elements);

} // namespace shapewright::runtime

#endif // SHAPEWRIGHT_IREE_LAYOUT_H
