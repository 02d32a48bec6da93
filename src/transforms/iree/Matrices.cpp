//===- Matrices.cpp - What the factorisations share -----------------------===//

#include "transforms/iree/Matrices.h"

#include "mlir/Dialect/Complex/IR/Complex.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace shapewright;
using namespace shapewright::lowering;

bool lowering::checkRoutine(Lowering &b, Operation *call, StringRef operands,
                            StringRef results) {
  auto fits = [&](Value old, char kind) {
    Type own = getElementTypeOrSelf(old);
    Type type = getElementTypeOrSelf(call->getOperand(0));
    if (kind == 'i' || kind == 'r')
      return own == (kind == 'i' ? b.getI32Type() : getRealType(type));
    return isa<FloatType, ComplexType>(own) && own == type &&
           b.getShape(old).size() >= (kind == 'm' ? 2 : 1);
  };
  if (llvm::equal(call->getOperands().take_front(operands.size()), operands,
                  fits) &&
      llvm::equal(call->getResults(), results, fits))
    return true;
  b.refuse(call, "its operands or results are not those of the routine");
  return false;
}

Tensor lowering::getMatrices(Lowering &b, Value old) {
  Tensor tensor = b.get(old);
  ShapeRef shape = tensor.shape;
  return b.reshape(
      tensor, join({sym::product(shape.drop_back(2)), shape.take_back(2)}));
}

void lowering::replaceReshaped(Lowering &b, Value old, const Tensor &tensor) {
  b.replace(old, b.reshape(tensor, b.getShape(old)));
}

Tensor lowering::flip(Lowering &b, const Tensor &matrices) {
  return b.transpose(matrices, {0, 2, 1});
}

Tensor lowering::conjugateAll(Lowering &b, const Tensor &tensor) {
  if (!isa<ComplexType>(tensor.getElementType()))
    return tensor;
  return b.map(tensor, tensor.getElementType(),
               [&](ValueRange element) { return b.conjugate(element[0]); });
}

Type lowering::getRealType(Type type) {
  auto pair = dyn_cast<ComplexType>(type);
  return pair ? pair.getElementType() : type;
}

Tensor lowering::weighRows(Lowering &b, const Tensor &weights,
                           const Tensor &rows, Expr first) {
  Tensor used = b.sliceAxis(rows, 1, first, weights.shape[1]);
  return b.contract(
      b.along(weights, {0, 2}), b.along(used, {0, 2, 1}),
      b.zeros({rows.shape[0], rows.shape[2]}, rows.getElementType()));
}

Value lowering::getMagnitude(Lowering &b, Value number) {
  if (!isa<ComplexType>(number.getType()))
    return math::AbsFOp::create(b, number);
  Value re = getMagnitude(b, complex::ReOp::create(b, number));
  return b.add(re, getMagnitude(b, complex::ImOp::create(b, number)));
}

Value lowering::getSquare(Lowering &b, Value number) {
  return b.convert(b.multiply(number, b.conjugate(number)), number.getType(),
                   getRealType(number.getType()));
}

Tensor lowering::getIdentity(Lowering &b, ShapeRef shape, Type element) {
  return b.generate(shape, element, [&](ValueRange at) {
    return b.select(b.compare(Predicate::eq, at[1], at[2]), b.real(element, 1),
                    b.zero(element));
  });
}

std::pair<Tensor, Tensor> lowering::normalize(Lowering &b,
                                              const Tensor &matrices) {
  Type type = matrices.getElementType(), real = getRealType(type);
  // Starting from a small number keeps a matrix of zeros from being divided by
  // 0.
  Tensor scales = b.fill(matrices.shape[0],
                         b.real(real, real.isF64() ? 0x1p-1000 : 0x1p-120));
  if (llvm::is_contained(matrices.shape, 0))
    return {matrices, scales};
  scales = b.generic(b.along(matrices), scales, [&](ValueRange x) {
    return Scalars{arith::MaximumFOp::create(b, getMagnitude(b, x[0]), x[1])};
  })[0];
  Tensor scaled = b.map(matrices, type, [&](ValueRange x) {
    return b.divide(x[0],
                    b.convert(b.at(scales, b.getCounters(1)), real, type));
  });
  return {b.materialize(scaled), scales};
}
