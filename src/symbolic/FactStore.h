//===- FactStore.h - Where facts are kept -----------------------*- C++ -*-===//
//
// What is known about one symbol alone is kept with it: a value, bounds and a
// congruence. Any other fact is listed under the symbols that it mentions.
// Every change goes on a trail, from which it can be undone.
//
// Symbols that facts connect form a group, and a group carries the stamp of its
// latest change. A stamp is never used twice and comes back when later changes
// are undone, so it names a state of knowledge, and caches need no flushing.
//
//===----------------------------------------------------------------------===//

#ifndef SHAPEWRIGHT_SYMBOLIC_FACTSTORE_H
#define SHAPEWRIGHT_SYMBOLIC_FACTSTORE_H

#include "shapewright/symbolic/Facts.h"
#include "symbolic/Nodes.h"

#include <variant>
#include <vector>

namespace shapewright::sym::detail {

using Symbols = ArrayRef<const SymbolNode *>;
using Stamp = uint64_t;

/// The integers that leave `residue` when divided by `modulus`.
struct Congruence {
  int64_t modulus = 1, residue = 0;

  Wide roundUp(Wide value) const {
    return value + residueOf(residue - value, modulus);
  }
  Wide roundDown(Wide value) const {
    return value - residueOf(value - residue, modulus);
  }
};

struct Knowledge {
  /// A formula of older symbols.
  std::optional<Expr> value;
  Interval bounds;
  Congruence congruence;
};

using FactId = unsigned;

class FactStore {
public:
  const Knowledge &get(const SymbolNode *symbol) const {
    return getEntry(symbol->index).state.knowledge;
  }
  void set(const SymbolNode *symbol, const Knowledge &knowledge);

  /// The symbol's value, in terms of symbols that have none themselves.
  std::optional<Expr> resolve(const SymbolNode *symbol);

  /// What the bounds of the symbols imply.
  Interval getRange(Expr expr) const;
  Interval getRange(const Atom *atom) const;

  void add(Cond fact);
  void retire(FactId id);
  Cond getFact(FactId id) const { return facts[id].cond; }
  bool contains(Cond fact) const;

  /// Up to `limit` facts, latest first, in which the symbol is the newest, or
  /// in which it is not.
  enum Role : std::uint8_t { AsNewest, AsOlder };
  SmallVector<FactId, 8> getFacts(const SymbolNode *symbol, Role role,
                                  size_t limit) const;
  /// Whether anything ties one of the symbols to a value or to another.
  bool hasRelations(Symbols symbols) const;

  /// The conditions as callers gave them, for explanations.
  struct Assumption {
    Cond cond;
    Origin origin;
  };
  void log(Assumption assumption);
  bool isLogged(Cond cond) const {
    return loggedCounts.lookup(Access::getBits(cond)) != 0;
  }
  ArrayRef<Assumption> getLog() const { return assumptions; }

  /// Names all that is known now, or all that is known about some symbols.
  Stamp getStamp() const { return stamp; }
  Stamp getStamp(Symbols symbols) const;

  size_t mark() const { return trail.size(); }
  void rollback(size_t position);

private:
  struct State {
    Knowledge knowledge;
    /// The groups are a union-find forest, without path compression.
    std::optional<unsigned> parent;
    unsigned groupSize = 1;
    Stamp stamp = 0;
  };
  struct Entry {
    State state;
    SmallVector<FactId, 2> facts[2];
  };
  struct Fact {
    Cond cond;
    bool isLive;
  };

  struct ChangedState {
    unsigned index;
    State old;
  };
  struct ChangedStamp {
    Stamp old;
  };
  struct RetiredFact {
    FactId id;
  };
  struct AddedFact {};
  struct Logged {};
  using Change =
      std::variant<ChangedState, ChangedStamp, RetiredFact, AddedFact, Logged>;

  const Entry &getEntry(unsigned index) const;
  Entry &getOrAddEntry(unsigned index);
  State &change(unsigned index);
  unsigned findGroup(unsigned index) const;
  void touch(const SymbolNode *symbol, Symbols others);
  void undo(const Change &change);

  std::vector<Entry> entries;
  std::vector<Fact> facts;
  /// How many live facts, and how many assumptions, are spelt each way.
  llvm::SmallDenseMap<uintptr_t, unsigned, 8> liveCounts, loggedCounts;
  SmallVector<Assumption, 4> assumptions;
  SmallVector<Change, 8> trail;
  Stamp stamp = 0, lastStamp = 0;
};

/// Undoes, when it ends, all that was added to the store while it lived.
class FactScope {
public:
  explicit FactScope(FactStore &store) : store(store), position(store.mark()) {}
  ~FactScope() { store.rollback(position); }

private:
  FactStore &store;
  size_t position;
};

} // namespace shapewright::sym::detail

#endif // SHAPEWRIGHT_SYMBOLIC_FACTSTORE_H
