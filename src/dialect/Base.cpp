//===- Base.cpp - What the three dialects share ---------------------------===//

#include "shapewright/dialect/Base.h"
#include "shapewright/dialect/Stablehlo.h"

#include "mlir/Dialect/Quant/IR/QuantTypes.h"

using namespace mlir;
using namespace shapewright::stablehlo;

static bool isIntegerWidth(unsigned width) {
  return width >= 2 && width <= 64 && llvm::isPowerOf2_32(width);
}

static bool isValidQuantization(quant::QuantizedType type,
                                ArrayRef<double> scales,
                                ArrayRef<int64_t> zeroPoints) {
  auto storage = dyn_cast<IntegerType>(type.getStorageType());
  auto expressed = dyn_cast<FloatType>(type.getExpressedType());
  if (!storage || storage.isSigned() || !isIntegerWidth(storage.getWidth()) ||
      !expressed)
    return false;
  auto isScale = [&](double scale) {
    APFloat value(scale);
    bool inexact = false;
    value.convert(expressed.getFloatSemantics(), APFloat::rmNearestTiesToEven,
                  &inexact);
    return value.isFiniteNonZero() && !value.isNegative();
  };
  auto isStorable = [&](int64_t point) {
    return point >= type.getStorageTypeMin() &&
           point <= type.getStorageTypeMax();
  };
  return llvm::all_of(scales, isScale) && llvm::all_of(zeroPoints, isStorable);
}

/// Whether the quantised axis exists, and has a scale for each element.
static bool hasScalePerSlice(TensorType tensor,
                             quant::UniformQuantizedPerAxisType type) {
  if (!tensor.hasRank())
    return true;
  int64_t axis = type.getQuantizedDimension();
  return axis >= 0 && axis < tensor.getRank() &&
         (tensor.isDynamicDim(axis) ||
          tensor.getDimSize(axis) == std::ssize(type.getScales()));
}

/// The one `TypeKind` of a tensor's elements, or 0 for none.
static unsigned classifyElements(Type tensor, Type type) {
  if (isa<Float32Type, Float64Type>(type))
    return TypeKind::ComplexPart;
  if (auto integer = dyn_cast<IntegerType>(type)) {
    if (integer.isSignlessInteger(1))
      return TypeKind::Bool;
    if (integer.isSigned() || !isIntegerWidth(integer.getWidth()))
      return 0;
    return integer.isUnsigned() ? TypeKind::Unsigned : TypeKind::Signed;
  }
  if (auto real = dyn_cast<FloatType>(type))
    return real.getWidth() <= 16 ? TypeKind::NarrowFloat : 0U;
  if (auto complex = dyn_cast<ComplexType>(type))
    return isa<Float32Type, Float64Type>(complex.getElementType())
               ? TypeKind::Complex
               : 0U;
  if (auto uniform = dyn_cast<quant::UniformQuantizedType>(type))
    return isValidQuantization(uniform, uniform.getScale(),
                               uniform.getZeroPoint())
               ? TypeKind::PerTensor
               : 0U;
  if (auto perAxis = dyn_cast<quant::UniformQuantizedPerAxisType>(type))
    return hasScalePerSlice(cast<TensorType>(tensor), perAxis) &&
                   isValidQuantization(perAxis, perAxis.getScales(),
                                       perAxis.getZeroPoints())
               ? TypeKind::PerAxis
               : 0U;
  return isa<IndexType>(type) ? TypeKind::Index : 0U;
}

bool shapewright::stablehlo::isOfKind(Type type, unsigned kinds) {
  if (auto tensor = dyn_cast<RankedTensorType>(type))
    return kinds & classifyElements(type, tensor.getElementType());
  if (auto tensor = dyn_cast<UnrankedTensorType>(type))
    return (kinds & TypeKind::Unranked) &&
           (kinds & classifyElements(type, tensor.getElementType()));
  if (auto tuple = dyn_cast<TupleType>(type))
    return (kinds & TypeKind::Tuple) &&
           llvm::all_of(tuple.getTypes(),
                        [&](Type member) { return isOfKind(member, kinds); });
  return ((kinds & TypeKind::Token) && isa<TokenType>(type)) ||
         ((kinds & TypeKind::Future) && isa<FutureType>(type)) ||
         ((kinds & TypeKind::Buffer) && isa<MemRefType>(type));
}

bool shapewright::stablehlo::isReturningBlock(Region &region) {
  return region.hasOneBlock() && !region.front().empty() &&
         isa<ReturnOp>(region.front().back());
}
