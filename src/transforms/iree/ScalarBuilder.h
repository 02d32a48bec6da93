//===- ScalarBuilder.h - Arithmetic on single elements ----------*- C++ -*-===//

#ifndef SHAPEWRIGHT_TRANSFORMS_IREE_SCALARBUILDER_H
#define SHAPEWRIGHT_TRANSFORMS_IREE_SCALARBUILDER_H

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/Builders.h"

namespace shapewright::lowering {

using Predicate = mlir::arith::CmpIPredicate;
using Scalars = llvm::SmallVector<mlir::Value, 4>;

/// The type that holds an element in `arith`, `tensor` and `linalg`, where
/// integers have no sign.
mlir::Type getSignless(mlir::Type element);

/// Booleans are unsigned too.
inline bool isUnsigned(mlir::Type element) {
  return element.isUnsignedInteger() || element.isInteger(1);
}

/// Each operation picks its op by the type of its operands: an index, integer,
/// float or complex number. Booleans add by `or`.
class ScalarBuilder : public mlir::ImplicitLocOpBuilder {
public:
  using ImplicitLocOpBuilder::ImplicitLocOpBuilder;

  mlir::Value integer(mlir::Type type, int64_t number);
  mlir::Value real(mlir::Type type, double number);
  mlir::Value zero(mlir::Type type);
  /// An element of a constant tensor, as a signless scalar.
  mlir::Value constant(mlir::Attribute element, mlir::Type type);

  mlir::Value add(mlir::Value lhs, mlir::Value rhs);
  mlir::Value subtract(mlir::Value lhs, mlir::Value rhs);
  mlir::Value multiply(mlir::Value lhs, mlir::Value rhs);
  /// For floats and complex numbers.
  mlir::Value divide(mlir::Value lhs, mlir::Value rhs);
  mlir::Value conjugate(mlir::Value value);

  mlir::Value compare(Predicate predicate, mlir::Value lhs, mlir::Value rhs);
  /// Compares floats as IEEE 754's `totalOrder` does.
  mlir::Value compareTotally(Predicate predicate, mlir::Value lhs,
                             mlir::Value rhs);
  mlir::Value select(mlir::Value test, mlir::Value ifTrue, mlir::Value ifFalse);
  mlir::Value both(mlir::Value lhs, mlir::Value rhs);

  /// As `stablehlo.convert`. The types have their signs, and may be `index`.
  mlir::Value convert(mlir::Value value, mlir::Type from, mlir::Type to);
  /// An integer of type `from` as an `index`, saturating.
  mlir::Value toIndex(mlir::Value value, mlir::Type from);
};

} // namespace shapewright::lowering

#endif // SHAPEWRIGHT_TRANSFORMS_IREE_SCALARBUILDER_H
