//===- Arith.cpp - Rules for arith, index, math and complex ---------------===//

#include "analysis/Symbols.h"
#include "analysis/models/Integers.h"
#include "analysis/models/Models.h"
#include "shapewright/rules/Arithmetic.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Complex/IR/Complex.h"
#include "mlir/Dialect/Index/IR/IndexDialect.h"
#include "mlir/Dialect/Index/IR/IndexOps.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace shapewright;
using namespace shapewright::models;
using rules::Shape;
using rules::ShapeRef;
using sym::Cond;
using sym::Expr;

template <typename Op>
static void inferConstant(Op op, RuleContext &ctx) {
  if (!isa<VectorType>(op->getResult(0).getType()))
    ctx.setConstant(0, op.getValueAttr());
}

template <typename Op>
static void inferComparison(Op op, RuleContext &ctx) {
  arith::CmpIPredicate predicate;
  // The two dialects number their predicates alike.
  if constexpr (std::is_same_v<Op, index::CmpOp>)
    predicate = static_cast<arith::CmpIPredicate>(op.getPred());
  else
    predicate = op.getPredicate();
  if (std::optional<Shape> shape = requireElementwise(ctx))
    mapComparison(ctx, predicate, *shape);
}

/// `compute` takes an element and its width.
static void inferUnary(Operation *op, RuleContext &ctx,
                       function_ref<MaybeExpr(Expr, unsigned)> compute) {
  unsigned width = getWidth(ctx.getElementType(op->getOperand(0)));
  if (std::optional<Shape> shape = requireElementwise(ctx))
    mapElements(ctx, op->getOperands(), *shape,
                [&](ShapeRef row) { return compute(row[0], width); });
}

static void inferSignedCast(Operation *op, RuleContext &ctx) {
  inferUnary(op, ctx, toSigned);
}

static void inferUnsignedCast(Operation *op, RuleContext &ctx) {
  unsigned to = getWidth(getElementTypeOrSelf(op->getResult(0)));
  inferUnary(op, ctx, [&](Expr value, unsigned from) {
    return from < to ? toUnsigned(ctx, value, from) : value;
  });
}

static void inferAbs(Operation *op, RuleContext &ctx) {
  inferUnary(op, ctx,
             [&](Expr value, unsigned) { return rules::abs(ctx, value); });
}

static void inferPower(Operation *op, RuleContext &ctx) {
  if (std::optional<Shape> shape = requireElementwise(ctx))
    mapElements(ctx, op->getOperands(), *shape, [&](ShapeRef row) {
      return rules::power(ctx, row[0], row[1]);
    });
}

/// One condition picks a whole operand, so the two need not have one shape.
static void selectWhole(arith::SelectOp op, RuleContext &ctx) {
  Cond cond = ctx.getFacts().simplify(readCondition(ctx, op.getCondition()));
  bool mayWrap = ctx.getInfo(op.getCondition()).provenance == Provenance::Data;
  if (!mayWrap && (cond.isAlways() || cond.isNever()))
    return ctx.forward(0, ctx.getInfo(cond.isAlways() ? op.getTrueValue()
                                                      : op.getFalseValue()));

  std::optional<ShapeRef> ifTrue = ctx.getInfo(op.getTrueValue()).shape;
  std::optional<ShapeRef> ifFalse = ctx.getInfo(op.getFalseValue()).shape;
  if (!ifTrue || !ifFalse || ifTrue->size() != ifFalse->size())
    return;
  bool isKnown = isOverInputs(cond) && !cond.isAlways() && !cond.isNever();
  Shape shape;
  for (auto [axis, first, second] : llvm::enumerate(*ifTrue, *ifFalse))
    shape.push_back(ctx.getFacts().provesEqual(first, second) ? first
                    : isKnown ? select(cond, first, second)
                              : ctx.makeDataSize(0, axis));
  ctx.setResult(0, shape, ctx.getElementType(op.getTrueValue()));
  if (*ifTrue == *ifFalse)
    mapSelection(ctx, shape);
}

static void inferSelect(arith::SelectOp op, RuleContext &ctx) {
  if (!isa<ShapedType>(op.getCondition().getType()) &&
      !op.getTrueValue().getType().isIntOrIndexOrFloat())
    return selectWhole(op, ctx);
  if (std::optional<Shape> shape = requireElementwise(ctx))
    mapSelection(ctx, *shape);
}

static bool isAny(OperationName) { return true; }

static void addArithRules(MLIRContext *, arith::ArithDialect *dialect) {
  using namespace arith;
  RuleTable table(dialect);
  table.add<inferConstant<ConstantOp>, ConstantOp>();
  table.add<inferBinary<IntegerOp::Add>, AddIOp>();
  table.add<inferBinary<IntegerOp::Sub>, SubIOp>();
  table.add<inferBinary<IntegerOp::Mul>, MulIOp>();
  table.add<inferBinary<IntegerOp::And>, AndIOp>();
  table.add<inferBinary<IntegerOp::Or>, OrIOp>();
  table.add<inferBinary<IntegerOp::Xor>, XOrIOp>();
  table.add<inferBinary<IntegerOp::Shl>, ShLIOp>();
  table.add<inferBinary<IntegerOp::ShrS>, ShRSIOp>();
  table.add<inferBinary<IntegerOp::ShrU>, ShRUIOp>();
  table.add<inferBinary<IntegerOp::MaxS>, MaxSIOp>();
  table.add<inferBinary<IntegerOp::MaxU>, MaxUIOp>();
  table.add<inferBinary<IntegerOp::MinS>, MinSIOp>();
  table.add<inferBinary<IntegerOp::MinU>, MinUIOp>();
  table.add<inferBinary<IntegerOp::DivS>, DivSIOp>();
  table.add<inferBinary<IntegerOp::DivU>, DivUIOp>();
  table.add<inferBinary<IntegerOp::CeilDivS>, CeilDivSIOp>();
  table.add<inferBinary<IntegerOp::CeilDivU>, CeilDivUIOp>();
  table.add<inferBinary<IntegerOp::FloorDivS>, FloorDivSIOp>();
  table.add<inferBinary<IntegerOp::RemS>, RemSIOp>();
  table.add<inferBinary<IntegerOp::RemU>, RemUIOp>();
  table.add<inferComparison<CmpIOp>, CmpIOp>();
  table.add<inferSignedCast, ExtSIOp, IndexCastOp, TruncIOp>();
  table.add<inferUnsignedCast, ExtUIOp, IndexCastUIOp>();
  table.add<inferSelect, SelectOp>();
  table.addWhere<inferElementwise>(isAny);
}

static void addIndexRules(MLIRContext *, index::IndexDialect *dialect) {
  using namespace mlir::index;
  RuleTable table(dialect);
  table.add<inferConstant<ConstantOp>, ConstantOp>();
  table.add<inferConstant<BoolConstantOp>, BoolConstantOp>();
  table.add<inferBinary<IntegerOp::Add>, AddOp>();
  table.add<inferBinary<IntegerOp::Sub>, SubOp>();
  table.add<inferBinary<IntegerOp::Mul>, MulOp>();
  table.add<inferBinary<IntegerOp::And>, AndOp>();
  table.add<inferBinary<IntegerOp::Or>, OrOp>();
  table.add<inferBinary<IntegerOp::Xor>, XOrOp>();
  table.add<inferBinary<IntegerOp::Shl>, ShlOp>();
  table.add<inferBinary<IntegerOp::ShrS>, ShrSOp>();
  table.add<inferBinary<IntegerOp::ShrU>, ShrUOp>();
  table.add<inferBinary<IntegerOp::MaxS>, MaxSOp>();
  table.add<inferBinary<IntegerOp::MaxU>, MaxUOp>();
  table.add<inferBinary<IntegerOp::MinS>, MinSOp>();
  table.add<inferBinary<IntegerOp::MinU>, MinUOp>();
  table.add<inferBinary<IntegerOp::DivS>, DivSOp>();
  table.add<inferBinary<IntegerOp::DivU>, DivUOp>();
  table.add<inferBinary<IntegerOp::CeilDivS>, CeilDivSOp>();
  table.add<inferBinary<IntegerOp::CeilDivU>, CeilDivUOp>();
  table.add<inferBinary<IntegerOp::FloorDivS>, FloorDivSOp>();
  table.add<inferBinary<IntegerOp::RemS>, RemSOp>();
  table.add<inferBinary<IntegerOp::RemU>, RemUOp>();
  table.add<inferComparison<CmpOp>, CmpOp>();
  table.add<inferSignedCast, CastSOp>();
  table.add<inferUnsignedCast, CastUOp>();
  table.add<inferDeclared, SizeOfOp>();
}

static void addMathRules(MLIRContext *, math::MathDialect *dialect) {
  RuleTable table(dialect);
  table.add<inferAbs, math::AbsIOp>();
  table.add<inferPower, math::IPowIOp>();
  table.addWhere<inferElementwise>(isAny);
}

static void addComplexRules(MLIRContext *, complex::ComplexDialect *dialect) {
  RuleTable(dialect).addWhere<inferElementwise>(isAny);
}

void shapewright::registerArithRules(DialectRegistry &registry) {
  registry.insert<arith::ArithDialect, complex::ComplexDialect,
                  index::IndexDialect, math::MathDialect>();
  registry.addExtension(addArithRules);
  registry.addExtension(addComplexRules);
  registry.addExtension(addIndexRules);
  registry.addExtension(addMathRules);
}
