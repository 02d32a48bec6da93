//===- Periodic.cpp - Floors of one symbol by constants -------------------===//
//
// Such a formula repeats, up to a constant, with a period that its divisors
// give. So one period's values say all about it, and can be spelt afresh.
//
//===----------------------------------------------------------------------===//

#include "symbolic/Periodic.h"

#include "symbolic/Algebra.h"
#include "symbolic/Residues.h"

#include "llvm/ADT/STLExtras.h"

#include <numeric>

using namespace shapewright::sym;
using namespace shapewright::sym::detail;

static constexpr int64_t kMaxResidues = 1024;
static constexpr int64_t kMaxPeriod = int64_t(1) << 31;
/// A longer list of ranges is no easier to read than the original.
static constexpr size_t kMaxRuns = 3;

/// The lcm, or 0 if either is 0 or it is too large.
static int64_t combinePeriods(int64_t lhs, Wide rhs) {
  if (rhs > kMaxPeriod)
    return 0;
  int64_t period = std::lcm(lhs, static_cast<int64_t>(rhs));
  return period <= kMaxPeriod ? period : 0;
}

namespace {
/// A step of the symbol over which a formula always grows by the same amount,
/// and a condition does not change.
struct Period {
  /// 0 if it is too long.
  int64_t length = 1;
  /// If not, that holds only for large values of the symbol.
  bool isExact = true;

  void include(Period other, int64_t scale = 1) {
    length = combinePeriods(length, Wide(other.length) * scale);
    isExact &= other.isExact;
  }
};
} // namespace

static std::optional<int64_t> evaluateAt(Expr expr, int64_t value) {
  return evaluate(expr, [&](const SymbolNode *) { return value; });
}

static std::optional<Wide> getGrowth(Expr expr, int64_t period) {
  std::optional<int64_t> start = evaluateAt(expr, 0);
  std::optional<int64_t> end = evaluateAt(expr, period);
  return start && end ? std::optional(Wide(*end) - *start) : std::nullopt;
}

static Period getPeriod(Cond cond);

static Period getPeriod(Expr expr) {
  Period period;
  for (Term term : getTerms(expr)) {
    const Atom *atom = term.atom;
    if (int64_t divisor = atom->getConstantDivisor()) {
      period.include(getPeriod(atom->operands[0]), divisor);
    } else if (atom->isChoice()) {
      period.include(getPeriod(atom->cond));
      for (Expr arm : atom->operands)
        period.include(getPeriod(arm));
      std::optional<Wide> growth = getGrowth(atom->operands[0], period.length);
      period.isExact &= atom->kind == AtomKind::Select && growth &&
                        growth == getGrowth(atom->operands[1], period.length);
    }
  }
  return period;
}

static Period getPeriod(Cond cond) {
  Period period;
  if (isJunction(cond)) {
    for (Cond arm : getNode(cond)->arms)
      period.include(getPeriod(arm));
  } else if (isComparison(cond)) {
    period = getPeriod(getNode(cond)->difference);
    period.isExact &= getGrowth(getNode(cond)->difference, period.length) == 0;
  }
  return period;
}

template <typename Formula>
static bool hasOnlyFloorsOfOneSymbol(Formula formula) {
  return hasTrait(formula, HasFloor) &&
         !hasTrait(formula, IsNonLinear | HasDerived) &&
         getVisibleSymbols(formula).size() == 1;
}

//===----------------------------------------------------------------------===//
// Formulas
//===----------------------------------------------------------------------===//

/// Fits `slope*x + jump*((a*x + b)//c) + k` to values at x = 0, 1 and so on,
/// each of which exceeds the last by `slope` or by `slope + jump`.
static std::optional<Expr> fitSteps(Expr x, ArrayRef<int64_t> values,
                                    int64_t slope, int64_t jump) {
  int64_t c = std::ssize(values) - 1;
  auto countJumps = [&](int64_t at) {
    return (values[at] - values[0] - slope * at) / jump;
  };
  // The quotient is right at x if 0 <= a*x + b - c*jumps < c.
  int64_t a = countJumps(c), least = 0, most = 0;
  for (int64_t at = 1; at < c; ++at) {
    least = std::min(least, c * countJumps(at) - a * at);
    most = std::max(most, c * countJumps(at) - a * at);
  }
  if (most - least >= c)
    return std::nullopt;
  return slope * x + jump * floorDiv(a * x + most, c) + values[0];
}

std::optional<Staircase> detail::fitStaircase(Expr expr) {
  constexpr int64_t kFar = 1 << 12, kMaxValue = int64_t(1) << 40;
  if (!hasOnlyFloorsOfOneSymbol(expr))
    return std::nullopt;
  Period period = getPeriod(expr);
  if (period.length == 0 || period.length > kMaxResidues)
    return std::nullopt;

  int64_t start = period.isExact ? 0 : kFar * period.length;
  SmallVector<int64_t, 64> values;
  SmallVector<int64_t, 3> rises;
  for (int64_t at = 0; at <= period.length; ++at) {
    std::optional<int64_t> value = evaluateAt(expr, start + at);
    if (!value || *value > kMaxValue || *value < -kMaxValue)
      return std::nullopt;
    if (at > 0 && !llvm::is_contained(rises, *value - values.back()))
      rises.push_back(*value - values.back());
    if (rises.size() > 2)
      return std::nullopt;
    values.push_back(*value);
  }

  Expr x = getVisibleSymbols(expr)[0]->expr - start;
  if (std::abs(rises.back()) < std::abs(rises.front()))
    std::swap(rises.front(), rises.back());
  std::optional<Expr> fit =
      rises.size() == 1 ? rises[0] * x + values[0]
                        : fitSteps(x, values, rises[0], rises[1] - rises[0]);
  if (!fit || !fit->isDefined())
    return std::nullopt;
  return Staircase{*fit, period.isExact};
}

//===----------------------------------------------------------------------===//
// Conditions
//===----------------------------------------------------------------------===//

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
  if (!hasOnlyFloorsOfOneSymbol(cond))
    return std::nullopt;
  const SymbolNode *symbol = getVisibleSymbols(cond)[0];
  auto [step, first] = store.get(symbol).congruence;
  Period whole = getPeriod(cond);
  int64_t length = combinePeriods(whole.length, step) / step;
  if (!whole.isExact || length == 0 || length > kMaxResidues)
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
