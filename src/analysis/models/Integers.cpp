//===- Integers.cpp - Signless integer operations as formulas -------------===//

#include "analysis/models/Integers.h"

#include "analysis/Symbols.h"
#include "shapewright/rules/Arithmetic.h"

using namespace mlir;
using namespace shapewright;
using namespace shapewright::models;
using arith::CmpIPredicate;
using rules::ShapeRef;
using sym::Cond;
using sym::Expr;

unsigned models::getWidth(Type type) {
  return isa<IntegerType>(type) ? type.getIntOrFloatBitWidth() : 64;
}

Expr models::toSigned(Expr value, unsigned width) {
  return width == 1 ? -value : value;
}

MaybeExpr models::toUnsigned(RuleContext &ctx, Expr value, unsigned width) {
  if (width == 1 || ctx.proves(ge(value, 0)))
    return value;
  if (width > (value.isConstant() ? 62 : 32))
    return std::nullopt;
  return ctx.simplify(mod(value, int64_t{1} << width));
}

/// The divisor comes from the op's second operand. Returns whether it is known
/// not to be 0 from here on.
static bool requireDivisor(RuleContext &ctx, Expr divisor) {
  divisor = ctx.simplify(divisor);
  if (isOverInputs(divisor) ||
      ctx.getInfo(ctx.getOp()->getOperand(1)).provenance != Provenance::Data)
    return ctx.require(ne(divisor, 0), "a divisor must not be 0", divisor);
  // A check would put a test of data into the innermost loop of a kernel.
  if (ctx.proves(ne(divisor, 0)))
    return true;
  ctx.markInexact();
  return false;
}

/// A negative number is above all others when read as unsigned.
static Cond isBelowUnsigned(RuleContext &ctx, Expr lhs, Expr rhs) {
  sym::Facts &facts = ctx.getFacts();
  Cond lhsHigh = facts.simplify(lt(lhs, 0)),
       rhsHigh = facts.simplify(lt(rhs, 0));
  return (!lhsHigh && rhsHigh) || ((!lhsHigh || rhsHigh) && lt(lhs, rhs));
}

static MaybeExpr divideUnsigned(RuleContext &ctx, IntegerOp op, Expr lhs,
                                Expr rhs, unsigned width) {
  if (!requireDivisor(ctx, rhs))
    return std::nullopt;
  std::optional<int64_t> left = lhs.getConstant(), right = rhs.getConstant();
  if (left && right) {
    uint64_t mask = llvm::maskTrailingOnes<uint64_t>(width);
    uint64_t x = *left & mask, y = *right & mask;
    uint64_t bits = op == IntegerOp::RemU
                        ? x % y
                        : x / y + (op == IntegerOp::CeilDivU && x % y != 0);
    return llvm::SignExtend64(bits, width);
  }
  if (!ctx.proves(ge(lhs, 0) && ge(rhs, 0)))
    return std::nullopt;
  if (op == IntegerOp::RemU)
    return mod(lhs, rhs);
  return op == IntegerOp::DivU ? floorDiv(lhs, rhs) : ceilDiv(lhs, rhs);
}

static MaybeExpr divideSigned(RuleContext &ctx, IntegerOp op, Expr lhs,
                              Expr rhs) {
  if (!requireDivisor(ctx, rhs))
    return std::nullopt;
  if (op == IntegerOp::DivS)
    return rules::truncDiv(ctx, lhs, rhs);
  if (op == IntegerOp::RemS)
    return rules::truncRem(ctx, lhs, rhs);
  return op == IntegerOp::FloorDivS ? floorDiv(lhs, rhs) : ceilDiv(lhs, rhs);
}

static MaybeExpr shiftRightUnsigned(RuleContext &ctx, Expr value, Expr amount,
                                    unsigned width) {
  std::optional<int64_t> bits = value.getConstant(), by = amount.getConstant();
  if (width == 64 && bits && by && 0 <= *by && *by < 64)
    return int64_t(uint64_t(*bits) >> *by);
  return amount == 0 ? value
                     : rules::shiftRightLogical(ctx, value, amount, width);
}

MaybeExpr models::evaluate(RuleContext &ctx, IntegerOp op, Expr lhs, Expr rhs,
                           unsigned width) {
  if (IntegerOp::ShrS <= op && op <= IntegerOp::RemS) {
    lhs = toSigned(lhs, width);
    rhs = toSigned(rhs, width);
  }
  switch (op) {
  case IntegerOp::Add:
    return lhs + rhs;
  case IntegerOp::Sub:
    return lhs - rhs;
  case IntegerOp::Mul:
    return lhs * rhs;
  case IntegerOp::And:
    return rules::bitwiseAnd(ctx, lhs, rhs);
  case IntegerOp::Or:
    return rules::bitwiseOr(ctx, lhs, rhs);
  case IntegerOp::Xor:
    return rules::bitwiseXor(ctx, lhs, rhs);
  case IntegerOp::Shl:
    return rules::shiftLeft(ctx, lhs, rhs, width);
  case IntegerOp::ShrU:
    return shiftRightUnsigned(ctx, lhs, rhs, width);
  case IntegerOp::ShrS:
    return rules::shiftRightArithmetic(ctx, lhs, rhs, width);
  case IntegerOp::MaxS:
    return rules::maximum(ctx, lhs, rhs);
  case IntegerOp::MinS:
    return rules::minimum(ctx, lhs, rhs);
  case IntegerOp::DivS:
  case IntegerOp::CeilDivS:
  case IntegerOp::FloorDivS:
  case IntegerOp::RemS:
    return divideSigned(ctx, op, lhs, rhs);
  case IntegerOp::MaxU:
  case IntegerOp::MinU: {
    bool isMax = op == IntegerOp::MaxU;
    if (ctx.proves(ge(lhs, 0) && ge(rhs, 0)))
      return isMax ? max(lhs, rhs) : min(lhs, rhs);
    return rules::choose(ctx, isBelowUnsigned(ctx, lhs, rhs), isMax ? rhs : lhs,
                         isMax ? lhs : rhs);
  }
  case IntegerOp::DivU:
  case IntegerOp::CeilDivU:
  case IntegerOp::RemU:
    return divideUnsigned(ctx, op, lhs, rhs, width);
  }
  llvm_unreachable("unknown integer operation");
}

Cond models::compare(RuleContext &ctx, CmpIPredicate predicate, Expr lhs,
                     Expr rhs, unsigned width) {
  switch (predicate) {
  case CmpIPredicate::eq:
    return width == 1
               ? (isTrue(lhs) && isTrue(rhs)) || (!isTrue(lhs) && !isTrue(rhs))
               : eq(lhs, rhs);
  case CmpIPredicate::slt:
    return lt(toSigned(lhs, width), toSigned(rhs, width));
  case CmpIPredicate::sgt:
    return gt(toSigned(lhs, width), toSigned(rhs, width));
  case CmpIPredicate::ult:
    return isBelowUnsigned(ctx, lhs, rhs);
  case CmpIPredicate::ugt:
    return isBelowUnsigned(ctx, rhs, lhs);
  default:
    return !compare(ctx, arith::invertPredicate(predicate), lhs, rhs, width);
  }
}

/// `mapElements` on the first two operands, if they are integers.
static void
mapPairs(RuleContext &ctx, ShapeRef shape,
         function_ref<MaybeExpr(Expr lhs, Expr rhs, unsigned width)> compute) {
  ValueRange operands = ctx.getOp()->getOperands().take_front(2);
  Type type = ctx.getElementType(operands.front());
  if (type.isSignlessIntOrIndex())
    mapElements(ctx, operands, shape, [&](ShapeRef pair) {
      return compute(pair[0], pair[1], getWidth(type));
    });
}

void models::mapIntegers(RuleContext &ctx, IntegerOp op, ShapeRef shape) {
  mapPairs(ctx, shape, [&](Expr lhs, Expr rhs, unsigned width) {
    return evaluate(ctx, op, lhs, rhs, width);
  });
}

void models::mapComparison(RuleContext &ctx, CmpIPredicate predicate,
                           ShapeRef shape) {
  mapPairs(ctx, shape, [&](Expr lhs, Expr rhs, unsigned width) {
    return rules::toFlag(ctx, compare(ctx, predicate, lhs, rhs, width));
  });
}

void models::mapSelection(RuleContext &ctx, ShapeRef shape) {
  mapElements(ctx, ctx.getOp()->getOperands(), shape, [&](ShapeRef row) {
    return rules::choose(ctx, isTrue(row[0]), row[1], row[2]);
  });
}
