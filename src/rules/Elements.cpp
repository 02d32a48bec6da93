//===- Elements.cpp - Moving the elements of small tensors ----------------===//

#include "shapewright/rules/Elements.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MathExtras.h"

using namespace shapewright;
using namespace shapewright::rules;
using sym::Expr;

using Position = llvm::SmallVector<int64_t, 4>;

static int64_t valueOf(Expr constant) {
  std::optional<int64_t> value = constant.getConstant();
  assert(value && "shapes and offsets must be constant");
  return value.value_or(0);
}

Expr SmallTensor::operator[](Index index) const {
  int64_t offset = 0;
  for (auto [size, i] : llvm::zip_equal(shape, index))
    offset = offset * valueOf(size) + i;
  return elements[offset];
}

bool rules::isConstant(ShapeRef values) {
  return llvm::all_of(values, [](Expr value) { return value.isConstant(); });
}

bool rules::hasAtMostElements(ShapeRef shape, int64_t limit) {
  // An empty axis counts as 1, so that the other axes stay small too.
  int64_t count = 1;
  for (Expr size : shape) {
    std::optional<int64_t> value = size.getConstant();
    if (!value || *value < 0 ||
        llvm::MulOverflow(count, std::max<int64_t>(*value, 1), count) ||
        count > limit)
      return false;
  }
  return true;
}

static void forEachIndex(ShapeRef shape,
                         llvm::function_ref<void(Index)> visit) {
  if (llvm::is_contained(shape, Expr(0)))
    return;
  Position index(shape.size(), 0);
  while (true) {
    visit(index);
    size_t axis = shape.size();
    for (; axis > 0 && ++index[axis - 1] == valueOf(shape[axis - 1]); --axis)
      index[axis - 1] = 0;
    if (axis == 0)
      return;
  }
}

Elements rules::tabulate(ShapeRef shape,
                         llvm::function_ref<Expr(Index)> getElement) {
  Elements elements;
  forEachIndex(shape,
               [&](Index index) { elements.push_back(getElement(index)); });
  return elements;
}

/// Fills `result` from the operand. `locate` gives the position on one of the
/// operand's axes that an index of the result reads.
static Elements pick(SmallTensor operand, ShapeRef result,
                     llvm::function_ref<int64_t(Index, int64_t axis)> locate) {
  Position source(operand.shape.size());
  return tabulate(result, [&](Index index) {
    for (int64_t axis = 0; axis < std::ssize(source); ++axis)
      source[axis] = locate(index, axis);
    return operand[source];
  });
}

Elements rules::broadcastElements(SmallTensor operand, ShapeRef result,
                                  AxesRef axes) {
  return pick(operand, result, [&](Index index, int64_t axis) {
    return operand.shape[axis] == 1 ? 0 : index[axes[axis]];
  });
}

Elements rules::transposeElements(SmallTensor operand, ShapeRef result,
                                  AxesRef permutation) {
  return pick(operand, result, [&](Index index, int64_t axis) {
    return index[llvm::find(permutation, axis) - permutation.begin()];
  });
}

Elements rules::reverseElements(SmallTensor operand, AxesRef axes) {
  return pick(operand, operand.shape, [&](Index index, int64_t axis) {
    return llvm::is_contained(axes, axis)
               ? valueOf(operand.shape[axis]) - 1 - index[axis]
               : index[axis];
  });
}

Elements rules::sliceElements(SmallTensor operand, ShapeRef result,
                              ShapeRef starts, ShapeRef strides) {
  return pick(operand, result, [&](Index index, int64_t axis) {
    return valueOf(starts[axis]) +
           index[axis] * (strides.empty() ? 1 : valueOf(strides[axis]));
  });
}

Elements rules::concatenateElements(llvm::ArrayRef<SmallTensor> operands,
                                    ShapeRef result, int64_t axis) {
  // Each index of the axes before `axis` takes one run from each operand.
  int64_t numRuns = valueOf(sym::product(result.take_front(axis)));
  Elements elements;
  for (int64_t run = 0; run < numRuns; ++run)
    for (const SmallTensor &operand : operands) {
      size_t length = operand.elements.size() / numRuns;
      llvm::append_range(elements,
                         operand.elements.slice(run * length, length));
    }
  return elements;
}

/// The element of `block` that lies at `index`, if it is laid out from `starts`
/// with `gaps` between its elements.
static std::optional<Expr> findElement(SmallTensor block, Index index,
                                       ShapeRef starts, ShapeRef gaps) {
  Position source;
  for (size_t axis = 0; axis < index.size(); ++axis) {
    // Unsigned, so that extreme padding cannot overflow.
    int64_t start = valueOf(starts[axis]);
    uint64_t offset = static_cast<uint64_t>(index[axis]) - start;
    uint64_t step = uint64_t{1} + (gaps.empty() ? 0 : valueOf(gaps[axis]));
    if (index[axis] < start || offset % step != 0 ||
        offset / step >= static_cast<uint64_t>(valueOf(block.shape[axis])))
      return std::nullopt;
    source.push_back(static_cast<int64_t>(offset / step));
  }
  return block[source];
}

Elements rules::updateElements(SmallTensor operand, SmallTensor update,
                               ShapeRef starts) {
  return tabulate(operand.shape, [&](Index index) {
    return findElement(update, index, starts, {}).value_or(operand[index]);
  });
}

Elements rules::padElements(SmallTensor operand, ShapeRef result,
                            const Padding &padding, Expr value) {
  return tabulate(result, [&](Index index) {
    return findElement(operand, index, padding.low, padding.interior)
        .value_or(value);
  });
}

Elements rules::gatherElements(SmallTensor operand, SmallTensor indices,
                               ShapeRef result, ShapeRef sliceSizes,
                               const Indexing &indexing) {
  Axes countingAxes = getOtherAxes(std::ssize(result), indexing.windowAxes);
  Axes indicesAxes =
      getOtherAxes(std::ssize(indices.shape), indexing.indexVectorAxis);
  Axes keptAxes =
      getOtherAxes(std::ssize(operand.shape), indexing.collapsedAxes,
                   indexing.operandBatchAxes);
  return tabulate(result, [&](Index index) {
    Position vector(indices.shape.size(), 0), source(operand.shape.size(), 0);
    for (auto [from, to] : llvm::zip_equal(countingAxes, indicesAxes))
      vector[to] = index[from];
    for (auto [from, to] :
         llvm::zip_equal(indexing.indicesBatchAxes, indexing.operandBatchAxes))
      source[to] = vector[from];
    for (auto [entry, axis] : llvm::enumerate(indexing.indexedAxes)) {
      if (indexing.indexVectorAxis < std::ssize(vector))
        vector[indexing.indexVectorAxis] = static_cast<int64_t>(entry);
      source[axis] =
          std::clamp<int64_t>(valueOf(indices[vector]), 0,
                              valueOf(operand.shape[axis] - sliceSizes[axis]));
    }
    for (auto [from, to] : llvm::zip_equal(indexing.windowAxes, keptAxes))
      source[to] += index[from];
    return operand[source];
  });
}

llvm::SmallVector<Elements, 1> rules::groupElements(SmallTensor operand,
                                                    AxesRef axes) {
  Axes kept = getOtherAxes(std::ssize(operand.shape), axes);
  llvm::SmallVector<Elements, 1> groups(
      valueOf(sym::product(getSizesAt(operand.shape, kept))));
  forEachIndex(operand.shape, [&](Index index) {
    int64_t group = 0;
    for (int64_t axis : kept)
      group = group * valueOf(operand.shape[axis]) + index[axis];
    groups[group].push_back(operand[index]);
  });
  return groups;
}
