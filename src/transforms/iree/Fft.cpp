//===- Fft.cpp - Fourier transforms ---------------------------------------===//
//
// Cooley and Tukey's transform, of any length. With `n = r*m`, and `w(k)` the
// rotation by `k/n` of a turn:
//
//   y[p, j]    = sum over i of x[m*i + j] w(m*i*p)      a matrix product
//   X[p + r*q] = the transform over j of y[p, j] w(p*j), at q
//
// Signals are real tensors [batch, part, length], where `part` tells the real
// from the imaginary, so that a complex product is a real contraction.
//
//===----------------------------------------------------------------------===//

#include "shapewright/dialect/Stablehlo.h"
#include "transforms/iree/Families.h"

#include "mlir/Dialect/Complex/IR/Complex.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "mlir/IR/TypeUtilities.h"

#include <numbers>

using namespace mlir;
using namespace shapewright;
using namespace shapewright::lowering;
using stablehlo::FftType;

/// The largest factor that one matrix product takes, unless there is no other.
static constexpr int64_t kMaxRadix = 32;

static int64_t chooseRadix(int64_t length) {
  for (int64_t radix = kMaxRadix; radix > 1; --radix)
    if (length % radix == 0)
      return radix;
  for (int64_t radix = kMaxRadix; radix <= length / radix; ++radix)
    if (length % radix == 0)
      return radix;
  return length;
}

/// [part read, part written, rows, columns]: the rotation by
/// `row*column/period` of a turn, as a real matrix.
static Tensor getRotations(Lowering &b, int64_t rows, int64_t columns,
                           int64_t period, bool isInverse, Type type) {
  double step = (isInverse ? 2 : -2) * std::numbers::pi / double(period);
  return b.generate({2, 2, rows, columns}, type, [&](ValueRange at) {
    Value turns =
        arith::RemUIOp::create(b, b.multiply(at[2], at[3]), b.index(period));
    Value angle = b.multiply(b.convert(turns, b.getIndexType(), type),
                             b.real(type, step));
    Value sine = math::SinOp::create(b, angle);
    Value mixed = b.select(b.compare(Predicate::slt, at[0], at[1]), sine,
                           arith::NegFOp::create(b, sine));
    return b.select(b.compare(Predicate::eq, at[0], at[1]),
                    math::CosOp::create(b, angle), mixed);
  });
}

static Tensor transform(Lowering &b, const Tensor &x, bool isInverse) {
  Expr batch = x.shape[0];
  Type type = x.getElementType();
  int64_t length = *x.shape[2].getConstant();
  int64_t radix = chooseRadix(length), rest = length / radix;
  Tensor matrix = getRotations(b, radix, radix, radix, isInverse, type);
  if (rest == 1)
    return b.contract(b.along(x, {0, 3, 4}), b.along(matrix, {3, 1, 4, 2}),
                      b.zeros(x.shape, type));

  Shape split{batch, 2, radix, rest};
  Tensor y = b.contract(b.along(b.reshape(x, split), {0, 4, 5, 3}),
                        b.along(matrix, {4, 1, 5, 2}), b.zeros(split, type));
  Tensor twiddles = getRotations(b, radix, rest, length, isInverse, type);
  Shape turned{batch, radix, 2, rest};
  y = b.contract(b.along(y, {0, 4, 1, 3}), b.along(twiddles, {4, 2, 1, 3}),
                 b.zeros(turned, type));
  y = transform(b, b.reshape(y, {batch * radix, 2, rest}), isInverse);
  return b.reshape(b.transpose(b.reshape(y, turned), {0, 2, 3, 1}), x.shape);
}

/// Transforms one axis of a tensor whose last axis holds the two parts.
static Tensor transformAxis(Lowering &b, const Tensor &parts, int64_t axis,
                            bool isInverse) {
  Axes order = rules::getOtherAxes(parts.getRank(), axis);
  order.push_back(axis);
  Tensor moved = b.transpose(parts, order);
  ShapeRef shape = moved.shape;
  Tensor flat = b.reshape(
      moved, join({sym::product(shape.drop_back(2)), shape.take_back(2)}));
  return b.transpose(b.reshape(transform(b, flat, isInverse), shape),
                     invertPermutationVector(order));
}

static Tensor splitParts(Lowering &b, const Tensor &x, Type real) {
  Tensor spread =
      b.broadcast(x, join({x.shape, Expr(2)}), getAxisRange(0, x.getRank()));
  return b.map(spread, real, [&](ValueRange number) {
    Value isReal = b.compare(
        Predicate::eq, b.getCounters(spread.getRank()).back(), b.index(0));
    if (number[0].getType() == real)
      return b.select(isReal, number[0], b.zero(real));
    Value re = complex::ReOp::create(b, number[0]);
    return b.select(isReal, re, complex::ImOp::create(b, number[0]));
  });
}

/// The spectrum of a real signal from its first half: `X[n - k] = conj(X[k])`.
static Tensor mirror(Lowering &b, const Tensor &half, int64_t length) {
  int64_t axis = half.getRank() - 2;
  Shape shape = half.shape;
  shape[axis] = length;
  return b.generate(shape, half.getElementType(), [&](ValueRange at) {
    Value isMirrored = b.compare(Predicate::sgt, at[axis], b.index(length / 2));
    Scalars from(at);
    from[axis] =
        b.select(isMirrored, b.subtract(b.index(length), at[axis]), at[axis]);
    Value part = b.at(half, from);
    Value isImaginary = b.compare(Predicate::eq, at.back(), b.index(1));
    return b.select(b.both(isMirrored, isImaginary),
                    arith::NegFOp::create(b, part), part);
  });
}

void lowering::lowerFft(Lowering &b, Operation *op) {
  auto fft = cast<stablehlo::FftOp>(op);
  ArrayRef<int64_t> lengths = fft.getFftLength();
  FftType kind = fft.getFftType();
  bool isInverse = kind == FftType::IFFT || kind == FftType::IRFFT;
  Type type = getElementTypeOrSelf(fft.getResult());
  Type real =
      kind == FftType::IRFFT ? type : cast<ComplexType>(type).getElementType();
  Shape shape = b.getShape(fft.getResult());
  if (llvm::is_contained(shape, 0) || llvm::is_contained(lengths, 0))
    return b.replace(fft.getResult(), b.zeros(shape, type));

  int64_t last = std::ssize(shape) - 1, first = last + 1 - std::ssize(lengths);
  Shape known =
      join({ShapeRef(shape).take_front(first), rules::toShape(lengths)});
  if (kind == FftType::IRFFT)
    known.back() = lengths.back() / 2 + 1;
  Tensor parts =
      splitParts(b, b.withShape(b.get(fft.getOperand()).value, known), real);
  for (int64_t axis = first; axis < last; ++axis)
    parts = transformAxis(b, parts, axis, isInverse);
  if (kind == FftType::IRFFT)
    parts = mirror(b, parts, lengths.back());
  parts = transformAxis(b, parts, last, isInverse);

  double scale = isInverse ? 1 / double(computeProduct(lengths)) : 1;
  b.replace(
      fft.getResult(), b.generate(shape, type, [&](ValueRange at) -> Value {
        auto read = [&](int64_t part) {
          Scalars from(at);
          from.push_back(b.index(part));
          return b.multiply(b.at(parts, from), b.real(real, scale));
        };
        Value re = read(0);
        return type == real ? re
                            : complex::CreateOp::create(b, type, re, read(1));
      }));
}
