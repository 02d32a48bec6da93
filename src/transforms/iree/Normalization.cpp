//===- Normalization.cpp - Batch normalisation ----------------------------===//

#include "shapewright/dialect/Stablehlo.h"
#include "transforms/iree/Families.h"

#include "mlir/Dialect/Math/IR/Math.h"

using namespace mlir;
using namespace shapewright;
using namespace shapewright::lowering;

namespace {
/// Loop nests over whole tensors and over vectors with one entry per feature.
/// A body takes an element of each of the former, then of the latter.
class Normalizer {
public:
  using Body = TensorBuilder::ScalarBody;

  Normalizer(Lowering &b, Operation *op)
      : b(b), x(b.getReduced(op->getOperand(0))), type(x.getElementType()),
        feature(op->getAttrOfType<IntegerAttr>("feature_index").getInt()),
        others(rules::getOtherAxes(x.getRank(), feature)),
        epsilon(op->getAttrOfType<FloatAttr>("epsilon").getValueAsDouble()) {}

  Tensor normalize(const Tensor &scale, const Tensor &offset,
                   const Tensor &mean, const Tensor &variance);
  Tensors train(const Tensor &scale, const Tensor &offset);
  Tensors differentiate(const Tensor &scale, const Tensor &mean,
                        const Tensor &variance, const Tensor &gradient);

private:
  Tensors run(ArrayRef<Tensor> whole, ArrayRef<Tensor> vectors, AxesRef loops,
              const Tensor &output, TensorBuilder::Body body);
  Tensor map(ArrayRef<Tensor> whole, ArrayRef<Tensor> vectors, Body body);
  Tensor sum(ArrayRef<Tensor> whole, ArrayRef<Tensor> vectors, Body body);
  /// A sum, over the number of its terms.
  Value average(Value total);
  Value divideByDeviation(Value value, Value variance);

  Lowering &b;
  Tensor x;
  Type type;
  int64_t feature;
  Axes others;
  double epsilon;
};
} // namespace

Tensors Normalizer::run(ArrayRef<Tensor> whole, ArrayRef<Tensor> vectors,
                        AxesRef loops, const Tensor &output,
                        TensorBuilder::Body body) {
  SmallVector<Access> inputs;
  for (const Tensor &tensor : whole)
    inputs.push_back(b.along(tensor, loops));
  for (const Tensor &vector : vectors)
    inputs.push_back(b.along(vector, loops[feature]));
  return b.generic(inputs, output, body);
}

Tensor Normalizer::map(ArrayRef<Tensor> whole, ArrayRef<Tensor> vectors,
                       Body body) {
  return run(whole, vectors, getAxisRange(0, x.getRank()),
             b.empty(x.shape, type),
             [&](ValueRange elements) { return Scalars{body(elements)}; })[0];
}

Tensor Normalizer::sum(ArrayRef<Tensor> whole, ArrayRef<Tensor> vectors,
                       Body body) {
  Axes loops = getAxisRange(1, x.getRank());
  loops.insert(loops.begin() + feature, 0);
  return run(whole, vectors, loops, b.zeros(x.shape[feature], type),
             [&](ValueRange elements) {
               return Scalars{b.add(elements.back(), body(elements))};
             })[0];
}

Value Normalizer::average(Value total) {
  Value count = b.index(sym::product(rules::getSizesAt(x.shape, others)));
  return b.divide(total, b.convert(count, b.getIndexType(), type));
}

Value Normalizer::divideByDeviation(Value value, Value variance) {
  return b.divide(
      value, math::SqrtOp::create(b, b.add(variance, b.real(type, epsilon))));
}

Tensor Normalizer::normalize(const Tensor &scale, const Tensor &offset,
                             const Tensor &mean, const Tensor &variance) {
  return map(x, {mean, variance, scale, offset}, [&](ValueRange e) {
    Value standard = divideByDeviation(b.subtract(e[0], e[1]), e[2]);
    return b.add(b.multiply(standard, e[3]), e[4]);
  });
}

Tensors Normalizer::train(const Tensor &scale, const Tensor &offset) {
  auto averageAll = [&](const Tensor &totals) {
    return b.map(totals, type, [&](ValueRange e) { return average(e[0]); });
  };
  Tensor mean = averageAll(sum(x, {}, [](ValueRange e) { return e[0]; }));
  Tensor variance = averageAll(sum(x, mean, [&](ValueRange e) {
    Value centred = b.subtract(e[0], e[1]);
    return b.multiply(centred, centred);
  }));
  return {normalize(scale, offset, mean, variance), mean, variance};
}

Tensors Normalizer::differentiate(const Tensor &scale, const Tensor &mean,
                                  const Tensor &variance,
                                  const Tensor &gradient) {
  Tensor standard = map(x, {mean, variance}, [&](ValueRange e) {
    return divideByDeviation(b.subtract(e[0], e[1]), e[2]);
  });
  Tensor byOffset = sum(gradient, {}, [](ValueRange e) { return e[0]; });
  Tensor byScale = sum({gradient, standard}, {},
                       [&](ValueRange e) { return b.multiply(e[0], e[1]); });
  Tensor byOperand =
      map({gradient, standard}, {byOffset, byScale, scale, variance},
          [&](ValueRange e) {
            Value shared = average(b.add(e[2], b.multiply(e[1], e[3])));
            return divideByDeviation(b.multiply(b.subtract(e[0], shared), e[4]),
                                     e[5]);
          });
  return {byOperand, byScale, byOffset};
}

void lowering::lowerBatchNorm(Lowering &b, Operation *op) {
  Normalizer normalizer(b, op);
  Tensors rest = b.get(op->getOperands().drop_front());
  if (isa<stablehlo::BatchNormTrainingOp>(op))
    b.replace(op->getResults(), normalizer.train(rest[0], rest[1]));
  else if (isa<stablehlo::BatchNormGradOp>(op))
    b.replace(op->getResults(),
              normalizer.differentiate(rest[0], rest[1], rest[2],
                                       b.getReduced(op->getOperands().back())));
  else
    b.replace(op->getResult(0),
              normalizer.normalize(rest[0], rest[1], rest[2], rest[3]));
}
