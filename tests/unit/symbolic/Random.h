//===- Random.h - Random formulas with their true values --------*- C++ -*-===//
//
// Each formula is built twice: by the engine, and as a table of its values at
// every point of a small grid, computed with plain integers.
//
//===----------------------------------------------------------------------===//

#ifndef SHAPEWRIGHT_TESTS_SYMBOLIC_RANDOM_H
#define SHAPEWRIGHT_TESTS_SYMBOLIC_RANDOM_H

#include "shapewright/symbolic/Expr.h"

#include <array>
#include <random>
#include <vector>

namespace shapewright::sym {

/// The values of `a`, `b`, `c` and `z`. Only the last may be negative.
using Point = std::array<int64_t, 4>;

template <typename Formula>
struct Sampled {
  Formula formula;
  /// As it was built, for reports of failure.
  std::string text;
  /// By point. Missing where a divisor is 0, or the
  /// value leaves 64 bits.
  std::vector<std::optional<int64_t>> values;
};

class Generator {
public:
  /// Extreme formulas have constants near the limits of 64 bits.
  enum Constants : std::uint8_t { Small, Extreme };
  Generator(uint64_t seed, Constants constants);

  Sampled<Expr> makeExpr(int depth);
  Sampled<Cond> makeCond(int depth);
  int64_t pick(int64_t count) { return static_cast<int64_t>(random() % count); }

  Constants constants;
  Context context;
  std::vector<Point> points;

private:
  Sampled<Expr> makeConstant(int64_t small);
  Sampled<Expr> makeLeaf();
  Sampled<Expr> makeSelect(int depth);

  std::mt19937_64 random;
  /// Earlier formulas come up again, as they do in programs.
  std::vector<Sampled<Expr>> pool;
  int64_t numSymbols;
};

} // namespace shapewright::sym

#endif // SHAPEWRIGHT_TESTS_SYMBOLIC_RANDOM_H
