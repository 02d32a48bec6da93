//===- Algebra.h - Operations on the normal form ----------------*- C++ -*-===//
//
// What the engine does with formulas beyond the public operators. None of it
// knows any facts.
//
//===----------------------------------------------------------------------===//

#ifndef SHAPEWRIGHT_SYMBOLIC_ALGEBRA_H
#define SHAPEWRIGHT_SYMBOLIC_ALGEBRA_H

#include "symbolic/Nodes.h"

namespace shapewright::sym::detail {

//===----------------------------------------------------------------------===//
// Polynomials
//===----------------------------------------------------------------------===//

using Factors = SmallVector<const Atom *, 4>;

/// The product of ordered factors: 1 if there are none.
Expr multiplyFactors(ArrayRef<const Atom *> factors);
/// `monomial / divisor`, if each factor of the divisor is there to cancel.
std::optional<Expr> cancelFactors(const Atom *monomial, const Atom *divisor);

/// The gcd of the coefficients, without the offset: 0 for a constant.
int64_t getContent(Expr expr);
/// The gcd of the coefficients, the offset and `start`. Either the formula is
/// symbolic or `start` is positive.
int64_t getWholeContent(Expr expr, int64_t start = 0);
/// Whether a coefficient or the offset is positive.
bool hasPositivePart(Expr expr);
/// The factors that all terms share. There are none if there is an offset.
Factors getCommonFactors(Expr expr);
/// Divides the coefficients, exactly, and the offset, rounding down.
Expr divideCoefficients(Expr expr, int64_t divisor);

/// `dividend == quotient*divisor + remainder`, where the divisor's leading term
/// divides no term of the remainder.
struct Division {
  Expr quotient, remainder;
};
Division dividePolynomials(Expr dividend, Expr divisor);
std::optional<Expr> divideExactly(Expr dividend, Expr divisor);

/// Two symbolic formulas whose product is this symbolic one, if it is easy to
/// see them.
std::optional<std::pair<Expr, Expr>> factorize(Expr expr);
/// The same, repeated, and without the positive constant that is left over.
SmallVector<Expr, 4> getFactors(Expr expr);

//===----------------------------------------------------------------------===//
// Choices and conditions
//===----------------------------------------------------------------------===//

/// The min, max or broadcast of one or more arms.
Expr combineArms(AtomKind kind, ArrayRef<Expr> arms);

/// `scale*atom + offset` as the min or max of several arms.
struct Extremum {
  AtomKind kind;
  SmallVector<Expr, 4> arms;
};
/// Moves a sum, and divisions by constants, inside a min or max that it holds.
std::optional<Extremum> liftExtremum(Expr expr);

/// A choice as a select, which may have a smaller choice as an arm.
struct Branches {
  Cond cond;
  Expr ifTrue, ifFalse;
};
Branches getBranches(const Atom *choice);

/// Compares `difference` with 0. The kind is Ge, Eq or Ne.
Cond compare(CondKind kind, Expr difference);
/// Joins two conditions. The kind is And or Or.
Cond join(CondKind kind, Cond lhs, Cond rhs);
/// `ifTrue if cond else ifFalse`
Cond choose(Cond cond, Cond ifTrue, Cond ifFalse);
/// The values of the terms of its node for which a comparison of kind Ge or Eq
/// holds, or one of kind Ne fails.
Interval getComparedValues(Cond comparison);

//===----------------------------------------------------------------------===//
// Traversal
//===----------------------------------------------------------------------===//

/// Replaces each factor of each term.
Expr mapFactors(Expr expr, function_ref<Expr(const Atom *)> map);

/// Rebuilds formulas from the leaves up, visiting each atom once. An arm that a
/// condition rules out is skipped, so it may well divide by zero.
class Rewriter {
public:
  /// Gives the replacement of an atom, or nothing to have it rebuilt.
  using Hook = function_ref<std::optional<Expr>(const Atom *)>;
  explicit Rewriter(Hook hook) : hook(hook) {}

  Expr rewrite(Expr expr);
  Cond rewrite(Cond cond);
  Expr rewriteAtom(const Atom *atom);

private:
  Expr rebuild(const Atom *atom);

  Hook hook;
  llvm::SmallDenseMap<const Atom *, Expr, 8> done;
};

/// Replaces an atom wherever it occurs, except in definitions.
Expr replaceAtom(Expr expr, const Atom *atom, Expr replacement);

/// The first atom that satisfies the predicate, outer ones first. Neither
/// products nor the contents of definitions are offered.
using AtomPredicate = function_ref<bool(const Atom *)>;
const Atom *findAtom(Expr expr, AtomPredicate predicate);
const Atom *findAtom(Cond cond, AtomPredicate predicate);

/// Evaluates without making nodes. Gives nothing on overflow or on a division
/// by zero. The valuation answers for derived symbols too.
using Valuation = function_ref<std::optional<int64_t>(const SymbolNode *)>;
std::optional<int64_t> evaluate(Expr expr, Valuation valuation);
std::optional<bool> evaluate(Cond cond, Valuation valuation);

/// Whether the formula's own spelling shows that it is not 0.
bool isPlainlyNonZero(Expr expr);
/// The same value wherever it matters, but with no divisor that can be 0.
Expr guardDivisors(Expr expr);

} // namespace shapewright::sym::detail

#endif // SHAPEWRIGHT_SYMBOLIC_ALGEBRA_H
