//===- Shaped.cpp - What tensors and memrefs have in common ---------------===//

#include "analysis/models/Shaped.h"

#include "shapewright/rules/Layout.h"

#include "mlir/IR/BuiltinTypes.h"

using namespace mlir;
using namespace shapewright;
using namespace shapewright::models;
using rules::Shape;
using rules::ShapeRef;
using sym::Expr;

void models::inferDim(Operation *op, RuleContext &ctx) {
  std::optional<ShapeRef> shape = ctx.getInfo(op->getOperand(0)).shape;
  if (!shape)
    return ctx.markInexact();
  Expr axis = ctx.getSize(op->getOperand(1));
  ctx.require(ge(axis, 0) && lt(axis, std::ssize(*shape)),
              "the axis must be below the rank",
              {axis, Expr(std::ssize(*shape))});
  ctx.setResult(0, {});
  if (MaybeExpr size = pick(ctx, *shape, axis))
    ctx.setContentsFromSizes(0, *size);
}

void models::inferRank(Operation *op, RuleContext &ctx) {
  if (ctx.hasRank(op->getOperand(0)))
    setScalar(ctx, ctx.getRank(op->getOperand(0)));
}

Shape models::setAllocated(RuleContext &ctx, ValueRange sizes) {
  ShapedType declared = getRankedResult(ctx);
  if (!ctx.check(!!declared, "needs a result type with a known rank"))
    return {};
  Shape shape = readSizes(ctx, declared.getShape(), sizes);
  rules::requireNonNegative(ctx, shape);
  ctx.setResult(0, shape);
  return shape;
}

Expr models::getRowMajorPosition(ShapeRef shape, ShapeRef indices) {
  Expr position = 0;
  for (auto [size, index] : llvm::zip_equal(shape, indices))
    position = position * size + index;
  return position;
}

bool models::requireInBounds(RuleContext &ctx, Value source, ShapeRef indices) {
  if (!ctx.requireRank(source, std::ssize(indices)))
    return false;
  for (auto [index, size] : llvm::zip_equal(indices, ctx.getShape(source))) {
    ctx.requireAtLeast(index, 0, "an index must not be negative");
    ctx.require(lt(index, size), "an index must be below the size of its axis",
                {index, size});
  }
  return !ctx.hasFailed();
}

//===----------------------------------------------------------------------===//
// Slices
//===----------------------------------------------------------------------===//

/// An empty slice may start at the very end.
static void requireWithin(RuleContext &ctx, Expr offset, Expr size, Expr stride,
                          Expr room) {
  constexpr const char *rule = "a slice must end within its axis";
  ctx.requireAtLeast(offset, 0, "a slice must not start before 0");
  Expr last = offset + (size - 1) * stride;
  if (!ctx.check((last + 1).isDefined(), "a slice must end within 64 bits"))
    return;
  if (stride == 1) {
    ctx.requireAtMost(last + 1, room, rule);
    return;
  }
  ctx.requireAtMost(offset, room, "a slice must start within its axis");
  ctx.require(ctx.proves(ge(stride, 1))
                  ? lt(last, room)
                  : eq(size, 0) ||
                        (lt(offset, room) && ge(last, 0) && lt(last, room)),
              rule, {last + 1, room});
}

static Shape dropUnitAxes(ShapeRef sizes, ArrayRef<int64_t> spelt, Type block) {
  auto type = dyn_cast<ShapedType>(block);
  if (!type || !type.hasRank())
    return Shape(sizes);
  ArrayRef<int64_t> wanted = type.getShape();
  Shape kept;
  for (auto [size, constant] : llvm::zip_equal(sizes, spelt))
    if (constant != 1 ||
        (kept.size() < wanted.size() && wanted[kept.size()] == 1))
      kept.push_back(size);
  return kept;
}

Slice models::requireSlice(RuleContext &ctx, OffsetSizeAndStrideOpInterface op,
                           Value whole, Type block) {
  Slice slice{readSizes(ctx, op.getStaticOffsets(), op.getOffsets()),
              readSizes(ctx, op.getStaticSizes(), op.getSizes()),
              readSizes(ctx, op.getStaticStrides(), op.getStrides())};
  slice.shape = dropUnitAxes(slice.sizes, op.getStaticSizes(), block);
  if (rules::requireNonNegative(ctx, slice.sizes) &&
      ctx.requireRank(whole, std::ssize(slice.sizes)))
    for (auto [offset, size, stride, room] : llvm::zip(
             slice.offsets, slice.sizes, slice.strides, ctx.getShape(whole)))
      requireWithin(ctx, offset, size, stride, room);
  return slice;
}

//===----------------------------------------------------------------------===//
// Reshapes
//===----------------------------------------------------------------------===//

/// The product of each group of sizes.
static Shape collapse(RuleContext &ctx, ShapeRef shape, ArrayAttr groups) {
  Shape products;
  for (auto group : groups.getAsRange<ArrayAttr>()) {
    if (!ctx.check(group.size() <= shape.size(), "groups too many axes"))
      return {};
    products.push_back(sym::product(shape.take_front(group.size())));
    shape = shape.drop_front(group.size());
  }
  for (Expr size : shape)
    ctx.requireEqual(size, 1, "an axis in no group must have size 1");
  return products;
}

void models::setCollapsed(RuleContext &ctx, Value source, ArrayAttr groups) {
  setReshaped(ctx, source, collapse(ctx, ctx.getShape(source), groups),
              ctx.getElementType(source));
}

void models::setExpanded(RuleContext &ctx, Value source, ArrayAttr groups,
                         ShapeRef shape) {
  rules::requireNonNegative(ctx, shape);
  ctx.requireSameShape(ctx.getShape(source), collapse(ctx, shape, groups),
                       "a size must be the product of those it splits into");
  setReshaped(ctx, source, shape, ctx.getElementType(source));
}

//===----------------------------------------------------------------------===//
// Affine expressions
//===----------------------------------------------------------------------===//

Expr models::evaluate(RuleContext &ctx, AffineExpr expr, ShapeRef inputs,
                      unsigned numDims) {
  if (auto constant = dyn_cast<AffineConstantExpr>(expr))
    return constant.getValue();
  if (auto dim = dyn_cast<AffineDimExpr>(expr))
    return inputs[dim.getPosition()];
  if (auto symbol = dyn_cast<AffineSymbolExpr>(expr))
    return inputs[numDims + symbol.getPosition()];

  auto binary = cast<AffineBinaryOpExpr>(expr);
  Expr lhs = evaluate(ctx, binary.getLHS(), inputs, numDims);
  Expr rhs = evaluate(ctx, binary.getRHS(), inputs, numDims);
  if (expr.getKind() == AffineExprKind::Add)
    return lhs + rhs;
  if (expr.getKind() == AffineExprKind::Mul)
    return lhs * rhs;
  if (!ctx.requireAtLeast(rhs, 1, "an affine divisor must be positive"))
    return 0;
  if (expr.getKind() == AffineExprKind::Mod)
    return mod(lhs, rhs);
  return expr.getKind() == AffineExprKind::FloorDiv ? floorDiv(lhs, rhs)
                                                    : ceilDiv(lhs, rhs);
}
