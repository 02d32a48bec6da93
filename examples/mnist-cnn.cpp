//===- mnist-cnn.cpp - A classifier of digits -----------------------------===//

#include "Example.h"

using namespace shapewright;
using namespace shapewright::example;

/// A 5x5 convolution, then pooling to half the height and width.
static Tensor stage(const Tensor &x, std::string_view name, int64_t channels) {
  Graph g = x.graph();
  NameScope scope(g, name);
  Tensor weight = g.parameter("weight", f32, {channels, x.dim(1), 5, 5});
  Tensor bias = g.parameter("bias", f32, {channels});
  return maxPool2d(relu(conv2d(x, weight, {.bias = bias, .padding = 2})), 2);
}

int main(int argc, char **argv) {
  Graph g;
  Tensor x = g.input("image", f32, {g.dim("batch"), 1, 28, 28});
  x = stage(x, "conv1", 8);
  x = stage(x, "conv2", 16);
  g.output("logits", dense(flatten(x, 1), "fc", 10));
  return exportModel(g, argc, argv);
}
