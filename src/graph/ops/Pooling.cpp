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

/// In the wide type. IREE cannot slide a window over a dynamic tensor that it
/// widens, so there each axis adds up one slice for each place in the window.
static Tensor sumWindows(Call &call, const Tensor &x,
                         const rules::Window &window) {
  Tensor totals = widen(x), zero = prim::scalar(call, totals.dtype(), 0.0);
  if (totals.dtype() == x.dtype() || rules::isConstant(call.getShape(x)))
    return prim::reduceWindow(call, totals, zero, window, "add");

  Extents counts = rules::countWindows(call, call.getShape(x), window);
  Tensor rest = prim::pad(
      call, totals, zero,
      llvm::map_to_vector<6>(window, std::mem_fn(&rules::WindowAxis::padLow)),
      llvm::map_to_vector<6>(window, std::mem_fn(&rules::WindowAxis::padHigh)));
  for (int64_t axis = 2; axis < x.rank(); ++axis, rest = totals) {
    Axes steps = toNumbers({window[axis].size, window[axis].stride});
    for (int64_t place = 0; place < steps[0]; ++place) {
      Expr limit = place + (counts[axis] - 1) * steps[1] + 1;
      Tensor met = prim::slice(call, rest, axis, place, limit, steps[1]);
      totals = place == 0 ? met : totals + met;
    }
  }
  return totals;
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
