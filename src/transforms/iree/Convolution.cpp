//===- Convolution.cpp - Convolutions -------------------------------------===//
//
// Every convolution is first brought into one form, with its padding, dilation
// and reversal applied:
//
//   input  [batch, spatial..., group, channel]
//   kernel [spatial..., channel, group, feature]
//   result [batch, spatial..., group, feature]
//
// IREE does not vectorise `linalg`'s convolutions over dynamic sizes, but it
// does vectorise matrix products. With many channels, each tap of the kernel
// multiplies a shifted slice of the input, and the products add up. Otherwise
// the windows are copied into the rows of one matrix.
//
//===----------------------------------------------------------------------===//

#include "shapewright/dialect/Stablehlo.h"
#include "transforms/iree/Families.h"

#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace shapewright;
using namespace shapewright::lowering;
using rules::getSizesAt;

namespace {
class Convolver {
public:
  Convolver(Lowering &b, Operation *op);
  void run();

private:
  Tensor prepareInput();
  Tensor prepareKernel();
  /// The input, given the loops of its axes. Spatial loops are consecutive.
  Access readWindows(int64_t batch, int64_t firstPlace, int64_t firstTap,
                     int64_t group, int64_t channel);
  Tensor multiplyWindows();
  bool suitsTaps();
  Tensor multiplyTaps();
  Tensor convolveDepthwise();

  Lowering &b;
  Operation *op;
  stablehlo::ConvDimensionNumbersAttr numbers;
  rules::Window window;
  int64_t numSpatial, batchGroups, groups;
  Type sumType;
  /// The result's axes, in the order of the common form.
  Axes resultOrder;
  Shape places, taps;
  Expr batch, channels, features;
  Tensor input, kernel;
};
} // namespace

static Axes around(AxesRef before, AxesRef spatial, AxesRef after) {
  return llvm::to_vector<6>(
      llvm::concat<const int64_t>(before, spatial, after));
}

Convolver::Convolver(Lowering &b, Operation *op)
    : b(b), op(op),
      numbers(op->getAttrOfType<stablehlo::ConvDimensionNumbersAttr>(
          "dimension_numbers")),
      window(b.getWindow(op)), numSpatial(std::ssize(window)),
      batchGroups(op->getAttrOfType<IntegerAttr>("batch_group_count").getInt()),
      groups(batchGroups *
             op->getAttrOfType<IntegerAttr>("feature_group_count").getInt()),
      sumType(getAccumulatorType(getElementTypeOrSelf(op->getResult(0)))),
      resultOrder(around(numbers.getOutputBatchDimension(),
                         numbers.getOutputSpatialDimensions(),
                         numbers.getOutputFeatureDimension())) {
  Shape result = b.getShape(op->getResult(0));
  Shape weights = b.getShape(op->getOperand(1));
  places = getSizesAt(result, numbers.getOutputSpatialDimensions());
  taps = getSizesAt(weights, numbers.getKernelSpatialDimensions());
  batch = result[numbers.getOutputBatchDimension()];
  channels = weights[numbers.getKernelInputFeatureDimension()];
  features = floorDiv(result[numbers.getOutputFeatureDimension()], groups);
}

Tensor Convolver::prepareInput() {
  Value old = op->getOperand(0);
  Tensor tensor = b.transpose(
      b.convertAll(b.getReduced(old), getElementTypeOrSelf(old), sumType),
      around(numbers.getInputBatchDimension(),
             numbers.getInputSpatialDimensions(),
             numbers.getInputFeatureDimension()));
  tensor = padForWindow(b, tensor, b.wrap(b.zero(tensor.getElementType())),
                        window, /*firstAxis=*/1);
  // IREE misreads an axis that has one window and elements left over.
  for (auto [i, axis] : llvm::enumerate(window))
    if (places[i] == 1)
      tensor = b.sliceAxis(tensor, int64_t(i) + 1, 0,
                           (taps[i] - 1) * axis.windowDilation + 1);
  Shape spatial(ShapeRef(tensor.shape).slice(1, numSpatial));
  if (batchGroups == 1)
    return b.reshape(tensor, join({batch, spatial, {groups, channels}}));
  return b.transpose(
      b.reshape(tensor, join({{groups, batch}, spatial, channels})),
      around({}, getAxisRange(1, numSpatial + 2), {0, numSpatial + 2}));
}

Tensor Convolver::prepareKernel() {
  Value old = op->getOperand(1);
  Tensor tensor =
      b.transpose(b.convertAll(b.get(old), getElementTypeOrSelf(old), sumType),
                  around({}, numbers.getKernelSpatialDimensions(),
                         {numbers.getKernelInputFeatureDimension(),
                          numbers.getKernelOutputFeatureDimension()}));
  Axes reversed;
  if (auto flags = op->getAttrOfType<DenseBoolArrayAttr>("window_reversal"))
    for (auto [axis, flag] : llvm::enumerate(flags.asArrayRef()))
      if (flag)
        reversed.push_back(int64_t(axis));
  return b.reshape(b.reverse(tensor, reversed),
                   join({taps, {channels, groups, features}}));
}

Access Convolver::readWindows(int64_t batch, int64_t firstPlace,
                              int64_t firstTap, int64_t group,
                              int64_t channel) {
  Access access = b.along(
      input, around(batch, getAxisRange(firstPlace, firstPlace + numSpatial),
                    {group, channel}));
  for (auto [i, axis] : llvm::enumerate(window))
    access.position[i + 1] =
        access.position[i + 1] * *axis.stride.getConstant() +
        b.getAffineDimExpr(firstTap + i) * *axis.windowDilation.getConstant();
  return access;
}

Tensor Convolver::multiplyWindows() {
  // [batch, places..., group, taps..., channel]
  int64_t group = numSpatial + 1;
  Tensor windows =
      b.copy(readWindows(0, 1, group + 1, group, group + numSpatial + 1),
             join({batch, places, Expr(groups), taps, channels}));
  Expr rows = batch * sym::product(places);
  Expr depth = sym::product(taps) * channels;
  Type element = input.getElementType();
  if (groups == 1)
    return b.contract(b.along(b.reshape(windows, {rows, depth}), {0, 2}),
                      b.along(b.reshape(kernel, {depth, features}), {2, 1}),
                      b.zeros({rows, features}, element));
  return b.contract(
      b.along(b.reshape(windows, {rows, groups, depth}), {0, 1, 3}),
      b.along(b.reshape(kernel, {depth, groups, features}), {3, 1, 2}),
      b.zeros({rows, groups, features}, element));
}

bool Convolver::suitsTaps() {
  constexpr int64_t kMinChannels = 32, kMaxTaps = 25;
  int64_t count = sym::product(taps).getConstant().value_or(kMaxTaps + 1);
  // IREE fuses a chain of complex products into one kernel that it then
  // refuses.
  return groups == 1 && !isa<ComplexType>(sumType) &&
         (count == 1 || (count <= kMaxTaps &&
                         channels.getConstant().value_or(0) >= kMinChannels));
}

Tensor Convolver::multiplyTaps() {
  Tensor image =
      b.reshape(input, join({ShapeRef(input.shape).drop_back(2), channels}));
  int64_t count = *sym::product(taps).getConstant(), feature = numSpatial + 1;
  Tensor matrices = b.reshape(kernel, {count * channels, features});
  Tensor sum = b.zeros(join({batch, places, features}), input.getElementType());
  for (int64_t tap = 0; tap < count; ++tap) {
    // Taps that differ only at run time share their compiled code.
    Expr number = count > 2 ? b.conceal(tap) : tap, rest = number;
    Shape offsets(image.getRank(), 0), strides(image.getRank(), 1);
    for (int64_t i = numSpatial - 1; i >= 0; --i) {
      offsets[i + 1] = mod(rest, taps[i]) * window[i].windowDilation;
      strides[i + 1] = window[i].stride;
      rest = floorDiv(rest, taps[i]);
    }
    Tensor shifted =
        b.slice(image, offsets, join({batch, places, channels}), strides);
    Tensor matrix = b.sliceAxis(matrices, 0, number * channels, channels);
    sum = b.contract(
        b.along(shifted, around({}, getAxisRange(0, feature), feature + 1)),
        b.along(matrix, {feature + 1, feature}), sum);
  }
  return sum;
}

/// With one channel and one feature in each group, there is no matrix.
Tensor Convolver::convolveDepthwise() {
  int64_t group = numSpatial + 1;
  Access windows = readWindows(0, 1, group + 1, group, 0);
  windows.position.pop_back();
  windows.tensor = b.reshape(input, ShapeRef(input.shape).drop_back());
  Tensor weights = b.reshape(kernel, join({taps, Expr(groups)}));
  return b.contract(
      windows,
      b.along(weights, around({}, getAxisRange(group + 1, 2 * group), group)),
      b.zeros(join({batch, places, Expr(groups)}), input.getElementType()));
}

void Convolver::run() {
  Value result = op->getResult(0);
  Type type = getElementTypeOrSelf(result);
  Shape shape = b.getShape(result);
  input = prepareInput();
  kernel = prepareKernel();
  if (llvm::is_contained(join({input.shape, kernel.shape, shape}), 0))
    return b.replace(result, b.zeros(shape, getSignless(type)));
  bool isDepthwise = channels == 1 && features == 1 &&
                     suitsPoolingKernel(getSizesAt(shape, resultOrder), window);
  Tensor sum = isDepthwise   ? convolveDepthwise()
               : suitsTaps() ? multiplyTaps()
                             : multiplyWindows();
  sum = b.reshape(b.convertAll(sum, sumType, type),
                  getSizesAt(shape, resultOrder));
  b.replace(result, b.transpose(sum, invertPermutationVector(resultOrder)));
}

void lowering::lowerConvolution(Lowering &b, Operation *op) {
  Convolver(b, op).run();
}
