//===- Hazards.cpp - Ops that MLIR's verifier would not survive -----------===//

#include "analysis/Hazards.h"

#include "shapewright/interface/ValueInfo.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Shape/IR/Shape.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Tosa/IR/TosaOps.h"

using namespace mlir;
using namespace shapewright;

/// MLIR's verifier would index a shape with a negative axis.
static LogicalResult verifyAxis(tensor::ConcatOp op) {
  IntegerAttr axis = op.getProperties().dim;
  if (axis && axis.getValue().isNegative())
    return op.emitOpError("needs an axis that is not negative");
  return success();
}

/// MLIR's verifier would take an operand for each tile that is marked dynamic.
static LogicalResult verifyTiles(Operation *op, DenseI64ArrayAttr tiles,
                                 int64_t numGiven) {
  if (tiles && llvm::count(tiles.asArrayRef(), ShapedType::kDynamic) > numGiven)
    return op->emitOpError("needs an operand for each dynamic tile");
  return success();
}

/// MLIR's verifier would spell out a shape of any length.
static LogicalResult verifyLength(tosa::ReshapeOp op) {
  for (Type type : op->getOperandTypes())
    if (auto shape = dyn_cast<tosa::shapeType>(type);
        shape && shape.getRank() > kMaxTrackedElements)
      return op.emitOpError("needs a shape of at most ")
             << kMaxTrackedElements << " entries";
  return success();
}

/// MLIR's printer would spell out a splat, however long it is.
static LogicalResult verifyLength(shape::ConstShapeOp op) {
  constexpr int64_t kMaxLength = 65536;
  DenseIntElementsAttr extents = op.getProperties().shape;
  if (extents && uint64_t(extents.getNumElements()) > kMaxLength)
    return op.emitOpError("has more than ") << kMaxLength << " extents";
  return success();
}

/// MLIR's verifier would take memory for each element of the type.
static LogicalResult verifyCount(tensor::FromElementsOp op) {
  for (Type result : op->getResultTypes())
    if (auto type = dyn_cast<ShapedType>(result);
        type && type.hasStaticShape() &&
        uint64_t(type.getNumElements()) > op->getNumOperands())
      return op.emitOpError("needs an operand for each element of ") << type;
  return success();
}

LogicalResult shapewright::verifyHazards(Operation *root) {
  // Linalg, TOSA and the shape dialect load the tensor dialect too.
  if (!root->getContext()->getLoadedDialect<tensor::TensorDialect>())
    return success();
  WalkResult walked = root->walk([](Operation *op) -> WalkResult {
    if (auto concat = dyn_cast<tensor::ConcatOp>(op))
      return verifyAxis(concat);
    if (auto constant = dyn_cast<shape::ConstShapeOp>(op))
      return verifyLength(constant);
    if (auto list = dyn_cast<tensor::FromElementsOp>(op))
      return verifyCount(list);
    if (auto reshape = dyn_cast<tosa::ReshapeOp>(op))
      return verifyLength(reshape);
    if (auto pack = dyn_cast<linalg::PackOp>(op))
      return verifyTiles(op, pack.getProperties().static_inner_tiles,
                         pack.getProperties().operandSegmentSizes.back());
    if (auto unpack = dyn_cast<linalg::UnPackOp>(op))
      return verifyTiles(op, unpack.getProperties().static_inner_tiles,
                         std::max(op->getNumOperands(), 2u) - 2);
    return WalkResult::advance();
  });
  return failure(walked.wasInterrupted());
}
