//===- Residues.cpp - Reasoning by remainders -----------------------------===//
//
// Changes of variable for congruences, and enumeration for periodic conditions.
//
//===----------------------------------------------------------------------===//

#include "symbolic/Residues.h"

#include "symbolic/Algebra.h"

#include "llvm/ADT/STLExtras.h"

#include <numeric>

using namespace shapewright::sym;
using namespace shapewright::sym::detail;

static constexpr int64_t kMaxResidues = 1024;
static constexpr int64_t kMaxPeriod = int64_t(1) << 31;
/// A longer list of ranges is no easier to read than the original.
static constexpr size_t kMaxRuns = 3;

//===----------------------------------------------------------------------===//
// Changes of variable
//===----------------------------------------------------------------------===//

Expr detail::toQuotients(Expr expr, const FactStore &store) {
  if (!isSymbolic(expr))
    return expr;
  Scratch scratch(*getNode(expr)->context);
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
  Scratch scratch(*getNode(expr)->context);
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

//===----------------------------------------------------------------------===//
// Periodic conditions
//===----------------------------------------------------------------------===//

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

/// The lcm, or 0 if either is 0 or it is too large.
static int64_t combinePeriods(int64_t lhs, Wide rhs) {
  if (rhs > kMaxPeriod)
    return 0;
  int64_t period = std::lcm(lhs, static_cast<int64_t>(rhs));
  return period <= kMaxPeriod ? period : 0;
}

/// A step of the symbol over which the formula always grows by the same amount.
static int64_t getPeriod(Expr expr) {
  int64_t period = 1;
  for (Term term : getTerms(expr))
    if (int64_t divisor = term.atom->getConstantDivisor())
      period = combinePeriods(period, Wide(divisor) *
                                          getPeriod(term.atom->operands[0]));
  return period;
}

/// 0 if the condition is not periodic.
static int64_t getPeriod(Cond cond) {
  int64_t period = 1;
  if (isJunction(cond)) {
    for (Cond arm : getNode(cond)->arms)
      period = combinePeriods(period, getPeriod(arm));
    return period;
  }
  auto at = [&](int64_t value) {
    return evaluate(getNode(cond)->difference,
                    [&](const SymbolNode *) { return value; });
  };
  period = getPeriod(getNode(cond)->difference);
  return at(0) && at(0) == at(period) ? period : 0;
}

namespace {
/// Whether a condition holds at `first`, `first + step` and so on, over a whole
/// period. The facts rule out the values between.
struct TruthTable {
  int64_t first, step;
  SmallVector<bool, 64> holds;

  int64_t getValue(size_t index) const {
    return first + step * static_cast<int64_t>(index);
  }
  void shortenPeriod();
  std::optional<Cond> spellAsOneResidue(Expr remainder) const;
  std::optional<Cond> spellAsRuns(Expr remainder) const;
};
} // namespace

void TruthTable::shortenPeriod() {
  for (size_t length = 1; length < holds.size(); ++length)
    if (holds.size() % length == 0 &&
        std::equal(holds.begin() + length, holds.end(), holds.begin()))
      holds.resize(length);
}

std::optional<Cond> TruthTable::spellAsOneResidue(Expr remainder) const {
  for (bool wanted : {true, false}) {
    if (llvm::count(holds, wanted) != 1)
      continue;
    Cond isIt =
        eq(remainder, getValue(llvm::find(holds, wanted) - holds.begin()));
    return wanted ? isIt : !isIt;
  }
  return std::nullopt;
}

std::optional<Cond> TruthTable::spellAsRuns(Expr remainder) const {
  Cond result = Cond::never();
  size_t numRuns = 0;
  for (size_t start = 0, end = 0; start < holds.size(); start = end) {
    while (end < holds.size() && holds[end] == holds[start])
      ++end;
    if (!holds[start])
      continue;
    if (++numRuns > kMaxRuns)
      return std::nullopt;
    Cond from = start == 0 ? Cond::always() : ge(remainder, getValue(start));
    Cond to =
        end == holds.size() ? Cond::always() : le(remainder, getValue(end - 1));
    result = result ||
             (end - start == 1 ? eq(remainder, getValue(start)) : from && to);
  }
  return result;
}

std::optional<Cond> detail::respellPeriodic(Cond cond, const FactStore &store) {
  if (!hasTrait(cond, HasFloor) ||
      hasTrait(cond, IsNonLinear | HasChoice | HasDerived) ||
      getVisibleSymbols(cond).size() != 1)
    return std::nullopt;
  const SymbolNode *symbol = getVisibleSymbols(cond)[0];
  auto [step, first] = store.get(symbol).congruence;
  int64_t length = combinePeriods(getPeriod(cond), step) / step;
  if (length == 0 || length > kMaxResidues)
    return std::nullopt;

  TruthTable table{first, step, {}};
  for (int64_t index = 0; index < length; ++index) {
    std::optional<bool> holds = evaluate(
        cond, [&](const SymbolNode *) { return table.getValue(index); });
    if (!holds)
      return std::nullopt;
    table.holds.push_back(*holds);
  }
  table.shortenPeriod();
  if (table.holds.size() == 1)
    return Cond::get(table.holds[0]);

  int64_t period = step * static_cast<int64_t>(table.holds.size());
  // `h % 3 == 0` stays so for an even `h`, and does not become `h % 6 == 0`.
  if (auto match = matchCongruence(isNegated(cond) ? !cond : cond);
      match && match->second.modulus < period)
    return std::nullopt;
  Expr remainder = mod(symbol->expr, period);
  if (std::optional<Cond> single = table.spellAsOneResidue(remainder))
    return single;
  return table.spellAsRuns(remainder);
}
