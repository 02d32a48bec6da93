//===- Access.h - The insides of the public handles -------------*- C++ -*-===//

#ifndef SHAPEWRIGHT_GRAPH_ACCESS_H
#define SHAPEWRIGHT_GRAPH_ACCESS_H

#include "shapewright/graph/Graph.h"
#include "shapewright/symbolic/Expr.h"

namespace shapewright::dsl {

struct Access {
  using Owner = std::shared_ptr<Builder>;

  static const Owner &getOwner(const Graph &graph) { return graph.builder; }
  /// Null for a tensor that was never assigned.
  static const Owner &getOwner(const Tensor &tensor) { return tensor.owner; }
  /// Null for a number, and for what is undefined.
  static const Owner &getOwner(const Dim &size) { return size.graph; }

  static Graph makeGraph(Owner owner) { return Graph(std::move(owner)); }
  static Tensor makeTensor(Owner owner, unsigned id) {
    Tensor tensor;
    tensor.owner = std::move(owner);
    tensor.index = id;
    return tensor;
  }

  static sym::Expr getFormula(const Dim &size);
  static Dim makeDim(const Owner &owner, sym::Expr formula);

  static const Dim &getIndicator(const Condition &condition) {
    return condition.indicator;
  }
  static Condition makeCondition(Dim indicator) {
    return Condition(std::move(indicator));
  }
};

} // namespace shapewright::dsl

#endif // SHAPEWRIGHT_GRAPH_ACCESS_H
