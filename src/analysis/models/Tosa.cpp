//===- Tosa.cpp - Rules for TOSA's elementwise ops and control flow -------===//

#include "analysis/models/Tosa.h"

#include "analysis/models/Integers.h"
#include "shapewright/rules/Arithmetic.h"

#include "mlir/Dialect/Quant/IR/QuantTypes.h"
#include "mlir/Dialect/Tosa/IR/TosaOps.h"

using namespace mlir;
using namespace mlir::tosa;
using namespace shapewright;
using namespace shapewright::models;
using rules::Shape;
using rules::ShapeRef;
using sym::Cond;
using sym::Expr;

Type models::getDeclaredElement(RuleContext &ctx) {
  auto type = dyn_cast<TensorType>(ctx.getOp()->getResult(0).getType());
  return type ? type.getElementType() : Type();
}

Type models::getElementLike(RuleContext &ctx, Value operand) {
  Type type = ctx.getElementType(operand), declared = getDeclaredElement(ctx);
  return declared != type && isa_and_present<quant::QuantizedType>(declared) &&
                 isa<quant::QuantizedType>(type)
             ? declared
             : type;
}

Type models::getElementAmong(RuleContext &ctx, ArrayRef<Type> allowed) {
  Type declared = getDeclaredElement(ctx);
  return llvm::is_contained(allowed, declared) ||
                 isa_and_present<quant::QuantizedType>(declared)
             ? declared
             : allowed.front();
}

bool models::requireRankOfResult(RuleContext &ctx, Value input,
                                 Type elementType) {
  if (ctx.hasRank(input) || requireOneRank(ctx, input))
    return true;
  ctx.markInexact();
  ctx.setElementType(0, elementType);
  return false;
}

//===----------------------------------------------------------------------===//
// Elementwise ops
//===----------------------------------------------------------------------===//

/// The result has the shape of the first operand. Returns that shape.
static std::optional<ShapeRef> setLikeInput(RuleContext &ctx,
                                            Type elementType) {
  Value input = ctx.getOp()->getOperand(0);
  if (!requireRankOfResult(ctx, input, elementType))
    return std::nullopt;
  ShapeRef shape = ctx.getShape(input);
  ctx.setResult(0, shape, elementType);
  return shape;
}

static void inferLikeInput(Operation *op, RuleContext &ctx) {
  setLikeInput(ctx, getElementLike(ctx, op->getOperand(0)));
}

static void inferUnary(RuleContext &ctx, Type elementType,
                       function_ref<MaybeExpr(Expr)> compute) {
  if (std::optional<ShapeRef> shape = setLikeInput(ctx, elementType))
    mapElements(ctx, ctx.getOp()->getOperand(0), *shape,
                [&](ShapeRef row) { return compute(row[0]); });
}

static void inferAbs(AbsOp op, RuleContext &ctx) {
  inferUnary(ctx, getElementLike(ctx, op.getInput1()),
             [&](Expr x) { return rules::abs(ctx, x); });
}

static void inferNot(Operation *op, RuleContext &ctx) {
  Type type = getElementLike(ctx, op->getOperand(0));
  inferUnary(ctx, type, [&](Expr x) {
    return type.isInteger(1) ? rules::toFlag(ctx, !isTrue(x)) : -x - 1;
  });
}

/// Narrower integers have zero points, and saturate.
static void inferNegate(NegateOp op, RuleContext &ctx) {
  Type type = getElementLike(ctx, op.getInput1());
  inferUnary(ctx, type, [&](Expr x) {
    return getWidth(type) >= 32 ? MaybeExpr(-x) : std::nullopt;
  });
}

static void inferClamp(ClampOp op, RuleContext &ctx) {
  Type type = getElementLike(ctx, op.getInput());
  auto low = dyn_cast<IntegerAttr>(op.getMinVal());
  auto high = dyn_cast<IntegerAttr>(op.getMaxVal());
  inferUnary(ctx, type, [&](Expr x) -> MaybeExpr {
    if (!low || !high || !type.isSignlessInteger() || type.isInteger(1))
      return std::nullopt;
    return rules::clamp(ctx, x, low.getValue().getSExtValue(),
                        high.getValue().getSExtValue());
  });
}

static void inferConvert(tosa::CastOp, RuleContext &ctx) {
  Type type = getDeclaredElement(ctx);
  inferUnary(ctx, type, [&](Expr x) {
    return type && type.isInteger(1) ? rules::toFlag(ctx, isTrue(x)) : x;
  });
}

static void inferTable(TableOp op, RuleContext &ctx) {
  Type input = ctx.getElementType(op.getInput1());
  Type output = getDeclaredElement(ctx);
  if (input.isSignlessInteger(8) || input.isSignlessInteger(16)) {
    bool interpolates = input.isInteger(16);
    output = getElementAmong(
        ctx, interpolates ? IntegerType::get(op.getContext(), 32) : input);
    if (ctx.requireRank(op.getTable(), 1))
      ctx.requireEqual(ctx.getShape(op.getTable())[0], interpolates ? 513 : 256,
                       "the table must cover the range of the input");
  }
  setLikeInput(ctx, output);
}

static void inferRescale(RescaleOp op, RuleContext &ctx) {
  std::optional<ShapeRef> shape = setLikeInput(ctx, {});
  if (op.getPerChannel() && (!shape || shape->empty()))
    return;
  Expr count = op.getPerChannel() && shape ? shape->back() : Expr(1);
  for (Value scales : op->getOperands().slice(1, 2))
    if (ctx.requireRank(scales, 1))
      ctx.requireEqual(ctx.getShape(scales)[0], count,
                       "there must be a multiplier and a shift for each "
                       "channel that is scaled by itself");
}

/// The first `count` operands have one rank, and broadcast to the result.
static std::optional<Shape> setBroadcast(RuleContext &ctx, unsigned count,
                                         Type elementType) {
  ValueRange operands = ctx.getOp()->getOperands().take_front(count);
  if (!requireOneRank(ctx, operands)) {
    ctx.setElementType(0, elementType);
    return std::nullopt;
  }
  Shape shape(ctx.getShape(operands.front()));
  for (Value operand : operands.drop_front())
    shape = rules::broadcast(ctx, shape, ctx.getShape(operand));
  ctx.setResult(0, shape, elementType);
  return shape;
}

static void inferPair(Operation *op, RuleContext &ctx) {
  setBroadcast(ctx, 2, getElementLike(ctx, op->getOperand(0)));
}

template <IntegerOp kind>
static void inferIntegerPair(Operation *op, RuleContext &ctx) {
  if (auto shape = setBroadcast(ctx, 2, getElementLike(ctx, op->getOperand(0))))
    mapIntegers(ctx, kind, *shape);
}

static void inferShiftRight(ArithmeticRightShiftOp op, RuleContext &ctx) {
  if (op.getRound())
    inferPair(op, ctx);
  else
    inferIntegerPair<IntegerOp::ShrS>(op, ctx);
}

/// A product of integers is widened, by default to 32 bits.
static void inferMul(tosa::MulOp op, RuleContext &ctx) {
  Type type = getElementLike(ctx, op.getInput1());
  if (Type declared = getDeclaredElement(ctx); isa<IntegerType>(type))
    type =
        isa_and_present<IntegerType>(declared)
            ? declared
            : IntegerType::get(op.getContext(), std::max(getWidth(type), 32u));
  std::optional<Shape> shape = setBroadcast(ctx, 2, type);
  std::optional<ShapeRef> shift = ctx.getInfo(op.getShift()).contents;
  if (shape && shift && *shift == ShapeRef(Expr(0)))
    mapIntegers(ctx, IntegerOp::Mul, *shape);
}

template <arith::CmpIPredicate predicate>
static void inferComparison(Operation *op, RuleContext &ctx) {
  if (auto shape = setBroadcast(ctx, 2, IntegerType::get(op->getContext(), 1)))
    mapComparison(ctx, predicate, *shape);
}

static void inferSelect(tosa::SelectOp op, RuleContext &ctx) {
  if (auto shape = setBroadcast(ctx, 3, getElementLike(ctx, op.getInput2())))
    mapSelection(ctx, *shape);
}

//===----------------------------------------------------------------------===//
// Constants, variables and control flow
//===----------------------------------------------------------------------===//

/// A quantised constant spells its elements in the type that stores them.
static void inferConst(ConstOp op, RuleContext &ctx) {
  ElementsAttr values = op.getValuesAttr();
  if (isa_and_present<quant::QuantizedType>(getDeclaredElement(ctx)))
    ctx.setResult(0, rules::toShape(values.getShapedType().getShape()));
  else
    ctx.setConstant(0, values);
}

/// Null if the op names no variable.
static RankedTensorType findVariableType(Operation *op, StringAttr name) {
  auto variable = SymbolTable::lookupNearestSymbolFrom<VariableOp>(op, name);
  return variable ? getVariableType(variable) : RankedTensorType();
}

static void inferVariableRead(VariableReadOp op, RuleContext &ctx) {
  if (RankedTensorType type = findVariableType(op, op.getNameAttr()))
    ctx.setResult(0, makeDataShape(ctx, type), type.getElementType());
}

static void inferVariableWrite(VariableWriteOp op, RuleContext &ctx) {
  RankedTensorType type = findVariableType(op, op.getNameAttr());
  if (!type || !ctx.requireRank(op.getInput1(), type.getRank()))
    return;
  for (auto [size, wanted] :
       llvm::zip_equal(ctx.getShape(op.getInput1()), type.getShape()))
    if (ShapedType::isStatic(wanted))
      ctx.requireEqual(size, wanted, "a variable must keep its shape");
}

static void inferIf(tosa::IfOp op, RuleContext &ctx) {
  if (ctx.hasRank(op.getCondition()))
    for (Expr size : ctx.getShape(op.getCondition()))
      ctx.requireEqual(size, 1, "the condition must be one element");
  Cond cond = readCondition(ctx, op.getCondition());
  ctx.inferBranches({{&op.getThenGraph(), cond, op.getInputList()},
                     {&op.getElseGraph(), !cond, op.getInputList()}});
}

static void inferWhile(tosa::WhileOp op, RuleContext &ctx) {
  ctx.inferLoop(
      WhileLoop{&op.getCondGraph(), &op.getBodyGraph(), op.getInputList()});
}

static Type viewShape(shapeType type) {
  return RankedTensorType::get(type.getRank(),
                               IndexType::get(type.getContext()));
}

static void addTosaRules(MLIRContext *context, TosaDialect *dialect) {
  shapeType::attachInterface<TensorViewModel<shapeType, viewShape>>(*context);

  using arith::CmpIPredicate;
  TosaRuleTable table(dialect);
  table.add<inferAbs, AbsOp>();
  table.add<inferCast, IdentityOp>();
  table.add<inferClamp, ClampOp>();
  table.add<inferComparison<CmpIPredicate::eq>, EqualOp>();
  table.add<inferComparison<CmpIPredicate::sge>, GreaterEqualOp>();
  table.add<inferComparison<CmpIPredicate::sgt>, GreaterOp>();
  table.add<inferConst, ConstOp>();
  table.add<inferConvert, tosa::CastOp>();
  table.add<inferElementwise, ApplyScaleOp>();
  table.add<inferIf, tosa::IfOp>();
  table.add<inferIntegerPair<IntegerOp::Add>, tosa::AddOp>();
  table.add<inferIntegerPair<IntegerOp::And>, BitwiseAndOp, LogicalAndOp>();
  table.add<inferIntegerPair<IntegerOp::DivS>, IntDivOp>();
  table.add<inferIntegerPair<IntegerOp::MaxS>, MaximumOp>();
  table.add<inferIntegerPair<IntegerOp::MinS>, MinimumOp>();
  table.add<inferIntegerPair<IntegerOp::Or>, BitwiseOrOp, LogicalOrOp>();
  table.add<inferIntegerPair<IntegerOp::Shl>, LogicalLeftShiftOp>();
  table.add<inferIntegerPair<IntegerOp::ShrU>, LogicalRightShiftOp>();
  table.add<inferIntegerPair<IntegerOp::Sub>, tosa::SubOp>();
  table.add<inferIntegerPair<IntegerOp::Xor>, BitwiseXorOp, LogicalXorOp>();
  table.add<inferLikeInput, CeilOp, ClzOp, CosOp, ErfOp, ExpOp, FloorOp, LogOp,
            ReciprocalOp, RsqrtOp, SigmoidOp, SinOp, TanhOp>();
  table.add<inferMul, tosa::MulOp>();
  table.add<inferNegate, NegateOp>();
  table.add<inferNot, BitwiseNotOp, LogicalNotOp>();
  table.add<inferPair, PowOp>();
  table.add<inferRescale, RescaleOp>();
  table.add<inferSelect, tosa::SelectOp>();
  table.add<inferShiftRight, ArithmeticRightShiftOp>();
  table.add<inferTable, TableOp>();
  table.add<inferUnknown, CustomOp>();
  table.add<inferVariableRead, VariableReadOp>();
  table.add<inferVariableWrite, VariableWriteOp>();
  table.add<inferWhile, tosa::WhileOp>();
  addTosaLayoutRules(table);
  addTosaTensorRules(table);
  addTosaValueRules(table);
}

void shapewright::registerTosaRules(DialectRegistry &registry) {
  registry.insert<TosaDialect>();
  registry.addExtension(addTosaRules);
}
