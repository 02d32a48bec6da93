//===- Models.h - Rules for the ops of MLIR's own dialects ------*- C++ -*-===//
//
// A rule is a function `void rule(Op, RuleContext &)`, where Op is an op class,
// an op interface or `Operation *`. All ops with one rule share one model.
//
// MLIR's verifier has accepted an op before its rule sees it, so a rule does
// not check again the attributes and operand counts that it reads.
//
//===----------------------------------------------------------------------===//

#ifndef SHAPEWRIGHT_ANALYSIS_MODELS_MODELS_H
#define SHAPEWRIGHT_ANALYSIS_MODELS_MODELS_H

#include "shapewright/interface/RuleContext.h"
#include "shapewright/interface/ShapeRule.h"

#include "mlir/IR/DialectRegistry.h"

namespace shapewright {

/// Where an op that breaks its rule is wrong.
enum class Binding : std::uint8_t {
  /// Only if it runs, as for a slice out of bounds: dead code may hold one.
  WhenRun,
  /// Wherever it stands, because the rule is one of types.
  Always,
};

template <auto rule, Binding binding>
class RuleModel
    : public ShapeRuleOpInterface::FallbackModel<RuleModel<rule, binding>> {
public:
  void inferShapes(mlir::Operation *op, RuleContext &ctx) const {
    if (binding == Binding::Always || !ctx.isVerifying())
      call(rule, op, ctx);
  }

private:
  template <typename Op>
  static void call(void (*typed)(Op, RuleContext &), mlir::Operation *op,
                   RuleContext &ctx) {
    if constexpr (std::is_pointer_v<Op>)
      typed(op, ctx);
    else
      typed(mlir::cast<Op>(op), ctx);
  }
};

/// Gives rules to the ops of a dialect that has been loaded.
template <Binding binding = Binding::WhenRun>
class RuleTable {
public:
  explicit RuleTable(mlir::Dialect *dialect) : dialect(dialect) {}

  template <auto rule, typename... Ops>
  void add() {
    for (mlir::TypeID op : {mlir::TypeID::get<Ops>()...})
      if (auto name =
              mlir::RegisteredOperationName::lookup(op, dialect->getContext()))
        name->template attachInterface<RuleModel<rule, binding>>();
  }

  /// For the ops that `matches` and that have no rule yet.
  template <auto rule>
  void addWhere(llvm::function_ref<bool(mlir::OperationName)> matches) {
    // MLIR 22's getRegisteredOperationsByDialect misses some dialects.
    for (mlir::RegisteredOperationName name :
         dialect->getContext()->getRegisteredOperations())
      if (&name.getDialect() == dialect && matches(name) &&
          !name.hasInterface<ShapeRuleOpInterface>())
        name.attachInterface<RuleModel<rule, binding>>();
  }

private:
  mlir::Dialect *dialect;
};

/// Lets rules see a type as the builtin one that `view` gives.
template <typename Type, mlir::Type (*view)(Type)>
struct TensorViewModel
    : TensorViewTypeInterface::ExternalModel<TensorViewModel<Type, view>,
                                             Type> {
  mlir::Type getTensorView(mlir::Type type) const {
    return view(mlir::cast<Type>(type));
  }
};

/// Each of these registers its dialects too.
void registerAffineRules(mlir::DialectRegistry &registry);
/// arith, index, math and complex.
void registerArithRules(mlir::DialectRegistry &registry);
/// scf, cf and func.
void registerControlFlowRules(mlir::DialectRegistry &registry);
void registerLinalgRules(mlir::DialectRegistry &registry);
/// memref and bufferization.
void registerMemRefRules(mlir::DialectRegistry &registry);
void registerShapeRules(mlir::DialectRegistry &registry);
void registerTensorRules(mlir::DialectRegistry &registry);
void registerTosaRules(mlir::DialectRegistry &registry);

} // namespace shapewright

#endif // SHAPEWRIGHT_ANALYSIS_MODELS_MODELS_H
