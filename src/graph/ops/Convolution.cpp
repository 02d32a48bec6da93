//===- Convolution.cpp - Convolutions and their transposes ----------------===//

#include "graph/ops/Support.h"

using namespace shapewright;
using namespace shapewright::dsl;
using llvm::StringRef;

/// Checks what both kinds share, and gives the window that the options spell.
template <typename Options>
static rules::Window readWindow(Call &call, int64_t numSpatial, const Tensor &x,
                                const Tensor &weight, const Options &options) {
  call.addOptional(options.bias);
  call.requireKind(x, Kind::Numbers);
  call.requireType(weight, x.dtype());
  call.requireRank(x, numSpatial + 2, "the input");
  call.requireRank(weight, numSpatial + 2, "the weight");
  call.check(options.groups >= 1, "there must be at least one group");
  Extents kernel = call.getShape(weight);
  call.require(eq(mod(kernel[0], options.groups), 0),
               "the weight's first size must be a multiple of the groups",
               {kernel[0], options.groups});

  rules::Window window;
  for (auto [size, stride, dilation] : llvm::zip_equal(
           llvm::drop_begin(kernel, 2),
           readPerAxis(call, options.stride, numSpatial, 1, "the stride"),
           readPerAxis(call, options.dilation, numSpatial, 1, "the dilation")))
    window.push_back(
        {.size = size, .stride = stride, .windowDilation = dilation});
  readPadding(call, options.padding, window);
  return window;
}

static Tensor slide(Call &call, const Tensor &x, const Tensor &kernel,
                    rules::Window &window, int64_t groups,
                    const std::optional<Tensor> &bias) {
  Tensor wide = widen(fitWindow(call, x, window));
  Tensor result = cast(
      prim::convolve(call, wide, widen(kernel), window, groups), x.dtype());
  return bias ? result + spreadChannels(call, *bias, result, "the bias")
              : result;
}

static Tensor convolve(StringRef name, int64_t numSpatial, const Tensor &x,
                       const Tensor &weight, const ConvOptions &options,
                       SourceLocation at) {
  Call call(name, at, {x, weight});
  rules::Window window = readWindow(call, numSpatial, x, weight, options);
  call.requireEqual(call.getShape(x)[1],
                    call.getShape(weight)[1] * options.groups,
                    "the input must have the channels that the weight takes");
  return call.finish(
      slide(call, x, weight, window, options.groups, options.bias));
}

Tensor shapewright::conv1d(const Tensor &x, const Tensor &weight,
                           const ConvOptions &options, SourceLocation at) {
  return convolve("conv1d", 1, x, weight, options, at);
}
Tensor shapewright::conv2d(const Tensor &x, const Tensor &weight,
                           const ConvOptions &options, SourceLocation at) {
  return convolve("conv2d", 2, x, weight, options, at);
}
Tensor shapewright::conv3d(const Tensor &x, const Tensor &weight,
                           const ConvOptions &options, SourceLocation at) {
  return convolve("conv3d", 3, x, weight, options, at);
}

//===----------------------------------------------------------------------===//
// A transposed convolution is a plain one, of the input spread out by the
// stride, with the kernel mirrored and its inputs and outputs swapped.
//===----------------------------------------------------------------------===//

/// `[in, out/groups, kernel...]` to `[out, in/groups, mirrored kernel...]`.
static Tensor mirror(Call &call, const Tensor &weight, int64_t groups) {
  Tensor flipped =
      prim::reverse(call, weight, rules::getOtherAxes(weight.rank(), {0, 1}));
  if (groups == 1)
    return transpose(flipped, 0, 1);
  Extents grouped = call.getShape(weight);
  grouped[0] = floorDiv(grouped[0], groups);
  grouped.insert(grouped.begin(), groups);
  return flatten(transpose(prim::reshape(call, flipped, grouped), 1, 2), 0, 1);
}

static Tensor convolveTransposed(StringRef name, int64_t numSpatial,
                                 const Tensor &x, const Tensor &weight,
                                 const ConvTransposeOptions &options,
                                 SourceLocation at) {
  Call call(name, at, {x, weight});
  rules::Window window = readWindow(call, numSpatial, x, weight, options);
  Extents shape = call.getShape(x);
  call.requireEqual(shape[1], call.getShape(weight)[0],
                    "the input must have the channels that the weight takes");
  for (auto [axis, size, extra] :
       llvm::zip_equal(window, llvm::drop_begin(shape, 2),
                       readPerAxis(call, options.outputPadding, numSpatial, 0,
                                   "the output padding"))) {
    call.check(axis.size.isConstant(), "the kernel's sizes must be constant");
    call.requireAtLeast(size, 1, "a spatial axis must not be empty");
    Expr reach = (axis.size - 1) * axis.windowDilation;
    axis.padLow = reach - axis.padLow;
    axis.padHigh = reach - axis.padHigh + extra;
    axis.inputDilation = std::exchange(axis.stride, 1);
  }
  return call.finish(slide(call, x, mirror(call, weight, options.groups),
                           window, options.groups, options.bias));
}

Tensor shapewright::convTranspose1d(const Tensor &x, const Tensor &weight,
                                    const ConvTransposeOptions &options,
                                    SourceLocation at) {
  return convolveTransposed("convTranspose1d", 1, x, weight, options, at);
}
Tensor shapewright::convTranspose2d(const Tensor &x, const Tensor &weight,
                                    const ConvTransposeOptions &options,
                                    SourceLocation at) {
  return convolveTransposed("convTranspose2d", 2, x, weight, options, at);
}
Tensor shapewright::convTranspose3d(const Tensor &x, const Tensor &weight,
                                    const ConvTransposeOptions &options,
                                    SourceLocation at) {
  return convolveTransposed("convTranspose3d", 3, x, weight, options, at);
}
