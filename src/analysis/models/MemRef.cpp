//===- MemRef.cpp - Rules for memref and bufferization --------------------===//
//
// The elements of a buffer can change at any time, so no rule here follows any.
//
//===----------------------------------------------------------------------===//

#include "analysis/models/Models.h"
#include "analysis/models/Shaped.h"

#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace mlir::memref;
using namespace shapewright;
using namespace shapewright::models;
using rules::Shape;
using rules::ShapeRef;
using sym::Expr;

template <typename Op>
static void inferAlloc(Op op, RuleContext &ctx) {
  setAllocated(ctx, op.getDynamicSizes());
}

static void inferRealloc(ReallocOp op, RuleContext &ctx) {
  setAllocated(ctx, op->getOperands().drop_front());
}

template <typename Op>
static void inferAccess(Op op, RuleContext &ctx) {
  requireInBounds(ctx, op.getMemref(), readSizes(ctx, op.getIndices()));
}

static void inferCopy(memref::CopyOp op, RuleContext &ctx) {
  requireOneShape(ctx, op->getOperands(), "source and target");
}

static void inferSubView(SubViewOp op, RuleContext &ctx) {
  Slice slice =
      requireSlice(ctx, op, op.getSource(), op->getResult(0).getType());
  ctx.setResult(0, slice.shape, ctx.getElementType(op.getSource()));
}

static void inferTranspose(TransposeOp op, RuleContext &ctx) {
  AffineMap permutation = op.getPermutation();
  rules::Axes axes;
  for (unsigned axis : llvm::seq(permutation.getNumResults()))
    axes.push_back(permutation.getDimPosition(axis));
  ctx.setResult(0, rules::transpose(ctx, ctx.getShape(op.getIn()), axes),
                ctx.getElementType(op.getIn()));
}

/// The new sizes are in a buffer.
static void inferReshape(ReshapeOp op, RuleContext &ctx) {
  ShapedType declared = getRankedResult(ctx);
  if (!declared)
    return ctx.markInexact();
  Shape shape = makeDataShape(ctx, declared);
  ctx.setResult(0, shape);
  if (!ctx.hasRank(op.getSource()) || !declared.hasStaticShape())
    return ctx.markInexact();
  rules::requireSameCount(ctx, ctx.getShape(op.getSource()), shape);
}

static void inferReinterpretCast(ReinterpretCastOp op, RuleContext &ctx) {
  Shape shape = readSizes(ctx, op.getStaticSizes(), op.getSizes());
  rules::requireNonNegative(ctx, shape);
  ctx.setResult(0, shape, ctx.getElementType(op.getSource()));
  // The view must fit in the allocation, of which the source may be a part.
  ctx.markInexact();
}

static void inferView(ViewOp op, RuleContext &ctx) {
  Shape shape = setAllocated(ctx, op.getSizes());
  Expr shift = ctx.getSize(op.getByteShift());
  ctx.requireAtLeast(shift, 0, "a view must not start before its buffer");
  // The bytes that other types take are the business of the target.
  Type element = getElementTypeOrSelf(op->getResult(0));
  if (!element.isIntOrFloat() || element.getIntOrFloatBitWidth() % 8 != 0 ||
      !llvm::isPowerOf2_32(element.getIntOrFloatBitWidth()))
    return ctx.markInexact();
  Expr bytes = sym::product(shape) * (element.getIntOrFloatBitWidth() / 8);
  ctx.requireAtMost(shift + bytes, sym::product(ctx.getShape(op.getSource())),
                    "a view must end within the bytes of its buffer");
}

/// The results are the buffer, the offset, the sizes and the strides.
static void inferMetadata(ExtractStridedMetadataOp op, RuleContext &ctx) {
  auto give = [&](size_t result, Expr value) {
    ctx.setResult(result, {});
    ctx.setContentsFromSizes(result, value);
  };
  ShapeRef shape = ctx.getShape(op.getSource());
  MemRefType type = op.getSource().getType();
  auto [strides, offset] = type.getStridesAndOffset();
  if (ShapedType::isStatic(offset))
    give(1, offset);
  for (auto [axis, size, stride] : llvm::enumerate(shape, strides)) {
    give(2 + axis, size);
    if (ShapedType::isStatic(stride))
      give(2 + shape.size() + axis, stride);
  }
}

static void addMemRefRules(MLIRContext *, MemRefDialect *dialect) {
  RuleTable table(dialect);
  table.add<inferAccess<AtomicRMWOp>, AtomicRMWOp>();
  table.add<inferAccess<GenericAtomicRMWOp>, GenericAtomicRMWOp>();
  table.add<inferAccess<LoadOp>, LoadOp>();
  table.add<inferAccess<StoreOp>, StoreOp>();
  table.add<inferAlloc<AllocOp>, AllocOp>();
  table.add<inferAlloc<AllocaOp>, AllocaOp>();
  table.add<inferCast, CastOp>();
  table.add<inferCollapseShape<CollapseShapeOp>, CollapseShapeOp>();
  table.add<inferCopy, memref::CopyOp>();
  table.add<inferDeclared, DeallocOp, ExtractAlignedPointerAsIndexOp,
            GetGlobalOp, PrefetchOp>();
  table.add<inferDim, DimOp>();
  table.add<inferExpandShape<ExpandShapeOp>, ExpandShapeOp>();
  table.add<inferMetadata, ExtractStridedMetadataOp>();
  table.add<inferRank, RankOp>();
  table.add<inferRealloc, ReallocOp>();
  table.add<inferReinterpretCast, ReinterpretCastOp>();
  table.add<inferReshape, ReshapeOp>();
  table.add<inferRunOnce, AllocaScopeOp>();
  table.add<inferSameShapes, AssumeAlignmentOp, DistinctObjectsOp,
            MemorySpaceCastOp>();
  table.add<inferSubView, SubViewOp>();
  table.add<inferTranspose, TransposeOp>();
  table.add<inferUnknown, DmaStartOp, DmaWaitOp>();
  table.add<inferView, ViewOp>();
}

//===----------------------------------------------------------------------===//
// Bufferization
//===----------------------------------------------------------------------===//

static void inferAllocTensor(bufferization::AllocTensorOp op,
                             RuleContext &ctx) {
  if (op.getCopy())
    ctx.forward(0, ctx.getInfo(op.getCopy()));
  else
    setAllocated(ctx, op.getDynamicSizes());
}

/// Other dialects may bring tensors and buffers that have no shape.
static void inferTransfer(Operation *op, RuleContext &ctx) {
  if (isa<ShapedType>(op->getOperand(0).getType()) &&
      isa<ShapedType>(op->getResult(0).getType()))
    inferSameShapes(op, ctx);
}

static void inferMaterialize(bufferization::MaterializeInDestinationOp op,
                             RuleContext &ctx) {
  if (requireOneShape(ctx, op->getOperands(), "source and destination") &&
      op->getNumResults() == 1)
    ctx.forward(0, ctx.getInfo(op.getSource()));
}

static void
addBufferizationRules(MLIRContext *,
                      bufferization::BufferizationDialect *dialect) {
  RuleTable table(dialect);
  table.add<inferAllocTensor, bufferization::AllocTensorOp>();
  table.add<inferDeclared, bufferization::DeallocOp,
            bufferization::DeallocTensorOp>();
  table.add<inferMaterialize, bufferization::MaterializeInDestinationOp>();
  table.add<inferTransfer, bufferization::CloneOp, bufferization::ToBufferOp,
            bufferization::ToTensorOp>();
}

void shapewright::registerMemRefRules(DialectRegistry &registry) {
  registry.insert<bufferization::BufferizationDialect, MemRefDialect>();
  registry.addExtension(addBufferizationRules);
  registry.addExtension(addMemRefRules);
}
