//===- whisper.cpp - Speech to text with whisper-tiny ---------------------===//
//
// The weights have the names of openai/whisper-tiny. One module holds both
// halves, and either may be given nothing to do:
//
//   - the first call passes `features` and an `audio` of batch 0, and gets
//     `audio` back, encoded;
//   - later calls pass that `audio`, and `features` of batch 0.
//
//===----------------------------------------------------------------------===//

#include "Example.h"

using namespace shapewright;
using namespace shapewright::example;

constexpr int64_t kLayers = 4, kWidth = 384, kHeads = 6, kHidden = 1536;
constexpr int64_t kBands = 80, kAudioPositions = 1500;
constexpr int64_t kVocabulary = 51865, kTextPositions = 448;
constexpr double kEpsilon = 1e-5;

/// Attends from `x` to `source`. With a cache, also to the past, and causally.
static Tensor attend(const Tensor &x, const Tensor &source,
                     std::string_view name, KeyValueCache *cache = nullptr) {
  Graph g = x.graph();
  NameScope scope(g, name);
  Tensor query = splitHeads(dense(x, "q_proj", kWidth), kHeads);
  Tensor key = splitHeads(
      linear(source, g.parameter("k_proj.weight", f32, {kWidth, kWidth})),
      kHeads);
  Tensor value = splitHeads(dense(source, "v_proj", kWidth), kHeads);
  if (cache)
    std::tie(key, value) = cache->extend(key, value);
  Tensor mixed = attention(query, key, value, {.causal = cache != nullptr});
  return dense(mergeHeads(mixed), "out_proj", kWidth);
}

static Tensor feedForward(const Tensor &x) {
  Tensor hidden = dense(norm(x, "final_layer_norm", kEpsilon), "fc1", kHidden);
  return dense(gelu(hidden), "fc2", kWidth);
}

static Tensor convolve(const Tensor &x, std::string_view name, int64_t stride) {
  Graph g = x.graph();
  NameScope scope(g, name);
  Tensor weight = g.parameter("weight", f32, {kWidth, x.dim(1), 3});
  Tensor bias = g.parameter("bias", f32, {kWidth});
  return gelu(
      conv1d(x, weight, {.bias = bias, .stride = stride, .padding = 1}));
}

static Tensor encode(const Tensor &features) {
  Graph g = features.graph();
  NameScope scope(g, "model.encoder");
  Tensor x = transpose(convolve(convolve(features, "conv1", 1), "conv2", 2));
  Tensor positions =
      g.parameter("embed_positions.weight", f32, {kAudioPositions, kWidth});
  x = x + narrow(positions, 0, 0, x.dim(1));
  for (int64_t i = 0; i < kLayers; ++i) {
    NameScope layer(g, "layers." + std::to_string(i));
    Tensor normed = norm(x, "self_attn_layer_norm", kEpsilon);
    x = x + attend(normed, normed, "self_attn");
    x = x + feedForward(x);
  }
  return norm(x, "layer_norm", kEpsilon);
}

static Tensor decode(const Tensor &ids, const Tensor &audio, const Dim &past,
                     KeyValueCache &cache) {
  Graph g = ids.graph();
  NameScope scope(g, "model.decoder");
  Tensor words = g.parameter("embed_tokens.weight", f32, {kVocabulary, kWidth});
  Tensor positions =
      g.parameter("embed_positions.weight", f32, {kTextPositions, kWidth});
  Tensor x = embedding(words, ids) + narrow(positions, 0, past, ids.dim(1));
  for (int64_t i = 0; i < kLayers; ++i) {
    NameScope layer(g, "layers." + std::to_string(i));
    Tensor normed = norm(x, "self_attn_layer_norm", kEpsilon);
    x = x + attend(normed, normed, "self_attn", &cache);
    x = x + attend(norm(x, "encoder_attn_layer_norm", kEpsilon), audio,
                   "encoder_attn");
    x = x + feedForward(x);
  }
  return linear(norm(x, "layer_norm", kEpsilon), words);
}

int main(int argc, char **argv) {
  Graph g;
  Dim fresh = g.dim("fresh"), encoded = g.dim("encoded");
  Dim steps = g.dim("steps", {.min = 1, .max = kAudioPositions});
  Dim seq = g.dim("seq", {.min = 1}), past = g.dim("past");
  Dim batch = fresh + encoded;
  Tensor features = g.input("features", f32, {fresh, kBands, 2 * steps});
  Tensor audio = g.input("audio", f32, {encoded, steps, kWidth});
  Tensor ids = g.input("ids", i32, {batch, seq});
  KeyValueCache cache(g, {kLayers, batch, kHeads, past, kWidth / kHeads});

  audio = concat({encode(features), audio});
  g.output("logits", decode(ids, audio, past, cache));
  g.output("new_audio", audio);
  cache.output();
  return exportModel(g, argc, argv);
}
