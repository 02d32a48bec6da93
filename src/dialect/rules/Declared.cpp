//===- Declared.cpp - Sizes that a rule reads from a type -----------------===//

#include "dialect/rules/Declared.h"

#include "dialect/rules/ElementTypes.h"

#include "mlir/IR/TypeUtilities.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace shapewright;
using rules::Shape;
using sym::Expr;

Shape stablehlo::readDeclaredShape(RankedTensorType type,
                                   function_ref<Expr(unsigned)> getUnknown) {
  Shape shape;
  for (auto [axis, size] : llvm::enumerate(type.getShape()))
    shape.push_back(ShapedType::isDynamic(size) ? getUnknown(axis) : size);
  return shape;
}

void stablehlo::setResultFromType(RuleContext &ctx, unsigned result,
                                  Type type) {
  auto tensor = dyn_cast<RankedTensorType>(type);
  if (!tensor)
    return;
  auto getUnknown = [&](unsigned axis) {
    return ctx.makeDataSize(result, axis);
  };
  ctx.setResult(result, readDeclaredShape(tensor, getUnknown),
                tensor.getElementType());
}

bool stablehlo::requireDeclared(RuleContext &ctx, const ValueInfo &info,
                                Type type, const Twine &what) {
  auto tensor = dyn_cast<RankedTensorType>(type);
  if (!haveSameBaseline(info.elementType, getElementTypeOrSelf(type)) ||
      info.shape.has_value() != static_cast<bool>(tensor) ||
      (tensor && tensor.getRank() != std::ssize(*info.shape))) {
    ctx.fail(llvm::formatv(
        "{0} is declared {1}, but must be {2} of {3}", what.str(), type,
        info.shape ? rules::toString(*info.shape) : "a value",
        info.elementType));
    return false;
  }
  if (!tensor)
    return !ctx.hasFailed();
  for (auto [size, declared] : llvm::zip(*info.shape, tensor.getShape()))
    if (ShapedType::isStatic(declared))
      ctx.requireEqual(size, declared, what + " must have its declared sizes");
  return !ctx.hasFailed();
}

// Regions count as walked once the rule has named its arms, and none is left.
void stablehlo::keepEvaluatedRegion(RuleContext &ctx) { ctx.inferBranches({}); }
