//===- smollm2.cpp - Text generation with SmolLM2-135M --------------------===//
//
// Builds the model, compiles it once, and generates greedily: the prompt and
// every later token go through the same module. It reads and prints token ids;
// generate.py puts a tokenizer around it.
//
//   smollm2 WEIGHTS COUNT TOKEN...
//
//===----------------------------------------------------------------------===//

#include "Example.h"

using namespace shapewright;
using namespace shapewright::example;

constexpr int64_t kLayers = 30, kWidth = 576, kHidden = 1536;
constexpr int64_t kHeads = 9, kKeyHeads = 3, kDepth = 64;
constexpr int64_t kVocabulary = 49152, kPositions = 8192, kEndOfText = 2;

static Tensor project(const Tensor &x, const std::string &name, int64_t width) {
  Tensor weight =
      x.graph().parameter(name + ".weight", bf16, {width, x.dim(-1)});
  return linear(x, cast(weight, f32));
}

static Tensor rms(const Tensor &x, const std::string &name) {
  Tensor weight = x.graph().parameter(name + ".weight", bf16, {kWidth});
  return rmsNorm(x, {.weight = cast(weight, f32)});
}

static Tensor layer(Tensor x, const Tensor &positions, KeyValueCache &cache) {
  Tensor normed = rms(x, "input_layernorm");
  auto heads = [&](const std::string &name, int64_t count) {
    return splitHeads(project(normed, "self_attn." + name, count * kDepth),
                      count);
  };
  Tensor query = rope(heads("q_proj", kHeads), positions, {.base = 1e5});
  Tensor key = rope(heads("k_proj", kKeyHeads), positions, {.base = 1e5});
  auto [keys, values] = cache.extend(key, heads("v_proj", kKeyHeads));
  Tensor mixed = mergeHeads(attention(query, keys, values, {.causal = true}));
  x = x + project(mixed, "self_attn.o_proj", kWidth);

  normed = rms(x, "post_attention_layernorm");
  Tensor gate = silu(project(normed, "mlp.gate_proj", kHidden));
  return x + project(gate * project(normed, "mlp.up_proj", kHidden),
                     "mlp.down_proj", kWidth);
}

static Graph build() {
  Graph g;
  Dim seq = g.dim("seq", {.min = 1}), past = g.dim("past");
  Tensor ids = g.input("ids", i32, {1, seq});
  KeyValueCache cache(g, {kLayers, 1, kKeyHeads, past, kDepth});
  g.require(past + seq <= kPositions);

  Tensor words =
      g.parameter("model.embed_tokens.weight", bf16, {kVocabulary, kWidth});
  Tensor x = cast(embedding(words, ids), f32);
  Tensor positions = g.iota(i32, {seq}) + past;
  for (int64_t i = 0; i < kLayers; ++i) {
    NameScope scope(g, "model.layers." + std::to_string(i));
    x = layer(x, positions, cache);
  }
  Tensor last = rms(narrow(x, 1, seq - 1, 1), "model.norm");
  g.output("next", argmax(linear(last, cast(words, f32)), -1));
  cache.output();
  return g;
}

static void generate(const std::string &weights, int count,
                     const std::vector<int32_t> &prompt) {
  Executable step = compile(build(), {.parameters = weights});
  Array ids(prompt, {1, std::ssize(prompt)});
  Array keys = Array::zeros(f32, {kLayers, 1, kKeyHeads, 0, kDepth});
  Array values = keys;
  for (int i = 0; i < count; ++i) {
    std::vector<Array> results = step(ids, keys, values);
    ids = results[0];
    keys = results[1];
    values = results[2];
    std::cout << ids.item<int32_t>() << '\n' << std::flush;
    if (ids.item<int32_t>() == kEndOfText)
      break;
  }
}

int main(int argc, char **argv) try {
  if (argc < 4) {
    std::cerr << "usage: " << argv[0] << " WEIGHTS COUNT TOKEN...\n";
    return 2;
  }
  std::vector<int32_t> prompt;
  for (const char *token : std::span(argv + 3, argv + argc))
    prompt.push_back(std::stoi(token));
  generate(argv[1], std::stoi(argv[2]), prompt);
} catch (const std::exception &error) {
  std::cerr << error.what() << '\n';
  return 1;
}
