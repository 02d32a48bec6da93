//===- Tensor.cpp - A value in a graph ------------------------------------===//

#include "graph/Builder.h"
#include "graph/Call.h"

#include <ostream>

using namespace shapewright;
using namespace shapewright::dsl;

static Builder &getBuilder(const Tensor &tensor, SourceLocation at) {
  if (!Access::getOwner(tensor))
    throwAt<ShapeError>(at, "the Tensor was never assigned");
  return *Access::getOwner(tensor);
}

Graph Tensor::graph(SourceLocation at) const {
  return Access::makeGraph(getBuilder(*this, at).shared_from_this());
}

DType Tensor::dtype(SourceLocation at) const {
  return getBuilder(*this, at).getRecord(index).type;
}

int64_t Tensor::rank(SourceLocation at) const {
  return std::ssize(getBuilder(*this, at).getRecord(index).shape);
}

Shape Tensor::shape(SourceLocation at) const {
  Shape sizes;
  for (int64_t axis = 0, count = rank(at); axis < count; ++axis)
    sizes.push_back(dim(axis));
  return sizes;
}

Dim Tensor::dim(int64_t axis, SourceLocation at) const {
  int64_t count = rank(at);
  if (axis < -count || axis >= count)
    throwAt<ShapeError>(at, "dim: " + toString(*this) + " has no axis " +
                                llvm::Twine(axis));
  Expr size = owner->getRecord(index).shape[axis < 0 ? axis + count : axis];
  return Access::makeDim(owner, owner->getFacts().simplify(size));
}

std::string shapewright::toString(const Tensor &tensor) {
  if (!Access::getOwner(tensor))
    return "unassigned";
  return std::string(toString(tensor.dtype())) + toString(tensor.shape());
}

std::ostream &shapewright::operator<<(std::ostream &os, const Tensor &tensor) {
  return os << toString(tensor);
}
