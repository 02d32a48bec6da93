//===- Division.cpp - The normal form of floor division -------------------===//
//
// A floor by a constant `c` keeps inside only what cannot come out. Its
// coefficients lie in (-c/2, c/2], its offset in [0, c), and it holds no floor
// that could merge with it. So a chain of strided convolutions stays one atom:
//
//   ((h + 1)//2 + 1)//2  =  (h + 3)//4
//   -((-n)//8)           =  (n - 1)//8 + 1  =  (n + 7)//8
//
// A floor by a formula only loses the factors that both sides share. Remainders
// and rounding up are written with floors, and the printer finds them again.
//
//===----------------------------------------------------------------------===//

#include "symbolic/Algebra.h"

#include "llvm/ADT/STLExtras.h"

#include <bit>
#include <numeric>

using namespace shapewright::sym;
using namespace shapewright::sym::detail;

/// Floors nest, instead of merging, once their divisor would pass this. The
/// prover needs room to multiply by it.
static constexpr unsigned kMaxMergedBits = 31;
static constexpr int64_t kMaxMergedDivisor = int64_t(1) << kMaxMergedBits;

static Expr divideByConstant(Expr dividend, int64_t divisor);

/// (p//a + r)//c = (p + a*r)//(a*c), and -(p//a) = (a - 1 - p)//a.
static std::optional<Expr> mergeInnerFloor(Expr dividend, int64_t divisor) {
  for (Term term : llvm::reverse(getTerms(dividend))) {
    int64_t inner = term.atom->getConstantDivisor();
    if (!inner || std::abs(term.coefficient) != 1 ||
        inner > kMaxMergedDivisor / divisor)
      continue;
    Expr numerator = term.atom->operands[0];
    if (term.coefficient < 0)
      numerator = inner - 1 - numerator;
    Expr merged = numerator + inner * (dividend - toExpr(term));
    if (merged.isDefined())
      return divideByConstant(merged, inner * divisor);
  }
  return std::nullopt;
}

static bool isHalf(Term term, int64_t divisor) {
  return 2 * Wide(term.coefficient) == divisor;
}

/// Whether to prefer the mirror image p//c = -((c - 1 - p)//c). A coefficient
/// of c/2 is its own image. Letting the offset break that tie would turn
/// (x + 1)//2 into x - x//2, which spoils later merges.
static bool prefersMirror(Expr dividend, int64_t divisor) {
  for (Term term : llvm::reverse(getTerms(dividend)))
    if (!isHalf(term, divisor))
      return term.coefficient < 0;
  return false;
}

/// How many bits a tower of floors by constants shifts out.
static unsigned getDivisionDepth(Expr expr) {
  ArrayRef<Term> terms = getTerms(expr);
  int64_t divisor = terms.size() == 1 ? terms[0].atom->getConstantDivisor() : 0;
  return divisor ? std::bit_width(uint64_t(divisor)) +
                       getDivisionDepth(terms[0].atom->operands[0])
                 : 0;
}

static Expr divideReduced(Expr dividend, int64_t divisor) {
  if (!dividend.isDefined())
    return dividend;
  // (g*p + k)//(g*c) = (p + k//g)//c
  int64_t common = std::gcd(getContent(dividend), divisor);
  if (common > 1)
    return divideByConstant(divideCoefficients(dividend, common),
                            divisor / common);
  if (std::optional<Expr> merged = mergeInnerFloor(dividend, divisor))
    return *merged;
  if (prefersMirror(dividend, divisor))
    return -divideByConstant(divisor - 1 - dividend, divisor);
  Interval range =
      divideDown(getPlainRange(dividend), Interval::point(divisor));
  if (range.isPoint())
    return static_cast<int64_t>(range.lo);
  // Floors that divide by 2^62 between them have nothing left to tell a prover.
  if (getDivisionDepth(dividend) > 2 * kMaxMergedBits)
    return divideByConstant(makeDerived(dividend), divisor);
  return makeAtom(AtomKind::Floor, {dividend, divisor});
}

/// (c*q + r)//c = q + r//c
static Expr divideByConstant(Expr dividend, int64_t divisor) {
  if (divisor == 1 || !dividend.isDefined())
    return dividend;
  auto whole = static_cast<int64_t>(divideDown(getOffset(dividend), divisor));
  if (dividend.isConstant())
    return whole;
  SmallVector<Term, 8> outside, inside;
  for (auto [atom, coefficient] : getTerms(dividend)) {
    int64_t residue = residueOf(coefficient, divisor);
    if (residue > divisor / 2)
      residue -= divisor;
    if (residue != 0)
      inside.push_back({atom, residue});
    if (residue != coefficient)
      outside.push_back({atom, static_cast<int64_t>(
                                   (Wide(coefficient) - residue) / divisor)});
  }
  // Where reducing would break the tie, keep to the side that was written.
  if (!inside.empty() && getCoefficient(dividend, inside.back().atom) < 0 &&
      llvm::all_of(inside, [&](Term term) { return isHalf(term, divisor); }))
    return -divideByConstant(divisor - 1 - dividend, divisor);
  Expr rest = makeSum(inside, residueOf(getOffset(dividend), divisor));
  return makeSum(outside, whole) + divideReduced(rest, divisor);
}

/// (f*p)//(f*q) = p//q, where f is not 0 because the divisor is not.
static Expr divideByFormula(Expr dividend, Expr divisor) {
  if (dividend == Expr(0))
    return 0;
  for (Expr part : getFactors(divisor))
    if (std::optional<Expr> top = divideExactly(dividend, part))
      if (std::optional<Expr> bottom = divideExactly(divisor, part))
        return floorDiv(*top, *bottom);

  int64_t common = getWholeContent(dividend, getWholeContent(divisor));
  dividend = divideCoefficients(dividend, common);
  divisor = divideCoefficients(divisor, common);
  if (llvm::all_of(getTerms(divisor),
                   [](Term term) { return term.coefficient < 0; }) &&
      getOffset(divisor) <= 0)
    return floorDiv(-dividend, -divisor);
  return makeAtom(AtomKind::Floor, {dividend, divisor});
}

Expr shapewright::sym::floorDiv(Expr dividend, Expr divisor) {
  if (!dividend.isDefined() || !divisor.isDefined() || divisor == Expr(0))
    return makeUndefined();
  if (!divisor.isConstant())
    return divideByFormula(dividend, divisor);
  if (getOffset(divisor) > 0)
    return divideByConstant(dividend, getOffset(divisor));
  if (!dividend.isConstant())
    return floorDiv(-dividend, -divisor);
  Wide quotient =
      divideDown(-Wide(getOffset(dividend)), -Wide(getOffset(divisor)));
  return fitsInt64(quotient) ? Expr(static_cast<int64_t>(quotient))
                             : makeUndefined();
}

Expr shapewright::sym::ceilDiv(Expr dividend, Expr divisor) {
  if (divisor.isDefined() && getPlainRange(divisor).lo >= 0 &&
      (divisor.isConstant() || !divideExactly(dividend, divisor))) {
    Expr rounded = floorDiv(dividend + (divisor - 1), divisor);
    if (rounded.isDefined())
      return rounded;
  }
  return -floorDiv(-dividend, divisor);
}

Expr shapewright::sym::mod(Expr dividend, Expr divisor) {
  // The product below can overflow where the remainder does not.
  if (dividend.isConstant() && divisor.isConstant() && divisor != Expr(0)) {
    Wide by = getOffset(divisor), rest = getOffset(dividend) % by;
    return static_cast<int64_t>(rest != 0 && (rest < 0) != (by < 0) ? rest + by
                                                                    : rest);
  }
  return dividend - divisor * floorDiv(dividend, divisor);
}

bool detail::isPlainlyNonZero(Expr expr) {
  if (!getPlainRange(expr).contains(0) || eq(expr, 0).isNever())
    return true;
  const Atom *atom = getAtom(expr);
  return atom && atom->kind == AtomKind::Select &&
         atom->operands[0] == Expr(1) && atom->cond == eq(atom->operands[1], 0);
}

Expr detail::guardDivisors(Expr expr) {
  Rewriter *self = nullptr;
  auto guard = [&](const Atom *atom) -> std::optional<Expr> {
    if (!(atom->traits & MayTrap))
      return atom->expr;
    if (atom->kind != AtomKind::Floor)
      return std::nullopt;
    Expr dividend = self->rewrite(atom->operands[0]);
    Expr divisor = self->rewrite(atom->operands[1]);
    if (!dividend.isDefined() || !isSymbolic(divisor) ||
        isPlainlyNonZero(divisor))
      return floorDiv(dividend, divisor);
    // A guard past the budget would hide what it does behind a symbol.
    if (getSize(divisor) > kMaxSize / 4)
      divisor = makeDerived(divisor);
    Cond isZero = eq(divisor, 0);
    if (getPlainRange(divisor).lo == 0)
      divisor = makeAtom(AtomKind::Max, {divisor, 1});
    else if (isSymbolic(isZero))
      divisor = makeAtom(AtomKind::Select, {1, divisor}, isZero);
    else
      return makeUndefined();
    return makeAtom(AtomKind::Floor, {dividend, divisor});
  };
  Rewriter rewriter(guard);
  self = &rewriter;
  return rewriter.rewrite(expr);
}
