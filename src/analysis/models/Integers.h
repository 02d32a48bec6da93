//===- Integers.h - Signless integer operations as formulas -----*- C++ -*-===//
//
// Contents are carried as signed numbers, except that a boolean is 0 or 1. Each
// operation reads its operands with the sign that its name says.
//
//===----------------------------------------------------------------------===//

#ifndef SHAPEWRIGHT_ANALYSIS_MODELS_INTEGERS_H
#define SHAPEWRIGHT_ANALYSIS_MODELS_INTEGERS_H

#include "analysis/models/Common.h"

#include "mlir/Dialect/Arith/IR/Arith.h"

namespace shapewright::models {

enum class IntegerOp : std::uint8_t {
  Add,
  Sub,
  Mul,
  And,
  Or,
  Xor,
  Shl,
  ShrU,
  // These read their operands as signed.
  ShrS,
  MaxS,
  MinS,
  /// Rounds towards 0.
  DivS,
  CeilDivS,
  FloorDivS,
  RemS,
  // These read them as unsigned.
  MaxU,
  MinU,
  DivU,
  CeilDivU,
  RemU,
};

/// The bits of an integer or an index.
unsigned getWidth(mlir::Type type);

sym::Expr toSigned(sym::Expr value, unsigned width);
/// Missing for a wide number that may be negative.
MaybeExpr toUnsigned(RuleContext &ctx, sym::Expr value, unsigned width);

/// The exact result, which the caller wraps. A division requires that a divisor
/// made of sizes is not 0, and says nothing for one that may be 0 by
/// data.
MaybeExpr evaluate(RuleContext &ctx, IntegerOp op, sym::Expr lhs, sym::Expr rhs,
                   unsigned width);

sym::Cond compare(RuleContext &ctx, mlir::arith::CmpIPredicate predicate,
                  sym::Expr lhs, sym::Expr rhs, unsigned width);

/// Gives result 0, of this shape, the contents of `op` on the first two
/// operands.
void mapIntegers(RuleContext &ctx, IntegerOp op, rules::ShapeRef shape);
void mapComparison(RuleContext &ctx, mlir::arith::CmpIPredicate predicate,
                   rules::ShapeRef shape);
/// Likewise for operands that are a condition and two choices.
void mapSelection(RuleContext &ctx, rules::ShapeRef shape);

/// The rule of an elementwise op on two integers.
template <IntegerOp kind>
void inferBinary(mlir::Operation *, RuleContext &ctx) {
  if (std::optional<rules::Shape> shape = requireElementwise(ctx))
    mapIntegers(ctx, kind, *shape);
}

} // namespace shapewright::models

#endif // SHAPEWRIGHT_ANALYSIS_MODELS_INTEGERS_H
