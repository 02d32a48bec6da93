//===- Declared.h - Sizes that a rule reads from a type ---------*- C++ -*-===//

#ifndef SHAPEWRIGHT_DIALECT_RULES_DECLARED_H
#define SHAPEWRIGHT_DIALECT_RULES_DECLARED_H

#include "shapewright/interface/RuleContext.h"

#include "mlir/IR/BuiltinTypes.h"

namespace shapewright::stablehlo {

/// The static sizes of the type, and `getUnknown(axis)` for the others.
rules::Shape
readDeclaredShape(mlir::RankedTensorType type,
                  llvm::function_ref<sym::Expr(unsigned)> getUnknown);

/// Gives a result the sizes of this type. Those that it leaves open depend on
/// data. Does nothing for a type that is no ranked tensor.
void setResultFromType(RuleContext &ctx, unsigned result, mlir::Type type);

/// A value that the op passes into or out of its body has the type that the
/// body declares for it. `what` names the value.
bool requireDeclared(RuleContext &ctx, const ValueInfo &info, mlir::Type type,
                     const llvm::Twine &what);

/// After `ctx.evaluateRegion` on arguments that describe each run of the op's
/// only region: lets that count as its walk, so its values keep their formulas.
void keepEvaluatedRegion(RuleContext &ctx);

} // namespace shapewright::stablehlo

#endif // SHAPEWRIGHT_DIALECT_RULES_DECLARED_H
