//===- Layout.h - Shapes of rearranged tensors ------------------*- C++ -*-===//
//
// The algebra of ops that move elements about. Here and in the other headers of
// this folder, a function states every requirement of its op, attributes
// included, and returns the result's shape. Once the checker has failed, that
// shape means nothing, not even its rank.
//
//===----------------------------------------------------------------------===//

#ifndef SHAPEWRIGHT_RULES_LAYOUT_H
#define SHAPEWRIGHT_RULES_LAYOUT_H

#include "shapewright/rules/Axes.h"

namespace shapewright::rules {

/// For sizes that an op reads from an operand or attribute.
bool requireNonNegative(Checker &checker, ShapeRef sizes);

/// Of two shapes that are required to be the same, the plainer size on each
/// axis.
Shape unify(Checker &checker, ShapeRef lhs, ShapeRef rhs,
            const llvm::Twine &rule);

/// NumPy's broadcast: axes are matched from the last, and a size of 1
/// stretches.
sym::Expr broadcastSize(Checker &checker, sym::Expr lhs, sym::Expr rhs);
Shape broadcast(Checker &checker, ShapeRef lhs, ShapeRef rhs);

/// Axis `i` of the operand becomes axis `axes[i]` of the result, where it keeps
/// its size or stretches from 1.
bool requireBroadcastInDim(Checker &checker, ShapeRef operand, ShapeRef result,
                           AxesRef axes);

/// The shapes have equally many elements. The sizes must be known not to be
/// negative.
bool requireSameCount(Checker &checker, ShapeRef operand, ShapeRef result);
/// NumPy's reshape: one size of `target` may be the constant -1, which stands
/// for whatever keeps the number of elements.
Shape reshape(Checker &checker, ShapeRef operand, ShapeRef target);

/// Axis `i` of the result is axis `permutation[i]` of the operand.
Shape transpose(Checker &checker, ShapeRef operand, AxesRef permutation);

Shape concatenate(Checker &checker, llvm::ArrayRef<ShapeRef> operands,
                  int64_t axis);

/// Every `strides`-th element from `starts` up to but excluding `limits`.
Shape slice(Checker &checker, ShapeRef operand, ShapeRef starts,
            ShapeRef limits, ShapeRef strides);
/// A block of these sizes fits in the operand.
bool requireFits(Checker &checker, ShapeRef block, ShapeRef operand,
                 const llvm::Twine &name);

/// The padding of a tensor, with an entry for each axis. A negative edge crops.
struct Padding {
  ShapeRef low, high;
  /// Goes between neighbouring elements.
  ShapeRef interior;
};
Shape pad(Checker &checker, ShapeRef operand, const Padding &padding);

/// Drops the axes, or with `keepAxes` gives them size 1.
Shape reduce(Checker &checker, ShapeRef operand, AxesRef axes,
             bool keepAxes = false);

} // namespace shapewright::rules

#endif // SHAPEWRIGHT_RULES_LAYOUT_H
