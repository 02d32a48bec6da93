//===- Arithmetic.cpp - Operators, and ops of several operands ------------===//

#include "graph/ops/Support.h"

using namespace shapewright;
using namespace shapewright::dsl;
using llvm::ArrayRef;
using llvm::StringRef;

/// The operands as tensors of one type and shape, which `least` broadcasts to.
static llvm::SmallVector<Tensor, 3> align(Call &call,
                                          ArrayRef<Operand> operands, Kind kind,
                                          ExtentsRef least = {}) {
  const Tensor *typed = nullptr;
  for (const Operand &operand : llvm::reverse(operands))
    if (const auto *tensor = std::get_if<Tensor>(&operand.value))
      typed = tensor;
  if (!typed)
    call.refuse("one of the choices must be a tensor, to give the type");
  call.requireKind(*typed, kind);

  llvm::SmallVector<Tensor, 3> tensors;
  Extents shape(least);
  for (const Operand &operand : operands) {
    tensors.push_back(toTensor(call, operand, typed->dtype()));
    shape = getCommonShape(call, shape, call.getShape(tensors.back()));
  }
  for (Tensor &tensor : tensors)
    tensor = stretch(call, tensor, shape);
  return tensors;
}

static Tensor apply(StringRef name, StringRef op, Kind kind,
                    ArrayRef<Operand> operands) {
  Call call(name, operands.front().at, operands);
  return call.finish(prim::elementwise(call, op, align(call, operands, kind)));
}

Tensor shapewright::operator+(const Operand &lhs, const Operand &rhs) {
  return apply("add", "add", Kind::Numbers, {lhs, rhs});
}
Tensor shapewright::operator-(const Operand &lhs, const Operand &rhs) {
  return apply("subtract", "subtract", Kind::Numbers, {lhs, rhs});
}
Tensor shapewright::operator*(const Operand &lhs, const Operand &rhs) {
  return apply("multiply", "multiply", Kind::Numbers, {lhs, rhs});
}
Tensor shapewright::operator/(const Operand &lhs, const Operand &rhs) {
  return apply("divide", "divide", Kind::Floats, {lhs, rhs});
}
Tensor shapewright::operator%(const Operand &lhs, const Operand &rhs) {
  return remainder(lhs, rhs, lhs.at);
}
Tensor shapewright::operator-(const Operand &x) {
  return apply("negate", "negate", Kind::Numbers, x);
}
Tensor shapewright::operator&(const Operand &lhs, const Operand &rhs) {
  return apply("and", "and", Kind::Bits, {lhs, rhs});
}
Tensor shapewright::operator|(const Operand &lhs, const Operand &rhs) {
  return apply("or", "or", Kind::Bits, {lhs, rhs});
}
Tensor shapewright::operator^(const Operand &lhs, const Operand &rhs) {
  return apply("xor", "xor", Kind::Bits, {lhs, rhs});
}
Tensor shapewright::operator~(const Operand &x) {
  return apply("not", "not", Kind::Bits, x);
}

//===----------------------------------------------------------------------===//
// Division that rounds down, and powers
//===----------------------------------------------------------------------===//

static llvm::SmallVector<Tensor, 3>
alignDivision(Call &call, const Operand &lhs, const Operand &rhs) {
  llvm::SmallVector<Tensor, 3> pair = align(call, {lhs, rhs}, Kind::Numbers);
  if (const auto *size = std::get_if<Dim>(&rhs.value);
      size && isInteger(pair[0].dtype()))
    call.require(ne(call.read(*size), 0), "the divisor must not be 0");
  return pair;
}

/// Where StableHLO's division, which rounds towards 0, has rounded up.
static Tensor isRoundedUp(const Tensor &rest, const Tensor &divisor) {
  return (rest != 0) & ((rest < 0) ^ (divisor < 0));
}

Tensor shapewright::remainder(const Operand &lhs, const Operand &rhs,
                              SourceLocation at) {
  Call call("remainder", at, {lhs, rhs});
  auto pair = alignDivision(call, lhs, rhs);
  Tensor rest = prim::elementwise(call, "remainder", pair);
  if (isUnsigned(rest.dtype()))
    return call.finish(rest);
  return call.finish(where(isRoundedUp(rest, pair[1]), rest + pair[1], rest));
}

Tensor shapewright::floorDivide(const Operand &lhs, const Operand &rhs,
                                SourceLocation at) {
  Call call("floorDivide", at, {lhs, rhs});
  auto pair = alignDivision(call, lhs, rhs);
  DType type = pair[0].dtype();
  // A rounded quotient may reach an integer that the exact one does not.
  if (isFloat(type))
    return call.finish(where(pair[1] == 0, pair[0] / pair[1],
                             round((pair[0] - pair[0] % pair[1]) / pair[1])));
  Tensor quotient = prim::elementwise(call, "divide", pair);
  if (isUnsigned(type))
    return call.finish(quotient);
  Tensor rest = prim::elementwise(call, "remainder", pair);
  return call.finish(where(isRoundedUp(rest, pair[1]), quotient - 1, quotient));
}

Tensor shapewright::pow(const Operand &base, const Operand &exponent,
                        SourceLocation at) {
  Call call("pow", at, {base, exponent});
  return call.finish(prim::elementwise(
      call, "power", align(call, {base, exponent}, Kind::Numbers)));
}

//===----------------------------------------------------------------------===//
// Order
//===----------------------------------------------------------------------===//

static Tensor pick(bool greatest, const Operand &lhs, const Operand &rhs,
                   SourceLocation at) {
  Call call(greatest ? "maximum" : "minimum", at, {lhs, rhs});
  auto pair = align(call, {lhs, rhs}, Kind::Any);
  return call.finish(
      prim::elementwise(call, getExtremeOp(pair[0].dtype(), greatest), pair));
}

Tensor shapewright::minimum(const Operand &lhs, const Operand &rhs,
                            SourceLocation at) {
  return pick(/*greatest=*/false, lhs, rhs, at);
}

Tensor shapewright::maximum(const Operand &lhs, const Operand &rhs,
                            SourceLocation at) {
  return pick(/*greatest=*/true, lhs, rhs, at);
}

Tensor shapewright::clamp(const Tensor &x, const Operand &low,
                          const Operand &high, SourceLocation at) {
  Call call("clamp", at, {x, low, high});
  return call.finish(minimum(maximum(x, low), high));
}

static Tensor compare(StringRef name, StringRef direction, const Operand &lhs,
                      const Operand &rhs) {
  Call call(name, lhs.at, {lhs, rhs});
  auto pair = align(call, {lhs, rhs}, Kind::Any);
  return call.finish(prim::compare(call, direction, pair[0], pair[1]));
}

Tensor shapewright::operator==(const Operand &lhs, const Operand &rhs) {
  return compare("equal", "EQ", lhs, rhs);
}
Tensor shapewright::operator!=(const Operand &lhs, const Operand &rhs) {
  return compare("notEqual", "NE", lhs, rhs);
}
Tensor shapewright::operator<(const Operand &lhs, const Operand &rhs) {
  return compare("less", "LT", lhs, rhs);
}
Tensor shapewright::operator<=(const Operand &lhs, const Operand &rhs) {
  return compare("lessEqual", "LE", lhs, rhs);
}
Tensor shapewright::operator>(const Operand &lhs, const Operand &rhs) {
  return compare("greater", "GT", lhs, rhs);
}
Tensor shapewright::operator>=(const Operand &lhs, const Operand &rhs) {
  return compare("greaterEqual", "GE", lhs, rhs);
}

Tensor shapewright::where(const Tensor &condition, const Operand &ifTrue,
                          const Operand &ifFalse, SourceLocation at) {
  Call call("where", at, {condition, ifTrue, ifFalse});
  call.requireKind(condition.dtype(), Kind::Booleans, "the condition");
  auto choices =
      align(call, {ifTrue, ifFalse}, Kind::Any, call.getShape(condition));
  Tensor picks = stretch(call, condition, call.getShape(choices[0]));
  return call.finish(
      prim::elementwise(call, "select", {picks, choices[0], choices[1]}));
}

Tensor shapewright::cast(const Tensor &x, DType type, SourceLocation at) {
  Call call("cast", at, {x});
  call.requireKind(type, Kind::Any, "the result");
  if (type == boolean && x.dtype() != boolean)
    return call.finish(x != 0);
  // Neither type holds the other, and not every compiler bridges them.
  bool isSideways = type != x.dtype() && getWideType(type) != type &&
                    getWideType(x.dtype()) != x.dtype();
  return call.finish(prim::convert(call, isSideways ? widen(x) : x, type));
}
