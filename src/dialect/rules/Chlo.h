//===- Chlo.h - Rules that CHLO's ops share ---------------------*- C++ -*-===//

#ifndef SHAPEWRIGHT_DIALECT_RULES_CHLO_H
#define SHAPEWRIGHT_DIALECT_RULES_CHLO_H

#include "shapewright/dialect/Chlo.h"
#include "shapewright/interface/ShapeRule.h"
#include "shapewright/rules/Axes.h"

namespace shapewright::chlo {

/// Operands and result have one shape and one element type.
void inferElementwise(mlir::Operation *op, RuleContext &ctx);
/// The result has the operand's shape, and holds booleans.
void inferElementwiseTest(mlir::Operation *op, RuleContext &ctx);
/// Two operands of one element type broadcast against each other.
void inferBroadcast(mlir::Operation *op, RuleContext &ctx);

/// The axes along which the sizes of a ragged product's groups may vary: the
/// batch axes, and those of the ragged axis's own kind that come before it.
rules::Axes getGroupingAxes(RaggedDotDimensionNumbersAttr axes, int64_t rank,
                            int64_t ragged);

} // namespace shapewright::chlo

#endif // SHAPEWRIGHT_DIALECT_RULES_CHLO_H
