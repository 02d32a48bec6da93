//===- TosaTensor.cpp - Rules for TOSA's windows, products and images -----===//
//
// An image is a batch, then spatial axes, then channels.
//
//===----------------------------------------------------------------------===//

#include "analysis/models/Tosa.h"
#include "shapewright/rules/Contract.h"
#include "shapewright/rules/Layout.h"
#include "shapewright/rules/Window.h"

#include "mlir/Dialect/Tosa/IR/TosaOps.h"

using namespace mlir;
using namespace mlir::tosa;
using namespace shapewright;
using namespace shapewright::models;
using rules::Shape;
using rules::ShapeRef;
using rules::Window;
using rules::WindowFit;
using sym::Expr;

//===----------------------------------------------------------------------===//
// Convolutions and pools
//===----------------------------------------------------------------------===//

/// `pads` has both edges of each axis in turn.
static Window makeWindow(RuleContext &ctx, ArrayRef<int64_t> pads,
                         ArrayRef<int64_t> strides,
                         ArrayRef<int64_t> dilations = {}) {
  Window window;
  size_t count = isa<Conv3DOp>(ctx.getOp()) ? 3 : 2;
  rules::checkLength(ctx, pads.size(), 2 * count, "the padding");
  rules::checkLength(ctx, strides.size(), count, "the stride");
  if (!dilations.empty())
    rules::checkLength(ctx, dilations.size(), count, "the dilation");
  if (ctx.hasFailed())
    return window;
  for (auto [axis, stride] : llvm::enumerate(strides))
    window.push_back(
        {.stride = stride,
         .padLow = pads[2 * axis],
         .padHigh = pads[2 * axis + 1],
         .windowDilation = dilations.empty() ? 1 : dilations[axis]});
  return window;
}

/// The image that a window of `sizes` makes as it slides over `input`.
static Shape slide(RuleContext &ctx, ShapeRef input, Window window,
                   ShapeRef sizes, Expr channels) {
  Shape shape = {input.front()};
  for (auto [position, axis] : llvm::enumerate(window)) {
    axis.size = sizes[position];
    for (Expr edge : {axis.padLow, axis.padHigh})
      ctx.requireAtLeast(edge, 0, "padding must not be negative");
    shape.push_back(
        rules::countWindows(ctx, input[1 + position], axis, WindowFit::Exact));
  }
  shape.push_back(channels);
  return shape;
}

template <typename Op>
static void inferPool(Op op, RuleContext &ctx) {
  if (!rules::checkLength(ctx, op.getKernel().size(), 2, "the kernel") ||
      !ctx.requireRank(op.getInput(), 4))
    return;
  ShapeRef input = ctx.getShape(op.getInput());
  ctx.setResult(0,
                slide(ctx, input, makeWindow(ctx, op.getPad(), op.getStride()),
                      rules::toShape(op.getKernel()), input.back()),
                getElementLike(ctx, op.getInput()));
}

namespace {
/// The shapes of the first two operands of any convolution.
struct Operands {
  ShapeRef input, weight;
};
} // namespace

static std::optional<Operands> readConvolution(RuleContext &ctx, int64_t rank,
                                               int64_t weightChannelAxis) {
  Value input = ctx.getOp()->getOperand(0), weight = ctx.getOp()->getOperand(1);
  if (!ctx.requireRank(input, rank) || !ctx.requireRank(weight, rank))
    return std::nullopt;
  Operands shapes{ctx.getShape(input), ctx.getShape(weight)};
  ctx.requireEqual(shapes.input.back(), shapes.weight[weightChannelAxis],
                   "the input must have the channels that the weight takes");
  return shapes;
}

/// Integers stay as they were accumulated, and floats are those of the bias.
static void setConvolved(RuleContext &ctx, ShapeRef shape, Type accumulator) {
  Value bias = ctx.getOp()->getOperand(2);
  if (!ctx.requireRank(bias, 1))
    return;
  Expr count = ctx.getShape(bias)[0];
  if (count != shape.back())
    ctx.require(eq(count, shape.back()) || eq(count, 1),
                "the bias must have one element, or one for each channel",
                {count, shape.back()});
  ctx.setResult(0, shape,
                getElementAmong(ctx, isa<FloatType>(accumulator)
                                         ? ctx.getElementType(bias)
                                         : accumulator));
}

template <typename Op>
static void inferConv(Op op, RuleContext &ctx) {
  Window window =
      makeWindow(ctx, op.getPad(), op.getStride(), op.getDilation());
  int64_t rank = std::ssize(window) + 2;
  if (std::optional<Operands> shapes = readConvolution(ctx, rank, rank - 1))
    setConvolved(ctx,
                 slide(ctx, shapes->input, window, shapes->weight.drop_front(),
                       shapes->weight.front()),
                 op.getAccType());
}

/// The weight is height, width, channels and outputs for each channel.
static void inferDepthwise(DepthwiseConv2DOp op, RuleContext &ctx) {
  Window window =
      makeWindow(ctx, op.getPad(), op.getStride(), op.getDilation());
  if (std::optional<Operands> shapes = readConvolution(ctx, 4, 2))
    setConvolved(ctx,
                 slide(ctx, shapes->input, window, shapes->weight,
                       shapes->weight[2] * shapes->weight[3]),
                 op.getAccType());
}

static void inferTransposeConv(TransposeConv2DOp op, RuleContext &ctx) {
  std::optional<Operands> shapes = readConvolution(ctx, 4, 3);
  if (!shapes)
    return;
  Shape shape = {shapes->input.front()};
  for (rules::WindowAxis axis :
       makeWindow(ctx, op.getOutPad(), op.getStride())) {
    axis.size = shapes->weight[shape.size()];
    for (Expr edge : {axis.padLow, axis.padHigh})
      ctx.require(gt(edge, -axis.size),
                  "padding must crop less than the kernel", {edge, axis.size});
    shape.push_back(
        rules::spreadWindows(ctx, shapes->input[shape.size()], axis));
    ctx.requireAtLeast(shape.back(), 1, "the result must not be empty");
  }
  shape.push_back(shapes->weight.front());
  setConvolved(ctx, shape, op.getAccType());
}

//===----------------------------------------------------------------------===//
// Products
//===----------------------------------------------------------------------===//

static Type getProductType(RuleContext &ctx, Type type) {
  Builder builder(type.getContext());
  Type f32 = builder.getF32Type();
  if (type.isInteger(8))
    return getElementAmong(ctx, builder.getI32Type());
  if (type.isInteger(16))
    return getElementAmong(ctx, builder.getIntegerType(48));
  if (type.isF32())
    return type;
  if (type.isF16())
    return getElementAmong(ctx, {type, f32});
  if (type.isBF16())
    return getElementAmong(ctx, {f32, type});
  if (isa<FloatType>(type) && type.getIntOrFloatBitWidth() == 8)
    return getElementAmong(ctx, {builder.getF16Type(), f32});
  return getDeclaredElement(ctx);
}

static void inferMatMul(MatMulOp op, RuleContext &ctx) {
  if (!ctx.requireRank(op.getA(), 3) || !ctx.requireRank(op.getB(), 3))
    return;
  const int64_t batch = 0, columns = 2, rows = 1;
  ctx.setResult(0,
                rules::contract(ctx, ctx.getShape(op.getA()),
                                ctx.getShape(op.getB()),
                                {batch, batch, columns, rows}),
                getProductType(ctx, ctx.getElementType(op.getA())));
}

/// One scale for each block of the last axis.
static Shape getScaleShape(RuleContext &ctx, ShapeRef data, BlockSize size) {
  if (!ctx.check(!data.empty(), "a scalar has no blocks"))
    return {};
  int64_t block = BlockSizeAttr::getBlockSizeValue(size);
  ctx.require(eq(mod(data.back(), block), 0),
              "the last axis must be a multiple of the block size",
              {data.back(), block});
  Shape shape(data);
  shape.back() = floorDiv(data.back(), block);
  return shape;
}

static bool requireScales(RuleContext &ctx, Value data, Value scales,
                          BlockSize size) {
  return requireOneRank(ctx, {data, scales}) &&
         ctx.requireSameShape(ctx.getShape(scales),
                              getScaleShape(ctx, ctx.getShape(data), size),
                              "there must be one scale for each block");
}

static void inferScaledMatMul(MatmulTBlockScaledOp op, RuleContext &ctx) {
  if (!ctx.requireRank(op.getAData(), 3) ||
      !ctx.requireRank(op.getBData(), 3) ||
      !requireScales(ctx, op.getAData(), op.getAScale(), op.getBlockSize()) ||
      !requireScales(ctx, op.getBData(), op.getBScale(), op.getBlockSize()))
    return;
  ShapeRef a = ctx.getShape(op.getAData()), b = ctx.getShape(op.getBData());
  rules::requireBroadcastInDim(ctx, b[0], a[0], int64_t(0));
  ctx.requireEqual(a[2], b[2], "contracted sizes must be equal");
  ctx.setResult(0, {a[0], a[1], b[1]}, Float32Type::get(op.getContext()));
}

static void inferFromBlocks(CastFromBlockScaledOp op, RuleContext &ctx) {
  if (requireScales(ctx, op.getInputData(), op.getInputScale(),
                    op.getBlockSize()))
    ctx.setResult(0, ctx.getShape(op.getInputData()));
}

static void inferToBlocks(CastToBlockScaledOp op, RuleContext &ctx) {
  if (!requireRankOfResult(ctx, op.getInputData(), {}))
    return;
  ShapeRef data = ctx.getShape(op.getInputData());
  ctx.setResult(0, data);
  ctx.setResult(1, getScaleShape(ctx, data, op.getBlockSize()));
}

//===----------------------------------------------------------------------===//
// Fourier transforms and resizing
//===----------------------------------------------------------------------===//

/// A real transform has one operand, and keeps half of the spectrum.
static void inferFourier(Operation *op, RuleContext &ctx) {
  for (Value operand : op->getOperands())
    ctx.requireRank(operand, 3);
  std::optional<Shape> shape =
      requireOneShape(ctx, op->getOperands(), "inputs");
  if (!shape)
    return;
  // The sizes that divide the largest power of 2 are the powers of 2.
  for (Expr size : llvm::drop_begin(*shape))
    if (ctx.requireAtLeast(size, 1, "a side must be a power of 2"))
      ctx.require(eq(mod(int64_t{1} << 62, size), 0),
                  "a side must be a power of 2", size);
  if (op->getNumOperands() == 1)
    shape->back() = floorDiv(shape->back(), 2) + 1;
  for (unsigned result : {0, 1})
    ctx.setResult(result, *shape, ctx.getElementType(op->getOperand(0)));
}

/// The size of one side, scaled by `up` over `down`.
static Expr resize(RuleContext &ctx, Expr size, Expr up, Expr down, Expr offset,
                   Expr border) {
  constexpr int64_t kMaxSide = 16383, kMaxNumerator = 2048, kMaxShrink = 16;
  if (!ctx.require(ge(up, 1) && le(up, kMaxNumerator) && ge(down, 1) &&
                       lt(down, kMaxShrink * up),
                   "a scale must be above 1/16, with a numerator up to 2048",
                   {up, down}))
    return 0;
  ctx.require(ge(offset, -up) && lt(offset, kMaxShrink * up),
              "an offset must be from -1 to under 16 input pixels",
              {offset, up});
  ctx.require(ge(border, -kMaxShrink * up) && lt(border, up),
              "a border must be from -16 to under 1 input pixel", {border, up});
  Expr span = (size - 1) * up - offset + border;
  ctx.requireAtLeast(span, 0, "the result must not be empty");
  ctx.require(eq(mod(span, down), 0),
              "the scaled span must be a multiple of the scale's denominator",
              {span, down});
  Expr resized = floorDiv(span, down) + 1;
  for (Expr side : {resized, size})
    ctx.requireAtMost(side, kMaxSide, "a side must be within TOSA's limit");
  return resized;
}

static void inferResize(ResizeOp op, RuleContext &ctx) {
  ShapeRef scale = stablehlo::readList(ctx, op.getScale(), 4, "the scale");
  ShapeRef offset = stablehlo::readList(ctx, op.getOffset(), 2, "the offset");
  ShapeRef border = stablehlo::readList(ctx, op.getBorder(), 2, "the border");
  if (!ctx.requireRank(op.getInput(), 4))
    return;
  Shape shape(ctx.getShape(op.getInput()));
  for (size_t axis : {0, 1})
    shape[1 + axis] = resize(ctx, shape[1 + axis], scale[2 * axis],
                             scale[2 * axis + 1], offset[axis], border[axis]);

  // Interpolated integers are left as they were accumulated.
  Type type = getElementLike(ctx, op.getInput());
  if (op.getMode() == ResizeMode::BILINEAR && !isa<FloatType>(type))
    type = type.isInteger(8) || type.isInteger(16) ? getProductType(ctx, type)
                                                   : getDeclaredElement(ctx);
  ctx.setResult(0, shape, type);
}

void models::addTosaTensorRules(TosaRuleTable &table) {
  table.add<inferConv<Conv2DOp>, Conv2DOp>();
  table.add<inferConv<Conv3DOp>, Conv3DOp>();
  table.add<inferDepthwise, DepthwiseConv2DOp>();
  table.add<inferFourier, FFT2dOp, RFFT2dOp>();
  table.add<inferFromBlocks, CastFromBlockScaledOp>();
  table.add<inferMatMul, MatMulOp>();
  table.add<inferPool<AvgPool2dOp>, AvgPool2dOp>();
  table.add<inferPool<MaxPool2dOp>, MaxPool2dOp>();
  table.add<inferResize, ResizeOp>();
  table.add<inferScaledMatMul, MatmulTBlockScaledOp>();
  table.add<inferToBlocks, CastToBlockScaledOp>();
  table.add<inferTransposeConv, TransposeConv2DOp>();
}
