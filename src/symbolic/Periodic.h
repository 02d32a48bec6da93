//===- Periodic.h - Floors of one symbol by constants -----------*- C++ -*-===//
//
// Strides, pooling and padding pile these up, and mostly they amount to
// something short.
//
//===----------------------------------------------------------------------===//

#ifndef SHAPEWRIGHT_SYMBOLIC_PERIODIC_H
#define SHAPEWRIGHT_SYMBOLIC_PERIODIC_H

#include "symbolic/FactStore.h"

namespace shapewright::sym::detail {

/// A condition that is periodic in its only symbol, as tests of a remainder:
/// `2*((h + 31)//32) == (h + 15)//16` is `h % 32 == 0 or h % 32 >= 17`.
std::optional<Cond> respellPeriodic(Cond cond, const FactStore &store);

struct Staircase {
  Expr formula;
  /// If not, there are thresholds, and it has been compared only beyond them.
  bool isExact;
};

/// A formula of one symbol, written with at most one floor:
/// `(3*h - 2*(h//2) + 1)//4` is `(h + 1)//2`.
std::optional<Staircase> fitStaircase(Expr expr);

} // namespace shapewright::sym::detail

#endif // SHAPEWRIGHT_SYMBOLIC_PERIODIC_H
