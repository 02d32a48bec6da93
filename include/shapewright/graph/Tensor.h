//===- Tensor.h - A value in a graph ----------------------------*- C++ -*-===//
//
// Ops are free functions of tensors. In all of them a negative axis counts from
// the end, and a wrong call throws ShapeError and changes nothing.
//
//===----------------------------------------------------------------------===//

#ifndef SHAPEWRIGHT_GRAPH_TENSOR_H
#define SHAPEWRIGHT_GRAPH_TENSOR_H

#include "shapewright/graph/Dim.h"
#include "shapewright/graph/SourceLocation.h"
#include "shapewright/runtime/DType.h"

#include <variant>

namespace shapewright {

class Graph;

/// A cheap, immutable handle, which keeps its graph alive.
class Tensor {
public:
  /// Of no use until it is assigned.
  Tensor() = default;

  Graph graph(SourceLocation at = {}) const;
  DType dtype(SourceLocation at = {}) const;
  int64_t rank(SourceLocation at = {}) const;
  /// As simple as the graph's requirements so far allow.
  Shape shape(SourceLocation at = {}) const;
  Dim dim(int64_t axis, SourceLocation at = {}) const;
  /// Differs from that of every other tensor of the graph.
  unsigned id() const { return index; }

private:
  friend struct dsl::Access;
  std::shared_ptr<dsl::Builder> owner;
  unsigned index = 0;
};

using Tensors = std::vector<Tensor>;

/// The type and shape: `f32[batch, 384]`.
std::string toString(const Tensor &tensor);
std::ostream &operator<<(std::ostream &os, const Tensor &tensor);

/// A tensor, a size or a number, and the line that it is written on. A size or
/// a number takes the type of the tensor beside it, which must be able to hold
/// it: `0.5` does not go with integers, nor `-1` with unsigned ones.
struct Operand {
  Operand(Tensor tensor, SourceLocation at = {})
      : value(std::move(tensor)), at(at) {}
  Operand(Dim size, SourceLocation at = {}) : value(std::move(size)), at(at) {}
  template <std::integral T>
  Operand(T number, SourceLocation at = {}) : value(Dim(number)), at(at) {}
  template <std::floating_point T>
  Operand(T number, SourceLocation at = {})
      : value(static_cast<double>(number)), at(at) {}

  std::variant<Tensor, Dim, double> value;
  SourceLocation at;
};

/// Axes, strides and the like: `1` or `{2, 3}`.
struct Ints {
  Ints() = default;
  template <std::integral T>
  Ints(T value) : values(1, static_cast<int64_t>(value)) {}
  Ints(std::initializer_list<int64_t> values) : values(values) {}
  Ints(std::vector<int64_t> values) : values(std::move(values)) {}

  std::vector<int64_t> values;
};

} // namespace shapewright

#endif // SHAPEWRIGHT_GRAPH_TENSOR_H
