//===- Residues.h - Reasoning by remainders ---------------------*- C++ -*-===//
//
// A symbol known to be `m*k + r` is replaced by that, so floors vanish in the
// normal form. The quotient `k` borrows the symbol's own node for the moment,
// which is why no internal symbol exists that could leak.
//
//===----------------------------------------------------------------------===//

#ifndef SHAPEWRIGHT_SYMBOLIC_RESIDUES_H
#define SHAPEWRIGHT_SYMBOLIC_RESIDUES_H

#include "symbolic/FactStore.h"

namespace shapewright::sym::detail {

/// An equal formula without the roundings that congruences make idle:
/// `2*(h//2)` is `h` if `h % 16 == 0`. May be the same one.
Expr applyCongruences(Expr expr, const FactStore &store);

/// The largest constant that the congruences show to divide the value, or 0 if
/// the value is 0.
int64_t findDivisor(Expr expr, const FactStore &store);

/// Recognises `x % m == r`.
std::optional<std::pair<const SymbolNode *, Congruence>>
matchCongruence(Cond cond);

} // namespace shapewright::sym::detail

#endif // SHAPEWRIGHT_SYMBOLIC_RESIDUES_H
