//===- Axes.h - Lists of axes -----------------------------------*- C++ -*-===//
//
// Checks on the axes that an op's attributes name. Each returns false once the
// checker has failed, and `name` is what the error calls the attribute.
//
//===----------------------------------------------------------------------===//

#ifndef SHAPEWRIGHT_RULES_AXES_H
#define SHAPEWRIGHT_RULES_AXES_H

#include "shapewright/rules/Checker.h"

namespace shapewright::rules {

using Axes = llvm::SmallVector<int64_t, 6>;
using AxesRef = llvm::ArrayRef<int64_t>;

/// The axis is one of `rank`.
bool checkAxis(Checker &checker, int64_t axis, int64_t rank,
               const llvm::Twine &name);
/// The axes are among `rank`, and none repeats.
bool checkAxes(Checker &checker, AxesRef axes, int64_t rank,
               const llvm::Twine &name);
/// `checkAxes`, and they are in increasing order.
bool checkSortedAxes(Checker &checker, AxesRef axes, int64_t rank,
                     const llvm::Twine &name);
/// Each of `rank` axes is named once.
bool checkPermutation(Checker &checker, AxesRef axes, int64_t rank,
                      const llvm::Twine &name);
/// No axis is in both lists.
bool checkDisjoint(Checker &checker, AxesRef lhs, const llvm::Twine &lhsName,
                   AxesRef rhs, const llvm::Twine &rhsName);
/// A list with one entry for each of `rank` axes has the right length.
bool checkLength(Checker &checker, size_t length, size_t rank,
                 const llvm::Twine &name);

/// The axes of `rank` that are in neither list, in increasing order.
Axes getOtherAxes(int64_t rank, AxesRef axes, AxesRef moreAxes = {});
/// The sizes of these axes, which must exist.
Shape getSizesAt(ShapeRef shape, AxesRef axes);
/// Constants as formulas.
inline Shape toShape(llvm::ArrayRef<int64_t> sizes) {
  return Shape(sizes.begin(), sizes.end());
}

} // namespace shapewright::rules

#endif // SHAPEWRIGHT_RULES_AXES_H
