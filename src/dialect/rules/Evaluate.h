//===- Evaluate.h - Elementwise ops on formulas -----------------*- C++ -*-===//

#ifndef SHAPEWRIGHT_DIALECT_RULES_EVALUATE_H
#define SHAPEWRIGHT_DIALECT_RULES_EVALUATE_H

#include "shapewright/interface/RuleContext.h"

namespace shapewright::stablehlo {

/// The exact integer that an elementwise op, `select` or `clamp` gives for
/// these elements of its operands, if there is a formula for it. `type` is the
/// element type of the last operand.
std::optional<sym::Expr> evaluate(RuleContext &ctx, mlir::Operation *op,
                                  mlir::Type type, rules::ShapeRef elements);

/// An element of a tensor of floats, rounded towards 0, if it was computed from
/// known integers without any rounding error that could show. Exporters compute
/// the length of a range this way: `ceil(float(stop - start) / float(step))`.
std::optional<sym::Expr> evaluateTruncated(RuleContext &ctx, mlir::Value floats,
                                           int64_t index);

} // namespace shapewright::stablehlo

#endif // SHAPEWRIGHT_DIALECT_RULES_EVALUATE_H
