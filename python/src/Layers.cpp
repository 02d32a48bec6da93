//===- Layers.cpp - Convolutions, pools, norms and attention --------------===//

#include "Bind.h"

using namespace shapewright;
using namespace shapewright::python;

using At = SourceLocation;
using In = const Tensor &;
using Maybe = const std::optional<Tensor> &;
using List = const Ints &;

template <auto convolve>
static void defineConvolution(nb::module_ &module, const char *name) {
  module.def(name,
             wrap(+[](In x, In weight, Maybe bias, List stride, List padding,
                      List dilation, int64_t groups, At at) {
               return convolve(x, weight,
                               {bias, stride, padding, dilation, groups}, at);
             }),
             "x"_a, "weight"_a, "bias"_a = nb::none(), nb::kw_only(),
             "stride"_a = 1, "padding"_a = 0, "dilation"_a = 1, "groups"_a = 1,
             "`x` is `[batch, in, spatial...]`, and `weight` is `[out, "
             "in/groups, kernel...]`.");
}

template <auto convolve>
static void defineTransposed(nb::module_ &module, const char *name) {
  module.def(
      name,
      wrap(+[](In x, In weight, Maybe bias, List stride, List padding,
               List outputPadding, List dilation, int64_t groups, At at) {
        return convolve(
            x, weight, {bias, stride, padding, outputPadding, dilation, groups},
            at);
      }),
      "x"_a, "weight"_a, "bias"_a = nb::none(), nb::kw_only(), "stride"_a = 1,
      "padding"_a = 0, "output_padding"_a = 0, "dilation"_a = 1, "groups"_a = 1,
      "A transposed convolution. `weight` is `[in, out/groups, kernel...]`.");
}

template <auto pool>
static void definePool(nb::module_ &module, const char *name) {
  module.def(name,
             wrap(+[](In x, List window, List stride, List padding,
                      bool countPadding, At at) {
               return pool(x, window, {stride, padding, countPadding}, at);
             }),
             "x"_a, "window"_a, nb::kw_only(), "stride"_a = nb::tuple(),
             "padding"_a = 0, "count_padding"_a = true,
             "Pools the spatial axes. The stride is by default the window.");
}

static ResizeOptions toResizeOptions(std::string_view mode, bool alignCorners,
                                     At at) {
  if (mode != "nearest" && mode != "linear")
    throw Error("the mode must be 'nearest' or 'linear'", std::string(at.file),
                at.line);
  return {mode == "linear" ? Interpolation::Linear : Interpolation::Nearest,
          alignCorners};
}

static void bindImageLayers(nb::module_ &module) {
  defineConvolution<conv1d>(module, "conv1d");
  defineConvolution<conv2d>(module, "conv2d");
  defineConvolution<conv3d>(module, "conv3d");
  defineTransposed<convTranspose1d>(module, "conv_transpose1d");
  defineTransposed<convTranspose2d>(module, "conv_transpose2d");
  defineTransposed<convTranspose3d>(module, "conv_transpose3d");
  definePool<maxPool1d>(module, "max_pool1d");
  definePool<maxPool2d>(module, "max_pool2d");
  definePool<maxPool3d>(module, "max_pool3d");
  definePool<avgPool1d>(module, "avg_pool1d");
  definePool<avgPool2d>(module, "avg_pool2d");
  definePool<avgPool3d>(module, "avg_pool3d");
  module.def("global_max_pool", wrap(globalMaxPool), "x"_a,
             "Each spatial axis stays, with size 1.");
  module.def("global_avg_pool", wrap(globalAvgPool), "x"_a,
             "Each spatial axis stays, with size 1.");
  module.def("upsample",
             wrap(+[](In x, List scale, std::string_view mode,
                      bool alignCorners, At at) {
               return upsample(x, scale,
                               toResizeOptions(mode, alignCorners, at), at);
             }),
             "x"_a, "scale"_a, nb::kw_only(), "mode"_a = "nearest",
             "align_corners"_a = false,
             "Multiplies the spatial sizes. `mode` may also be 'linear'.");
  module.def("resize",
             wrap(+[](In x, const Shape &sizes, std::string_view mode,
                      bool alignCorners, At at) {
               return resize(x, sizes, toResizeOptions(mode, alignCorners, at),
                             at);
             }),
             "x"_a, "sizes"_a, nb::kw_only(), "mode"_a = "nearest",
             "align_corners"_a = false, "`upsample`, to these spatial sizes.");
}

/// `leading` names the arguments between `x` and the weight.
template <auto norm, typename... Leading, typename... Names>
static void defineNorm(nb::module_ &module, const char *name, const char *doc,
                       Names... leading) {
  module.def(name,
             wrap(+[](In x, Leading... given, Maybe weight, Maybe bias,
                      double epsilon, At at) {
               return norm(x, given..., {weight, bias, epsilon}, at);
             }),
             "x"_a, leading..., "weight"_a = nb::none(), "bias"_a = nb::none(),
             nb::kw_only(), "epsilon"_a = NormOptions().epsilon, doc);
}

void python::bindLayers(nb::module_ &module) {
  bindImageLayers(module);
  defineNorm<layerNorm>(module, "layer_norm",
                        "Over the last axis, or as many as the weight has.");
  defineNorm<rmsNorm>(module, "rms_norm",
                      "Over the last axis, or as many as the weight has.");
  defineNorm<batchNorm, In, In>(module, "batch_norm",
                                "With stored statistics for each channel.",
                                "mean"_a, "variance"_a);
  defineNorm<groupNorm, int64_t>(
      module, "group_norm", "Over each run of channels, with all spatial axes.",
      "groups"_a);

  module.def("linear", wrap(linear), "x"_a, "weight"_a, "bias"_a = nb::none(),
             "A dense layer. `weight` is `[out, in]`.");
  module.def(
      "attention",
      wrap(+[](In query, In key, In value, bool causal,
               std::optional<int64_t> window, Maybe mask,
               std::optional<double> scale, At at) {
        return attention(query, key, value, {causal, window, mask, scale}, at);
      }),
      "query"_a, "key"_a, "value"_a, nb::kw_only(), "causal"_a = false,
      "window"_a = nb::none(), "mask"_a = nb::none(), "scale"_a = nb::none(),
      "Over `[..., heads, positions, depth]`. Heads may share a key head, and "
      "with a cache the queries are the last positions.");
  module.def(
      "rope",
      wrap(+[](In x, In positions, double base, bool interleaved, At at) {
        return rope(x, positions, {base, interleaved}, at);
      }),
      "x"_a, "positions"_a, nb::kw_only(), "base"_a = RopeOptions().base,
      "interleaved"_a = false,
      "Rotary position embedding of `[..., positions, depth]`.");
}
