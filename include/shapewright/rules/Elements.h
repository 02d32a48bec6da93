//===- Elements.h - Moving the elements of small tensors --------*- C++ -*-===//
//
// What the ops of Layout.h and Indexing.h do to contents. These check nothing:
// call them once the op's rule has passed, with the shape that it gave. All
// shapes and offsets must be constant.
//
//===----------------------------------------------------------------------===//

#ifndef SHAPEWRIGHT_RULES_ELEMENTS_H
#define SHAPEWRIGHT_RULES_ELEMENTS_H

#include "shapewright/rules/Indexing.h"
#include "shapewright/rules/Layout.h"

namespace shapewright::rules {

/// In row-major order.
using Elements = llvm::SmallVector<sym::Expr, 8>;
using Index = llvm::ArrayRef<int64_t>;

struct SmallTensor {
  ShapeRef shape;
  llvm::ArrayRef<sym::Expr> elements;

  sym::Expr operator[](Index index) const;
};

bool isConstant(ShapeRef values);
/// Whether the shape is constant, with at most `limit` elements.
bool hasAtMostElements(ShapeRef shape, int64_t limit);

/// The value of `getElement` at each index of the shape.
Elements tabulate(ShapeRef shape,
                  llvm::function_ref<sym::Expr(Index)> getElement);

Elements broadcastElements(SmallTensor operand, ShapeRef result, AxesRef axes);
Elements transposeElements(SmallTensor operand, ShapeRef result,
                           AxesRef permutation);
Elements reverseElements(SmallTensor operand, AxesRef axes);
Elements concatenateElements(llvm::ArrayRef<SmallTensor> operands,
                             ShapeRef result, int64_t axis);
/// Without `strides`, they are 1.
Elements sliceElements(SmallTensor operand, ShapeRef result, ShapeRef starts,
                       ShapeRef strides = {});
Elements updateElements(SmallTensor operand, SmallTensor update,
                        ShapeRef starts);
Elements padElements(SmallTensor operand, ShapeRef result,
                     const Padding &padding, sym::Expr value);
/// Starts are clamped so that each slice fits. No slice size may be 0.
Elements gatherElements(SmallTensor operand, SmallTensor indices,
                        ShapeRef result, ShapeRef sliceSizes,
                        const Indexing &indexing);
/// The elements that a reduction combines into each element of its result.
llvm::SmallVector<Elements, 1> groupElements(SmallTensor operand, AxesRef axes);

} // namespace shapewright::rules

#endif // SHAPEWRIGHT_RULES_ELEMENTS_H
