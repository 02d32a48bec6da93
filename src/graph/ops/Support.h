//===- Support.h - What the ops of the DSL share ----------------*- C++ -*-===//

#ifndef SHAPEWRIGHT_GRAPH_OPS_SUPPORT_H
#define SHAPEWRIGHT_GRAPH_OPS_SUPPORT_H

#include "graph/Primitives.h"

#include "llvm/ADT/Sequence.h"

namespace shapewright::dsl {

/// A number or a size becomes a scalar of this type. A tensor must have it.
Tensor toTensor(Call &call, const Operand &operand, DType type);

/// From `first` up to but excluding `limit`.
inline Axes getAxesBetween(int64_t first, int64_t limit) {
  return llvm::to_vector<6>(llvm::seq(first, limit));
}

/// NumPy's broadcast, except that only a literal 1 stretches.
Extents getCommonShape(Call &call, ExtentsRef lhs, ExtentsRef rhs);
/// Broadcasts `x`, whose axes are the last of `shape`.
Tensor stretch(Call &call, const Tensor &x, ExtentsRef shape);
/// Broadcasts what a reduction over `axes` left of a tensor of `shape`.
Tensor spread(Call &call, const Tensor &reduced, ExtentsRef shape,
              AxesRef axes);
/// Broadcasts a vector with one entry for each channel of `like`, its axis 1.
Tensor spreadChannels(Call &call, const Tensor &vector, const Tensor &like,
                      const llvm::Twine &what);
/// Adds axes of size 1, which are `axes` of the result.
Tensor insertAxes(Call &call, const Tensor &x, AxesRef axes);
/// What is repeated along an axis: `abab` or `aabb`.
enum class Repeat : uint8_t { Whole, EachElement };
Tensor repeat(Call &call, const Tensor &x, ExtentsRef counts, Repeat what);
/// Moves an axis, and keeps the order of the others.
Tensor moveAxis(Call &call, const Tensor &x, int64_t from, int64_t to);

/// The type to compute in: f32 for f16 and bf16.
DType getWideType(DType type);
Tensor widen(const Tensor &x);

/// The op that picks the greater or the lesser of two elements.
llvm::StringRef getExtremeOp(DType type, bool greatest);
Tensor sumOver(Call &call, const Tensor &x, AxesRef axes);
Tensor meanOver(Call &call, const Tensor &x, AxesRef axes);
Tensor extremeOver(Call &call, const Tensor &x, AxesRef axes, bool greatest);

/// `gather` for indices that are known to be in range.
Tensor take(Call &call, const Tensor &x, const Tensor &indices, int64_t axis);

/// One number for all `count` axes, or one for each; none is below `least`.
Axes readPerAxis(Call &call, const Ints &numbers, int64_t count, int64_t least,
                 const llvm::Twine &what);
/// Sets the windows' padding from one number, one for each, or two for each.
void readPadding(Call &call, const Ints &padding, rules::Window &window);
/// Requires that the window fits at least once, and counts how often it does.
Expr requireWindowFits(Call &call, Expr input, const rules::WindowAxis &axis);
/// Does so for each spatial axis. Where the window fits just once, cuts what it
/// does not reach off `x` and the padding, or IREE takes it to reach that too.
Tensor fitWindow(Call &call, Tensor x, rules::Window &window);

} // namespace shapewright::dsl

#endif // SHAPEWRIGHT_GRAPH_OPS_SUPPORT_H
