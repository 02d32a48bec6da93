//===- Residues.cpp - Reasoning by remainders -----------------------------===//
//
// Congruences as changes of variable.
//
//===----------------------------------------------------------------------===//

#include "symbolic/Residues.h"

#include "symbolic/Algebra.h"

#include "llvm/ADT/STLExtras.h"

#include <numeric>

using namespace shapewright::sym;
using namespace shapewright::sym::detail;

/// The formula in which each symbol stands for its quotient. May be undefined.
static Expr toQuotients(Expr expr, const FactStore &store) {
  if (!isSymbolic(expr))
    return expr;
  Scratch scratch(*getNode(expr));
  auto expand = [&](const Atom *atom) -> std::optional<Expr> {
    if (!atom->asPlainSymbol())
      return std::nullopt;
    auto [modulus, residue] = store.get(atom->asSymbol()).congruence;
    return atom->expr * modulus + residue;
  };
  return Rewriter(expand).rewrite(expr);
}

/// With x = m*k + r, a coefficient's factor g of m goes back into the quotient:
/// g*k = x//(m/g) - r//(m/g).
static Expr fromQuotients(Expr expr, const FactStore &store) {
  if (!isSymbolic(expr))
    return expr;
  SmallVector<Expr, 8> terms{getOffset(expr)};
  for (auto [atom, coefficient] : getTerms(expr)) {
    SmallVector<Expr, 4> factors;
    for (const Atom *factor : atom->factors) {
      if (const SymbolNode *symbol = factor->asSymbol()) {
        auto [modulus, residue] = store.get(symbol).congruence;
        int64_t common = std::gcd(coefficient, modulus),
                step = modulus / common;
        coefficient /= common;
        factors.push_back(floorDiv(symbol->expr, step) - residue / step);
      } else if (factor->kind == AtomKind::Floor) {
        factors.push_back(floorDiv(fromQuotients(factor->operands[0], store),
                                   fromQuotients(factor->operands[1], store)));
      } else {
        auto divide = [&](const Atom *inner) -> std::optional<Expr> {
          if (inner->isChoice())
            return std::nullopt;
          return fromQuotients(inner->expr, store);
        };
        factors.push_back(Rewriter(divide).rewrite(factor->expr));
      }
    }
    terms.push_back(product(factors) * coefficient);
  }
  return sum(terms);
}

Expr detail::applyCongruences(Expr expr, const FactStore &store) {
  if (!hasTrait(expr, HasFloor) ||
      llvm::all_of(getVisibleSymbols(expr), [&](const SymbolNode *symbol) {
        return store.get(symbol).congruence.modulus == 1;
      }))
    return expr;
  Scratch scratch(*getNode(expr));
  Expr result = fromQuotients(toQuotients(expr, store), store);
  return result.isDefined() && getSize(result) < getSize(expr) ? result : expr;
}

static int64_t findPlainDivisor(Expr expr) {
  if (!expr.isDefined())
    return 1;
  int64_t divisor =
      getOffset(expr) == INT64_MIN ? INT64_MIN / -2 : std::abs(getOffset(expr));
  for (auto [atom, multiple] : getTerms(expr)) {
    for (const Atom *factor : atom->factors) {
      int64_t ofArms = factor->isChoice() ? 0 : 1, scaled = 0;
      if (factor->isChoice())
        for (Expr arm : factor->operands)
          ofArms = std::gcd(ofArms, findPlainDivisor(arm));
      if (!__builtin_mul_overflow(std::abs(multiple), ofArms, &scaled))
        multiple = scaled;
    }
    divisor = std::gcd(divisor, multiple);
  }
  return divisor;
}

int64_t detail::findDivisor(Expr expr, const FactStore &store) {
  Expr expanded = toQuotients(expr, store);
  return findPlainDivisor(expanded.isDefined() ? expanded : expr);
}

std::optional<std::pair<const SymbolNode *, Congruence>>
detail::matchCongruence(Cond cond) {
  if (getKind(cond) != CondKind::Eq)
    return std::nullopt;
  // m*((x + c)//m) - x + k == 0 says that (x + c) % m == k + c.
  Expr difference = getDifference(cond);
  ArrayRef<Term> terms = getTerms(difference);
  if (terms.size() != 2 || terms[0].coefficient != -1)
    return std::nullopt;
  const SymbolNode *symbol = terms[0].atom->asPlainSymbol();
  int64_t modulus = terms[1].atom->getConstantDivisor();
  if (!symbol || modulus != terms[1].coefficient)
    return std::nullopt;
  Expr dividend = terms[1].atom->operands[0];
  Wide remainder = Wide(getOffset(difference)) + getOffset(dividend);
  if (dropOffset(dividend) != symbol->expr || remainder < 0 ||
      remainder >= modulus)
    return std::nullopt;
  return std::pair(
      symbol, Congruence{modulus, residueOf(getOffset(difference), modulus)});
}
