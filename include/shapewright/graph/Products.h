//===- Products.h - Matrix products and attention ---------------*- C++ -*-===//

#ifndef SHAPEWRIGHT_GRAPH_PRODUCTS_H
#define SHAPEWRIGHT_GRAPH_PRODUCTS_H

#include "shapewright/graph/Tensor.h"

namespace shapewright {

/// NumPy's: the axes before the last two broadcast, and a vector may stand on
/// either side.
Tensor matmul(const Tensor &lhs, const Tensor &rhs, SourceLocation at = {});

/// A dense layer as PyTorch stores it: `x` is `[..., in]`, `weight` is
/// `[out, in]` and `bias` is `[out]`.
Tensor linear(const Tensor &x, const Tensor &weight,
              const std::optional<Tensor> &bias = std::nullopt,
              SourceLocation at = {});

/// NumPy's: `einsum("bij,bjk->bik", {a, b})`. Operands are contracted from left
/// to right.
Tensor einsum(std::string_view equation, const Tensors &operands,
              SourceLocation at = {});

struct AttentionOptions {
  /// Whether a query sees no later key. The queries are the last positions, so
  /// with a cache they see all of the past.
  bool causal = false;
  /// A query sees no key that is this many positions back, or more.
  std::optional<int64_t> window = std::nullopt;
  /// Broadcasts to `[..., heads, queries, keys]`. Booleans say which keys are
  /// seen; floats are added to the scores.
  std::optional<Tensor> mask = std::nullopt;
  /// By default 1 over the square root of the depth.
  std::optional<double> scale = std::nullopt;
};

/// `query` is `[..., heads, queries, depth]`, `key` is
/// `[..., keyHeads, keys, depth]` and `value` is `[..., keyHeads, keys,
/// width]`. The result is `[..., heads, queries, width]`. Each run of `heads /
/// keyHeads` heads shares a key head. A query that sees no key weighs all
/// alike.
Tensor attention(const Tensor &query, const Tensor &key, const Tensor &value,
                 const AttentionOptions &options = {}, SourceLocation at = {});

struct RopeOptions {
  double base = 10000;
  /// Whether neighbours make a pair. Otherwise element `i` pairs with element
  /// `i + depth/2`, as in Llama.
  bool interleaved = false;
};

/// Rotary position embedding. `x` is `[..., seq, depth]`, with an even and
/// constant depth. `positions` broadcasts to `[..., seq]`.
Tensor rope(const Tensor &x, const Tensor &positions,
            const RopeOptions &options = {}, SourceLocation at = {});

} // namespace shapewright

#endif // SHAPEWRIGHT_GRAPH_PRODUCTS_H
