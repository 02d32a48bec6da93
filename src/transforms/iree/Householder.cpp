//===- Householder.cpp - QR factorisation ---------------------------------===//
//
// By Householder's reflections, stored and signed as LAPACK's are.
//
//===----------------------------------------------------------------------===//

#include "transforms/iree/Families.h"
#include "transforms/iree/Matrices.h"

#include "mlir/Dialect/Math/IR/Math.h"

using namespace mlir;
using namespace shapewright;
using namespace shapewright::lowering;

static Tensor getColumn(Lowering &b, const Tensor &matrices, Expr column) {
  return b.reshape(b.sliceAxis(matrices, 2, column, 1),
                   ShapeRef(matrices.shape).drop_back());
}

/// Chooses by whether a place is before, at or after that of a step.
static Value selectByPlace(Lowering &b, Value place, Expr step, Value before,
                           Value at, Value after) {
  Value own = b.index(step);
  return b.select(b.compare(Predicate::slt, place, own), before,
                  b.select(b.compare(Predicate::eq, place, own), at, after));
}

/// `a - tau v adjoint(v) a`, for the `v` that one step left in its column.
static Tensor reflect(Lowering &b, const Tensor &a, const Tensor &column,
                      const Tensor &taus, Expr step) {
  Type type = a.getElementType();
  Tensor v = b.materialize(b.map(column, type, [&](ValueRange x) {
    return selectByPlace(b, b.getCounters(2)[1], step, b.zero(type),
                         b.real(type, 1), x[0]);
  }));
  Tensor shadow = weighRows(b, conjugateAll(b, v), a, 0);
  return b.generic(
      {b.along(a), b.along(taus), b.along(v), b.along(shadow, {0, 2})},
      b.empty(a.shape, type), [&](ValueRange x) {
        return Scalars{
            b.subtract(x[0], b.multiply(b.multiply(x[1], x[2]), x[3]))};
      })[0];
}

/// The reflection that clears a column below the diagonal: that column as it is
/// stored, and `tau`.
static std::pair<Tensor, Tensor> findReflection(Lowering &b, const Tensor &a,
                                                Expr step) {
  Type type = a.getElementType(), real = getRealType(type);
  Tensor column = b.materialize(getColumn(b, a, step));
  Tensor below =
      b.generic(b.along(column), b.zeros(a.shape[0], real), [&](ValueRange x) {
        Value counts =
            b.compare(Predicate::sgt, b.getCounters(2)[1], b.index(step));
        return Scalars{
            b.add(x[1], b.select(counts, getSquare(b, x[0]), b.zero(real)))};
      })[0];

  // `alpha` on the diagonal becomes the real `beta`, unless all is done.
  auto getEnds = [&](Value matrix) {
    Value alpha = b.at(column, {matrix, b.index(step)});
    Value re = b.convert(alpha, type, real), rest = b.at(below, matrix);
    Value im = b.subtract(alpha, b.convert(re, real, type));
    Value isDone =
        b.compare(Predicate::eq, b.add(rest, getSquare(b, im)), b.zero(real));
    Value length = math::SqrtOp::create(b, b.add(rest, getSquare(b, alpha)));
    Value beta =
        arith::NegFOp::create(b, math::CopySignOp::create(b, length, re));
    return std::tuple(alpha, b.convert(beta, real, type), isDone);
  };
  Tensor stored = b.map(column, type, [&](ValueRange x) {
    Scalars at = b.getCounters(2);
    auto [alpha, beta, isDone] = getEnds(at[0]);
    return b.select(isDone, x[0],
                    selectByPlace(b, at[1], step, x[0], beta,
                                  b.divide(x[0], b.subtract(alpha, beta))));
  });
  Tensor taus = b.generate(below.shape, type, [&](ValueRange at) {
    auto [alpha, beta, isDone] = getEnds(at[0]);
    return b.select(isDone, b.zero(type),
                    b.divide(b.subtract(beta, alpha), beta));
  });
  return {b.materialize(stored), b.materialize(taus)};
}

Reflections lowering::factorByReflections(Lowering &b, const Tensor &a) {
  Type type = a.getElementType();
  Expr batch = a.shape[0], steps = min(a.shape[1], a.shape[2]);
  Tensors done{a, b.zeros({batch, steps}, type)};
  auto clear = [&](Expr step, ArrayRef<Tensor> state) -> Tensors {
    auto [column, taus] = findReflection(b, state[0], step);
    Tensor turned = reflect(b, state[0], column, conjugateAll(b, taus), step);
    Tensor next =
        b.generic({b.along(state[0]), b.along(column), b.along(turned)},
                  b.empty(a.shape, type), [&](ValueRange x) {
                    return Scalars{selectByPlace(b, b.getCounters(3)[2], step,
                                                 x[0], x[1], x[2])};
                  })[0];
    return {next,
            b.insertSlice(b.reshape(taus, {batch, 1}), state[1], {0, step})};
  };
  if (!llvm::is_contained(a.shape, 0))
    done = b.repeat(steps, done, clear);
  return {done[0], done[1]};
}

Tensor lowering::multiplyReflections(Lowering &b,
                                     const Reflections &reflections,
                                     Expr numColumns) {
  const auto &[packed, taus] = reflections;
  Tensor q = getIdentity(b, {packed.shape[0], packed.shape[1], numColumns},
                         packed.getElementType());
  if (llvm::is_contained(join({q.shape, taus.shape}), 0))
    return q;
  Expr steps = taus.shape[1];
  return b.repeat(steps, q, [&](Expr done, ArrayRef<Tensor> state) -> Tensors {
    Expr step = steps - 1 - done;
    Tensor own = b.reshape(b.sliceAxis(taus, 1, step, 1), taus.shape[0]);
    return {reflect(b, state[0], getColumn(b, packed, step), own, step)};
  })[0];
}

void lowering::lowerLapackQr(Lowering &b, Operation *op) {
  if (!checkRoutine(b, op, "m", "mv"))
    return;
  auto [a, scales] = normalize(b, getMatrices(b, op->getOperand(0)));
  auto [packed, taus] = factorByReflections(b, a);
  Type type = a.getElementType();
  Tensor restored = b.map(packed, type, [&](ValueRange x) {
    Scalars at = b.getCounters(3);
    Value scale = b.convert(b.at(scales, at[0]), getRealType(type), type);
    return b.select(b.compare(Predicate::sgt, at[1], at[2]), x[0],
                    b.multiply(x[0], scale));
  });
  replaceReshaped(b, op->getResult(0), restored);
  replaceReshaped(b, op->getResult(1), taus);
}

void lowering::lowerLapackReflections(Lowering &b, Operation *op) {
  if (!checkRoutine(b, op, "mv", "m"))
    return;
  Tensor packed = getMatrices(b, op->getOperand(0));
  Tensor taus = b.get(op->getOperand(1));
  taus = b.reshape(taus, {packed.shape[0], taus.shape.back()});
  replaceReshaped(b, op->getResult(0),
                  multiplyReflections(b, {packed, taus}, packed.shape[2]));
}
