//===- ValueInfo.h - What is known about one value --------------*- C++ -*-===//

#ifndef SHAPEWRIGHT_INTERFACE_VALUEINFO_H
#define SHAPEWRIGHT_INTERFACE_VALUEINFO_H

#include "shapewright/rules/Checker.h"

#include "mlir/IR/Types.h"

namespace shapewright {

/// Contents are followed in integer and boolean values up to this size.
inline constexpr int64_t kMaxTrackedElements = 64;

/// What a value's contents were computed from: the last entry that applies.
enum class Provenance : std::uint8_t {
  Constants,
  /// Sizes, which are taken not to wrap. The formulas can replace the value.
  Sizes,
  /// Tensor contents or integer arguments, which may wrap. The formulas hold
  /// only where the value is used as a size.
  Data,
  /// Concrete sizes that did wrap. Using the value as a size is an error.
  WrappedSizes,
};

/// A view into the storage of the analysis that made it.
struct ValueInfo {
  /// Missing for an unknown rank, a tuple or a token. Empty for a scalar.
  std::optional<rules::ShapeRef> shape;
  /// The elements in row-major order. Booleans are 0 and 1, and signless
  /// integers are read as signed.
  std::optional<rules::ShapeRef> contents;
  /// The members of a tuple.
  llvm::ArrayRef<const ValueInfo *> members;
  /// The type of a scalar, or of a shaped value's elements.
  mlir::Type elementType;
  Provenance provenance = Provenance::Constants;
};

} // namespace shapewright

#endif // SHAPEWRIGHT_INTERFACE_VALUEINFO_H
