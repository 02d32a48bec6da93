//===- main.cpp - The manual's examples of the graph DSL ------------------===//
//
// Each `.inc` file is a block of the manual, which test_cmake.py extracts.
//
//===----------------------------------------------------------------------===//

#include <shapewright/shapewright.h>

#include <iostream>

using namespace shapewright;

static void dense() {
#include "graph-0.inc"
  std::cout << '\n';
  out.save("dense.npy");
}

static void layers() {
  Graph g;
  Tensor x = g.input("x", f32, {g.dim("n"), 64});
#include "graph-1.inc"
  g.output("y", x);
  g.save("layers.mlir");
}

static void loop() {
  Graph g;
  Dim seq = g.dim("seq");
  Tensor x = g.input("x", f32, {seq});
#include "graph-2.inc"
  g.output("y", y);
  compile(g)(Array(std::vector<float>{1, 2}, {2}))[0].save("loop.npy");
}

static void call() {
  Graph graph;
  Shape shape = {graph.dim("n"), 3};
  Tensor first = graph.input("x", f32, shape);
  graph.output("y", where(graph.input("mask", boolean, shape), first,
                          graph.parameter("fill", f32, {3})));
#include "running-0.inc"
  for (float value : values)
    std::cout << value << ' ';
  std::cout << '\n';
}

static void mistake() {
  Graph g;
  Tensor x = g.input("x", f32, {2, 3});
  try {
    matmul(x, x);
  } catch (const ShapeError &error) {
    std::cout << "blames the call: " << (error.line() == __LINE__ - 2) << '\n';
  }
}

int main() {
  dense();
  layers();
  loop();
  call();
  mistake();
}
