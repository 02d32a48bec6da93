//===- Constants.cpp - Numbers as tensors ---------------------------------===//

#include "graph/Builder.h"
#include "graph/Primitives.h"

#include "llvm/ADT/APSInt.h"
#include "llvm/Support/FormatVariadic.h"

using namespace shapewright;
using namespace shapewright::dsl;
using llvm::APFloat;
using llvm::APInt;
using llvm::APSInt;
using mlir::DenseElementsAttr;

static unsigned getWidth(DType type) {
  return type == boolean ? 1 : 8 * byteSize(type);
}

static const llvm::fltSemantics &getSemantics(Call &call, DType type) {
  mlir::Type element = call.getBuilder().getScalarType(type).getElementType();
  return llvm::cast<mlir::FloatType>(element).getFloatSemantics();
}

[[noreturn]] static void refuseNumber(Call &call, DType type, double number) {
  call.refuse(llvm::formatv("{0} cannot hold {1}", toString(type),
                            llvm::format("%.15g", number)));
}

static APFloat toFloat(Call &call, DType type, double number) {
  APFloat value(number);
  bool isInexact = false;
  value.convert(getSemantics(call, type), APFloat::rmNearestTiesToEven,
                &isInexact);
  if (value.isInfinity() && std::isfinite(number))
    refuseNumber(call, type, number);
  return value;
}

static APInt toInteger(Call &call, DType type, double number) {
  APSInt value(getWidth(type), /*isUnsigned=*/!isSigned(type));
  bool isExact = false;
  if (APFloat(number).convertToInteger(value, APFloat::rmTowardZero,
                                       &isExact) != APFloat::opOK)
    refuseNumber(call, type, number);
  return value;
}

template <typename Element>
static Tensor getConstant(Call &call, DType type, ExtentsRef shape,
                          llvm::ArrayRef<Element> elements) {
  Builder &builder = call.getBuilder();
  return builder.getPrologue().getConstant(
      DenseElementsAttr::get(builder.getType(type, shape), elements));
}

Tensor prim::constant(Call &call, DType type, ExtentsRef shape,
                      llvm::ArrayRef<double> numbers) {
  if (isFloat(type)) {
    llvm::SmallVector<APFloat, 1> floats;
    for (double number : numbers)
      floats.push_back(toFloat(call, type, number));
    return getConstant<APFloat>(call, type, shape, floats);
  }
  // Versions of MLIR differ in how they write many booleans, so those are
  // bytes.
  DType stored = type == boolean && numbers.size() > 1 ? u8 : type;
  llvm::SmallVector<APInt, 1> integers;
  for (double number : numbers)
    integers.push_back(toInteger(call, type, number).zext(getWidth(stored)));
  return cast(getConstant<APInt>(call, stored, shape, integers), type);
}

Tensor prim::constant(Call &call, const Array &array) {
  Builder &builder = call.getBuilder();
  DType stored = array.dtype() == boolean ? u8 : array.dtype();
  Tensor tensor =
      builder.getPrologue().getConstant(DenseElementsAttr::getFromRawBuffer(
          builder.getType(stored, rules::toShape(array.shape())),
          {reinterpret_cast<const char *>(array.bytes().data()),
           array.bytes().size()}));
  return cast(tensor, array.dtype());
}

Tensor prim::scalar(Call &call, DType type, double number) {
  return constant(call, type, {}, number);
}

Tensor prim::scalar(Call &call, DType type, Expr formula) {
  std::optional<int64_t> number = formula.getConstant();
  if (isFloat(type) && number)
    return scalar(call, type, static_cast<double>(*number));

  // As everywhere, sizes are taken to fit in 32 bits.
  unsigned width = getWidth(type);
  auto requireFits = [&](sym::Cond fits) {
    call.require(fits, llvm::Twine(toString(type)) + " must hold the number",
                 formula);
  };
  if (!isFloat(type) && !isSigned(type))
    requireFits(ge(formula, 0));
  if (!isFloat(type) && width < (number ? 64 : 32)) {
    int64_t limit = int64_t(1) << (isSigned(type) ? width - 1 : width);
    requireFits(ge(formula, -limit) && lt(formula, limit));
  }
  if (!number)
    return cast(call.getBuilder().getPrologue().getSize(call, formula), type);
  return getConstant<APInt>(call, type, {},
                            APInt(width, *number, isSigned(type)));
}

Tensor prim::extreme(Call &call, DType type, bool greatest) {
  if (isFloat(type))
    return scalar(call, type, greatest ? HUGE_VAL : -HUGE_VAL);
  auto get = greatest ? APSInt::getMaxValue : APSInt::getMinValue;
  return getConstant<APInt>(call, type, {},
                            get(getWidth(type), !isSigned(type)));
}
