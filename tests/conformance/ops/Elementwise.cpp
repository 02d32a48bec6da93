//===- Elementwise.cpp - Cases for elements, reductions and types ---------===//

#include "Case.h"

using namespace shapewright;

static void arithmetic(Case &c) {
  Dim n = c.dim("n", 3, 1), m = c.dim("m", 4, 7);
  Tensor x = c.in("x", {n, m}), y = c.in("positive", {m});
  Tensor column = c.in("column", {n, 1});
  c.out("add, subtract", (x + y) - (1 - column) + m);
  c.out("multiply, divide", 2 * x * column / y + 3 / y);
  c.out("negate", -x);
  c.out("pow", pow(y, x) + pow(x, 3) + pow(2, x));
  c.out("remainder", x % y + remainder(x, -y));
  c.out("floorDivide", floorDivide(x, y));
  c.out("minimum, maximum", minimum(x, y) * maximum(0.5, column));
  c.out("clamp", clamp(x, -0.5, y));
}

static void integers(Case &c) {
  Dim n = c.dim("n", 24, 7);
  Tensor x = c.in("x", {n}, i32), y = c.in("nonzero", {n}, i32);
  c.out("floorDivide", floorDivide(x, y));
  c.out("remainder", x % y);
  c.out("pow", pow(x, abs(y) % 4));
  c.out("abs, sign, relu", abs(x) + 20 * sign(y) + 100 * relu(x));
  c.out("and, or, xor, not", (x & y) + 3 * (x | 5) + 7 * (x ^ ~y));
}

static void logic(Case &c) {
  Dim n = c.dim("n", 16, 5);
  Tensor x = c.in("special", {2, n}), y = c.in("halves", {n});
  Tensor p = c.in("p", {2, n}, boolean), q = c.in("q", {n}, boolean);
  c.out("comparisons",
        stack({x == y, x != y, (x < y), x <= 0, (1 > x), x >= y}));
  c.out("and, or, xor, not", (p & q) ^ (~p | (x > 0)));
  c.out("order of booleans", maximum(p, q) ^ (p < q) ^ min(p, 0));
  c.out("where", where(q, x, 7) + where(p, -1, y));
  c.out("cast", cast(y, i32) + cast(p, i32) + 2 * cast(cast(x, boolean), i32));
}

static void functions(Case &c) {
  Dim n = c.dim("n", 32, 5);
  Tensor x = c.in("x", {n}), y = c.in("positive", {n});
  Tensor halves = c.in("halves", {n});
  c.out("abs, sign", abs(x) + 10 * sign(halves));
  c.out("floor, ceil, round", floor(x) + 10 * ceil(x) + 100 * round(halves));
  c.out("sqrt, rsqrt", sqrt(y) + 3 * rsqrt(y));
  c.out("exp, expm1", exp(-x) + 3 * expm1(x));
  c.out("log, log1p", log(y) + 3 * log1p(y));
  c.out("log2, log10", log2(y) + 3 * log10(y));
  c.out("sin, cos", sin(x) + 3 * cos(x));
  c.out("erf", erf(x));
}

static void activations(Case &c) {
  Tensor x = c.in("x", {c.dim("n", 4, 1), c.dim("m", 8, 5)});
  c.out("relu, leakyRelu", relu(x) + 3 * leakyRelu(x, 0.2));
  c.out("elu", elu(x, 1.5));
  c.out("gelu", gelu(x));
  c.out("geluTanh", geluTanh(x));
  c.out("silu", silu(x));
  c.out("sigmoid, tanh", sigmoid(x) + 3 * tanh(x));
  c.out("softmax", softmax(x + 100));
  c.out("logSoftmax", logSoftmax(x, 0));
}

static void reductions(Case &c) {
  Tensor x = c.in("x", {c.dim("n", 3, 2), 4, c.dim("m", 5, 9)});
  c.out("sum", sum(x, {-1, 0}));
  c.out("mean", mean(x, 2, {.keepDims = true}));
  c.out("variance", variance(x, {0, 1}, {.keepDims = true, .ddof = 1}));
  c.out("max", max(x, 1));
  c.out("min", min(x));
  c.out("cumsum", cumsum(x, -1));
}

static void order(Case &c) {
  Dim m = c.dim("m", 9, 4);
  Tensor x = c.in("special", {c.dim("n", 4, 2), m});
  Tensor y = c.in("y", {3, 2, m}, i32);
  c.out("argmax", argmax(x, -1));
  c.out("argmin", argmin(y, {0, 2}, {.keepDims = true}));
  c.out("sort", sort(x, 0));
  c.out("argsort", argsort(x, -1, {.descending = true}));
  TopK top = topK(y, m / 2);
  c.out("topK values", top.values);
  c.out("topK indices", top.indices);
}

static void narrowFloats(Case &c) {
  Dim n = c.dim("n", 3, 2);
  Tensor x = c.in("x", {n, 8}), w = c.in("w", {8, 8});
  for (DType type : {f16, bf16}) {
    Tensor y = gelu(matmul(cast(x, type), cast(w, type)) * 0.25);
    c.out(std::string(toString(type)), cast(softmax(layerNorm(y)), f32));
  }
  Tensor column = narrow(cast(x, bf16), 1, 0, 1);
  c.out("outer product", cast(matmul(column, transpose(column)), f32));
  Tensor image = unsqueeze(x, 0), kernel = cast(c.in("k", {n, 1, 3}), f16);
  c.out("conv1d, widened weight",
        conv1d(image, cast(narrow(transpose(kernel, 0, 1), 2, 0, 2), f32)));
  Tensor planes = cast(reshape(w, {1, 4, 4, 4}), f16);
  c.out("avgPool2d", cast(avgPool2d(tile(planes, {n, 1}), 2), f32));
  Tensor positions = c.graph.iota(i32, {n});
  c.out("rope",
        cast(rope(cast(x, f16), positions, {.base = 50, .interleaved = true}),
             f32));
  c.out("f16 to bf16", cast(cast(cast(x, f16), bf16), f32));
}

static void doubles(Case &c) {
  Dim n = c.dim("n", 32, 5);
  Tensor x = c.in("x", {n}, f64);
  c.out("arithmetic", sqrt(x * x + 1e-9) / 3 + mean(x));
  c.out("erf", erf(x));
}

static void narrowIntegers(Case &c) {
  Tensor x = c.in("x", {c.dim("n", 16, 3)}, i32);
  for (DType type : {i8, i16, i64, u8, u16, u32, u64}) {
    // Negative numbers wrap, which shows whether signs are taken right.
    Tensor y = cast(x, type) * 29;
    y = where(y > 5, floorDivide(y, 7), y % 11) + maximum(y, 3) + sign(y);
    c.out(std::string(toString(type)), cast(y, i64));
  }
  c.out("cumsum and flip of u8", cast(flip(cumsum(cast(x, u8), 0)), i32));
}

static void constants(Case &c) {
  Graph &g = c.graph;
  Dim n = c.dim("n", 5, 2);
  Tensor x = c.in("x", {n, 3});
  c.out("constant", x * g.constant(f32, {3}, {0.5, -1, 2}) +
                        g.constant(Array(std::vector<float>{1, 2, 3})));
  std::vector<bool> flags(201);
  for (size_t i = 0; i < flags.size(); i += 7)
    flags[i] = true;
  c.out("many booleans", g.constant(Array(flags)));
  c.out("full", g.full(i32, {n + 1, 2}, n * n));
  c.out("iota", g.iota(f32, {2, 2 * n}, -1));
  Dim other = (n - 9) / 2 + (n - 9) % (n + 1) + (3 - n * n) / (n + 2);
  c.out("size arithmetic", g.full(i64, {}, other + min(n, 3) * ceilDiv(n, 4)));
}

Cases getElementwiseCases() {
  return {{"arithmetic", arithmetic},
          {"integers", integers},
          {"logic", logic},
          {"functions", functions},
          {"activations", activations},
          {"reductions", reductions},
          {"order", order},
          {"narrow_floats", narrowFloats},
          {"doubles", doubles},
          {"narrow_integers", narrowIntegers},
          {"constants", constants}};
}
