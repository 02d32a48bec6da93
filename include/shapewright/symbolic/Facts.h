//===- Facts.h - What is known about symbols --------------------*- C++ -*-===//
//
// A set of conditions that hold, and the prover that draws on it. The prover
// has a budget in steps, never in time, so its answers are reproducible.
//
//===----------------------------------------------------------------------===//

#ifndef SHAPEWRIGHT_SYMBOLIC_FACTS_H
#define SHAPEWRIGHT_SYMBOLIC_FACTS_H

#include "shapewright/symbolic/Expr.h"

#include "llvm/Support/LogicalResult.h"

namespace shapewright::sym {

namespace detail {
struct FactsImpl;
} // namespace detail

enum class Truth : std::uint8_t { False, True, Unknown };

/// Inclusive bounds. A missing one is not known.
struct Range {
  std::optional<int64_t> min, max;
};

/// The caller's own number for where a fact came from.
using Origin = unsigned;

class Facts {
public:
  /// Allocates nothing until it meets a symbol.
  explicit Facts(Context &context);
  ~Facts();
  Facts(const Facts &) = delete;
  Facts &operator=(const Facts &) = delete;

  Context &getContext() const { return context; }

  /// Adds a fact. Fails, and changes nothing, if that proves a contradiction.
  llvm::LogicalResult assume(Cond cond, Origin origin = 0);

  /// Whether the condition holds, or fails, wherever all facts hold.
  Truth prove(Cond cond);
  bool proves(Cond cond) { return prove(cond) == Truth::True; }
  bool provesEqual(Expr lhs, Expr rhs) {
    return lhs == rhs || proves(eq(lhs, rhs));
  }

  /// The simplest known spelling with the same value wherever all facts hold.
  /// It mentions only symbols that the caller made, and derived ones, and none
  /// newer than the newest in the input. A value that the facts fix comes back
  /// as a constant. Cached, so asking again is cheap.
  Expr simplify(Expr expr);
  Cond simplify(Cond cond);

  Range getRange(Expr expr);
  /// The largest constant known to divide the value: at least 1.
  int64_t getKnownDivisor(Expr expr);

  /// The origins of the facts that bear on the condition, oldest first.
  llvm::SmallVector<Origin, 4> explain(Cond cond);

  /// `rollback` forgets all facts added since `mark`. Marks nest.
  struct Mark {
    size_t position;
  };
  Mark mark();
  void rollback(Mark mark);

  /// The prover's work so far, for tests of growth.
  uint64_t getNumSteps() const;

private:
  Context &context;
  std::unique_ptr<detail::FactsImpl> impl;
};

} // namespace shapewright::sym

#endif // SHAPEWRIGHT_SYMBOLIC_FACTS_H
