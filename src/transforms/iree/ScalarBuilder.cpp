//===- ScalarBuilder.cpp - Arithmetic on single elements ------------------===//

#include "transforms/iree/ScalarBuilder.h"

#include "mlir/Dialect/Complex/IR/Complex.h"
#include "mlir/IR/Matchers.h"

using namespace mlir;
using namespace shapewright;
using namespace shapewright::lowering;

Type lowering::getSignless(Type element) {
  if (auto integer = dyn_cast<IntegerType>(element))
    return IntegerType::get(element.getContext(), integer.getWidth());
  return element;
}

Value ScalarBuilder::integer(Type type, int64_t number) {
  unsigned width = type.isIndex() ? 64 : type.getIntOrFloatBitWidth();
  APInt bits(width, number, /*isSigned=*/true, /*implicitTrunc=*/true);
  return arith::ConstantOp::create(*this, getIntegerAttr(type, bits));
}

Value ScalarBuilder::real(Type type, double number) {
  if (auto pair = dyn_cast<ComplexType>(type)) {
    Type part = pair.getElementType();
    return constant(
        getArrayAttr({getFloatAttr(part, number), getFloatAttr(part, 0)}),
        type);
  }
  return arith::ConstantOp::create(*this, getFloatAttr(type, number));
}

Value ScalarBuilder::zero(Type type) {
  return type.isIntOrIndex() ? integer(type, 0) : real(type, 0);
}

Value ScalarBuilder::constant(Attribute element, Type type) {
  if (auto parts = dyn_cast<ArrayAttr>(element))
    return complex::ConstantOp::create(*this, type, parts);
  if (auto number = dyn_cast<IntegerAttr>(element))
    element = getIntegerAttr(getSignless(type), number.getValue());
  return arith::ConstantOp::create(*this, cast<TypedAttr>(element));
}

template <typename IntegerOp, typename FloatOp, typename ComplexOp>
static Value createByType(ScalarBuilder &b, Value lhs, Value rhs) {
  if (isa<ComplexType>(lhs.getType()))
    return ComplexOp::create(b, lhs, rhs);
  if (isa<FloatType>(lhs.getType()))
    return FloatOp::create(b, lhs, rhs);
  return IntegerOp::create(b, lhs, rhs);
}

Value ScalarBuilder::add(Value lhs, Value rhs) {
  if (matchPattern(lhs, m_Zero()))
    return rhs;
  if (matchPattern(rhs, m_Zero()))
    return lhs;
  if (lhs.getType().isInteger(1))
    return arith::OrIOp::create(*this, lhs, rhs);
  return createByType<arith::AddIOp, arith::AddFOp, complex::AddOp>(*this, lhs,
                                                                    rhs);
}

Value ScalarBuilder::subtract(Value lhs, Value rhs) {
  if (matchPattern(rhs, m_Zero()))
    return lhs;
  return createByType<arith::SubIOp, arith::SubFOp, complex::SubOp>(*this, lhs,
                                                                    rhs);
}

Value ScalarBuilder::multiply(Value lhs, Value rhs) {
  if (matchPattern(lhs, m_Zero()) || matchPattern(rhs, m_One()))
    return lhs;
  if (lhs.getType().isInteger(1))
    return both(lhs, rhs);
  return createByType<arith::MulIOp, arith::MulFOp, complex::MulOp>(*this, lhs,
                                                                    rhs);
}

Value ScalarBuilder::divide(Value lhs, Value rhs) {
  if (isa<ComplexType>(lhs.getType()))
    return complex::DivOp::create(*this, lhs, rhs);
  return arith::DivFOp::create(*this, lhs, rhs);
}

Value ScalarBuilder::conjugate(Value value) {
  if (!isa<ComplexType>(value.getType()))
    return value;
  return complex::ConjOp::create(*this, value);
}

/// The comparison of floats that a signed one stands for. Only `ne` holds for
/// NaN.
static arith::CmpFPredicate getFloatPredicate(Predicate predicate) {
  switch (predicate) {
  case Predicate::eq:
    return arith::CmpFPredicate::OEQ;
  case Predicate::ne:
    return arith::CmpFPredicate::UNE;
  case Predicate::slt:
    return arith::CmpFPredicate::OLT;
  case Predicate::sle:
    return arith::CmpFPredicate::OLE;
  case Predicate::sgt:
    return arith::CmpFPredicate::OGT;
  case Predicate::sge:
    return arith::CmpFPredicate::OGE;
  default:
    llvm_unreachable("floats have a sign");
  }
}

Value ScalarBuilder::compare(Predicate predicate, Value lhs, Value rhs) {
  if (isa<FloatType>(lhs.getType()))
    return arith::CmpFOp::create(*this, getFloatPredicate(predicate), lhs, rhs);
  return arith::CmpIOp::create(*this, predicate, lhs, rhs);
}

Value ScalarBuilder::compareTotally(Predicate predicate, Value lhs, Value rhs) {
  // Unequal numbers are ordered as usual. For the rest, zeros and NaNs, the
  // bits of an f32 decide: IREE changes the width of an f64 and a bf16.
  auto getKey = [&](Value value) {
    Type bits = getI32Type();
    Value key = arith::BitcastOp::create(
        *this, bits, convert(value, value.getType(), getF32Type()));
    Value flipped = arith::XOrIOp::create(*this, key, integer(bits, INT32_MAX));
    return select(compare(Predicate::slt, key, zero(bits)), flipped, key);
  };
  Value lhsKey = getKey(lhs), rhsKey = getKey(rhs);
  Value byBits = compare(predicate, lhsKey, rhsKey);
  if (lhs.getType().getIntOrFloatBitWidth() <= 32)
    return byBits;
  Value differ =
      arith::CmpFOp::create(*this, arith::CmpFPredicate::ONE, lhs, rhs);
  return select(differ, compare(predicate, lhs, rhs), byBits);
}

Value ScalarBuilder::select(Value test, Value ifTrue, Value ifFalse) {
  return arith::SelectOp::create(*this, test, ifTrue, ifFalse);
}

Value ScalarBuilder::both(Value lhs, Value rhs) {
  return matchPattern(lhs, m_One()) ? rhs
                                    : arith::AndIOp::create(*this, lhs, rhs);
}

static Value convertFloat(ScalarBuilder &b, Value value, Type to) {
  unsigned fromWidth = value.getType().getIntOrFloatBitWidth();
  if (fromWidth < to.getIntOrFloatBitWidth())
    return arith::ExtFOp::create(b, to, value);
  if (fromWidth == to.getIntOrFloatBitWidth())
    value = arith::ExtFOp::create(b, b.getF32Type(), value);
  return arith::TruncFOp::create(b, to, value);
}

static Value convertInteger(ScalarBuilder &b, Value value, bool isUnsigned,
                            Type to) {
  if (to.isIndex() || value.getType().isIndex())
    return isUnsigned ? Value(arith::IndexCastUIOp::create(b, to, value))
                      : arith::IndexCastOp::create(b, to, value);
  if (value.getType().getIntOrFloatBitWidth() > to.getIntOrFloatBitWidth())
    return arith::TruncIOp::create(b, to, value);
  return isUnsigned ? Value(arith::ExtUIOp::create(b, to, value))
                    : arith::ExtSIOp::create(b, to, value);
}

Value ScalarBuilder::convert(Value value, Type from, Type to) {
  Type held = getSignless(to);
  if (value.getType() == held)
    return value;

  auto fromPair = dyn_cast<ComplexType>(from);
  if (auto toPair = dyn_cast<ComplexType>(to)) {
    Type part = toPair.getElementType();
    Value re = convert(value, from, part);
    Value im = fromPair ? convert(complex::ImOp::create(*this, value),
                                  fromPair.getElementType(), part)
                        : zero(part);
    return complex::CreateOp::create(*this, to, re, im);
  }
  if (fromPair)
    return convert(complex::ReOp::create(*this, value),
                   fromPair.getElementType(), to);

  if (to.isInteger(1))
    return compare(Predicate::ne, value, zero(value.getType()));
  if (isa<FloatType>(from)) {
    if (isa<FloatType>(to))
      return convertFloat(*this, value, to);
    return isUnsigned(to) ? Value(arith::FPToUIOp::create(*this, held, value))
                          : arith::FPToSIOp::create(*this, held, value);
  }
  if (!isa<FloatType>(to))
    return convertInteger(*this, value, isUnsigned(from), held);
  if (from.isIndex())
    value = convert(value, from, getI64Type());
  return isUnsigned(from) ? Value(arith::UIToFPOp::create(*this, to, value))
                          : arith::SIToFPOp::create(*this, to, value);
}

Value ScalarBuilder::toIndex(Value value, Type from) {
  if (from.isUnsignedInteger(64))
    value = arith::MinUIOp::create(*this, value,
                                   integer(value.getType(), INT64_MAX));
  return convert(value, from, getIndexType());
}
