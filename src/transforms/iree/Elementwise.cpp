//===- Elementwise.cpp - Ops on each element ------------------------------===//

#include "shapewright/dialect/Chlo.h"
#include "shapewright/dialect/Stablehlo.h"
#include "shapewright/rules/Elements.h"
#include "transforms/iree/Families.h"

#include "mlir/Dialect/Complex/IR/Complex.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/IR/TypeUtilities.h"

#include <cmath>

using namespace mlir;
using namespace shapewright;
using namespace shapewright::lowering;

void lowering::keepOp(Lowering &b, Operation *op) {
  b.keep(op, b.get(op->getOperands()));
}

/// Loop counters, and the offsets and tests that follow from them, stay on the
/// host, where control flow and slices need them.
static Value computeOnHost(Lowering &b, Operation *op,
                           ArrayRef<Tensor> operands) {
  auto suitsHost = [](Value value) {
    Type type = getElementTypeOrSelf(value);
    return type.isInteger(1) || type.isInteger(32) || type.isInteger(64);
  };
  if (!llvm::all_of(op->getOperands(), suitsHost) ||
      !suitsHost(op->getResult(0)) ||
      !llvm::all_of(operands, Lowering::isOnHost))
    return {};
  Scalars scalars;
  for (const Tensor &operand : operands)
    scalars.push_back(b.unwrap(operand));
  return b.applyScalar(op, scalars);
}

/// A loop nest for an op that IREE would fold into invalid code.
static std::optional<Tensor> mapIfFoldable(Lowering &b, Operation *op,
                                           ArrayRef<Tensor> operands) {
  // If both operands turn out to be one, it makes a constant of dynamic shape.
  bool mayCancel = isa<stablehlo::CompareOp, stablehlo::SubtractOp>(op) &&
                   getElementTypeOrSelf(op->getOperand(0)).isInteger() &&
                   !rules::isConstant(operands.front().shape);
  // It converts numbers from the host with `arith`, which has no signs.
  bool gainsSign = isa<stablehlo::ConvertOp>(op) &&
                   getElementTypeOrSelf(op->getResult(0)).isUnsignedInteger() &&
                   Lowering::isOnHost(operands.front());
  if (!mayCancel && !gainsSign)
    return std::nullopt;
  return b.map(operands, getElementTypeOrSelf(op->getResult(0)),
               [&](ValueRange x) { return b.applyScalar(op, x); });
}

void lowering::keepElementwise(Lowering &b, Operation *op) {
  Shape shape = b.getShape(op->getResult(0));
  Tensors operands = b.get(op->getOperands());
  if (Value scalar = shape.empty() ? computeOnHost(b, op, operands) : Value())
    return b.replace(op->getResult(0), b.wrap(scalar));
  // `select` and `clamp` take scalars beside tensors.
  for (Tensor &operand : operands)
    operand = operand.shape.empty() ? b.broadcast(operand, shape)
                                    : b.withShape(operand.value, shape);
  if (std::optional<Tensor> mapped = mapIfFoldable(b, op, operands))
    return b.replace(op->getResult(0), *mapped);
  b.keep(op, operands);
}

/// `chlo.broadcast_add` is `stablehlo.add` after broadcasts.
static OperationState getPlainOp(Lowering &b, Operation *op) {
  StringRef name = op->getName().stripDialect();
  name.consume_front("broadcast_");
  OperationState state(b.getLoc(), ("stablehlo." + name).str());
  if (!state.name.isRegistered())
    state.name = OperationName(("chlo." + name).str(), b.getContext());
  if (auto compare = dyn_cast<chlo::BroadcastCompareOp>(op)) {
    state.addAttribute(compare.getComparisonDirectionAttrName(),
                       b.getAttr<stablehlo::ComparisonDirectionAttr>(
                           compare.getComparisonDirection()));
    if (std::optional<stablehlo::ComparisonType> type =
            compare.getCompareType())
      state.addAttribute(compare.getCompareTypeAttrName(),
                         b.getAttr<stablehlo::ComparisonTypeAttr>(*type));
  }
  return state;
}

void lowering::lowerBroadcasting(Lowering &b, Operation *op) {
  Value result = op->getResult(0);
  Shape shape = b.getShape(result);
  int64_t rank = std::ssize(shape);
  auto given = op->getAttrOfType<DenseI64ArrayAttr>("broadcast_dimensions");
  OperationState state = getPlainOp(b, op);
  Tensors operands;
  for (Value old : op->getOperands()) {
    Tensor operand = b.get(old);
    Axes axes = getAxisRange(rank - operand.getRank(), rank);
    if (given && operand.getRank() < rank && given.size() == operand.getRank())
      axes = Axes(given.asArrayRef());
    operands.push_back(b.broadcast(operand, shape, axes));
    state.addOperands(
        b.withSign(operands.back().value, getElementTypeOrSelf(old)));
  }
  state.addTypes(getTensorType(shape, getElementTypeOrSelf(result)));
  Operation *plain = b.create(state);
  b.replace(result, mapIfFoldable(b, plain, operands)
                        .value_or(Tensor{b.withoutSign(plain->getResult(0))}));
}

void lowering::lowerConstant(Lowering &b, Operation *op) {
  Value constant = stablehlo::ConstantOp::create(
      b, op->getAttrOfType<ElementsAttr>("value"));
  b.replace(op->getResult(0), {b.withoutSign(constant)});
}

void lowering::lowerConstantLike(Lowering &b, Operation *op) {
  Value result = op->getResult(0);
  Attribute value = cast<chlo::ConstantLikeOp>(op).getValue();
  Type type = getElementTypeOrSelf(result);
  if (auto number = dyn_cast<complex::NumberAttr>(value)) {
    Type part = cast<ComplexType>(type).getElementType();
    value = b.getArrayAttr({b.getFloatAttr(part, number.getReal()),
                            b.getFloatAttr(part, number.getImag())});
  }
  b.replace(result, b.fill(b.getShape(result), b.constant(value, type)));
}

void lowering::lowerMap(Lowering &b, Operation *op) {
  Value result = op->getResult(0);
  b.replace(result,
            b.map(b.get(op->getOperands()), getElementTypeOrSelf(result),
                  [&](ValueRange elements) {
                    return b.apply(op->getRegion(0), elements)[0];
                  }));
}

//===----------------------------------------------------------------------===//
// Bits
//===----------------------------------------------------------------------===//

static Value bitcast(Lowering &b, Value value, Type type) {
  return value.getType() == type ? value
                                 : arith::BitcastOp::create(b, type, value);
}

void lowering::lowerHighProduct(Lowering &b, Operation *op) {
  Type type = getElementTypeOrSelf(op->getResult(0));
  b.replace(
      op->getResult(0),
      b.map(b.get(op->getOperands()), type, [&](ValueRange x) {
        return isUnsigned(type)
                   ? arith::MulUIExtendedOp::create(b, x[0], x[1]).getHigh()
                   : arith::MulSIExtendedOp::create(b, x[0], x[1]).getHigh();
      }));
}

void lowering::lowerBitcast(Lowering &b, Operation *op) {
  Value result = op->getResult(0);
  Tensor operand = b.get(op->getOperand(0));
  Shape shape = b.getShape(result);
  Type from = operand.getElementType();
  Type to = getSignless(getElementTypeOrSelf(result));
  if (from == to)
    return b.replace(result, operand);
  if (shape.size() == operand.shape.size() || !from.isIntOrFloat() ||
      !to.isIntOrFloat())
    return keepOp(b, op);

  // The last axis of the narrow side runs from the low bits to the high ones.
  IntegerType fromBits = b.getIntegerType(from.getIntOrFloatBitWidth());
  IntegerType toBits = b.getIntegerType(to.getIntOrFloatBitWidth());
  auto read = [&](ValueRange position) {
    return bitcast(b, b.at(operand, position), fromBits);
  };
  auto split = [&](ValueRange position) -> Value {
    Value shift = b.multiply(position.back(), b.index(toBits.getWidth()));
    Value moved =
        arith::ShRUIOp::create(b, read(position.drop_back()),
                               b.convert(shift, b.getIndexType(), fromBits));
    return arith::TruncIOp::create(b, toBits, moved);
  };
  auto fuse = [&](ValueRange position) {
    Value bits = b.zero(toBits);
    for (unsigned at = 0; at < toBits.getWidth(); at += fromBits.getWidth()) {
      Scalars part(position);
      part.push_back(b.index(at / fromBits.getWidth()));
      Value wide = arith::ExtUIOp::create(b, toBits, read(part));
      bits = b.add(bits, arith::ShLIOp::create(b, wide, b.integer(toBits, at)));
    }
    return bits;
  };
  b.replace(result, b.generate(shape, to, [&](ValueRange position) {
    bool narrows = toBits.getWidth() < fromBits.getWidth();
    return bitcast(b, narrows ? split(position) : fuse(position), to);
  }));
}

/// Rounds an f32 to the nearest number with fewer bits, ties to even. Numbers
/// too large for the exponent become infinite, and those too small 0.
static Value roundToFormat(Lowering &b, Value number, int exponentBits,
                           int mantissaBits, bool limitsExponent) {
  constexpr int kMantissaBits = 23, kBias = 127;
  Type type = b.getI32Type();
  auto constant = [&](int64_t value) { return b.integer(type, value); };
  auto mask = [&](Value value, int64_t bits) {
    return b.both(value, constant(bits));
  };
  Value bits = bitcast(b, number, type);
  if (int dropped = kMantissaBits - mantissaBits; dropped > 0) {
    int64_t unit = int64_t(1) << dropped;
    Value isOdd = mask(arith::ShRUIOp::create(b, bits, constant(dropped)), 1);
    bits = mask(b.add(bits, b.add(isOdd, constant(unit / 2 - 1))), -unit);
  }
  if (limitsExponent) {
    int64_t reach = (int64_t(1) << (exponentBits - 1)) - 1;
    int64_t allOnes = int64_t(2 * kBias + 1) << kMantissaBits;
    Value exponent = mask(bits, allOnes), sign = mask(bits, INT32_MIN);
    Value overflows = b.compare(Predicate::sgt, exponent,
                                constant((kBias + reach) << kMantissaBits));
    Value underflows = b.compare(Predicate::sle, exponent,
                                 constant((kBias - reach) << kMantissaBits));
    bits = b.select(overflows, b.add(sign, constant(allOnes)),
                    b.select(underflows, sign, bits));
  }
  return b.select(b.compare(Predicate::ne, number, number), number,
                  bitcast(b, bits, number.getType()));
}

/// The same for an f64, without its bits: IREE may compute with an f32 instead.
static Value roundByScaling(Lowering &b, Value number, int exponentBits,
                            int mantissaBits, bool limitsExponent) {
  auto power = [&](int exponent) {
    return b.real(number.getType(), std::ldexp(1, exponent));
  };
  auto isBelow = [&](Value value, int exponent) {
    return b.compare(Predicate::slt, math::AbsFOp::create(b, value),
                     power(exponent));
  };
  // Split the number into a power of 2 and a fraction from 1 up to 2.
  Value fraction = number, scale = power(0);
  SmallVector<int> steps(exponentBits > 8 ? 15 : 2, 64);
  steps.append({32, 16, 8, 4, 2, 1});
  for (int step : steps) {
    Value shrink = b.select(isBelow(fraction, step), power(0), power(-step));
    Value factor = b.select(isBelow(fraction, 1 - step), power(step), shrink);
    fraction = b.multiply(fraction, factor);
    scale = b.divide(scale, factor);
  }
  Value unit = power(std::min(mantissaBits, 52));
  Value units = math::RoundEvenOp::create(b, b.multiply(fraction, unit));
  Value rounded = b.multiply(b.divide(units, unit), scale);
  if (!limitsExponent)
    return rounded;
  int reach = (1 << (exponentBits - 1)) - 1;
  Value flush =
      b.select(isBelow(rounded, 1 - reach), b.zero(number.getType()), power(0));
  return b.multiply(rounded, b.select(isBelow(rounded, reach + 1), flush,
                                      b.real(number.getType(), HUGE_VAL)));
}

void lowering::lowerReducePrecision(Lowering &b, Operation *op) {
  auto reduce = cast<stablehlo::ReducePrecisionOp>(op);
  Tensor operand = b.get(reduce.getOperand());
  auto type = cast<FloatType>(operand.getElementType());
  int ownMantissa = int(type.getFPMantissaWidth()) - 1;
  int ownExponent = int(type.getWidth()) - 1 - ownMantissa;
  bool limitsExponent = reduce.getExponentBits() < ownExponent;
  if (!limitsExponent && reduce.getMantissaBits() >= ownMantissa)
    return b.replace(reduce.getResult(), operand);
  bool isWide = type.getWidth() > 32;
  Type working = isWide ? type : b.getF32Type();
  b.replace(reduce.getResult(), b.map(operand, type, [&](ValueRange element) {
    Value rounded = (isWide ? roundByScaling : roundToFormat)(
        b, b.convert(element[0], type, working), reduce.getExponentBits(),
        reduce.getMantissaBits(), limitsExponent);
    return b.convert(rounded, working, type);
  }));
}
