//===- Pooling.cpp - Maxima and averages of windows -----------------------===//

#include "graph/ops/Support.h"
#include "shapewright/rules/Elements.h"

using namespace shapewright;
using namespace shapewright::dsl;
using llvm::StringRef;

namespace {
struct Pooling {
  Tensor input;
  /// Over all axes.
  rules::Window window;
};
} // namespace

static Pooling readPooling(Call &call, int64_t numSpatial, const Tensor &x,
                           const Ints &sizes, const PoolOptions &options) {
  call.requireRank(x, numSpatial + 2, "the input");
  const Ints &strides = options.stride.values.empty() ? sizes : options.stride;
  rules::Window window;
  for (int64_t size : readPerAxis(call, sizes, numSpatial, 1, "the window"))
    window.push_back({.size = size});
  readPadding(call, options.padding, window);

  Extents shape = call.getShape(x);
  for (auto [axis, size, stride] : llvm::zip_equal(
           window, llvm::drop_begin(shape, 2),
           readPerAxis(call, strides, numSpatial, 1, "the stride"))) {
    axis.stride = stride;
    Expr padding = max(axis.padLow, axis.padHigh);
    call.require(lt(padding, axis.size),
                 "the padding must be less than the window",
                 {padding, axis.size});
    call.requireAtLeast(size, 1, "a spatial axis must not be empty");
  }
  Tensor input = fitWindow(call, x, window);
  window.insert(window.begin(), 2, rules::WindowAxis());
  return {input, window};
}

static Tensor maxPool(StringRef name, int64_t numSpatial, const Tensor &x,
                      const Ints &sizes, const PoolOptions &options,
                      SourceLocation at) {
  Call call(name, at, {x});
  call.requireKind(x, Kind::Numbers);
  auto [input, window] = readPooling(call, numSpatial, x, sizes, options);
  return call.finish(prim::reduceWindow(
      call, input, prim::extreme(call, x.dtype(), /*greatest=*/false), window,
      "maximum"));
}

/// Adds up one slice of `padded` for each place in the window, from `axis` on.
static Tensor sumSlices(Call &call, const Tensor &padded,
                        const rules::Window &window, int64_t axis) {
  if (axis == padded.rank())
    return widen(padded);
  Axes steps = toNumbers({window[axis].size, window[axis].stride});
  Expr starts = call.getShape(padded)[axis] - steps[0] + 1;
  Tensor totals;
  for (int64_t place = 0; place < steps[0]; ++place) {
    Tensor met =
        prim::slice(call, padded, axis, place, place + starts, steps[1]);
    met = sumSlices(call, met, window, axis + 1);
    totals = place == 0 ? met : totals + met;
  }
  return totals;
}

/// In the wide type. IREE cannot stride over a dynamic tensor that it has
/// widened, so such a one is sliced first.
static Tensor sumWindows(Call &call, const Tensor &x,
                         const rules::Window &window) {
  DType type = getWideType(x.dtype());
  if (type == x.dtype() || rules::isConstant(call.getShape(x))) {
    Tensor zero = prim::scalar(call, type, 0.0);
    return prim::reduceWindow(call, widen(x), zero, window, "add");
  }
  std::vector<PadWidth> widths;
  for (const rules::WindowAxis &axis : window)
    widths.push_back({call.toDim(axis.padLow), call.toDim(axis.padHigh)});
  return sumSlices(call, pad(x, widths), window, 2);
}

static Tensor avgPool(StringRef name, int64_t numSpatial, const Tensor &x,
                      const Ints &sizes, const PoolOptions &options,
                      SourceLocation at) {
  Call call(name, at, {x});
  call.requireKind(x, Kind::Floats);
  auto [input, window] = readPooling(call, numSpatial, x, sizes, options);
  Tensor totals = sumWindows(call, input, window);
  if (options.countPadding) {
    Expr count = 1;
    for (const rules::WindowAxis &axis : window)
      count *= axis.size;
    return call.finish(cast(totals / call.toDim(count), x.dtype()));
  }

  Extents shape = call.getShape(totals);
  for (int64_t axis = 2; axis < x.rank(); ++axis) {
    const rules::WindowAxis &along = window[axis];
    Tensor first =
        prim::iota(call, i32, shape[axis], 0) * call.toDim(along.stride) -
        call.toDim(along.padLow);
    Tensor limit = minimum(first + call.toDim(along.size), input.dim(axis));
    Tensor counts = cast(limit - maximum(first, 0), totals.dtype());
    totals = totals / prim::broadcast(call, counts, shape, axis);
  }
  return call.finish(cast(totals, x.dtype()));
}

Tensor shapewright::maxPool1d(const Tensor &x, const Ints &window,
                              const PoolOptions &options, SourceLocation at) {
  return maxPool("maxPool1d", 1, x, window, options, at);
}
Tensor shapewright::maxPool2d(const Tensor &x, const Ints &window,
                              const PoolOptions &options, SourceLocation at) {
  return maxPool("maxPool2d", 2, x, window, options, at);
}
Tensor shapewright::maxPool3d(const Tensor &x, const Ints &window,
                              const PoolOptions &options, SourceLocation at) {
  return maxPool("maxPool3d", 3, x, window, options, at);
}
Tensor shapewright::avgPool1d(const Tensor &x, const Ints &window,
                              const PoolOptions &options, SourceLocation at) {
  return avgPool("avgPool1d", 1, x, window, options, at);
}
Tensor shapewright::avgPool2d(const Tensor &x, const Ints &window,
                              const PoolOptions &options, SourceLocation at) {
  return avgPool("avgPool2d", 2, x, window, options, at);
}
Tensor shapewright::avgPool3d(const Tensor &x, const Ints &window,
                              const PoolOptions &options, SourceLocation at) {
  return avgPool("avgPool3d", 3, x, window, options, at);
}

static Ints getSpatialAxes(Call &call, const Tensor &x) {
  call.requireLeastRank(x, 3, "the input");
  Axes axes = rules::getOtherAxes(x.rank(), {0, 1});
  return std::vector(axes.begin(), axes.end());
}

Tensor shapewright::globalMaxPool(const Tensor &x, SourceLocation at) {
  Call call("globalMaxPool", at, {x});
  return call.finish(max(x, getSpatialAxes(call, x), {.keepDims = true}));
}

Tensor shapewright::globalAvgPool(const Tensor &x, SourceLocation at) {
  Call call("globalAvgPool", at, {x});
  return call.finish(mean(x, getSpatialAxes(call, x), {.keepDims = true}));
}
