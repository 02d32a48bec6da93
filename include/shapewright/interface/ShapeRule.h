//===- ShapeRule.h - The interface that gives an op its rule ----*- C++ -*-===//

#ifndef SHAPEWRIGHT_INTERFACE_SHAPERULE_H
#define SHAPEWRIGHT_INTERFACE_SHAPERULE_H

#include "mlir/IR/OpDefinition.h"

namespace shapewright {

class RuleContext;

/// Runs the op's rule, if it has one, on declared types and constant operands
/// alone. Threads share no state, so ops can be verified in parallel.
mlir::LogicalResult verifyShapeRule(mlir::Operation *op);

/// While one of these lives, MLIR's verifier checks structure but runs no
/// rules. For callers that go on to the analysis, which runs each rule itself
/// and knows more when one fails.
class DeferShapeRules {
public:
  explicit DeferShapeRules(mlir::MLIRContext *context);
  ~DeferShapeRules();
  DeferShapeRules(const DeferShapeRules &) = delete;
  DeferShapeRules &operator=(const DeferShapeRules &) = delete;

private:
  mlir::MLIRContext *context;
};

namespace detail {
mlir::LogicalResult verifyRuleTrait(mlir::Operation *op);
} // namespace detail

} // namespace shapewright

#include "shapewright/interface/ShapeRuleAttrInterfaces.h.inc"
#include "shapewright/interface/ShapeRuleOpInterfaces.h.inc"
#include "shapewright/interface/ShapeRuleTypeInterfaces.h.inc"

#endif // SHAPEWRIGHT_INTERFACE_SHAPERULE_H
