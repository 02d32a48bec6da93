//===- Sort.cpp - Sorting and top-k ---------------------------------------===//
//
// IREE's own sort takes quadratic time on a CPU. This is Batcher's bitonic
// network, in the form whose comparators all point the same way, which
// therefore sorts any length: a place past the end counts as the largest.
//
//   for (run = 2; run/2 < n; run *= 2)
//     for (gap = run/2; gap > 0; gap /= 2)
//       order each place i with i ^ (gap == run/2 ? run - 1 : gap)
//
// The two loops run on the host, and each step is one parallel loop nest. What
// moves is the permutation. Ties go to the earlier element, so it is stable.
//
//===----------------------------------------------------------------------===//

#include "shapewright/dialect/Geometry.h"
#include "shapewright/dialect/Stablehlo.h"
#include "transforms/iree/Families.h"

#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace shapewright;
using namespace shapewright::lowering;

static Scalars moveTo(ValueRange position, int64_t axis, Value place) {
  Scalars moved(position);
  moved[axis] = place;
  return moved;
}

static Value readAt(Lowering &b, const Tensor &input, ValueRange position,
                    int64_t axis, Value origin) {
  return b.at(input,
              moveTo(position, axis, b.toIndex(origin, origin.getType())));
}

/// Orders each place with the one that differs from it by `flip`.
static Tensor exchange(Lowering &b, const Tensor &order,
                       ArrayRef<Tensor> inputs, int64_t axis, Value flip,
                       Precedes precedes) {
  return b.generate(order.shape, order.getElementType(), [&](ValueRange at) {
    Value partner = arith::XOrIOp::create(b, at[axis], flip);
    partner =
        b.select(b.compare(Predicate::slt, partner, b.index(order.shape[axis])),
                 partner, at[axis]);
    Value own = b.at(order, at), other = b.at(order, moveTo(at, axis, partner));
    Value earlier = arith::MinSIOp::create(b, own, other);
    Value later = arith::MaxSIOp::create(b, own, other);
    Scalars pairs;
    for (const Tensor &input : inputs)
      for (Value origin : {later, earlier})
        pairs.push_back(readAt(b, input, at, axis, origin));
    Value isFirst = b.compare(Predicate::slt, at[axis], partner);
    return b.select(b.compare(Predicate::eq, precedes(pairs), isFirst), later,
                    earlier);
  });
}

Tensor lowering::findOrder(Lowering &b, ArrayRef<Tensor> inputs, int64_t axis,
                           Precedes precedes) {
  Shape shape = inputs.front().shape;
  Tensor order = b.generate(shape, b.getI32Type(), [&](ValueRange at) {
    return b.convert(at[axis], b.getIndexType(), b.getI32Type());
  });
  Value one = b.index(1), length = b.index(shape[axis]);
  // The loop carries half of `run`, and `gap`.
  Scalars initial{order.value, one, one};
  auto loop = scf::WhileOp::create(
      b, ValueRange(initial).getTypes(), initial,
      [&](OpBuilder &, Location, ValueRange state) {
        scf::ConditionOp::create(b, b.compare(Predicate::slt, state[1], length),
                                 state);
      },
      [&](OpBuilder &, Location, ValueRange state) {
        Value half = state[1], gap = state[2], run = b.add(half, half);
        Value flip = b.select(b.compare(Predicate::eq, gap, half),
                              b.subtract(run, one), gap);
        Tensor next =
            exchange(b, {state[0], shape}, inputs, axis, flip, precedes);
        Value isMerged = b.compare(Predicate::eq, gap, one);
        Value halved = arith::ShRUIOp::create(b, gap, one);
        scf::YieldOp::create(b,
                             Scalars{next.value, b.select(isMerged, run, half),
                                     b.select(isMerged, run, halved)});
      });
  return {loop.getResult(0), shape};
}

Tensor lowering::arrange(Lowering &b, const Tensor &input, const Tensor &order,
                         int64_t axis) {
  return b.map(order, input.getElementType(), [&](ValueRange origin) {
    return readAt(b, input, b.getCounters(order.getRank()), axis, origin[0]);
  });
}

/// Sorts the leading operands, and keeps as much as the results hold.
static void sortOperands(Lowering &b, Operation *op, int64_t axis,
                         Region &comparator) {
  Tensors inputs = b.get(op->getOperands().take_front(op->getNumResults()));
  Tensor order = findOrder(b, inputs, axis, [&](ValueRange pairs) {
    return b.apply(comparator, pairs)[0];
  });
  order = b.sliceAxis(order, axis, 0, b.getShape(op->getResult(0))[axis]);
  for (auto [result, input] : llvm::zip_equal(op->getResults(), inputs))
    b.replace(result, arrange(b, input, order, axis));
}

void lowering::lowerSort(Lowering &b, Operation *op) {
  auto sort = cast<stablehlo::SortOp>(op);
  int64_t axis = sort.getDimension();
  if (axis < 0)
    axis += std::ssize(b.getShape(op->getOperand(0)));
  sortOperands(b, op, axis, sort.getComparator());
}

void lowering::lowerApproximateTopK(Lowering &b, Operation *op) {
  size_t count = op->getNumResults();
  std::optional<int64_t> axis =
      stablehlo::getIntegerOption(op, "reduction_dim");
  if (!count || op->getNumOperands() < count || !axis || *axis < 0 ||
      *axis >= std::ssize(b.getShape(op->getOperand(0))))
    return b.refuse(op, "it must say which axis of its operands to search");
  if (Region *comparator = getCalledBody(b, op, 2 * count, 1))
    sortOperands(b, op, *axis, *comparator);
}

void lowering::lowerTopK(Lowering &b, Operation *op) {
  if (!op->getNumOperands() || op->getNumResults() != 2 ||
      b.getShape(op->getResult(0)).empty())
    return b.refuse(op, "it must take a tensor, and give values and indices");
  Type type = getElementTypeOrSelf(op->getOperand(0));
  if (isa<ComplexType>(type))
    return b.refuse(op, "complex numbers have no order");
  Tensor input = b.get(op->getOperand(0));
  int64_t axis = input.getRank() - 1;
  Tensor order = findOrder(b, input, axis, [&](ValueRange pair) {
    if (isa<FloatType>(type))
      return b.compareTotally(Predicate::sgt, pair[0], pair[1]);
    return b.compare(isUnsigned(type) ? Predicate::ugt : Predicate::sgt,
                     pair[0], pair[1]);
  });
  order = b.sliceAxis(order, axis, 0, b.getShape(op->getResult(0)).back());
  b.replace(op->getResults(), {arrange(b, input, order, axis), order});
}
