//===- ElementTypes.cpp - Constraints on element types --------------------===//

#include "dialect/rules/ElementTypes.h"

#include "mlir/Dialect/Quant/IR/QuantTypes.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace shapewright;
using quant::QuantizedType;
using PerAxisType = quant::UniformQuantizedPerAxisType;

bool stablehlo::isQuantized(Type elementType) {
  return isa<QuantizedType>(elementType);
}

static bool haveSameStorage(QuantizedType lhs, QuantizedType rhs) {
  return lhs.getStorageType() == rhs.getStorageType() &&
         lhs.isSigned() == rhs.isSigned();
}

bool stablehlo::haveSameBaseline(Type lhs, Type rhs) {
  if (lhs == rhs)
    return true;
  auto left = dyn_cast<QuantizedType>(lhs),
       right = dyn_cast<QuantizedType>(rhs);
  return left && right && haveSameStorage(left, right) &&
         left.getStorageTypeMin() == right.getStorageTypeMin() &&
         left.getStorageTypeMax() == right.getStorageTypeMax() &&
         left.getExpressedType() == right.getExpressedType() &&
         getQuantizedAxis(lhs) == getQuantizedAxis(rhs);
}

unsigned stablehlo::getBitWidth(Type elementType) {
  if (auto complex = dyn_cast<ComplexType>(elementType))
    return 2 * getBitWidth(complex.getElementType());
  if (auto quantized = dyn_cast<QuantizedType>(elementType))
    return quantized.getStorageTypeIntegralWidth();
  return elementType.isIntOrFloat() ? elementType.getIntOrFloatBitWidth() : 64;
}

bool stablehlo::isPromotable(Type from, Type to) {
  // Compilers also let floats accumulate in a narrower type.
  if (isa<FloatType>(from))
    return isa<FloatType>(to);
  if (getBitWidth(from) > getBitWidth(to))
    return false;
  if (auto quantized = dyn_cast<QuantizedType>(from)) {
    auto wider = dyn_cast<QuantizedType>(to);
    return wider && wider.getExpressedType() == quantized.getExpressedType();
  }
  return from.getTypeID() == to.getTypeID() &&
         from.isInteger(1) == to.isInteger(1);
}

bool stablehlo::checkSameElementType(RuleContext &ctx, Type lhs, Type rhs,
                                     const Twine &what) {
  if (!haveSameBaseline(lhs, rhs))
    ctx.fail(what +
             llvm::formatv(" must have one element type, not {0} and {1}", lhs,
                           rhs));
  return !ctx.hasFailed();
}

bool stablehlo::checkSameElementType(RuleContext &ctx, ValueRange values,
                                     const Twine &what) {
  for (size_t i = 1; i < values.size(); ++i)
    checkSameElementType(ctx, ctx.getElementType(values[0]),
                         ctx.getElementType(values[i]), what);
  return !ctx.hasFailed();
}

Type stablehlo::getDeclaredElementType(RuleContext &ctx, unsigned result) {
  return getElementTypeOrSelf(ctx.getOp()->getResult(result));
}

void stablehlo::setBaselineResult(RuleContext &ctx, unsigned result,
                                  rules::ShapeRef shape, Type elementType) {
  if (elementType && isQuantized(elementType) &&
      result < ctx.getOp()->getNumResults())
    if (Type declared = getDeclaredElementType(ctx, result);
        haveSameBaseline(elementType, declared))
      elementType = declared;
  ctx.setResult(result, shape, elementType);
}

std::optional<int64_t> stablehlo::getQuantizedAxis(Type elementType) {
  if (auto type = dyn_cast<PerAxisType>(elementType))
    return type.getQuantizedDimension();
  return std::nullopt;
}

Type stablehlo::moveQuantizedAxis(Type elementType, int64_t axis,
                                  sym::Expr size) {
  // A size past this cannot be meant, since the declared type lists each scale.
  constexpr int64_t kMaxScales = 1 << 24;
  auto type = cast<PerAxisType>(elementType);
  SmallVector<double> scales(type.getScales());
  SmallVector<int64_t> zeroPoints(type.getZeroPoints());
  if (int64_t count = size.getConstant().value_or(1);
      scales.size() == 1 && 1 < count && count <= kMaxScales) {
    scales.resize(count, scales.front());
    zeroPoints.resize(count, zeroPoints.front());
  }
  return PerAxisType::get(type.getFlags(), type.getStorageType(),
                          type.getExpressedType(), scales, zeroPoints,
                          static_cast<int32_t>(axis), type.getStorageTypeMin(),
                          type.getStorageTypeMax());
}

bool stablehlo::isSymmetric(Type elementType) {
  if (auto type = dyn_cast<PerAxisType>(elementType))
    return llvm::all_of(type.getZeroPoints(),
                        [](int64_t point) { return point == 0; });
  auto type = dyn_cast<quant::UniformQuantizedType>(elementType);
  return !type || type.getZeroPoint() == 0;
}

static void checkSameExpressedType(RuleContext &ctx, QuantizedType lhs,
                                   QuantizedType rhs, QuantizedType result) {
  ctx.check(llvm::all_equal({lhs.getExpressedType(), rhs.getExpressedType(),
                             result.getExpressedType()}),
            "quantised operands and result must express one type");
}

void stablehlo::checkQuantizedSum(RuleContext &ctx, Type lhs, Type rhs,
                                  Type result) {
  auto left = dyn_cast<QuantizedType>(lhs),
       right = dyn_cast<QuantizedType>(rhs),
       sum = dyn_cast<QuantizedType>(result);
  // C2
  if (!ctx.check(left && right && sum,
                 "operands and result must all be quantised if one is"))
    return;
  // C3, C4
  ctx.check(haveSameStorage(left, right) && haveSameStorage(left, sum),
            "quantised operands and result must have one storage type");
  checkSameExpressedType(ctx, left, right, sum);
  // C5 to C7
  std::optional<int64_t> axis = getQuantizedAxis(sum),
                         leftAxis = getQuantizedAxis(left),
                         rightAxis = getQuantizedAxis(right);
  ctx.check(axis.has_value() == (leftAxis || rightAxis),
            "the result must be quantised per axis exactly if an operand is");
  ctx.check((!leftAxis || leftAxis == axis) &&
                (!rightAxis || rightAxis == axis),
            "operands and result must be quantised along one axis");
}

// The numbers are those of `dot_general`, and then of `convolution`.
void stablehlo::checkQuantizedProduct(RuleContext &ctx, Type lhs, Type rhs,
                                      Type result) {
  auto left = dyn_cast<QuantizedType>(lhs),
       right = dyn_cast<QuantizedType>(rhs),
       product = dyn_cast<QuantizedType>(result);
  // C14; C28
  ctx.check(right != nullptr,
            "the right operand must be quantised if anything is");
  if (!ctx.check(!left == !product,
                 "the result must be quantised exactly if the left operand is"))
    return;
  if (!left) {
    // C20; C34
    ctx.check(lhs == right.getExpressedType() && lhs == result,
              "the left operand and the result must have the type that the "
              "right operand expresses");
    return;
  }
  // C17 to C19; C31 to C33
  ctx.check(haveSameStorage(left, right),
            "quantised operands must have one storage type");
  checkSameExpressedType(ctx, left, right, product);
  ctx.check(
      getQuantizedAxis(right) || !getQuantizedAxis(product),
      "the result may be quantised per axis only if the right operand is");
}
