//===- SizeValues.h - Values that hold sizes --------------------*- C++ -*-===//

#ifndef SHAPEWRIGHT_TRANSFORMS_REWRITE_SIZEVALUES_H
#define SHAPEWRIGHT_TRANSFORMS_REWRITE_SIZEVALUES_H

#include "shapewright/analysis/ShapeAnalysis.h"

#include "mlir/IR/Builders.h"

namespace shapewright::rewrite {

/// Whether the op tests a condition itself, and stops the program if it fails.
bool isAssertion(mlir::Operation *op);

/// Whether the op gives sizes or the rank of its first operand.
bool isSizeQuery(mlir::Operation *op);

/// Whether `inner` is `outer`, or lies within it and may use its values.
bool sees(mlir::Block *inner, mlir::Block *outer);

/// A constant of an integer type, a static tensor of one, or a type of the
/// shape or TOSA dialect.
mlir::Value createConstant(mlir::OpBuilder &builder, mlir::Location location,
                           mlir::Type type, llvm::ArrayRef<int64_t> elements);

/// The `index` values that a forward walk has passed, by their formulas.
class KnownSizes {
public:
  void add(sym::Expr formula, mlir::Value value) { values[formula] = value; }
  /// Null unless `block`, at the point that the walk has reached, sees one.
  mlir::Value find(sym::Expr formula, mlir::Block *block) const;

private:
  llvm::DenseMap<sym::Expr, mlir::Value> values;
};

/// Erases the ops that a rewrite has left without a use, and no others.
class Sweeper {
public:
  void add(mlir::Operation *op) { suspects.insert(op); }
  void add(mlir::Value value) {
    if (mlir::Operation *op = value.getDefiningOp())
      add(op);
  }
  void sweep(mlir::Region &region);

private:
  llvm::DenseSet<mlir::Operation *> suspects;
};

/// The region's blocks, each after those that dominate it.
llvm::SmallVector<mlir::Block *, 1> getBlocksInOrder(mlir::Region &region);

} // namespace shapewright::rewrite

#endif // SHAPEWRIGHT_TRANSFORMS_REWRITE_SIZEVALUES_H
