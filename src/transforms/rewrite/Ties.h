//===- Ties.h - Values that must share one type -----------------*- C++ -*-===//

#ifndef SHAPEWRIGHT_TRANSFORMS_REWRITE_TIES_H
#define SHAPEWRIGHT_TRANSFORMS_REWRITE_TIES_H

#include "mlir/IR/Operation.h"

namespace shapewright::rewrite {

/// One value that a loop or conditional hands along.
struct Tie {
  /// The block arguments and the result that it passes through. Never empty.
  llvm::SmallVector<mlir::Value, 3> values;
  /// What the op and its terminators give to those.
  llvm::SmallVector<mlir::OpOperand *, 1> inputs, yields;
};
using Ties = llvm::SmallVector<Tie, 2>;

/// Missing unless the op is a loop or conditional whose regions are each one
/// block.
std::optional<Ties> findTies(mlir::Operation *op);

} // namespace shapewright::rewrite

#endif // SHAPEWRIGHT_TRANSFORMS_REWRITE_TIES_H
