//===- Problem.h - Conditions as linear constraints -------------*- C++ -*-===//
//
// Each atom becomes a variable, tied to its operands by linear constraints and
// by splits into cases. For `q = p//4` that is `0 <= p - 4*q <= 3`, and for
// `m = max(a, b)` it is `m >= a`, `m >= b` and `m <= a or m <= b`. Products get
// only some true consequences, so a problem may have more solutions than its
// conditions, but never fewer.
//
//===----------------------------------------------------------------------===//

#ifndef SHAPEWRIGHT_SYMBOLIC_PROBLEM_H
#define SHAPEWRIGHT_SYMBOLIC_PROBLEM_H

#include "symbolic/FactStore.h"
#include "symbolic/LinearSystem.h"

namespace shapewright::sym::detail {

class Problem {
public:
  /// `subject` is any node of the context.
  Problem(const Node &subject, const FactStore &store, Budget &budget)
      : scratch(subject), store(store), budget(budget) {}

  /// Cases are split in the order in which their conditions are added.
  void add(Cond cond);
  void setTarget(Expr expr);

  /// An interval that holds the target in every solution, and so is empty only
  /// if there are none. The search gives up once it is wider than `extent`.
  Interval solve(Wide extent);

private:
  using ClauseId = unsigned;
  /// A sum compared with 0, or a junction. An empty `and` is true.
  struct Clause {
    CondKind kind;
    /// Pairs of a column and its coefficient.
    SmallVector<std::pair<unsigned, int64_t>, 4> entries;
    SmallVector<ClauseId, 4> arms;
  };

  ClauseId makeRow(CondKind kind, Expr lhs, Expr rhs);
  ClauseId atLeast(Expr lhs, Expr rhs) {
    return makeRow(CondKind::Ge, lhs, rhs);
  }
  ClauseId equal(Expr lhs, Expr rhs) { return makeRow(CondKind::Eq, lhs, rhs); }
  ClauseId makeJunction(CondKind kind, ArrayRef<ClauseId> arms);
  ClauseId all(ArrayRef<ClauseId> arms) {
    return makeJunction(CondKind::And, arms);
  }
  ClauseId any(ArrayRef<ClauseId> arms) {
    return makeJunction(CondKind::Or, arms);
  }
  ClauseId bySign(Expr expr, function_ref<ClauseId(int64_t sign)> getCase);

  ClauseId translate(Cond cond);
  ClauseId translateComparison(CondKind kind, Expr difference);
  ClauseId translateFactored(CondKind kind, Expr difference);

  unsigned getColumn(const Atom *atom);
  void defineNewAtoms();
  void define(const Atom *atom);
  void defineSymbol(const SymbolNode *symbol);
  void defineProduct(const Atom *product);
  void boundProduct(Expr product, Expr lhs, Expr rhs);
  void splitProduct(const Atom *product);
  void defineFloor(const Atom *floor);
  void relateMultiple(Expr divisor, Expr count);
  void defineChoice(const Atom *choice);

  void apply(ClauseId id, LinearSystem &system,
             SmallVectorImpl<ClauseId> &splits) const;
  void search(const LinearSystem &system, ArrayRef<ClauseId> splits);

  Scratch scratch;
  const FactStore &store;
  Budget &budget;

  std::vector<Clause> clauses;
  /// What holds, and what only helps and so is split last.
  SmallVector<ClauseId, 32> roots, lemmas;
  llvm::SmallDenseMap<const Atom *, unsigned, 16> columns;
  SmallVector<const Atom *, 16> atoms;
  size_t numDefined = 0;
  unsigned width = LinearSystem::kFirstVariable;

  Interval found = Interval::empty();
  Wide maxExtent = 0;
};

} // namespace shapewright::sym::detail

#endif // SHAPEWRIGHT_SYMBOLIC_PROBLEM_H
