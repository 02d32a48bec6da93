//===- Reductions.h - Ops along axes ----------------------------*- C++ -*-===//
//
// A result has its operand's type, and indices are i32. Sums of f16 and bf16
// are taken in f32.
//
//===----------------------------------------------------------------------===//

#ifndef SHAPEWRIGHT_GRAPH_REDUCTIONS_H
#define SHAPEWRIGHT_GRAPH_REDUCTIONS_H

#include "shapewright/graph/Tensor.h"

namespace shapewright {

struct ReduceOptions {
  /// Whether a reduced axis stays, with size 1.
  bool keepDims = false;
};

struct VarianceOptions {
  bool keepDims = false;
  /// Is taken off the count in the divisor: 1 for a sample's variance.
  int64_t ddof = 0;
};

/// Without axes, these reduce all.
Tensor sum(const Tensor &x, const Ints &axes = {},
           const ReduceOptions &options = {}, SourceLocation at = {});
Tensor mean(const Tensor &x, const Ints &axes = {},
            const ReduceOptions &options = {}, SourceLocation at = {});
Tensor variance(const Tensor &x, const Ints &axes = {},
                const VarianceOptions &options = {}, SourceLocation at = {});

/// These require that no reduced axis is empty.
Tensor max(const Tensor &x, const Ints &axes = {},
           const ReduceOptions &options = {}, SourceLocation at = {});
Tensor min(const Tensor &x, const Ints &axes = {},
           const ReduceOptions &options = {}, SourceLocation at = {});
/// The first such position, or the first NaN's. Over several axes, it counts
/// through them in row-major order.
Tensor argmax(const Tensor &x, const Ints &axes = {},
              const ReduceOptions &options = {}, SourceLocation at = {});
Tensor argmin(const Tensor &x, const Ints &axes = {},
              const ReduceOptions &options = {}, SourceLocation at = {});

Tensor softmax(const Tensor &x, int64_t axis = -1, SourceLocation at = {});
Tensor logSoftmax(const Tensor &x, int64_t axis = -1, SourceLocation at = {});
Tensor cumsum(const Tensor &x, int64_t axis, SourceLocation at = {});

struct SortOptions {
  bool descending = false;
};

/// Equal elements keep their order, and NaN counts as the largest.
Tensor sort(const Tensor &x, int64_t axis = -1, const SortOptions &options = {},
            SourceLocation at = {});
Tensor argsort(const Tensor &x, int64_t axis = -1,
               const SortOptions &options = {}, SourceLocation at = {});

struct TopK {
  Tensor values, indices;
};

/// The `k` largest, in descending order.
TopK topK(const Tensor &x, const Dim &k, int64_t axis = -1,
          SourceLocation at = {});

} // namespace shapewright

#endif // SHAPEWRIGHT_GRAPH_REDUCTIONS_H
