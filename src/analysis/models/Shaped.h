//===- Shaped.h - What tensors and memrefs have in common -------*- C++ -*-===//

#ifndef SHAPEWRIGHT_ANALYSIS_MODELS_SHAPED_H
#define SHAPEWRIGHT_ANALYSIS_MODELS_SHAPED_H

#include "analysis/models/Common.h"

#include "mlir/IR/AffineMap.h"
#include "mlir/Interfaces/ViewLikeInterface.h"

namespace shapewright::models {

/// The size of the first operand on the axis that the second names.
void inferDim(mlir::Operation *op, RuleContext &ctx);
void inferRank(mlir::Operation *op, RuleContext &ctx);

/// Gives result 0 its declared shape, with one of `sizes` for each `?`, and
/// returns that shape.
rules::Shape setAllocated(RuleContext &ctx, mlir::ValueRange sizes);

sym::Expr getRowMajorPosition(rules::ShapeRef shape, rules::ShapeRef indices);

/// The indices name an element of `source`.
bool requireInBounds(RuleContext &ctx, mlir::Value source,
                     rules::ShapeRef indices);

/// A strided block of a tensor or memref.
struct Slice {
  rules::Shape offsets, sizes, strides;
  /// `sizes` without the unit axes that the block's own type drops.
  rules::Shape shape;
};
/// Reads the op's block, of type `block`, and requires it to lie in `whole`.
Slice requireSlice(RuleContext &ctx, mlir::OffsetSizeAndStrideOpInterface op,
                   mlir::Value whole, mlir::Type block);

/// `groups` is an op's reassociation.
void setCollapsed(RuleContext &ctx, mlir::Value source, mlir::ArrayAttr groups);
void setExpanded(RuleContext &ctx, mlir::Value source, mlir::ArrayAttr groups,
                 rules::ShapeRef shape);

template <typename Op>
void inferCollapseShape(Op op, RuleContext &ctx) {
  setCollapsed(ctx, op.getSrc(), op.getReassociation());
}
template <typename Op>
void inferExpandShape(Op op, RuleContext &ctx) {
  setExpanded(ctx, op.getSrc(), op.getReassociation(),
              readSizes(ctx, op.getStaticOutputShape(), op.getOutputShape()));
}

/// `inputs` are the values of the dimensions, and then of the symbols. Requires
/// that the divisions have a meaning.
sym::Expr evaluate(RuleContext &ctx, mlir::AffineExpr expr,
                   rules::ShapeRef inputs, unsigned numDims);

} // namespace shapewright::models

#endif // SHAPEWRIGHT_ANALYSIS_MODELS_SHAPED_H
