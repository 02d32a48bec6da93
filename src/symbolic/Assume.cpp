//===- Assume.cpp - Taking in a new fact ----------------------------------===//
//
// A fact is put in the strongest form that the store has for it. An equation is
// solved for its newest symbol, so no symbol is ever written with a later one.
// What is learnt may change older facts, which are then taken out and
// simplified again: that is how `not p or c` comes to say `c`.
//
//===----------------------------------------------------------------------===//

#include "symbolic/Algebra.h"
#include "symbolic/Reasoner.h"
#include "symbolic/Residues.h"

#include "llvm/ADT/STLExtras.h"

#include <numeric>

using namespace shapewright::sym;
using namespace shapewright::sym::detail;

/// How many older facts one change, and one new fact in all, may revisit.
static constexpr size_t kMaxWakesPerSymbol = 8;
static constexpr unsigned kMaxWakes = 64;
/// An arm may simplify to a conjunction again. Past this, one is kept whole.
static constexpr unsigned kMaxSplits = 1024;
/// The many questions that one fact sets off earn little each.
static constexpr uint64_t kIncomePerPart = 32;

/// Takes in one condition and all that it sets off. Each step returns false on
/// a contradiction.
class Reasoner::Absorber {
public:
  Absorber(Reasoner &reasoner, Tenure tenure)
      : reasoner(reasoner), store(reasoner.store),
        isLasting(tenure == Tenure::Lasting) {}

  bool run(Cond cond);

private:
  /// A symbol about which more is known than its facts have seen.
  struct Change {
    const SymbolNode *symbol;
    /// Whether the news is a `!=`, which does nothing for another `!=`.
    bool isExclusion = false;
  };

  bool absorb(Cond cond);
  bool narrow(const SymbolNode *symbol, Interval bounds, Congruence congruence);
  bool solve(Cond equation);
  void assign(const SymbolNode *symbol, Expr value);
  void keep(Cond fact);
  void wake(Change change);

  Reasoner &reasoner;
  FactStore &store;
  bool isLasting;
  /// Conditions that hold, but are not in the store.
  SmallVector<Cond, 8> pending;
  SmallVector<Change, 4> changed;
  unsigned numWakes = 0, numSplits = 0;
};

/// The values that both allow, if there are any and they are not too sparse.
static std::optional<Congruence> combine(Congruence lhs, Congruence rhs) {
  constexpr int64_t kMaxTries = 1 << 12;
  if (lhs.modulus < rhs.modulus)
    std::swap(lhs, rhs);
  int64_t count = rhs.modulus / std::gcd(lhs.modulus, rhs.modulus);
  if (count > kMaxTries || !fitsInt64(Wide(count) * lhs.modulus))
    return std::nullopt;
  for (int64_t step = 0; step < count; ++step)
    if (int64_t value = lhs.residue + step * lhs.modulus;
        value % rhs.modulus == rhs.residue)
      return Congruence{count * lhs.modulus, value};
  return std::nullopt;
}

bool Reasoner::Absorber::narrow(const SymbolNode *symbol, Interval bounds,
                                Congruence congruence) {
  bounds = intersect(bounds, store.getRange(symbol));
  if (bounds.hasLo() && fitsInt64(congruence.roundUp(bounds.lo)))
    bounds.lo = congruence.roundUp(bounds.lo);
  if (bounds.hasHi() && fitsInt64(congruence.roundDown(bounds.hi)))
    bounds.hi = congruence.roundDown(bounds.hi);
  if (bounds.isEmpty())
    return false;
  store.set(symbol, {std::nullopt, bounds, congruence});
  if (bounds.isPoint())
    assign(symbol, static_cast<int64_t>(bounds.lo));
  else
    changed.push_back({symbol});
  return true;
}

/// All that was known about the symbol now has to hold of its value.
void Reasoner::Absorber::assign(const SymbolNode *symbol, Expr value) {
  Knowledge knowledge = store.get(symbol);
  Interval bounds = store.getRange(symbol);
  if (bounds.hasLo())
    pending.push_back(ge(value, static_cast<int64_t>(bounds.lo)));
  if (bounds.hasHi())
    pending.push_back(le(value, static_cast<int64_t>(bounds.hi)));
  if (auto [modulus, residue] = knowledge.congruence; modulus > 1)
    pending.push_back(eq(mod(value, modulus), residue));
  store.set(symbol, {value, {}, {}});

  size_t limit =
      isLasting && reasoner.numRestatable > 0 ? SIZE_MAX : kMaxWakesPerSymbol;
  for (FactStore::Role role : {FactStore::AsNewest, FactStore::AsOlder}) {
    SmallVector<FactId, 8> facts = store.getFacts(symbol, role, limit);
    if (facts.size() > kMaxWakesPerSymbol)
      reasoner.numRestatable -= std::ssize(facts);
    for (FactId id : llvm::reverse(facts)) {
      store.retire(id);
      pending.push_back(store.getFact(id));
    }
  }
}

/// `a*x + rest == 0` gives `x = -rest//a`, if `a` divides `rest`.
static std::optional<std::pair<Expr, Cond>> solveFor(const SymbolNode *symbol,
                                                     Expr difference) {
  int64_t coefficient = getCoefficient(difference, symbol);
  Expr rest = symbol->expr * coefficient - difference;
  if (coefficient == 0 || !rest.isDefined() ||
      (getNode(rest) && getNode(rest)->newest >= symbol->index))
    return std::nullopt;
  return std::pair(floorDiv(rest, coefficient),
                   eq(mod(rest, std::abs(coefficient)), 0));
}

/// Returns whether the equation could be solved.
bool Reasoner::Absorber::solve(Cond equation) {
  const CondNode *node = getNode(equation);
  const SymbolNode *symbol = node->context->symbols[node->newest];
  if (store.get(symbol).value)
    return false;
  auto solution = solveFor(symbol, node->difference);
  // For a multiple of 16, `h == d//16` is an equation for the quotient.
  if (auto [modulus, residue] = store.get(symbol).congruence;
      !solution && modulus > 1 && !hasTrait(equation, HasDerived)) {
    Scratch scratch(*node);
    solution = solveFor(symbol, replaceAtom(node->difference, symbol,
                                            symbol->expr * modulus + residue));
    if (solution)
      solution->first = solution->first * modulus + residue;
  }
  if (!solution || !solution->first.isDefined() || !isDefined(solution->second))
    return false;
  pending.push_back(solution->second);
  assign(symbol, solution->first);
  return true;
}

void Reasoner::Absorber::keep(Cond fact) {
  if (store.contains(fact))
    return;
  if (getKind(fact) != CondKind::Or)
    for (const SymbolNode *symbol : getVisibleSymbols(fact))
      changed.push_back({symbol, getKind(fact) == CondKind::Ne});
  store.add(fact);
}

bool Reasoner::Absorber::absorb(Cond cond) {
  if (!isSymbolic(cond))
    return !cond.isNever();
  CondKind kind = getKind(cond);
  if (kind == CondKind::And && ++numSplits <= kMaxSplits) {
    llvm::append_range(pending, getNode(cond)->arms);
    return true;
  }
  const Atom *atom = getAtom(dropOffset(getNode(cond)->difference));
  const SymbolNode *symbol = atom ? atom->asPlainSymbol() : nullptr;
  if (symbol && kind != CondKind::Ne && !store.get(symbol).value)
    return narrow(symbol, getComparedValues(cond),
                  store.get(symbol).congruence);
  if (auto match = matchCongruence(cond);
      match && !store.get(match->first).value)
    if (auto both = combine(match->second, store.get(match->first).congruence))
      return narrow(match->first, {}, *both);

  // After `n <= m`, `m <= n` is an equation.
  if (kind == CondKind::Ge && isLasting) {
    auto level = reasoner.enter();
    Cond equation = eq(getDifference(cond), 0);
    if (getKind(equation) == CondKind::Eq &&
        reasoner.prover.refutes(ge(getDifference(cond), 1)))
      return absorb(equation);
  }
  if (kind != CondKind::Eq || !solve(cond))
    keep(cond);
  return true;
}

/// Takes out the facts on the symbol that simplify now. A linear inequality
/// has no better form to reach.
void Reasoner::Absorber::wake(Change change) {
  for (FactStore::Role role : {FactStore::AsNewest, FactStore::AsOlder}) {
    for (FactId id : store.getFacts(change.symbol, role, kMaxWakesPerSymbol)) {
      Cond fact = store.getFact(id);
      if ((getKind(fact) == CondKind::Ge &&
           !hasTrait(fact, IsNonLinear | HasChoice)) ||
          (getKind(fact) == CondKind::Ne && change.isExclusion &&
           isLinear(getDifference(fact))) ||
          ++numWakes > kMaxWakes)
        continue;
      size_t position = store.mark();
      store.retire(id);
      Cond simple = reasoner.simplify(fact);
      if (simple == fact) {
        store.rollback(position);
        continue;
      }
      // The rest waits, since each may have simplified only thanks to this.
      pending.push_back(simple);
      changed.push_back(change);
      return;
    }
  }
}

bool Reasoner::Absorber::run(Cond cond) {
  if (!absorb(cond))
    return false;
  for (size_t next = 0;;) {
    if (next < pending.size()) {
      if (!absorb(reasoner.simplify(pending[next++])))
        return false;
    } else if (isLasting && !changed.empty()) {
      wake(changed.pop_back_val());
    } else {
      return true;
    }
  }
}

bool Reasoner::absorb(Cond cond, Tenure tenure) {
  return Absorber(*this, tenure).run(cond);
}

bool Reasoner::assume(Cond cond, Origin origin) {
  Cond simple = simplify(cond);
  if (!isSymbolic(simple))
    return !simple.isNever();
  llvm::SaveAndRestore less(income, kIncomePerPart);
  size_t position = store.mark();
  if (!absorb(simple, Tenure::Lasting)) {
    store.rollback(position);
    return false;
  }
  store.log({cond, origin});
  numRestatable += kMaxWakesPerSymbol;
  return true;
}
