//===- Array.cpp - A tensor in host memory --------------------------------===//

#include "shapewright/runtime/Array.h"

#include "iree/Failure.h"
#include "iree/Layout.h"
#include "iree/Npy.h"
#include "shapewright/io/Output.h"

#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/APSInt.h"

#include <cstring>
#include <ostream>

using namespace shapewright;
using namespace shapewright::runtime;

static size_t requireBytes(DType type, const Sizes &shape, Array::Where where) {
  if (std::optional<size_t> bytes = countBytes(type, shape))
    return *bytes;
  throw ShapeError("the sizes of " + describe(type, shape) +
                       " are negative or too large for an array",
                   where);
}

Array::Array(DType type, Sizes shape, std::shared_ptr<const void> data,
             Where where)
    : type(type), sizes(std::move(shape)),
      count(requireBytes(type, sizes, where) / byteSize(type)),
      storage(std::move(data)) {}

Array Array::zeros(DType type, Sizes shape, Where where) {
  size_t bytes = requireBytes(type, shape, where);
  std::shared_ptr<char[]> elements = allocateElements(bytes);
  std::memset(elements.get(), 0, bytes);
  return {type, std::move(shape), std::move(elements)};
}

Array Array::load(const std::string &path, Where where) {
  return orThrow(loadNpy(path), where);
}

void Array::save(const std::string &path, Where where) const {
  orThrow(writeFile(path, [&](llvm::raw_ostream &os) { writeNpy(os, *this); }),
          where);
}

Array Array::reshape(Sizes shape, Where where) const {
  Array result(type, std::move(shape), storage, where);
  result.requireSize(count, where);
  return result;
}

void Array::requireSize(size_t expected, Where where) const {
  if (count != expected)
    throw ShapeError("the number of elements in " + describe(type, sizes) +
                         " is " + std::to_string(count) + ", not " +
                         std::to_string(expected),
                     where);
}

void Array::requireType(DType expected, Where where) const {
  if (type != expected)
    throw ShapeError("cannot read " + describe(type, sizes) + " as " +
                         std::string(toString(expected)) +
                         "; convert it with astype",
                     where);
}

std::ostream &shapewright::operator<<(std::ostream &os, const Array &array) {
  return os << describe(array.dtype(), array.shape());
}

//===----------------------------------------------------------------------===//
// Conversion
//===----------------------------------------------------------------------===//

static const llvm::fltSemantics &getSemantics(DType type) {
  return type == f16    ? llvm::APFloat::IEEEhalf()
         : type == bf16 ? llvm::APFloat::BFloat()
         : type == f32  ? llvm::APFloat::IEEEsingle()
                        : llvm::APFloat::IEEEdouble();
}

/// Converts the bits of one element, rounding once.
static llvm::APInt convertElement(const llvm::APInt &bits, DType from,
                                  DType to) {
  using llvm::APFloat;
  unsigned width = 8 * byteSize(to);
  if (!isFloat(from)) {
    if (to == boolean)
      return {width, bits.isZero() ? 0U : 1U};
    if (!isFloat(to))
      return isSigned(from) ? bits.sextOrTrunc(width) : bits.zextOrTrunc(width);
    APFloat result(getSemantics(to));
    result.convertFromAPInt(bits, isSigned(from), APFloat::rmNearestTiesToEven);
    return result.bitcastToAPInt();
  }

  APFloat value(getSemantics(from), bits);
  bool ignored = false;
  if (to == boolean)
    return {width, value.isZero() ? 0U : 1U};
  if (isFloat(to)) {
    value.convert(getSemantics(to), APFloat::rmNearestTiesToEven, &ignored);
    return value.bitcastToAPInt();
  }
  llvm::APSInt result(width, isUnsigned(to));
  value.convertToInteger(result, APFloat::rmTowardZero, &ignored);
  return std::move(result);
}

Array Array::astype(DType target, Where where) const {
  if (target == type)
    return *this;
  if (isComplex(type) || isComplex(target))
    throw ShapeError("cannot convert " + describe(type, sizes) + " to " +
                         std::string(toString(target)),
                     where);
  static_assert(std::endian::native == std::endian::little,
                "elements are copied as the low bytes of a word");
  size_t fromSize = byteSize(type), toSize = byteSize(target);
  std::shared_ptr<char[]> elements =
      allocateElements(requireBytes(target, sizes, where));
  const std::byte *source = bytes().data();
  for (size_t i = 0; i < count; ++i) {
    uint64_t word = 0;
    std::memcpy(&word, source + (i * fromSize), fromSize);
    word = convertElement(llvm::APInt(8 * fromSize, word), type, target)
               .getZExtValue();
    std::memcpy(elements.get() + (i * toSize), &word, toSize);
  }
  return {target, sizes, std::move(elements)};
}
