//===- Shape.cpp - Rules for the shape dialect ----------------------------===//
//
// A shape is seen as a vector of its extents, a size as an index and a witness
// as a boolean. Whatever would make the dialect's error value is a requirement.
//
//===----------------------------------------------------------------------===//

#include "analysis/models/Integers.h"
#include "analysis/models/Models.h"
#include "analysis/models/Shaped.h"
#include "shapewright/rules/Arithmetic.h"

#include "mlir/Dialect/Shape/IR/Shape.h"

using namespace mlir;
using namespace mlir::shape;
using namespace shapewright;
using namespace shapewright::models;
using rules::Shape;
using rules::ShapeRef;
using sym::Cond;
using sym::Expr;

static Type viewShape(ShapeType type) {
  return getExtentTensorType(type.getContext());
}
static Type viewSize(SizeType type) {
  return IndexType::get(type.getContext());
}
static Type viewWitness(WitnessType type) {
  return IntegerType::get(type.getContext(), 1);
}
/// A tensor that does not say what its elements are.
static Type viewValueShape(ValueShapeType type) {
  return UnrankedTensorType::get(type);
}

/// The extents of each operand, if the rank of each is known.
static std::optional<SmallVector<ShapeRef>> readShapes(RuleContext &ctx) {
  SmallVector<ShapeRef> shapes;
  for (Value operand : ctx.getOp()->getOperands()) {
    std::optional<ShapeRef> extents = ctx.getSizes(operand);
    if (!extents)
      return std::nullopt;
    shapes.push_back(*extents);
  }
  return shapes;
}

/// `readShapes` for an op that requires something of them.
static std::optional<SmallVector<ShapeRef>> readConstrained(RuleContext &ctx) {
  std::optional<SmallVector<ShapeRef>> shapes = readShapes(ctx);
  if (!shapes)
    ctx.markInexact();
  return shapes;
}

/// The number of extents.
static Expr getLength(RuleContext &ctx, Value shape) {
  return sym::product(ctx.getShape(shape));
}

//===----------------------------------------------------------------------===//
// Making and reading shapes
//===----------------------------------------------------------------------===//

static void inferConstShape(ConstShapeOp op, RuleContext &ctx) {
  ctx.setConstant(0, op.getShape());
}

static void inferConstSize(ConstSizeOp op, RuleContext &ctx) {
  ctx.setConstant(0, op.getValueAttr());
}

static void inferShapeOf(ShapeOfOp op, RuleContext &ctx) {
  ShapedType declared = getRankedResult(ctx);
  if (!ctx.hasRank(op.getArg()) && declared && declared.hasStaticShape())
    ctx.requireRank(op.getArg(), declared.getNumElements());
  if (ctx.hasRank(op.getArg()))
    setVector(ctx, ctx.getShape(op.getArg()));
}

static void inferFromExtents(FromExtentsOp op, RuleContext &ctx) {
  setVector(ctx, readSizes(ctx, op.getExtents()));
}

static void inferValueAsShape(ValueAsShapeOp op, RuleContext &ctx) {
  if (std::optional<ShapeRef> extents = ctx.getSizes(op.getArg()))
    setVector(ctx, *extents);
  else if (ctx.hasRank(op.getArg()))
    ctx.setResult(0, getLength(ctx, op.getArg()));
}

static void inferWithShape(WithOp op, RuleContext &ctx) {
  std::optional<ShapeRef> extents = ctx.getSizes(op.getShape());
  if (!extents)
    ctx.markInexact();
  else if (ctx.requireRank(op.getOperand(), std::ssize(*extents)))
    ctx.requireSameShape(ctx.getShape(op.getOperand()), *extents,
                         "the value must have the shape it is given");
  if (ctx.hasRank(op.getOperand()))
    ctx.setResult(0, ctx.getShape(op.getOperand()));
}

static void inferShapeRank(shape::RankOp op, RuleContext &ctx) {
  ctx.setResult(0, {});
  ctx.setContentsFromSizes(0, getLength(ctx, op.getShape()));
}

static void inferGetExtent(GetExtentOp op, RuleContext &ctx) {
  Expr axis = ctx.getSize(op.getDim());
  if (!requireInBounds(ctx, op.getShape(), axis))
    return;
  if (std::optional<ShapeRef> extents = ctx.getContents(op.getShape()))
    setScalar(ctx, pick(ctx, *extents, axis));
}

static void inferNumElements(NumElementsOp op, RuleContext &ctx) {
  if (std::optional<ShapeRef> extents = ctx.getSizes(op.getShape()))
    setScalar(ctx, sym::product(*extents));
}

//===----------------------------------------------------------------------===//
// Computing with shapes
//===----------------------------------------------------------------------===//

static void inferConcat(shape::ConcatOp op, RuleContext &ctx) {
  setConcatenated(ctx, op->getOperands(), 0, {});
}

static void inferSplitAt(SplitAtOp op, RuleContext &ctx) {
  Expr rank = getLength(ctx, op.getOperand());
  Expr index = ctx.getSize(op.getIndex());
  if (!ctx.require(ge(index, -rank) && le(index, rank),
                   "the index must be within the rank", {index, rank}))
    return;
  Expr head = rules::choose(ctx, lt(index, 0), index + rank, index);
  ctx.setResult(0, head);
  ctx.setResult(1, rank - head);
  std::optional<int64_t> count = ctx.simplify(head).getConstant();
  std::optional<ShapeRef> extents = ctx.getContents(op.getOperand());
  if (count && extents) {
    ctx.setContents(0, extents->take_front(*count));
    ctx.setContents(1, extents->drop_front(*count));
  }
}

static Shape broadcastAll(RuleContext &ctx, ArrayRef<ShapeRef> shapes) {
  Shape result;
  for (ShapeRef shape : shapes)
    result = rules::broadcast(ctx, result, shape);
  return result;
}

static void inferBroadcast(BroadcastOp op, RuleContext &ctx) {
  if (auto shapes = readConstrained(ctx))
    return setVector(ctx, broadcastAll(ctx, *shapes));
  Expr rank = 0;
  for (Value shape : op.getShapes())
    rank = max(rank, getLength(ctx, shape));
  ctx.setResult(0, rank);
}

/// The operand of which most is known.
static Value getPlainest(RuleContext &ctx, ValueRange operands) {
  return *llvm::max_element(operands, [&](Value lhs, Value rhs) {
    return !ctx.getInfo(lhs).contents && ctx.getInfo(rhs).contents;
  });
}

static void requireAllEqual(RuleContext &ctx, ValueRange operands,
                            const Twine &rule) {
  if (operands.empty())
    return;
  for (Value operand : operands.drop_front())
    ctx.requireEqual(getLength(ctx, operands.front()), getLength(ctx, operand),
                     "the ranks must be equal");
  if (auto shapes = readConstrained(ctx))
    for (ShapeRef shape : llvm::drop_begin(*shapes))
      ctx.requireSameShape(shapes->front(), shape, rule);
}

static void inferMeet(MeetOp op, RuleContext &ctx) {
  Value plainest = getPlainest(ctx, op->getOperands());
  requireAllEqual(ctx, op->getOperands(),
                  op.getError().value_or("the operands must be equal"));
  ctx.forward(0, ctx.getInfo(plainest));
}

/// Where the operands differ, the result may be anything.
static void inferAny(AnyOp op, RuleContext &ctx) {
  if (!op.getInputs().empty())
    ctx.forward(0, ctx.getInfo(getPlainest(ctx, op.getInputs())));
}

static void inferReduce(shape::ReduceOp op, RuleContext &ctx) {
  std::optional<ShapeRef> extents = ctx.getSizes(op.getShape());
  if (!extents)
    return;
  Provenance provenance = ctx.getInfo(op.getShape()).provenance;
  SmallVector<ValueInfo, 2> carried;
  for (Value initial : op.getInitVals())
    carried.push_back(ctx.getInfo(initial));
  for (auto [position, extent] : llvm::enumerate(*extents)) {
    Expr axis = int64_t(position);
    SmallVector<ValueInfo> arguments = {
        {.shape = ShapeRef(), .contents = ShapeRef(axis)},
        {.shape = ShapeRef(),
         .contents = ShapeRef(extent),
         .provenance = provenance}};
    llvm::append_range(arguments, carried);
    carried = evaluateClosed(ctx, op.getRegion(), arguments);
    if (carried.size() != op->getNumResults())
      return;
  }
  for (auto [result, info] : llvm::enumerate(carried))
    ctx.forward(result, info);
}

//===----------------------------------------------------------------------===//
// Predicates and constraints
//===----------------------------------------------------------------------===//

static void inferShapeEq(ShapeEqOp, RuleContext &ctx) {
  std::optional<SmallVector<ShapeRef>> shapes = readShapes(ctx);
  if (!shapes)
    return;
  Cond equal = Cond::always();
  for (ShapeRef shape : *shapes) {
    equal = equal && Cond::get(shape.size() == shapes->front().size());
    for (auto [lhs, rhs] : llvm::zip(shapes->front(), shape))
      equal = equal && eq(lhs, rhs);
  }
  setScalar(ctx, rules::toFlag(ctx, equal));
}

static void inferIsBroadcastable(IsBroadcastableOp, RuleContext &ctx) {
  std::optional<SmallVector<ShapeRef>> shapes = readShapes(ctx);
  if (!shapes)
    return;
  Cond fits = Cond::always();
  for (auto [position, shape] : llvm::enumerate(*shapes))
    for (ShapeRef earlier : ArrayRef(*shapes).take_front(position))
      for (auto [lhs, rhs] :
           llvm::zip(llvm::reverse(earlier), llvm::reverse(shape)))
        fits = fits && (eq(lhs, rhs) || eq(lhs, 1) || eq(rhs, 1));
  setScalar(ctx, rules::toFlag(ctx, fits));
}

// A constraint stops the program where it fails, so its witness is true.

static void inferCstrBroadcastable(CstrBroadcastableOp, RuleContext &ctx) {
  if (auto shapes = readConstrained(ctx)) {
    broadcastAll(ctx, *shapes);
    setScalar(ctx, 1);
  }
}

static void inferCstrEq(CstrEqOp op, RuleContext &ctx) {
  requireAllEqual(ctx, op.getShapes(), "the shapes must be equal");
  if (readShapes(ctx))
    setScalar(ctx, 1);
}

static void inferCstrRequire(CstrRequireOp op, RuleContext &ctx) {
  ctx.requireAsserted(readCondition(ctx, op.getPred()), op.getMsg());
  setScalar(ctx, 1);
}

static void inferConstWitness(ConstWitnessOp op, RuleContext &ctx) {
  setScalar(ctx, int64_t(op.getPassing()));
}

static void inferAssumingAll(AssumingAllOp op, RuleContext &ctx) {
  Cond all = Cond::always();
  for (Value witness : op.getInputs()) {
    if (!ctx.getKnownContents(witness))
      return;
    all = all && readCondition(ctx, witness);
  }
  setScalar(ctx, rules::toFlag(ctx, all));
}

static void inferAssuming(AssumingOp op, RuleContext &ctx) {
  if (ctx.getKnownContents(op.getWitness()))
    ctx.require(readCondition(ctx, op.getWitness()), "the witness must pass");
  else
    ctx.markInexact();
  inferRunOnce(op, ctx);
}

static void addShapeRules(MLIRContext *context, ShapeDialect *dialect) {
  ShapeType::attachInterface<TensorViewModel<ShapeType, viewShape>>(*context);
  SizeType::attachInterface<TensorViewModel<SizeType, viewSize>>(*context);
  ValueShapeType::attachInterface<
      TensorViewModel<ValueShapeType, viewValueShape>>(*context);
  WitnessType::attachInterface<TensorViewModel<WitnessType, viewWitness>>(
      *context);

  RuleTable table(dialect);
  table.add<inferAny, AnyOp>();
  table.add<inferAssuming, AssumingOp>();
  table.add<inferAssumingAll, AssumingAllOp>();
  table.add<inferBinary<IntegerOp::Add>, shape::AddOp>();
  table.add<inferBinary<IntegerOp::FloorDivS>, shape::DivOp>();
  table.add<inferBinary<IntegerOp::MaxS>, shape::MaxOp>();
  table.add<inferBinary<IntegerOp::MinS>, shape::MinOp>();
  table.add<inferBinary<IntegerOp::Mul>, shape::MulOp>();
  table.add<inferBroadcast, BroadcastOp>();
  table.add<inferCast, DebugPrintOp, FromExtentTensorOp, IndexToSizeOp,
            SizeToIndexOp, ToExtentTensorOp>();
  table.add<inferConcat, shape::ConcatOp>();
  table.add<inferConstShape, ConstShapeOp>();
  table.add<inferConstSize, ConstSizeOp>();
  table.add<inferConstWitness, ConstWitnessOp>();
  table.add<inferCstrBroadcastable, CstrBroadcastableOp>();
  table.add<inferCstrEq, CstrEqOp>();
  table.add<inferCstrRequire, CstrRequireOp>();
  table.add<inferDim, shape::DimOp>();
  table.add<inferFromExtents, FromExtentsOp>();
  table.add<inferGetExtent, GetExtentOp>();
  table.add<inferIsBroadcastable, IsBroadcastableOp>();
  table.add<inferMeet, MeetOp>();
  table.add<inferNumElements, NumElementsOp>();
  table.add<inferReduce, shape::ReduceOp>();
  table.add<inferSameShapes, ValueOfOp>();
  table.add<inferShapeEq, ShapeEqOp>();
  table.add<inferShapeOf, ShapeOfOp>();
  table.add<inferShapeRank, shape::RankOp>();
  table.add<inferSplitAt, SplitAtOp>();
  table.add<inferValueAsShape, ValueAsShapeOp>();
  table.add<inferWithShape, WithOp>();
}

void shapewright::registerShapeRules(DialectRegistry &registry) {
  registry.insert<ShapeDialect>();
  registry.addExtension(addShapeRules);
}
