//===- Resizing.cpp - Nearest and linear interpolation --------------------===//
//
// Positions in the input are fractions of integers, so that no rounding picks
// the wrong neighbour.
//
//===----------------------------------------------------------------------===//

#include "graph/ops/Support.h"

using namespace shapewright;
using namespace shapewright::dsl;

/// Of numbers that are not negative.
static Tensor divide(Call &call, const Tensor &dividend, const Dim &divisor) {
  Tensor divisors =
      stretch(call, toTensor(call, divisor, i64), call.getShape(dividend));
  return prim::elementwise(call, "divide", {dividend, divisors});
}

static Tensor resizeAxis(Call &call, const Tensor &x, int64_t axis, Expr size,
                         const ResizeOptions &options) {
  Dim from = x.dim(axis), to = call.toDim(size);
  Tensor steps = prim::iota(call, i64, size, 0);
  if (options.mode == Interpolation::Nearest)
    return take(call, x, divide(call, steps * from, to), axis);

  Dim unit = options.alignCorners ? max(to - 1, 1) : 2 * to;
  Tensor position = options.alignCorners
                        ? steps * (from - 1)
                        : maximum(steps * (2 * from) + (from - to), 0);
  Tensor before = divide(call, position, unit);
  Tensor share = cast(position - before * unit, x.dtype()) / unit;
  Tensor low = take(call, x, before, axis);
  Tensor rise = take(call, x, minimum(before + 1, from - 1), axis) - low;
  return low + prim::broadcast(call, share, call.getShape(low), axis) * rise;
}

Tensor shapewright::resize(const Tensor &x, const Shape &sizes,
                           const ResizeOptions &options, SourceLocation at) {
  Call call("resize", at, {x});
  call.requireRank(x, std::ssize(sizes) + 2, "the input");
  bool blends = options.mode == Interpolation::Linear;
  call.requireKind(x, blends ? Kind::Floats : Kind::Any);
  call.check(blends || !options.alignCorners,
             "only linear interpolation can align corners");

  Tensor result = blends ? widen(x) : x;
  for (int64_t axis = 2; axis < x.rank(); ++axis) {
    Expr from = call.getShape(x)[axis], to = call.read(sizes[axis - 2]);
    for (Expr size : {from, to})
      call.requireAtLeast(size, 1, "a spatial axis must not be empty");
    if (from != to)
      result = resizeAxis(call, result, axis, to, options);
  }
  return call.finish(cast(result, x.dtype()));
}

Tensor shapewright::upsample(const Tensor &x, const Ints &scale,
                             const ResizeOptions &options, SourceLocation at) {
  Call call("upsample", at, {x});
  call.requireLeastRank(x, 3, "the input");
  Extents factors = {1, 1};
  Shape sizes;
  for (int64_t factor :
       readPerAxis(call, scale, x.rank() - 2, 1, "the scale")) {
    sizes.push_back(x.dim(std::ssize(factors)) * factor);
    factors.push_back(factor);
  }
  if (options.mode == Interpolation::Nearest && !options.alignCorners)
    return call.finish(repeat(call, x, factors, Repeat::EachElement));
  return call.finish(resize(x, sizes, options));
}
