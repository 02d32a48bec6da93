//===- Norms.cpp - Layer, RMS, batch and group norm -----------------------===//

#include "graph/ops/Support.h"

using namespace shapewright;
using namespace shapewright::dsl;
using llvm::Twine;

static void checkOperands(Call &call, const Tensor &x, int64_t leastRank,
                          const NormOptions &options) {
  call.addOptional(options.weight);
  call.addOptional(options.bias);
  call.requireKind(x, Kind::Floats);
  call.requireLeastRank(x, leastRank, "the input");
  call.check(options.epsilon >= 0, "epsilon must not be negative");
}

static Tensor centre(Call &call, const Tensor &x, AxesRef axes) {
  return x - spread(call, meanOver(call, x, axes), call.getShape(x), axes);
}

static Tensor divideByRms(Call &call, const Tensor &x, AxesRef axes,
                          double epsilon) {
  Tensor factor = rsqrt(meanOver(call, x * x, axes) + epsilon);
  return x * spread(call, factor, call.getShape(x), axes);
}

/// Applies weight and bias, which `align` checks and broadcasts, and narrows
/// the result to the input's `type`.
static Tensor
applyAffine(Call &call, Tensor normal, DType type, const NormOptions &options,
            llvm::function_ref<Tensor(const Tensor &, const Twine &)> align) {
  if (options.weight) {
    call.requireType(*options.weight, type);
    normal = normal * align(widen(*options.weight), "the weight");
  }
  if (options.bias) {
    call.requireType(*options.bias, type);
    normal = normal + align(widen(*options.bias), "the bias");
  }
  return cast(normal, type);
}

static Tensor normaliseLastAxes(bool centres, const Tensor &x,
                                const NormOptions &options, SourceLocation at) {
  Call call(centres ? "layerNorm" : "rmsNorm", at, {x});
  checkOperands(call, x, 1, options);
  int64_t count = options.weight
                      ? std::clamp<int64_t>(options.weight->rank(), 1, x.rank())
                      : 1;
  Axes axes = getAxesBetween(x.rank() - count, x.rank());
  Tensor wide = widen(x);
  Tensor normal = divideByRms(call, centres ? centre(call, wide, axes) : wide,
                              axes, options.epsilon);
  return call.finish(applyAffine(
      call, normal, x.dtype(), options,
      [&](const Tensor &affine, const Twine &what) {
        call.requireSameShape(call.getShape(affine),
                              rules::getSizesAt(call.getShape(x), axes),
                              what + " must match the input's last axes");
        return affine;
      }));
}

Tensor shapewright::layerNorm(const Tensor &x, const NormOptions &options,
                              SourceLocation at) {
  return normaliseLastAxes(/*centres=*/true, x, options, at);
}

Tensor shapewright::rmsNorm(const Tensor &x, const NormOptions &options,
                            SourceLocation at) {
  return normaliseLastAxes(/*centres=*/false, x, options, at);
}

static Tensor applyByChannel(Call &call, const Tensor &normal, DType type,
                             const NormOptions &options) {
  return applyAffine(call, normal, type, options,
                     [&](const Tensor &affine, const Twine &what) {
                       return spreadChannels(call, affine, normal, what);
                     });
}

Tensor shapewright::batchNorm(const Tensor &x, const Tensor &mean,
                              const Tensor &variance,
                              const NormOptions &options, SourceLocation at) {
  Call call("batchNorm", at, {x, mean, variance});
  checkOperands(call, x, 2, options);
  call.requireType(mean, x.dtype());
  call.requireType(variance, x.dtype());
  Tensor means = spreadChannels(call, widen(mean), x, "the mean");
  Tensor centred = widen(x) - means;
  Tensor factors = spreadChannels(
      call, rsqrt(widen(variance) + options.epsilon), x, "the variance");
  return call.finish(
      applyByChannel(call, centred * factors, x.dtype(), options));
}

Tensor shapewright::groupNorm(const Tensor &x, int64_t groups,
                              const NormOptions &options, SourceLocation at) {
  Call call("groupNorm", at, {x});
  checkOperands(call, x, 2, options);
  call.check(groups >= 1, "there must be at least one group");
  Extents shape = call.getShape(x), grouped = shape;
  call.require(eq(mod(shape[1], groups), 0),
               "the channels must be a multiple of the groups",
               {shape[1], groups});
  grouped[1] = floorDiv(shape[1], groups);
  grouped.insert(grouped.begin() + 1, groups);

  Axes axes = rules::getOtherAxes(std::ssize(grouped), {0, 1});
  Tensor centred = centre(call, prim::reshape(call, widen(x), grouped), axes);
  Tensor normal = divideByRms(call, centred, axes, options.epsilon);
  return call.finish(applyByChannel(call, prim::reshape(call, normal, shape),
                                    x.dtype(), options));
}
