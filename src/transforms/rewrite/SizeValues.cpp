//===- SizeValues.cpp - Values that hold sizes ----------------------------===//

#include "transforms/rewrite/SizeValues.h"

#include "shapewright/dialect/Stablehlo.h"

#include "mlir/Analysis/TopologicalSortUtils.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Shape/IR/Shape.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Tosa/IR/TosaOps.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace shapewright;
using namespace shapewright::rewrite;

bool rewrite::isAssertion(Operation *op) {
  if (auto call = dyn_cast<stablehlo::CustomCallOp>(op))
    return call.getCallTargetName() == "shape_assertion";
  return isa<cf::AssertOp, shape::CstrBroadcastableOp, shape::CstrEqOp,
             shape::CstrRequireOp, shape::MeetOp>(op);
}

bool rewrite::isSizeQuery(Operation *op) {
  return isa<memref::DimOp, memref::RankOp, shape::DimOp, shape::ShapeOfOp,
             stablehlo::GetDimensionSizeOp, tensor::DimOp, tensor::RankOp>(op);
}

bool rewrite::sees(Block *inner, Block *outer) {
  while (inner && inner != outer) {
    if (inner->getParent() == outer->getParent())
      return outer->isEntryBlock();
    Operation *parent = inner->getParentOp();
    if (!parent || parent->mightHaveTrait<OpTrait::IsIsolatedFromAbove>())
      return false;
    inner = parent->getBlock();
  }
  return inner != nullptr;
}

Value rewrite::createConstant(OpBuilder &builder, Location location, Type type,
                              ArrayRef<int64_t> elements) {
  if (isa<shape::WitnessType>(type))
    return shape::ConstWitnessOp::create(builder, location, elements[0] != 0);
  if (isa<shape::SizeType>(type))
    return shape::ConstSizeOp::create(builder, location, elements[0]);
  if (isa<shape::ShapeType>(type))
    return shape::ConstShapeOp::create(builder, location, type,
                                       builder.getIndexTensorAttr(elements));
  if (isa<tosa::shapeType>(type))
    return tosa::ConstShapeOp::create(builder, location, type,
                                      builder.getIndexTensorAttr(elements));

  Type element = getElementTypeOrSelf(type);
  unsigned width = element.isIndex() ? 64 : element.getIntOrFloatBitWidth();
  SmallVector<APInt> bits;
  for (int64_t integer : elements)
    bits.push_back(APInt(64, integer).trunc(width));
  builder.getContext()->loadDialect<arith::ArithDialect>();
  auto shaped = dyn_cast<ShapedType>(type);
  return arith::ConstantOp::create(
      builder, location,
      shaped ? TypedAttr(DenseElementsAttr::get(shaped, bits))
             : TypedAttr(IntegerAttr::get(type, bits[0])));
}

Value KnownSizes::find(sym::Expr formula, Block *block) const {
  Value value = values.lookup(formula);
  return value && sees(block, value.getParentBlock()) ? value : Value();
}

SmallVector<Block *, 1> rewrite::getBlocksInOrder(Region &region) {
  if (region.hasOneBlock())
    return {&region.front()};
  return SmallVector<Block *, 1>(
      getBlocksSortedByDominance(region).getArrayRef());
}

void Sweeper::sweep(Region &region) {
  SmallVector<Block *, 1> blocks = getBlocksInOrder(region);
  for (Block *block : llvm::reverse(blocks)) {
    for (Operation &op : llvm::make_early_inc_range(llvm::reverse(*block))) {
      if (!suspects.contains(&op) || !isOpTriviallyDead(&op)) {
        for (Region &inner : op.getRegions())
          sweep(inner);
        continue;
      }
      op.walk([&](Operation *gone) {
        for (Value operand : gone->getOperands())
          add(operand);
      });
      op.erase();
    }
  }
}
