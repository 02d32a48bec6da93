//===- Tosa.cpp - TOSA ops ------------------------------------------------===//
//
// IREE lowers TOSA itself, best when the types say all that is known. A few ops
// it takes only with static sizes, or with a dynamic batch at most.
//
//===----------------------------------------------------------------------===//

#include "transforms/iree/Families.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Tosa/IR/TosaOps.h"
#include "mlir/IR/TypeUtilities.h"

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

static bool givesFloats(Operation *op) {
  return isa<FloatType>(getElementTypeOrSelf(op->getResult(0)));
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

void lowering::lowerTosaTile(Lowering &b, Operation *op) {
  if (hasStaticImages(b, op) && isStatic(b.getSizes(op->getOperand(1))))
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

static void narrowInto(Lowering &b, Value result, const Tensor &sum) {
  b.replace(result, b.convertAll(sum, sum.getElementType(),
                                 getElementTypeOrSelf(result)));
}

/// Windows of `image`, for loops that begin batch, row, column, channel, row of
/// the window, column of the window.
static Access readWindows(Lowering &b, const Tensor &image,
                          ArrayRef<int64_t> strides, int64_t channel) {
  Access windows = b.along(image, {0, 1, 2, channel});
  for (unsigned axis : {0, 1})
    windows.position[axis + 1] = windows.position[axis + 1] * strides[axis] +
                                 b.getAffineDimExpr(4 + axis);
  return windows;
}

/// A convolution of the spread input with the mirrored kernel.
void lowering::lowerTosaTransposeConv(Lowering &b, Operation *op) {
  auto old = cast<tosa::TransposeConv2DOp>(op);
  Shape shape = b.getShape(old);
  if (!givesFloats(op) || (isStatic(shape) && hasStaticImages(b, op)))
    return keepTosa(b, op);
  Tensor input = widen(b, op, 0), kernel = b.reverse(widen(b, op, 1), {1, 2});
  Shape low(4, 0), high(4, 0), interior(4, 0);
  for (size_t axis : {0, 1}) {
    low[axis + 1] = kernel.shape[axis + 1] - 1 + old.getOutPad()[2 * axis];
    high[axis + 1] = kernel.shape[axis + 1] - 1 + old.getOutPad()[2 * axis + 1];
    interior[axis + 1] = old.getStride()[axis] - 1;
  }
  Tensor spread =
      b.pad(input, b.wrap(b.zero(input.getElementType())), low, high, interior);
  narrowInto(b, old,
             b.contract(readWindows(b, spread, {1, 1}, /*channel=*/6),
                        b.along(kernel, {3, 4, 5, 6}),
                        b.broadcast(widen(b, op, 2), shape, {3})));
}

/// Padding does not count towards the average.
void lowering::lowerTosaAveragePool(Lowering &b, Operation *op) {
  if (!givesFloats(op) || hasStaticImages(b, op))
    return keepTosa(b, op);
  auto old = cast<tosa::AvgPool2dOp>(op);
  ArrayRef<int64_t> pad = old.getPad(), kernel = old.getKernel();
  Tensor input = widen(b, op, 0);
  Type type = input.getElementType();
  Tensor padded = b.pad(input, b.wrap(b.zero(type)), {0, pad[0], pad[2], 0},
                        {0, pad[1], pad[3], 0}, Shape(4, 0));
  Tensor sums = b.contract(
      readWindows(b, padded, old.getStride(), /*channel=*/3),
      b.along(b.fill({kernel[0], kernel[1]}, b.real(type, 1)), {4, 5}),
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
  bool blends = old.getMode() == tosa::ResizeMode::BILINEAR;
  if (hasStaticImages(b, op) || (blends && !givesFloats(op)))
    return keepTosa(b, op);
  Tensor input = b.get(old.getInput());
  Type type = input.getElementType();

  auto sample = [&](const Between &place, function_ref<Value(Value)> read) {
    if (!blends)
      return read(b.select(
          b.compare(Predicate::slt, b.add(place.rest, place.rest), place.unit),
          place.before, place.after));
    Value rest = b.convert(place.rest, b.getIndexType(), type);
    Value share = b.divide(rest, b.convert(place.unit, b.getIndexType(), type));
    Value first =
        b.multiply(read(place.before), b.subtract(b.real(type, 1), share));
    return b.add(first, b.multiply(read(place.after), share));
  };
  auto resize = [&](ValueRange position) {
    Between rows = locate(b, old, 0, position[1]);
    Between columns = locate(b, old, 1, position[2]);
    return sample(rows, [&](Value row) {
      return sample(columns, [&](Value column) {
        return b.at(input, {position[0], row, column, position[3]});
      });
    });
  };
  b.replace(old.getOutput(), b.generate(b.getShape(old), type, resize));
}
