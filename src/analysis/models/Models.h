//===- Models.h - Rules for the ops of MLIR's own dialects ------*- C++ -*-===//

#ifndef SHAPEWRIGHT_ANALYSIS_MODELS_MODELS_H
#define SHAPEWRIGHT_ANALYSIS_MODELS_MODELS_H

#include "shapewright/interface/RuleContext.h"
#include "shapewright/interface/ShapeRule.h"

#include "mlir/IR/DialectRegistry.h"

namespace shapewright {

template <typename Op, auto rule>
struct RuleModel
    : ShapeRuleOpInterface::ExternalModel<RuleModel<Op, rule>, Op> {
  void inferShapes(mlir::Operation *op, RuleContext &ctx) const {
    rule(mlir::cast<Op>(op), ctx);
  }
};

/// Gives each of the ops the rule `void rule(Op, RuleContext &)`.
template <auto rule, typename... Ops>
void attachRule(mlir::MLIRContext *context) {
  (Ops::template attachInterface<RuleModel<Ops, rule>>(*context), ...);
}

void registerFuncRules(mlir::DialectRegistry &registry);

} // namespace shapewright

#endif // SHAPEWRIGHT_ANALYSIS_MODELS_MODELS_H
