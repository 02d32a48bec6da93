//===- Indexing.cpp - Gathers and scatters --------------------------------===//
//
// A gather is a loop nest over its result. A scatter first works out which row
// of the flattened operand each update goes to, and hands the rows to IREE's
// own scatter, which tests no bounds but takes a mask.
//
//===----------------------------------------------------------------------===//

#include "shapewright/dialect/Geometry.h"
#include "shapewright/dialect/Stablehlo.h"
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

class Locator {
public:
  Locator(Lowering &b, Value indices, const rules::Indexing &indexing,
          int64_t operandRank)
      : b(b), indices(b.get(indices)), indexType(getElementTypeOrSelf(indices)),
        indexing(indexing), operandRank(operandRank),
        windowAxesOfOperand(getOtherAxes(operandRank, indexing.collapsedAxes,
                                         indexing.operandBatchAxes)) {}

  AxesRef getWindowAxesOfOperand() const { return windowAxesOfOperand; }
  Position locate(ValueRange stacked) const;

private:
  Lowering &b;
  Tensor indices;
  Type indexType;
  rules::Indexing indexing;
  int64_t operandRank;
  Axes windowAxesOfOperand;
};
} // namespace

Position Locator::locate(ValueRange stacked) const {
  Position position{Scalars(operandRank), Scalars(operandRank, b.index(0))};
  for (auto [to, from] : llvm::zip(windowAxesOfOperand, indexing.windowAxes))
    position.offset[to] = stacked[from];

  Scalars entry;
  for (int64_t axis : getOtherAxes(std::ssize(stacked), indexing.windowAxes))
    entry.push_back(stacked[axis]);
  bool hasVectors = indexing.indexVectorAxis < indices.getRank();
  if (hasVectors)
    entry.insert(entry.begin() + indexing.indexVectorAxis, Value());
  for (auto [to, from] :
       llvm::zip(indexing.operandBatchAxes, indexing.indicesBatchAxes))
    position.offset[to] = entry[from];

  for (auto [component, axis] : llvm::enumerate(indexing.indexedAxes)) {
    if (hasVectors)
      entry[indexing.indexVectorAxis] = b.index(int64_t(component));
    position.start[axis] = b.toIndex(b.at(indices, entry), indexType);
  }
  return position;
}

/// The size of a window along each axis of the operand.
static Shape getWindowShape(const Locator &locator, int64_t operandRank,
                            ShapeRef stacked, AxesRef windowAxes) {
  Shape window(operandRank, 1);
  for (auto [to, from] :
       llvm::zip(locator.getWindowAxesOfOperand(), windowAxes))
    window[to] = stacked[from];
  return window;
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
  Locator locator(b, op->getOperand(1), indexing, operand.getRank());
  Shape shape = b.getShape(op->getResult(0));
  Shape window =
      getWindowShape(locator, operand.getRank(), shape, indexing.windowAxes);
  auto read = [&](ValueRange stacked) {
    auto [start, from] = locator.locate(stacked);
    for (int64_t axis : indexing.indexedAxes)
      from[axis] =
          b.add(clamp(b, start[axis], operand.shape[axis] - window[axis]),
                from[axis]);
    return b.at(operand, from);
  };
  Type element = operand.getElementType();
  b.replace(op->getResult(0), llvm::is_contained(operand.shape, 0)
                                  ? b.zeros(shape, element)
                                  : b.generate(shape, element, read));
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
  // IREE would compute the inputs inside the scatter, in buffers on the stack.
  Scalars inputs;
  for (const Tensor &input : {updates.front(), rows, mask})
    inputs.push_back(b.materialize(input).value);
  std::optional<Tensor> result =
      b.createExtension("scatter", inputs, targets,
                        {{"dimension_map", b.getDenseI64ArrayAttr(0)},
                         {"unique_indices", b.getBoolAttr(areUnique)}},
                        [&](ValueRange pair) {
                          return b.apply(combiner, {pair[1], pair[0]})[0];
                        });
  return result ? Tensors{*result}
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
  Locator locator(b, scatter.getScatterIndices(), indexing, rank);
  Shape window = getWindowShape(locator, rank, stacked, indexing.windowAxes);

  // A row is the trailing axes that every window covers in full.
  int64_t split = rank;
  while (llvm::is_contained(locator.getWindowAxesOfOperand(), split - 1) &&
         window[split - 1] == shape[split - 1])
    --split;
  AxesRef withinRow = indexing.windowAxes.take_back(rank - split);
  Axes order = getOtherAxes(std::ssize(stacked), withinRow);
  Tensor rows = b.generate(
      getSizesAt(stacked, order), b.getI64Type(), [&](ValueRange counters) {
        Scalars element(stacked.size(), b.index(0));
        for (auto [axis, counter] : llvm::zip_equal(order, counters))
          element[axis] = counter;
        return findRow(b, locator.locate(element), shape, window, split);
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
