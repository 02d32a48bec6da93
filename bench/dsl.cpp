//===- dsl.cpp - Times building and exporting a decoder -------------------===//
//
// `bench-dsl LAYERS` prints the least CPU time, in seconds, from an empty graph
// to StableHLO text with locations. The model is that of
// examples/demo/decoder.py.
//
//===----------------------------------------------------------------------===//

#include "shapewright/shapewright.h"

#include <ctime>
#include <iostream>
#include <limits>

using namespace shapewright;

static constexpr int kVocabulary = 96, kWidth = 32, kKeyHeads = 2, kDepth = 8;

static Tensor project(Graph &g, const char *name, const Tensor &x, int width) {
  return matmul(x, g.parameter(name, f32, {x.dim(-1), width}));
}

static Tensor toHeads(Graph &g, const char *name, const Tensor &x, int heads) {
  Tensor flat = project(g, name, x, heads * kDepth);
  return transpose(reshape(flat, {x.dim(0), x.dim(1), heads, kDepth}), 1, 2);
}

static std::string exportDecoder(int layers) {
  Graph g;
  Dim b = g.dim("b", {.min = 1}), s = g.dim("s", {.min = 1});
  Dim past = g.dim("past", {.min = 1});
  Tensor table = g.parameter("embedding", f32, {kVocabulary, kWidth});
  Tensor x = embedding(table, g.input("tokens", i32, {b, s}));
  for (int layer = 0; layer < layers; ++layer) {
    std::string name = "layers." + std::to_string(layer);
    NameScope scope(g, name);
    Tensor h = rmsNorm(x);
    Shape cache = {b, kKeyHeads, past, kDepth};
    Tensor keys = g.input(name + ".keys", f32, cache);
    Tensor values = g.input(name + ".values", f32, cache);
    Tensor positions = g.iota(i32, {s}) + past;
    Tensor query = rope(toHeads(g, "query", h, kWidth / kDepth), positions);
    keys = concat({keys, rope(toHeads(g, "key", h, kKeyHeads), positions)}, 2);
    values = concat({values, toHeads(g, "value", h, kKeyHeads)}, 2);
    g.output(name + ".keys", keys);
    g.output(name + ".values", values);
    Tensor mixed = attention(query, keys, values, {.causal = true});
    x = x + project(g, "output", flatten(transpose(mixed, 1, 2), 2), kWidth);
    x = x + project(g, "down", silu(project(g, "up", rmsNorm(x), 2 * kWidth)),
                    kWidth);
  }
  g.output("logits", linear(rmsNorm(x), table));
  return g.toMlir();
}

int main(int argc, char **argv) {
  if (argc != 2) {
    std::cerr << "usage: bench-dsl LAYERS\n";
    return 2;
  }
  std::clock_t best = std::numeric_limits<std::clock_t>::max();
  while (std::clock() < 2 * CLOCKS_PER_SEC) {
    std::clock_t start = std::clock();
    exportDecoder(std::stoi(argv[1]));
    best = std::min(best, std::clock() - start);
  }
  std::cout << double(best) / CLOCKS_PER_SEC << '\n';
}
