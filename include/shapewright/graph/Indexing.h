//===- Indexing.h - Ops whose positions are data ----------------*- C++ -*-===//
//
// Indices are integers of any type, and a negative one counts from the end. One
// that is out of range reads the nearest element, and writes nothing.
//
//===----------------------------------------------------------------------===//

#ifndef SHAPEWRIGHT_GRAPH_INDEXING_H
#define SHAPEWRIGHT_GRAPH_INDEXING_H

#include "shapewright/graph/Tensor.h"

namespace shapewright {

/// NumPy's `take`: the axes of `indices` stand in place of `axis`.
Tensor gather(const Tensor &x, const Tensor &indices, int64_t axis = 0,
              SourceLocation at = {});
/// `gather` with a vector of indices.
Tensor indexSelect(const Tensor &x, int64_t axis, const Tensor &indices,
                   SourceLocation at = {});
/// The rows of a `[vocabulary, width]` table: `[ids..., width]`.
Tensor embedding(const Tensor &table, const Tensor &ids,
                 SourceLocation at = {});
/// NumPy's `take_along_axis`. `indices` has the shape of `x`, but for `axis`.
Tensor takeAlongAxis(const Tensor &x, const Tensor &indices, int64_t axis,
                     SourceLocation at = {});

enum class ScatterMode : uint8_t { Replace, Add, Min, Max };

struct ScatterOptions {
  int64_t axis = 0;
  /// With `Replace`, any one of the updates of an element wins.
  ScatterMode mode = ScatterMode::Replace;
};

/// A copy of `x` with `updates` where `gather` would read. They broadcast to
/// the shape that it would give.
Tensor scatter(const Tensor &x, const Tensor &indices, const Tensor &updates,
               const ScatterOptions &options = {}, SourceLocation at = {});

/// The block of `sizes` at `starts`, which has for each axis a size or an
/// integer tensor of rank 0. A start is clamped so that the block fits, so a
/// negative one is 0.
Tensor dynamicSlice(const Tensor &x, const std::vector<Operand> &starts,
                    const Shape &sizes, SourceLocation at = {});
/// A copy of `x` with `update` in place of that block.
Tensor dynamicUpdateSlice(const Tensor &x, const Tensor &update,
                          const std::vector<Operand> &starts,
                          SourceLocation at = {});

/// The windows of `size` elements, `step` apart. `axis` runs over the windows,
/// and a new last axis within each.
Tensor unfold(const Tensor &x, int64_t axis, const Dim &size, int64_t step = 1,
              SourceLocation at = {});

} // namespace shapewright

#endif // SHAPEWRIGHT_GRAPH_INDEXING_H
