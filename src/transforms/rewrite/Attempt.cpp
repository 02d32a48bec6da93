//===- Attempt.cpp - What each kind of op needs for a new type ------------===//

#include "transforms/rewrite/Attempt.h"

#include "shapewright/dialect/Stablehlo.h"

#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Tosa/IR/TosaOps.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "mlir/Interfaces/DestinationStyleOpInterface.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace shapewright;
using namespace shapewright::rewrite;

using Sizes = SmallVector<int64_t>;

//===----------------------------------------------------------------------===//
// Beginning and end
//===----------------------------------------------------------------------===//

Attempt::Attempt(Retyper &retyper, Operation *op)
    : retyper(retyper), op(op), oldTypes(op->getResultTypes()),
      oldOperands(op->getOperands()) {}

bool Attempt::apply(TypeRange wanted, bool foldsOperands) {
  for (auto [result, type] : llvm::zip(op->getResults(), wanted))
    result.setType(type);
  // TOSA's types need only be compatible.
  if (isa<tosa::TosaDialect>(op->getDialect()))
    return true;

  fitSizes();
  if (foldsOperands)
    foldOperands();
  fitOperands();
  fitReshape();
  fitLayout();
  for (auto [type, old, goal] :
       llvm::zip(op->getResultTypes(), oldTypes, wanted))
    isPossible &= type == goal || (canCast(type, old) && keepsSizes(type, old));
  return isPossible;
}

void Attempt::commit() {
  for (auto [result, old] : llvm::zip(op->getResults(), oldTypes)) {
    Type type = result.getType();
    result.setType(old);
    retyper.setType(result, type);
  }
  if (!llvm::equal(oldOperands, op->getOperands()))
    for (Value operand : oldOperands)
      retyper.release(operand);
}

void Attempt::undo() {
  for (auto [result, old] : llvm::zip(op->getResults(), oldTypes))
    result.setType(old);
  op->setOperands(oldOperands);
  if (oldProperties)
    (void)op->setPropertiesFromAttribute(oldProperties,
                                         [&] { return op->emitError(); });
  for (Operation *cast : llvm::reverse(casts))
    cast->erase();
}

ShapedType Attempt::getResultType() const {
  return cast<ShapedType>(op->getResult(0).getType());
}

//===----------------------------------------------------------------------===//
// Sizes given as operands
//===----------------------------------------------------------------------===//

Sizes Attempt::dropOperands(MutableOperandRange operands,
                            ArrayRef<int64_t> constants,
                            function_ref<std::optional<int64_t>(Value)> find) {
  Sizes list(constants);
  SmallVector<Value> left;
  unsigned next = 0;
  for (int64_t &entry : list) {
    if (ShapedType::isStatic(entry))
      continue;
    Value operand = operands[next++].get();
    entry = find(operand).value_or(entry);
    if (ShapedType::isDynamic(entry))
      left.push_back(operand);
  }
  if (left.size() == operands.size())
    return list;
  if (!oldProperties)
    oldProperties = op->getPropertiesAsAttribute();
  operands.assign(left);
  return list;
}

/// Whatever axes a slice drops, its `?`s pair off with those of its type.
Sizes Attempt::dropSizes(const MutableOperandRange &operands,
                         ArrayRef<int64_t> constants, Type declared,
                         Type type) {
  Sizes found;
  for (auto [before, now] : llvm::zip(cast<ShapedType>(declared).getShape(),
                                      cast<ShapedType>(type).getShape()))
    if (ShapedType::isDynamic(before))
      found.push_back(now);
  if (found.size() != size_t(llvm::count(constants, ShapedType::kDynamic)))
    return Sizes(constants);
  return dropOperands(operands, constants,
                      [&, next = 0](Value) mutable { return found[next++]; });
}

/// A size may be an operand although the type has it, or the reverse.
Sizes Attempt::dropLastSizes(const MutableOperandRange &operands,
                             ArrayRef<int64_t> constants, ShapedType type) {
  Sizes found;
  for (auto [given, size] :
       llvm::zip(constants, type.getShape().take_back(constants.size())))
    if (ShapedType::isDynamic(given))
      found.push_back(size);
  return dropOperands(operands, constants,
                      [&, next = 0](Value) mutable { return found[next++]; });
}

void Attempt::fitSizes() {
  auto dropForResult = [&](const MutableOperandRange &operands) {
    dropSizes(operands, cast<ShapedType>(oldTypes[0]).getShape(), oldTypes[0],
              getResultType());
  };
  llvm::TypeSwitch<Operation *>(op)
      .Case<memref::AllocOp, memref::AllocaOp, tensor::EmptyOp,
            tensor::SplatOp>(
          [&](auto made) { dropForResult(made.getDynamicSizesMutable()); })
      .Case([&](bufferization::AllocTensorOp made) {
        if (made.getCopy())
          castOperand(made.getCopyMutable()[0], made.getType());
        else
          dropForResult(made.getDynamicSizesMutable());
      })
      .Case([&](tensor::GenerateOp made) {
        dropForResult(made.getDynamicExtentsMutable());
      })
      .Case([&](memref::ReallocOp made) {
        dropForResult(made.getDynamicResultSizeMutable());
      })
      .Case([&](memref::ViewOp view) { dropForResult(view.getSizesMutable()); })
      .Case<memref::ReinterpretCastOp, memref::SubViewOp,
            tensor::ExtractSliceOp>([&](auto slice) {
        slice.setStaticSizes(dropSizes(slice.getSizesMutable(),
                                       slice.getStaticSizes(), oldTypes[0],
                                       getResultType()));
      })
      .Case<tensor::InsertSliceOp, tensor::ParallelInsertSliceOp>(
          [&](auto slice) {
            Value block = slice.getSource();
            slice.setStaticSizes(
                dropSizes(slice.getSizesMutable(), slice.getStaticSizes(),
                          retyper.getDeclaredType(block), block.getType()));
          })
      .Case<memref::ExpandShapeOp, tensor::ExpandShapeOp>([&](auto expand) {
        expand.setStaticOutputShape(
            dropLastSizes(expand.getOutputShapeMutable(),
                          expand.getStaticOutputShape(), getResultType()));
      })
      .Case([&](linalg::PackOp pack) {
        pack.setStaticInnerTiles(dropLastSizes(pack.getInnerTilesMutable(),
                                               pack.getStaticInnerTiles(),
                                               getResultType()));
      })
      .Case([&](linalg::UnPackOp unpack) {
        unpack.setStaticInnerTiles(dropLastSizes(unpack.getInnerTilesMutable(),
                                                 unpack.getStaticInnerTiles(),
                                                 unpack.getSourceType()));
      });
}

void Attempt::foldOperands() {
  auto fold = [&](const MutableOperandRange &operands,
                  ArrayRef<int64_t> constants) {
    return dropOperands(operands, constants, [&](Value operand) {
      return retyper.getFixedInteger(operand);
    });
  };
  llvm::TypeSwitch<Operation *>(op)
      .Case<memref::SubViewOp, tensor::ExtractSliceOp, tensor::InsertSliceOp,
            tensor::ParallelInsertSliceOp>([&](auto slice) {
        slice.setStaticOffsets(
            fold(slice.getOffsetsMutable(), slice.getStaticOffsets()));
        slice.setStaticStrides(
            fold(slice.getStridesMutable(), slice.getStaticStrides()));
      })
      .Case([&](tensor::PadOp pad) {
        pad.setStaticLow(fold(pad.getLowMutable(), pad.getStaticLow()));
        pad.setStaticHigh(fold(pad.getHighMutable(), pad.getStaticHigh()));
      });
}

//===----------------------------------------------------------------------===//
// Operands whose type follows the result's
//===----------------------------------------------------------------------===//

void Attempt::castOperand(OpOperand &operand, Type type) {
  Value cast = retyper.castFor(op, operand.get(), type);
  if (!cast) {
    isPossible = false;
    return;
  }
  if (cast.use_empty())
    casts.push_back(cast.getDefiningOp());
  operand.set(cast);
}

void Attempt::castOperand(OpOperand &operand, ArrayRef<int64_t> shape) {
  if (auto type = dyn_cast<ShapedType>(operand.get().getType()))
    castOperand(operand, type.clone(shape));
}

/// `type`, with any further sizes of a value that has the same shape.
static Type meet(Type type, Type other) {
  auto own = dyn_cast<ShapedType>(type), known = dyn_cast<ShapedType>(other);
  if (!own || !known || !known.hasRank() || keepsSizes(own, known) ||
      failed(verifyCompatibleShape(own, known)))
    return type;
  Sizes sizes(known.getShape());
  if (own.hasRank())
    for (auto [size, ownSize] : llvm::zip(sizes, own.getShape()))
      size = std::max(size, ownSize);
  return own.clone(sizes);
}

static bool needsOneShape(Operation *op) {
  if (isa<stablehlo::StablehloDialect>(op->getDialect()))
    return false;
  return op->hasTrait<OpTrait::Elementwise>() ||
         op->hasTrait<OpTrait::SameOperandsAndResultShape>() ||
         op->hasTrait<OpTrait::SameOperandsAndResultType>() ||
         isa<bufferization::CloneOp, bufferization::ToBufferOp,
             bufferization::ToTensorOp, memref::AssumeAlignmentOp>(op);
}

void Attempt::fitOperands() {
  auto tie = [&](OpOperand &operand, OpResult result) {
    result.setType(meet(result.getType(), operand.get().getType()));
    castOperand(operand, result.getType());
  };
  if (auto styled = dyn_cast<DestinationStyleOpInterface>(op)) {
    for (OpResult result : op->getResults())
      tie(*styled.getDpsInitOperand(result.getResultNumber()), result);
  } else if (isa<stablehlo::OptimizationBarrierOp, memref::DistinctObjectsOp>(
                 op)) {
    for (auto [operand, result] :
         llvm::zip(op->getOpOperands(), op->getResults()))
      tie(operand, result);
  } else if (op->getNumResults() > 0 &&
             isa<ShapedType>(op->getResult(0).getType()) && needsOneShape(op)) {
    for (Type operand : op->getOperandTypes())
      for (OpResult result : op->getResults())
        result.setType(meet(result.getType(), operand));
    if (getResultType().hasRank())
      for (OpOperand &operand : op->getOpOperands())
        castOperand(operand, getResultType().getShape());
  }
}

//===----------------------------------------------------------------------===//
// Reshapes
//===----------------------------------------------------------------------===//

static Sizes collapse(ArrayRef<int64_t> shape,
                      ArrayRef<ReassociationIndices> groups) {
  Sizes products;
  for (const ReassociationIndices &group : groups) {
    ArrayRef<int64_t> sizes = shape.slice(group.front(), group.size());
    products.push_back(ShapedType::isDynamicShape(sizes)
                           ? ShapedType::kDynamic
                           : ShapedType::getNumElements(sizes));
  }
  return products;
}

/// `shape`, with each `?` solved that is alone in a group of known product.
static Sizes solveGroups(ArrayRef<int64_t> shape, ArrayRef<int64_t> products,
                         ArrayRef<ReassociationIndices> groups) {
  Sizes solved(shape);
  for (auto [group, product] : llvm::zip(groups, products)) {
    auto sizes = MutableArrayRef(solved).slice(group.front(), group.size());
    if (ShapedType::isDynamic(product) ||
        llvm::count(sizes, ShapedType::kDynamic) != 1 ||
        llvm::is_contained(sizes, 0))
      continue;
    int64_t &open = *llvm::find(sizes, ShapedType::kDynamic);
    open = 1;
    open = product / ShapedType::getNumElements(sizes);
  }
  return solved;
}

/// A collapsed size is static exactly if all that it stands for are.
void Attempt::fitReshape() {
  llvm::TypeSwitch<Operation *>(op)
      .Case<memref::ExpandShapeOp, tensor::ExpandShapeOp>([&](auto expand) {
        if (expand.getSrcType().getRank() > 0)
          castOperand(expand.getSrcMutable(),
                      collapse(getResultType().getShape(),
                               expand.getReassociationIndices()));
      })
      .Case<memref::CollapseShapeOp, tensor::CollapseShapeOp>([&](auto join) {
        auto groups = join.getReassociationIndices();
        Sizes source = solveGroups(join.getSrcType().getShape(),
                                   getResultType().getShape(), groups);
        castOperand(join.getSrcMutable(), source);
        op->getResult(0).setType(
            getResultType().clone(collapse(source, groups)));
      });
}

//===----------------------------------------------------------------------===//
// Memref layouts
//===----------------------------------------------------------------------===//

/// The type that the op's verifier works out. Null if there is none.
static MemRefType inferView(Operation *op, MemRefType wanted, MemRefType old) {
  return llvm::TypeSwitch<Operation *, MemRefType>(op)
      .Case([&](memref::SubViewOp view) {
        return memref::SubViewOp::inferRankReducedResultType(
            wanted.getShape(), view.getSourceType(), view.getStaticOffsets(),
            view.getStaticSizes(), view.getStaticStrides());
      })
      .Case([&](memref::ExpandShapeOp expand) {
        return memref::ExpandShapeOp::computeExpandedType(
                   expand.getSrcType(), wanted.getShape(),
                   expand.getReassociationIndices())
            .value_or(MemRefType());
      })
      .Case([&](memref::CollapseShapeOp join) {
        auto groups = join.getReassociationIndices();
        return memref::CollapseShapeOp::isGuaranteedCollapsible(
                   join.getSrcType(), groups)
                   ? memref::CollapseShapeOp::computeCollapsedType(
                         join.getSrcType(), groups)
                   : MemRefType();
      })
      .Case([&](memref::TransposeOp transpose) -> MemRefType {
        auto [strides, offset] =
            transpose.getIn().getType().getStridesAndOffset();
        return MemRefType::Builder(wanted).setLayout(StridedLayoutAttr::get(
            op->getContext(), offset,
            applyPermutationMap(transpose.getPermutation(),
                                ArrayRef(strides))));
      })
      .Case([&](memref::ReinterpretCastOp) -> MemRefType {
        // New sizes would give the plain layout strides that the op lacks.
        auto [strides, offset] = old.getStridesAndOffset();
        return MemRefType::Builder(wanted).setLayout(
            StridedLayoutAttr::get(op->getContext(), offset, strides));
      })
      .Default(MemRefType());
}

void Attempt::fitLayout() {
  auto wanted = op->getNumResults() == 1
                    ? dyn_cast<MemRefType>(op->getResult(0).getType())
                    : MemRefType();
  if (!wanted || !wanted.isStrided())
    return;
  if (auto transpose = dyn_cast<memref::TransposeOp>(op))
    castOperand(
        transpose.getInMutable(),
        applyPermutationMap(inversePermutation(transpose.getPermutation()),
                            wanted.getShape()));
  MemRefType inferred =
      inferView(op, wanted, dyn_cast<MemRefType>(oldTypes[0]));
  bool isSpeltAlike =
      inferred && !isa<memref::CollapseShapeOp, memref::ExpandShapeOp>(op) &&
      inferred.getStridesAndOffset() == wanted.getStridesAndOffset();
  if (inferred && !isSpeltAlike)
    op->getResult(0).setType(inferred);
}
