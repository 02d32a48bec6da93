//===- Support.cpp - What the ops of the DSL share ------------------------===//

#include "graph/ops/Support.h"

using namespace shapewright;
using namespace shapewright::dsl;
using llvm::Twine;

Tensor dsl::toTensor(Call &call, const Operand &operand, DType type) {
  if (const auto *size = std::get_if<Dim>(&operand.value))
    return prim::scalar(call, type, call.read(*size));
  if (const auto *number = std::get_if<double>(&operand.value))
    return prim::scalar(call, type, *number);
  const auto &tensor = std::get<Tensor>(operand.value);
  call.requireType(tensor, type);
  return tensor;
}

//===----------------------------------------------------------------------===//
// Broadcasts
//===----------------------------------------------------------------------===//

Extents dsl::getCommonShape(Call &call, ExtentsRef lhs, ExtentsRef rhs) {
  Extents shape(lhs.size() < rhs.size() ? rhs : lhs);
  for (auto [size, left, right] : llvm::zip(
           llvm::reverse(shape), llvm::reverse(lhs), llvm::reverse(rhs))) {
    if (left != 1 && right != 1)
      call.requireEqual(left, right,
                        "sizes must be equal, or one of them a literal 1");
    size = left == 1 ? right : left;
  }
  return shape;
}

Tensor dsl::stretch(Call &call, const Tensor &x, ExtentsRef shape) {
  int64_t first = std::ssize(shape) - x.rank();
  call.check(first >= 0, "rank " + Twine(x.rank()) +
                             " cannot be broadcast to rank " +
                             Twine(shape.size()));
  for (auto [from, to] :
       llvm::zip_equal(call.getShape(x), shape.drop_front(first)))
    if (from != 1)
      call.requireEqual(from, to,
                        "a broadcast size must stay, or be a literal 1");
  return prim::broadcast(call, x, shape,
                         getAxesBetween(first, std::ssize(shape)));
}

Tensor dsl::spread(Call &call, const Tensor &reduced, ExtentsRef shape,
                   AxesRef axes) {
  return prim::broadcast(call, reduced, shape,
                         rules::getOtherAxes(std::ssize(shape), axes));
}

Tensor dsl::spreadChannels(Call &call, const Tensor &vector, const Tensor &like,
                           const Twine &what) {
  Extents shape = call.getShape(like);
  call.requireRank(vector, 1, what);
  call.requireEqual(call.getShape(vector)[0], shape[1],
                    what + " must have one entry for each channel");
  return prim::broadcast(call, vector, shape, {1});
}

Tensor dsl::insertAxes(Call &call, const Tensor &x, AxesRef axes) {
  Extents shape(x.rank() + axes.size(), 1);
  for (auto [axis, size] : llvm::zip_equal(
           rules::getOtherAxes(std::ssize(shape), axes), call.getShape(x)))
    shape[axis] = size;
  return spread(call, x, shape, axes);
}

Tensor dsl::repeat(Call &call, const Tensor &x, ExtentsRef counts,
                   Repeat what) {
  Extents copies, merged;
  Axes added;
  for (auto [size, count] : llvm::zip_equal(call.getShape(x), counts)) {
    merged.push_back(size * count);
    copies.push_back(size);
    if (count == 1)
      continue;
    added.push_back(std::ssize(copies) - (what == Repeat::Whole));
    copies.insert(copies.begin() + added.back(), count);
  }
  return prim::reshape(call, spread(call, x, copies, added), merged);
}

Tensor dsl::moveAxis(Call &call, const Tensor &x, int64_t from, int64_t to) {
  Axes order = rules::getOtherAxes(x.rank(), from);
  order.insert(order.begin() + to, from);
  return prim::transpose(call, x, order);
}

//===----------------------------------------------------------------------===//
// Reductions
//===----------------------------------------------------------------------===//

DType dsl::getWideType(DType type) {
  return type == f16 || type == bf16 ? f32 : type;
}

Tensor dsl::widen(const Tensor &x) { return cast(x, getWideType(x.dtype())); }

llvm::StringRef dsl::getExtremeOp(DType type, bool greatest) {
  // Compilers differ on whether `true` is 1 or -1.
  if (type == boolean)
    return greatest ? "or" : "and";
  return greatest ? "maximum" : "minimum";
}

Tensor dsl::sumOver(Call &call, const Tensor &x, AxesRef axes) {
  return prim::reduce(call, x, prim::scalar(call, x.dtype(), 0.0), axes, "add");
}

Tensor dsl::meanOver(Call &call, const Tensor &x, AxesRef axes) {
  Expr count = sym::product(rules::getSizesAt(call.getShape(x), axes));
  return sumOver(call, x, axes) / call.toDim(count);
}

Tensor dsl::extremeOver(Call &call, const Tensor &x, AxesRef axes,
                        bool greatest) {
  return prim::reduce(call, x, prim::extreme(call, x.dtype(), !greatest), axes,
                      getExtremeOp(x.dtype(), greatest));
}

Tensor dsl::take(Call &call, const Tensor &x, const Tensor &indices,
                 int64_t axis) {
  Extents slice = call.getShape(x);
  call.requireAtLeast(slice[axis], 1, "the indexed axis must not be empty");
  slice[axis] = 1;
  Axes windowAxes =
      rules::getOtherAxes(x.rank() - 1 + indices.rank(),
                          getAxesBetween(axis, axis + indices.rank()));
  return prim::gather(call, x, insertAxes(call, indices, indices.rank()), slice,
                      {.windowAxes = windowAxes,
                       .collapsedAxes = axis,
                       .indexedAxes = axis,
                       .indexVectorAxis = indices.rank()});
}

//===----------------------------------------------------------------------===//
// Windows
//===----------------------------------------------------------------------===//

Axes dsl::readPerAxis(Call &call, const Ints &numbers, int64_t count,
                      int64_t least, const Twine &what) {
  Axes read(numbers.values.begin(), numbers.values.end());
  if (read.size() == 1)
    read.assign(count, numbers.values.front());
  call.check(std::ssize(read) == count,
             what + " must be one number, or one for each of " + Twine(count) +
                 " spatial axes, but has " + Twine(read.size()));
  for (int64_t number : read)
    call.check(number >= least, what + " must be at least " + Twine(least) +
                                    ", not " + Twine(number));
  return read;
}

void dsl::readPadding(Call &call, const Ints &padding, rules::Window &window) {
  int64_t sides = padding.values.size() == 2 * window.size() ? 2 : 1;
  Axes edges =
      readPerAxis(call, padding, sides * std::ssize(window), 0, "the padding");
  for (auto [index, axis] : llvm::enumerate(window)) {
    axis.padLow = edges[sides * index];
    axis.padHigh = edges[sides * index + sides - 1];
  }
}

Expr dsl::requireWindowFits(Call &call, Expr input,
                            const rules::WindowAxis &axis) {
  call.requireAtLeast(axis.size, 1, "a window must not be empty");
  call.requireAtMost(
      rules::getDilatedSize(call, axis.size, axis.windowDilation),
      axis.padLow + rules::getDilatedSize(call, input, axis.inputDilation) +
          axis.padHigh,
      "the window must fit in the padded input");
  return rules::countWindows(call, input, axis);
}

Tensor dsl::fitWindow(Call &call, Tensor x, rules::Window &window) {
  for (int64_t index = 2; index < x.rank(); ++index) {
    rules::WindowAxis &axis = window[index - 2];
    Expr size = call.getShape(x)[index];
    if (requireWindowFits(call, size, axis) != 1 || axis.stride == 1)
      continue;
    Expr reach = rules::getDilatedSize(call, axis.size, axis.windowDilation) -
                 axis.padLow;
    Expr kept = call.simplify(min(size, max(reach, 1)));
    if (Expr rest = call.simplify(reach - kept); rest.isConstant()) {
      x = prim::slice(call, x, index, 0, kept);
      axis.padHigh = rest;
    }
  }
  return x;
}
