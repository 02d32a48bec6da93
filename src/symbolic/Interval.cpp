//===- Interval.cpp - Integer intervals -----------------------------------===//
//
// Finite ends stay within 2^63 of zero, so their products fit in 128 bits.
//
//===----------------------------------------------------------------------===//

#include "symbolic/Interval.h"

namespace shapewright::sym::detail {

static constexpr Wide kInfinity = Interval::kInfinity;
static constexpr Wide kLimit = Wide(1) << 63;

static bool isInfinite(Wide end) { return end > kLimit || end < -kLimit; }

static Interval roundOutwards(Wide lo, Wide hi) {
  return {lo < -kLimit ? -kInfinity : std::min(lo, kLimit),
          hi > kLimit ? kInfinity : std::max(hi, -kLimit)};
}

Interval operator+(Interval lhs, Interval rhs) {
  return roundOutwards(lhs.lo + rhs.lo, lhs.hi + rhs.hi);
}

static Wide multiplyEnds(Wide lhs, Wide rhs) {
  if (lhs == 0 || rhs == 0)
    return 0;
  if (isInfinite(lhs) || isInfinite(rhs))
    return (lhs < 0) == (rhs < 0) ? kInfinity : -kInfinity;
  return lhs * rhs;
}

Interval operator*(Interval lhs, Interval rhs) {
  if (lhs.lo >= 0 && rhs.lo >= 0)
    return roundOutwards(multiplyEnds(lhs.lo, rhs.lo),
                         multiplyEnds(lhs.hi, rhs.hi));
  auto [lo, hi] =
      std::minmax({multiplyEnds(lhs.lo, rhs.lo), multiplyEnds(lhs.lo, rhs.hi),
                   multiplyEnds(lhs.hi, rhs.lo), multiplyEnds(lhs.hi, rhs.hi)});
  return roundOutwards(lo, hi);
}

static Interval divideByPositive(Interval dividend, Interval divisor) {
  divisor.lo = std::max<Wide>(divisor.lo, 1);
  if (divisor.isEmpty())
    return Interval::empty();
  auto divide = [](Wide end, Wide by) {
    return isInfinite(end) ? end : divideDown(end, by);
  };
  return {divide(dividend.lo, dividend.lo < 0 ? divisor.lo : divisor.hi),
          divide(dividend.hi, dividend.hi < 0 ? divisor.hi : divisor.lo)};
}

Interval divideDown(Interval dividend, Interval divisor) {
  Interval quotient = hull(divideByPositive(dividend, divisor),
                           divideByPositive(-dividend, -divisor));
  return divisor.contains(0) ? hull(quotient, Interval::point(0)) : quotient;
}

} // namespace shapewright::sym::detail
