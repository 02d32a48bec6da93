//===- Arithmetic.cpp - Machine arithmetic as formulas --------------------===//

#include "shapewright/rules/Arithmetic.h"

#include "llvm/Support/MathExtras.h"

using namespace shapewright;
using namespace shapewright::rules;
using sym::Cond;
using sym::Expr;
using sym::Truth;

static Truth decide(Checker &checker, Cond cond) {
  if (cond.isAlways())
    return Truth::True;
  return cond.isNever() ? Truth::False : checker.getFacts().prove(cond);
}

Expr rules::choose(Checker &checker, Cond cond, Expr ifTrue, Expr ifFalse) {
  if (ifTrue == ifFalse)
    return ifTrue;
  Truth truth = decide(checker, cond);
  if (truth != Truth::Unknown)
    return truth == Truth::True ? ifTrue : ifFalse;
  return checker.simplify(select(cond, ifTrue, ifFalse));
}

// Truncation is spelt as a correction to `//` and `%`, and never with
// `ceilDiv`. Exporters build those two from truncation by the opposite
// correction, which then cancels even where the divisor is a symbol.

/// Where truncation differs from rounding down.
static Cond isRoundedUp(Checker &checker, Expr dividend, Expr divisor) {
  // A dividend of 0 leaves no remainder, so it may count as either sign.
  bool isPositive = decide(checker, ge(divisor, 0)) == Truth::True;
  if (isPositive && decide(checker, ge(dividend, 0)) == Truth::True)
    return Cond::never();
  Cond signsDiffer = le(dividend, 0);
  if (!isPositive)
    signsDiffer =
        (signsDiffer && gt(divisor, 0)) || (ge(dividend, 0) && lt(divisor, 0));
  return signsDiffer && ne(mod(dividend, divisor), 0);
}

Expr rules::truncDiv(Checker &checker, Expr dividend, Expr divisor) {
  Expr down = checker.simplify(floorDiv(dividend, divisor));
  return choose(checker, isRoundedUp(checker, dividend, divisor), down + 1,
                down);
}

Expr rules::truncRem(Checker &checker, Expr dividend, Expr divisor) {
  Expr rest = checker.simplify(mod(dividend, divisor));
  return choose(checker, isRoundedUp(checker, dividend, divisor),
                rest - divisor, rest);
}

Expr rules::minimum(Checker &checker, Expr lhs, Expr rhs) {
  return checker.simplify(min(lhs, rhs));
}

Expr rules::maximum(Checker &checker, Expr lhs, Expr rhs) {
  return checker.simplify(max(lhs, rhs));
}

Expr rules::clamp(Checker &checker, Expr value, Expr low, Expr high) {
  return minimum(checker, maximum(checker, value, low), high);
}

Expr rules::sign(Checker &checker, Expr value) {
  return clamp(checker, value, -1, 1);
}

Expr rules::abs(Checker &checker, Expr value) {
  return maximum(checker, value, -value);
}

/// The value, if it is a constant from 0 up to but excluding `limit`.
static std::optional<int64_t> getBelow(Checker &checker, Expr expr,
                                       int64_t limit) {
  std::optional<int64_t> value = checker.simplify(expr).getConstant();
  return value && 0 <= *value && *value < limit ? value : std::nullopt;
}

std::optional<Expr> rules::power(Checker &checker, Expr base, Expr exponent) {
  // Past these, a constant leaves 64 bits and a polynomial is of no use.
  std::optional<int64_t> count =
      getBelow(checker, exponent, base.isConstant() ? 64 : 9);
  if (!count)
    return std::nullopt;
  Expr result = 1;
  for (int64_t i = 0; i < *count; ++i)
    result *= base;
  return result.isDefined() ? std::optional(result) : std::nullopt;
}

//===----------------------------------------------------------------------===//
// Bits
//===----------------------------------------------------------------------===//

/// The first power of 2 that a formula cannot hold.
static constexpr unsigned kMaxBits = 63;

/// The factor that a shift by `amount` stands for.
static std::optional<int64_t> getScale(Checker &checker, Expr amount,
                                       unsigned width) {
  if (std::optional<int64_t> bits =
          getBelow(checker, amount, std::min(width, kMaxBits)))
    return int64_t{1} << *bits;
  return std::nullopt;
}

std::optional<Expr> rules::shiftLeft(Checker &checker, Expr value, Expr amount,
                                     unsigned width) {
  std::optional<int64_t> scale = getScale(checker, amount, width);
  if (!scale)
    return std::nullopt;
  Expr result = value * *scale;
  return result.isDefined() ? std::optional(result) : std::nullopt;
}

std::optional<Expr> rules::shiftRightArithmetic(Checker &checker, Expr value,
                                                Expr amount, unsigned width) {
  std::optional<int64_t> scale = getScale(checker, amount, width);
  if (!scale)
    return std::nullopt;
  return checker.simplify(floorDiv(value, *scale));
}

std::optional<Expr> rules::shiftRightLogical(Checker &checker, Expr value,
                                             Expr amount, unsigned width) {
  if (decide(checker, ge(value, 0)) != Truth::True) {
    if (width >= kMaxBits)
      return std::nullopt;
    value = mod(value, int64_t{1} << width);
  }
  return shiftRightArithmetic(checker, value, amount, width);
}

static bool isFlag(Checker &checker, Expr value) {
  return decide(checker, ge(value, 0) && le(value, 1)) == Truth::True;
}

std::optional<Expr> rules::bitwiseAnd(Checker &checker, Expr lhs, Expr rhs) {
  if (lhs.isConstant())
    std::swap(lhs, rhs);
  if (lhs.isConstant())
    return *lhs.getConstant() & *rhs.getConstant();
  if (lhs == rhs)
    return lhs;
  if (isFlag(checker, lhs) && isFlag(checker, rhs))
    return toFlag(checker, isTrue(lhs) && isTrue(rhs));

  std::optional<int64_t> mask = rhs.getConstant();
  if (!mask)
    return std::nullopt;
  // x & (2**k - 1) == x % 2**k, and the complement of the mask keeps the rest.
  uint64_t modulus = static_cast<uint64_t>(*mask < 0 ? ~*mask : *mask) + 1;
  if (!llvm::isPowerOf2_64(modulus) || llvm::Log2_64(modulus) >= kMaxBits)
    return std::nullopt;
  Expr low = mod(lhs, static_cast<int64_t>(modulus));
  return checker.simplify(*mask < 0 ? lhs - low : low);
}

std::optional<Expr> rules::bitwiseOr(Checker &checker, Expr lhs, Expr rhs) {
  if (lhs.isConstant() && rhs.isConstant())
    return *lhs.getConstant() | *rhs.getConstant();
  if (isFlag(checker, lhs) && isFlag(checker, rhs))
    return toFlag(checker, isTrue(lhs) || isTrue(rhs));
  // x | y == x + y - (x & y)
  if (std::optional<Expr> both = bitwiseAnd(checker, lhs, rhs))
    return lhs - *both + rhs;
  return std::nullopt;
}

std::optional<Expr> rules::bitwiseXor(Checker &checker, Expr lhs, Expr rhs) {
  if (lhs.isConstant() && rhs.isConstant())
    return *lhs.getConstant() ^ *rhs.getConstant();
  if (isFlag(checker, lhs) && isFlag(checker, rhs))
    return toFlag(checker, (isTrue(lhs) && !isTrue(rhs)) ||
                               (!isTrue(lhs) && isTrue(rhs)));
  // x ^ y == x + y - 2*(x & y)
  if (std::optional<Expr> both = bitwiseAnd(checker, lhs, rhs))
    return (lhs - *both) + (rhs - *both);
  return std::nullopt;
}
