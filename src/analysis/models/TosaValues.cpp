//===- TosaValues.cpp - Rules for the ops that compute a !tosa.shape ------===//

#include "analysis/models/Integers.h"
#include "analysis/models/Tosa.h"

#include "mlir/Dialect/Tosa/IR/TosaOps.h"

using namespace mlir;
using namespace mlir::tosa;
using namespace shapewright;
using namespace shapewright::models;
using rules::Shape;
using rules::ShapeRef;
using sym::Expr;

static void inferConstShape(ConstShapeOp op, RuleContext &ctx) {
  // The shape of rank 0 may be spelt with one element.
  ShapedType declared = getRankedResult(ctx);
  if (declared && declared.getNumElements() == 0)
    setVector(ctx, {});
  else
    ctx.setConstant(0, op.getValuesAttr());
}

static void inferDim(tosa::DimOp op, RuleContext &ctx) {
  if (!ctx.hasRank(op.getInput1()))
    return ctx.markInexact();
  ShapeRef shape = ctx.getShape(op.getInput1());
  if (rules::checkAxis(ctx, op.getAxis(), std::ssize(shape), "the axis"))
    setVector(ctx, shape[op.getAxis()]);
}

static void inferConcat(ConcatShapeOp op, RuleContext &ctx) {
  if (op.getInput().empty())
    setVector(ctx, {});
  else
    setConcatenated(ctx, op.getInput(), 0, {});
}

static void inferSlice(SliceShapeOp op, RuleContext &ctx) {
  Expr start = ctx.getSize(op.getStart()), size = ctx.getSize(op.getSize());
  ctx.requireAtLeast(size, 1, "a slice must not be empty");
  Shape shape = rules::slice(ctx, ctx.getShape(op.getInput()), start,
                             start + size, Expr(1));
  ctx.setResult(0, shape);
  if (auto tensors = readElements(ctx, op.getInput(), shape);
      tensors && start.isConstant())
    ctx.setContents(0, rules::sliceElements(tensors->front(), shape, start));
}

static void inferEach(RuleContext &ctx,
                      function_ref<MaybeExpr(ShapeRef)> compute) {
  if (std::optional<Shape> shape = requireElementwise(ctx))
    mapElements(ctx, ctx.getOp()->getOperands(), *shape, compute);
}

template <Expr (*divide)(Expr, Expr)>
static void inferDivision(Operation *, RuleContext &ctx) {
  inferEach(ctx, [&](ShapeRef row) -> MaybeExpr {
    ctx.requireAtLeast(row[0], 0, "a dividend must not be negative");
    if (!ctx.requireAtLeast(row[1], 1, "a divisor must be positive"))
      return std::nullopt;
    return divide(row[0], row[1]);
  });
}

static void inferExp2(Exp2ShapeOp, RuleContext &ctx) {
  inferEach(ctx, [&](ShapeRef row) {
    ctx.requireAtLeast(row[0], 0, "an exponent must not be negative");
    return evaluate(ctx, IntegerOp::Shl, 1, row[0], 64);
  });
}

template <unsigned (*log2)(uint64_t)>
static void inferLog2(Operation *, RuleContext &ctx) {
  inferEach(ctx, [&](ShapeRef row) -> MaybeExpr {
    std::optional<int64_t> size = ctx.simplify(row[0]).getConstant();
    if (!ctx.requireAtLeast(row[0], 1, "a logarithm needs a positive size") ||
        !size)
      return std::nullopt;
    return int64_t(log2(*size));
  });
}

void models::addTosaValueRules(TosaRuleTable &table) {
  table.add<inferBinary<IntegerOp::Add>, AddShapeOp>();
  table.add<inferBinary<IntegerOp::MaxS>, MaxShapeOp>();
  table.add<inferBinary<IntegerOp::MinS>, MinShapeOp>();
  table.add<inferBinary<IntegerOp::Mul>, MulShapeOp>();
  table.add<inferBinary<IntegerOp::Sub>, SubShapeOp>();
  table.add<inferConcat, ConcatShapeOp>();
  table.add<inferConstShape, ConstShapeOp>();
  table.add<inferDim, tosa::DimOp>();
  table.add<inferDivision<sym::ceilDiv>, DivCeilShapeOp>();
  table.add<inferDivision<sym::floorDiv>, DivFloorShapeOp>();
  table.add<inferDivision<sym::mod>, ModShapeOp>();
  table.add<inferExp2, Exp2ShapeOp>();
  table.add<inferLog2<llvm::Log2_64>, Log2FloorShapeOp>();
  table.add<inferLog2<llvm::Log2_64_Ceil>, Log2CeilShapeOp>();
  table.add<inferSlice, SliceShapeOp>();
}
