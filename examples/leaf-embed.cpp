//===- leaf-embed.cpp - Sentence embeddings from a BERT encoder -----------===//
//
// The weights have the names of sentence-transformers/all-MiniLM-L6-v2.
//
//   leaf-embed OUT.mlir [WIDTH]
//
// With WIDTH, the pooled vector goes through a dense layer, `projection`.
//
//===----------------------------------------------------------------------===//

#include "Example.h"

using namespace shapewright;
using namespace shapewright::example;

constexpr int64_t kLayers = 6, kWidth = 384, kHeads = 12, kHidden = 1536;
constexpr int64_t kVocabulary = 30522, kPositions = 512;
constexpr double kEpsilon = 1e-12;

static Tensor embed(const Tensor &ids) {
  Graph g = ids.graph();
  NameScope scope(g, "embeddings");
  auto table = [&](const std::string &name, int64_t rows) {
    return g.parameter(name + "_embeddings.weight", f32, {rows, kWidth});
  };
  Tensor x = embedding(table("word", kVocabulary), ids) +
             narrow(table("token_type", 2), 0, 0, 1);
  x = x + narrow(table("position", kPositions), 0, 0, ids.dim(1));
  return norm(x, "LayerNorm", kEpsilon);
}

static Tensor layer(Tensor x, const Tensor &visible) {
  auto heads = [&](const std::string &name) {
    return splitHeads(dense(x, "attention.self." + name, kWidth), kHeads);
  };
  Tensor query = heads("query"), key = heads("key"), value = heads("value");
  Tensor mixed = mergeHeads(attention(query, key, value, {.mask = visible}));
  x = norm(x + dense(mixed, "attention.output.dense", kWidth),
           "attention.output.LayerNorm", kEpsilon);
  Tensor hidden = gelu(dense(x, "intermediate.dense", kHidden));
  return norm(x + dense(hidden, "output.dense", kWidth), "output.LayerNorm",
              kEpsilon);
}

int main(int argc, char **argv) {
  Graph g;
  Dim batch = g.dim("batch", {.min = 1}),
      seq = g.dim("seq", {.min = 1, .max = kPositions});
  Tensor ids = g.input("ids", i32, {batch, seq});
  Tensor mask = g.input("mask", boolean, {batch, seq});

  Tensor x = embed(ids), visible = unsqueeze(mask, {1, 2});
  for (int64_t i = 0; i < kLayers; ++i) {
    NameScope scope(g, "encoder.layer." + std::to_string(i));
    x = layer(x, visible);
  }

  Tensor weights = unsqueeze(cast(mask, f32), -1);
  x = sum(x * weights, 1) / maximum(sum(weights, 1), 1);
  if (argc > 2)
    x = dense(x, "projection", std::stoll(argv[2]));
  Tensor length = sqrt(sum(x * x, -1, {.keepDims = true}));
  g.output("embedding", x / maximum(length, 1e-12));
  return exportModel(g, argc, argv);
}
