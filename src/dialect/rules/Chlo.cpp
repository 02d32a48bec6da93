//===- Chlo.cpp - Rules of CHLO's top_k, ragged_dot and scan --------------===//

#include "shapewright/dialect/Chlo.h"
#include "dialect/rules/Chlo.h"
#include "dialect/rules/Declared.h"
#include "dialect/rules/ElementTypes.h"
#include "dialect/rules/Operands.h"
#include "dialect/rules/Regions.h"
#include "shapewright/rules/Contract.h"

using namespace mlir;
using namespace shapewright;
using namespace shapewright::chlo;
using rules::AxesRef;
using rules::Shape;
using rules::ShapeRef;
using sym::Expr;

void TopKOp::inferShapes(RuleContext &ctx) {
  Type types[] = {ctx.getElementType(getOperand()),
                  IntegerType::get(getContext(), 32)};
  if (!ctx.hasRank(getOperand())) {
    ctx.markInexact();
    for (auto [result, type] : llvm::enumerate(types))
      ctx.setElementType(result, type);
    return;
  }
  Shape shape(ctx.getShape(getOperand()));
  if (!ctx.check(!shape.empty(), "the operand cannot be a scalar"))
    return;
  ctx.requireAtMost(getK(), shape.back(), "k must be at most the last size");
  shape.back() = getK();
  for (auto [result, type] : llvm::enumerate(types))
    ctx.setResult(result, shape, type);
}

//===----------------------------------------------------------------------===//
// ragged_dot
//
// One axis of the left operand is cut into groups. If that axis is
//   - free, each group meets its own slice of the right operand's group axis;
//   - contracted, each group gives one slice of a new first axis of the result;
//   - a batch axis, the groups change nothing.
//===----------------------------------------------------------------------===//

rules::Axes chlo::getGroupingAxes(RaggedDotDimensionNumbersAttr axes,
                                  int64_t rank, int64_t ragged) {
  AxesRef batch = axes.getLhsBatchingDimensions(),
          contracted = axes.getLhsContractingDimensions();
  rules::Axes order(batch);
  if (llvm::is_contained(contracted, ragged))
    llvm::append_range(order, contracted);
  else
    order.append(rules::getOtherAxes(rank, batch, contracted));
  order.erase(llvm::find(order, ragged), order.end());
  return order;
}

/// The place in the plain product of the right operand's group axis.
static int64_t findGroupAxis(RaggedDotDimensionNumbersAttr axes, int64_t rank,
                             int64_t productRank) {
  rules::Axes free = rules::getOtherAxes(rank, axes.getRhsBatchingDimensions(),
                                         axes.getRhsContractingDimensions());
  return productRank -
         (free.end() - llvm::find(free, axes.getRhsGroupDimensions().front()));
}

void RaggedDotOp::inferShapes(RuleContext &ctx) {
  RaggedDotDimensionNumbersAttr axes = getRaggedDotDimensionNumbers();
  rules::Contraction pairs{
      axes.getLhsBatchingDimensions(), axes.getRhsBatchingDimensions(),
      axes.getLhsContractingDimensions(), axes.getRhsContractingDimensions()};
  ShapeRef lhs = ctx.getShape(getLhs()), rhs = ctx.getShape(getRhs()),
           groups = ctx.getShape(getGroupSizes());
  AxesRef raggedAxes = axes.getLhsRaggedDimensions(),
          groupAxes = axes.getRhsGroupDimensions();
  stablehlo::checkPrecisions(ctx, getPrecisionConfigAttr());
  Shape shape = rules::contract(ctx, lhs, rhs, pairs);
  ctx.check(raggedAxes.size() == 1, "there must be one ragged axis");
  ctx.check(!groups.empty(), "the group sizes cannot be a scalar");
  rules::checkAxes(ctx, raggedAxes, std::ssize(lhs), "the ragged axis");
  rules::checkAxes(ctx, groupAxes, std::ssize(rhs), "the group axis");
  rules::checkDisjoint(ctx, groupAxes, "the group axis", pairs.rhsBatch,
                       "batching");
  if (!rules::checkDisjoint(ctx, groupAxes, "the group axis",
                            pairs.rhsContracted, "contraction"))
    return;

  int64_t ragged = raggedAxes.front();
  bool isContracted = llvm::is_contained(pairs.lhsContracted, ragged),
       isFree = !isContracted && !llvm::is_contained(pairs.lhsBatch, ragged);
  if (!ctx.check(groupAxes.size() == (isFree ? 1 : 0),
                 isFree ? "a free ragged axis needs one group axis"
                        : "only a free ragged axis takes a group axis"))
    return;
  if (groups.size() > 1)
    ctx.requireSameShape(
        groups.drop_back(),
        rules::getSizesAt(lhs, getGroupingAxes(axes, std::ssize(lhs), ragged)),
        "the group sizes must be batched like the left operand");
  if (isFree) {
    ctx.requireEqual(rhs[groupAxes.front()], groups.back(),
                     "the group axis must have one slice for each group");
    shape.erase(shape.begin() +
                findGroupAxis(axes, std::ssize(rhs), std::ssize(shape)));
  } else if (isContracted) {
    shape.insert(shape.begin(), groups.back());
  }
  ctx.setResult(0, shape);
}

//===----------------------------------------------------------------------===//
// scan
//
// The body takes a slice of each input and then the carries. It yields a slice
// of each output and then the next carries.
//===----------------------------------------------------------------------===//

/// Appends the shape of a slice of each input. Gives the number of steps, if
/// anything says it.
static std::optional<Expr> sliceInputs(RuleContext &ctx, ScanOp op,
                                       SmallVectorImpl<Shape> &slices) {
  std::optional<Expr> steps = op.getScanDimSize();
  int64_t axis = op.getDimension();
  for (Value input : op.getInputs()) {
    Shape &slice = slices.emplace_back(ctx.getShape(input));
    if (!rules::checkAxis(ctx, axis, std::ssize(slice), "the scanned axis"))
      break;
    if (!steps)
      steps = slice[axis];
    ctx.requireEqual(*steps, slice[axis], "the scanned sizes must be equal");
    slice.erase(slice.begin() + axis);
  }
  return steps;
}

/// What the body yields at every step. Empty if that is not known, as when a
/// carry changes its shape.
static SmallVector<ValueInfo, 2> evaluateSteps(RuleContext &ctx, ScanOp op,
                                               ArrayRef<ValueInfo> arguments) {
  SmallVector<ValueInfo, 2> yields =
      ctx.evaluateRegion(op.getBody(), arguments);
  size_t numCarries = op.getInits().size();
  auto isKept = [](const ValueInfo &next, const ValueInfo &first) {
    return next.shape == first.shape;
  };
  if (yields.empty() || !llvm::equal(ArrayRef(yields).take_back(numCarries),
                                     arguments.take_back(numCarries), isKept))
    return {};
  stablehlo::keepEvaluatedRegion(ctx);
  return yields;
}

void ScanOp::inferShapes(RuleContext &ctx) {
  auto [argumentTypes, yieldTypes] = stablehlo::getSignature(ctx, getBody());
  size_t numCarries = getInits().size(), numOutputs = getOutputs().size();
  ctx.check(getCarries().size() == numCarries,
            "there must be one carry for each initial value");
  ctx.check(argumentTypes.size() == getNumOperands(),
            "the body must take one argument for each operand");
  ctx.check(yieldTypes.size() == getNumResults() &&
                llvm::all_of(yieldTypes, llvm::IsaPred<RankedTensorType>),
            "the body must yield one ranked tensor for each result");
  SmallVector<Shape> shapes;
  std::optional<Expr> steps = sliceInputs(ctx, *this, shapes);
  if (ctx.hasFailed())
    return;
  for (Value init : getInits())
    shapes.emplace_back(ctx.getShape(init));

  SmallVector<ValueInfo> arguments;
  for (auto [index, operand, shape] : llvm::enumerate(getOperands(), shapes)) {
    arguments.push_back(
        {.shape = ShapeRef(shape), .elementType = ctx.getElementType(operand)});
    stablehlo::requireDeclared(ctx, arguments.back(), argumentTypes[index],
                               "argument " + Twine(index) + " of the body");
  }
  if (!stablehlo::checkTypes(ctx, yieldTypes.take_back(numCarries),
                             argumentTypes.take_back(numCarries),
                             "the next carries"))
    return;

  SmallVector<ValueInfo, 2> yields = evaluateSteps(ctx, *this, arguments);
  int64_t scanned = getDimension();
  for (unsigned result : llvm::seq(getNumResults())) {
    auto type = cast<RankedTensorType>(yieldTypes[result]);
    bool isOutput = result < numOutputs;
    auto getUnknown = [&](unsigned axis) {
      return ctx.makeDataSize(result, axis + (isOutput && axis >= scanned));
    };
    Shape shape = yields.empty()
                      ? stablehlo::readDeclaredShape(type, getUnknown)
                      : Shape(yields[result].shape.value_or(ShapeRef()));
    if (isOutput) {
      if (!rules::checkAxis(ctx, scanned, std::ssize(shape) + 1,
                            "the scanned axis"))
        return;
      if (!steps)
        steps = ctx.makeDataSize(result, scanned);
      shape.insert(shape.begin() + scanned, *steps);
    }
    ctx.setResult(result, shape, type.getElementType());
  }
}
