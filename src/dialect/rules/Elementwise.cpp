//===- Elementwise.cpp - Rules of elementwise ops -------------------------===//

#include "dialect/rules/ElementTypes.h"
#include "dialect/rules/Evaluate.h"
#include "dialect/rules/Operands.h"
#include "shapewright/dialect/Stablehlo.h"

#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace shapewright;
using namespace shapewright::stablehlo;
using rules::Shape;
using rules::ShapeRef;
using sym::Expr;

/// Gives the result the op's value at each place. A scalar operand counts at
/// all.
static void followContents(RuleContext &ctx, ShapeRef shape) {
  Operation *op = ctx.getOp();
  std::optional<SmallTensors> operands =
      readElements(ctx, op->getOperands(), shape);
  if (!operands)
    return;
  Type type = ctx.getElementType(op->getOperands().back());
  rules::Elements result;
  for (int64_t i = 0, count = sym::product(shape).getConstant().value_or(0);
       i < count; ++i) {
    SmallVector<Expr, 3> elements;
    for (const rules::SmallTensor &operand : *operands)
      elements.push_back(operand.elements[operand.shape.empty() ? 0 : i]);
    std::optional<Expr> element = evaluate(ctx, op, type, elements);
    if (!element)
      return;
    result.push_back(*element);
  }
  ctx.setContents(0, result);
}

void stablehlo::inferElementwise(Operation *op, RuleContext &ctx) {
  // C1
  Shape shape = requireOneShape(ctx, op->getOperands(), "the operands");
  Type lhs = ctx.getElementType(op->getOperands().front()),
       rhs = ctx.getElementType(op->getOperands().back());
  if (isa<AddOp>(op) && (isQuantized(lhs) || isQuantized(rhs))) {
    checkQuantizedSum(ctx, lhs, rhs, getDeclaredElementType(ctx));
    ctx.setResult(0, shape);
    return;
  }
  checkSameElementType(ctx, lhs, rhs, "the operands");
  setBaselineResult(ctx, 0, shape, lhs);
  if (isa<IntegerType>(lhs))
    followContents(ctx, shape);
}

//===----------------------------------------------------------------------===//
// Ops that change the element type
//===----------------------------------------------------------------------===//

void ConvertOp::inferShapes(RuleContext &ctx) {
  Type from = ctx.getElementType(getOperand()),
       to = getDeclaredElementType(ctx);
  ctx.check(!isQuantized(from) && !isQuantized(to),
            "cannot convert quantised values; uniform_quantize and "
            "uniform_dequantize do");
  ShapeRef shape = ctx.getShape(getOperand());
  ctx.setResult(0, shape); // C1

  if (!isa<IntegerType>(to))
    return;
  if (isa<IntegerType>(from))
    return followContents(ctx, shape);
  // A float saturates where an integer wraps, so only wide results are
  // followed.
  if (!(to.isSignlessInteger(32) || to.isSignlessInteger(64)) ||
      !rules::hasAtMostElements(shape, kMaxTrackedElements))
    return;
  rules::Elements result;
  for (int64_t i = 0, count = sym::product(shape).getConstant().value_or(0);
       i < count; ++i) {
    std::optional<Expr> element = evaluateTruncated(ctx, getOperand(), i);
    if (!element ||
        !llvm::isIntN(getBitWidth(to), element->getConstant().value_or(0)))
      return;
    result.push_back(*element);
  }
  ctx.setContents(0, result);
}

void BitcastConvertOp::inferShapes(RuleContext &ctx) {
  Type from = ctx.getElementType(getOperand()),
       to = getDeclaredElementType(ctx);
  // C2
  ctx.check(isa<ComplexType>(from) == isa<ComplexType>(to),
            "operand and result must both be complex if one is");
  // C1
  auto [narrow, wide] = std::minmax({getBitWidth(from), getBitWidth(to)});
  if (!ctx.check(
          narrow > 0 && wide % narrow == 0,
          llvm::formatv("the width of one of {0} and {1} must divide the other",
                        from, to)))
    return;
  Shape shape(ctx.getShape(getOperand()));
  if (getBitWidth(to) < wide) {
    shape.push_back(wide / narrow);
  } else if (getBitWidth(from) < wide) {
    if (!ctx.check(!shape.empty(),
                   "a scalar has too few bits for a wider element"))
      return;
    ctx.requireEqual(shape.pop_back_val(), wide / narrow,
                     "the last axis must fill one element of the result");
  }
  ctx.setResult(0, shape);
  if (narrow == wide)
    if (std::optional<SmallTensors> operands =
            readElements(ctx, getOperand(), shape))
      ctx.setContents(0, operands->front().elements);
}

/// The rule of an op that gives a real number for a complex one.
static void inferRealPart(RuleContext &ctx, Value operand) {
  Type type = ctx.getElementType(operand);
  if (auto complex = dyn_cast<ComplexType>(type))
    type = complex.getElementType();
  setBaselineResult(ctx, 0, ctx.getShape(operand), type); // C1, C2
}

void AbsOp::inferShapes(RuleContext &ctx) {
  inferRealPart(ctx, getOperand());
  followContents(ctx, ctx.getShape(getOperand()));
}

void RealOp::inferShapes(RuleContext &ctx) { inferRealPart(ctx, getOperand()); }

void ImagOp::inferShapes(RuleContext &ctx) { inferRealPart(ctx, getOperand()); }

void ComplexOp::inferShapes(RuleContext &ctx) {
  // C1
  Shape shape = requireOneShape(ctx, getOperands(), "the two parts");
  Type part = ctx.getElementType(getLhs());
  ctx.check(isa<FloatType>(part), "the two parts must be floats");
  // C2, C3
  if (checkSameElementType(ctx, getOperands(), "the two parts"))
    ctx.setResult(0, shape, ComplexType::get(part));
}

void IsFiniteOp::inferShapes(RuleContext &ctx) {
  ctx.setResult(0, ctx.getShape(getX()),
                IntegerType::get(getContext(), 1)); // C1
}

/// Exporters mix up signed and unsigned orders, on booleans above all, and
/// compilers let that pass.
static bool canOrder(ComparisonType order, Type type) {
  switch (order) {
  case ComparisonType::NOTYPE:
    return true;
  case ComparisonType::FLOAT:
    return !isa<IntegerType>(type);
  case ComparisonType::TOTALORDER:
    return !isa<IntegerType, ComplexType>(type);
  case ComparisonType::SIGNED:
  case ComparisonType::UNSIGNED:
    return !isa<FloatType, ComplexType>(type);
  }
  llvm_unreachable("unknown order");
}

void CompareOp::inferShapes(RuleContext &ctx) {
  checkSameElementType(ctx, getOperands(), "the operands");          // C1
  Shape shape = requireOneShape(ctx, getOperands(), "the operands"); // C2
  // C3
  Type type = ctx.getElementType(getLhs());
  if (ComparisonType order = getCompareType().value_or(ComparisonType::NOTYPE);
      !canOrder(order, type))
    ctx.fail(llvm::formatv("elements of {0} cannot be compared as {1}", type,
                           stringifyComparisonType(order)));
  ctx.setResult(0, shape, IntegerType::get(getContext(), 1));
  followContents(ctx, shape);
}

//===----------------------------------------------------------------------===//
// Ops that take scalars beside larger operands
//===----------------------------------------------------------------------===//

static void unifyUnlessScalar(RuleContext &ctx, Shape &shape, Value operand,
                              const Twine &rule) {
  if (ShapeRef other = ctx.getShape(operand); !other.empty())
    shape = rules::unify(ctx, shape, other, rule);
}

void SelectOp::inferShapes(RuleContext &ctx) {
  // C2
  ValueRange choices = getOperands().drop_front();
  Shape shape = requireOneShape(ctx, choices, "the two choices");
  checkSameElementType(ctx, choices, "the two choices");
  // C1
  unifyUnlessScalar(
      ctx, shape, getPred(),
      "the predicate must be a scalar or have the shape of the choices");
  setBaselineResult(ctx, 0, shape, ctx.getElementType(getOnTrue()));
  followContents(ctx, shape);
}

void ClampOp::inferShapes(RuleContext &ctx) {
  // C1, C2
  Shape shape(ctx.getShape(getOperand()));
  for (Value bound : {getMin(), getMax()})
    unifyUnlessScalar(
        ctx, shape, bound,
        "a bound must be a scalar or have the shape of the operand");
  // C3, C4
  checkSameElementType(ctx, getOperands(), "the operand and its bounds");
  setBaselineResult(ctx, 0, shape, ctx.getElementType(getOperand()));
  followContents(ctx, shape);
}
