//===- Sdy.h - The rule that most sdy ops share -----------------*- C++ -*-===//

#ifndef SHAPEWRIGHT_DIALECT_RULES_SDY_H
#define SHAPEWRIGHT_DIALECT_RULES_SDY_H

#include "shapewright/interface/ShapeRule.h"

namespace shapewright::sdy {

/// The op's sharding fits its operand, which is also its result.
void inferIdentity(mlir::Operation *op, RuleContext &ctx);

} // namespace shapewright::sdy

#endif // SHAPEWRIGHT_DIALECT_RULES_SDY_H
