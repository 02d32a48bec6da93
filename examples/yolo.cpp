//===- yolo.cpp - The YOLOv8n detector ------------------------------------===//
//
// An image whose sides are multiples of 32 gives, for each cell of three grids,
// a box (centre x, centre y, width, height, in pixels) and 80 class scores:
// [1, 3, 640, 640] gives [1, 84, 8400].
//
//===----------------------------------------------------------------------===//

#include "Example.h"

using namespace shapewright;
using namespace shapewright::example;

constexpr int64_t kClasses = 80, kBins = 16;

/// A convolution, a batch norm and SiLU.
static Tensor block(const Tensor &x, const std::string &name,
                    const Dim &channels, int64_t kernel, int64_t stride = 1) {
  Graph g = x.graph();
  NameScope scope(g, name);
  Tensor weight =
      g.parameter("conv.weight", f32, {channels, x.dim(1), kernel, kernel});
  auto stored = [&](const std::string &key) {
    return g.parameter("bn." + key, f32, {channels});
  };
  Tensor mean = stored("running_mean"), variance = stored("running_var");
  return silu(batchNorm(
      conv2d(x, weight, {.stride = stride, .padding = kernel / 2}), mean,
      variance,
      {.weight = stored("weight"), .bias = stored("bias"), .epsilon = 1e-3}));
}

enum class Link : uint8_t { Plain, Residual };

/// Splits the channels in two, refines one half `depth` times, and mixes both
/// halves with every refinement.
static Tensor c2f(const Tensor &x, const std::string &name, int64_t channels,
                  int64_t depth, Link link) {
  NameScope scope(x.graph(), name);
  Tensors parts = split(block(x, "enter", channels, 1), 2, 1);
  for (int64_t i = 0; i < depth; ++i) {
    NameScope step(x.graph(), "steps." + std::to_string(i));
    Tensor y =
        block(block(parts.back(), "0", channels / 2, 3), "1", channels / 2, 3);
    parts.push_back(link == Link::Residual ? parts.back() + y : y);
  }
  return block(concat(parts, 1), "leave", channels, 1);
}

/// Mixes the features with their maxima over three growing windows.
static Tensor sppf(const Tensor &x) {
  Tensors parts = {block(x, "sppf.enter", x.dim(1) / 2, 1)};
  for (int i = 0; i < 3; ++i)
    parts.push_back(maxPool2d(parts.back(), 5, {.stride = 1, .padding = 2}));
  return block(concat(parts, 1), "sppf.leave", x.dim(1), 1);
}

static Tensor branch(const Tensor &x, const std::string &name,
                     int64_t channels) {
  Graph g = x.graph();
  NameScope scope(g, name);
  Tensor y = block(block(x, "0", channels, 3), "1", channels, 3);
  Tensor weight = g.parameter("2.weight", f32, {channels, channels, 1, 1});
  return conv2d(y, weight, {.bias = g.parameter("2.bias", f32, {channels})});
}

/// `[batch, 84, cells]`, for a grid whose cells are `stride` pixels wide.
static Tensor head(const Tensor &x, int64_t stride) {
  Graph g = x.graph();
  NameScope scope(g, "head" + std::to_string(stride));
  Dim batch = x.dim(0), rows = x.dim(2), columns = x.dim(3);

  // The distance from a cell's centre to each side of its box is the expected
  // value of a distribution over bins.
  Tensor bins =
      reshape(branch(x, "box", 4 * kBins), {batch, 4, kBins, rows, columns});
  Tensor distances = sum(softmax(bins, 2) * g.iota(f32, {kBins, 1, 1}), 2);
  Tensors sides = split(distances, 2, 1);
  Tensor centres = stack({g.iota(f32, {rows, columns}, 1),
                          g.iota(f32, {rows, columns}, 0)}) +
                   0.5;
  Tensor middle = (centres + (sides[1] - sides[0]) / 2) * stride;
  Tensor size = (sides[0] + sides[1]) * stride;
  Tensor scores = sigmoid(branch(x, "classes", kClasses));
  return flatten(concat({middle, size, scores}, 1), 2);
}

int main(int argc, char **argv) {
  Graph g;
  DimOptions side{.min = 32, .multipleOf = 32};
  Dim batch = g.dim("batch", {.min = 1}), height = g.dim("height", side),
      width = g.dim("width", side);
  Tensor x =
      block(g.input("image", f32, {batch, 3, height, width}), "stem", 16, 3, 2);

  // The backbone. Each pN has cells of N pixels.
  Tensor p4 = c2f(block(x, "down4", 32, 3, 2), "stage4", 32, 1, Link::Residual);
  Tensor p8 =
      c2f(block(p4, "down8", 64, 3, 2), "stage8", 64, 2, Link::Residual);
  Tensor p16 =
      c2f(block(p8, "down16", 128, 3, 2), "stage16", 128, 2, Link::Residual);
  Tensor p32 = sppf(
      c2f(block(p16, "down32", 256, 3, 2), "stage32", 256, 1, Link::Residual));

  // The neck goes up to the finest grid, and down again.
  auto merge = [](const Tensor &a, const Tensor &b, const std::string &name,
                  int64_t channels) {
    return c2f(concat({a, b}, 1), name, channels, 1, Link::Plain);
  };
  p16 = merge(upsample(p32, 2), p16, "up16", 128);
  p8 = merge(upsample(p16, 2), p8, "up8", 64);
  p16 = merge(block(p8, "reduce16", 64, 3, 2), p16, "merge16", 128);
  p32 = merge(block(p16, "reduce32", 128, 3, 2), p32, "merge32", 256);

  g.output("detections",
           concat({head(p8, 8), head(p16, 16), head(p32, 32)}, 2));
  return exportModel(g, argc, argv);
}
