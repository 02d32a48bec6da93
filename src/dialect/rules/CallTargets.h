//===- CallTargets.h - Rules of well-known custom calls ---------*- C++ -*-===//

#ifndef SHAPEWRIGHT_DIALECT_RULES_CALLTARGETS_H
#define SHAPEWRIGHT_DIALECT_RULES_CALLTARGETS_H

#include "shapewright/dialect/Stablehlo.h"
#include "shapewright/interface/RuleContext.h"

namespace shapewright::stablehlo {

/// Runs the rule of a target that JAX or XLA gives a meaning. Returns whether
/// that rule gave all results.
bool inferKnownTarget(RuleContext &ctx, CustomCallOp call);

} // namespace shapewright::stablehlo

#endif // SHAPEWRIGHT_DIALECT_RULES_CALLTARGETS_H
