//===- Axes.cpp - Lists of axes -------------------------------------------===//

#include "shapewright/rules/Axes.h"

#include "llvm/ADT/STLExtras.h"

using namespace shapewright;
using namespace shapewright::rules;
using llvm::Twine;

bool rules::checkAxis(Checker &checker, int64_t axis, int64_t rank,
                      const Twine &name) {
  return checker.check(0 <= axis && axis < rank,
                       name + " names axis " + Twine(axis) + ", which rank " +
                           Twine(rank) + " does not have");
}

bool rules::checkAxes(Checker &checker, AxesRef axes, int64_t rank,
                      const Twine &name) {
  for (auto [position, axis] : llvm::enumerate(axes))
    if (!checkAxis(checker, axis, rank, name) ||
        !checker.check(!llvm::is_contained(axes.take_front(position), axis),
                       name + " names axis " + Twine(axis) + " twice"))
      return false;
  return !checker.hasFailed();
}

bool rules::checkSortedAxes(Checker &checker, AxesRef axes, int64_t rank,
                            const Twine &name) {
  return checkAxes(checker, axes, rank, name) &&
         checker.check(llvm::is_sorted(axes),
                       name + " must be in increasing order");
}

bool rules::checkPermutation(Checker &checker, AxesRef axes, int64_t rank,
                             const Twine &name) {
  return checkLength(checker, axes.size(), rank, name) &&
         checkAxes(checker, axes, rank, name);
}

bool rules::checkDisjoint(Checker &checker, AxesRef lhs, const Twine &lhsName,
                          AxesRef rhs, const Twine &rhsName) {
  for (int64_t axis : lhs)
    checker.check(!llvm::is_contained(rhs, axis), lhsName + " and " + rhsName +
                                                      " both name axis " +
                                                      Twine(axis));
  return !checker.hasFailed();
}

bool rules::checkLength(Checker &checker, size_t length, size_t rank,
                        const Twine &name) {
  return checker.check(length == rank, name + " must have length " +
                                           Twine(rank) + ", not " +
                                           Twine(length));
}

Axes rules::getOtherAxes(int64_t rank, AxesRef axes, AxesRef moreAxes) {
  Axes others;
  for (int64_t axis = 0; axis < rank; ++axis)
    if (!llvm::is_contained(axes, axis) && !llvm::is_contained(moreAxes, axis))
      others.push_back(axis);
  return others;
}

Shape rules::getSizesAt(ShapeRef shape, AxesRef axes) {
  Shape sizes;
  for (int64_t axis : axes)
    sizes.push_back(shape[axis]);
  return sizes;
}
