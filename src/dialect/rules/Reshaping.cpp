//===- Reshaping.cpp - Rules of ops that make or reshape tensors ----------===//

#include "dialect/rules/ElementTypes.h"
#include "dialect/rules/Operands.h"
#include "shapewright/dialect/Stablehlo.h"

using namespace mlir;
using namespace shapewright;
using namespace shapewright::stablehlo;
using rules::AxesRef;
using rules::Shape;
using rules::ShapeRef;
using sym::Expr;

static std::optional<int64_t> getBound(RankedTensorType type, int64_t axis) {
  auto encoding =
      dyn_cast_if_present<BoundedEncodingAttrInterface>(type.getEncoding());
  if (!encoding || axis >= std::ssize(encoding.getBounds()) ||
      encoding.getBounds()[axis] < 0)
    return std::nullopt;
  return encoding.getBounds()[axis];
}

/// For an op that takes its sizes from the declared result, which may leave one
/// axis open if it bounds it. Gives that axis.
static std::optional<int64_t> findOpenAxis(RuleContext &ctx,
                                           RankedTensorType type) {
  if (type.hasStaticShape())
    return std::nullopt;
  int64_t axis = llvm::find_if(type.getShape(), ShapedType::isDynamic) -
                 type.getShape().begin();
  ctx.check(type.getNumDynamicDims() == 1 && getBound(type, axis),
            "the result must be static but for one bounded axis; the dynamic "
            "form of the op takes its sizes as an operand");
  return axis;
}

//===----------------------------------------------------------------------===//
// Sources
//===----------------------------------------------------------------------===//

void ConstantOp::inferShapes(RuleContext &ctx) {
  // C1
  ShapedType type = getValue().getShapedType();
  if (!ctx.check(getType().hasStaticShape() && type.hasStaticShape(),
                 "a constant must have a static shape"))
    return;
  Type declared = getDeclaredElementType(ctx), given = type.getElementType();
  // A quantised constant is spelt in its storage type.
  if (isQuantized(declared) && given.isInteger(getBitWidth(declared)))
    ctx.setResult(0, rules::toShape(type.getShape()));
  else
    ctx.setConstant(0, getValue());
}

static void inferIota(RuleContext &ctx, ShapeRef shape, int64_t axis) {
  // C1
  if (!rules::checkAxis(ctx, axis, std::ssize(shape), "the iota dimension"))
    return;
  ctx.setResult(0, shape);
  if (isa<IntegerType>(getDeclaredElementType(ctx)) &&
      rules::hasAtMostElements(shape, kMaxTrackedElements))
    ctx.setContents(0, rules::tabulate(shape, [&](rules::Index index) {
                      return index[axis];
                    }));
}

void IotaOp::inferShapes(RuleContext &ctx) {
  if (ctx.check(getType().hasStaticShape(),
                "the result must be static; dynamic_iota takes its sizes as an "
                "operand"))
    inferIota(ctx, rules::toShape(getType().getShape()), getIotaDimension());
}

void DynamicIotaOp::inferShapes(RuleContext &ctx) {
  inferIota(ctx, readShape(ctx, getOutputShape()), getIotaDimension()); // C2
}

//===----------------------------------------------------------------------===//
// Sizes
//===----------------------------------------------------------------------===//

void GetDimensionSizeOp::inferShapes(RuleContext &ctx) {
  ShapeRef shape = ctx.getShape(getOperand());
  // C1
  if (!rules::checkAxis(ctx, getDimension(), std::ssize(shape),
                        "the dimension"))
    return;
  ctx.setResult(0, {}, IntegerType::get(getContext(), 32));
  ctx.setContentsFromSizes(0, shape[getDimension()]);
}

void SetDimensionSizeOp::inferShapes(RuleContext &ctx) {
  Shape shape(ctx.getShape(getOperand()));
  int64_t axis = getDimension();
  ctx.check(ctx.getElementType(getSize()).isSignlessInteger(32),
            "the size must be an i32");
  ShapeRef size = readIntegers(ctx, getSize(), {}, "the size");
  if (!rules::checkAxis(ctx, axis, std::ssize(shape), "the dimension"))
    return;
  rules::requireNonNegative(ctx, size);
  // The room is what the type reserves, which a bound makes more than the size.
  RankedTensorType type = getOperand().getType();
  constexpr const char *rule =
      "the size must be within the room that the operand has";
  if (std::optional<int64_t> bound = getBound(type, axis))
    ctx.requireAtMost(size.front(), *bound, rule);
  else if (axis < type.getRank() && !type.isDynamicDim(axis))
    ctx.requireAtMost(size.front(), shape[axis], rule);
  else if (!ctx.proves(le(size.front(), shape[axis])))
    ctx.markInexact();
  shape[axis] = size.front();
  setBaselineResult(ctx, 0, shape, ctx.getElementType(getOperand()));
}

//===----------------------------------------------------------------------===//
// The same elements in another shape
//===----------------------------------------------------------------------===//

/// The element type of a reshaped operand, whose scales stay with their slices.
static Type reshapeElementType(RuleContext &ctx, Type type, ShapeRef from,
                               ShapeRef to) {
  std::optional<int64_t> fromAxis = getQuantizedAxis(type);
  if (!fromAxis)
    return type;
  std::optional<int64_t> toAxis = getQuantizedAxis(getDeclaredElementType(ctx));
  if (!toAxis || *fromAxis >= std::ssize(from) || *toAxis >= std::ssize(to))
    return type;
  // C3
  ctx.requireEqual(from[*fromAxis], to[*toAxis],
                   "the quantised axis must keep its size");
  ctx.requireEqual(
      sym::product(from.take_front(*fromAxis)),
      sym::product(to.take_front(*toAxis)),
      "the axes before the quantised one must keep their number of elements");
  return moveQuantizedAxis(type, *toAxis, to[*toAxis]);
}

static void inferReshape(RuleContext &ctx, Value operand, ShapeRef shape) {
  const ValueInfo &info = ctx.getInfo(operand);
  ShapeRef from = ctx.getShape(operand);
  // C2
  if (!rules::requireSameCount(ctx, from, shape))
    return;
  // C1
  ctx.setResult(0, shape,
                reshapeElementType(ctx, info.elementType, from, shape));
  if (info.contents && rules::isConstant(shape))
    ctx.setContents(0, ctx.getKnownContents(operand).value_or(ShapeRef()));
}

void ReshapeOp::inferShapes(RuleContext &ctx) {
  Shape shape = rules::toShape(getType().getShape());
  if (std::optional<int64_t> axis = findOpenAxis(ctx, getType())) {
    if (ctx.hasFailed())
      return;
    shape[*axis] = -1;
    shape = llvm::is_contained(shape, Expr(0))
                ? ctx.getDeclaredShape(0)
                : rules::reshape(ctx, ctx.getShape(getOperand()), shape);
  }
  inferReshape(ctx, getOperand(), shape);
}

void DynamicReshapeOp::inferShapes(RuleContext &ctx) {
  inferReshape(ctx, getOperand(), readShape(ctx, getOutputShape())); // C4
}

void TransposeOp::inferShapes(RuleContext &ctx) {
  AxesRef permutation = getPermutation();
  // C2, C3
  Shape shape = rules::transpose(ctx, ctx.getShape(getOperand()), permutation);
  // C1, C4
  Type type = ctx.getElementType(getOperand());
  if (std::optional<int64_t> axis = getQuantizedAxis(type))
    type = moveQuantizedAxis(
        type, llvm::find(permutation, *axis) - permutation.begin(), 1);
  ctx.setResult(0, shape, type);
  if (std::optional<SmallTensors> operands =
          readElements(ctx, getOperand(), shape))
    ctx.setContents(0,
                    transposeElements(operands->front(), shape, permutation));
}

void ReverseOp::inferShapes(RuleContext &ctx) {
  ShapeRef shape = ctx.getShape(getOperand());
  // C2, C3
  rules::checkAxes(ctx, getDimensions(), std::ssize(shape),
                   "the list of reversed axes");
  // C1
  setBaselineResult(ctx, 0, shape, ctx.getElementType(getOperand()));
  if (std::optional<SmallTensors> operands =
          readElements(ctx, getOperand(), shape))
    ctx.setContents(0, reverseElements(operands->front(), getDimensions()));
}

//===----------------------------------------------------------------------===//
// Broadcasts
//===----------------------------------------------------------------------===//

static void inferBroadcast(RuleContext &ctx, Value operand, ShapeRef shape,
                           AxesRef axes) {
  // C2 to C5
  if (!rules::requireBroadcastInDim(ctx, ctx.getShape(operand), shape, axes))
    return;
  // C1, C6
  Type type = ctx.getElementType(operand);
  if (std::optional<int64_t> axis = getQuantizedAxis(type);
      axis && *axis < std::ssize(axes))
    type = moveQuantizedAxis(type, axes[*axis], shape[axes[*axis]]);
  ctx.setResult(0, shape, type);
  if (std::optional<SmallTensors> operands = readElements(ctx, operand, shape))
    ctx.setContents(0, broadcastElements(operands->front(), shape, axes));
}

void BroadcastOp::inferShapes(RuleContext &ctx) {
  Shape shape = rules::toShape(getBroadcastSizes());
  rules::requireNonNegative(ctx, shape);
  rules::Axes axes;
  for (Expr size : ctx.getShape(getOperand())) {
    axes.push_back(std::ssize(shape));
    shape.push_back(size);
  }
  inferBroadcast(ctx, getOperand(), shape, axes);
}

void BroadcastInDimOp::inferShapes(RuleContext &ctx) {
  Shape shape = rules::toShape(getType().getShape());
  if (std::optional<int64_t> open = findOpenAxis(ctx, getType())) {
    Expr size = 1;
    for (auto [from, axis] :
         llvm::zip(ctx.getShape(getOperand()), getBroadcastDimensions()))
      if (axis == *open)
        size = from;
    // Nothing says how far a bounded axis stretches.
    shape[*open] = size == 1 ? ctx.getDeclaredShape(0)[*open] : size;
  }
  inferBroadcast(ctx, getOperand(), shape, getBroadcastDimensions());
}

void DynamicBroadcastInDimOp::inferShapes(RuleContext &ctx) {
  ShapeRef operand = ctx.getShape(getOperand());
  ShapeRef shape = readShape(ctx, getOutputDimensions()); // C7
  AxesRef axes = getBroadcastDimensions();
  inferBroadcast(ctx, getOperand(), shape, axes);

  // C8 to C10
  AxesRef stretched = getKnownExpandingDimensions().value_or(AxesRef());
  AxesRef kept = getKnownNonexpandingDimensions().value_or(AxesRef());
  constexpr const char *stretchedName = "the list of expanding axes";
  constexpr const char *keptName = "the list of nonexpanding axes";
  rules::checkAxes(ctx, stretched, std::ssize(operand), stretchedName);
  rules::checkAxes(ctx, kept, std::ssize(operand), keptName);
  if (!rules::checkDisjoint(ctx, stretched, stretchedName, kept, keptName))
    return;
  // Compilers rely on these hints without testing them.
  for (int64_t axis : stretched)
    ctx.requireEqual(operand[axis], 1, "an expanding axis must have size 1");
  for (int64_t axis : kept)
    ctx.requireEqual(operand[axis], shape[axes[axis]],
                     "a nonexpanding axis must keep its size");
}
