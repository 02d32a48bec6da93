//===- Products.cpp - Rules of contractions -------------------------------===//

#include "dialect/rules/ElementTypes.h"
#include "dialect/rules/Operands.h"
#include "shapewright/dialect/Geometry.h"
#include "shapewright/dialect/Stablehlo.h"

using namespace mlir;
using namespace shapewright;
using namespace shapewright::stablehlo;
using rules::ShapeRef;

/// JAX multiplies integers and floats of different types without converting
/// them, and compilers accept that.
static void checkFactorTypes(RuleContext &ctx, Type lhs, Type rhs) {
  if (isa<ComplexType>(lhs) || isa<ComplexType>(rhs))
    checkSameElementType(ctx, lhs, rhs, "complex operands");
}

void DotOp::inferShapes(RuleContext &ctx) {
  ShapeRef lhs = ctx.getShape(getLhs()), rhs = ctx.getShape(getRhs());
  ctx.check(!lhs.empty() && lhs.size() <= 2 && !rhs.empty() && rhs.size() <= 2,
            "the operands must be vectors or matrices");
  checkPrecisions(ctx, getPrecisionConfigAttr());
  checkFactorTypes(ctx, ctx.getElementType(getLhs()),
                   ctx.getElementType(getRhs()));
  int64_t last = std::ssize(lhs) - 1, first = 0;
  ctx.setResult(
      0, rules::contract(ctx, lhs, rhs,
                         {.lhsContracted = last, .rhsContracted = first}));
}

void DotGeneralOp::inferShapes(RuleContext &ctx) {
  rules::Contraction contraction = getContraction(getDotDimensionNumbers());
  // C1 to C10, C12
  rules::Shape shape = rules::contract(ctx, ctx.getShape(getLhs()),
                                       ctx.getShape(getRhs()), contraction);
  // C11
  ArrayAttr precisions = getPrecisionConfigAttr();
  checkPrecisions(ctx, precisions);

  Type lhs = ctx.getElementType(getLhs()), rhs = ctx.getElementType(getRhs()),
       result = getDeclaredElementType(ctx);
  if (isQuantized(lhs) || isQuantized(rhs) || isQuantized(result)) {
    checkQuantizedProduct(ctx, lhs, rhs, result);
    // C15, C16
    ctx.check(isSymmetric(rhs), "the right operand must have zero points of 0");
    std::optional<int64_t> axis = getQuantizedAxis(rhs);
    ctx.check(!axis || !llvm::is_contained(contraction.rhsContracted, *axis),
              "a contracted axis must not be quantised");
  } else {
    checkFactorTypes(ctx, lhs, rhs); // C13
  }
  // C21. The algorithm verifies C22 to C24 itself.
  if (getAlgorithmAttr() && precisions)
    for (auto precision : precisions.getAsRange<PrecisionAttr>())
      ctx.check(
          precision.getValue() == Precision::DEFAULT,
          "an algorithm leaves no room for a precision other than DEFAULT");
  ctx.setResult(0, shape);
}

void EinsumOp::inferShapes(RuleContext &ctx) {
  checkFactorTypes(ctx, ctx.getElementType(getLhs()),
                   ctx.getElementType(getRhs()));
  ctx.setResult(
      0, rules::einsum(ctx, {ctx.getShape(getLhs()), ctx.getShape(getRhs())},
                       getEinsumConfig()));
}

void UnaryEinsumOp::inferShapes(RuleContext &ctx) {
  ctx.setResult(
      0, rules::einsum(ctx, {ctx.getShape(getOperand())}, getEinsumConfig()));
}
