//===- Windows.cpp - Reductions over sliding windows ----------------------===//

#include "shapewright/dialect/Geometry.h"
#include "shapewright/dialect/Stablehlo.h"
#include "transforms/iree/Families.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "mlir/IR/Matchers.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace shapewright;
using namespace shapewright::lowering;
using rules::WindowAxis;

Tensors lowering::promote(Lowering &b, ValueRange operands, Region &region) {
  Tensors tensors;
  for (auto [old, argument] : llvm::zip(operands, region.getArguments()))
    tensors.push_back(b.convertAll(b.getReduced(old), getElementTypeOrSelf(old),
                                   getElementTypeOrSelf(argument)));
  return tensors;
}

Tensor lowering::padForWindow(Lowering &b, const Tensor &input,
                              const Tensor &filler, ArrayRef<WindowAxis> window,
                              int64_t firstAxis) {
  Shape low(input.getRank(), 0), high = low, interior = low;
  for (auto [i, axis] : llvm::enumerate(window)) {
    low[firstAxis + i] = axis.padLow;
    high[firstAxis + i] = axis.padHigh;
    interior[firstAxis + i] = axis.inputDilation - 1;
  }
  return b.pad(input, filler, low, high, interior);
}

void lowering::keepReduce(Lowering &b, Operation *op) {
  b.keep(op, llvm::map_to_vector<2>(op->getOperands(), [&](Value old) {
           return b.getReduced(old);
         }));
}

bool lowering::suitsPoolingKernel(ShapeRef shape, ArrayRef<WindowAxis> window) {
  constexpr int64_t kMinChannels = 8;
  auto isFixed = [](const WindowAxis &axis) {
    return axis.size.getConstant().value_or(0) > 1 &&
           axis.stride.isConstant() && axis.windowDilation.isConstant();
  };
  return shape.size() == 4 && window.size() == 2 &&
         llvm::all_of(window, isFixed) &&
         shape[3].getConstant().value_or(0) >= kMinChannels && shape[1] != 1 &&
         shape[2] != 1;
}

/// Takes what has been gathered so far, an element of each input, and where
/// that lies. Gives what is gathered then.
using Fold = function_ref<Scalars(ValueRange, ValueRange, ValueRange)>;

static Scalars getPlace(Lowering &b, ArrayRef<WindowAxis> window,
                        ValueRange taps) {
  Scalars place;
  for (auto [axis, counter, tap] :
       llvm::zip(window, b.getCounters(std::ssize(window)), taps))
    place.push_back(b.add(b.multiply(counter, b.index(axis.stride)),
                          b.multiply(tap, b.index(axis.windowDilation))));
  return place;
}

/// A small window is an elementwise op on one shifted slice for each tap.
static Tensors foldSlices(Lowering &b, ArrayRef<Tensor> inputs,
                          ArrayRef<WindowAxis> window, ArrayRef<Tensor> initial,
                          Fold fold) {
  ShapeRef shape = initial.front().shape;
  Axes sizes;
  Shape strides;
  for (const WindowAxis &axis : window) {
    sizes.push_back(*axis.size.getConstant());
    strides.push_back(axis.stride);
  }
  SmallVector<Access> accesses;
  Tensors outputs;
  for (const Tensor &start : initial) {
    accesses.push_back(b.along(start));
    outputs.push_back(b.empty(shape, start.getElementType()));
  }
  SmallVector<SmallVector<int64_t>> taps;
  for (int64_t i = 0; i < computeProduct(sizes); ++i) {
    Shape offsets;
    for (auto [axis, tap] : llvm::zip(
             window, taps.emplace_back(delinearize(i, computeStrides(sizes)))))
      offsets.push_back(tap * axis.windowDilation);
    for (const Tensor &input : inputs)
      accesses.push_back(b.along(b.slice(input, offsets, shape, strides)));
  }
  return b.generic(accesses, outputs, [&](ValueRange elements) {
    Scalars gathered(elements.take_front(initial.size()));
    for (auto [i, tap] : llvm::enumerate(taps)) {
      Scalars at =
          llvm::map_to_vector<4>(tap, [&](int64_t t) { return b.index(t); });
      gathered = fold(
          gathered,
          elements.slice(initial.size() + i * inputs.size(), inputs.size()),
          getPlace(b, window, at));
    }
    return gathered;
  });
}

/// A loop nest that reduces over the taps.
static Tensors foldTaps(Lowering &b, ArrayRef<Tensor> inputs,
                        ArrayRef<WindowAxis> window, ArrayRef<Tensor> initial,
                        bool isAffine, Fold fold) {
  int64_t rank = std::ssize(window), numLoops = rank;
  Shape sizes;
  Axes tapLoops;
  for (const WindowAxis &axis : window) {
    tapLoops.push_back(axis.size == 1 ? -1 : numLoops++);
    if (axis.size != 1)
      sizes.push_back(axis.size);
  }
  SmallVector<Access> accesses;
  if (isAffine) {
    Access &input = accesses.emplace_back(b.along(inputs.front()));
    for (auto [axis, at, loop] : llvm::zip(window, input.position, tapLoops))
      if (loop >= 0)
        at = at * *axis.stride.getConstant() +
             b.getAffineDimExpr(loop) * *axis.windowDilation.getConstant();
  }
  // This operand only gives the inner loops their bounds.
  accesses.push_back(b.along(b.empty(sizes, inputs.front().getElementType()),
                             getAxisRange(rank, numLoops)));

  return b.generic(accesses, initial, [&](ValueRange arguments) {
    Scalars counters = b.getCounters(numLoops), taps, elements;
    for (int64_t loop : tapLoops)
      taps.push_back(loop < 0 ? b.index(0) : counters[loop]);
    Scalars place = getPlace(b, window, taps);
    for (const Tensor &input : inputs)
      elements.push_back(isAffine ? arguments[0] : b.at(input, place));
    return fold(arguments.take_back(initial.size()), elements, place);
  });
}

/// Folds each window of the padded inputs, in row-major order, into `initial`.
static Tensors foldWindows(Lowering &b, ArrayRef<Tensor> inputs,
                           ArrayRef<WindowAxis> window,
                           ArrayRef<Tensor> initial, Fold fold) {
  constexpr int64_t kMaxSlices = 16;
  const Tensor &first = initial.front();
  if (llvm::is_contained(first.shape, 0))
    return Tensors(initial);
  auto isPlain = [](const WindowAxis &axis) {
    return axis.size == 1 && axis.stride == 1;
  };
  bool isPooling = window.size() == 4 && isPlain(window.front()) &&
                   isPlain(window.back()) && initial.size() == 1 &&
                   first.value.getDefiningOp<linalg::FillOp>() &&
                   suitsPoolingKernel(first.shape, window.slice(1, 2));
  Expr numSlices = std::ssize(inputs);
  for (const WindowAxis &axis : window)
    numSlices *= axis.size;
  if (!isPooling && numSlices.getConstant().value_or(INT64_MAX) <= kMaxSlices)
    return foldSlices(b, inputs, window, initial, fold);
  return foldTaps(b, inputs, window, initial, isPooling, fold);
}

//===----------------------------------------------------------------------===//
// reduce_window
//===----------------------------------------------------------------------===//

namespace {
/// A window that reaches from each element to one end of an axis.
struct Cumulation {
  int64_t axis;
  bool isReversed;
};
} // namespace

static std::optional<Cumulation> matchCumulation(Lowering &b, ShapeRef shape,
                                                 ArrayRef<WindowAxis> window) {
  std::optional<Cumulation> found;
  for (auto [i, axis] : llvm::enumerate(window)) {
    if (axis.stride != 1 || axis.inputDilation != 1 || axis.windowDilation != 1)
      return std::nullopt;
    if (axis.size == 1 && axis.padLow == 0 && axis.padHigh == 0)
      continue;
    if (found || !b.proves(ge(axis.size, shape[i])) ||
        (axis.padLow != 0 && axis.padHigh != 0) ||
        !b.proves(eq(axis.padLow + axis.padHigh, axis.size - 1)))
      return std::nullopt;
    found = {int64_t(i), axis.padLow == 0};
  }
  return found;
}

/// Whether folding the initial value in once is as good as once for each
/// element of padding. The specification asks that of a reducer, but programs
/// do start sums and products from other numbers.
static bool absorbsRepeats(Region &reducer, Value initial) {
  Operation *last = reducer.front().back().getOperand(0).getDefiningOp();
  bool isOneOp = last == &reducer.front().front();
  if (isOneOp && isa<stablehlo::AddOp, stablehlo::XorOp>(last))
    return matchPattern(initial, m_Zero()) ||
           matchPattern(initial, m_AnyZeroFloat());
  if (isOneOp && isa<stablehlo::MulOp>(last))
    return matchPattern(initial, m_One()) ||
           matchPattern(initial, m_OneFloat());
  return true;
}

static std::optional<Tensor> cumulate(Lowering &b, const Tensor &input,
                                      const Tensor &initial,
                                      Cumulation cumulation, Region &reducer) {
  // IREE keeps a tile of running totals on the stack, so they get one axis.
  Axes order = rules::getOtherAxes(input.getRank(), cumulation.axis);
  Expr length = input.shape[cumulation.axis];
  Expr count = sym::product(rules::getSizesAt(input.shape, order));
  order.push_back(cumulation.axis);
  Axes reversed(cumulation.isReversed, 1);
  Tensor moved = b.transpose(input, order);
  Tensor lines = b.reverse(b.reshape(moved, {count, length}), reversed);

  Type element = input.getElementType();
  // IREE cannot scan booleans.
  Type held = element.isInteger(1) ? b.getI8Type() : element;
  lines = b.convertAll(lines, element, held);
  auto combine = [&](Value sum, Value next) {
    return b.apply(reducer, {sum, b.convert(next, held, element)})[0];
  };
  std::optional<Tensor> scanned = b.createExtension(
      "scan", b.materialize(lines).value,
      {b.empty(lines.shape, held), b.empty(count, held)},
      {{"dimension", b.getI64IntegerAttr(1)},
       {"inclusive", b.getBoolAttr(true)}},
      [&](ValueRange pair) {
        return b.convert(combine(b.convert(pair[0], held, element), pair[1]),
                         element, held);
      });
  if (!scanned)
    return std::nullopt;
  Tensor totals = b.map(
      b.reverse(b.materialize(*scanned), reversed), element,
      [&](ValueRange total) { return combine(b.unwrap(initial), total[0]); });
  return b.transpose(b.reshape(totals, moved.shape),
                     invertPermutationVector(order));
}

void lowering::lowerReduceWindow(Lowering &b, Operation *op) {
  size_t count = op->getNumResults();
  Region *reducer = op->getNumRegions()
                        ? &op->getRegion(0)
                        : getCalledBody(b, op, 2 * count, count);
  if (!reducer)
    return;
  if (llvm::any_of(op->getOperands().slice(count, count),
                   [&](Value start) { return !b.getShape(start).empty(); }))
    return b.refuse(op, "its reducer must work on scalars");
  Tensors inputs = promote(b, op->getOperands().take_front(count), *reducer);
  Tensors initial = promote(b, op->getOperands().slice(count, count), *reducer);
  // IREE fuses a conversion into the pool, and then puts it on the stack.
  for (auto [input, old] : llvm::zip(inputs, op->getOperands()))
    if (old.getDefiningOp<stablehlo::ConvertOp>() && !input.shape.empty())
      input = b.materialize(input);
  rules::Window window = b.getWindow(op);
  Shape shape = b.getShape(op->getResult(0));

  if (count == 1 && !llvm::is_contained(shape, 0) &&
      absorbsRepeats(*reducer, b.unwrap(initial[0])))
    if (auto cumulation = matchCumulation(b, inputs[0].shape, window))
      if (auto totals =
              cumulate(b, inputs[0], initial[0], *cumulation, *reducer))
        return b.replace(op->getResult(0), *totals);

  Tensors outputs;
  for (auto [input, filler] : llvm::zip_equal(inputs, initial)) {
    input = padForWindow(b, input, filler, window);
    outputs.push_back(b.broadcast(filler, shape));
  }
  b.replace(op->getResults(),
            foldWindows(b, inputs, window, outputs,
                        [&](ValueRange sums, ValueRange elements, ValueRange) {
                          Scalars arguments(sums);
                          llvm::append_range(arguments, elements);
                          return b.apply(*reducer, arguments);
                        }));
}

//===----------------------------------------------------------------------===//
// select_and_scatter
//===----------------------------------------------------------------------===//

void lowering::lowerSelectAndScatter(Lowering &b, Operation *op) {
  auto select = cast<stablehlo::SelectAndScatterOp>(op);
  Tensor operand = b.get(select.getOperand());
  Tensor source = promote(b, select.getSource(), select.getScatter())[0];
  Tensor initial = promote(b, select.getInitValue(), select.getScatter())[0];
  rules::Window window = b.getWindow(op);
  Value zero = b.zero(operand.getElementType());
  Type i64 = b.getI64Type();

  // Each window keeps its choice so far, and where that lies in the flattened
  // operand. Padding is never chosen.
  auto choose = [&](ValueRange best, ValueRange element, ValueRange padded) {
    Value place = b.index(0), isInside = b.test(Cond::always());
    for (auto [axis, size, at] :
         llvm::zip_equal(window, operand.shape, padded)) {
      Value own = b.subtract(at, b.index(axis.padLow));
      if (axis.padLow != 0 || axis.padHigh != 0)
        isInside =
            b.both(isInside, b.compare(Predicate::ult, own, b.index(size)));
      place = b.add(b.multiply(place, b.index(size)), own);
    }
    Value stays = b.both(b.compare(Predicate::sge, best[1], b.zero(i64)),
                         b.apply(select.getSelect(), {best[0], element[0]})[0]);
    Value wins = b.select(stays, b.test(Cond::never()), isInside);
    return Scalars{
        b.select(wins, element[0], best[0]),
        b.select(wins, b.convert(place, b.getIndexType(), i64), best[1])};
  };
  Tensor chosen = foldWindows(
      b, padForWindow(b, operand, b.wrap(zero), window), window,
      {b.fill(source.shape, zero), b.fill(source.shape, b.integer(i64, -1))},
      choose)[1];

  Expr numWindows = sym::product(source.shape);
  Tensor flat =
      scatterRows(b, b.broadcast(initial, sym::product(operand.shape)),
                  b.reshape(chosen, numWindows), b.reshape(source, numWindows),
                  select.getScatter(),
                  /*areUnique=*/false)[0];
  b.replace(select.getResult(), b.reshape(flat, operand.shape));
}
