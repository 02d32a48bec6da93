//===- Tosa.cpp - TOSA ops ------------------------------------------------===//
//
// IREE lowers TOSA itself, best when the types say all that is known. A few ops
// it takes only with static sizes, or with a dynamic batch at most.
//
//===----------------------------------------------------------------------===//

#include "transforms/iree/Families.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/Tosa/IR/TosaOps.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace shapewright;
using namespace shapewright::lowering;

static bool isStatic(ShapeRef shape) {
  return llvm::all_of(shape, std::mem_fn(&Expr::isConstant));
}

/// Whether IREE takes the op's first operand, whose first axis is the batch.
static bool hasStaticImages(Lowering &b, Operation *op) {
  return isStatic(ShapeRef(b.getShape(op->getOperand(0))).drop_front());
}

static bool hasConstantShapeOperands(Lowering &b, Operation *op) {
  return llvm::all_of(op->getOperands(), [&](Value old) {
    return isa<TensorType>(old.getType()) || isStatic(b.getSizes(old));
  });
}

void lowering::keepTosa(Lowering &b, Operation *op) {
  Scalars operands;
  for (Value old : op->getOperands()) {
    if (isa<TensorType>(old.getType())) {
      operands.push_back(
          b.withSign(b.get(old).value, getElementTypeOrSelf(old)));
      continue;
    }
    Shape sizes = b.getSizes(old);
    if (!isStatic(sizes))
      return b.refuse(op, "its shape operands must be constants");
    operands.push_back(tosa::ConstShapeOp::create(
        b, old.getType(),
        b.getIndexTensorAttr(llvm::map_to_vector(
            sizes, [](Expr size) { return size.getConstant().value(); }))));
  }
  Operation *copy = b.clone(*op);
  copy->setOperands(operands);
  for (auto [old, result] : llvm::zip(op->getResults(), copy->getResults())) {
    Shape shape = b.getShape(old);
    result.setType(getTensorType(shape, getElementTypeOrSelf(old)));
    b.replace(old, {b.withoutSign(result), shape});
  }
}

//===----------------------------------------------------------------------===//
// Layout
//===----------------------------------------------------------------------===//

void lowering::lowerTosaSlice(Lowering &b, Operation *op) {
  auto old = cast<tosa::SliceOp>(op);
  b.replace(old, b.slice(b.get(old.getInput1()), b.getSizes(old.getStart()),
                         b.getShape(old)));
}

void lowering::lowerTosaPad(Lowering &b, Operation *op) {
  if (hasConstantShapeOperands(b, op))
    return keepTosa(b, op);
  auto old = cast<tosa::PadOp>(op);
  Shape low, high;
  for (auto [position, edge] : llvm::enumerate(b.getSizes(old.getPadding())))
    (position % 2 == 0 ? low : high).push_back(edge);
  Tensor filler = b.wrap(b.unwrap(b.get(old.getPadConst())));
  b.replace(old, b.pad(b.get(old.getInput1()), filler, low, high,
                       Shape(low.size(), 0)));
}

void lowering::lowerTosaTile(Lowering &b, Operation *op) {
  if (hasStaticImages(b, op) && hasConstantShapeOperands(b, op))
    return keepTosa(b, op);
  Tensor input = b.get(op->getOperand(0));
  auto repeat = [&](ValueRange position) {
    Scalars within;
    for (auto [place, size] : llvm::zip(position, input.shape))
      within.push_back(arith::RemUIOp::create(b, place, b.index(size)));
    return b.at(input, within);
  };
  b.replace(op->getResult(0), b.generate(b.getShape(op->getResult(0)),
                                         input.getElementType(), repeat));
}

//===----------------------------------------------------------------------===//
// Windows
//===----------------------------------------------------------------------===//

/// An operand in the type in which the op's products are summed.
static Tensor widen(Lowering &b, Operation *op, unsigned operand) {
  Value old = op->getOperand(operand);
  return b.convertAll(
      b.get(old), getElementTypeOrSelf(old),
      getAccumulatorType(getElementTypeOrSelf(op->getResult(0))));
}

/// The one element of an operand, as a scalar of `type`.
static Value readZeroPoint(Lowering &b, Value old, Type type) {
  return b.convert(b.unwrap(b.get(old)), getElementTypeOrSelf(old), type);
}

/// `widen`, less the zero point, which for floats is always 0.
static Tensor center(Lowering &b, Operation *op, unsigned operand,
                     Value zeroPoint) {
  Tensor wide = widen(b, op, operand);
  Type type = wide.getElementType();
  if (isa<FloatType>(type))
    return wide;
  return b.map(wide, type, [&](ValueRange element) {
    return b.subtract(element[0], readZeroPoint(b, zeroPoint, type));
  });
}

static void narrowInto(Lowering &b, Value result, const Tensor &sum) {
  b.replace(result, b.convertAll(sum, sum.getElementType(),
                                 getElementTypeOrSelf(result)));
}

/// An image with zeros around it. `pads` has both edges of each axis in turn.
static Tensor padImage(Lowering &b, const Tensor &image,
                       ArrayRef<int64_t> pads) {
  Shape none(image.getRank(), 0), low = none, high = none;
  for (auto [position, edge] : llvm::enumerate(pads))
    (position % 2 == 0 ? low : high)[1 + position / 2] = edge;
  return b.pad(image, b.wrap(b.zero(image.getElementType())), low, high, none);
}

/// Windows of `image`. The first loops run along its batch and the places of
/// the window, and those from `firstTap` on run within the window.
static Access readWindows(Lowering &b, const Tensor &image, int64_t channel,
                          int64_t firstTap, ArrayRef<int64_t> strides,
                          ArrayRef<int64_t> dilations = {1, 1}) {
  Axes loops = getAxisRange(0, image.getRank() - 1);
  loops.push_back(channel);
  Access windows = b.along(image, loops);
  for (auto [axis, stride, dilation] : llvm::enumerate(strides, dilations))
    windows.position[axis + 1] = windows.position[axis + 1] * stride +
                                 b.getAffineDimExpr(firstTap + axis) * dilation;
  return windows;
}

template <typename Op>
static void convolve(Lowering &b, Op old) {
  Tensor input = padImage(b, center(b, old, 0, old.getInputZp()), old.getPad());
  Tensor kernel = center(b, old, 1, old.getWeightZp());
  Shape shape = b.getShape(old);
  int64_t rank = std::ssize(shape);
  Tensor sum = b.broadcast(widen(b, old, 2), shape, {rank - 1});
  auto read = [&](int64_t channel, int64_t firstTap) {
    return readWindows(b, input, channel, firstTap, old.getStride(),
                       old.getDilation());
  };
  if constexpr (std::is_same_v<Op, tosa::DepthwiseConv2DOp>) {
    // Each channel has its own outputs, along a fifth loop.
    sum = b.reshape(sum, join({ShapeRef(shape).drop_back(),
                               ShapeRef(kernel.shape).take_back(2)}));
    sum = b.contract(read(3, 5), b.along(kernel, {5, 6, 3, 4}), sum);
  } else {
    sum =
        b.contract(read(2 * rank - 2, rank),
                   b.along(kernel, getAxisRange(rank - 1, 2 * rank - 1)), sum);
  }
  narrowInto(b, old, b.reshape(sum, shape));
}

void lowering::lowerTosaConv(Lowering &b, Operation *op) {
  if (isStatic(b.getShape(op->getOperand(1))) &&
      isStatic(b.getShape(op->getOperand(2))))
    return keepTosa(b, op);
  llvm::TypeSwitch<Operation *>(op)
      .Case<tosa::Conv2DOp, tosa::Conv3DOp, tosa::DepthwiseConv2DOp>(
          [&](auto old) { convolve(b, old); });
}

/// A convolution of the spread input with the mirrored kernel.
void lowering::lowerTosaTransposeConv(Lowering &b, Operation *op) {
  auto old = cast<tosa::TransposeConv2DOp>(op);
  Shape shape = b.getShape(old);
  // IREE's own lowering reshapes, which TOSA forbids for sums of 48 bits.
  if (isStatic(shape) && hasStaticImages(b, op) &&
      !getElementTypeOrSelf(old.getType()).isInteger(48))
    return keepTosa(b, op);
  Tensor input = center(b, op, 0, old.getInputZp());
  Tensor kernel = b.reverse(center(b, op, 1, old.getWeightZp()), {1, 2});
  Shape low(4, 0), high(4, 0), interior(4, 0);
  for (size_t axis : {0, 1}) {
    low[axis + 1] = kernel.shape[axis + 1] - 1 + old.getOutPad()[2 * axis];
    high[axis + 1] = kernel.shape[axis + 1] - 1 + old.getOutPad()[2 * axis + 1];
    interior[axis + 1] = old.getStride()[axis] - 1;
  }
  Tensor spread =
      b.pad(input, b.wrap(b.zero(input.getElementType())), low, high, interior);
  narrowInto(
      b, old,
      b.contract(readWindows(b, spread, /*channel=*/6, /*firstTap=*/4, {1, 1}),
                 b.along(kernel, {3, 4, 5, 6}),
                 b.broadcast(widen(b, op, 2), shape, {3})));
}

/// The average of `count` integers. TOSA does not divide their sum: it
/// multiplies it by a reciprocal of 31 bits, and rounds.
static Value averageIntegers(Lowering &b, tosa::AvgPool2dOp op, Value sum,
                             Value count) {
  Type wide = b.getI64Type(), narrow = getElementTypeOrSelf(op.getType());
  auto number = [&](int64_t value) { return b.integer(wide, value); };
  count = b.convert(count, b.getIndexType(), wide);
  Value bits = b.subtract(number(64), math::CountLeadingZerosOp::create(
                                          b, b.subtract(count, number(1))));
  Value reciprocal = arith::DivUIOp::create(
      b, arith::ShLIOp::create(b, number((1 << 30) + 1), bits), count);
  Value product = b.multiply(b.convert(sum, sum.getType(), wide), reciprocal);
  Value half = arith::ShLIOp::create(b, number(1 << 29), bits);
  Value average = b.add(
      arith::ShRSIOp::create(b, b.add(product, half), b.add(bits, number(30))),
      readZeroPoint(b, op.getOutputZp(), wide));

  unsigned width = narrow.getIntOrFloatBitWidth();
  int64_t least = isUnsigned(narrow) ? 0 : llvm::minIntN(width);
  int64_t most = llvm::maxIntN(std::min(width + isUnsigned(narrow), 64u));
  average = arith::MaxSIOp::create(b, average, number(least));
  average = arith::MinSIOp::create(b, average, number(most));
  return b.convert(average, wide, sum.getType());
}

/// Padding does not count towards the average.
void lowering::lowerTosaAveragePool(Lowering &b, Operation *op) {
  if (hasStaticImages(b, op))
    return keepTosa(b, op);
  auto old = cast<tosa::AvgPool2dOp>(op);
  ArrayRef<int64_t> pad = old.getPad(), kernel = old.getKernel();
  Tensor input = center(b, op, 0, old.getInputZp());
  Type type = input.getElementType();
  Value one = type.isInteger() ? b.integer(type, 1) : b.real(type, 1);
  Tensor sums =
      b.contract(readWindows(b, padImage(b, input, pad), /*channel=*/3,
                             /*firstTap=*/4, old.getStride()),
                 b.along(b.fill({kernel[0], kernel[1]}, one), {4, 5}),
                 b.zeros(b.getShape(old), type));

  auto average = [&](ValueRange sum) {
    Scalars position = b.getCounters(3);
    Value count = b.index(1);
    for (size_t axis : {0, 1}) {
      Value first = b.subtract(
          b.multiply(position[axis + 1], b.index(old.getStride()[axis])),
          b.index(pad[2 * axis]));
      Value end = arith::MinSIOp::create(b, b.add(first, b.index(kernel[axis])),
                                         b.index(input.shape[axis + 1]));
      first = arith::MaxSIOp::create(b, first, b.index(0));
      count = b.multiply(count, b.subtract(end, first));
    }
    if (type.isInteger())
      return averageIntegers(b, old, sum[0], count);
    return b.divide(sum[0], b.convert(count, b.getIndexType(), type));
  };
  narrowInto(b, old, b.map(sums, type, average));
}

//===----------------------------------------------------------------------===//
// Resizing
//===----------------------------------------------------------------------===//

namespace {
/// A place of the result lies `rest / unit` of the way between two of the
/// input.
struct Between {
  Value before, after, rest, unit;
};
} // namespace

static Between locate(Lowering &b, tosa::ResizeOp op, size_t axis,
                      Value place) {
  Shape scale = b.getSizes(op.getScale());
  Value unit = b.index(scale[2 * axis]);
  Value exact = b.add(b.multiply(place, b.index(scale[2 * axis + 1])),
                      b.index(b.getSizes(op.getOffset())[axis]));
  Value whole = arith::FloorDivSIOp::create(b, exact, unit);
  auto clamp = [&](Value index) -> Value {
    return arith::MinSIOp::create(
        b, arith::MaxSIOp::create(b, index, b.index(0)),
        b.index(b.getShape(op.getInput())[axis + 1] - 1));
  };
  Value before = clamp(whole), after = clamp(b.add(whole, b.index(1)));
  return {before, after, b.subtract(exact, b.multiply(whole, unit)), unit};
}

void lowering::lowerTosaResize(Lowering &b, Operation *op) {
  auto old = cast<tosa::ResizeOp>(op);
  if (hasStaticImages(b, op) && hasConstantShapeOperands(b, op))
    return keepTosa(b, op);
  Tensor input = b.get(old.getInput());
  Type type = getSignless(getElementTypeOrSelf(old.getType()));

  auto sample = [&](const Between &place, function_ref<Value(Value)> read) {
    if (old.getMode() != tosa::ResizeMode::BILINEAR)
      return read(b.select(
          b.compare(Predicate::slt, b.add(place.rest, place.rest), place.unit),
          place.before, place.after));
    Value rest = b.convert(place.rest, b.getIndexType(), type);
    Value unit = b.convert(place.unit, b.getIndexType(), type);
    // Integers are left multiplied by the unit.
    if (!type.isInteger()) {
      rest = b.divide(rest, unit);
      unit = b.real(type, 1);
    }
    Value first = b.multiply(read(place.before), b.subtract(unit, rest));
    return b.add(first, b.multiply(read(place.after), rest));
  };
  auto resize = [&](ValueRange position) {
    Between rows = locate(b, old, 0, position[1]);
    Between columns = locate(b, old, 1, position[2]);
    return sample(rows, [&](Value row) {
      return sample(columns, [&](Value column) {
        return b.convert(b.at(input, {position[0], row, column, position[3]}),
                         getElementTypeOrSelf(old.getInput()), type);
      });
    });
  };
  b.replace(old.getOutput(), b.generate(b.getShape(old), type, resize));
}
