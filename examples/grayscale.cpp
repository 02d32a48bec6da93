//===- grayscale.cpp - The luma of an image -------------------------------===//
//
// The smallest model. Its only weights are a constant, so the export needs no
// other file.
//
//===----------------------------------------------------------------------===//

#include "Example.h"

using namespace shapewright;
using namespace shapewright::example;

int main(int argc, char **argv) {
  Graph g;
  Tensor image = g.input("image", f32,
                         {g.dim("batch"), 3, g.dim("height"), g.dim("width")});
  Tensor luma = g.constant(f32, {3, 1, 1}, {0.299, 0.587, 0.114});
  g.output("gray", sum(image * luma, 1, {.keepDims = true}));
  return exportModel(g, argc, argv);
}
