//===- TensorLayout.cpp - Moving a tensor's elements ----------------------===//

#include "transforms/iree/TensorBuilder.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"

using namespace mlir;
using namespace shapewright;
using namespace shapewright::lowering;

Value TensorBuilder::castTo(Value value, Type type) {
  if (value.getType() == type)
    return value;
  if (auto earlier = value.getDefiningOp<tensor::CastOp>())
    if (earlier.getSource().getType() == type)
      return earlier.getSource();
  // Sizes that contradict each other meet in code that a check keeps from
  // running.
  if (failed(verifyCompatibleShape(value.getType(), type))) {
    auto shaped = cast<ShapedType>(type);
    SmallVector<int64_t> unknown(shaped.getRank(), ShapedType::kDynamic);
    value = tensor::CastOp::create(*this, shaped.clone(unknown), value);
  }
  return tensor::CastOp::create(*this, type, value);
}

Tensor TensorBuilder::withShape(Value value, ShapeRef shape) {
  Shape simple = simplify(shape);
  return {castTo(value, getTensorType(simple, getElementTypeOrSelf(value))),
          simple};
}

//===----------------------------------------------------------------------===//
// Reshape
//===----------------------------------------------------------------------===//

namespace {
/// Runs of axes, before and after a reshape, that hold the same elements.
struct Grouping {
  SmallVector<ReassociationIndices> from, to;

  void add(int64_t fromFirst, int64_t fromEnd, int64_t toFirst, int64_t toEnd) {
    from.push_back(llvm::to_vector<2>(llvm::seq(fromFirst, fromEnd)));
    to.push_back(llvm::to_vector<2>(llvm::seq(toFirst, toEnd)));
  }
};
} // namespace

/// The lengths of the shortest prefixes with equal products.
static std::optional<std::pair<int64_t, int64_t>>
findGroup(TensorBuilder &b, ShapeRef from, ShapeRef to) {
  for (size_t i = 1; i <= from.size(); ++i) {
    Expr count = b.simplify(sym::product(from.take_front(i)));
    for (size_t j = 1; j <= to.size(); ++j)
      if (count == b.simplify(sym::product(to.take_front(j))))
        return std::pair(i, j);
  }
  return std::nullopt;
}

/// `[b, s, 384]` and `[b*s, 6, 64]` have the groups `b, s | b*s` and
/// `384 | 6, 64`. Small groups let IREE fuse across the reshape.
static Grouping findGroups(TensorBuilder &b, ShapeRef from, ShapeRef to) {
  Grouping groups;
  int64_t i = 0, j = 0, fromRank = std::ssize(from), toRank = std::ssize(to);
  while (auto lengths = findGroup(b, from.drop_front(i), to.drop_front(j))) {
    int64_t nextI = i + lengths->first, nextJ = j + lengths->second;
    if (sym::product(from.drop_front(nextI)) == 1 &&
        sym::product(to.drop_front(nextJ)) == 1) {
      groups.add(i, fromRank, j, toRank);
      return groups;
    }
    groups.add(i, nextI, j, nextJ);
    i = nextI;
    j = nextJ;
  }
  // The rest need not match: if an earlier group is empty, any sizes are legal.
  Grouping whole;
  whole.add(0, fromRank, 0, toRank);
  return whole;
}

Tensor TensorBuilder::reshape(const Tensor &tensor, ShapeRef shape) {
  Shape from = tensor.shape, to = simplify(shape);
  Type element = tensor.getElementType();
  if (from == to)
    return tensor;
  if (llvm::is_contained(from, 0) || llvm::is_contained(to, 0))
    return empty(to, element);

  Grouping groups;
  Value value = tensor.value;
  if (from.empty() || to.empty()) {
    from.assign(from.size(), 1);
    to.assign(to.size(), 1);
    value = withShape(value, from).value;
  } else {
    groups = findGroups(*this, from, to);
  }
  if (groups.from.size() < from.size())
    value = tensor::CollapseShapeOp::create(*this, value, groups.from);
  if (groups.to.size() < to.size()) {
    RankedTensorType type = getTensorType(to, element);
    value = castTo(
        value, tensor::CollapseShapeOp::inferCollapsedType(type, groups.to));
    value =
        tensor::ExpandShapeOp::create(*this, type, value, groups.to, mixed(to));
  }
  return withShape(value, shape);
}

//===----------------------------------------------------------------------===//
// Transpose, reverse and broadcast
//===----------------------------------------------------------------------===//

Tensor TensorBuilder::copy(const Access &source, ShapeRef shape) {
  return generic(source, empty(shape, source.tensor.getElementType()),
                 [](ValueRange elements) { return Scalars{elements[0]}; })[0];
}

Tensor TensorBuilder::transpose(const Tensor &tensor, AxesRef order) {
  if (llvm::is_sorted(order))
    return tensor;
  return copy(along(tensor, invertPermutationVector(order)),
              rules::getSizesAt(tensor.shape, order));
}

Tensor TensorBuilder::reverse(const Tensor &tensor, AxesRef axes) {
  if (axes.empty())
    return tensor;
  return generate(tensor.shape, tensor.getElementType(), [&](ValueRange to) {
    Scalars from(to);
    for (int64_t axis : axes)
      from[axis] = subtract(index(tensor.shape[axis] - 1), to[axis]);
    return at(tensor, from);
  });
}

Tensor TensorBuilder::broadcast(const Tensor &tensor, ShapeRef shape,
                                AxesRef axes) {
  if (shape.empty())
    return tensor;
  // Axes of size 1 are dropped, which leaves those that may match the result.
  Shape kept;
  Axes loops;
  bool isDecided = true;
  for (auto [size, axis] : llvm::zip_equal(tensor.shape, axes)) {
    if (size == 1)
      continue;
    bool matches = facts.provesEqual(size, shape[axis]) || proves(ne(size, 1));
    kept.push_back(matches ? shape[axis] : size);
    loops.push_back(axis);
    isDecided &= matches;
  }
  if (loops.empty() && isOnHost(tensor))
    return fill(shape, unwrap(tensor));
  Shape added =
      rules::getSizesAt(shape, rules::getOtherAxes(std::ssize(shape), loops));
  if (isDecided && llvm::is_sorted(loops) && simplify(sym::product(added)) == 1)
    return reshape(tensor, shape);

  Shape squeezed = tensor.shape;
  llvm::erase(squeezed, 1);
  Tensor source = withShape(reshape(tensor, squeezed).value, kept);
  if (isDecided)
    return copy(along(source, loops), shape);

  // Whether an axis stretches is known only at run time: its step is 0 or 1.
  return generate(shape, tensor.getElementType(), [&](ValueRange to) {
    Scalars from;
    for (auto [size, loop] : llvm::zip_equal(kept, loops))
      from.push_back(size == shape[loop]
                         ? to[loop]
                         : multiply(to[loop], index(indicator(ne(size, 1)))));
    return at(source, from);
  });
}

//===----------------------------------------------------------------------===//
// Slices and padding
//===----------------------------------------------------------------------===//

static Shape orOnes(ShapeRef strides, size_t rank) {
  return strides.empty() ? Shape(rank, 1) : Shape(strides);
}

static bool areAll(ShapeRef exprs, int64_t number) {
  return llvm::all_of(exprs, [&](Expr expr) { return expr == number; });
}

Tensor TensorBuilder::slice(const Tensor &tensor, ShapeRef offsets,
                            ShapeRef shape, ShapeRef strides) {
  // A slice stays in bounds, so one of full size is the tensor.
  Shape simple = simplify(shape);
  if (simple == tensor.shape)
    return tensor;
  if (llvm::is_contained(simple, 0))
    return empty(simple, tensor.getElementType());
  SmallVector<OpFoldResult> starts = mixed(offsets), lengths = mixed(simple);
  return {tensor::ExtractSliceOp::create(*this, tensor.value, starts, lengths,
                                         mixed(orOnes(strides, shape.size()))),
          simple};
}

Tensor TensorBuilder::sliceAxis(const Tensor &tensor, int64_t axis, Expr offset,
                                Expr size) {
  Shape offsets(tensor.getRank(), 0), shape = tensor.shape;
  offsets[axis] = offset;
  shape[axis] = size;
  return slice(tensor, offsets, shape);
}

Tensor TensorBuilder::insertSlice(const Tensor &part, const Tensor &whole,
                                  ShapeRef offsets, ShapeRef strides) {
  if (part.shape == whole.shape)
    return part;
  if (llvm::is_contained(part.shape, 0))
    return whole;
  SmallVector<OpFoldResult> starts = mixed(offsets),
                            lengths = mixed(part.shape);
  return {tensor::InsertSliceOp::create(*this, part.value, whole.value, starts,
                                        lengths,
                                        mixed(orOnes(strides, offsets.size()))),
          whole.shape};
}

Tensor TensorBuilder::pad(const Tensor &tensor, const Tensor &filler,
                          ShapeRef low, ShapeRef high, ShapeRef interior) {
  // Grow by the positive part of the padding, then crop by the negative part.
  Shape before, after, strides, grown, cropStart, cropped;
  for (auto [axis, size] : llvm::enumerate(tensor.shape)) {
    Expr spread = size + max(size - 1, 0) * interior[axis];
    before.push_back(simplify(max(low[axis], 0)));
    after.push_back(simplify(max(high[axis], 0)));
    strides.push_back(simplify(interior[axis] + 1));
    grown.push_back(simplify(before.back() + spread + after.back()));
    cropStart.push_back(max(-low[axis], 0));
    cropped.push_back(max(low[axis] + spread + high[axis], 0));
  }

  Tensor padded = tensor;
  // IREE crashes on a `tensor.pad` with a complex constant.
  if (!areAll(strides, 1) || !isOnHost(filler) ||
      isa<ComplexType>(filler.getElementType()) ||
      llvm::is_contained(tensor.shape, 0)) {
    padded = insertSlice(tensor, broadcast(filler, grown), before, strides);
  } else if (grown != tensor.shape) {
    SmallVector<OpFoldResult> starts = mixed(before), ends = mixed(after);
    padded = withShape(tensor::PadOp::create(*this, Type(), tensor.value,
                                             starts, ends, unwrap(filler)),
                       grown);
  }
  return slice(padded, cropStart, cropped);
}
