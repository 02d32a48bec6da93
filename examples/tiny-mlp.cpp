//===- tiny-mlp.cpp - Three dense layers ----------------------------------===//

#include "Example.h"

using namespace shapewright;
using namespace shapewright::example;

int main(int argc, char **argv) {
  Graph g;
  Tensor x = g.input("x", f32, {g.dim("batch"), 4});
  x = relu(dense(x, "fc1", 32));
  x = relu(dense(x, "fc2", 16));
  g.output("probabilities", softmax(dense(x, "fc3", 3)));
  return exportModel(g, argc, argv);
}
