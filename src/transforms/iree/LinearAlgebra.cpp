//===- LinearAlgebra.cpp - Factoring and solving --------------------------===//
//
// JAX exports these for a CPU as calls to LAPACK, which are lowered too.
//
//===----------------------------------------------------------------------===//

#include "shapewright/dialect/Geometry.h"
#include "shapewright/dialect/Stablehlo.h"
#include "transforms/iree/Families.h"
#include "transforms/iree/Matrices.h"

#include "mlir/Dialect/Math/IR/Math.h"

using namespace mlir;
using namespace shapewright;
using namespace shapewright::lowering;
using stablehlo::Transpose;

/// Replaces one row of each matrix. `body` takes the matrix and the column.
static Tensor setRow(Lowering &b, const Tensor &matrices, Expr row,
                     function_ref<Value(Value, Value)> body) {
  Tensor computed = b.generate(
      {matrices.shape[0], 1, matrices.shape[2]}, matrices.getElementType(),
      [&](ValueRange at) { return body(at[0], at[2]); });
  return b.insertSlice(computed, matrices, {0, row, 0});
}

//===----------------------------------------------------------------------===//
// Triangular systems
//===----------------------------------------------------------------------===//

namespace {
struct Triangle {
  bool isOnLeft, isLower, hasUnitDiagonal;
  Transpose transpose;
};
} // namespace

static void solve(Lowering &b, Operation *op, Triangle triangle) {
  Tensor a = getMatrices(b, op->getOperand(0));
  Tensor x = getMatrices(b, op->getOperand(1));
  if (llvm::is_contained(x.shape, 0))
    return replaceReshaped(b, op->getResult(0), x);
  if (triangle.transpose == Transpose::ADJOINT)
    a = conjugateAll(b, a);
  // `x a = b` is `a' x' = b'`.
  if ((triangle.transpose != Transpose::NO_TRANSPOSE) == triangle.isOnLeft) {
    a = flip(b, a);
    triangle.isLower = !triangle.isLower;
  }
  if (!triangle.isOnLeft)
    x = flip(b, x);

  Expr batch = x.shape[0], size = x.shape[1];
  auto substitute = [&](Expr done, ArrayRef<Tensor> state) -> Tensors {
    Expr row = triangle.isLower ? done : size - 1 - done;
    Expr first = triangle.isLower ? Expr(0) : row + 1;
    Tensor weights =
        b.reshape(b.slice(a, {0, row, first}, {batch, 1, done}), {batch, done});
    Tensor known = weighRows(b, weights, state[0], first);
    return {setRow(b, state[0], row, [&](Value matrix, Value column) {
      Value i = b.index(row);
      Value rest = b.subtract(b.at(x, {matrix, i, column}),
                              b.at(known, {matrix, column}));
      return triangle.hasUnitDiagonal ? rest
                                      : b.divide(rest, b.at(a, {matrix, i, i}));
    })};
  };
  Tensor solved =
      b.repeat(size, b.zeros(x.shape, x.getElementType()), substitute)[0];
  replaceReshaped(b, op->getResult(0),
                  triangle.isOnLeft ? solved : flip(b, solved));
}

void lowering::lowerTriangularSolve(Lowering &b, Operation *op) {
  auto system = cast<stablehlo::TriangularSolveOp>(op);
  solve(b, op,
        {system.getLeftSide(), system.getLower(), system.getUnitDiagonal(),
         system.getTransposeA()});
}

//===----------------------------------------------------------------------===//
// Cholesky
//===----------------------------------------------------------------------===//

/// The `u` of `a = adjoint(u) u`, from the upper triangle of `a`. The diagonal
/// of a matrix that is not positive definite gets a NaN or a 0.
static Tensor factorUpper(Lowering &b, const Tensor &a) {
  if (llvm::is_contained(a.shape, 0))
    return a;
  Type type = a.getElementType(), real = getRealType(type);
  Expr batch = a.shape[0];
  auto addRow = [&](Expr row, ArrayRef<Tensor> u) -> Tensors {
    Tensor above =
        b.reshape(b.slice(u[0], {0, 0, row}, {batch, row, 1}), {batch, row});
    Tensor known = weighRows(b, conjugateAll(b, above), u[0], 0);
    return {setRow(b, u[0], row, [&](Value matrix, Value column) {
      Value i = b.index(row);
      auto rest = [&](Value j) {
        return b.subtract(b.at(a, {matrix, i, j}), b.at(known, {matrix, j}));
      };
      Value pivot = b.convert(
          math::SqrtOp::create(b, b.convert(rest(i), type, real)), real, type);
      return b.select(b.compare(Predicate::slt, column, i), b.zero(type),
                      b.divide(rest(column), pivot));
    })};
  };
  return b.repeat(a.shape[1], b.zeros(a.shape, type), addRow)[0];
}

static Tensor factorCholesky(Lowering &b, Value old, bool isLower) {
  Tensor a = getMatrices(b, old);
  return isLower ? flip(b, factorUpper(b, flip(b, a))) : factorUpper(b, a);
}

void lowering::lowerCholesky(Lowering &b, Operation *op) {
  auto cholesky = cast<stablehlo::CholeskyOp>(op);
  replaceReshaped(b, cholesky.getResult(),
                  factorCholesky(b, cholesky.getA(), cholesky.getLower()));
}

//===----------------------------------------------------------------------===//
// LAPACK
//===----------------------------------------------------------------------===//

/// LAPACK's `info`: 0, or the first bad place on the diagonal, from 1.
static Tensor findBadPivot(Lowering &b, const Tensor &factors,
                           function_ref<Value(Value)> isBad) {
  Type i32 = b.getI32Type();
  Expr batch = factors.shape[0];
  Expr size = min(factors.shape[1], factors.shape[2]);
  Tensor flags = b.generate({batch, size}, i32, [&](ValueRange at) {
    Value place = b.convert(at[1], b.getIndexType(), i32);
    Value pivot = getMagnitude(b, b.at(factors, {at[0], at[1], at[1]}));
    return b.select(isBad(pivot), place, b.integer(i32, -1));
  });
  // Read without a sign, -1 is the largest number.
  Tensor first = b.generic(
      b.along(flags), b.fill(batch, b.integer(i32, -1)), [&](ValueRange pair) {
        return Scalars{arith::MinUIOp::create(b, pair[0], pair[1])};
      })[0];
  return b.map(first, i32, [&](ValueRange place) {
    return b.add(place[0], b.integer(i32, 1));
  });
}

void lowering::lowerLapackSolve(Lowering &b, Operation *op) {
  if (!checkRoutine(b, op, "mm", "m"))
    return;
  std::optional<int64_t> transpose = stablehlo::getIntegerOption(op, "trans_x");
  solve(b, op,
        {stablehlo::getIntegerOption(op, "side") == 'L',
         stablehlo::getIntegerOption(op, "uplo") == 'L',
         stablehlo::getIntegerOption(op, "diag") == 'U',
         transpose == 'C'   ? Transpose::ADJOINT
         : transpose == 'T' ? Transpose::TRANSPOSE
                            : Transpose::NO_TRANSPOSE});
}

void lowering::lowerLapackCholesky(Lowering &b, Operation *op) {
  if (!checkRoutine(b, op, "m", "mi"))
    return;
  Tensor factor = factorCholesky(
      b, op->getOperand(0), stablehlo::getIntegerOption(op, "uplo") == 'L');
  replaceReshaped(b, op->getResult(0), factor);
  replaceReshaped(
      b, op->getResult(1), findBadPivot(b, factor, [&](Value pivot) {
        return arith::CmpFOp::create(b, arith::CmpFPredicate::ULE, pivot,
                                     b.zero(pivot.getType()));
      }));
}

/// For each matrix, the first row from `step` on that is largest in that
/// column.
static Tensor choosePivots(Lowering &b, const Tensor &a, Expr step) {
  Type i32 = b.getI32Type(), real = getRealType(a.getElementType());
  Expr batch = a.shape[0], rows = a.shape[1] - step;
  Tensor column =
      b.reshape(b.slice(a, {0, step, step}, {batch, rows, 1}), {batch, rows});
  auto toRow = [&](Value offset) {
    return b.convert(b.add(offset, b.index(step)), b.getIndexType(), i32);
  };
  return b.generic(
      b.along(column), {b.zeros(batch, real), b.fill(batch, toRow(b.index(0)))},
      [&](ValueRange x) {
        Value size = getMagnitude(b, x[0]);
        Value wins = b.compare(Predicate::sgt, size, x[1]);
        return Scalars{b.select(wins, size, x[1]),
                       b.select(wins, toRow(b.getCounters(2)[1]), x[2])};
      })[1];
}

/// Swaps row `step` with its pivot, and eliminates the column below it.
static Tensor eliminate(Lowering &b, const Tensor &a, const Tensor &pivots,
                        Expr step) {
  return b.generate(a.shape, a.getElementType(), [&](ValueRange at) {
    Value matrix = at[0], i = at[1], j = at[2], k = b.index(step);
    Value p = b.toIndex(b.at(pivots, matrix), b.getI32Type());
    Value from = b.select(b.compare(Predicate::eq, i, k), p,
                          b.select(b.compare(Predicate::eq, i, p), k, i));
    Value own = b.at(a, {matrix, from, j}), pivot = b.at(a, {matrix, p, k});
    Value lead = b.at(a, {matrix, from, k}), size = getMagnitude(b, pivot);
    Value factor =
        b.select(b.compare(Predicate::eq, size, b.zero(size.getType())), lead,
                 b.divide(lead, pivot));
    Value reduced =
        b.subtract(own, b.multiply(factor, b.at(a, {matrix, p, j})));
    Value changes = b.both(b.compare(Predicate::sgt, i, k),
                           b.compare(Predicate::sge, j, k));
    return b.select(changes,
                    b.select(b.compare(Predicate::eq, j, k), factor, reduced),
                    own);
  });
}

void lowering::lowerLapackLu(Lowering &b, Operation *op) {
  if (!checkRoutine(b, op, "m", "mii"))
    return;
  Type i32 = b.getI32Type();
  Tensor a = getMatrices(b, op->getOperand(0));
  Expr batch = a.shape[0], steps = min(a.shape[1], a.shape[2]);
  Tensors done =
      b.repeat(steps, {a, b.zeros({batch, steps}, i32)},
               [&](Expr step, ArrayRef<Tensor> state) -> Tensors {
                 Tensor pivots = choosePivots(b, state[0], step);
                 Tensor fromOne = b.map(pivots, i32, [&](ValueRange row) {
                   return b.add(row[0], b.integer(i32, 1));
                 });
                 return {eliminate(b, state[0], pivots, step),
                         b.insertSlice(b.reshape(fromOne, {batch, 1}), state[1],
                                       {0, step})};
               });
  replaceReshaped(b, op->getResult(0), done[0]);
  replaceReshaped(b, op->getResult(1), done[1]);
  replaceReshaped(
      b, op->getResult(2), findBadPivot(b, done[0], [&](Value pivot) {
        return b.compare(Predicate::eq, pivot, b.zero(pivot.getType()));
      }));
}
