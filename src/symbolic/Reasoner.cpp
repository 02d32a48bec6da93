//===- Reasoner.cpp - Caching and budgets ---------------------------------===//
//
// Most questions have been asked before, and cost one lookup. A new one gets a
// number of steps, after which what is left of it stays as it is.
//
// Each new question earns a few steps, and what easy ones leave is saved for
// the hard ones. A program in which every question is hard soon spends the
// savings, and from then on costs little more for each op than any other.
//
//===----------------------------------------------------------------------===//

#include "symbolic/Reasoner.h"

#include "symbolic/Algebra.h"
#include "symbolic/Residues.h"

#include <numeric>

using namespace shapewright::sym;
using namespace shapewright::sym::detail;

static constexpr uint64_t kMaxStepsPerQuestion = 200'000;
static constexpr unsigned kMaxDepth = 96;
/// What a simplification costs besides its size and the prover's own steps.
static constexpr uint64_t kStepsPerFormula = 8;

llvm::SaveAndRestore<unsigned> Reasoner::enter() {
  if (depth == 0) {
    earned = std::clamp(earned + income, budget.steps + income,
                        budget.steps + kMaxStepsSaved);
    budget.limit = std::min(earned, budget.steps + kMaxStepsPerQuestion);
  }
  return {depth, depth + 1};
}

template <typename Key, typename Formula>
Formula Reasoner::simplifyCached(Cache<Key, Formula> &cache, Key key,
                                 Formula formula) {
  auto latest = cache.latest.find(key);
  if (latest != cache.latest.end() && latest->second.stamp == store.getStamp())
    return latest->second.result;
  if (!isSymbolic(formula) || depth >= kMaxDepth)
    return formula;

  bool isOutermost = depth == 0;
  auto level = enter();
  Stamp stamp = store.getStamp(getVisibleSymbols(formula));
  if constexpr (std::is_same_v<Formula, Expr>)
    if (stamp == 0 && isLinear(formula))
      return formula;
  auto known = cache.all.find({key, stamp});
  if (known == cache.all.end() && budget.isSpent())
    return formula;
  Formula result = formula;
  if (known != cache.all.end()) {
    result = known->second;
  } else {
    budget.steps += kStepsPerFormula + getSize(formula);
    result = simplifyAfresh(formula);
    if (!isDefined(result))
      result = formula;
    // A part that ran out of steps deserves another try when it is the whole.
    if (isOutermost || !budget.isSpent())
      cache.all.try_emplace({key, stamp}, result);
  }
  if (isOutermost)
    cache.latest.insert_or_assign(
        key, typename Cache<Key, Formula>::Latest{store.getStamp(), result});
  return result;
}

Expr Reasoner::simplify(Expr expr) {
  return expr.isConstant() ? expr : simplifyCached(exprCache, expr, expr);
}

Cond Reasoner::simplify(Cond cond) {
  return getNode(cond) ? simplifyCached(condCache, Access::getBits(cond), cond)
                       : cond;
}

Interval Reasoner::getRange(Expr expr) {
  expr = simplify(expr);
  auto level = enter();
  return prover.getRange(expr);
}

int64_t Reasoner::getKnownDivisor(Expr expr) {
  expr = simplify(expr);
  int64_t divisor = std::max<int64_t>(findDivisor(expr, store), 1);
  if (!isSymbolic(expr))
    return divisor;
  // A fact such as `(n + m) % 4 == 0` is an equation whose last coefficient is
  // the modulus.
  for (FactId id : store.getFacts(getVisibleSymbols(expr).back(),
                                  FactStore::AsNewest, /*limit=*/8)) {
    Cond fact = store.getFact(id);
    if (getKind(fact) != CondKind::Eq)
      continue;
    int64_t modulus = getTerms(getDifference(fact)).back().coefficient;
    for (Expr larger : {Expr(divisor) * modulus,
                        Expr(divisor / std::gcd(divisor, modulus)) * modulus})
      if (larger.getConstant() > divisor &&
          simplify(eq(mod(expr, larger), 0)).isAlways())
        divisor = getOffset(larger);
  }
  return divisor;
}
