//===- Join.h - One description of values from several paths ----*- C++ -*-===//

#ifndef SHAPEWRIGHT_ANALYSIS_JOIN_H
#define SHAPEWRIGHT_ANALYSIS_JOIN_H

#include "interface/RuleHost.h"

namespace shapewright {

/// The values that come by one path, and when that path is taken.
struct Outcome {
  sym::Cond taken;
  llvm::SmallVector<const ValueInfo *> yields;
};

class Join {
public:
  /// There is at least one outcome. Symbols from `firstInner` on belong to one
  /// path, and cannot leave it.
  Join(RuleHost &host, llvm::ArrayRef<Outcome> outcomes, unsigned firstInner,
       Provenance conditions)
      : host(host), outcomes(outcomes), firstInner(firstInner),
        conditions(conditions) {}

  /// Joins the yields at `position`, which become `value`.
  ValueInfo join(unsigned position, mlir::Value value);
  /// `makeSize` gives a symbol for an axis that has no formula.
  ValueInfo join(unsigned position,
                 llvm::function_ref<sym::Expr(unsigned)> makeSize);

private:
  std::optional<sym::Expr> choose(rules::ShapeRef formulas);
  sym::Expr boundAmong(sym::Expr size, rules::ShapeRef sizes);

  RuleHost &host;
  llvm::ArrayRef<Outcome> outcomes;
  unsigned firstInner;
  Provenance conditions;
};

} // namespace shapewright

#endif // SHAPEWRIGHT_ANALYSIS_JOIN_H
