//===- Indexing.h - Shapes of gathers and scatters --------------*- C++ -*-===//

#ifndef SHAPEWRIGHT_RULES_INDEXING_H
#define SHAPEWRIGHT_RULES_INDEXING_H

#include "shapewright/rules/Axes.h"

namespace shapewright::rules {

/// How a tensor of indices picks windows out of an operand. A gather reads the
/// windows and a scatter writes them; either way they are stacked in one
/// tensor.
struct Indexing {
  /// The axes of the stacked windows that run within a window. The others run
  /// over the indices.
  AxesRef windowAxes;
  /// The operand's axes on which a window is one element, and has no axis.
  AxesRef collapsedAxes;
  /// Pairs of axes along which operand and indices advance together.
  AxesRef operandBatchAxes, indicesBatchAxes;
  /// The operand's axis that each entry of an index vector speaks of.
  AxesRef indexedAxes;
  /// The axis of the indices that holds the vectors. If it is their rank, each
  /// element is a vector of one.
  int64_t indexVectorAxis;
};

/// The stacked windows, each of `sliceSizes`.
Shape gather(Checker &checker, ShapeRef operand, ShapeRef indices,
             ShapeRef sliceSizes, const Indexing &indexing);

/// `updates` are stacked windows that fit in the operand.
bool requireScatter(Checker &checker, ShapeRef operand, ShapeRef indices,
                    ShapeRef updates, const Indexing &indexing);

} // namespace shapewright::rules

#endif // SHAPEWRIGHT_RULES_INDEXING_H
