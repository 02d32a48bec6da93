//===- Tuples.h - The tensors inside a tuple argument -----------*- C++ -*-===//
//
// A Reading of a tuple counts the axes of its tensors in a row: axis 2 of
// `tuple<tensor<2x3xf32>, tensor<?xf32>>` is the `?`.
//
//===----------------------------------------------------------------------===//

#ifndef SHAPEWRIGHT_ANALYSIS_TUPLES_H
#define SHAPEWRIGHT_ANALYSIS_TUPLES_H

#include "mlir/IR/BuiltinTypes.h"

namespace shapewright {

/// A ranked tensor within nested tuples.
struct TupleMember {
  /// Its position in each tuple, from the outermost.
  llvm::SmallVector<unsigned, 2> path;
  mlir::RankedTensorType type;
  /// The number of axes of the members before it.
  unsigned firstAxis;

  /// ".1.0", which follows the argument's name in options and messages.
  std::string getSuffix() const;
};

llvm::SmallVector<TupleMember> listMembers(mlir::TupleType tuple);

/// The member that has this axis of the tuple, which must exist.
TupleMember findMember(mlir::TupleType tuple, unsigned axis);

} // namespace shapewright

#endif // SHAPEWRIGHT_ANALYSIS_TUPLES_H
