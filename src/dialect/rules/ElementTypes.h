//===- ElementTypes.h - Constraints on element types ------------*- C++ -*-===//

#ifndef SHAPEWRIGHT_DIALECT_RULES_ELEMENTTYPES_H
#define SHAPEWRIGHT_DIALECT_RULES_ELEMENTTYPES_H

#include "shapewright/interface/RuleContext.h"

namespace shapewright::stablehlo {

bool isQuantized(mlir::Type elementType);

/// Equal but for the scales and zero points of quantised types.
bool haveSameBaseline(mlir::Type lhs, mlir::Type rhs);

/// Whether a reduction over elements of `from` may accumulate in `to`.
bool isPromotable(mlir::Type from, mlir::Type to);

/// The types have one baseline. `what` names the two or more that must agree.
bool checkSameElementType(RuleContext &ctx, mlir::Type lhs, mlir::Type rhs,
                          const llvm::Twine &what);
bool checkSameElementType(RuleContext &ctx, mlir::ValueRange values,
                          const llvm::Twine &what);

/// For an op that takes its element type from the declared result.
mlir::Type getDeclaredElementType(RuleContext &ctx, unsigned result = 0);

/// `ctx.setResult`, except that a quantised result may declare its own scales
/// and zero points.
void setBaselineResult(RuleContext &ctx, unsigned result, rules::ShapeRef shape,
                       mlir::Type elementType);

/// The axis along which a type is quantised, if it is quantised per axis.
std::optional<int64_t> getQuantizedAxis(mlir::Type elementType);
/// The same type, quantised along another axis. A single scale is repeated to
/// fill `size`.
mlir::Type moveQuantizedAxis(mlir::Type elementType, int64_t axis,
                             sym::Expr size);

/// The constraints on `add`, if any of its types is quantised.
void checkQuantizedSum(RuleContext &ctx, mlir::Type lhs, mlir::Type rhs,
                       mlir::Type result);
/// Those that `dot_general` and `convolution` share, likewise.
void checkQuantizedProduct(RuleContext &ctx, mlir::Type lhs, mlir::Type rhs,
                           mlir::Type result);
/// Whether every zero point is 0, as it is in a type that is not quantised.
bool isSymmetric(mlir::Type elementType);

/// The bits that one element takes.
unsigned getBitWidth(mlir::Type elementType);

} // namespace shapewright::stablehlo

#endif // SHAPEWRIGHT_DIALECT_RULES_ELEMENTTYPES_H
