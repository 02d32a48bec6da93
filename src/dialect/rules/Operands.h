//===- Operands.h - Constraints on operands and their contents --*- C++ -*-===//

#ifndef SHAPEWRIGHT_DIALECT_RULES_OPERANDS_H
#define SHAPEWRIGHT_DIALECT_RULES_OPERANDS_H

#include "shapewright/interface/RuleContext.h"
#include "shapewright/rules/Elements.h"

namespace shapewright::stablehlo {

/// There is at least one value, and all have one shape, which is returned.
rules::Shape requireOneShape(RuleContext &ctx, mlir::ValueRange values,
                             const llvm::Twine &what);

/// The op has this many results.
bool checkNumResults(RuleContext &ctx, size_t count);

/// For a product. Many exporters give no precisions, or one for both operands.
void checkPrecisions(RuleContext &ctx, mlir::ArrayAttr precisions);

/// The elements of an integer operand that must have this constant shape.
/// Empty once the rule has failed.
rules::ShapeRef readIntegers(RuleContext &ctx, mlir::Value value,
                             rules::ShapeRef shape, const llvm::Twine &name);
/// `readIntegers` for a vector with an entry for each of `rank` axes.
inline rules::ShapeRef readList(RuleContext &ctx, mlir::Value value,
                                int64_t rank, const llvm::Twine &name) {
  return readIntegers(ctx, value, sym::Expr(rank), name);
}
/// The sizes in a vector of any constant length. They must not be negative.
rules::ShapeRef readShape(RuleContext &ctx, mlir::Value value);

using SmallTensors = llvm::SmallVector<rules::SmallTensor, 8>;

/// The elements of the operands of an op whose result has this shape, if they
/// are worth following: the rule has passed, all are small, and something is
/// known about one of them.
std::optional<SmallTensors> readElements(RuleContext &ctx,
                                         mlir::ValueRange operands,
                                         rules::ShapeRef result);

} // namespace shapewright::stablehlo

#endif // SHAPEWRIGHT_DIALECT_RULES_OPERANDS_H
