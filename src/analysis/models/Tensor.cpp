//===- Tensor.cpp - Rules for the tensor dialect --------------------------===//

#include "analysis/models/Models.h"
#include "analysis/models/Shaped.h"

#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace mlir::tensor;
using namespace shapewright;
using namespace shapewright::models;
using rules::Elements;
using rules::Shape;
using rules::ShapeRef;
using sym::Expr;

//===----------------------------------------------------------------------===//
// Making tensors
//===----------------------------------------------------------------------===//

static void inferEmpty(EmptyOp op, RuleContext &ctx) {
  setAllocated(ctx, op.getDynamicSizes());
}

static void inferSplat(SplatOp op, RuleContext &ctx) {
  Shape shape = setAllocated(ctx, op.getDynamicSizes());
  mapElements(ctx, op.getInput(), shape, [](ShapeRef row) { return row[0]; });
}

static void inferFromElements(FromElementsOp op, RuleContext &ctx) {
  Shape shape = getRankedResult(ctx) ? ctx.getDeclaredShape(0)
                                     : Shape{Expr(op->getNumOperands())};
  if (op.getElements().empty()) {
    ctx.setResult(0, shape);
    return ctx.setContents(0, {});
  }
  ctx.setResult(0, shape, op->getOperand(0).getType());
  if (!op->getOperand(0).getType().isIntOrIndex() ||
      op->getNumOperands() > kMaxTrackedElements)
    return;
  Elements elements;
  for (Value element : op.getElements()) {
    std::optional<ShapeRef> contents = ctx.getContents(element);
    if (!contents)
      return;
    llvm::append_range(elements, *contents);
  }
  ctx.setContents(0, elements);
}

/// The elements of a vector as short as a shape, from a run of the body each.
static void generateContents(GenerateOp op, RuleContext &ctx, ShapeRef shape) {
  if (shape.size() != 1 || !rules::hasAtMostElements(shape, 16) ||
      !getRankedResult(ctx).getElementType().isIntOrIndex())
    return;
  Elements elements;
  for (Expr index = 0; index != shape[0]; index += 1) {
    ValueInfo argument{.shape = ShapeRef(), .contents = ShapeRef(index)};
    SmallVector<ValueInfo, 2> yields =
        evaluateClosed(ctx, op.getBody(), argument);
    if (yields.empty() || !yields[0].contents)
      return;
    llvm::append_range(elements, yields[0].contents.value_or(ShapeRef()));
  }
  ctx.setContents(0, elements);
}

static void inferGenerate(GenerateOp op, RuleContext &ctx) {
  Shape shape = setAllocated(ctx, op.getDynamicExtents());
  if (ctx.hasFailed())
    return;
  generateContents(op, ctx, shape);
  SmallVector<Grid::Axis> axes;
  for (auto [index, size] : llvm::zip(op.getBody().getArguments(), shape))
    axes.push_back({index, 0, size, 1});
  ctx.inferGrid({&op.getBody(), axes});
}

//===----------------------------------------------------------------------===//
// Elements
//===----------------------------------------------------------------------===//

static void inferExtract(ExtractOp op, RuleContext &ctx) {
  Shape indices = readSizes(ctx, op.getIndices());
  Type type = ctx.getElementType(op.getTensor());
  // An element may have a shape of its own, as a vector has.
  if (!requireInBounds(ctx, op.getTensor(), indices) || !type.isIntOrIndex())
    return;
  ctx.setResult(0, {}, type);
  // Naming the elements lets two readings of one agree.
  std::optional<ShapeRef> elements = rules::isConstant(indices)
                                         ? ctx.getContents(op.getTensor())
                                         : ctx.getKnownContents(op.getTensor());
  if (!elements)
    return;
  Expr position = getRowMajorPosition(ctx.getShape(op.getTensor()), indices);
  if (MaybeExpr element = pick(ctx, *elements, position))
    ctx.setContents(0, *element);
}

static void inferInsert(InsertOp op, RuleContext &ctx) {
  Shape indices = readSizes(ctx, op.getIndices());
  if (!requireInBounds(ctx, op.getDest(), indices))
    return;
  ShapeRef shape = ctx.getShape(op.getDest());
  ctx.setResult(0, shape, ctx.getElementType(op.getDest()));
  if (!rules::isConstant(indices))
    return;
  if (auto tensors = readElements(ctx, {op.getDest(), op.getScalar()}, shape)) {
    Shape unit(shape.size(), 1);
    ctx.setContents(0, rules::updateElements((*tensors)[0],
                                             {unit, (*tensors)[1].elements},
                                             indices));
  }
}

//===----------------------------------------------------------------------===//
// Moving elements
//===----------------------------------------------------------------------===//

static void inferConcat(ConcatOp op, RuleContext &ctx) {
  setConcatenated(ctx, op.getInputs(), int64_t(op.getDim()),
                  ctx.getElementType(op->getOperand(0)));
}

static void inferReshape(ReshapeOp op, RuleContext &ctx) {
  std::optional<ShapeRef> shape = ctx.getSizes(op.getShape());
  if (!shape)
    return ctx.markInexact();
  rules::requireNonNegative(ctx, *shape);
  if (ctx.hasRank(op.getSource()))
    rules::requireSameCount(ctx, ctx.getShape(op.getSource()), *shape);
  else
    ctx.markInexact();
  setReshaped(ctx, op.getSource(), *shape, ctx.getElementType(op.getSource()));
}

static void inferExtractSlice(ExtractSliceOp op, RuleContext &ctx) {
  Slice slice =
      requireSlice(ctx, op, op.getSource(), op->getResult(0).getType());
  ctx.setResult(0, slice.shape, ctx.getElementType(op.getSource()));
  if (!rules::isConstant(slice.offsets) || !rules::isConstant(slice.strides))
    return;
  if (auto tensors = readElements(ctx, op.getSource(), slice.sizes))
    ctx.setContents(0, rules::sliceElements(tensors->front(), slice.sizes,
                                            slice.offsets, slice.strides));
}

/// For `insert_slice` and its parallel twin, which has no result.
static void inferInsertSlice(OffsetSizeAndStrideOpInterface op,
                             RuleContext &ctx) {
  Value source = op->getOperand(0), dest = op->getOperand(1);
  Slice slice = requireSlice(ctx, op, dest, source.getType());
  ctx.requireSameShape(ctx.getShape(source), slice.shape,
                       "the source must have the sizes of the slice");
  if (op->getNumResults() == 0)
    return;
  ShapeRef shape = ctx.getShape(dest);
  ctx.setResult(0, shape, ctx.getElementType(dest));
  if (!rules::isConstant(slice.offsets) || !rules::isConstant(slice.sizes) ||
      !llvm::all_of(slice.strides, [](Expr stride) { return stride == 1; }))
    return;
  if (auto tensors = readElements(ctx, {dest, source}, shape))
    ctx.setContents(0, rules::updateElements(
                           (*tensors)[0], {slice.sizes, (*tensors)[1].elements},
                           slice.offsets));
}

static void inferPad(PadOp op, RuleContext &ctx) {
  Shape low = readSizes(ctx, op.getStaticLow(), op.getLow());
  Shape high = readSizes(ctx, op.getStaticHigh(), op.getHigh());
  for (Expr edge : llvm::concat<Expr>(low, high))
    ctx.requireAtLeast(edge, 0, "padding must not be negative");
  Shape none(low.size(), 0);
  rules::Padding padding{low, high, none};
  Shape shape = rules::pad(ctx, ctx.getShape(op.getSource()), padding);
  ctx.setResult(0, shape, ctx.getElementType(op.getSource()));

  Value value = op.getRegion().front().back().getOperand(0);
  if (op.getRegion().isAncestor(value.getParentRegion()) ||
      !rules::isConstant(low) || !rules::isConstant(high))
    return;
  if (auto tensors = readElements(ctx, {op.getSource(), value}, shape))
    ctx.setContents(0, rules::padElements((*tensors)[0], shape, padding,
                                          (*tensors)[1].elements[0]));
}

/// The slices that `indices` pick from `whole`, stacked in a tensor whose type
/// decides whether the indexed axes stay.
static Shape getStackedSlices(RuleContext &ctx, Value whole, Value indices,
                              ArrayRef<int64_t> axes, ShapedType stacked) {
  ShapeRef vectors = ctx.getShape(indices), source = ctx.getShape(whole);
  if (!ctx.check(!vectors.empty(), "the indices must not be a scalar"))
    return {};
  ctx.requireEqual(vectors.back(), std::ssize(axes),
                   "an index vector must have an entry for each indexed axis");
  Shape shape(vectors.drop_back());
  for (Expr size : rules::getSizesAt(source, axes))
    ctx.require(ge(size, 1) || eq(sym::product(shape), 0),
                "an indexed axis must not be empty", size);
  bool keepAxes =
      !stacked || stacked.getRank() == std::ssize(shape) + std::ssize(source);
  llvm::append_range(shape, rules::reduce(ctx, source, axes, keepAxes));
  return shape;
}

static void inferGather(GatherOp op, RuleContext &ctx) {
  ctx.setResult(0,
                getStackedSlices(ctx, op.getSource(), op.getIndices(),
                                 op.getGatherDims(), getRankedResult(ctx)),
                ctx.getElementType(op.getSource()));
}

static void inferScatter(ScatterOp op, RuleContext &ctx) {
  ctx.requireSameShape(ctx.getShape(op.getSource()),
                       getStackedSlices(ctx, op.getDest(), op.getIndices(),
                                        op.getScatterDims(),
                                        op.getSource().getType()),
                       "the source must hold one slice for each index vector");
  ctx.setResult(0, ctx.getShape(op.getDest()),
                ctx.getElementType(op.getDest()));
}

static void addTensorRules(MLIRContext *, TensorDialect *dialect) {
  RuleTable table(dialect);
  table.add<inferCast, CastOp>();
  table.add<inferCollapseShape<CollapseShapeOp>, CollapseShapeOp>();
  table.add<inferConcat, ConcatOp>();
  table.add<inferDim, DimOp>();
  table.add<inferEmpty, EmptyOp>();
  table.add<inferExpandShape<ExpandShapeOp>, ExpandShapeOp>();
  table.add<inferExtract, ExtractOp>();
  table.add<inferExtractSlice, ExtractSliceOp>();
  table.add<inferFromElements, FromElementsOp>();
  table.add<inferGather, GatherOp>();
  table.add<inferGenerate, GenerateOp>();
  table.add<inferInsert, InsertOp>();
  table.add<inferInsertSlice, InsertSliceOp, ParallelInsertSliceOp>();
  table.add<inferPad, PadOp>();
  table.add<inferRank, RankOp>();
  table.add<inferReshape, ReshapeOp>();
  table.add<inferSameShapes, BitcastOp>();
  table.add<inferScatter, ScatterOp>();
  table.add<inferSplat, SplatOp>();
}

void shapewright::registerTensorRules(DialectRegistry &registry) {
  registry.insert<TensorDialect>();
  registry.addExtension(addTensorRules);
}
