//===- Channels.h - Constraints on who talks to whom ------------*- C++ -*-===//

#ifndef SHAPEWRIGHT_DIALECT_RULES_CHANNELS_H
#define SHAPEWRIGHT_DIALECT_RULES_CHANNELS_H

#include "shapewright/interface/RuleContext.h"

#include "mlir/IR/BuiltinAttributes.h"

namespace shapewright::stablehlo {

/// C1 to C4 of `collective_permute`, `send` and `recv`: a table of pairs in
/// which no process sends twice or receives twice.
void checkSourceTargetPairs(RuleContext &ctx, mlir::DenseIntElementsAttr pairs);

} // namespace shapewright::stablehlo

#endif // SHAPEWRIGHT_DIALECT_RULES_CHANNELS_H
