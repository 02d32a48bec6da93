//===- Example.h - What the examples share ----------------------*- C++ -*-===//

#ifndef SHAPEWRIGHT_EXAMPLES_EXAMPLE_H
#define SHAPEWRIGHT_EXAMPLES_EXAMPLE_H

#include <shapewright/shapewright.h>

#include <iostream>

namespace shapewright::example {

/// A dense layer with PyTorch's names: `NAME.weight` and `NAME.bias`.
inline Tensor dense(const Tensor &x, std::string_view name, int64_t width) {
  Graph g = x.graph();
  NameScope scope(g, name);
  Tensor weight = g.parameter("weight", x.dtype(), {width, x.dim(-1)});
  return linear(x, weight, g.parameter("bias", x.dtype(), {width}));
}

/// A layer norm with PyTorch's names.
inline Tensor norm(const Tensor &x, std::string_view name, double epsilon) {
  Graph g = x.graph();
  NameScope scope(g, name);
  return layerNorm(x, {.weight = g.parameter("weight", x.dtype(), {x.dim(-1)}),
                       .bias = g.parameter("bias", x.dtype(), {x.dim(-1)}),
                       .epsilon = epsilon});
}

/// `[batch, seq, heads*depth]` to `[batch, heads, seq, depth]`.
inline Tensor splitHeads(const Tensor &x, int64_t heads) {
  return transpose(reshape(x, {x.dim(0), x.dim(1), heads, x.dim(2) / heads}), 1,
                   2);
}

/// The way back.
inline Tensor mergeHeads(const Tensor &x) {
  return flatten(transpose(x, 1, 2), 2);
}

/// The keys and values of earlier positions, for all the layers of a decoder:
/// `[layers, batch, heads, past, depth]`. An empty cache starts a sequence.
class KeyValueCache {
public:
  KeyValueCache(Graph g, const Shape &shape)
      : graph(g), pastKeys(g.input("keys", f32, shape)),
        pastValues(g.input("values", f32, shape)) {}

  /// The next layer's keys and values, with the new ones after the past.
  std::pair<Tensor, Tensor> extend(const Tensor &key, const Tensor &value) {
    size_t layer = keys.size();
    keys.push_back(concat({squeeze(narrow(pastKeys, 0, layer, 1), 0), key}, 2));
    values.push_back(
        concat({squeeze(narrow(pastValues, 0, layer, 1), 0), value}, 2));
    return {keys.back(), values.back()};
  }

  /// Makes the grown cache an output, to be passed to the next call.
  void output() {
    graph.output("new_keys", stack(keys));
    graph.output("new_values", stack(values));
  }

private:
  Graph graph;
  Tensor pastKeys, pastValues;
  Tensors keys, values;
};

/// Writes the graph to the file that the first argument names.
inline int exportModel(const Graph &g, int argc, char **argv) {
  if (argc < 2) {
    std::cerr << "usage: " << argv[0] << " OUT.mlir\n";
    return 2;
  }
  try {
    g.save(argv[1]);
  } catch (const Error &error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
  return 0;
}

} // namespace shapewright::example

#endif // SHAPEWRIGHT_EXAMPLES_EXAMPLE_H
