//===- Jacobi.cpp - Singular values, and eigenvalues ----------------------===//
//
// Hestenes's one-sided form of Jacobi's method rotates pairs of rows until all
// are orthogonal. Their lengths are then the singular values. In round r, row i
// is paired with row (r - i) mod n, so all rotations of a round are one loop
// nest, and a sweep of n rounds meets every pair.
//
// A Hermitian matrix is first shifted until it is positive definite, which
// makes its singular vectors its eigenvectors.
//
//===----------------------------------------------------------------------===//

#include "shapewright/dialect/Geometry.h"
#include "transforms/iree/Families.h"
#include "transforms/iree/Matrices.h"

#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/TypeUtilities.h"

#include <cmath>

using namespace mlir;
using namespace shapewright;
using namespace shapewright::lowering;

static Tensor getAdjoint(Lowering &b, const Tensor &matrices) {
  return conjugateAll(b, flip(b, matrices));
}

/// Sums a real function of the inputs' elements, over the axes after `rank`.
static Tensor sumOf(Lowering &b, ArrayRef<Tensor> inputs, int64_t rank,
                    TensorBuilder::ScalarBody term) {
  auto accesses = llvm::map_to_vector<2>(
      inputs, [&](const Tensor &input) { return b.along(input); });
  Tensor zeros = b.zeros(ShapeRef(inputs.front().shape).take_front(rank),
                         getRealType(inputs.front().getElementType()));
  return b.generic(accesses, zeros, [&](ValueRange x) {
    return Scalars{b.add(x.back(), term(x))};
  })[0];
}

static Tensor sumSquares(Lowering &b, const Tensor &matrices, int64_t rank) {
  return sumOf(b, matrices, rank,
               [&](ValueRange x) { return getSquare(b, x[0]); });
}

namespace {
/// `rows = turn x`, where `turn` is unitary and the rows are orthogonal.
struct Orthogonal {
  Tensor rows, turn;
  /// For each matrix, 1 if the method did not converge, and else 0.
  Tensor status;
};

/// A row becomes `cosine * row - sine * partner`.
struct Rotation {
  Value cosine, sine, isNeeded;
};

class Round {
public:
  Round(Lowering &b, const Tensor &rows, Expr number);

  /// Takes and gives the rows, the turn, and which rows were rotated so far.
  Tensors run(ArrayRef<Tensor> state);

private:
  Value getPartner(Value row);
  Rotation getRotation(Value matrix, Value row);

  Lowering &b;
  Type type, real;
  Expr number, count, length;
  /// Of each row: its product with itself, and with its partner.
  Tensor squares, products;
};
} // namespace

Round::Round(Lowering &b, const Tensor &rows, Expr number)
    : b(b), type(rows.getElementType()), real(getRealType(type)),
      number(number), count(rows.shape[1]), length(rows.shape[2]),
      squares(sumSquares(b, rows, 2)) {
  Tensor partners = b.generate(rows.shape, type, [&](ValueRange at) {
    return b.conjugate(b.at(rows, {at[0], getPartner(at[1]), at[2]}));
  });
  products = b.contract(b.along(rows), b.along(b.materialize(partners)),
                        b.zeros(squares.shape, type));
}

Value Round::getPartner(Value row) {
  Value partner = b.subtract(b.index(number), row);
  return b.select(b.compare(Predicate::slt, partner, b.index(0)),
                  b.add(partner, b.index(count)), partner);
}

Rotation Round::getRotation(Value matrix, Value row) {
  auto root = [&](Value x) -> Value { return math::SqrtOp::create(b, x); };
  auto exceeds = [&](Value lhs, Value rhs) {
    return b.compare(Predicate::sgt, lhs, rhs);
  };
  // Both rows read one product, so that rounding cannot make them disagree.
  Value partner = getPartner(row), isFirst = exceeds(partner, row);
  Value product = b.at(products, {matrix, b.select(isFirst, row, partner)});
  Value own = b.at(squares, {matrix, row});
  Value other = b.at(squares, {matrix, partner}), total = b.add(own, other);
  product = b.divide(b.select(isFirst, product, b.conjugate(product)),
                     b.convert(total, real, type));
  Value gap = b.divide(b.subtract(other, own), total);

  // A product within rounding of 0 is left, as is a row that is only noise.
  double epsilon =
      std::ldexp(1, 1 - int(cast<FloatType>(real).getFPMantissaWidth()));
  Value noise = b.real(real, epsilon * epsilon), square = getSquare(b, product);
  Value least = arith::MinimumFOp::create(b, own, other);
  Value tolerance = b.multiply(
      b.multiply(noise, b.convert(b.index(length), b.getIndexType(), real)),
      b.divide(least, total));
  Value isNeeded =
      b.both(b.compare(Predicate::ne, row, partner),
             b.both(exceeds(least, noise), exceeds(square, tolerance)));

  // The smaller of the two angles that make the product 0.
  Value one = b.real(real, 1), two = b.real(real, 2);
  Value reach =
      root(b.add(b.multiply(gap, gap), b.multiply(b.real(real, 4), square)));
  Value isShorter = b.select(b.compare(Predicate::eq, own, other), isFirst,
                             exceeds(other, own));
  Value slope = b.divide(
      two, b.select(isShorter, b.add(gap, reach), b.subtract(gap, reach)));
  Value cosine = b.divide(
      one, root(b.add(one, b.multiply(b.multiply(slope, slope), square))));
  Value sine =
      b.multiply(product, b.convert(b.multiply(cosine, slope), real, type));
  return {b.convert(b.select(isNeeded, cosine, one), real, type),
          b.select(isNeeded, sine, b.zero(type)), isNeeded};
}

Tensors Round::run(ArrayRef<Tensor> state) {
  Tensor blank = b.empty(squares.shape, type);
  Tensors rotations = b.generic(
      b.along(state[2]), {blank, blank, b.empty(blank.shape, b.getI32Type())},
      [&](ValueRange moved) {
        Scalars at = b.getCounters(2);
        auto [cosine, sine, isNeeded] = getRotation(at[0], at[1]);
        return Scalars{
            cosine, sine,
            b.select(isNeeded, b.integer(b.getI32Type(), 1), moved[0])};
      });
  Tensor cosines = b.materialize(rotations[0]);
  Tensor sines = b.materialize(rotations[1]);
  auto rotate = [&](const Tensor &rows) {
    return b.generic({b.along(rows), b.along(cosines), b.along(sines)},
                     b.empty(rows.shape, type), [&](ValueRange x) {
                       Scalars at = b.getCounters(3);
                       at[1] = getPartner(at[1]);
                       return Scalars{
                           b.subtract(b.multiply(x[1], x[0]),
                                      b.multiply(x[2], b.at(rows, at)))};
                     })[0];
  };
  return {rotate(state[0]), rotate(state[1]), rotations[2]};
}

/// The largest of some flags, along the last axis.
static Tensor anyAlongLast(Lowering &b, const Tensor &flags) {
  Tensor none = b.zeros(ShapeRef(flags.shape).drop_back(), b.getI32Type());
  return b.generic(b.along(flags), none, [&](ValueRange pair) {
    return Scalars{arith::MaxSIOp::create(b, pair[0], pair[1])};
  })[0];
}

/// The matrices must be normalised.
static Orthogonal orthogonalize(Lowering &b, const Tensor &x) {
  constexpr int64_t kMaxSweeps = 60;
  Expr batch = x.shape[0], count = x.shape[1];
  Tensor unit = getIdentity(b, {batch, count, count}, x.getElementType());
  Type i32 = b.getI32Type();
  Scalars initial{x.value, unit.value, b.zeros(batch, i32).value, b.index(0)};
  auto sweep = [&](OpBuilder &, Location, ValueRange state) {
    Tensors next = b.repeat(count,
                            {{state[0], x.shape},
                             {state[1], unit.shape},
                             b.zeros({batch, count}, i32)},
                            [&](Expr number, ArrayRef<Tensor> current) {
                              return Round(b, current[0], number).run(current);
                            });
    Tensor status = anyAlongLast(b, next[2]);
    Value sweeps = b.add(state[3], b.index(1));
    Value goesOn = b.both(
        b.compare(Predicate::slt, sweeps, b.index(kMaxSweeps)),
        b.convert(b.unwrap(anyAlongLast(b, status)), i32, b.getI1Type()));
    scf::ConditionOp::create(
        b, goesOn, Scalars{next[0].value, next[1].value, status.value, sweeps});
  };
  auto loop =
      scf::WhileOp::create(b, ValueRange(initial).getTypes(), initial, sweep,
                           [&](OpBuilder &, Location, ValueRange state) {
                             scf::YieldOp::create(b, state);
                           });
  return {{loop.getResult(0), x.shape},
          {loop.getResult(1), unit.shape},
          b.withShape(loop.getResult(2), batch)};
}

/// Sorts `values`, and moves the rows of each of `matrices` with them.
static void sortRows(Lowering &b, Predicate precedes, Tensor &values,
                     ArrayRef<Tensor *> matrices) {
  Tensor order = findOrder(b, b.materialize(values), 1, [&](ValueRange pair) {
    return b.compare(precedes, pair[0], pair[1]);
  });
  values = arrange(b, values, order, 1);
  for (Tensor *rows : matrices)
    *rows = arrange(b, *rows, b.copy(b.along(order), rows->shape), 1);
}

static Tensor rescale(Lowering &b, const Tensor &values, const Tensor &scales) {
  return b.map(values, values.getElementType(), [&](ValueRange x) {
    return b.multiply(x[0], b.at(scales, b.getCounters(1)));
  });
}

/// Gives every result zeros if there is no element to factor.
static bool replaceIfEmpty(Lowering &b, Operation *op, const Tensor &a) {
  if (!llvm::is_contained(a.shape, 0))
    return false;
  for (Value result : op->getResults())
    b.replace(result,
              b.zeros(b.getShape(result), getElementTypeOrSelf(result)));
  return true;
}

//===----------------------------------------------------------------------===//
// Eigenvalues of a Hermitian matrix
//===----------------------------------------------------------------------===//

static Tensor mirrorTriangle(Lowering &b, const Tensor &a, bool isLower) {
  Type type = a.getElementType(), real = getRealType(type);
  return b.map({a, getAdjoint(b, a)}, type, [&](ValueRange x) {
    Scalars at = b.getCounters(3);
    Value isGiven =
        b.compare(isLower ? Predicate::sgt : Predicate::slt, at[1], at[2]);
    return b.select(b.compare(Predicate::eq, at[1], at[2]),
                    b.convert(b.convert(x[0], type, real), real, type),
                    b.select(isGiven, x[0], x[1]));
  });
}

void lowering::lowerLapackEigenvalues(Lowering &b, Operation *op) {
  if (!checkRoutine(b, op, "m", "mri"))
    return;
  Tensor given = getMatrices(b, op->getOperand(0));
  if (replaceIfEmpty(b, op, given))
    return;
  bool isLower = stablehlo::getIntegerOption(op, "uplo") == 'L';
  auto [a, scales] = normalize(b, mirrorTriangle(b, given, isLower));
  Type type = a.getElementType(), real = getRealType(type);

  // No eigenvalue exceeds the root of the sum of squares.
  Tensor bounds = sumSquares(b, a, 1);
  Tensor shifted = b.map(a, type, [&](ValueRange x) {
    Scalars at = b.getCounters(3);
    Value shift =
        b.add(math::SqrtOp::create(b, b.at(bounds, at[0])), b.real(real, 1));
    return b.select(b.compare(Predicate::eq, at[1], at[2]),
                    b.add(x[0], b.convert(shift, real, type)), x[0]);
  });
  auto [rows, turn, status] = orthogonalize(b, shifted);

  // Rayleigh's quotients, which the shift has cost no digits.
  Tensor image = b.contract(b.along(turn, {0, 1, 3}), b.along(a, {0, 3, 2}),
                            b.zeros(a.shape, type));
  Tensor sums = sumOf(b, {b.materialize(image), turn}, 2, [&](ValueRange x) {
    return b.convert(b.multiply(x[0], b.conjugate(x[1])), type, real);
  });
  Tensor values = b.map({sums, sumSquares(b, turn, 2)}, real,
                        [&](ValueRange x) { return b.divide(x[0], x[1]); });
  sortRows(b, Predicate::slt, values, &turn);
  replaceReshaped(b, op->getResult(0), getAdjoint(b, turn));
  replaceReshaped(b, op->getResult(1), rescale(b, values, scales));
  replaceReshaped(b, op->getResult(2), status);
}

//===----------------------------------------------------------------------===//
// Singular values
//===----------------------------------------------------------------------===//

/// `ifTall` for matrices like `a` that have no fewer rows than columns, and
/// else the adjoint of `ifWide`.
static Tensor orient(Lowering &b, const Tensor &a, const Tensor &ifTall,
                     const Tensor &ifWide, ShapeRef shape) {
  Cond isTall = ge(a.shape[1], a.shape[2]);
  auto choose = [&](bool tall) {
    return b.withShape(tall ? ifTall.value : getAdjoint(b, ifWide).value,
                       shape);
  };
  if (b.proves(isTall) || b.proves(!isTall))
    return choose(b.proves(isTall));
  auto arm = [&](bool tall) {
    return [&, tall](OpBuilder &, Location) {
      scf::YieldOp::create(b, choose(tall).value);
    };
  };
  return b.withShape(
      scf::IfOp::create(b, b.test(isTall), arm(true), arm(false)).getResult(0),
      shape);
}

/// Orthonormal columns that begin with the directions of these orthogonal ones.
/// Dividing by their lengths would not do for those that are 0.
static Tensor completeBasis(Lowering &b, const Tensor &columns, Expr count) {
  Reflections reflections = factorByReflections(b, columns);
  Type type = columns.getElementType(), real = getRealType(type);
  return b.map(
      multiplyReflections(b, reflections, count), type, [&](ValueRange x) {
        Scalars at = b.getCounters(3);
        // Past the last column, either sign will do.
        Value j =
            arith::MinSIOp::create(b, at[2], b.index(columns.shape[2] - 1));
        Value sign = math::CopySignOp::create(
            b, b.real(real, 1),
            b.convert(b.at(reflections.packed, {at[0], j, j}), type, real));
        return b.multiply(x[0], b.convert(sign, real, type));
      });
}

void lowering::lowerLapackSingularValues(Lowering &b, Operation *op) {
  if (!checkRoutine(b, op, "m", "mrmmi"))
    return;
  std::optional<int64_t> mode = stablehlo::getIntegerOption(op, "mode");
  if (mode != 'A' && mode != 'S' && mode != 'N')
    return b.refuse(op, "its mode must be A, S or N");
  Tensor given = getMatrices(b, op->getOperand(0));
  if (replaceIfEmpty(b, op, given))
    return;
  auto [a, scales] = normalize(b, given);
  Expr batch = a.shape[0], m = a.shape[1], n = a.shape[2];
  Expr few = b.simplify(min(m, n)), many = b.simplify(max(m, n));

  Tensor tall = orient(b, a, a, a, {batch, many, few});
  auto [rows, turn, status] = orthogonalize(b, getAdjoint(b, tall));
  Tensor values = b.map(
      sumSquares(b, rows, 2), getRealType(a.getElementType()),
      [&](ValueRange x) -> Value { return math::SqrtOp::create(b, x[0]); });
  sortRows(b, Predicate::sgt, values, {&rows, &turn});
  replaceReshaped(b, op->getResult(0), given);
  replaceReshaped(b, op->getResult(1), rescale(b, values, scales));
  replaceReshaped(b, op->getResult(4), status);
  if (mode == 'N') {
    for (Value unused : op->getResults().slice(2, 2))
      b.replace(unused, b.zeros(b.getShape(unused), a.getElementType()));
    return;
  }

  bool isFull = mode == 'A';
  Tensor basis = completeBasis(b, getAdjoint(b, rows), isFull ? many : few);
  replaceReshaped(b, op->getResult(2),
                  orient(b, a, basis, turn, {batch, m, isFull ? m : few}));
  replaceReshaped(b, op->getResult(3),
                  orient(b, a, turn, basis, {batch, isFull ? n : few, n}));
}
