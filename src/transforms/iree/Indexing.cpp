//===- Indexing.cpp - Gathers and scatters --------------------------------===//
//
// A gather is a loop nest over its result. A scatter first works out which row
// of the flattened operand each update goes to, and hands the rows to IREE's
// own scatter, which tests no bounds but takes a mask.
//
//===----------------------------------------------------------------------===//

#include "shapewright/dialect/Geometry.h"
#include "shapewright/dialect/Stablehlo.h"
#include "transforms/iree/Barriers.h"
#include "transforms/iree/Families.h"

#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace shapewright;
using namespace shapewright::lowering;
using namespace shapewright::stablehlo;
using rules::getOtherAxes;
using rules::getSizesAt;

namespace {
/// Where one element of the stacked windows lies in the operand.
struct Position {
  /// For each axis, what the indices say. Null if they do not speak of it.
  Scalars start;
  /// The distance from there.
  Scalars offset;
};

/// Finds elements of the stacked windows in the operand.
class Locator {
public:
  Locator(Lowering &b, Value indices, const rules::Indexing &indexing,
          int64_t operandRank, ShapeRef stacked);

  /// The size of a window along each axis of the operand.
  ShapeRef getWindow() const { return window; }
  bool isWindowAxis(int64_t operandAxis) const {
    return llvm::is_contained(windowAxesOfOperand, operandAxis);
  }

  /// A loop nest along these axes of the stacked windows, which include all
  /// that run over the indices. Along the other axes, it stays at 0.
  Tensor visit(AxesRef axes, Type element,
               function_ref<Value(Position)> body) const;

private:
  Lowering &b;
  Type indexType;
  rules::Indexing indexing;
  Shape stacked, window;
  Axes windowAxesOfOperand, batchAxes;
  /// One tensor for each entry of the index vectors.
  Tensors components;
};
} // namespace

Locator::Locator(Lowering &b, Value indices, const rules::Indexing &indexing,
                 int64_t operandRank, ShapeRef stacked)
    : b(b), indexType(getElementTypeOrSelf(indices)), indexing(indexing),
      stacked(stacked), window(operandRank, 1),
      windowAxesOfOperand(getOtherAxes(operandRank, indexing.collapsedAxes,
                                       indexing.operandBatchAxes)),
      batchAxes(getOtherAxes(std::ssize(stacked), indexing.windowAxes)) {
  for (auto [to, from] : llvm::zip(windowAxesOfOperand, indexing.windowAxes))
    window[to] = stacked[from];
  Tensor vectors = b.get(indices);
  for (int64_t i = 0; i < std::ssize(indexing.indexedAxes); ++i)
    components.push_back(
        b.reshape(indexing.indexVectorAxis < vectors.getRank()
                      ? b.sliceAxis(vectors, indexing.indexVectorAxis, i, 1)
                      : vectors,
                  getSizesAt(stacked, batchAxes)));
}

Tensor Locator::visit(AxesRef axes, Type element,
                      function_ref<Value(Position)> body) const {
  Axes batchLoops;
  for (int64_t axis : batchAxes)
    batchLoops.push_back(llvm::find(axes, axis) - axes.begin());
  SmallVector<Access> inputs;
  for (const Tensor &component : components)
    inputs.push_back(b.along(component, batchLoops));

  return b.generic(
      inputs, b.empty(getSizesAt(stacked, axes), element),
      [&](ValueRange starts) {
        Scalars counters(stacked.size(), b.index(0));
        for (auto [axis, counter] :
             llvm::zip(axes, b.getCounters(std::ssize(axes))))
          counters[axis] = counter;
        Position position{Scalars(window.size()),
                          Scalars(window.size(), b.index(0))};
        for (auto [axis, start] : llvm::zip(indexing.indexedAxes, starts))
          position.start[axis] = b.toIndex(start, indexType);
        for (auto [to, from] :
             llvm::zip(windowAxesOfOperand, indexing.windowAxes))
          position.offset[to] = counters[from];
        for (auto [to, from] :
             llvm::zip(indexing.operandBatchAxes, indexing.indicesBatchAxes))
          position.offset[to] =
              counters[batchAxes[from - (from > indexing.indexVectorAxis)]];
        return Scalars{body(position)};
      })[0];
}

static Value clamp(Lowering &b, Value index, Expr most) {
  return arith::MaxSIOp::create(
      b, arith::MinSIOp::create(b, index, b.index(most)), b.index(0));
}

//===----------------------------------------------------------------------===//
// Gather
//===----------------------------------------------------------------------===//

void lowering::lowerGather(Lowering &b, Operation *op) {
  rules::Indexing indexing = getIndexing(
      op->getAttrOfType<GatherDimensionNumbersAttr>("dimension_numbers"));
  Tensor operand = b.get(op->getOperand(0));
  Value indices = op->getOperand(1), result = op->getResult(0);
  Shape shape = b.getShape(result);
  Type element = operand.getElementType();
  if (llvm::is_contained(operand.shape, 0) || llvm::is_contained(shape, 0))
    return b.replace(result, b.zeros(shape, element));
  Locator locator(b, indices, indexing, operand.getRank(), shape);
  ShapeRef window = locator.getWindow();

  // JAX writes `x[:, i]` as the gather of one window, if a size is dynamic.
  std::optional<ShapeRef> known = b.getExactContents(indices);
  if (known && !known->empty() &&
      known->size() == indexing.indexedAxes.size()) {
    Shape offsets(window.size(), 0);
    for (auto [axis, start] : llvm::zip(indexing.indexedAxes, *known))
      offsets[axis] = max(min(start, operand.shape[axis] - window[axis]), 0);
    return b.replace(result,
                     b.reshape(b.slice(operand, offsets, window), shape));
  }

  auto read = [&](Position position) {
    auto &[start, from] = position;
    for (int64_t axis : indexing.indexedAxes)
      from[axis] =
          b.add(clamp(b, start[axis], operand.shape[axis] - window[axis]),
                from[axis]);
    return b.at(operand, from);
  };
  b.replace(result,
            locator.visit(getAxisRange(0, std::ssize(shape)), element, read));
}

void lowering::lowerIndexSelect(Lowering &b, Operation *op) {
  auto select = cast<TorchIndexSelectOp>(op);
  Tensor operand = b.get(select.getOperand()), index = b.get(select.getIndex());
  int64_t axis = select.getDim(), numBatchAxes = select.getBatchDims();
  axis += axis < 0 ? operand.getRank() : 0;
  numBatchAxes += numBatchAxes < 0 ? index.getRank() : 0;
  auto read = [&](ValueRange to) {
    Scalars entry(to.take_front(numBatchAxes)), from(to.take_front(axis));
    llvm::append_range(entry, to.slice(axis, index.getRank() - numBatchAxes));
    Value chosen =
        b.toIndex(b.at(index, entry), getElementTypeOrSelf(select.getIndex()));
    from.push_back(clamp(b, chosen, operand.shape[axis] - 1));
    llvm::append_range(from, to.take_back(operand.getRank() - axis - 1));
    return b.at(operand, from);
  };
  b.replace(select.getResult(), b.generate(b.getShape(select.getResult()),
                                           operand.getElementType(), read));
}

//===----------------------------------------------------------------------===//
// Scatter
//===----------------------------------------------------------------------===//

/// Slow, but takes any number of targets and any combiner.
static Tensors scatterRowByRow(Lowering &b, ArrayRef<Tensor> targets,
                               const Tensor &rows, ArrayRef<Tensor> updates,
                               Region &combiner) {
  // An update that is out of bounds goes to a spare row in front.
  Expr numRows = targets.front().shape[0];
  Shape none(targets.front().getRank(), 0), spare = none;
  spare[0] = 1;
  Tensors padded;
  for (const Tensor &target : targets)
    padded.push_back(b.pad(target, b.wrap(b.zero(target.getElementType())),
                           spare, none, none));

  auto updateRow = [&](Expr i, ArrayRef<Tensor> current) {
    Shape start = none;
    start[0] = 1 + b.getSizeBuilder().capture(
                       b.toIndex(b.at(rows, b.index(i)), rows.getElementType()),
                       sym::Sign::Any);
    SmallVector<Access> inputs;
    Tensors blanks;
    for (const Tensor &target : current) {
      inputs.push_back(b.along(b.sliceAxis(target, 0, start[0], 1)));
      blanks.push_back(
          b.empty(inputs[0].tensor.shape, target.getElementType()));
    }
    for (const Tensor &update : updates)
      inputs.push_back(b.along(b.sliceAxis(update, 0, i, 1)));
    Tensors next = b.generic(inputs, blanks, [&](ValueRange elements) {
      return b.apply(combiner, elements.take_front(inputs.size()));
    });
    for (auto [row, target] : llvm::zip_equal(next, current))
      row = b.insertSlice(row, target, start);
    return next;
  };
  Tensors results = b.repeat(rows.shape[0], padded, updateRow);
  for (Tensor &result : results)
    result = b.sliceAxis(result, 0, 1, numRows);
  return results;
}

Tensors lowering::scatterRows(Lowering &b, ArrayRef<Tensor> targets,
                              const Tensor &rows, ArrayRef<Tensor> updates,
                              Region &combiner, bool areUnique) {
  if (llvm::is_contained(targets.front().shape, 0) || rows.shape[0] == 0)
    return Tensors(targets);
  if (targets.size() > 1)
    return scatterRowByRow(b, targets, rows, updates, combiner);
  Tensor mask = b.map(rows, b.getI1Type(), [&](ValueRange row) {
    return b.compare(Predicate::sge, row[0], b.zero(row[0].getType()));
  });
  // IREE would compute the operands inside the scatter, in buffers on the
  // stack.
  Tensor update = updates.front();
  // It does so too if it finds that the updates are the target itself.
  if (update.shape == targets.front().shape)
    update.value = createBarrier(b, update.value);
  Scalars inputs;
  for (const Tensor &input : {update, rows, mask})
    inputs.push_back(b.materialize(input).value);
  std::optional<Tensor> result =
      b.createExtension("scatter", inputs, b.materialize(targets.front()),
                        {{"dimension_map", b.getDenseI64ArrayAttr(0)},
                         {"unique_indices", b.getBoolAttr(areUnique)}},
                        [&](ValueRange pair) {
                          return b.apply(combiner, {pair[1], pair[0]})[0];
                        });
  // And if the scatter writes straight into a part of a larger tensor.
  return result ? Tensors{b.materialize(*result)}
                : scatterRowByRow(b, targets, rows, updates, combiner);
}

/// The row-major position among `rowShape`, or -1 if any of the window lies out
/// of bounds.
static Value findRow(Lowering &b, const Position &position, ShapeRef operand,
                     ShapeRef window, int64_t numRowAxes) {
  Value row = b.index(0), fits = b.test(Cond::always());
  for (auto [axis, start, offset] :
       llvm::enumerate(position.start, position.offset)) {
    if (start) {
      Value last = b.index(operand[axis] - window[axis]);
      fits = b.both(fits, b.both(b.compare(Predicate::sge, start, b.index(0)),
                                 b.compare(Predicate::sle, start, last)));
    }
    if (int64_t(axis) < numRowAxes)
      row = b.add(b.multiply(row, b.index(operand[axis])),
                  start ? b.add(start, offset) : offset);
  }
  return b.convert(b.select(fits, row, b.index(-1)), b.getIndexType(),
                   b.getI64Type());
}

void lowering::lowerScatter(Lowering &b, Operation *op) {
  auto scatter = cast<ScatterOp>(op);
  Region &combiner = scatter.getUpdateComputation();
  rules::Indexing indexing = getIndexing(scatter.getScatterDimensionNumbers());
  Tensors targets = promote(b, scatter.getInputs(), combiner);
  Tensors updates = promote(b, scatter.getUpdates(), combiner);
  Shape shape = targets.front().shape, stacked = updates.front().shape;
  int64_t rank = std::ssize(shape);
  Locator locator(b, scatter.getScatterIndices(), indexing, rank, stacked);
  ShapeRef window = locator.getWindow();

  // A row is the trailing axes that every window covers in full.
  int64_t split = rank;
  while (locator.isWindowAxis(split - 1) &&
         window[split - 1] == shape[split - 1])
    --split;
  AxesRef withinRow = indexing.windowAxes.take_back(rank - split);
  Axes order = getOtherAxes(std::ssize(stacked), withinRow);
  Tensor rows =
      locator.visit(order, b.getI64Type(), [&](const Position &position) {
        return findRow(b, position, shape, window, split);
      });
  rows = b.reshape(rows, sym::product(rows.shape));
  llvm::append_range(order, withinRow);

  Shape rowShape;
  if (split < rank)
    rowShape.push_back(sym::product(ShapeRef(shape).drop_front(split)));
  Expr numRows = sym::product(ShapeRef(shape).take_front(split));
  for (auto [target, update] : llvm::zip_equal(targets, updates)) {
    target = b.reshape(target, join({numRows, rowShape}));
    update =
        b.reshape(b.transpose(update, order), join({rows.shape, rowShape}));
  }
  for (auto [old, result] : llvm::zip_equal(
           op->getResults(), scatterRows(b, targets, rows, updates, combiner,
                                         scatter.getUniqueIndices())))
    b.replace(old, b.reshape(result, shape));
}
