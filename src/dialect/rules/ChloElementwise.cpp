//===- ChloElementwise.cpp - Rules of CHLO's elementwise ops --------------===//

#include "dialect/rules/Chlo.h"
#include "dialect/rules/ElementTypes.h"
#include "dialect/rules/Evaluate.h"
#include "dialect/rules/Operands.h"
#include "shapewright/dialect/Chlo.h"
#include "shapewright/dialect/Stablehlo.h"
#include "shapewright/rules/Axes.h"
#include "shapewright/rules/Layout.h"

#include "mlir/IR/OwningOpRef.h"

using namespace mlir;
using namespace shapewright;
using namespace shapewright::chlo;
using rules::Shape;
using rules::ShapeRef;
using stablehlo::checkSameElementType;
using stablehlo::setBaselineResult;
using sym::Expr;

static Type getBoolType(Operation *op) {
  return IntegerType::get(op->getContext(), 1);
}

/// For a result of unknown rank. A quantised one declares its own scales.
static void setUnranked(RuleContext &ctx, Type type) {
  if (!stablehlo::isQuantized(type))
    ctx.setElementType(0, type);
}

//===----------------------------------------------------------------------===//
// Operands of one shape
//===----------------------------------------------------------------------===//

static void inferSameShape(RuleContext &ctx, ValueRange operands, Type type) {
  auto ranked =
      llvm::find_if(operands, [&](Value value) { return ctx.hasRank(value); });
  if (ranked == operands.end()) {
    if (operands.size() > 1)
      ctx.markInexact();
    return setUnranked(ctx, type);
  }
  for (Value operand : operands)
    ctx.requireRank(operand, ctx.getRank(*ranked));
  setBaselineResult(
      ctx, 0, stablehlo::requireOneShape(ctx, operands, "the operands"), type);
}

void chlo::inferElementwise(Operation *op, RuleContext &ctx) {
  checkSameElementType(ctx, op->getOperands(), "the operands");
  inferSameShape(ctx, op->getOperands(), ctx.getElementType(op->getOperand(0)));
}

void chlo::inferElementwiseTest(Operation *op, RuleContext &ctx) {
  inferSameShape(ctx, op->getOperands(), getBoolType(op));
}

void chlo::ConstantOp::inferShapes(RuleContext &ctx) {
  ctx.check(getType().hasStaticShape(), "a constant must have a static shape");
  ctx.setConstant(0, getValue());
}

void ConstantLikeOp::inferShapes(RuleContext &ctx) {
  inferSameShape(ctx, getOperand(), getValue().getType());
  auto integer = dyn_cast<IntegerAttr>(getValue());
  if (ctx.hasFailed() || !integer || !ctx.hasRank(getOperand()))
    return;
  ShapeRef shape = ctx.getShape(getOperand());
  std::optional<int64_t> number = integer.getValue().trySExtValue();
  if (number && rules::hasAtMostElements(shape, kMaxTrackedElements))
    ctx.setContents(
        0, rules::tabulate(shape, [&](rules::Index) { return Expr(*number); }));
}

//===----------------------------------------------------------------------===//
// Operands that broadcast
//===----------------------------------------------------------------------===//

/// The axes of a result of this rank that the operand's axes become: its last
/// ones, unless the op lists them for the operand of lower rank.
static rules::Axes getTargetAxes(RuleContext &ctx, Value operand,
                                 int64_t rank) {
  int64_t own = ctx.getRank(operand);
  auto listed =
      ctx.getOp()->getAttrOfType<DenseI64ArrayAttr>("broadcast_dimensions");
  if (!listed || own == rank || isa<BroadcastSelectOp>(ctx.getOp()))
    return llvm::to_vector<6>(llvm::seq(rank - own, rank));
  constexpr const char *name = "the list of broadcast axes";
  rules::checkLength(ctx, listed.size(), own, name);
  rules::checkAxes(ctx, listed, rank, name);
  return rules::Axes(listed.asArrayRef());
}

/// The StableHLO op that a broadcasting one applies, without operands and in no
/// block. Null if there is none.
static OwningOpRef<Operation *> makeAppliedOp(Operation *op) {
  StringRef verb = op->getName().stripDialect();
  verb.consume_front("broadcast_");
  std::optional<RegisteredOperationName> name = RegisteredOperationName::lookup(
      ("stablehlo." + verb).str(), op->getContext());
  if (!name)
    return nullptr;
  Operation *applied = Operation::create(OperationState(op->getLoc(), *name));
  if (auto compare = dyn_cast<BroadcastCompareOp>(op)) {
    auto twin = cast<stablehlo::CompareOp>(applied);
    twin.setComparisonDirection(compare.getComparisonDirection());
    twin.setCompareType(compare.getCompareType());
  }
  return applied;
}

static void followContents(RuleContext &ctx, ShapeRef shape,
                           ArrayRef<rules::Axes> axes) {
  Operation *op = ctx.getOp();
  std::optional<stablehlo::SmallTensors> operands =
      stablehlo::readElements(ctx, op->getOperands(), shape);
  OwningOpRef<Operation *> applied = operands ? makeAppliedOp(op) : nullptr;
  if (!operands || !applied)
    return;
  SmallVector<rules::Elements, 3> stretched;
  for (auto [operand, targets] : llvm::zip_equal(*operands, axes))
    stretched.push_back(rules::broadcastElements(operand, shape, targets));

  Type type = ctx.getElementType(op->getOperands().back());
  rules::Elements result;
  for (size_t i : llvm::seq(stretched.front().size())) {
    auto elements = llvm::map_to_vector<3>(
        stretched, [&](const rules::Elements &operand) { return operand[i]; });
    std::optional<Expr> element =
        stablehlo::evaluate(ctx, *applied, type, elements);
    if (!element)
      return;
    result.push_back(*element);
  }
  ctx.setContents(0, result);
}

static void inferBroadcastShape(RuleContext &ctx, Type type) {
  ValueRange operands = ctx.getOp()->getOperands();
  int64_t rank = 0;
  for (Value operand : operands) {
    if (!ctx.hasRank(operand)) {
      ctx.markInexact();
      return setUnranked(ctx, type);
    }
    rank = std::max(rank, ctx.getRank(operand));
  }
  Shape shape(rank, 1);
  SmallVector<rules::Axes, 3> axes;
  for (Value operand : operands) {
    axes.push_back(getTargetAxes(ctx, operand, rank));
    if (ctx.hasFailed())
      return;
    for (auto [axis, size] : llvm::zip(axes.back(), ctx.getShape(operand)))
      shape[axis] = rules::broadcastSize(ctx, shape[axis], size);
  }
  setBaselineResult(ctx, 0, shape, type);
  followContents(ctx, shape, axes);
}

void chlo::inferBroadcast(Operation *op, RuleContext &ctx) {
  checkSameElementType(ctx, op->getOperands(), "the operands");
  inferBroadcastShape(ctx, ctx.getElementType(op->getOperand(0)));
}

void BroadcastCompareOp::inferShapes(RuleContext &ctx) {
  checkSameElementType(ctx, getOperands(), "the operands");
  inferBroadcastShape(ctx, getBoolType(*this));
}

void BroadcastComplexOp::inferShapes(RuleContext &ctx) {
  Type part = ctx.getElementType(getLhs());
  ctx.check(isa<FloatType>(part), "the two parts must be floats");
  if (checkSameElementType(ctx, getOperands(), "the two parts"))
    inferBroadcastShape(ctx, ComplexType::get(part));
}

void BroadcastSelectOp::inferShapes(RuleContext &ctx) {
  checkSameElementType(ctx, getOperands().drop_front(), "the two choices");
  inferBroadcastShape(ctx, ctx.getElementType(getOnTrue()));
}
