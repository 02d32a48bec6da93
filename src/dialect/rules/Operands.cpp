//===- Operands.cpp - Constraints on operands and their contents ----------===//

#include "dialect/rules/Operands.h"

using namespace mlir;
using namespace shapewright;
using rules::Shape;
using rules::ShapeRef;

Shape stablehlo::requireOneShape(RuleContext &ctx, ValueRange values,
                                 const Twine &what) {
  if (!ctx.check(!values.empty(), "needs at least one input"))
    return {};
  Shape shape(ctx.getShape(values.front()));
  for (Value value : values.drop_front())
    if (ShapeRef other = ctx.getShape(value); other != ShapeRef(shape))
      shape = rules::unify(ctx, shape, other, what + " must have one shape");
  return shape;
}

bool stablehlo::checkNumResults(RuleContext &ctx, size_t count) {
  unsigned actual = ctx.getOp()->getNumResults();
  return ctx.check(actual == count, "the number of results must be " +
                                        Twine(count) + ", not " +
                                        Twine(actual));
}

void stablehlo::checkPrecisions(RuleContext &ctx, ArrayAttr precisions) {
  ctx.check(!precisions || precisions.size() <= 2,
            "there must be at most one precision for each operand");
}

ShapeRef stablehlo::readIntegers(RuleContext &ctx, Value value, ShapeRef shape,
                                 const Twine &name) {
  const ValueInfo &info = ctx.getInfo(value);
  if (!info.shape || !info.elementType.isIntOrIndex()) {
    ctx.fail(name + " must be a ranked tensor of integers");
    return {};
  }
  if (*info.shape != shape) {
    ctx.fail(name + " must have the shape " + rules::toString(shape) +
             ", not " + rules::toString(*info.shape));
    return {};
  }
  std::optional<ShapeRef> elements = ctx.getSizes(value);
  if (!ctx.check(elements.has_value(), name + " has more than the " +
                                           Twine(kMaxTrackedElements) +
                                           " entries that are supported"))
    return {};
  return elements.value_or(ShapeRef());
}

ShapeRef stablehlo::readShape(RuleContext &ctx, Value value) {
  ShapeRef length = ctx.getShape(value);
  if (!ctx.check(length.size() == 1 && length.front().isConstant(),
                 "a shape must be a vector of a static length"))
    return {};
  ShapeRef sizes = readIntegers(ctx, value, length, "a shape");
  rules::requireNonNegative(ctx, sizes);
  return sizes;
}

/// An operand of which nothing is known costs a symbol for each element. That
/// pays for a vector of sizes or offsets, but not for a tensor of data.
static constexpr int64_t kMaxUnknownElements = 16;

std::optional<stablehlo::SmallTensors>
stablehlo::readElements(RuleContext &ctx, ValueRange operands,
                        ShapeRef result) {
  if (ctx.hasFailed() || !rules::hasAtMostElements(result, kMaxTrackedElements))
    return std::nullopt;
  bool anyKnown = false;
  for (Value operand : operands) {
    const ValueInfo &info = ctx.getInfo(operand);
    anyKnown |= info.contents.has_value();
    if (!info.shape || !info.elementType.isIntOrIndex() ||
        !rules::hasAtMostElements(*info.shape, info.contents
                                                   ? kMaxTrackedElements
                                                   : kMaxUnknownElements))
      return std::nullopt;
  }
  if (!anyKnown)
    return std::nullopt;

  SmallTensors tensors;
  for (Value operand : operands) {
    std::optional<ShapeRef> elements = ctx.getContents(operand);
    if (!elements)
      return std::nullopt;
    tensors.push_back({ctx.getShape(operand), *elements});
  }
  return tensors;
}
