//===- Windows.cpp - Rules that slide a window ----------------------------===//

#include "dialect/rules/Windows.h"

#include "dialect/rules/ElementTypes.h"
#include "dialect/rules/Operands.h"
#include "dialect/rules/Regions.h"

using namespace mlir;
using namespace shapewright;
using namespace shapewright::stablehlo;
using rules::Shape;
using rules::ShapeRef;
using sym::Expr;

/// Empty once the rule has failed.
static rules::Window getWindow(RuleContext &ctx) {
  llvm::Expected<rules::Window> window =
      readWindow(ctx.getOp(), [&](Value value) -> const ValueInfo & {
        return ctx.getInfo(value);
      });
  if (window)
    return std::move(*window);
  ctx.fail(toString(window.takeError()));
  return {};
}

//===----------------------------------------------------------------------===//
// Convolutions
//===----------------------------------------------------------------------===//

static bool isFloat8(Type type) {
  return isa<FloatType>(type) && getBitWidth(type) == 8;
}

static void checkConvolutionTypes(RuleContext &ctx, Type input, Type kernel,
                                  ConvDimensionNumbersAttr numbers) {
  Type result = getDeclaredElementType(ctx);
  if (!isQuantized(input) && !isQuantized(kernel) && !isQuantized(result)) {
    // C27, except that the formats of 8-bit floats are made to be mixed.
    if (!isFloat8(input) || !isFloat8(kernel))
      checkSameElementType(ctx, input, kernel, "input and kernel");
    return;
  }
  checkQuantizedProduct(ctx, input, kernel, result);
  // C29, C30
  auto isAlong = [](Type type, int64_t axis) {
    return getQuantizedAxis(type).value_or(axis) == axis;
  };
  ctx.check(isAlong(kernel, numbers.getKernelOutputFeatureDimension()) &&
                isAlong(result, numbers.getOutputFeatureDimension()),
            "only the axis of the output features may be quantised");
}

template <typename Op>
static void inferConvolution(RuleContext &ctx, Op op) {
  ConvDimensionNumbersAttr numbers = op.getDimensionNumbers();
  rules::Window window = getWindow(ctx); // C2, C4, C5, C7, C9
  rules::Convolution convolution = {
      .input = {numbers.getInputBatchDimension(),
                numbers.getInputFeatureDimension(),
                numbers.getInputSpatialDimensions()},
      .kernel = {numbers.getKernelOutputFeatureDimension(),
                 numbers.getKernelInputFeatureDimension(),
                 numbers.getKernelSpatialDimensions()},
      .output = {numbers.getOutputBatchDimension(),
                 numbers.getOutputFeatureDimension(),
                 numbers.getOutputSpatialDimensions()},
      .window = window,
      .featureGroups = op.getFeatureGroupCount(),
      .batchGroups = op.getBatchGroupCount()};
  // C1, C3, C6, C8, C10 to C23, C25, C26
  Shape shape = rules::convolve(ctx, ctx.getShape(op.getLhs()),
                                ctx.getShape(op.getRhs()), convolution);
  checkPrecisions(ctx, op.getPrecisionConfigAttr()); // C24
  checkConvolutionTypes(ctx, ctx.getElementType(op.getLhs()),
                        ctx.getElementType(op.getRhs()), numbers);
  ctx.setResult(0, shape);
}

void ConvolutionOp::inferShapes(RuleContext &ctx) {
  inferConvolution(ctx, *this);
}

void DynamicConvOp::inferShapes(RuleContext &ctx) {
  Expr numSpatial =
      std::ssize(getDimensionNumbers().getInputSpatialDimensions());
  (void)readIntegers(ctx, getPadding(), {numSpatial, 2}, "the padding"); // C4
  inferConvolution(ctx, *this);
}

//===----------------------------------------------------------------------===//
// Pooling
//===----------------------------------------------------------------------===//

void stablehlo::inferReduceWindow(RuleContext &ctx, ValueRange inputs,
                                  ValueRange initialValues, Region &reducer) {
  // C1, C2
  Shape input = requireOneShape(ctx, inputs, "the inputs");
  checkNumResults(ctx, inputs.size());
  // C4 to C12, C14, C15
  rules::Window window = getWindow(ctx);
  Shape shape = rules::countWindows(ctx, input, window);
  // C3, C13, C16
  Shape windowSizes =
      llvm::map_to_vector<6>(window, std::mem_fn(&rules::WindowAxis::size));
  for (auto [result, type] : llvm::enumerate(
           checkReducer(ctx, reducer, inputs, initialValues, windowSizes)))
    setBaselineResult(ctx, result, shape, type);
}

void ReduceWindowOp::inferShapes(RuleContext &ctx) {
  inferReduceWindow(ctx, getInputs(), getInitValues(), getBody());
}

void SelectAndScatterOp::inferShapes(RuleContext &ctx) {
  ShapeRef shape = ctx.getShape(getOperand());
  Type type = ctx.getElementType(getOperand());
  // C1
  checkSameElementType(ctx, {getOperand(), getSource()}, "operand and source");
  // C2, C4 to C8
  ctx.requireSameShape(ctx.getShape(getSource()),
                       rules::countWindows(ctx, shape, getWindow(ctx)),
                       "the source must have one element for each window");
  // C9
  checkPredicate(ctx, getSelect(), {type, type}, "the selector");
  // C3, C10 to C12
  for (Type accumulated :
       checkReducer(ctx, getScatter(), getSource(), getInitValue()))
    setBaselineResult(ctx, 0, shape, accumulated);
}
