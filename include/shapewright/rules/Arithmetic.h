//===- Arithmetic.h - Machine arithmetic as formulas ------------*- C++ -*-===//
//
// The integer operations of tensor programs that Expr.h lacks, for following
// the contents of small tensors. Results are exact integers, which the caller
// wraps to its type. A missing result has no formula. Booleans are 0 and 1.
//
//===----------------------------------------------------------------------===//

#ifndef SHAPEWRIGHT_RULES_ARITHMETIC_H
#define SHAPEWRIGHT_RULES_ARITHMETIC_H

#include "shapewright/rules/Checker.h"

namespace shapewright::rules {

/// `ifTrue if cond else ifFalse`, or one of them if the facts decide.
sym::Expr choose(Checker &checker, sym::Cond cond, sym::Expr ifTrue,
                 sym::Expr ifFalse);
/// 1 where the condition holds and 0 elsewhere.
inline sym::Expr toFlag(Checker &checker, sym::Cond cond) {
  return choose(checker, cond, 1, 0);
}

/// Division that rounds towards 0, and its remainder, which has the sign of the
/// dividend. As for `floorDiv`, the caller excludes a divisor of 0.
sym::Expr truncDiv(Checker &checker, sym::Expr dividend, sym::Expr divisor);
sym::Expr truncRem(Checker &checker, sym::Expr dividend, sym::Expr divisor);

sym::Expr minimum(Checker &checker, sym::Expr lhs, sym::Expr rhs);
sym::Expr maximum(Checker &checker, sym::Expr lhs, sym::Expr rhs);
/// `min(max(value, low), high)`
sym::Expr clamp(Checker &checker, sym::Expr value, sym::Expr low,
                sym::Expr high);
sym::Expr sign(Checker &checker, sym::Expr value);
sym::Expr abs(Checker &checker, sym::Expr value);

/// For a small constant exponent that is not negative.
std::optional<sym::Expr> power(Checker &checker, sym::Expr base,
                               sym::Expr exponent);

/// For a constant amount below `width`, the number of bits of the value.
std::optional<sym::Expr> shiftLeft(Checker &checker, sym::Expr value,
                                   sym::Expr amount, unsigned width);
/// The value is read as signed.
std::optional<sym::Expr> shiftRightArithmetic(Checker &checker, sym::Expr value,
                                              sym::Expr amount, unsigned width);
/// The value is read as unsigned.
std::optional<sym::Expr> shiftRightLogical(Checker &checker, sym::Expr value,
                                           sym::Expr amount, unsigned width);

/// For constants, booleans, and masks of the low or the high bits.
std::optional<sym::Expr> bitwiseAnd(Checker &checker, sym::Expr lhs,
                                    sym::Expr rhs);
std::optional<sym::Expr> bitwiseOr(Checker &checker, sym::Expr lhs,
                                   sym::Expr rhs);
std::optional<sym::Expr> bitwiseXor(Checker &checker, sym::Expr lhs,
                                    sym::Expr rhs);

} // namespace shapewright::rules

#endif // SHAPEWRIGHT_RULES_ARITHMETIC_H
