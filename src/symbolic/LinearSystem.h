//===- LinearSystem.h - Linear constraints over the integers ----*- C++ -*-===//
//
// The last tier of the prover. It follows the Omega test (Pugh, 1991):
// equations are solved exactly, and then variables are eliminated from the
// inequalities, rounding each new one to the integers. Where an elimination
// would lose precision, a narrow band such as `0 <= x - 4*q <= 3` is enumerated
// instead. Overflow and lack of steps only ever forget constraints.
//
//===----------------------------------------------------------------------===//

#ifndef SHAPEWRIGHT_SYMBOLIC_LINEARSYSTEM_H
#define SHAPEWRIGHT_SYMBOLIC_LINEARSYSTEM_H

#include "symbolic/Interval.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"

#include <optional>
#include <vector>

namespace shapewright::sym::detail {

/// Counts work, and says when to stop.
struct Budget {
  uint64_t steps = 0;
  uint64_t limit = 0;

  bool isSpent() const { return steps >= limit; }
};

class LinearSystem {
public:
  /// A row holds a constant, and then one coefficient for each variable. The
  /// first variable is the target, which rows need not mention.
  static constexpr unsigned kConstant = 0, kTarget = 1, kFirstVariable = 2;
  /// A step is a row, or this much of a wide one.
  static constexpr unsigned kEntriesPerStep = 32;
  using Row = llvm::ArrayRef<int64_t>;

  explicit LinearSystem(unsigned width) : width(width) {}

  /// States that the row's value is 0, or at least 0.
  void addEquation(Row row) {
    equations.insert(equations.end(), row.begin(), row.end());
  }
  void addInequality(Row row) {
    inequalities.insert(inequalities.end(), row.begin(), row.end());
  }

  /// An interval that holds the target in every integer solution. If it is
  /// empty there are none.
  Interval solve(Budget &budget) &&;

private:
  /// A row whose value lies between 0 and `extent`.
  struct Band {
    size_t start;
    int64_t extent;
  };
  struct Pivot {
    unsigned column;
    /// Whether every integer point that is left extends to a solution.
    bool isExact;
  };

  Interval solve(Budget &budget, bool mayEnumerate);
  Interval enumerate(Band band, Budget &budget) const;

  bool solveEquations(Budget &budget);
  bool reduceColumns(int64_t *equation, unsigned pivot);
  void substitute(const int64_t *equation, unsigned pivot);

  bool tighten(std::optional<Band> &narrowest);
  bool dropUnboundedColumns();
  std::optional<Pivot> choosePivot() const;
  void eliminate(unsigned column);

  void combine(int64_t *row, int64_t scale, const int64_t *other,
               int64_t otherScale) const;
  void forEachRowWith(unsigned column,
                      llvm::function_ref<void(int64_t *)> update);
  uint64_t getStepsPerPass() const;
  int64_t getRowContent(const int64_t *row) const;
  bool hasOnlyTarget(const int64_t *row) const;

  unsigned width;
  std::vector<int64_t> equations, inequalities;
  Interval target;
};

} // namespace shapewright::sym::detail

#endif // SHAPEWRIGHT_SYMBOLIC_LINEARSYSTEM_H
