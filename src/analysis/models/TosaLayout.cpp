//===- TosaLayout.cpp - Rules for TOSA's ops that move or reduce elements -===//

#include "analysis/models/Tosa.h"
#include "shapewright/rules/Layout.h"

#include "mlir/Dialect/Tosa/IR/TosaOps.h"

using namespace mlir;
using namespace mlir::tosa;
using namespace shapewright;
using namespace shapewright::models;
using rules::Shape;
using rules::ShapeRef;
using sym::Expr;

/// The entries of a !tosa.shape. Empty once the rule has failed.
static ShapeRef readShape(RuleContext &ctx, Value shape) {
  return stablehlo::readIntegers(ctx, shape, ctx.getShape(shape), "a shape");
}

/// MLIR writes -1 for a count that it does not know. Only the declared result
/// can then give the size.
static Expr getUnknownSize(RuleContext &ctx, unsigned axis) {
  ctx.markInexact();
  ShapedType declared = getRankedResult(ctx);
  return declared && axis < declared.getRank() && !declared.isDynamicDim(axis)
             ? Expr(declared.getDimSize(axis))
             : ctx.makeDataSize(0, axis);
}

static void inferReshape(tosa::ReshapeOp op, RuleContext &ctx) {
  Value input = op.getInput1();
  Shape shape(readShape(ctx, op.getShape()));
  if (ctx.hasRank(input)) {
    shape = rules::reshape(ctx, ctx.getShape(input), shape);
  } else {
    ctx.markInexact();
    if (Expr *open = llvm::find(shape, Expr(-1)); open != shape.end()) {
      // Any count that the other sizes divide checks them.
      rules::reshape(ctx, Expr(0), shape);
      *open = getUnknownSize(ctx, open - shape.begin());
    }
    rules::requireNonNegative(ctx, shape);
  }
  setReshaped(ctx, input, shape, ctx.getElementType(input));
}

static void inferConcat(tosa::ConcatOp op, RuleContext &ctx) {
  if (!ctx.check(!op.getInput1().empty(), "needs at least one input"))
    return;
  Type elementType = getElementLike(ctx, op->getOperand(0));
  if (requireOneRank(ctx, op.getInput1()))
    setConcatenated(ctx, op.getInput1(), op.getAxis(), elementType);
  else
    ctx.setElementType(0, elementType);
}

static void inferPad(tosa::PadOp op, RuleContext &ctx) {
  ShapeRef edges = readShape(ctx, op.getPadding());
  if (!ctx.check(edges.size() % 2 == 0, "the padding must come in pairs") ||
      !ctx.requireRank(op.getInput1(), std::ssize(edges) / 2))
    return;
  Shape shape(ctx.getShape(op.getInput1()));
  for (auto [axis, size] : llvm::enumerate(shape)) {
    ShapeRef pair = edges.slice(2 * axis, 2);
    if (llvm::is_contained(pair, Expr(-1))) {
      size = getUnknownSize(ctx, axis);
      continue;
    }
    for (Expr edge : pair)
      ctx.requireAtLeast(edge, 0, "padding must not be negative");
    size += sym::sum(pair);
  }
  ctx.setResult(0, shape, getElementLike(ctx, op.getInput1()));
}

/// A size of -1 takes the rest of its axis.
static void inferSlice(tosa::SliceOp op, RuleContext &ctx) {
  Value input = op.getInput1();
  ShapeRef starts = readShape(ctx, op.getStart());
  ShapeRef sizes = readShape(ctx, op.getSize());
  if (!rules::checkLength(ctx, sizes.size(), starts.size(), "the size") ||
      !ctx.requireRank(input, std::ssize(starts)))
    return;
  Shape limits;
  for (auto [room, start, size] :
       llvm::zip_equal(ctx.getShape(input), starts, sizes)) {
    limits.push_back(size == -1 ? room : start + size);
    if (start != 0 || limits.back() != room)
      ctx.requireAtLeast(limits.back() - start, 1, "a slice must not be empty");
  }
  Shape shape = rules::slice(ctx, ctx.getShape(input), starts, limits,
                             Shape(starts.size(), 1));
  ctx.setResult(0, shape, getElementLike(ctx, input));
  if (auto tensors = readElements(ctx, input, shape);
      tensors && rules::isConstant(starts))
    ctx.setContents(0, rules::sliceElements(tensors->front(), shape, starts));
}

static void inferTile(TileOp op, RuleContext &ctx) {
  ShapeRef multiples = readShape(ctx, op.getMultiples());
  if (!ctx.requireRank(op.getInput1(), std::ssize(multiples)))
    return;
  Shape shape(ctx.getShape(op.getInput1()));
  for (auto [axis, size, multiple] : llvm::enumerate(shape, multiples)) {
    if (multiple == -1)
      size = getUnknownSize(ctx, axis);
    else if (ctx.requireAtLeast(multiple, 1, "a multiple must be positive"))
      size *= multiple;
  }
  ctx.setResult(0, shape, getElementLike(ctx, op.getInput1()));
}

static void inferTranspose(tosa::TransposeOp op, RuleContext &ctx) {
  rules::Axes permutation(op.getPerms().begin(), op.getPerms().end());
  if (ctx.requireRank(op.getInput1(), std::ssize(permutation)))
    ctx.setResult(
        0, rules::transpose(ctx, ctx.getShape(op.getInput1()), permutation),
        getElementLike(ctx, op.getInput1()));
}

static void inferReverse(ReverseOp op, RuleContext &ctx) {
  Type elementType = getElementLike(ctx, op.getInput1());
  if (!requireRankOfResult(ctx, op.getInput1(), elementType))
    return;
  ShapeRef shape = ctx.getShape(op.getInput1());
  int64_t axis = op.getAxis();
  rules::checkAxis(ctx, axis, std::ssize(shape), "the axis");
  ctx.setResult(0, shape, elementType);
  if (auto tensors = readElements(ctx, op.getInput1(), shape))
    ctx.setContents(0, rules::reverseElements(tensors->front(), axis));
}

static void inferGather(tosa::GatherOp op, RuleContext &ctx) {
  if (!ctx.requireRank(op.getValues(), 3) ||
      !ctx.requireRank(op.getIndices(), 2))
    return;
  ShapeRef values = ctx.getShape(op.getValues());
  ShapeRef indices = ctx.getShape(op.getIndices());
  Shape shape = rules::unify(ctx, values[0], indices[0],
                             "values and indices must have one batch");
  shape.append({indices[1], values[2]});
  ctx.setResult(0, shape, getElementLike(ctx, op.getValues()));
}

static void inferScatter(tosa::ScatterOp op, RuleContext &ctx) {
  if (!ctx.requireRank(op.getValuesIn(), 3) ||
      !ctx.requireRank(op.getIndices(), 2) ||
      !ctx.requireRank(op.getInput(), 3))
    return;
  ShapeRef values = ctx.getShape(op.getValuesIn());
  ShapeRef indices = ctx.getShape(op.getIndices());
  ctx.requireEqual(values[0], indices[0],
                   "values and indices must have one batch");
  ctx.requireSameShape(ctx.getShape(op.getInput()),
                       {values[0], indices[1], values[2]},
                       "the input must hold one row for each index");
  ctx.requireAtMost(indices[1], values[1],
                    "no row may be written twice, so the indices must not "
                    "outnumber the rows");
  ctx.setResult(0, values, getElementLike(ctx, op.getValuesIn()));
}

//===----------------------------------------------------------------------===//
// Reductions
//===----------------------------------------------------------------------===//

static void setReduced(RuleContext &ctx, Value input, int64_t axis) {
  Type elementType = getElementLike(ctx, input);
  if (!requireRankOfResult(ctx, input, elementType))
    return;
  Shape shape =
      rules::reduce(ctx, ctx.getShape(input), axis, /*keepAxes=*/true);
  ctx.setResult(0, shape, elementType);

  bool isSum = isa<ReduceSumOp>(ctx.getOp());
  if (!isSum && !isa<ReduceProductOp>(ctx.getOp()))
    return;
  if (auto tensors = readElements(ctx, input, shape)) {
    rules::Elements totals;
    for (ShapeRef group : rules::groupElements(tensors->front(), axis))
      totals.push_back(isSum ? sym::sum(group) : sym::product(group));
    ctx.setContents(0, totals);
  }
}

template <typename Op>
static void inferReduce(Op op, RuleContext &ctx) {
  setReduced(ctx, op.getInput(), op.getAxis());
}

static void inferArgMax(ArgMaxOp op, RuleContext &ctx) {
  Type elementType = getDeclaredElement(ctx);
  if (!elementType || !elementType.isIntOrIndex())
    elementType = IntegerType::get(op.getContext(), 32);
  if (ShapedType declared = getRankedResult(ctx);
      declared && !ctx.hasRank(op.getInput()))
    ctx.requireRank(op.getInput(), declared.getRank() + 1);
  if (requireRankOfResult(ctx, op.getInput(), elementType))
    ctx.setResult(
        0,
        rules::reduce(ctx, ctx.getShape(op.getInput()), int64_t(op.getAxis())),
        elementType);
}

void models::addTosaLayoutRules(TosaRuleTable &table) {
  table.add<inferArgMax, ArgMaxOp>();
  table.add<inferConcat, tosa::ConcatOp>();
  table.add<inferGather, tosa::GatherOp>();
  table.add<inferPad, tosa::PadOp>();
  table.add<inferReduce<ReduceAllOp>, ReduceAllOp>();
  table.add<inferReduce<ReduceAnyOp>, ReduceAnyOp>();
  table.add<inferReduce<ReduceMaxOp>, ReduceMaxOp>();
  table.add<inferReduce<ReduceMinOp>, ReduceMinOp>();
  table.add<inferReduce<ReduceProductOp>, ReduceProductOp>();
  table.add<inferReduce<ReduceSumOp>, ReduceSumOp>();
  table.add<inferReshape, tosa::ReshapeOp>();
  table.add<inferReverse, ReverseOp>();
  table.add<inferScatter, tosa::ScatterOp>();
  table.add<inferSlice, tosa::SliceOp>();
  table.add<inferTile, TileOp>();
  table.add<inferTranspose, tosa::TransposeOp>();
}
