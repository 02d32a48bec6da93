//===- FactStore.cpp - Where facts are kept -------------------------------===//
//
// Bookkeeping only: nothing here draws a conclusion.
//
//===----------------------------------------------------------------------===//

#include "symbolic/FactStore.h"

#include "symbolic/Algebra.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLExtras.h"

using namespace shapewright::sym;
using namespace shapewright::sym::detail;

const FactStore::Entry &FactStore::getEntry(unsigned index) const {
  static const Entry kNothingKnown;
  return index < entries.size() ? entries[index] : kNothingKnown;
}

FactStore::Entry &FactStore::getOrAddEntry(unsigned index) {
  if (index >= entries.size())
    entries.resize(std::max(index + 1, 8U));
  return entries[index];
}

FactStore::State &FactStore::change(unsigned index) {
  State &state = getOrAddEntry(index).state;
  trail.push_back(ChangedState{index, state});
  return state;
}

//===----------------------------------------------------------------------===//
// Groups and stamps
//===----------------------------------------------------------------------===//

unsigned FactStore::findGroup(unsigned index) const {
  while (std::optional<unsigned> parent = getEntry(index).state.parent)
    index = *parent;
  return index;
}

/// Joins the groups of the symbols, and gives the result a new stamp.
void FactStore::touch(const SymbolNode *symbol, Symbols others) {
  unsigned root = findGroup(symbol->index);
  for (const SymbolNode *other : others) {
    unsigned child = findGroup(other->index);
    if (child == root)
      continue;
    if (getEntry(child).state.groupSize > getEntry(root).state.groupSize)
      std::swap(child, root);
    change(child).parent = root;
    unsigned childSize = getEntry(child).state.groupSize;
    change(root).groupSize += childSize;
  }
  trail.push_back(ChangedStamp{stamp});
  change(root).stamp = stamp = ++lastStamp;
}

Stamp FactStore::getStamp(Symbols symbols) const {
  Stamp latest = 0;
  for (const SymbolNode *symbol : symbols)
    latest = std::max(latest, getEntry(findGroup(symbol->index)).state.stamp);
  return latest;
}

//===----------------------------------------------------------------------===//
// Single symbols
//===----------------------------------------------------------------------===//

void FactStore::set(const SymbolNode *symbol, const Knowledge &knowledge) {
  change(symbol->index).knowledge = knowledge;
  touch(symbol, getVisibleSymbols(knowledge.value.value_or(0)));
}

std::optional<Expr> FactStore::resolve(const SymbolNode *symbol) {
  auto isStale = [&](const SymbolNode *other) {
    return llvm::any_of(
        getVisibleSymbols(get(other).value.value_or(0)),
        [&](const SymbolNode *inner) { return get(inner).value.has_value(); });
  };
  if (!isStale(symbol))
    return get(symbol).value;

  // A chain of values can be as long as the program. It is shortened from its
  // old end, without recursion.
  SmallVector<const SymbolNode *> chain{symbol};
  llvm::SmallDenseSet<const SymbolNode *> seen;
  for (size_t next = 0; next < chain.size(); ++next)
    for (const SymbolNode *inner :
         getVisibleSymbols(get(chain[next]).value.value_or(0)))
      if (isStale(inner) && seen.insert(inner).second)
        chain.push_back(inner);
  llvm::sort(chain, precedes);
  auto getValue = [&](const Atom *atom) {
    return atom->asSymbol() ? get(atom->asSymbol()).value : std::nullopt;
  };
  for (const SymbolNode *link : chain) {
    Expr value = Rewriter(getValue).rewrite(get(link).value.value_or(0));
    if (value.isDefined())
      change(link->index).knowledge.value = value;
  }
  return get(symbol).value;
}

Interval FactStore::getRange(const Atom *atom) const {
  if (const SymbolNode *symbol = atom->asSymbol())
    return intersect(symbol->range, get(symbol).bounds);
  return combineRanges(*atom, [&](Expr expr) { return getRange(expr); });
}

Interval FactStore::getRange(Expr expr) const {
  if (stamp == 0 || !isSymbolic(expr))
    return getPlainRange(expr);
  Interval range = Interval::point(getOffset(expr));
  for (auto [atom, coefficient] : getTerms(expr))
    range = range + (coefficient == 1
                         ? getRange(atom)
                         : getRange(atom) * Interval::point(coefficient));
  return range;
}

//===----------------------------------------------------------------------===//
// Relations
//===----------------------------------------------------------------------===//

static FactStore::Role getRole(const SymbolNode *symbol, Cond fact) {
  return symbol->newest == getNode(fact)->newest ? FactStore::AsNewest
                                                 : FactStore::AsOlder;
}

void FactStore::add(Cond fact) {
  Symbols symbols = getVisibleSymbols(fact);
  for (const SymbolNode *symbol : symbols)
    getOrAddEntry(symbol->index)
        .facts[getRole(symbol, fact)]
        .push_back(facts.size());
  facts.push_back({fact, true});
  ++liveCounts[Access::getBits(fact)];
  trail.push_back(AddedFact{});
  touch(symbols[0], symbols);
}

void FactStore::retire(FactId id) {
  facts[id].isLive = false;
  --liveCounts[Access::getBits(facts[id].cond)];
  trail.push_back(RetiredFact{id});
  touch(getVisibleSymbols(facts[id].cond)[0], {});
}

bool FactStore::contains(Cond fact) const {
  return liveCounts.lookup(Access::getBits(fact)) != 0;
}

SmallVector<FactId, 8> FactStore::getFacts(const SymbolNode *symbol, Role role,
                                           size_t limit) const {
  SmallVector<FactId, 8> found;
  size_t numRetired = 0;
  for (FactId id : llvm::reverse(getEntry(symbol->index).facts[role])) {
    if (found.size() == limit || numRetired / 8 > limit)
      break;
    if (facts[id].isLive)
      found.push_back(id);
    else
      ++numRetired;
  }
  return found;
}

bool FactStore::hasRelations(Symbols symbols) const {
  return llvm::any_of(symbols, [&](const SymbolNode *symbol) {
    const Entry &entry = getEntry(symbol->index);
    return entry.state.knowledge.value || !entry.facts[AsNewest].empty() ||
           !entry.facts[AsOlder].empty();
  });
}

void FactStore::log(Assumption assumption) {
  assumptions.push_back(assumption);
  ++loggedCounts[Access::getBits(assumption.cond)];
  trail.push_back(Logged{});
}

//===----------------------------------------------------------------------===//
// Undoing
//===----------------------------------------------------------------------===//

void FactStore::undo(const Change &change) {
  if (const auto *changed = std::get_if<ChangedState>(&change)) {
    entries[changed->index].state = changed->old;
  } else if (const auto *stamped = std::get_if<ChangedStamp>(&change)) {
    stamp = stamped->old;
  } else if (const auto *retired = std::get_if<RetiredFact>(&change)) {
    facts[retired->id].isLive = true;
    ++liveCounts[Access::getBits(facts[retired->id].cond)];
  } else if (std::holds_alternative<AddedFact>(change)) {
    Cond fact = facts.back().cond;
    for (const SymbolNode *symbol : getVisibleSymbols(fact))
      entries[symbol->index].facts[getRole(symbol, fact)].pop_back();
    --liveCounts[Access::getBits(fact)];
    facts.pop_back();
  } else {
    --loggedCounts[Access::getBits(assumptions.pop_back_val().cond)];
  }
}

void FactStore::rollback(size_t position) {
  for (; trail.size() > position; trail.pop_back())
    undo(trail.back());
}
