//===- Reductions.cpp - Sums, extremes and softmax ------------------------===//

#include "graph/ops/Support.h"

using namespace shapewright;
using namespace shapewright::dsl;
using llvm::StringRef;

using Reducer = llvm::function_ref<Tensor(Call &, AxesRef)>;

static Tensor reduce(StringRef name, Kind kind, const Tensor &x,
                     const Ints &axes, bool keepDims, SourceLocation at,
                     Reducer reducer) {
  Call call(name, at, {x});
  call.requireKind(x, kind);
  Axes reduced = call.readAxesOrAll(axes, x.rank());
  Tensor result = reducer(call, reduced);
  return call.finish(keepDims ? insertAxes(call, result, reduced) : result);
}

Tensor shapewright::sum(const Tensor &x, const Ints &axes,
                        const ReduceOptions &options, SourceLocation at) {
  return reduce("sum", Kind::Numbers, x, axes, options.keepDims, at,
                [&](Call &call, AxesRef reduced) {
                  return cast(sumOver(call, widen(x), reduced), x.dtype());
                });
}

Tensor shapewright::mean(const Tensor &x, const Ints &axes,
                         const ReduceOptions &options, SourceLocation at) {
  return reduce("mean", Kind::Floats, x, axes, options.keepDims, at,
                [&](Call &call, AxesRef reduced) {
                  return cast(meanOver(call, widen(x), reduced), x.dtype());
                });
}

Tensor shapewright::variance(const Tensor &x, const Ints &axes,
                             const VarianceOptions &options,
                             SourceLocation at) {
  auto reducer = [&](Call &call, AxesRef reduced) {
    Extents shape = call.getShape(x);
    Tensor wide = widen(x);
    Tensor centred =
        wide - spread(call, meanOver(call, wide, reduced), shape, reduced);
    Dim count = call.toDim(sym::product(rules::getSizesAt(shape, reduced)));
    return cast(sumOver(call, centred * centred, reduced) /
                    max(count - options.ddof, 0),
                x.dtype());
  };
  return reduce("variance", Kind::Floats, x, axes, options.keepDims, at,
                reducer);
}

//===----------------------------------------------------------------------===//
// Extremes
//===----------------------------------------------------------------------===//

static void requireNotEmpty(Call &call, const Tensor &x, AxesRef axes) {
  for (Expr size : rules::getSizesAt(call.getShape(x), axes))
    call.requireAtLeast(size, 1, "a reduced axis must not be empty");
}

static Tensor findExtreme(bool greatest, const Tensor &x, const Ints &axes,
                          const ReduceOptions &options, SourceLocation at) {
  return reduce(greatest ? "max" : "min", Kind::Any, x, axes, options.keepDims,
                at, [&](Call &call, AxesRef reduced) {
                  requireNotEmpty(call, x, reduced);
                  return extremeOver(call, x, reduced, greatest);
                });
}

Tensor shapewright::max(const Tensor &x, const Ints &axes,
                        const ReduceOptions &options, SourceLocation at) {
  return findExtreme(/*greatest=*/true, x, axes, options, at);
}

Tensor shapewright::min(const Tensor &x, const Ints &axes,
                        const ReduceOptions &options, SourceLocation at) {
  return findExtreme(/*greatest=*/false, x, axes, options, at);
}

/// Of two elements and their positions, the pair that wins.
static Tensors pickWinner(bool greatest, const Tensors &both) {
  const Tensor &left = both[0], &right = both[2];
  Tensor isFirst = both[1] < both[3];
  Tensor wins =
      (greatest ? left > right : left < right) | ((left == right) & isFirst);
  if (isFloat(left.dtype()))
    wins = wins | ((left != left) & ((right == right) | isFirst));
  return {where(wins, left, right), where(wins, both[1], both[3])};
}

static Tensor findPosition(bool greatest, const Tensor &x, const Ints &axes,
                           const ReduceOptions &options, SourceLocation at) {
  auto reducer = [&](Call &call, AxesRef reduced) {
    requireNotEmpty(call, x, reduced);
    Extents shape = call.getShape(x);
    Tensor positions = stretch(call, prim::scalar(call, i32, 0.0), shape);
    if (reduced.empty())
      return positions;
    for (int64_t axis : reduced) {
      Tensor along = prim::iota(call, i32, shape, axis);
      positions = axis == reduced.front()
                      ? along
                      : positions * call.toDim(shape[axis]) + along;
    }
    Tensors losers = {prim::extreme(call, x.dtype(), !greatest),
                      prim::extreme(call, i32, /*greatest=*/true)};
    return prim::reduce(
        call, {x, positions}, losers, reduced,
        [&](const Tensors &both) { return pickWinner(greatest, both); })[1];
  };
  return reduce(greatest ? "argmax" : "argmin", Kind::Any, x, axes,
                options.keepDims, at, reducer);
}

Tensor shapewright::argmax(const Tensor &x, const Ints &axes,
                           const ReduceOptions &options, SourceLocation at) {
  return findPosition(/*greatest=*/true, x, axes, options, at);
}

Tensor shapewright::argmin(const Tensor &x, const Ints &axes,
                           const ReduceOptions &options, SourceLocation at) {
  return findPosition(/*greatest=*/false, x, axes, options, at);
}

//===----------------------------------------------------------------------===//
// Results as large as the operand
//===----------------------------------------------------------------------===//

/// `x` less its greatest element along the axis, so that `exp` cannot overflow.
static Tensor shiftToZero(Call &call, const Tensor &x, int64_t axis) {
  call.requireKind(x, Kind::Floats);
  Tensor wide = widen(x);
  return wide - spread(call, extremeOver(call, wide, axis, /*greatest=*/true),
                       call.getShape(x), axis);
}

Tensor shapewright::softmax(const Tensor &x, int64_t axis, SourceLocation at) {
  Call call("softmax", at, {x});
  axis = call.readAxis(axis, x.rank());
  Tensor weights = exp(shiftToZero(call, x, axis));
  Tensor total =
      spread(call, sumOver(call, weights, axis), call.getShape(x), axis);
  return call.finish(cast(weights / total, x.dtype()));
}

Tensor shapewright::logSoftmax(const Tensor &x, int64_t axis,
                               SourceLocation at) {
  Call call("logSoftmax", at, {x});
  axis = call.readAxis(axis, x.rank());
  Tensor shifted = shiftToZero(call, x, axis);
  Tensor total = spread(call, log(sumOver(call, exp(shifted), axis)),
                        call.getShape(x), axis);
  return call.finish(cast(shifted - total, x.dtype()));
}

/// A window cannot have a symbolic size, so this loops: each round adds to
/// every element the one `reach` places back, and doubles `reach`.
static Tensor accumulateByDoubling(Call &call, const Tensor &x, int64_t axis) {
  Extents shape = call.getShape(x);
  Dim length = call.toDim(shape[axis]);
  auto step = [&](const Tensors &state) -> Tensors {
    const Tensor &total = state[0], &reach = state[1];
    // The zero in front is what the first `reach` elements read.
    Extents before(shape.size(), 0), after = before;
    before[axis] = 1;
    Tensor padded = prim::pad(call, total, prim::scalar(call, x.dtype(), 0.0),
                              before, after);
    Tensor back = maximum(prim::iota(call, i64, shape[axis], 0) + 1 - reach, 0);
    return {total + take(call, padded, back, axis), reach * 2};
  };
  return prim::loop(
      call, {x, prim::scalar(call, i64, 1.0)},
      [&](const Tensors &state) { return Tensors{state[1] < length}; },
      step)[0];
}

Tensor shapewright::cumsum(const Tensor &x, int64_t axis, SourceLocation at) {
  Call call("cumsum", at, {x});
  call.requireKind(x, Kind::Numbers);
  axis = call.readAxis(axis, x.rank());
  Expr length = call.getShape(x)[axis];
  if (length == 0 || length == 1)
    return call.finish(x);
  // IREE has no running sum of unsigned integers. Both kinds wrap alike.
  Tensor wide = isUnsigned(x.dtype()) ? cast(x, i64) : widen(x);
  if (!length.isConstant())
    return call.finish(cast(accumulateByDoubling(call, wide, axis), x.dtype()));

  rules::Window window(x.rank());
  window[axis] = {.size = length, .padLow = length - 1};
  Tensor zero = prim::scalar(call, wide.dtype(), 0.0);
  return call.finish(
      cast(prim::reduceWindow(call, wide, zero, window, "add"), x.dtype()));
}
