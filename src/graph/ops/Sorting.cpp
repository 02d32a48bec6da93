//===- Sorting.cpp - Sorting, and the largest elements --------------------===//

#include "graph/ops/Support.h"

using namespace shapewright;
using namespace shapewright::dsl;

static Tensor isLess(const Tensor &lhs, const Tensor &rhs) {
  if (!isFloat(lhs.dtype()))
    return lhs < rhs;
  return (lhs < rhs) | ((rhs != rhs) & (lhs == lhs));
}

/// The sorted elements, and where each came from. Positions break ties, because
/// not every compiler keeps a sort stable.
static Tensors sortWithPositions(Call &call, const Tensor &x, int64_t axis,
                                 bool descending) {
  Tensor positions = prim::iota(call, i32, call.getShape(x), axis);
  return prim::sort(call, {x, positions}, axis, [&](const Tensors &pairs) {
    const Tensor &first = pairs[descending], &second = pairs[!descending];
    return Tensors{isLess(first, second) |
                   (~isLess(second, first) & (pairs[2] < pairs[3]))};
  });
}

Tensor shapewright::sort(const Tensor &x, int64_t axis,
                         const SortOptions &options, SourceLocation at) {
  Call call("sort", at, {x});
  return call.finish(sortWithPositions(call, x, call.readAxis(axis, x.rank()),
                                       options.descending)[0]);
}

Tensor shapewright::argsort(const Tensor &x, int64_t axis,
                            const SortOptions &options, SourceLocation at) {
  Call call("argsort", at, {x});
  return call.finish(sortWithPositions(call, x, call.readAxis(axis, x.rank()),
                                       options.descending)[1]);
}

TopK shapewright::topK(const Tensor &x, const Dim &k, int64_t axis,
                       SourceLocation at) {
  Call call("topK", at, {x, k});
  axis = call.readAxis(axis, x.rank());
  Expr count = call.read(k);
  call.requireAtLeast(count, 0, "k must not be negative");
  call.requireAtMost(count, call.getShape(x)[axis],
                     "k must not exceed the size of the axis");
  Tensors sorted = sortWithPositions(call, x, axis, /*descending=*/true);
  for (Tensor &part : sorted)
    part = prim::slice(call, part, axis, 0, count);
  sorted = call.finish(sorted);
  return {sorted[0], sorted[1]};
}
