//===- SimplifyCond.cpp - Simplifying conditions under facts --------------===//
//
// A comparison that the prover cannot decide is respelt, where possible, as
// what it asks of single sizes. That form reads better in a report, and the
// store can do more with it.
//
//===----------------------------------------------------------------------===//

#include "symbolic/Algebra.h"
#include "symbolic/Periodic.h"
#include "symbolic/Reasoner.h"

#include "llvm/ADT/STLExtras.h"

using namespace shapewright::sym;
using namespace shapewright::sym::detail;

//===----------------------------------------------------------------------===//
// Junctions
//===----------------------------------------------------------------------===//

/// Drops arms that later ones make idle, unless they may guard a division.
Cond Reasoner::dropImpliedArms(Cond cond) {
  if (!isJunction(cond) || hasTrait(cond, MayTrap) || budget.isSpent())
    return cond;
  SmallVector<Cond, 4> arms(getNode(cond)->arms);
  for (size_t index = arms.size() - 1; index-- > 0;) {
    std::swap(arms[0], arms[index] = !arms[index]);
    bool isImplied = prover.refutes(arms);
    std::swap(arms[index], arms[0] = !arms[0]);
    if (isImplied)
      arms.erase(arms.begin() + index);
  }
  Cond result = Cond::always();
  for (Cond arm : arms)
    result = result && arm;
  return isNegated(cond) ? !result : result;
}

/// Each arm is simplified for the case in which it is reached.
Cond Reasoner::simplifyJunction(Cond cond) {
  CondKind kind = getKind(cond);
  bool isAnd = kind == CondKind::And;
  Cond result = Cond::get(isAnd);
  {
    FactScope scope(store);
    SmallVector<Cond, 4> arms = getArms(cond);
    for (auto [index, arm] : llvm::enumerate(arms)) {
      if (budget.isSpent())
        return cond;
      Cond simple = simplify(arm), goesOn = isAnd ? simple : !simple;
      if (goesOn.isNever() ||
          (index + 1 < arms.size() && !absorb(goesOn, Tenure::Passing)))
        return Cond::get(!isAnd);
      result = join(kind, result, simple);
    }
  }
  if (prover.refutes(isAnd ? result : !result))
    return Cond::get(!isAnd);
  result = dropImpliedArms(result);
  std::optional<Cond> periodic = respellPeriodic(result, store);
  return periodic && getSize(*periodic) < getSize(result) ? *periodic : result;
}

//===----------------------------------------------------------------------===//
// Comparisons
//===----------------------------------------------------------------------===//

/// For `n >= 1`, `n != 1` is `n >= 2` and `n <= 1` is `n == 1`.
std::optional<Cond> Reasoner::respellAtBound(Cond cond) {
  Expr difference = getDifference(cond);
  Interval range = store.getRange(difference);
  if (getKind(cond) == CondKind::Ge && range.hi == 0)
    return eq(difference, 0);
  if (getKind(cond) == CondKind::Ne && (range.lo == 0 || range.hi == 0))
    return range.lo == 0 ? ge(difference, 1) : le(difference, -1);
  return std::nullopt;
}

/// `p//c == k` is `c*k <= p and p <= c*k + c - 1`.
static std::optional<Cond> respellFloorValue(Cond cond) {
  Expr difference = getNode(cond)->difference;
  const Atom *floor = getAtom(dropOffset(difference));
  if (getKind(cond) == CondKind::Ge || !floor || !floor->getConstantDivisor())
    return std::nullopt;
  Cond between = ge(difference, 0) && le(difference, 0);
  return isNegated(cond) ? !between : between;
}

/// `f*e == 0` is `e == 0 or f == 0`, and so is it with `>=` if `f >= 0`.
std::optional<Cond> Reasoner::cancelSizes(Cond cond) {
  Expr difference = getDifference(cond);
  if (getKind(cond) == CondKind::Ne || !isSymbolic(difference))
    return std::nullopt;
  SmallVector<Expr, 4> factors = getFactors(difference);
  if (factors.size() == 1)
    return std::nullopt;
  Expr rest = 1;
  Cond restVanishes = Cond::never(), sizeVanishes = Cond::never();
  for (Expr factor : factors) {
    if (prover.proves(ge(factor, 0))) {
      sizeVanishes = sizeVanishes || eq(factor, 0);
    } else {
      restVanishes = restVanishes || eq(factor, 0);
      rest *= factor;
    }
  }
  Cond result = (getKind(cond) == CondKind::Eq ? restVanishes : ge(rest, 0)) ||
                sizeVanishes;
  return result == cond ? std::nullopt : std::optional(result);
}

std::optional<Cond> Reasoner::respellFactored(Cond cond) {
  if (std::optional<Cond> cancelled = cancelSizes(cond))
    return cancelled;
  std::optional<Cond> opposite = cancelSizes(!cond);
  return opposite ? std::optional(!*opposite) : std::nullopt;
}

/// Rounding positive factors down keeps their product only if it changes none:
/// `h*w == 4*(h//2)*(w//2)` is `h % 2 == 0 and w % 2 == 0`.
std::optional<Cond> Reasoner::respellRoundedProduct(Cond cond) {
  Expr difference = getNode(cond)->difference;
  const Atom *lead = getTerms(difference).back().atom;
  if (getKind(cond) == CondKind::Ge || lead->kind != AtomKind::Product)
    return std::nullopt;
  Expr whole = 1, rounded = 1;
  Cond areExact = Cond::always(), hasZero = Cond::never();
  for (const Atom *factor : lead->factors) {
    if (factor->kind != AtomKind::Floor)
      return std::nullopt;
    Expr dividend = factor->operands[0], divisor = factor->operands[1];
    if (!prover.proves(ge(dividend, 0) && ge(divisor, 1)))
      return std::nullopt;
    whole *= dividend;
    rounded *= divisor * factor->expr;
    areExact = areExact && eq(mod(dividend, divisor), 0);
    hasZero = hasZero || eq(dividend, 0);
  }
  if (getNode(eq(whole, rounded)) != getNode(cond))
    return std::nullopt;
  return isNegated(cond) ? !(areExact || hasZero) : areExact || hasZero;
}

/// Splits on a choice, if that comes out shorter: `max(n - 4, 0) == 3` is
/// `n == 7`.
std::optional<Cond> Reasoner::respellByCases(Cond cond) {
  constexpr unsigned kMaxSplitSize = 64;
  Expr difference = getDifference(cond);
  auto isChoice = [](const Atom *atom) {
    return atom->isChoice() && atom->kind != AtomKind::Broadcast;
  };
  const Atom *choice = findAtom(difference, isChoice);
  if (!choice || getSize(cond) > kMaxSplitSize || !cannotTrap(choice->expr) ||
      findAtom(difference, [&](const Atom *atom) {
        return atom != choice && isChoice(atom);
      }))
    return std::nullopt;
  auto [test, ifTrue, ifFalse] = getBranches(choice);
  auto compareWhere = [&](Cond where, Expr arm) {
    Cond holds = compare(getKind(cond), replaceAtom(difference, choice, arm));
    return prover.refutes({where, !holds}) ? Cond::always() : holds;
  };
  Cond split =
      choose(test, compareWhere(test, ifTrue), compareWhere(!test, ifFalse));
  // The greater of two is large enough if either is.
  std::optional<Extremum> lifted = liftExtremum(difference);
  if (lifted && getKind(cond) == CondKind::Ge) {
    bool isMin = lifted->kind == AtomKind::Min;
    split = Cond::get(isMin);
    for (Expr arm : lifted->arms)
      split = join(isMin ? CondKind::And : CondKind::Or, split, ge(arm, 0));
  }
  if (!isDefined(split) || split == cond)
    return std::nullopt;
  split = simplify(split);
  return getSize(split) <= getSize(cond) ? std::optional(split) : std::nullopt;
}

/// However many choices it has, a condition on one symbol often just says that
/// the symbol lies inside a range, or outside one.
std::optional<Cond> Reasoner::respellAsRange(Cond cond) {
  if (getVisibleSymbols(cond).size() != 1 || hasTrait(cond, HasDerived))
    return std::nullopt;
  Expr symbol = getVisibleSymbols(cond)[0]->expr;
  Interval known = prover.getRange(symbol);
  for (Cond side : {cond, !cond}) {
    Interval range = prover.getRange(symbol, side);
    Cond inside = Cond::always();
    if (range.hasLo() && range.lo > known.lo)
      inside = ge(symbol, static_cast<int64_t>(range.lo));
    if (range.hasHi() && range.hi < known.hi)
      inside = inside && le(symbol, static_cast<int64_t>(range.hi));
    if (isSymbolic(inside) && prover.refutes({inside, !side}))
      return side == cond ? inside : !inside;
  }
  return std::nullopt;
}

Cond Reasoner::simplifyComparison(Cond original) {
  // Equations can rewrite a fact's own spelling, so look before simplifying.
  if (store.contains(original) || store.contains(!original))
    return Cond::get(store.contains(original));
  const CondNode *node = getNode(original);
  Cond cond = compare(node->kind, simplify(node->difference));
  if (isNegated(original))
    cond = !cond;
  if (!isComparison(cond))
    return simplify(cond);

  std::optional<Cond> periodic = respellPeriodic(cond, store);
  if (periodic && !getNode(*periodic))
    return *periodic;
  if (prover.refutes(cond))
    return Cond::never();
  if (prover.proves(cond))
    return Cond::always();
  if (periodic)
    return *periodic;

  std::optional<Cond> respelt = respellFloorValue(cond);
  if (!respelt && hasTrait(cond, IsNonLinear))
    respelt = respellFactored(cond);
  if (!respelt && hasTrait(cond, IsNonLinear))
    respelt = respellRoundedProduct(cond);
  if (respelt && isDefined(*respelt) && *respelt != cond)
    return simplify(*respelt);
  if (hasTrait(cond, HasChoice)) {
    if (std::optional<Cond> range = respellAsRange(cond))
      return *range;
    if (std::optional<Cond> split = respellByCases(cond))
      return *split;
  }
  return respellAtBound(cond).value_or(cond);
}

Cond Reasoner::simplifyAfresh(Cond cond) {
  return isJunction(cond) ? simplifyJunction(cond) : simplifyComparison(cond);
}
