//===- Prover.cpp - Deciding conditions from facts ------------------------===//
//
// Only a bounded neighbourhood of facts is consulted, so the cost of a question
// does not grow with the program.
//
//===----------------------------------------------------------------------===//

#include "symbolic/Prover.h"

#include "symbolic/Algebra.h"
#include "symbolic/Problem.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace shapewright::sym;
using namespace shapewright::sym::detail;

static constexpr size_t kMaxFacts = 16;
static constexpr size_t kMaxFactsPerSymbol = 8;
static constexpr uint64_t kMaxStepsPerProblem = 40'000;
static constexpr unsigned kNumSamples = 12;
static constexpr unsigned kNodesPerStep = 4;

//===----------------------------------------------------------------------===//
// Sample points
//===----------------------------------------------------------------------===//

/// Small, equal, rising, falling and scattered values, which between them
/// satisfy most conditions on sizes.
static int64_t getSampleOffset(unsigned sample, const SymbolNode *symbol) {
  int64_t index = symbol->index;
  switch (sample) {
  case 0:
    return 24;
  case 1:
    return 0;
  case 2:
    return 37 + 5 * index;
  case 3:
    return (1 << 16) - 7 * index;
  case 4:
    return 1;
  default:
    uint64_t mixed = uint64_t(index * 31 + sample) * 0x9E3779B97F4A7C15;
    mixed = ((mixed ^ (mixed >> 29)) * 0xBF58476D1CE4E5B9) >> 40;
    return static_cast<int64_t>(sample < 10 ? mixed % 4 : mixed % 64) - 1;
  }
}

namespace {
/// The values that a question asks of one symbol.
struct Aim {
  const SymbolNode *symbol;
  Interval values;
};

/// A value for each symbol that suits what is known about it alone. A derived
/// symbol that facts do not look into is as free here as it is in a Problem.
class Sample {
public:
  Sample(const FactStore &store, Budget &budget, unsigned number,
         ArrayRef<Aim> aims = {})
      : store(store), budget(budget), number(number), aims(aims) {}

  template <typename Formula>
  auto evaluate(Formula formula) {
    budget.steps += getSize(formula) / kNodesPerStep;
    return detail::evaluate(
        formula, [&](const SymbolNode *symbol) { return getValue(symbol); });
  }
  bool satisfies(ArrayRef<Cond> conds) {
    return llvm::all_of(conds,
                        [&](Cond cond) { return evaluate(cond) == true; });
  }

private:
  std::optional<int64_t> getValue(const SymbolNode *symbol);

  const FactStore &store;
  Budget &budget;
  unsigned number;
  ArrayRef<Aim> aims;
  llvm::SmallDenseMap<const SymbolNode *, std::optional<int64_t>> definitions;
};
} // namespace

std::optional<int64_t> Sample::getValue(const SymbolNode *symbol) {
  if (symbol->isTransparent) {
    if (auto known = definitions.find(symbol); known != definitions.end())
      return known->second;
    std::optional<int64_t> value = evaluate(symbol->operands[0]);
    return definitions[symbol] = value;
  }
  Interval range = store.getRange(symbol);
  for (const Aim &aim : aims)
    if (aim.symbol == symbol && !intersect(range, aim.values).isEmpty())
      range = intersect(range, aim.values);
  Wide value = getSampleOffset(number, symbol);
  if (value < range.lo)
    value = range.lo + (number == 0 ? 0 : std::max<Wide>(value, 0));
  const Congruence &congruence = store.get(symbol).congruence;
  if (congruence.modulus > 1)
    value = congruence.roundUp(value);
  value = std::min(value, range.hi);
  if (congruence.modulus > 1 && congruence.roundDown(value) != value)
    return std::nullopt;
  return static_cast<int64_t>(value);
}

static SmallVector<Aim, 2> findAims(ArrayRef<Cond> conds) {
  SmallVector<Aim, 2> aims;
  for (Cond cond : conds)
    if (isComparison(cond) && getKind(cond) != CondKind::Ne)
      if (const Atom *atom = getAtom(dropOffset(getNode(cond)->difference));
          atom && atom->asSymbol())
        aims.push_back({atom->asSymbol(), getComparedValues(cond)});
  return aims;
}

//===----------------------------------------------------------------------===//
// Prover
//===----------------------------------------------------------------------===//

/// Breadth first. The facts that tie a symbol to older ones say the most about
/// it, so those are followed to their end before any others.
SmallVector<Cond, 8> Prover::gatherFacts(Symbols symbols) const {
  SmallVector<Cond, 8> facts;
  if (!store.hasRelations(symbols))
    return facts;
  llvm::SmallSetVector<const SymbolNode *, 16> reached(llvm::from_range,
                                                       symbols);
  size_t next[2] = {0, 0};
  while (facts.size() < kMaxFacts &&
         next[FactStore::AsOlder] < reached.size()) {
    FactStore::Role role = next[FactStore::AsNewest] < reached.size()
                               ? FactStore::AsNewest
                               : FactStore::AsOlder;
    // The question's own symbols are heard out before a long chain is.
    if (next[FactStore::AsNewest] >= symbols.size() &&
        facts.size() >= kMaxFacts / 2 &&
        next[FactStore::AsOlder] < symbols.size())
      role = FactStore::AsOlder;
    const SymbolNode *symbol = reached[next[role]++];
    for (FactId id : store.getFacts(symbol, role, kMaxFactsPerSymbol)) {
      Cond fact = store.getFact(id);
      if (facts.size() == kMaxFacts || llvm::is_contained(facts, fact))
        continue;
      facts.push_back(fact);
      reached.insert_range(getVisibleSymbols(fact));
    }
  }
  return facts;
}

bool Prover::boundsRefute(Cond cond) const {
  if (!isSymbolic(cond))
    return cond.isNever();
  if (store.contains(!cond))
    return true;
  if (isJunction(cond)) {
    auto isRefuted = [&](Cond arm) { return boundsRefute(arm); };
    return isNegated(cond) ? llvm::all_of(getArms(cond), isRefuted)
                           : llvm::any_of(getArms(cond), isRefuted);
  }
  Interval range = store.getRange(dropOffset(getNode(cond)->difference));
  Interval values = getComparedValues(cond);
  return getKind(cond) == CondKind::Ne ? values.contains(range)
                                       : intersect(values, range).isEmpty();
}

/// Whether the formula is linear in symbols that vary freely.
bool Prover::boundsAreExact(Expr expr) const {
  return isLinear(expr) && !store.hasRelations(getVisibleSymbols(expr));
}

/// Whether the comparison can hold, unless the bounds show that it cannot.
bool Prover::boundsDecide(Cond cond) const {
  if (!isComparison(cond) || !boundsAreExact(getNode(cond)->difference))
    return false;
  // An equation also needs the sum to skip no value.
  return getKind(cond) != CondKind::Eq ||
         llvm::all_of(getTerms(getDifference(cond)), [&](Term term) {
           return std::abs(term.coefficient) == 1 &&
                  store.get(term.atom->asSymbol()).congruence.modulus == 1;
         });
}

Interval Prover::solve(const Node &subject, std::optional<Expr> target,
                       ArrayRef<Cond> conds, Wide extent) {
  if (budget.isSpent())
    return {};
  llvm::SaveAndRestore limit(
      budget.limit, std::min(budget.limit, budget.steps + kMaxStepsPerProblem));
  Problem problem(subject, store, budget);
  if (target)
    problem.setTarget(*target);
  for (Cond cond : conds)
    problem.add(cond);
  return problem.solve(extent);
}

bool Prover::refutes(ArrayRef<Cond> conds) {
  ++budget.steps;
  SmallVector<const SymbolNode *, 8> symbols;
  for (Cond cond : conds) {
    if (boundsRefute(cond))
      return true;
    llvm::append_range(symbols, getVisibleSymbols(cond));
  }
  if (symbols.empty() || budget.isSpent() ||
      (conds.size() == 1 && boundsDecide(conds[0])))
    return false;

  SmallVector<Cond, 16> all(conds);
  llvm::append_range(all, gatherFacts(symbols));
  SmallVector<Aim, 2> aims = findAims(conds);
  for (unsigned number = 0; number < kNumSamples && !budget.isSpent(); ++number)
    if (Sample(store, budget, number, aims).satisfies(all))
      return false;
  return solve(*symbols[0], std::nullopt, all, 0).isEmpty();
}

Interval Prover::getRange(Expr expr, Cond where) {
  Interval bounds = store.getRange(expr);
  if (!isSymbolic(expr) || (where.isAlways() && boundsAreExact(expr)))
    return bounds;
  SmallVector<Cond, 16> conds{where};
  llvm::append_range(conds, gatherFacts(getVisibleSymbols(expr)));
  Interval range = intersect(
      bounds, solve(*getNode(expr), expr, conds, 2 * Interval::kInfinity));
  return range.isEmpty() ? bounds : range;
}

std::optional<int64_t> Prover::findConstant(Expr expr) {
  ++budget.steps;
  Interval range = store.getRange(expr);
  if (!range.isPoint() && isSymbolic(expr) && !budget.isSpent() &&
      !boundsAreExact(expr)) {
    SmallVector<Cond, 8> facts = gatherFacts(getVisibleSymbols(expr));
    std::optional<int64_t> seen;
    for (unsigned number = 0; number < kNumSamples && !budget.isSpent();
         ++number) {
      Sample sample(store, budget, number);
      std::optional<int64_t> value =
          sample.satisfies(facts) ? sample.evaluate(expr) : std::nullopt;
      if (seen && value && seen != value)
        return std::nullopt;
      seen = seen ? seen : value;
    }
    if (seen)
      return refutes(ne(expr, *seen)) ? seen : std::nullopt;
    range = solve(*getNode(expr), expr, facts, 0);
  }
  if (!range.isPoint())
    return std::nullopt;
  return static_cast<int64_t>(range.lo);
}
