//===- SimplifyExpr.cpp - Simplifying formulas under facts ----------------===//
//
// Atoms are simplified from the inside out. Then the sum as a whole is tried
// against equations and congruences, and against simpler formulas that it might
// equal. Those are only guesses until the prover confirms them.
//
//===----------------------------------------------------------------------===//

#include "symbolic/Algebra.h"
#include "symbolic/Periodic.h"
#include "symbolic/Reasoner.h"
#include "symbolic/Residues.h"

#include "llvm/ADT/STLExtras.h"

#include <numeric>

using namespace shapewright::sym;
using namespace shapewright::sym::detail;

static constexpr size_t kMaxEquations = 8;
static constexpr size_t kMaxGuesses = 12;

//===----------------------------------------------------------------------===//
// Atoms
//===----------------------------------------------------------------------===//

Expr Reasoner::simplifySymbol(const SymbolNode *symbol) {
  if (std::optional<Expr> value = store.resolve(symbol))
    return simplify(*value);
  if (!symbol->isTransparent)
    return symbol->expr;
  Expr definition = simplify(symbol->operands[0]);
  return definition == symbol->operands[0] ? symbol->expr : definition;
}

Expr Reasoner::simplifyFloor(const Atom *floor) {
  Expr dividend = simplify(floor->operands[0]);
  Expr divisor = simplify(floor->operands[1]);
  Expr whole = floorDiv(dividend, divisor);
  if (!isSymbolic(divisor) || !hasTrait(whole, IsNonLinear))
    return whole;
  // (q*d + r)//d = q + r//d, which is q if 0 <= r < d.
  auto [quotient, remainder] = dividePolynomials(dividend, divisor);
  if (quotient == Expr(0))
    return whole;
  for (int64_t carry : {0, -1}) {
    Expr rest = remainder - divisor * carry;
    if (prover.proves(ge(rest, 0) && lt(rest, divisor)))
      return quotient + carry;
  }
  Expr split = quotient + floorDiv(remainder, divisor);
  return split.isDefined() && 2 * getSize(split) <= getSize(whole) ? split
                                                                   : whole;
}

Expr Reasoner::simplifyExtremum(const Atom *extremum) {
  SmallVector<Expr, 4> arms;
  for (Expr operand : extremum->operands)
    arms.push_back(simplify(operand));
  // From the back, so that the older of two equal arms stays.
  for (size_t index = arms.size(); index-- > 0 && arms.size() > 1;) {
    SmallVector<Cond, 4> wins;
    for (auto [otherIndex, other] : llvm::enumerate(arms))
      if (otherIndex != index)
        wins.push_back(extremum->kind == AtomKind::Max
                           ? gt(arms[index], other)
                           : lt(arms[index], other));
    if (prover.refutes(wins))
      arms.erase(arms.begin() + index);
  }
  return combineArms(extremum->kind, arms);
}

Expr Reasoner::simplifyBroadcast(const Atom *broadcast) {
  SmallVector<Expr, 4> arms;
  for (Expr operand : broadcast->operands)
    arms.push_back(simplify(operand));
  Expr result = combineArms(AtomKind::Broadcast, arms);
  if (result.isConstant())
    return result;
  // An arm is the result if it is 1 only where all others are.
  for (Expr arm : arms) {
    Cond stretches = Cond::never();
    for (Expr other : arms)
      if (other != arm)
        stretches = stretches || ne(other, 1);
    if (prover.refutes({eq(arm, 1), stretches}))
      return arm;
  }
  return result;
}

bool Reasoner::cannotTrap(Expr expr) {
  return !hasTrait(expr, MayTrap) || !findAtom(expr, [&](const Atom *atom) {
    return atom->kind == AtomKind::Floor &&
           !prover.refutes(eq(atom->operands[1], 0));
  });
}

/// Gives nothing if the condition cannot hold.
std::optional<Expr> Reasoner::simplifyWhere(Cond cond, Expr expr) {
  if (expr.isConstant())
    return expr;
  FactScope scope(store);
  if (!absorb(cond, Tenure::Passing))
    return std::nullopt;
  return simplify(expr);
}

/// One formula for both arms, if there is one.
std::optional<Expr> Reasoner::mergeArms(Cond cond, Expr ifTrue, Expr ifFalse) {
  if (ifTrue.isConstant() && ifFalse.isConstant())
    return std::nullopt;
  auto agreeWhere = [&](Cond where, Expr wider, Expr narrower) {
    if (!cannotTrap(wider))
      return false;
    if (prover.refutes({where, ne(wider, narrower)}))
      return true;
    return hasTrait(wider, IsNonLinear) &&
           simplifyWhere(where, wider) == narrower;
  };
  if (agreeWhere(!cond, ifTrue, ifFalse))
    return ifTrue;
  if (agreeWhere(cond, ifFalse, ifTrue))
    return ifFalse;
  if (!cannotTrap(ifTrue) || !cannotTrap(ifFalse))
    return std::nullopt;
  Cond isLess = lt(ifTrue, ifFalse), isGreater = gt(ifTrue, ifFalse);
  if (prover.refutes({cond, isLess}) && prover.refutes({!cond, isGreater}))
    return max(ifTrue, ifFalse);
  if (prover.refutes({cond, isGreater}) && prover.refutes({!cond, isLess}))
    return min(ifTrue, ifFalse);
  return std::nullopt;
}

Expr Reasoner::simplifySelect(const Atom *atom) {
  Cond cond = simplify(atom->cond);
  if (!getNode(cond))
    return simplify(atom->operands[cond.isAlways() ? 0 : 1]);
  std::optional<Expr> ifTrue = simplifyWhere(cond, atom->operands[0]);
  std::optional<Expr> ifFalse = simplifyWhere(!cond, atom->operands[1]);
  if (!ifTrue || !ifFalse)
    return simplify(atom->operands[ifTrue ? 0 : 1]);
  if (std::optional<Expr> merged = mergeArms(cond, *ifTrue, *ifFalse))
    return *merged;
  return select(cond, *ifTrue, *ifFalse);
}

Expr Reasoner::simplifyAtom(const Atom *atom) {
  switch (atom->kind) {
  case AtomKind::Symbol:
    return simplifySymbol(atom->asSymbol());
  case AtomKind::Floor:
    return simplifyFloor(atom);
  case AtomKind::Min:
  case AtomKind::Max:
    return simplifyExtremum(atom);
  case AtomKind::Broadcast:
    return simplifyBroadcast(atom);
  case AtomKind::Select:
    return simplifySelect(atom);
  case AtomKind::Product:
    break;
  }
  llvm_unreachable("a product is simplified factor by factor");
}

//===----------------------------------------------------------------------===//
// Sums
//===----------------------------------------------------------------------===//

/// The formula that a fact says is 0. An equation that has been split into
/// `n == m or c == 0` is put together again.
static std::optional<Expr> getZero(Cond fact) {
  if (getKind(fact) == CondKind::Eq)
    return getDifference(fact);
  if (getKind(fact) != CondKind::Or || hasTrait(fact, MayTrap))
    return std::nullopt;
  SmallVector<Cond, 4> arms = getArms(fact);
  if (getKind(arms[0]) != CondKind::Eq)
    return std::nullopt;
  Scratch scratch(*getNode(fact));
  Expr zero = getDifference(arms[0]);
  for (Cond arm : llvm::drop_begin(arms)) {
    Expr factor = dropOffset(getNode(arm)->difference);
    if (getKind(arm) != CondKind::Ge || arm != eq(factor, 0))
      return std::nullopt;
    zero *= factor;
  }
  return isSymbolic(zero) ? std::optional(zero) : std::nullopt;
}

/// An equation rewrites multiples of its last term to its other, earlier terms.
std::optional<Expr> Reasoner::applyEquation(Expr expr) {
  for (const SymbolNode *symbol : llvm::reverse(getVisibleSymbols(expr))) {
    for (FactId id :
         store.getFacts(symbol, FactStore::AsNewest, kMaxEquations)) {
      std::optional<Expr> zero = getZero(store.getFact(id));
      if (!zero)
        continue;
      Expr result = expr;
      Term lead = getTerms(*zero).back();
      for (auto [atom, coefficient] : getTerms(expr))
        if (coefficient % lead.coefficient == 0)
          if (std::optional<Expr> rest = cancelFactors(atom, lead.atom))
            result -= *zero * *rest * (coefficient / lead.coefficient);
      if (result != expr && result.isDefined() &&
          (!hasTrait(result, HasDerived) || hasTrait(expr, HasDerived)))
        return result;
    }
  }
  return std::nullopt;
}

/// Tries one floor for all the terms that mention only one symbol.
std::optional<Expr> Reasoner::mergeStaircases(Expr expr) {
  if (!hasTrait(expr, HasFloor))
    return std::nullopt;
  for (const SymbolNode *symbol : getVisibleSymbols(expr)) {
    SmallVector<Term, 4> terms;
    for (Term term : getTerms(expr))
      if (getVisibleSymbols(term.atom->expr) == Symbols(symbol))
        terms.push_back(term);
    Expr part = makeSum(terms, 0);
    unsigned numSteps = 0;
    if (!findAtom(part, [&](const Atom *atom) {
          return (atom->kind == AtomKind::Floor ||
                  atom->kind == AtomKind::Select) &&
                 ++numSteps > 1;
        }))
      continue;
    std::optional<Staircase> fit = fitStaircase(part);
    if (fit && getSize(dropOffset(fit->formula)) < getSize(part) &&
        (fit->isExact || prover.proves(eq(part, fit->formula))))
      return expr - part + fit->formula;
  }
  return std::nullopt;
}

/// Guesses that floors add up to what they would without rounding, give or take
/// a constant: `d//2 + (d + 1)//2` is `d`.
std::optional<Expr> Reasoner::cancelFloors(Expr expr) {
  constexpr int64_t kMaxDivisor = 1 << 16;
  SmallVector<Term, 4> floors;
  int64_t common = 1;
  for (Term term : getTerms(expr)) {
    int64_t divisor = term.atom->getConstantDivisor();
    if (divisor && divisor <= kMaxDivisor && common <= kMaxDivisor) {
      floors.push_back(term);
      common = std::lcm(common, divisor);
    }
  }
  if (floors.size() < 2)
    return std::nullopt;
  Expr rounded = 0, scaled = 0;
  for (Term term : floors) {
    rounded += toExpr(term);
    scaled += dropOffset(term.atom->operands[0]) * term.coefficient *
              (common / term.atom->getConstantDivisor());
  }
  if (!scaled.isDefined() || getContent(scaled) % common != 0)
    return std::nullopt;
  Expr exact = divideCoefficients(scaled, common);
  if (std::optional<int64_t> gap = prover.findConstant(rounded - exact))
    return expr - rounded + exact + *gap;
  return std::nullopt;
}

static bool isChoice(const Atom *atom) { return atom->isChoice(); }

/// What the formula is in each of its cases, as far as the budget goes.
static SmallVector<Expr, 8> getCases(Expr expr) {
  SmallVector<Expr, 8> cases, open{expr};
  for (size_t count = 0; !open.empty() && count < kMaxGuesses;) {
    Expr next = open.pop_back_val();
    if (const Atom *choice = findAtom(next, isChoice)) {
      for (Expr arm : llvm::reverse(choice->operands))
        open.push_back(replaceAtom(next, choice, arm));
      continue;
    }
    ++count;
    if (next.isDefined() && !llvm::is_contained(cases, next))
      cases.push_back(next);
  }
  return cases;
}

/// Guesses that choices cancel, so that the formula always equals what it is in
/// one case: `max(n - w, 0) + min(n, w)` is `n`. A select may also be there to
/// round the other way: `n//8 + (1 if n % 8 != 0 else 0)` is `(n - 1)//8 + 1`.
std::optional<Expr> Reasoner::cancelChoices(Expr expr) {
  const Atom *first = findAtom(expr, isChoice);
  bool hasSeveral = findAtom(expr, [&](const Atom *atom) {
    return atom != first && atom->isChoice();
  });
  bool mayRound = findAtom(
      expr, [](const Atom *atom) { return hasTrait(atom->cond, HasFloor); });
  if (!hasSeveral && !mayRound)
    return std::nullopt;
  SmallVector<Expr, 8> guesses = getCases(expr);
  for (size_t index = 0, end = mayRound ? guesses.size() : 0; index < end;
       ++index) {
    const Atom *floor = findAtom(guesses[index], [](const Atom *atom) {
      return atom->kind == AtomKind::Floor;
    });
    if (floor)
      guesses.push_back(
          replaceAtom(guesses[index], floor,
                      -floorDiv(-floor->operands[0], floor->operands[1]) - 1));
  }
  for (Expr guess : guesses)
    if (cannotTrap(guess) && prover.proves(eq(expr, guess)))
      return guess;
  return std::nullopt;
}

/// `n - min(n, 4)` is shorter as `max(n - 4, 0)`.
std::optional<Expr> Reasoner::moveIntoExtremum(Expr expr) {
  std::optional<Extremum> lifted = liftExtremum(expr);
  if (!lifted)
    return std::nullopt;
  Expr moved = combineArms(lifted->kind, lifted->arms);
  if (moved == expr || !moved.isDefined() || hasTrait(moved, HasDerived) ||
      getSize(moved) > 2 * getSize(expr))
    return std::nullopt;
  moved = simplify(moved);
  return getSize(moved) < getSize(expr) ? std::optional(moved) : std::nullopt;
}

Expr Reasoner::simplifyAfresh(Expr expr) {
  const Atom *atom = getAtom(expr);
  Expr result = atom && atom->kind != AtomKind::Product
                    ? simplifyAtom(atom)
                    : mapFactors(expr, [&](const Atom *factor) {
                        return simplify(factor->expr);
                      });
  if (!isSymbolic(result) || budget.isSpent())
    return result;
  if (std::optional<Expr> rewritten = applyEquation(result))
    return simplify(*rewritten);
  if (Expr reduced = applyCongruences(result, store); reduced != result)
    return simplify(reduced);
  if (std::optional<int64_t> constant = prover.findConstant(result))
    return *constant;
  if (std::optional<Expr> merged = mergeStaircases(result))
    return simplify(*merged);
  if (std::optional<Expr> cancelled = cancelFloors(result))
    return simplify(*cancelled);
  if (!hasTrait(result, HasChoice))
    return result;
  if (std::optional<Expr> cancelled = cancelChoices(result))
    return simplify(*cancelled);
  return moveIntoExtremum(result).value_or(result);
}
