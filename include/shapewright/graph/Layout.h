//===- Layout.h - Ops that rearrange elements -------------------*- C++ -*-===//

#ifndef SHAPEWRIGHT_GRAPH_LAYOUT_H
#define SHAPEWRIGHT_GRAPH_LAYOUT_H

#include "shapewright/graph/Tensor.h"

namespace shapewright {

/// One size may be -1, which stands for the rest. The others are then required
/// to be positive.
Tensor reshape(const Tensor &x, const Shape &shape, SourceLocation at = {});
/// Merges the axes from `first` to `last`, inclusive.
Tensor flatten(const Tensor &x, int64_t first = 0, int64_t last = -1,
               SourceLocation at = {});
/// Drops the axes, whose sizes are required to be 1. Without axes, drops each
/// literal 1.
Tensor squeeze(const Tensor &x, const Ints &axes = {}, SourceLocation at = {});
/// Adds axes of size 1, which are `axes` of the result.
Tensor unsqueeze(const Tensor &x, const Ints &axes, SourceLocation at = {});

/// Swaps two axes.
Tensor transpose(const Tensor &x, int64_t first = -2, int64_t second = -1,
                 SourceLocation at = {});
/// Axis `i` of the result is axis `axes[i]` of `x`.
Tensor permute(const Tensor &x, const Ints &axes, SourceLocation at = {});
/// Reverses the order of elements along the axes, or along all.
Tensor flip(const Tensor &x, const Ints &axes = {}, SourceLocation at = {});

Tensor broadcastTo(const Tensor &x, const Shape &shape, SourceLocation at = {});
/// Lays copies side by side. `repeats` goes with the last axes.
Tensor tile(const Tensor &x, const Shape &repeats, SourceLocation at = {});
Tensor concat(const Tensors &tensors, int64_t axis = 0, SourceLocation at = {});
/// Joins along a new axis.
Tensor stack(const Tensors &tensors, int64_t axis = 0, SourceLocation at = {});

struct PadWidth {
  Dim before, after;
};

/// `widths` goes with the last axes: `pad(image, {{1, 1}, {0, 2}})`.
Tensor pad(const Tensor &x, const std::vector<PadWidth> &widths,
           const Operand &value = 0, SourceLocation at = {});

/// `start:stop:step` along one axis, where a negative number counts from the
/// end. The range is required to lie within the axis.
Tensor slice(const Tensor &x, int64_t axis, const Dim &start, const Dim &stop,
             int64_t step = 1, SourceLocation at = {});
/// `slice`, by length.
Tensor narrow(const Tensor &x, int64_t axis, const Dim &start,
              const Dim &length, SourceLocation at = {});
/// Into `count` equal parts.
Tensors split(const Tensor &x, int64_t count, int64_t axis = 0,
              SourceLocation at = {});
/// Into parts whose sizes add up to the axis.
Tensors splitSizes(const Tensor &x, const Shape &sizes, int64_t axis = 0,
                   SourceLocation at = {});

/// Keeps, of the last two axes, what is on or below a diagonal, and puts 0
/// elsewhere. Diagonals above the main one are positive.
Tensor tril(const Tensor &x, const Dim &diagonal = 0, SourceLocation at = {});
/// The same, for what is on or above it.
Tensor triu(const Tensor &x, const Dim &diagonal = 0, SourceLocation at = {});

} // namespace shapewright

#endif // SHAPEWRIGHT_GRAPH_LAYOUT_H
