//===- Case.h - One graph of the op suite -----------------------*- C++ -*-===//
//
// A case is built twice, with static sizes and with named ones. Each output is
// a row of the matrix, and references.py has a function of the case's name that
// gives the same outputs.
//
//===----------------------------------------------------------------------===//

#ifndef SHAPEWRIGHT_TESTS_CONFORMANCE_OPS_CASE_H
#define SHAPEWRIGHT_TESTS_CONFORMANCE_OPS_CASE_H

#include "shapewright/shapewright.h"

#include <array>
#include <map>

class Case {
public:
  using Dim = shapewright::Dim;
  using Tensor = shapewright::Tensor;

  explicit Case(bool isDynamic) : isDynamic(isDynamic) {}

  /// A size, and the values to run it at. The static graph has the first.
  Dim dim(const std::string &name, int64_t first, int64_t second) {
    samples[name] = {first, second};
    return isDynamic ? graph.dim(name) : Dim(first);
  }

  /// The name chooses the values: see `draw` in references.py.
  Tensor in(const std::string &name, const shapewright::Shape &shape,
            shapewright::DType type = shapewright::f32) {
    return graph.input(name, type, shape);
  }

  void out(const std::string &name, const Tensor &tensor) {
    graph.output(name, tensor);
  }

  bool isDynamic;
  shapewright::Graph graph;
  std::map<std::string, std::array<int64_t, 2>> samples;
};

using Cases = std::vector<std::pair<const char *, void (*)(Case &)>>;

Cases getElementwiseCases();
Cases getLayerCases();
Cases getLayoutCases();

#endif // SHAPEWRIGHT_TESTS_CONFORMANCE_OPS_CASE_H
