//===- Layout.cpp - Reshaping, repeating and joining ----------------------===//

#include "graph/ops/Support.h"

using namespace shapewright;
using namespace shapewright::dsl;

Tensor shapewright::reshape(const Tensor &x, const Shape &shape,
                            SourceLocation at) {
  Call call("reshape", at, {x});
  Extents sizes = rules::reshape(call, call.getShape(x), call.read(shape));
  return call.finish(prim::reshape(call, x, sizes));
}

Tensor shapewright::flatten(const Tensor &x, int64_t first, int64_t last,
                            SourceLocation at) {
  Call call("flatten", at, {x});
  Extents shape = x.rank() == 0 ? Extents{1} : call.getShape(x);
  first = call.readAxis(first, std::ssize(shape));
  last = call.readAxis(last, std::ssize(shape));
  call.check(first <= last, "the first axis must not come after the last");
  shape[last] = sym::product(ExtentsRef(shape).slice(first, last - first + 1));
  shape.erase(shape.begin() + first, shape.begin() + last);
  return call.finish(prim::reshape(call, x, shape));
}

Tensor shapewright::squeeze(const Tensor &x, const Ints &axes,
                            SourceLocation at) {
  Call call("squeeze", at, {x});
  Extents shape = call.getShape(x);
  Axes dropped = call.readAxesOrAll(axes, x.rank());
  if (axes.values.empty())
    llvm::erase_if(dropped, [&](int64_t axis) { return shape[axis] != 1; });
  for (int64_t axis : dropped)
    call.requireEqual(shape[axis], 1, "a squeezed axis must have size 1");
  return call.finish(
      prim::reshape(call, x, rules::reduce(call, shape, dropped)));
}

Tensor shapewright::unsqueeze(const Tensor &x, const Ints &axes,
                              SourceLocation at) {
  Call call("unsqueeze", at, {x});
  return call.finish(insertAxes(
      call, x, call.readAxes(axes, x.rank() + std::ssize(axes.values))));
}

Tensor shapewright::transpose(const Tensor &x, int64_t first, int64_t second,
                              SourceLocation at) {
  Call call("transpose", at, {x});
  Axes order = rules::getOtherAxes(x.rank(), {});
  std::swap(order[call.readAxis(first, x.rank())],
            order[call.readAxis(second, x.rank())]);
  return call.finish(prim::transpose(call, x, order));
}

Tensor shapewright::permute(const Tensor &x, const Ints &axes,
                            SourceLocation at) {
  Call call("permute", at, {x});
  return call.finish(prim::transpose(call, x, call.readAxes(axes, x.rank())));
}

Tensor shapewright::flip(const Tensor &x, const Ints &axes, SourceLocation at) {
  Call call("flip", at, {x});
  return call.finish(
      prim::reverse(call, x, call.readAxesOrAll(axes, x.rank())));
}

//===----------------------------------------------------------------------===//
// More elements
//===----------------------------------------------------------------------===//

Tensor shapewright::broadcastTo(const Tensor &x, const Shape &shape,
                                SourceLocation at) {
  Call call("broadcastTo", at, {x});
  return call.finish(stretch(call, x, call.readShape(shape)));
}

Tensor shapewright::tile(const Tensor &x, const Shape &repeats,
                         SourceLocation at) {
  Call call("tile", at, {x});
  Extents counts = call.readShape(repeats), shape = call.getShape(x);
  size_t rank = std::max(counts.size(), shape.size());
  counts.insert(counts.begin(), rank - counts.size(), 1);
  shape.insert(shape.begin(), rank - shape.size(), 1);
  return call.finish(
      repeat(call, stretch(call, x, shape), counts, Repeat::Whole));
}

Tensor shapewright::concat(const Tensors &tensors, int64_t axis,
                           SourceLocation at) {
  Call call("concat", at, toOperands(tensors));
  for (const Tensor &tensor : tensors)
    call.requireType(tensor, tensors.front().dtype());
  return call.finish(prim::concatenate(
      call, tensors, call.readAxis(axis, tensors.front().rank())));
}

Tensor shapewright::stack(const Tensors &tensors, int64_t axis,
                          SourceLocation at) {
  Call call("stack", at, toOperands(tensors));
  axis = call.readAxis(axis, tensors.front().rank() + 1);
  Tensors layers;
  for (const Tensor &tensor : tensors) {
    call.requireSameShape(call.getShape(tensors.front()), call.getShape(tensor),
                          "the operands must have one shape");
    layers.push_back(insertAxes(call, tensor, axis));
  }
  return call.finish(concat(layers, axis));
}

Tensor shapewright::pad(const Tensor &x, const std::vector<PadWidth> &widths,
                        const Operand &value, SourceLocation at) {
  Call call("pad", at, {x, value});
  call.requireLeastRank(x, std::ssize(widths), "the operand");
  Extents low(x.rank() - widths.size(), 0), high = low;
  for (const PadWidth &width : widths) {
    low.push_back(call.read(width.before));
    high.push_back(call.read(width.after));
    for (Expr edge : {low.back(), high.back()})
      call.requireAtLeast(edge, 0, "a width must not be negative");
  }
  Tensor filler = toTensor(call, value, x.dtype());
  call.requireRank(filler, 0, "the value");
  return call.finish(prim::pad(call, x, filler, low, high));
}

//===----------------------------------------------------------------------===//
// Some of the elements
//===----------------------------------------------------------------------===//

static Expr readPosition(Call &call, const Dim &position, Expr size) {
  Expr read = call.read(position);
  return call.proves(lt(read, 0)) ? size + read : read;
}

Tensor shapewright::slice(const Tensor &x, int64_t axis, const Dim &start,
                          const Dim &stop, int64_t step, SourceLocation at) {
  Call call("slice", at, {x, start, stop});
  axis = call.readAxis(axis, x.rank());
  Expr size = call.getShape(x)[axis];
  return call.finish(prim::slice(call, x, axis, readPosition(call, start, size),
                                 readPosition(call, stop, size), step));
}

Tensor shapewright::narrow(const Tensor &x, int64_t axis, const Dim &start,
                           const Dim &length, SourceLocation at) {
  Call call("narrow", at, {x, start, length});
  axis = call.readAxis(axis, x.rank());
  Expr first = readPosition(call, start, call.getShape(x)[axis]);
  return call.finish(
      prim::slice(call, x, axis, first, first + call.readShape({length})[0]));
}

static Tensors cut(Call &call, const Tensor &x, int64_t axis,
                   ExtentsRef sizes) {
  call.requireEqual(sym::sum(sizes), call.getShape(x)[axis],
                    "the parts must add up to the axis");
  Tensors parts;
  Expr start = 0;
  for (Expr size : sizes) {
    parts.push_back(prim::slice(call, x, axis, start, start + size));
    start += size;
  }
  return parts;
}

Tensors shapewright::split(const Tensor &x, int64_t count, int64_t axis,
                           SourceLocation at) {
  Call call("split", at, {x, count});
  axis = call.readAxis(axis, x.rank());
  call.check(count >= 1, "there must be at least one part");
  Expr size = call.getShape(x)[axis];
  call.require(eq(mod(size, count), 0),
               "the axis must be a multiple of the number of parts",
               {size, count});
  return call.finish(cut(call, x, axis, Extents(count, floorDiv(size, count))));
}

Tensors shapewright::splitSizes(const Tensor &x, const Shape &sizes,
                                int64_t axis, SourceLocation at) {
  Call call("splitSizes", at, {x});
  Extents parts = call.read(sizes);
  rules::requireNonNegative(call, parts);
  return call.finish(cut(call, x, call.readAxis(axis, x.rank()), parts));
}

static Tensor keepTriangle(bool lower, const Tensor &x, const Dim &diagonal,
                           SourceLocation at) {
  Call call(lower ? "tril" : "triu", at, {x, diagonal});
  call.requireLeastRank(x, 2, "the operand");
  Extents square(ExtentsRef(call.getShape(x)).take_back(2));
  Tensor columns = prim::iota(call, i32, square, 1);
  Tensor above = columns - prim::iota(call, i32, square, 0);
  return call.finish(
      where(lower ? above <= diagonal : above >= diagonal, x, 0));
}

Tensor shapewright::tril(const Tensor &x, const Dim &diagonal,
                         SourceLocation at) {
  return keepTriangle(/*lower=*/true, x, diagonal, at);
}

Tensor shapewright::triu(const Tensor &x, const Dim &diagonal,
                         SourceLocation at) {
  return keepTriangle(/*lower=*/false, x, diagonal, at);
}
