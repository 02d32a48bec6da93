//===- Reductions.cpp - Rules of ops that apply a region ------------------===//

#include "dialect/rules/ElementTypes.h"
#include "dialect/rules/Evaluate.h"
#include "dialect/rules/Operands.h"
#include "dialect/rules/Regions.h"
#include "shapewright/dialect/Geometry.h"
#include "shapewright/dialect/Stablehlo.h"

using namespace mlir;
using namespace shapewright;
using namespace shapewright::stablehlo;
using rules::Shape;
using rules::ShapeRef;
using sym::Expr;

/// The op that is all of a reducer of scalars, if its order does not matter.
static Operation *matchCombiner(Block &body) {
  if (body.getNumArguments() != 2 || !llvm::hasNItems(body, 2))
    return nullptr;
  Operation *op = &body.front();
  bool combinesArguments =
      isa<AddOp, MulOp, MinOp, MaxOp, AndOp, OrOp, XorOp>(op) &&
      llvm::is_contained(op->getOperands(), body.getArgument(0)) &&
      llvm::is_contained(op->getOperands(), body.getArgument(1));
  return combinesArguments && body.back().getOperand(0).getDefiningOp() == op
             ? op
             : nullptr;
}

static void followReduction(RuleContext &ctx, ReduceOp op, ShapeRef shape,
                            Type type) {
  Value input = op.getInputs().front();
  if (!ctx.getInfo(input).contents || ctx.getElementType(input) != type)
    return;
  Operation *combiner = matchCombiner(op.getBody().front());
  std::optional<SmallTensors> operands =
      readElements(ctx, op.getOperands(), shape);
  if (!combiner || !operands || !operands->back().shape.empty())
    return;
  rules::Elements result;
  for (const rules::Elements &group :
       groupElements(operands->front(), op.getDimensions())) {
    Expr total = operands->back().elements.front();
    for (Expr element : group) {
      std::optional<Expr> next =
          evaluate(ctx, combiner, type, {total, element});
      if (!next || !next->isDefined())
        return;
      total = *next;
    }
    result.push_back(total);
  }
  ctx.setContents(0, result);
}

void ReduceOp::inferShapes(RuleContext &ctx) {
  // C1, C3
  Shape input = requireOneShape(ctx, getInputs(), "the inputs");
  checkNumResults(ctx, getInputs().size());
  // C4, C5, C7
  Shape shape = rules::reduce(ctx, input, getDimensions());
  // C2, C6, C8
  SmallVector<Type, 2> types =
      checkReducer(ctx, getBody(), getInputs(), getInitValues(), shape);
  for (auto [result, type] : llvm::enumerate(types))
    setBaselineResult(ctx, result, shape, type);
  if (types.size() == 1)
    followReduction(ctx, *this, shape, types.front());
}

void ScatterOp::inferShapes(RuleContext &ctx) {
  // C1, C3, C5
  Shape shape = requireOneShape(ctx, getInputs(), "the inputs");
  Shape updates = requireOneShape(ctx, getUpdates(), "the updates");
  checkNumResults(ctx, getInputs().size());
  // C6
  for (auto [input, update] : llvm::zip(getInputs(), getUpdates()))
    checkSameElementType(ctx, {input, update}, "an input and its update");
  // C2, C4, C7 to C22
  rules::requireScatter(ctx, shape, ctx.getShape(getScatterIndices()), updates,
                        getIndexing(getScatterDimensionNumbers()));
  // C23 to C25
  for (auto [result, type] :
       llvm::enumerate(checkReducer(ctx, getUpdateComputation(), getInputs())))
    setBaselineResult(ctx, result, shape, type);
}

void SortOp::inferShapes(RuleContext &ctx) {
  // C1, C3
  Shape shape = requireOneShape(ctx, getInputs(), "the inputs");
  checkNumResults(ctx, getInputs().size());
  // C4
  int64_t rank = std::ssize(shape), axis = getDimension();
  rules::checkAxis(ctx, -rank <= axis && axis < 0 ? axis + rank : axis, rank,
                   "the dimension");
  // C5
  SmallVector<Type, 4> compared;
  for (Value input : getInputs())
    compared.append(2, ctx.getElementType(input));
  checkPredicate(ctx, getComparator(), compared, "the comparator");
  // C2
  for (auto [result, input] : llvm::enumerate(getInputs()))
    setBaselineResult(ctx, result, shape, ctx.getElementType(input));
}

void MapOp::inferShapes(RuleContext &ctx) {
  // C1, C2
  Shape shape = requireOneShape(ctx, getInputs(), "the inputs");
  // C3
  constexpr const char *name = "the list of mapped axes";
  rules::checkLength(ctx, getDimensions().size(), shape.size(), name);
  rules::checkSortedAxes(ctx, getDimensions(), std::ssize(shape), name);
  // C4
  auto [arguments, results] = getSignature(ctx, getComputation());
  SmallVector<Type, 4> scalars;
  for (Value input : getInputs())
    scalars.push_back(RankedTensorType::get({}, ctx.getElementType(input)));
  checkTypes(ctx, arguments, scalars, "the arguments of the computation");
  auto scalar = results.size() == 1
                    ? dyn_cast<RankedTensorType>(results.front())
                    : nullptr;
  if (ctx.check(scalar && scalar.getRank() == 0,
                "the computation must yield one scalar"))
    setBaselineResult(ctx, 0, shape, scalar.getElementType());
}
