//===- Cond.cpp - The normal form of conditions ---------------------------===//
//
// A comparison is `e >= 0` or `e == 0` with coprime coefficients, and a
// junction is a flat `and`. Negation is a tag, which gives `<`, `!=` and `or`
// for free. The arms of a junction keep their order, as one may guard a
// division in the next.
//
//===----------------------------------------------------------------------===//

#include "symbolic/Algebra.h"

#include "llvm/ADT/STLExtras.h"

using namespace shapewright::sym;
using namespace shapewright::sym::detail;

CondKind detail::getKind(Cond cond) {
  const CondNode *node = getNode(cond);
  if (!node)
    return CondKind::Constant;
  if (isNegated(cond) && node->kind == CondKind::Eq)
    return CondKind::Ne;
  if (isNegated(cond) && node->kind == CondKind::And)
    return CondKind::Or;
  return node->kind;
}

Expr detail::getDifference(Cond cond) {
  const CondNode *node = getNode(cond);
  return node->kind == CondKind::Ge && isNegated(cond) ? -1 - node->difference
                                                       : node->difference;
}

SmallVector<Cond, 4> detail::getArms(Cond cond) {
  SmallVector<Cond, 4> arms(getNode(cond)->arms);
  if (isNegated(cond))
    for (Cond &arm : arms)
      arm = !arm;
  return arms;
}

Interval detail::getComparedValues(Cond comparison) {
  const CondNode *node = getNode(comparison);
  Wide edge = -Wide(getOffset(node->difference));
  if (node->kind == CondKind::Eq)
    return Interval::point(edge);
  return isNegated(comparison) ? Interval::atMost(edge - 1)
                               : Interval::atLeast(edge);
}

//===----------------------------------------------------------------------===//
// Comparisons
//===----------------------------------------------------------------------===//

static bool isSelectOfConstants(Expr expr) {
  const Atom *atom = getAtom(expr);
  return expr.isConstant() ||
         (atom && atom->kind == AtomKind::Select &&
          llvm::all_of(atom->operands, isSelectOfConstants));
}

/// Compares the arms of a select instead, where that settles one of them. This
/// is how flags and signs turn back into the conditions that they came from.
static std::optional<Cond> compareArms(CondKind kind, Expr difference) {
  constexpr unsigned kMaxPairSize = 48;
  ArrayRef<Term> terms = getTerms(difference);
  auto [atom, coefficient] = terms.back();
  if (atom->kind != AtomKind::Select || terms.size() > 2)
    return std::nullopt;
  bool isPair = terms.size() == 2;
  if (isPair && !(getSize(difference) <= kMaxPairSize &&
                  isSelectOfConstants(atom->expr) &&
                  isSelectOfConstants(terms[0].atom->expr)))
    return std::nullopt;
  Expr rest = difference - toExpr(terms.back());
  Cond ifTrue = compare(kind, atom->operands[0] * coefficient + rest);
  Cond ifFalse = compare(kind, atom->operands[1] * coefficient + rest);
  if (!isDefined(ifTrue) || !isDefined(ifFalse) ||
      (!isPair && getNode(ifTrue) && getNode(ifFalse)))
    return std::nullopt;
  return choose(atom->cond, ifTrue, ifFalse);
}

static Cond isNonNegative(Expr difference) {
  if (!difference.isDefined())
    return makeUndefinedCond();
  Interval range = getPlainRange(difference);
  if (range.lo >= 0 || range.hi < 0)
    return Cond::get(range.lo >= 0);
  if (getTerms(difference).back().coefficient < 0)
    return !isNonNegative(-1 - difference);
  difference = divideCoefficients(difference, getContent(difference));

  if (const Atom *atom = getAtom(dropOffset(difference))) {
    // A symbol has 64 bits.
    if (atom->asPlainSymbol() && getOffset(difference) == INT64_MIN)
      return Cond::never();
    // p//c >= k  <=>  p >= c*k
    if (int64_t divisor = atom->getConstantDivisor()) {
      Expr scaled = atom->operands[0] + Expr(getOffset(difference)) * divisor;
      if (scaled.isDefined())
        return isNonNegative(scaled);
    }
  }
  if (std::optional<Cond> split = compareArms(CondKind::Ge, difference))
    return *split;
  return makeCond(CondKind::Ge, difference);
}

static Cond isZero(Expr difference) {
  if (!difference.isDefined())
    return makeUndefinedCond();
  // At the end of its range an equation is a bound: `n == 0` is `not n >= 1`.
  Interval range = getPlainRange(difference);
  if (range.lo >= 0)
    return !isNonNegative(difference - 1);
  if (range.hi <= 0)
    return isNonNegative(difference);
  int64_t content = getContent(difference);
  if (getOffset(difference) % content != 0)
    return Cond::never();
  if (getTerms(difference).back().coefficient < 0)
    return isZero(-difference);
  difference = divideCoefficients(difference, content);
  if (std::optional<Cond> split = compareArms(CondKind::Eq, difference))
    return *split;
  return makeCond(CondKind::Eq, difference);
}

Cond detail::compare(CondKind kind, Expr difference) {
  if (kind == CondKind::Ge)
    return isNonNegative(difference);
  return kind == CondKind::Eq ? isZero(difference) : !isZero(difference);
}

Cond shapewright::sym::eq(Expr lhs, Expr rhs) {
  if (getNode(lhs) == getNode(rhs) && lhs.isDefined())
    return Cond::get(lhs == rhs);
  return isZero(lhs - rhs);
}

Cond shapewright::sym::ge(Expr lhs, Expr rhs) {
  if (!lhs.isDefined() || !rhs.isDefined())
    return makeUndefinedCond();
  if (getNode(lhs) == getNode(rhs))
    return Cond::get(getOffset(lhs) >= getOffset(rhs));
  // Size arithmetic does not wrap, so these ends of a slice bound anything.
  if (lhs == Expr(INT64_MAX) || rhs == Expr(INT64_MIN))
    return Cond::always();
  return isNonNegative(lhs - rhs);
}

Cond shapewright::sym::ne(Expr lhs, Expr rhs) { return !eq(lhs, rhs); }
Cond shapewright::sym::lt(Expr lhs, Expr rhs) { return !ge(lhs, rhs); }
Cond shapewright::sym::le(Expr lhs, Expr rhs) { return ge(rhs, lhs); }
Cond shapewright::sym::gt(Expr lhs, Expr rhs) { return !ge(rhs, lhs); }

//===----------------------------------------------------------------------===//
// Junctions
//===----------------------------------------------------------------------===//

/// `lhs && rhs` as one comparison, if both speak of the same terms.
static std::optional<Cond> mergeComparisons(Cond lhs, Cond rhs) {
  if (isJunction(lhs) || isJunction(rhs) ||
      getNode(getNode(lhs)->difference) != getNode(getNode(rhs)->difference))
    return std::nullopt;
  if (getKind(lhs) == CondKind::Ne)
    std::swap(lhs, rhs);
  if (getKind(lhs) == CondKind::Ne)
    return std::nullopt;
  Interval left = getComparedValues(lhs), right = getComparedValues(rhs);
  Interval both = intersect(left, right);
  if (getKind(rhs) == CondKind::Ne) {
    if (both.isEmpty())
      return lhs;
    if (left.lo != right.lo && left.hi != right.hi)
      return std::nullopt;
    return left == right ? Cond::never() : ge(getDifference(lhs), 1);
  }
  if (both.isEmpty())
    return Cond::never();
  if (both == left || both == right)
    return both == left ? lhs : rhs;
  if (both.isPoint())
    return isZero(getDifference(lhs));
  return std::nullopt;
}

/// Returns false if the conjunction can no longer hold.
static bool addConjunct(SmallVectorImpl<Cond> &arms, Cond arm) {
  for (Cond &earlier : arms) {
    if (getNode(earlier) == getNode(arm))
      return earlier == arm;
    std::optional<Cond> merged = mergeComparisons(earlier, arm);
    if (merged && merged->isNever())
      return false;
    if (merged && isComparison(*merged)) {
      earlier = *merged;
      return true;
    }
  }
  arms.push_back(arm);
  return true;
}

Cond shapewright::sym::operator!(Cond operand) {
  return isDefined(operand) ? Access::makeCond(Access::getBits(operand) ^ 1)
                            : operand;
}

Cond shapewright::sym::operator&&(Cond lhs, Cond rhs) {
  if (lhs.isNever() || rhs.isAlways() || !isDefined(lhs))
    return lhs;
  if (lhs.isAlways() || !isSymbolic(rhs))
    return rhs;
  SmallVector<Cond, 2> arms = getConjuncts(lhs);
  for (Cond arm : getConjuncts(rhs))
    if (!addConjunct(arms, arm))
      return Cond::never();
  return arms.size() == 1 ? arms[0] : makeCond(CondKind::And, 0, arms);
}

Cond shapewright::sym::operator||(Cond lhs, Cond rhs) {
  return !(!lhs && !rhs);
}

Cond detail::join(CondKind kind, Cond lhs, Cond rhs) {
  return kind == CondKind::And ? lhs && rhs : lhs || rhs;
}

Cond detail::choose(Cond cond, Cond ifTrue, Cond ifFalse) {
  if (ifTrue.isAlways())
    return cond || ifFalse;
  if (ifFalse.isAlways())
    return !cond || ifTrue;
  return (cond && ifTrue) || (!cond && ifFalse);
}

SmallVector<Cond, 2> shapewright::sym::getConjuncts(Cond cond) {
  if (getKind(cond) == CondKind::And)
    return SmallVector<Cond, 2>(getNode(cond)->arms);
  return {cond};
}

std::optional<Expr> shapewright::sym::matchNonNegative(Cond cond) {
  if (getKind(cond) != CondKind::Ge)
    return std::nullopt;
  return getDifference(cond);
}
