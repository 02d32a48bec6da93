//===- Evaluate.cpp - Elementwise ops on formulas -------------------------===//

#include "dialect/rules/Evaluate.h"

#include "dialect/rules/ElementTypes.h"
#include "shapewright/dialect/Stablehlo.h"
#include "shapewright/rules/Arithmetic.h"

#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace shapewright;
using namespace shapewright::stablehlo;
using rules::ShapeRef;
using sym::Cond;
using sym::Expr;

using MaybeExpr = std::optional<Expr>;

//===----------------------------------------------------------------------===//
// Integers
//===----------------------------------------------------------------------===//

/// The specification leaves division by 0 open. `ifZero` is what XLA and IREE
/// give.
static Expr guardDivisor(RuleContext &ctx, Expr divisor, Expr ifZero,
                         function_ref<Expr()> divide) {
  if (ctx.simplify(divisor) == 0)
    return ifZero;
  return rules::choose(ctx, ne(divisor, 0), divide(), ifZero);
}

static Cond compare(ComparisonDirection direction, Expr lhs, Expr rhs) {
  switch (direction) {
  case ComparisonDirection::EQ:
    return eq(lhs, rhs);
  case ComparisonDirection::NE:
    return ne(lhs, rhs);
  case ComparisonDirection::GE:
    return ge(lhs, rhs);
  case ComparisonDirection::GT:
    return gt(lhs, rhs);
  case ComparisonDirection::LE:
    return le(lhs, rhs);
  case ComparisonDirection::LT:
    return lt(lhs, rhs);
  }
  llvm_unreachable("unknown comparison");
}

static MaybeExpr evaluateCompare(RuleContext &ctx, CompareOp op, Type type,
                                 Expr lhs, Expr rhs) {
  ComparisonDirection direction = op.getComparisonDirection();
  bool isEquality = direction == ComparisonDirection::EQ ||
                    direction == ComparisonDirection::NE;
  if (isEquality && type.isInteger(1)) {
    Cond left = isTrue(lhs), right = isTrue(rhs);
    Cond same = (left && right) || (!left && !right);
    return rules::toFlag(ctx,
                         direction == ComparisonDirection::EQ ? same : !same);
  }
  // Compilers disagree on an order whose sign is not that of the type.
  bool isUnsigned = type.isUnsignedInteger() || type.isInteger(1);
  if (!isEquality &&
      op.getCompareType() ==
          (isUnsigned ? ComparisonType::SIGNED : ComparisonType::UNSIGNED))
    return std::nullopt;
  return rules::toFlag(ctx, compare(direction, lhs, rhs));
}

static MaybeExpr evaluateUnary(RuleContext &ctx, Operation *op, Type type,
                               Expr x) {
  return TypeSwitch<Operation *, MaybeExpr>(op)
      .Case([&](ConvertOp convert) {
        return getElementTypeOrSelf(convert.getType()).isInteger(1)
                   ? rules::toFlag(ctx, isTrue(x))
                   : x;
      })
      .Case([&](NegOp) { return -x; })
      .Case([&](AbsOp) { return rules::abs(ctx, x); })
      .Case([&](SignOp) { return rules::sign(ctx, x); })
      .Case([&](NotOp) {
        return type.isInteger(1) ? rules::toFlag(ctx, !isTrue(x)) : -x - 1;
      })
      .Default(std::nullopt);
}

static MaybeExpr evaluateBinary(RuleContext &ctx, Operation *op, Type type,
                                Expr x, Expr y) {
  if (type.isInteger(1) && isa<AddOp, MaxOp>(op))
    return rules::bitwiseOr(ctx, x, y);
  if (type.isInteger(1) && isa<MulOp, MinOp>(op))
    return rules::bitwiseAnd(ctx, x, y);
  unsigned width = getBitWidth(type);
  return TypeSwitch<Operation *, MaybeExpr>(op)
      .Case([&](AddOp) { return x + y; })
      .Case([&](MulOp) { return x * y; })
      .Case([&](SubtractOp) { return x - y; })
      .Case([&](CompareOp compare) {
        return evaluateCompare(ctx, compare, type, x, y);
      })
      .Case([&](DivOp) {
        return guardDivisor(ctx, y, -1,
                            [&] { return rules::truncDiv(ctx, x, y); });
      })
      .Case([&](RemOp) {
        return guardDivisor(ctx, y, x,
                            [&] { return rules::truncRem(ctx, x, y); });
      })
      .Case([&](MaxOp) { return rules::maximum(ctx, x, y); })
      .Case([&](MinOp) { return rules::minimum(ctx, x, y); })
      .Case([&](AndOp) { return rules::bitwiseAnd(ctx, x, y); })
      .Case([&](OrOp) { return rules::bitwiseOr(ctx, x, y); })
      .Case([&](XorOp) { return rules::bitwiseXor(ctx, x, y); })
      .Case([&](PowOp) { return rules::power(ctx, x, y); })
      .Case([&](ShiftLeftOp) { return rules::shiftLeft(ctx, x, y, width); })
      .Case([&](ShiftRightLogicalOp) {
        return rules::shiftRightLogical(ctx, x, y, width);
      })
      .Case([&](ShiftRightArithmeticOp) {
        return type.isUnsignedInteger()
                   ? std::nullopt
                   : rules::shiftRightArithmetic(ctx, x, y, width);
      })
      .Default(std::nullopt);
}

MaybeExpr stablehlo::evaluate(RuleContext &ctx, Operation *op, Type type,
                              ShapeRef elements) {
  if (elements.size() == 1)
    return evaluateUnary(ctx, op, type, elements[0]);
  if (elements.size() == 2)
    return evaluateBinary(ctx, op, type, elements[0], elements[1]);
  if (isa<SelectOp>(op))
    return rules::choose(ctx, isTrue(elements[0]), elements[1], elements[2]);
  if (isa<ClampOp>(op))
    return rules::clamp(ctx, elements[1], elements[0], elements[2]);
  return std::nullopt;
}

//===----------------------------------------------------------------------===//
// Floats
//
// The analysis keeps no contents for floats, so this walks back from the
// conversion to an integer. Sums and products of fractions over a small power
// of 2 are exact while they fit in the significand. A quotient of two such
// numbers is not, but its error is too small to carry it across an integer.
//===----------------------------------------------------------------------===//

namespace {
struct Fraction {
  /// The denominator is positive.
  Expr numerator, denominator = 1;
  /// Whether the float only approximates the fraction.
  bool isRounded = false;
};
using MaybeFraction = std::optional<Fraction>;

class FloatEvaluator {
public:
  FloatEvaluator(RuleContext &ctx, int64_t index) : ctx(ctx), index(index) {}

  MaybeFraction evaluate(Value value, unsigned depth = 0) {
    Operation *op = value.getDefiningOp();
    auto type = dyn_cast<FloatType>(getElementTypeOrSelf(value));
    if (!op || !type || depth > kMaxDepth)
      return std::nullopt;
    MaybeFraction result;
    if (auto constant = dyn_cast<ConstantOp>(op))
      result = readConstant(constant.getValueAttr());
    else if (isa<ConvertOp, ReshapeOp, FloorOp, CeilOp, NegOp>(op) &&
             op->getNumOperands() == 1)
      result = evaluateUnary(op, depth + 1);
    else if (isa<AddOp, SubtractOp, MulOp, DivOp>(op) &&
             op->getNumOperands() == 2)
      result = evaluateBinary(op, depth + 1);
    return result && fits(*result, type) ? result : std::nullopt;
  }

private:
  static constexpr unsigned kMaxDepth = 8;
  /// The finest fraction that a constant may have is one over 2 to this power.
  static constexpr int kFractionBits = 4;

  /// Sizes are taken to fit in f64, as they are taken not to wrap in i32.
  bool fits(const Fraction &value, FloatType type) {
    if (!value.numerator.isDefined() || !value.denominator.isDefined())
      return false;
    if (!type.isF32() && !type.isF64())
      return false;
    int64_t limit = int64_t{1} << type.getFPMantissaWidth();
    auto isSmall = [&](Expr part) {
      Cond within = gt(part, -limit) && lt(part, limit);
      return type.isF64() ? !within.isNever() : ctx.proves(within);
    };
    return isSmall(value.numerator) && isSmall(value.denominator);
  }

  MaybeFraction readConstant(Attribute attribute) const {
    auto floats = dyn_cast_if_present<DenseFPElementsAttr>(attribute);
    if (!floats || index >= floats.getNumElements())
      return std::nullopt;
    APFloat value = floats.getValues<APFloat>()[index];
    for (int bits = 0; bits <= kFractionBits; ++bits) {
      APSInt scaled(/*BitWidth=*/64, /*isUnsigned=*/false);
      bool isExact = false;
      if (scalbn(value, bits, APFloat::rmTowardZero)
              .convertToInteger(scaled, APFloat::rmTowardZero, &isExact) ==
          APFloat::opOK)
        return Fraction{scaled.getExtValue(), int64_t{1} << bits};
    }
    return std::nullopt;
  }

  MaybeFraction evaluateUnary(Operation *op, unsigned depth) {
    Value operand = op->getOperand(0);
    if (isa<IntegerType>(getElementTypeOrSelf(operand))) {
      std::optional<ShapeRef> integers = ctx.getKnownContents(operand);
      if (!integers || index >= std::ssize(*integers))
        return std::nullopt;
      return Fraction{(*integers)[index]};
    }
    MaybeFraction x = evaluate(operand, depth);
    if (!x)
      return std::nullopt;
    if (isa<FloorOp>(op))
      return Fraction{floorDiv(x->numerator, x->denominator)};
    if (isa<CeilOp>(op))
      return Fraction{ceilDiv(x->numerator, x->denominator)};
    if (isa<NegOp>(op))
      x->numerator = -x->numerator;
    return x;
  }

  MaybeFraction evaluateBinary(Operation *op, unsigned depth) {
    MaybeFraction x = evaluate(op->getOperand(0), depth);
    MaybeFraction y = x ? evaluate(op->getOperand(1), depth) : std::nullopt;
    if (!x || !y || x->isRounded || y->isRounded)
      return std::nullopt;
    Expr denominator = x->denominator * y->denominator;
    if (isa<MulOp>(op))
      return Fraction{x->numerator * y->numerator, denominator};
    Expr left = x->numerator * y->denominator,
         right = y->numerator * x->denominator;
    if (!isa<DivOp>(op))
      return Fraction{isa<AddOp>(op) ? left + right : left - right,
                      denominator};
    if (ctx.proves(gt(right, 0)))
      return Fraction{left, right, /*isRounded=*/true};
    if (ctx.proves(lt(right, 0)))
      return Fraction{-left, -right, /*isRounded=*/true};
    return std::nullopt;
  }

  RuleContext &ctx;
  int64_t index;
};
} // namespace

MaybeExpr stablehlo::evaluateTruncated(RuleContext &ctx, Value floats,
                                       int64_t index) {
  if (MaybeFraction value = FloatEvaluator(ctx, index).evaluate(floats))
    return rules::truncDiv(ctx, value->numerator, value->denominator);
  return std::nullopt;
}
