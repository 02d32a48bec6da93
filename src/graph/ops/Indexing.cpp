//===- Indexing.cpp - Ops whose positions are data ------------------------===//
//
// Indices are brought into range here, because not every compiler does what the
// specification says with one that is not.
//
//===----------------------------------------------------------------------===//

#include "graph/ops/Support.h"
#include "shapewright/rules/Elements.h"

using namespace shapewright;
using namespace shapewright::dsl;

/// As a signed type that can hold any size.
static Tensor widenIndices(Call &call, const Tensor &indices) {
  DType type = indices.dtype();
  call.requireKind(type, Kind::Integers, "the indices");
  if (type == u64)
    return cast(minimum(indices, INT64_MAX), i64);
  return cast(indices, type == u32 || type == i64 ? i64 : i32);
}

static Tensor countFromFront(Call &call, const Tensor &indices, Expr size) {
  Tensor wide = widenIndices(call, indices);
  if (isUnsigned(indices.dtype()))
    return wide;
  return where(wide < 0, wide + call.toDim(size), wide);
}

static Tensor clampIndices(Call &call, const Tensor &x, const Tensor &indices,
                           int64_t axis) {
  Expr size = call.getShape(x)[axis];
  call.requireAtLeast(size, 1, "the indexed axis must not be empty");
  return clamp(countFromFront(call, indices, size), 0, call.toDim(size - 1));
}

static Tensor appendZero(Call &call, const Tensor &x, int64_t axis) {
  Extents before(x.rank(), 0), after = before;
  after[axis] = 1;
  return prim::pad(call, x, prim::scalar(call, x.dtype(), 0.0), before, after);
}

Tensor shapewright::gather(const Tensor &x, const Tensor &indices, int64_t axis,
                           SourceLocation at) {
  Call call("gather", at, {x, indices});
  axis = call.readAxis(axis, x.rank());
  return call.finish(take(call, x, clampIndices(call, x, indices, axis), axis));
}

Tensor shapewright::indexSelect(const Tensor &x, int64_t axis,
                                const Tensor &indices, SourceLocation at) {
  Call call("indexSelect", at, {x, indices});
  call.requireRank(indices, 1, "the indices");
  return call.finish(gather(x, indices, axis));
}

Tensor shapewright::embedding(const Tensor &table, const Tensor &ids,
                              SourceLocation at) {
  Call call("embedding", at, {table, ids});
  call.requireRank(table, 2, "the table");
  return call.finish(gather(table, ids));
}

Tensor shapewright::takeAlongAxis(const Tensor &x, const Tensor &indices,
                                  int64_t axis, SourceLocation at) {
  Call call("takeAlongAxis", at, {x, indices});
  int64_t rank = x.rank();
  axis = call.readAxis(axis, rank);
  call.requireRank(indices, rank, "the indices");
  Extents shape = call.getShape(x);
  for (Expr size : shape)
    call.requireAtLeast(size, 1, "no axis may be empty");
  shape[axis] = call.getShape(indices)[axis];

  Tensor picked = stretch(call, clampIndices(call, x, indices, axis), shape);
  Tensors coordinates;
  Axes all = rules::getOtherAxes(rank, {});
  for (int64_t each : all)
    coordinates.push_back(
        each == axis ? picked : prim::iota(call, picked.dtype(), shape, each));
  return call.finish(prim::gather(
      call, x, stack(coordinates, -1), Extents(rank, 1),
      {.collapsedAxes = all, .indexedAxes = all, .indexVectorAxis = rank}));
}

Tensor shapewright::unfold(const Tensor &x, int64_t axis, const Dim &size,
                           int64_t step, SourceLocation at) {
  Call call("unfold", at, {x, size});
  axis = call.readAxis(axis, x.rank());
  Expr length = call.read(size);
  Extents grid = {requireWindowFits(call, call.getShape(x)[axis],
                                    {.size = length, .stride = step}),
                  length};
  Tensor starts = prim::iota(call, i64, grid, 0) * step;
  Tensor windows = take(call, x, starts + prim::iota(call, i64, grid, 1), axis);
  return call.finish(moveAxis(call, windows, axis + 1, x.rank()));
}

//===----------------------------------------------------------------------===//
// Scatter
//===----------------------------------------------------------------------===//

static llvm::StringRef getCombiner(Call &call, DType type, ScatterMode mode) {
  if (mode == ScatterMode::Replace)
    return {};
  if (mode != ScatterMode::Add)
    return getExtremeOp(type, mode == ScatterMode::Max);
  call.requireKind(type, Kind::Numbers, "the elements");
  return "add";
}

/// The updates as one row for each index.
static Tensor toRows(Call &call, const Tensor &updates, ExtentsRef target,
                     ExtentsRef indices, int64_t axis) {
  Extents gathered(target), rows(target);
  gathered.insert(gathered.erase(gathered.begin() + axis), indices.begin(),
                  indices.end());
  rows[axis] = sym::product(indices);
  return moveAxis(call,
                  prim::reshape(call, stretch(call, updates, gathered), rows),
                  axis, 0);
}

Tensor shapewright::scatter(const Tensor &x, const Tensor &indices,
                            const Tensor &updates,
                            const ScatterOptions &options, SourceLocation at) {
  Call call("scatter", at, {x, indices, updates});
  call.requireType(updates, x.dtype());
  int64_t axis = call.readAxis(options.axis, x.rank());
  Extents shape = call.getShape(x);
  Tensor rows = toRows(call, updates, shape, call.getShape(indices), axis);

  // What is out of range goes to a spare row.
  Dim spare = call.toDim(shape[axis]);
  Tensor places = countFromFront(call, flatten(indices), shape[axis]);
  places = where(places < 0, spare, minimum(places, spare));
  Tensor roomy = appendZero(call, moveAxis(call, x, axis, 0), 0);
  Tensor written =
      prim::scatterRows(call, roomy, insertAxes(call, places, {1}), rows,
                        getCombiner(call, x.dtype(), options.mode));
  return call.finish(
      moveAxis(call, prim::slice(call, written, 0, 0, shape[axis]), 0, axis));
}

//===----------------------------------------------------------------------===//
// Blocks
//===----------------------------------------------------------------------===//

/// The starts of a block that must fit in `x`, as scalars of one type.
static Tensors readStarts(Call &call, const Tensor &x,
                          const std::vector<Operand> &starts,
                          ExtentsRef block) {
  Tensors scalars;
  for (const Operand &start : starts) {
    call.addOperand(start);
    const auto *tensor = std::get_if<Tensor>(&start.value);
    scalars.push_back(tensor ? cast(widenIndices(call, *tensor), i64)
                             : toTensor(call, start, i64));
    call.requireRank(scalars.back(), 0, "a start");
  }
  rules::checkLength(call, starts.size(), x.rank(), "the list of starts");
  rules::requireFits(call, block, call.getShape(x), "the block");
  return scalars;
}

Tensor shapewright::dynamicSlice(const Tensor &x,
                                 const std::vector<Operand> &starts,
                                 const Shape &sizes, SourceLocation at) {
  Call call("dynamicSlice", at, {x});
  Extents block = call.readShape(sizes);
  Tensors scalars = readStarts(call, x, starts, block);
  if (rules::isConstant(block))
    return call.finish(prim::dynamicSlice(call, x, scalars, block));

  // StableHLO's op takes only constant sizes, so this goes axis by axis.
  Tensor result = x;
  for (int64_t axis = 0; axis < x.rank(); ++axis) {
    Expr slack = call.simplify(call.getShape(x)[axis] - block[axis]);
    if (slack == 0)
      continue;
    if (const auto *known = std::get_if<Dim>(&starts[axis].value)) {
      Expr start = call.simplify(min(max(call.read(*known), 0), slack));
      result = prim::slice(call, result, axis, start, start + block[axis]);
    } else {
      Tensor start = clamp(scalars[axis], 0, call.toDim(slack));
      // A gather needs an element to read, even if it reads none.
      if (!call.proves(ge(call.getShape(x)[axis], 1)))
        result = appendZero(call, result, axis);
      result = take(call, result, prim::iota(call, i64, block[axis], 0) + start,
                    axis);
    }
  }
  return call.finish(result);
}

Tensor shapewright::dynamicUpdateSlice(const Tensor &x, const Tensor &update,
                                       const std::vector<Operand> &starts,
                                       SourceLocation at) {
  Call call("dynamicUpdateSlice", at, {x, update});
  call.requireType(update, x.dtype());
  return call.finish(prim::dynamicUpdateSlice(
      call, x, update, readStarts(call, x, starts, call.getShape(update))));
}
