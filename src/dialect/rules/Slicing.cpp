//===- Slicing.cpp - Rules of ops that cut, join or pad tensors -----------===//

#include "dialect/rules/ElementTypes.h"
#include "dialect/rules/Operands.h"
#include "shapewright/dialect/Geometry.h"
#include "shapewright/dialect/Stablehlo.h"

using namespace mlir;
using namespace shapewright;
using namespace shapewright::stablehlo;
using rules::Shape;
using rules::ShapeRef;
using rules::toShape;
using sym::Expr;

void ConcatenateOp::inferShapes(RuleContext &ctx) {
  SmallVector<ShapeRef, 8> shapes;
  for (Value input : getInputs())
    shapes.push_back(ctx.getShape(input));
  // C2 to C4, C6
  Shape shape = rules::concatenate(ctx, shapes, getDimension());
  // C1, C5
  if (!checkSameElementType(ctx, getInputs(), "the operands"))
    return;
  setBaselineResult(ctx, 0, shape, ctx.getElementType(getInputs().front()));
  if (std::optional<SmallTensors> operands =
          readElements(ctx, getInputs(), shape))
    ctx.setContents(0, concatenateElements(*operands, shape, getDimension()));
}

//===----------------------------------------------------------------------===//
// Pads
//===----------------------------------------------------------------------===//

static void inferPad(RuleContext &ctx, const rules::Padding &padding) {
  ValueRange inputs = ctx.getOp()->getOperands().take_front(2);
  ctx.requireRank(inputs[1], 0);
  checkSameElementType(ctx, inputs, "the operand and the padding value"); // C1
  Shape shape = rules::pad(ctx, ctx.getShape(inputs[0]), padding); // C2 to C4
  setBaselineResult(ctx, 0, shape, ctx.getElementType(inputs[0]));
  if (!rules::isConstant(padding.low) || !rules::isConstant(padding.interior))
    return;
  if (std::optional<SmallTensors> operands = readElements(ctx, inputs, shape))
    ctx.setContents(0, padElements(operands->front(), shape, padding,
                                   operands->back().elements.front()));
}

void PadOp::inferShapes(RuleContext &ctx) {
  inferPad(ctx, {toShape(getEdgePaddingLow()), toShape(getEdgePaddingHigh()),
                 toShape(getInteriorPadding())});
}

void DynamicPadOp::inferShapes(RuleContext &ctx) {
  int64_t rank = ctx.getRank(getOperand());
  checkSameElementType(ctx, getOperands().take_back(3), "the three paddings");
  inferPad(ctx,
           {readList(ctx, getEdgePaddingLow(), rank, "the low padding"),
            readList(ctx, getEdgePaddingHigh(), rank, "the high padding"),
            readList(ctx, getInteriorPadding(), rank, "the interior padding")});
}

//===----------------------------------------------------------------------===//
// Slices
//===----------------------------------------------------------------------===//

static void inferSlice(RuleContext &ctx, Value operand, ShapeRef starts,
                       ShapeRef limits, ShapeRef strides) {
  // C2 to C5
  Shape shape =
      rules::slice(ctx, ctx.getShape(operand), starts, limits, strides);
  // C1
  setBaselineResult(ctx, 0, shape, ctx.getElementType(operand));
  if (!rules::isConstant(starts) || !rules::isConstant(strides))
    return;
  if (std::optional<SmallTensors> operands = readElements(ctx, operand, shape))
    ctx.setContents(0,
                    sliceElements(operands->front(), shape, starts, strides));
}

void SliceOp::inferShapes(RuleContext &ctx) {
  inferSlice(ctx, getOperand(), toShape(getStartIndices()),
             toShape(getLimitIndices()), toShape(getStrides()));
}

/// The symbols that move the start while the length stays the same.
static SmallVector<sym::Symbol, 4> findMovers(Expr start, Expr length) {
  SmallVector<sym::Symbol, 4> movers = getSymbols(start),
                              fixed = getSymbols(length);
  llvm::erase_if(movers, [&](sym::Symbol symbol) {
    return llvm::is_contained(fixed, symbol);
  });
  return movers;
}

// The specification lacks this op. It is a `slice`, which must lie within its
// operand, and JAX clamps the start itself to make a `dynamic_slice` of it.
// Older versions did not, and rely on XLA and IREE, which move a slice to fit.
// So a start that is data is left free, and then the conditions are not exact.
void RealDynamicSliceOp::inferShapes(RuleContext &ctx) {
  ShapeRef operand = ctx.getShape(getOperand());
  int64_t rank = std::ssize(operand);
  checkSameElementType(ctx, getOperands().take_back(3),
                       "starts, limits and strides");
  Shape starts(readList(ctx, getStartIndices(), rank, "the list of starts"));
  Shape limits(readList(ctx, getLimitIndices(), rank, "the list of limits"));
  ShapeRef strides = readList(ctx, getStrides(), rank, "the list of strides");

  bool isFree = false;
  for (auto [size, start, limit, stride] :
       llvm::zip(operand, starts, limits, strides)) {
    if (start.isConstant() || stride != 1)
      continue;
    Expr length = ctx.simplify(limit - start);
    SmallVector<sym::Symbol, 4> movers = findMovers(start, length);
    // This follows from the rest. But it speaks of sizes alone, and where the
    // start is clamped, the rest follow from it.
    if (!movers.empty() && !ctx.proves(ge(start, 0)))
      ctx.requireAtMost(length, size, "a slice must fit in the operand");
    if (llvm::none_of(movers,
                      [&](sym::Symbol mover) { return ctx.isData(mover); }))
      continue;
    if (!ctx.proves(ge(start, 0)) || !ctx.proves(le(limit, size)))
      ctx.markInexact();
    start = 0;
    limit = length;
    isFree = true;
  }
  if (isFree)
    setBaselineResult(ctx, 0,
                      rules::slice(ctx, operand, starts, limits, strides),
                      ctx.getElementType(getOperand()));
  else
    inferSlice(ctx, getOperand(), starts, limits, strides);
}

static void checkStarts(RuleContext &ctx, ValueRange starts, size_t rank) {
  rules::checkLength(ctx, starts.size(), rank, "the list of starts");
  checkSameElementType(ctx, starts, "the starts");
  for (Value start : starts)
    ctx.requireRank(start, 0);
}

/// Where a block of a small tensor starts, once it is moved to fit, if that is
/// known.
static std::optional<Shape> getClampedStarts(RuleContext &ctx,
                                             ValueRange starts, ShapeRef block,
                                             ShapeRef operand) {
  Shape clamped;
  for (auto [start, size, room] : llvm::zip_equal(starts, block, operand)) {
    std::optional<ShapeRef> contents = ctx.getKnownContents(start);
    if (!contents || !rules::isConstant(*contents))
      return std::nullopt;
    clamped.push_back(min(max(contents->front(), 0), room - size));
  }
  return clamped;
}

void DynamicSliceOp::inferShapes(RuleContext &ctx) {
  ShapeRef operand = ctx.getShape(getOperand());
  Shape shape = toShape(getSliceSizes());
  checkStarts(ctx, getStartIndices(), operand.size()); // C2, C3
  // C2, C4
  rules::requireNonNegative(ctx, shape);
  rules::requireFits(ctx, shape, operand, "the slice");
  // C1, C5
  setBaselineResult(ctx, 0, shape, ctx.getElementType(getOperand()));
  if (std::optional<SmallTensors> operands =
          readElements(ctx, getOperand(), shape))
    if (std::optional<Shape> starts =
            getClampedStarts(ctx, getStartIndices(), shape, operand))
      ctx.setContents(0, sliceElements(operands->front(), shape, *starts));
}

void DynamicUpdateSliceOp::inferShapes(RuleContext &ctx) {
  ValueRange inputs = getOperands().take_front(2);
  ShapeRef shape = ctx.getShape(getOperand()),
           update = ctx.getShape(getUpdate());
  checkSameElementType(ctx, inputs, "operand and update"); // C2
  rules::requireFits(ctx, update, shape, "the update");    // C3, C6
  checkStarts(ctx, getStartIndices(), shape.size());       // C4, C5
  // C1
  setBaselineResult(ctx, 0, shape, ctx.getElementType(getOperand()));
  if (std::optional<SmallTensors> operands = readElements(ctx, inputs, shape))
    if (std::optional<Shape> starts =
            getClampedStarts(ctx, getStartIndices(), update, shape))
      ctx.setContents(
          0, updateElements(operands->front(), operands->back(), *starts));
}

//===----------------------------------------------------------------------===//
// Gathers
//===----------------------------------------------------------------------===//

static void inferGather(RuleContext &ctx, Value operand, Value indices,
                        ShapeRef sliceSizes, const rules::Indexing &indexing) {
  // C1 to C22
  Shape shape = rules::gather(ctx, ctx.getShape(operand), ctx.getShape(indices),
                              sliceSizes, indexing);
  // C23
  setBaselineResult(ctx, 0, shape, ctx.getElementType(operand));
  if (!ctx.getInfo(operand).contents || !ctx.getInfo(indices).contents ||
      !rules::isConstant(sliceSizes) || llvm::is_contained(sliceSizes, Expr(0)))
    return;
  std::optional<SmallTensors> operands =
      readElements(ctx, {operand, indices}, shape);
  if (operands && rules::isConstant(operands->back().elements))
    ctx.setContents(0, gatherElements(operands->front(), operands->back(),
                                      shape, sliceSizes, indexing));
}

void GatherOp::inferShapes(RuleContext &ctx) {
  inferGather(ctx, getOperand(), getStartIndices(), toShape(getSliceSizes()),
              getIndexing(getDimensionNumbers()));
}

void DynamicGatherOp::inferShapes(RuleContext &ctx) {
  ShapeRef sliceSizes =
      readList(ctx, getSliceSizes(), ctx.getRank(getOperand()),
               "the list of slice sizes");
  inferGather(ctx, getOperand(), getStartIndices(), sliceSizes,
              getIndexing(getDimensionNumbers()));
}

void TorchIndexSelectOp::inferShapes(RuleContext &ctx) {
  ShapeRef operand = ctx.getShape(getOperand()),
           index = ctx.getShape(getIndex());
  int64_t axis = getDim() < 0 ? getDim() + std::ssize(operand) : getDim();
  int64_t numBatchAxes =
      getBatchDims() < 0 ? getBatchDims() + std::ssize(index) : getBatchDims();
  rules::checkAxis(ctx, axis, std::ssize(operand), "the dimension");
  if (!ctx.check(0 <= numBatchAxes &&
                     numBatchAxes <= std::min<int64_t>(axis, std::ssize(index)),
                 "the batch axes must come before the dimension, and the index "
                 "must have them"))
    return;
  ctx.requireSameShape(operand.take_front(numBatchAxes),
                       index.take_front(numBatchAxes),
                       "operand and index must have the same batch sizes");
  Shape shape(operand.take_front(axis));
  llvm::append_range(shape, index.drop_front(numBatchAxes));
  llvm::append_range(shape, operand.drop_front(axis + 1));
  sym::Cond canRead = ge(operand[axis], 1);
  for (sym::Expr size : shape)
    canRead = canRead || eq(size, 0);
  ctx.require(canRead, "the axis that is selected from must not be empty",
              operand[axis]);
  setBaselineResult(ctx, 0, shape, ctx.getElementType(getOperand()));
}
