//===- Prover.h - Deciding conditions from facts ----------------*- C++ -*-===//
//
// A condition is proved by refuting its opposite. Cheap tiers come first: the
// bounds of the symbols may refute it, and a sample point that satisfies it and
// the nearby facts shows that nothing will. The rest goes to a Problem.
//
//===----------------------------------------------------------------------===//

#ifndef SHAPEWRIGHT_SYMBOLIC_PROVER_H
#define SHAPEWRIGHT_SYMBOLIC_PROVER_H

#include "symbolic/FactStore.h"
#include "symbolic/LinearSystem.h"

namespace shapewright::sym::detail {

/// Takes formulas as they are: simplify them first.
class Prover {
public:
  Prover(const FactStore &store, Budget &budget)
      : store(store), budget(budget) {}

  /// True only if the conditions never hold together with the facts.
  bool refutes(ArrayRef<Cond> conds);
  bool proves(Cond cond) { return refutes(!cond); }

  /// Holds the value wherever the facts and `where` hold.
  Interval getRange(Expr expr, Cond where = Cond::always());
  /// The value, if the facts leave only one.
  std::optional<int64_t> findConstant(Expr expr);

private:
  bool boundsRefute(Cond cond) const;
  bool boundsAreExact(Expr expr) const;
  bool boundsDecide(Cond cond) const;
  SmallVector<Cond, 8> gatherFacts(ArrayRef<const SymbolNode *> symbols) const;
  Interval solve(const Node &subject, std::optional<Expr> target,
                 ArrayRef<Cond> conds, Wide extent);

  const FactStore &store;
  Budget &budget;
};

} // namespace shapewright::sym::detail

#endif // SHAPEWRIGHT_SYMBOLIC_PROVER_H
