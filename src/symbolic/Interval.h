//===- Interval.h - Integer intervals ---------------------------*- C++ -*-===//
//
// Interval arithmetic that never overflows: an end that leaves 64 bits is
// rounded outwards.
//
//===----------------------------------------------------------------------===//

#ifndef SHAPEWRIGHT_SYMBOLIC_INTERVAL_H
#define SHAPEWRIGHT_SYMBOLIC_INTERVAL_H

#include <algorithm>
#include <cstdint>

namespace shapewright::sym::detail {

/// Holds any sum or product of two 64-bit integers.
using Wide = __int128;

inline bool fitsInt64(Wide value) {
  return value >= INT64_MIN && value <= INT64_MAX;
}

/// Python's `//` and `%`, for a positive divisor.
inline Wide divideDown(Wide dividend, Wide divisor) {
  return dividend / divisor - (dividend % divisor < 0);
}
inline int64_t residueOf(Wide dividend, int64_t divisor) {
  return static_cast<int64_t>(dividend -
                              divisor * divideDown(dividend, divisor));
}

/// The integers from `lo` to `hi`, both included.
struct Interval {
  static constexpr Wide kInfinity = Wide(1) << 100;
  Wide lo = -kInfinity, hi = kInfinity;

  static Interval point(Wide value) { return {value, value}; }
  static Interval atLeast(Wide value) { return {value, kInfinity}; }
  static Interval atMost(Wide value) { return {-kInfinity, value}; }
  static Interval empty() { return {kInfinity, -kInfinity}; }

  bool hasLo() const { return fitsInt64(lo); }
  bool hasHi() const { return fitsInt64(hi); }
  bool isEmpty() const { return lo > hi; }
  bool isPoint() const { return lo == hi && hasLo(); }
  bool contains(Wide value) const { return lo <= value && value <= hi; }
  bool contains(Interval other) const {
    return lo <= other.lo && other.hi <= hi;
  }
  bool operator==(const Interval &) const = default;
};

inline Interval intersect(Interval lhs, Interval rhs) {
  return {std::max(lhs.lo, rhs.lo), std::min(lhs.hi, rhs.hi)};
}
inline Interval hull(Interval lhs, Interval rhs) {
  return {std::min(lhs.lo, rhs.lo), std::max(lhs.hi, rhs.hi)};
}

/// The operands of arithmetic must not be empty.
Interval operator+(Interval lhs, Interval rhs);
Interval operator*(Interval lhs, Interval rhs);
inline Interval operator-(Interval operand) {
  return {-operand.hi, -operand.lo};
}
/// Takes the quotient to be 0 where the divisor is.
Interval divideDown(Interval dividend, Interval divisor);

} // namespace shapewright::sym::detail

#endif // SHAPEWRIGHT_SYMBOLIC_INTERVAL_H
