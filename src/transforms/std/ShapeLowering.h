//===- ShapeLowering.h - Lowering one function's shape ops ------*- C++ -*-===//

#ifndef SHAPEWRIGHT_TRANSFORMS_STD_SHAPELOWERING_H
#define SHAPEWRIGHT_TRANSFORMS_STD_SHAPELOWERING_H

#include "transforms/std/ExtentBuilder.h"

#include "mlir/IR/OwningOpRef.h"

namespace shapewright::standard {

/// The builtin type that takes the place of one of the shape dialect.
mlir::Type convertType(mlir::Type type);

/// Lowers one function, signature included, whatever calls it.
mlir::LogicalResult lowerFunction(mlir::FunctionOpInterface function);

/// An op is lowered after those that define its operands, so it meets builtin
/// types only, and its generated accessors must not be used.
class ShapeLowering : private ExtentBuilder {
public:
  explicit ShapeLowering(const ShapeAnalysis &analysis);

  mlir::LogicalResult run();

private:
  // LowerToStd.cpp
  mlir::LogicalResult unpackValueShapes();
  void lowerRegion(mlir::Region &region);
  void lowerOps(llvm::ArrayRef<mlir::Operation *> ops);
  void replace(mlir::Operation *op, mlir::ValueRange values);
  /// Whether the ops before this one prove what it requires of ranks and
  /// scalars.
  bool isProved(mlir::Operation *op) const;
  /// Whether they prove what it requires of extents too.
  bool isWhollyProved(mlir::Operation *op) const;

  // ShapeOps.cpp
  Values lower(mlir::Operation *op);
  Values lowerAssuming(mlir::Operation *op);
  Values lowerReduce(mlir::Operation *op);
  Values lowerSplit(mlir::Operation *op);
  mlir::Value lowerConcat(mlir::Operation *op);
  mlir::Value lowerExtent(mlir::Operation *op);
  template <typename Op>
  mlir::Value lowerBinary(mlir::Operation *op);

  llvm::SmallVector<Extents, 2> readAll(mlir::ValueRange shapes);
  /// The extents of a tensor or memref, or of the value that a shape stands
  /// for.
  Extents readShapeOf(mlir::Operation *op);
  /// The shapes at one rank, with 1s in front.
  llvm::SmallVector<Extents, 2> align(mlir::ValueRange shapes);
  mlir::Value stretch(mlir::Value lhs, mlir::Value rhs);
  Extents broadcast(mlir::ValueRange shapes);
  mlir::Value areBroadcastable(mlir::ValueRange shapes);
  mlir::Value areEqual(llvm::ArrayRef<Extents> shapes);
  void requireBroadcastable(mlir::Operation *op);
  void requireEqual(mlir::Operation *op);

  /// The ops that require something that was not proved where they stand.
  llvm::DenseSet<mlir::Operation *> requiring;
  /// The ops whose first operand is a `!shape.value_shape` that was passed in.
  llvm::DenseSet<mlir::Operation *> takingShapeOnly;
  /// The analysis is keyed by their results, so they are freed last.
  std::vector<mlir::OwningOpRef<mlir::Operation *>> retired;
};

} // namespace shapewright::standard

#endif // SHAPEWRIGHT_TRANSFORMS_STD_SHAPELOWERING_H
