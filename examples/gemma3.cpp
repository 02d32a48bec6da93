//===- gemma3.cpp - Gemma 3 270M ------------------------------------------===//
//
// One module both prefills and decodes: it takes any number of new tokens after
// a cache of any length, and scores the token that follows the last of them.
// The weights are bf16, under transformers' names; the arithmetic is f32.
//
//===----------------------------------------------------------------------===//

#include "Example.h"

#include <cmath>

using namespace shapewright;
using namespace shapewright::example;

constexpr int64_t kLayers = 18, kWidth = 640, kHidden = 2048;
constexpr int64_t kHeads = 4, kKeyHeads = 1, kDepth = 256;
constexpr int64_t kVocabulary = 262144, kWindow = 512, kPositions = 32768;

static Tensor project(const Tensor &x, const std::string &name, int64_t width) {
  Tensor weight =
      x.graph().parameter(name + ".weight", bf16, {width, x.dim(-1)});
  return linear(x, cast(weight, f32));
}

/// Gemma stores each scale less 1.
static Tensor rms(const Tensor &x, const std::string &name) {
  Tensor weight = x.graph().parameter(name + ".weight", bf16, {x.dim(-1)});
  return rmsNorm(x, {.weight = 1 + cast(weight, f32), .epsilon = 1e-6});
}

static Tensor attend(const Tensor &x, const Tensor &positions, bool sliding,
                     KeyValueCache &cache) {
  NameScope scope(x.graph(), "self_attn");
  auto heads = [&](const std::string &name, int64_t count) {
    return splitHeads(project(x, name, count * kDepth), count);
  };
  RopeOptions rotation{.base = sliding ? 1e4 : 1e6};
  Tensor query =
      rope(rms(heads("q_proj", kHeads), "q_norm"), positions, rotation);
  Tensor key =
      rope(rms(heads("k_proj", kKeyHeads), "k_norm"), positions, rotation);
  auto [keys, values] = cache.extend(key, heads("v_proj", kKeyHeads));

  AttentionOptions options{.causal = true};
  if (sliding)
    options.window = kWindow;
  return project(mergeHeads(attention(query, keys, values, options)), "o_proj",
                 kWidth);
}

static Tensor feedForward(const Tensor &x) {
  Tensor gate = geluTanh(project(x, "mlp.gate_proj", kHidden));
  return project(gate * project(x, "mlp.up_proj", kHidden), "mlp.down_proj",
                 kWidth);
}

int main(int argc, char **argv) {
  Graph g;
  Dim batch = g.dim("batch", {.min = 1}), seq = g.dim("seq", {.min = 1}),
      past = g.dim("past");
  Tensor ids = g.input("ids", i32, {batch, seq});
  KeyValueCache cache(g, {kLayers, batch, kKeyHeads, past, kDepth});
  g.require(past + seq <= kPositions);

  Tensor words =
      g.parameter("model.embed_tokens.weight", bf16, {kVocabulary, kWidth});
  Tensor x = cast(embedding(words, ids), f32) * std::sqrt(kWidth);
  Tensor positions = g.iota(i32, {seq}) + past;
  for (int64_t i = 0; i < kLayers; ++i) {
    NameScope scope(g, "model.layers." + std::to_string(i));
    bool sliding = i % 6 != 5;
    Tensor mixed = attend(rms(x, "input_layernorm"), positions, sliding, cache);
    x = x + rms(mixed, "post_attention_layernorm");
    Tensor fed = feedForward(rms(x, "pre_feedforward_layernorm"));
    x = x + rms(fed, "post_feedforward_layernorm");
  }

  Tensor last = rms(squeeze(narrow(x, 1, seq - 1, 1), 1), "model.norm");
  g.output("logits", linear(last, cast(words, f32)));
  cache.output();
  return exportModel(g, argc, argv);
}
