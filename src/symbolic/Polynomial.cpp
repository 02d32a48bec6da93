//===- Polynomial.cpp - Sums, products and their division -----------------===//
//
// The ring operations, with every coefficient checked for overflow.
//
//===----------------------------------------------------------------------===//

#include "symbolic/Algebra.h"

#include "llvm/ADT/STLExtras.h"

#include <numeric>

using namespace shapewright::sym;
using namespace shapewright::sym::detail;

static Expr addOffset(Expr expr, Wide offset) {
  offset += getOffset(expr);
  if (!expr.isDefined() || !fitsInt64(offset))
    return makeUndefined();
  return Access::makeExpr(getNode(expr), static_cast<int64_t>(offset));
}

/// Adds up sorted terms of any number, in pieces that fit the budget.
static Expr makeLongSum(ArrayRef<Term> terms, int64_t offset) {
  if (terms.size() <= size_t(4) * kMaxTerms)
    return makeSum(terms, offset);
  SmallVector<Expr> pieces{offset};
  for (; terms.size() > kMaxTerms; terms = terms.drop_front(kMaxTerms + 1))
    pieces.push_back(makeSum(terms.take_front(kMaxTerms + 1), 0));
  pieces.push_back(makeSum(terms, 0));
  return sum(pieces);
}

namespace {
/// Gathers terms in any order, and puts them in normal form once.
class SumBuilder {
public:
  void add(const Atom *atom, Wide coefficient) {
    isDefined &= coefficient > INT64_MIN && coefficient <= INT64_MAX;
    if (coefficient != 0)
      terms.push_back({atom, static_cast<int64_t>(coefficient)});
  }
  void addTerms(Expr expr, int64_t scale) {
    isDefined &= expr.isDefined();
    for (Term term : getTerms(expr))
      add(term.atom, Wide(term.coefficient) * scale);
  }
  void add(Expr expr, int64_t scale = 1) {
    addTerms(expr, scale);
    isDefined &=
        !__builtin_add_overflow(offset, Wide(getOffset(expr)) * scale, &offset);
  }

  Expr finish() {
    llvm::sort(terms,
               [](Term lhs, Term rhs) { return precedes(lhs.atom, rhs.atom); });
    SumBuilder merged;
    for (const Term *it = terms.begin(), *end = terms.end(); it != end;) {
      const Atom *atom = it->atom;
      Wide coefficient = 0;
      for (; it != end && it->atom == atom; ++it)
        coefficient += it->coefficient;
      merged.add(atom, coefficient);
    }
    if (!isDefined || !merged.isDefined || !fitsInt64(offset))
      return makeUndefined();
    return makeLongSum(merged.terms, static_cast<int64_t>(offset));
  }

private:
  SmallVector<Term, 8> terms;
  Wide offset = 0;
  bool isDefined = true;
};
} // namespace

Expr shapewright::sym::operator+(Expr lhs, Expr rhs) {
  if (rhs.isConstant())
    return addOffset(lhs, getOffset(rhs));
  if (lhs.isConstant())
    return addOffset(rhs, getOffset(lhs));
  return sum({lhs, rhs});
}

Expr shapewright::sym::operator-(Expr lhs, Expr rhs) {
  if (rhs.isConstant())
    return addOffset(lhs, -Wide(getOffset(rhs)));
  SumBuilder builder;
  builder.add(lhs);
  builder.add(rhs, -1);
  return builder.finish();
}

Expr shapewright::sym::operator-(Expr operand) { return Expr(0) - operand; }

static Expr scale(Expr expr, int64_t factor) {
  if (factor == 1)
    return expr;
  if (expr.isConstant())
    return addOffset(0, Wide(getOffset(expr)) * factor);
  SumBuilder builder;
  builder.add(expr, factor);
  return builder.finish();
}

Expr shapewright::sym::operator*(Expr lhs, Expr rhs) {
  if (rhs.isConstant())
    return scale(lhs, getOffset(rhs));
  if (lhs.isConstant())
    return scale(rhs, getOffset(lhs));
  if (getTerms(lhs).size() < getTerms(rhs).size())
    std::swap(lhs, rhs);
  if (getTerms(lhs).size() * getTerms(rhs).size() > size_t(4) * kMaxTerms)
    return makeDerived(lhs) * rhs;

  SumBuilder builder;
  builder.add(lhs, getOffset(rhs));
  builder.addTerms(rhs, getOffset(lhs));
  for (Term left : getTerms(lhs)) {
    for (Term right : getTerms(rhs)) {
      Factors factors;
      std::ranges::merge(left.atom->factors, right.atom->factors,
                         std::back_inserter(factors), precedes);
      builder.add(makeProduct(factors),
                  Wide(left.coefficient) * right.coefficient);
    }
  }
  return builder.finish();
}

Expr shapewright::sym::sum(ArrayRef<Expr> terms) {
  SumBuilder builder;
  for (Expr term : terms)
    builder.add(term);
  return builder.finish();
}

Expr shapewright::sym::product(ArrayRef<Expr> factors) {
  // An empty tensor has no elements, however large its other sizes are.
  if (llvm::is_contained(factors, Expr(0)) &&
      llvm::all_of(factors, [](Expr factor) { return factor.isDefined(); }))
    return 0;
  return std::accumulate(factors.begin(), factors.end(), Expr(1),
                         std::multiplies());
}

Expr detail::mapFactors(Expr expr, function_ref<Expr(const Atom *)> map) {
  SumBuilder builder;
  builder.add(Expr(getOffset(expr)));
  bool changed = false;
  SmallVector<Expr, 4> mapped;
  for (auto [atom, coefficient] : getTerms(expr)) {
    mapped.clear();
    bool isSame = true;
    for (const Atom *factor : atom->factors)
      isSame &= mapped.emplace_back(map(factor)) == factor->expr;
    builder.add(isSame ? atom->expr : product(mapped), coefficient);
    changed |= !isSame;
  }
  return changed ? builder.finish() : expr;
}

int64_t detail::getCoefficient(Expr expr, const Atom *atom) {
  for (Term term : getTerms(expr))
    if (term.atom == atom)
      return term.coefficient;
  return 0;
}

Expr detail::multiplyFactors(ArrayRef<const Atom *> factors) {
  return factors.empty() ? Expr(1) : makeProduct(factors)->expr;
}

std::optional<Expr> detail::cancelFactors(const Atom *monomial,
                                          const Atom *divisor) {
  if (!std::ranges::includes(monomial->factors, divisor->factors, precedes))
    return std::nullopt;
  Factors rest;
  std::ranges::set_difference(monomial->factors, divisor->factors,
                              std::back_inserter(rest), precedes);
  return multiplyFactors(rest);
}

int64_t detail::getContent(Expr expr) {
  int64_t content = 0;
  for (Term term : getTerms(expr))
    content = std::gcd(content, term.coefficient);
  return content;
}

Factors detail::getCommonFactors(Expr expr) {
  if (!isSymbolic(expr) || getOffset(expr) != 0)
    return {};
  Factors common(getTerms(expr)[0].atom->factors);
  for (Term term : getTerms(expr).drop_front()) {
    Factors shared;
    std::ranges::set_intersection(common, term.atom->factors,
                                  std::back_inserter(shared), precedes);
    common = std::move(shared);
  }
  return common;
}

Expr detail::divideCoefficients(Expr expr, int64_t divisor) {
  if (divisor == 1)
    return expr;
  SmallVector<Term, 8> terms(getTerms(expr));
  for (Term &term : terms)
    term.coefficient /= divisor;
  return makeSum(terms,
                 static_cast<int64_t>(divideDown(getOffset(expr), divisor)));
}

/// The graded lexicographic order, which multiplication preserves.
static bool hasLowerDegree(Term lhs, Term rhs) {
  ArrayRef<const Atom *> left = lhs.atom->factors, right = rhs.atom->factors;
  if (left.size() != right.size())
    return left.size() < right.size();
  return std::lexicographical_compare(left.rbegin(), left.rend(),
                                      right.rbegin(), right.rend(), precedes);
}

/// The quotient of the highest term of `expr` that `lead` divides.
static std::optional<Expr> divideOneTerm(Expr expr, Term lead) {
  SmallVector<Term, 8> terms(getTerms(expr));
  llvm::sort(terms, hasLowerDegree);
  for (Term term : llvm::reverse(terms))
    if (term.coefficient % lead.coefficient == 0)
      if (std::optional<Expr> rest = cancelFactors(term.atom, lead.atom))
        return *rest * (term.coefficient / lead.coefficient);
  return std::nullopt;
}

Division detail::dividePolynomials(Expr dividend, Expr divisor) {
  assert(isSymbolic(divisor) &&
         "a constant divides coefficient by coefficient");
  Scratch scratch(*getNode(divisor));
  Term lead = *llvm::max_element(getTerms(divisor), hasLowerDegree);
  Division result{0, dividend};
  for (unsigned step = 0; step < 2 * kMaxTerms; ++step) {
    std::optional<Expr> part = divideOneTerm(result.remainder, lead);
    if (!part)
      break;
    Division next{result.quotient + *part, result.remainder - *part * divisor};
    if (!next.quotient.isDefined() || !next.remainder.isDefined())
      break;
    result = next;
  }
  return result;
}

std::optional<Expr> detail::divideExactly(Expr dividend, Expr divisor) {
  auto [quotient, remainder] = dividePolynomials(dividend, divisor);
  return remainder == Expr(0) ? std::optional(quotient) : std::nullopt;
}

int64_t detail::getWholeContent(Expr expr, int64_t start) {
  int64_t content = std::gcd(start, getContent(expr));
  return std::gcd(content, residueOf(getOffset(expr), content));
}

bool detail::hasPositivePart(Expr expr) {
  return getOffset(expr) > 0 || llvm::any_of(getTerms(expr), [](Term term) {
           return term.coefficient > 0;
         });
}

// In (f + r)*q, the terms that have f as a factor show what q is.
std::optional<std::pair<Expr, Expr>> detail::factorize(Expr expr) {
  const Atom *highest = llvm::max_element(getTerms(expr), hasLowerDegree)->atom;
  if (highest->kind != AtomKind::Product)
    return std::nullopt;
  Scratch scratch(*getNode(expr));
  for (const Atom *factor : highest->factors) {
    Expr cofactor = dividePolynomials(expr, factor->expr).quotient;
    if (!isSymbolic(cofactor))
      continue;
    cofactor = divideCoefficients(cofactor, getWholeContent(cofactor));
    if (!hasPositivePart(cofactor))
      cofactor = -cofactor;
    if (!cofactor.isDefined())
      continue;
    std::optional<Expr> other = divideExactly(expr, cofactor);
    if (other && isSymbolic(*other))
      return std::pair(*other, cofactor);
  }
  return std::nullopt;
}

SmallVector<Expr, 4> detail::getFactors(Expr expr) {
  expr = divideCoefficients(expr, getWholeContent(expr));
  std::optional<std::pair<Expr, Expr>> parts = factorize(expr);
  if (!parts)
    return {expr};
  SmallVector<Expr, 4> factors = getFactors(parts->first);
  factors.append(getFactors(parts->second));
  return factors;
}
