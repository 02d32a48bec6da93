//===- Contract.h - Shapes of products of tensors ---------------*- C++ -*-===//

#ifndef SHAPEWRIGHT_RULES_CONTRACT_H
#define SHAPEWRIGHT_RULES_CONTRACT_H

#include "shapewright/rules/Axes.h"

namespace shapewright::rules {

/// Pairs of axes, one of each operand, that have one size.
struct Contraction {
  AxesRef lhsBatch, rhsBatch;
  AxesRef lhsContracted, rhsContracted;
};

/// The batch axes, then the other axes of `lhs`, then those of `rhs`.
Shape contract(Checker &checker, ShapeRef lhs, ShapeRef rhs,
               const Contraction &contraction);

/// NumPy's einsum, such as `...ab,...bc->...ac`. Axes with one letter have one
/// size, and the axes under `...` broadcast. As in TensorFlow, the result may
/// repeat a letter to make a diagonal.
Shape einsum(Checker &checker, llvm::ArrayRef<ShapeRef> operands,
             llvm::StringRef equation);

} // namespace shapewright::rules

#endif // SHAPEWRIGHT_RULES_CONTRACT_H
