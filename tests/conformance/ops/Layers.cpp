//===- Layers.cpp - Cases for products, windows and norms -----------------===//

#include "Case.h"

using namespace shapewright;

static void matmulCase(Case &c) {
  Dim k = c.dim("k", 4, 7);
  Tensor x = c.in("x", {c.dim("n", 1, 5), k});
  c.out("matmul", matmul(x, c.in("w", {k, c.dim("m", 3, 2)})));
}

static void products(Case &c) {
  Dim b = c.dim("b", 2, 3), n = c.dim("n", 3, 5);
  Tensor x = c.in("x", {b, 1, n, 4}), y = c.in("y", {3, 4, n});
  Tensor w = c.in("w", {2, 4}), v = c.in("v", {4});
  c.out("matmul, broadcasting", matmul(x, y));
  c.out("matmul, vectors", matmul(v, y) + matmul(v, v));
  c.out("linear", linear(x, w, c.in("bias", {2})));
  c.out("einsum", einsum("...ij,...ji,kj->k...", {x, y, w}));
  c.out("einsum, diagonal", einsum("iij", {c.in("cube", {n, n, 2})}));
}

static void attentionCase(Case &c) {
  Dim b = c.dim("b", 2, 1), s = c.dim("s", 3, 1), past = c.dim("past", 2, 6);
  Tensor q = c.in("q", {b, 4, s, 8}), k = c.in("k", {b, 2, past + s, 8});
  Tensor v = c.in("v", {b, 2, past + s, 4});
  c.out("causal, grouped, sliding",
        attention(q, k, v, {.causal = true, .window = 3}));
  c.out(
      "boolean mask",
      attention(k, k, v, {.mask = c.in("keep", {b, 1, 1, past + s}, boolean)}));
  c.out("added mask",
        attention(q, q, q, {.mask = c.in("shift", {s, s}), .scale = 0.1}));
}

static void ropeCase(Case &c) {
  Dim s = c.dim("s", 3, 5);
  Tensor x = c.in("x", {c.dim("b", 2, 1), s, 8});
  Tensor positions = c.in("positions", {s}, i32);
  c.out("halves", rope(x, positions));
  c.out("interleaved", rope(x, positions, {.base = 50, .interleaved = true}));
}

static void conv1dCase(Case &c) {
  Tensor x = c.in("x", {c.dim("n", 1, 2), 3, c.dim("w", 8, 3)});
  c.out("conv1d", conv1d(x, c.in("weight", {4, 3, 3})));
}

static Tensor getImage(Case &c, int64_t channels) {
  return c.in(
      "x", {c.dim("n", 1, 2), channels, c.dim("h", 8, 5), c.dim("w", 8, 11)});
}

static void conv2dCase(Case &c) {
  Tensor x = getImage(c, 4);
  c.out("stride, padding, bias",
        conv2d(x, c.in("a", {2, 4, 3, 3}),
               {.bias = c.in("bias", {2}), .stride = 2, .padding = 1}));
  c.out("groups, dilation",
        conv2d(x, c.in("b", {6, 2, 2, 3}),
               {.padding = {0, 1, 2, 0}, .dilation = {2, 1}, .groups = 2}));
  c.out("one window, with room to spare",
        conv2d(narrow(x, 3, 0, 4), c.in("d", {2, 4, 3, 3}), {.stride = 2}));
  c.out("depthwise",
        conv2d(x, c.in("c", {4, 1, 3, 3}), {.padding = 1, .groups = 4}));
}

static void volumes(Case &c) {
  Tensor x = c.in("x", {c.dim("n", 1, 2), 2, c.dim("d", 4, 3), 4, 3});
  Tensor w = c.in("w", {2, 2, 2, 2, 2});
  c.out("conv3d", conv3d(x, w, {.stride = {1, 2, 1}, .padding = {1, 0, 0}}));
  c.out("convTranspose3d", convTranspose3d(x, w));
  c.out("maxPool3d, avgPool3d", maxPool3d(x, 2) + 3 * avgPool3d(x, 2));
}

static void convTranspose(Case &c) {
  Tensor x = getImage(c, 4);
  c.out("convTranspose2d", convTranspose2d(x, c.in("a", {4, 2, 3, 3}),
                                           {.bias = c.in("bias", {2}),
                                            .stride = 2,
                                            .padding = 1,
                                            .outputPadding = {1, 0}}));
  c.out(
      "convTranspose1d",
      convTranspose1d(flatten(x, 2), c.in("b", {4, 3, 2}),
                      {.stride = 3, .padding = 4, .dilation = 2, .groups = 2}));
}

static void maxPool2dCase(Case &c) {
  c.out("maxPool2d", maxPool2d(getImage(c, 3), 2));
}

static void avgPool2dCase(Case &c) {
  c.out("avgPool2d", avgPool2d(getImage(c, 3), 2));
}

static void pooling(Case &c) {
  Tensor x = getImage(c, 2);
  c.out("maxPool1d, padded",
        maxPool1d(flatten(x, 2), 3, {.stride = 2, .padding = 1}));
  c.out("avgPool1d, padded", avgPool1d(flatten(x, 2), 3, {.padding = 1}));
  c.out(
      "avgPool2d, padding not counted",
      avgPool2d(x, {3, 2}, {.stride = 1, .padding = 1, .countPadding = false}));
  c.out("global pools", globalMaxPool(x) + 3 * globalAvgPool(x));
}

static void resizing(Case &c) {
  Tensor x = getImage(c, 2);
  Shape sizes = {x.dim(3) + 1, 3};
  c.out("upsample, nearest", upsample(x, {2, 3}));
  c.out("upsample, bilinear", upsample(x, 2, {.mode = Interpolation::Linear}));
  c.out("resize, nearest", resize(x, sizes));
  c.out(
      "resize, aligned corners",
      resize(x, sizes, {.mode = Interpolation::Linear, .alignCorners = true}));
}

static void norms(Case &c) {
  Dim m = c.dim("m", 5, 3);
  Tensor x = c.in("x", {c.dim("n", 2, 3), 4, m});
  Tensor w = c.in("w", {4}), b = c.in("b", {4});
  c.out("layerNorm", layerNorm(x, {.weight = c.in("scale", {4, m}),
                                   .bias = c.in("shift", {4, m})}));
  c.out("rmsNorm", rmsNorm(x, {.epsilon = 0.1}));
  c.out("batchNorm", batchNorm(x, c.in("mean", {4}), c.in("positive", {4}),
                               {.weight = w, .bias = b}));
  c.out("groupNorm", groupNorm(x, 2, {.weight = w, .bias = b}));
}

Cases getLayerCases() {
  return {{"matmul", matmulCase},
          {"products", products},
          {"attention", attentionCase},
          {"rope", ropeCase},
          {"conv1d", conv1dCase},
          {"conv2d", conv2dCase},
          {"volumes", volumes},
          {"conv_transpose", convTranspose},
          {"maxpool2d", maxPool2dCase},
          {"avgpool2d", avgPool2dCase},
          {"pooling", pooling},
          {"resizing", resizing},
          {"norms", norms}};
}
