//===- Layout.cpp - Reshapes, broadcasts, slices and pads -----------------===//

#include "shapewright/dialect/Stablehlo.h"
#include "transforms/iree/Families.h"

#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace shapewright;
using namespace shapewright::lowering;
using namespace shapewright::stablehlo;
using rules::toShape;

void lowering::lowerReshape(Lowering &b, Operation *op) {
  Value result = op->getResult(0);
  b.replace(result, b.reshape(b.get(op->getOperand(0)), b.getShape(result)));
}

void lowering::lowerBroadcast(Lowering &b, Operation *op) {
  Tensor operand = b.get(op->getOperand(0));
  Shape shape = b.getShape(op->getResult(0));
  int64_t rank = std::ssize(shape);
  Axes axes = getAxisRange(rank - operand.getRank(), rank);
  if (auto given = op->getAttrOfType<DenseI64ArrayAttr>("broadcast_dimensions"))
    axes = Axes(given.asArrayRef());
  b.replace(op->getResult(0), b.broadcast(operand, shape, axes));
}

void lowering::lowerIota(Lowering &b, Operation *op) {
  Value result = op->getResult(0);
  Type type = getElementTypeOrSelf(result);
  int64_t axis = op->getAttrOfType<IntegerAttr>("iota_dimension").getInt();
  b.replace(result, b.generate(b.getShape(result), type, [&](ValueRange at) {
    return b.convert(at[axis], b.getIndexType(), type);
  }));
}

void lowering::lowerReverse(Lowering &b, Operation *op) {
  auto reverse = cast<ReverseOp>(op);
  b.replace(reverse.getResult(),
            b.reverse(b.get(reverse.getOperand()), reverse.getDimensions()));
}

void lowering::lowerConcatenate(Lowering &b, Operation *op) {
  Value result = op->getResult(0);
  int64_t axis = cast<ConcatenateOp>(op).getDimension();
  Shape shape = b.getShape(result);
  Scalars parts;
  for (const Tensor &part : b.get(op->getOperands())) {
    Shape own = shape;
    own[axis] = part.shape[axis];
    if (!llvm::is_contained(own, 0))
      parts.push_back(b.withShape(part.value, own).value);
  }
  if (parts.empty())
    b.replace(result, b.empty(shape, getElementTypeOrSelf(result)));
  else if (parts.size() == 1)
    b.replace(result, {parts.front()});
  else
    b.replace(result, {tensor::ConcatOp::create(b, axis, parts)});
}

/// The starts, moved so that a part of this shape lies within the whole.
static Shape clampStarts(Lowering &b, ValueRange starts, ShapeRef part,
                         ShapeRef whole) {
  Shape offsets;
  for (auto [start, size, room] : llvm::zip_equal(starts, part, whole))
    offsets.push_back(
        size == room ? Expr(0) : max(min(b.getInteger(start), room - size), 0));
  return offsets;
}

void lowering::lowerSlice(Lowering &b, Operation *op) {
  Tensor operand = b.get(op->getOperand(0));
  Shape shape = b.getShape(op->getResult(0)), offsets, strides;
  if (auto slice = dyn_cast<SliceOp>(op)) {
    offsets = toShape(slice.getStartIndices());
    strides = toShape(slice.getStrides());
  } else if (auto slice = dyn_cast<RealDynamicSliceOp>(op)) {
    offsets = b.getSizes(slice.getStartIndices());
    strides = b.getSizes(slice.getStrides());
    // The rule lets a start that is data be out of range.
    for (auto [offset, stride, size, room] :
         llvm::zip_equal(offsets, strides, shape, operand.shape))
      if (stride == 1 && !offset.isConstant())
        offset = b.simplify(max(min(offset, room - size), 0));
  } else {
    offsets = clampStarts(b, cast<DynamicSliceOp>(op).getStartIndices(), shape,
                          operand.shape);
  }
  b.replace(op->getResult(0), b.slice(operand, offsets, shape, strides));
}

void lowering::lowerUpdateSlice(Lowering &b, Operation *op) {
  auto update = cast<DynamicUpdateSliceOp>(op);
  Tensor whole = b.get(update.getOperand()), part = b.get(update.getUpdate());
  Shape offsets =
      clampStarts(b, update.getStartIndices(), part.shape, whole.shape);
  b.replace(update.getResult(), b.insertSlice(part, whole, offsets));
}

void lowering::lowerPad(Lowering &b, Operation *op) {
  Shape low, high, interior;
  if (auto pad = dyn_cast<PadOp>(op)) {
    low = toShape(pad.getEdgePaddingLow());
    high = toShape(pad.getEdgePaddingHigh());
    interior = toShape(pad.getInteriorPadding());
  } else {
    auto dynamic = cast<DynamicPadOp>(op);
    low = b.getSizes(dynamic.getEdgePaddingLow());
    high = b.getSizes(dynamic.getEdgePaddingHigh());
    interior = b.getSizes(dynamic.getInteriorPadding());
  }
  Tensors operands = b.get(op->getOperands().take_front(2));
  b.replace(op->getResult(0),
            b.pad(operands[0], operands[1], low, high, interior));
}

void lowering::lowerDimensionSize(Lowering &b, Operation *op) {
  auto query = cast<GetDimensionSizeOp>(op);
  Value size = b.index(b.getShape(query.getOperand())[query.getDimension()]);
  b.replace(query.getResult(),
            b.wrap(b.convert(size, b.getIndexType(), b.getI32Type())));
}

void lowering::lowerResize(Lowering &b, Operation *op) {
  Tensor operand = b.get(op->getOperand(0));
  Shape none(operand.getRank(), 0), growth = b.getShape(op->getResult(0));
  for (auto [change, size] : llvm::zip_equal(growth, operand.shape))
    change -= size;
  Tensor filler = b.wrap(b.zero(operand.getElementType()));
  b.replace(op->getResult(0), b.pad(operand, filler, none, growth, none));
}
