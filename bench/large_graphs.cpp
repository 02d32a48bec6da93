//===- large_graphs.cpp - Graphs that are large in one way each -----------===//
//
//   bench-graphs              lists the graphs, each with a count to measure
//   bench-graphs NAME COUNT   builds and exports one
//
//===----------------------------------------------------------------------===//

#include "shapewright/shapewright.h"

#include <iostream>

using namespace shapewright;

static Tensor addVector(Graph &g, int index) {
  std::string number = std::to_string(index);
  return g.input("x" + number, f32, {g.dim("n" + number)});
}

static void symbols(Graph &g, int count) {
  for (int index = 0; index < count; ++index)
    g.output("y" + std::to_string(index), addVector(g, index) + 1);
}

static void conditions(Graph &g, int count) {
  Tensor x = addVector(g, 0);
  for (int index = 1; index < count; ++index) {
    Tensor next = addVector(g, index);
    g.require(x.dim(0) <= next.dim(0));
    x = next;
  }
  g.output("y", x);
}

static void operands(Graph &g, int count) {
  Tensors parts;
  for (int index = 0; index < count; ++index)
    parts.push_back(addVector(g, index));
  g.output("y", concat(parts) + 1);
}

static void concatenations(Graph &g, int count) {
  Tensor x = addVector(g, 0);
  for (int index = 1; index < count; ++index)
    x = tanh(concat({x, addVector(g, index)}));
  g.output("y", x + 1);
}

static void convolutions(Graph &g, int count) {
  Tensor x = g.input("x", f32, {g.dim("b"), 4, g.dim("h"), g.dim("w")});
  Tensor kernel = g.parameter("kernel", f32, {4, 4, 3, 3});
  for (int index = 0; index < count; ++index)
    x = conv2d(x, kernel, {.stride = 2, .padding = 1}) + 1;
  g.output("y", x);
}

static void subgraphs(Graph &g, int count) {
  Tensor x = addVector(g, 0);
  for (int index = 0; index < count; ++index)
    x = subgraph("layer", {x}, [&](const Tensors &inputs) {
      return Tensors{pad(inputs[0], {{0, 1}}, index)};
    })[0];
  g.output("y", x);
}

static Tensor nest(Graph &g, const Tensor &x, int depth) {
  if (depth == 0)
    return tanh(x);
  return whileLoop(
      {g.full(i32, {}, 0), x},
      [&](const Tensors &state) { return state[0] < x.dim(0); },
      [&](const Tensors &state) {
        return Tensors{state[0] + 1, nest(g, state[1], depth - 1)};
      })[1];
}

static void loops(Graph &g, int count) {
  Tensor x = addVector(g, 0);
  for (int index = 0; index < count; ++index)
    x = nest(g, x, 3);
  g.output("y", x);
}

static constexpr struct {
  std::string_view name;
  void (*build)(Graph &, int);
  int count;
} kGraphs[] = {{"symbols", symbols, 5'000},
               {"conditions", conditions, 10'000},
               {"operands", operands, 10'000},
               {"concatenations", concatenations, 5'000},
               {"convolutions", convolutions, 1'000},
               {"subgraphs", subgraphs, 10'000},
               {"loops", loops, 1'000}};

int main(int argc, char **argv) {
  for (const auto &[name, build, count] : kGraphs) {
    if (argc != 3) {
      std::cout << name << ' ' << count << '\n';
    } else if (name == argv[1]) {
      Graph g;
      build(g, std::stoi(argv[2]));
      std::cout << g.toMlir();
      return 0;
    }
  }
  return argc == 1 ? 0 : 2;
}
