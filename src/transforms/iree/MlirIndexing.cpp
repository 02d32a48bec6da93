//===- MlirIndexing.cpp - Gathers and scatters of tensor and TOSA ---------===//
//
// An index out of bounds is undefined in both dialects. Here it touches no
// memory that it should not: a gather clamps it, and a scatter skips it.
//
//===----------------------------------------------------------------------===//

#include "transforms/iree/Families.h"

#include "shapewright/dialect/Stablehlo.h"

#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Tosa/IR/TosaOps.h"

using namespace mlir;
using namespace shapewright;
using namespace shapewright::lowering;

static Value readIndex(Lowering &b, const Tensor &indices,
                       ValueRange position) {
  return b.toIndex(b.at(indices, position), indices.getElementType());
}

/// The vector that the last axis of `indices` holds at this position.
static Scalars readIndexVector(Lowering &b, const Tensor &indices,
                               ValueRange position, size_t length) {
  Scalars vector;
  for (size_t entry : llvm::seq(length)) {
    Scalars place(position);
    place.push_back(b.index(int64_t(entry)));
    vector.push_back(readIndex(b, indices, place));
  }
  return vector;
}

void lowering::lowerTensorGather(Lowering &b, Operation *op) {
  auto old = cast<tensor::GatherOp>(op);
  Tensor source = b.get(old.getSource()), indices = b.get(old.getIndices());
  AxesRef axes = old.getGatherDims();
  Shape shape = b.getShape(old);
  int64_t numBatchAxes = indices.getRank() - 1;
  bool keepsAxes = std::ssize(shape) == numBatchAxes + source.getRank();

  auto fetch = [&](ValueRange position) {
    Scalars place(position.drop_front(numBatchAxes));
    Scalars vector = readIndexVector(
        b, indices, position.take_front(numBatchAxes), axes.size());
    for (auto [axis, index] : llvm::zip_equal(axes, vector)) {
      if (!keepsAxes)
        place.insert(place.begin() + axis, Value());
      place[axis] =
          arith::MinUIOp::create(b, index, b.index(source.shape[axis] - 1));
    }
    return b.at(source, place);
  };
  b.replace(old, b.generate(shape, source.getElementType(), fetch));
}

/// Overwrites slices of `target`, one for each position in `batch`. `locate`
/// gives a slice's indices on the first `numAxes` axes; the others it fills.
static Tensor overwrite(Lowering &b, const Tensor &target, size_t numAxes,
                        const Tensor &slices, ShapeRef batch,
                        function_ref<Scalars(ValueRange)> locate) {
  ShapeRef indexed = ShapeRef(target.shape).take_front(numAxes);
  Tensor rows = b.generate(batch, b.getI64Type(), [&](ValueRange position) {
    Value row = b.index(0), fits = b.test(Cond::always());
    for (auto [size, index] : llvm::zip_equal(indexed, locate(position))) {
      fits = b.both(fits, b.compare(Predicate::ult, index, b.index(size)));
      row = b.add(b.multiply(row, b.index(size)), index);
    }
    return b.convert(b.select(fits, row, b.index(-1)), b.getIndexType(),
                     b.getI64Type());
  });

  Region takeUpdate;
  Type element = getTensorType({}, target.getElementType());
  OpBuilder builder(b.getContext());
  Block *pair = builder.createBlock(&takeUpdate, {}, {element, element},
                                    {b.getLoc(), b.getLoc()});
  stablehlo::ReturnOp::create(builder, b.getLoc(), pair->getArgument(1));

  Expr count = sym::product(batch);
  Expr length = sym::product(ShapeRef(target.shape).drop_front(numAxes));
  Tensor flat = b.reshape(target, {sym::product(indexed), length});
  Tensor flatRows = b.reshape(rows, count);
  Tensors results =
      scatterRows(b, flat, flatRows, b.reshape(slices, {count, length}),
                  takeUpdate, /*areUnique=*/true);
  return b.reshape(results.front(), target.shape);
}

void lowering::lowerTensorScatter(Lowering &b, Operation *op) {
  auto old = cast<tensor::ScatterOp>(op);
  Tensor target = b.get(old.getDest()), indices = b.get(old.getIndices());
  AxesRef axes = old.getScatterDims();
  Axes order(axes), back(target.getRank());
  llvm::append_range(order, rules::getOtherAxes(target.getRank(), axes));
  for (auto [place, axis] : llvm::enumerate(order))
    back[axis] = int64_t(place);

  Tensor turned = b.transpose(target, order);
  turned =
      overwrite(b, turned, axes.size(), b.get(old.getSource()),
                ShapeRef(indices.shape).drop_back(), [&](ValueRange position) {
                  return readIndexVector(b, indices, position, axes.size());
                });
  b.replace(old, b.transpose(turned, back));
}

void lowering::lowerTosaScatter(Lowering &b, Operation *op) {
  auto old = cast<tosa::ScatterOp>(op);
  Tensors operands = b.get(op->getOperands());
  const Tensor &indices = operands[1];
  b.replace(old, overwrite(b, operands[0], 2, operands[2], indices.shape,
                           [&](ValueRange position) {
                             return Scalars{position[0],
                                            readIndex(b, indices, position)};
                           }));
}
