//===- Numerics.cpp - Rules of numerical algorithms -----------------------===//
//
// Batch normalisation, linear algebra, Fourier transforms, random numbers and
// quantisation.
//
//===----------------------------------------------------------------------===//

#include "dialect/rules/ElementTypes.h"
#include "dialect/rules/Operands.h"
#include "shapewright/dialect/Stablehlo.h"
#include "shapewright/rules/Axes.h"
#include "shapewright/rules/Layout.h"

#include "mlir/Dialect/Quant/IR/QuantTypes.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace shapewright;
using namespace shapewright::stablehlo;
using rules::Shape;
using rules::ShapeRef;
using sym::Expr;

//===----------------------------------------------------------------------===//
// Batch normalisation
//===----------------------------------------------------------------------===//

/// The first result has the shape of the `batches`. The other results, and the
/// `vectors`, have one element for each feature.
static void inferBatchNorm(RuleContext &ctx, ValueRange batches,
                           ValueRange vectors, int64_t axis) {
  Operation *op = ctx.getOp();
  checkSameElementType(ctx, op->getOperands(), "the operands"); // C2
  Shape shape = requireOneShape(ctx, batches, "the operand and its gradient");
  if (!rules::checkAxis(ctx, axis, std::ssize(shape), "the feature axis")) // C1
    return;
  // C3 onwards
  for (Value vector : vectors)
    if (ctx.requireRank(vector, 1))
      ctx.requireEqual(shape[axis], ctx.getShape(vector).front(),
                       "each vector must have one element for each feature");
  Type type = ctx.getElementType(batches.front());
  setBaselineResult(ctx, 0, shape, type);
  for (unsigned result = 1; result < op->getNumResults(); ++result)
    setBaselineResult(ctx, result, shape[axis], type);
}

void BatchNormGradOp::inferShapes(RuleContext &ctx) {
  inferBatchNorm(ctx, {getOperand(), getGradOutput()},
                 {getScale(), getMean(), getVariance()}, getFeatureIndex());
}

void BatchNormInferenceOp::inferShapes(RuleContext &ctx) {
  inferBatchNorm(ctx, getOperand(), getOperands().drop_front(),
                 getFeatureIndex());
}

void BatchNormTrainingOp::inferShapes(RuleContext &ctx) {
  inferBatchNorm(ctx, getOperand(), getOperands().drop_front(),
                 getFeatureIndex());
}

//===----------------------------------------------------------------------===//
// Linear algebra
//===----------------------------------------------------------------------===//

static bool requireSquareMatrices(RuleContext &ctx, ShapeRef shape) {
  return ctx.check(shape.size() >= 2,
                   "a matrix needs two axes, but has " + Twine(shape.size())) &&
         ctx.requireEqual(shape.end()[-2], shape.back(),
                          "the matrix must be square");
}

void CholeskyOp::inferShapes(RuleContext &ctx) {
  ShapeRef shape = ctx.getShape(getA());
  if (requireSquareMatrices(ctx, shape))                          // C2, C3
    setBaselineResult(ctx, 0, shape, ctx.getElementType(getA())); // C1
}

void TriangularSolveOp::inferShapes(RuleContext &ctx) {
  ctx.check(getTransposeA() != Transpose::TRANSPOSE_INVALID,
            "the transposition must be NO_TRANSPOSE, TRANSPOSE or ADJOINT");
  checkSameElementType(ctx, getOperands(), "the operands"); // C1
  // The specification allows these, but its readers refuse them.
  ctx.check(!isQuantized(ctx.getElementType(getA())),
            "the matrices cannot be quantised");
  // C2
  ShapeRef a = ctx.getShape(getA());
  if (!requireSquareMatrices(ctx, a) || !ctx.requireRank(getB(), std::ssize(a)))
    return;
  // C3
  ShapeRef b = ctx.getShape(getB());
  ctx.requireSameShape(a.drop_back(2), b.drop_back(2),
                       "batch sizes must be equal");
  ctx.requireEqual(a.back(), b.end()[getLeftSide() ? -2 : -1],
                   "the matrices must agree on the number of equations");
  setBaselineResult(ctx, 0, b, ctx.getElementType(getB())); // C4
}

//===----------------------------------------------------------------------===//
// Fourier transforms
//===----------------------------------------------------------------------===//

/// The element type of the result, or null if the operand's is wrong.
static Type getTransformedType(FftType kind, Type type) {
  if (kind == FftType::RFFT)
    return type.isF32() || type.isF64() ? ComplexType::get(type) : nullptr;
  auto complex = dyn_cast<ComplexType>(type);
  return complex && kind == FftType::IRFFT ? complex.getElementType() : complex;
}

void FftOp::inferShapes(RuleContext &ctx) {
  FftType kind = getFftType();
  Shape shape(ctx.getShape(getOperand())),
      lengths = rules::toShape(getFftLength());
  // C3, C1
  ctx.check(!lengths.empty() && lengths.size() <= 3,
            "a transform has 1 to 3 axes, not " + Twine(lengths.size()));
  ctx.check(lengths.size() <= shape.size(),
            "the operand has fewer axes than the transform");
  // C2
  Type type = getTransformedType(kind, ctx.getElementType(getOperand()));
  ctx.check(type != nullptr,
            stringifyFftType(kind) + " needs an operand of " +
                (kind == FftType::RFFT ? "f32 or f64" : "complex numbers"));
  if (!rules::requireNonNegative(ctx, lengths))
    return;

  // C4, C5. A real signal's spectrum is symmetric, so only half is stored.
  if (kind == FftType::RFFT || kind == FftType::IRFFT) {
    Expr real = lengths.back(), half = real == 0 ? 0 : floorDiv(real, 2) + 1;
    lengths.back() = kind == FftType::RFFT ? real : half;
    ctx.requireSameShape(ShapeRef(shape).take_back(lengths.size()), lengths,
                         "the last axes must fit the transform's lengths");
    shape.back() = kind == FftType::RFFT ? half : real;
  }
  ctx.setResult(0, shape, type);
}

//===----------------------------------------------------------------------===//
// Random numbers
//===----------------------------------------------------------------------===//

void RngOp::inferShapes(RuleContext &ctx) {
  ctx.requireRank(getA(), 0);
  ctx.requireRank(getB(), 0);
  checkSameElementType(ctx, {getA(), getB()}, "the two parameters"); // C1
  Type type = ctx.getElementType(getA());
  ctx.check(getRngDistribution() != RngDistribution::NORMAL || // C2
                isa<FloatType>(type),
            "a normal distribution needs floats");
  ctx.setResult(0, readShape(ctx, getShape()), type); // C3
}

void RngBitGeneratorOp::inferShapes(RuleContext &ctx) {
  ShapeRef state = ctx.getShape(getInitialState());
  Type word = ctx.getElementType(getInitialState());
  // C2. Compilers also take the same bits in other words.
  if (state.size() == 1 && word.isInteger(64)) {
    if (getRngAlgorithm() == RngAlgorithm::THREE_FRY)
      ctx.requireEqual(state[0], 2, "the state of THREE_FRY must be 2 words");
    if (getRngAlgorithm() == RngAlgorithm::PHILOX)
      ctx.require(ge(state[0], 2) && le(state[0], 3),
                  "the state of PHILOX must be 2 or 3 words", state);
  }
  ctx.setResult(0, state, word); // C1
  if (ctx.check(getOutput().getType().hasStaticShape(),
                "the output must have a static shape"))
    ctx.setResult(1, ctx.getDeclaredShape(1));
}

//===----------------------------------------------------------------------===//
// Quantisation
//===----------------------------------------------------------------------===//

static Type getExpressedType(Type type) {
  auto quantized = dyn_cast<quant::QuantizedType>(type);
  return quantized ? quantized.getExpressedType() : type;
}

void UniformQuantizeOp::inferShapes(RuleContext &ctx) {
  // C2
  Type from = getExpressedType(ctx.getElementType(getOperand())),
       to = getExpressedType(getDeclaredElementType(ctx));
  if (from != to)
    ctx.fail(llvm::formatv("the result must stand for {0}, as the operand "
                           "does, and not for {1}",
                           from, to));
  ctx.setResult(0, ctx.getShape(getOperand())); // C1
}

void UniformDequantizeOp::inferShapes(RuleContext &ctx) {
  ctx.setResult(0, ctx.getShape(getOperand()),                       // C1
                getExpressedType(ctx.getElementType(getOperand()))); // C2
}
