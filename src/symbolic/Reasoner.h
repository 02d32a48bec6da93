//===- Reasoner.h - Simplifying under facts, and adding to them -*- C++ -*-===//
//
// The two halves need each other. A new fact is simplified before it is kept,
// and an arm of a select or junction is simplified with what guards it as a
// fact.
//
//===----------------------------------------------------------------------===//

#ifndef SHAPEWRIGHT_SYMBOLIC_REASONER_H
#define SHAPEWRIGHT_SYMBOLIC_REASONER_H

#include "symbolic/FactStore.h"
#include "symbolic/Prover.h"

#include "llvm/Support/SaveAndRestore.h"

namespace shapewright::sym::detail {

/// Remembers results by formula and by state of knowledge.
template <typename Key, typename Formula>
struct Cache {
  struct Latest {
    Stamp stamp;
    Formula result;
  };
  /// Under the stamp of the whole store, which one lookup can check.
  llvm::SmallDenseMap<Key, Latest, 8> latest;
  /// Under the stamp of the formula's own symbols, which outlives other facts.
  llvm::SmallDenseMap<std::pair<Key, Stamp>, Formula, 8> all;
};

class Reasoner {
public:
  Expr simplify(Expr expr);
  Cond simplify(Cond cond);

  /// Returns false, and changes nothing, on a contradiction.
  bool assume(Cond cond, Origin origin);

  Interval getRange(Expr expr);
  int64_t getKnownDivisor(Expr expr);

  FactStore &getStore() { return store; }
  uint64_t getNumSteps() const { return budget.steps; }

private:
  // Reasoner.cpp
  /// Counts a level of recursion. The outermost one renews the budget.
  llvm::SaveAndRestore<unsigned> enter();
  template <typename Key, typename Formula>
  Formula simplifyCached(Cache<Key, Formula> &cache, Key key, Formula formula);

  // SimplifyExpr.cpp
  Expr simplifyAfresh(Expr expr);
  Expr simplifyAtom(const Atom *atom);
  Expr simplifySymbol(const SymbolNode *symbol);
  Expr simplifyFloor(const Atom *floor);
  Expr simplifyExtremum(const Atom *extremum);
  Expr simplifyBroadcast(const Atom *broadcast);
  Expr simplifySelect(const Atom *select);
  std::optional<Expr> simplifyWhere(Cond cond, Expr expr);
  std::optional<Expr> mergeArms(Cond cond, Expr ifTrue, Expr ifFalse);
  std::optional<Expr> applyEquation(Expr expr);
  std::optional<Expr> mergeStaircases(Expr expr);
  std::optional<Expr> cancelFloors(Expr expr);
  std::optional<Expr> cancelChoices(Expr expr);
  std::optional<Expr> moveIntoExtremum(Expr expr);
  bool cannotTrap(Expr expr);

  // SimplifyCond.cpp
  Cond simplifyAfresh(Cond cond);
  Cond simplifyJunction(Cond cond);
  Cond dropImpliedArms(Cond cond);
  Cond simplifyComparison(Cond cond);
  std::optional<Cond> respellAtBound(Cond cond);
  std::optional<Cond> cancelSizes(Cond cond);
  std::optional<Cond> respellFactored(Cond cond);
  std::optional<Cond> respellRoundedProduct(Cond cond);
  std::optional<Cond> respellAsRange(Cond cond);
  std::optional<Cond> respellByCases(Cond cond);

  // Assume.cpp
  /// A passing fact only serves to simplify one arm, so less is drawn from it.
  enum class Tenure : std::uint8_t { Lasting, Passing };
  class Absorber;
  /// Adds a condition that is simplified already. Returns false on a
  /// contradiction, which leaves the store to be rolled back.
  bool absorb(Cond cond, Tenure tenure);

  FactStore store;
  static constexpr uint64_t kMaxStepsSaved = 2'000'000;
  Budget budget;
  /// The count of steps at which the savings are spent.
  uint64_t earned = kMaxStepsSaved;
  /// What a new question earns.
  uint64_t income = 500;
  /// A symbol that gets a value has all its facts restated, which many branches
  /// on one symbol would make quadratic. Each new fact adds to this allowance.
  int64_t numRestatable = 10'000;
  Prover prover{store, budget};
  Cache<Expr, Expr> exprCache;
  Cache<uintptr_t, Cond> condCache;
  unsigned depth = 0;
};

} // namespace shapewright::sym::detail

#endif // SHAPEWRIGHT_SYMBOLIC_REASONER_H
