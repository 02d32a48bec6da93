//===- Products.cpp - Dot products and einsums ----------------------------===//

#include "dialect/rules/Chlo.h"
#include "rules/Equation.h"
#include "shapewright/dialect/Chlo.h"
#include "shapewright/dialect/Geometry.h"
#include "shapewright/dialect/Stablehlo.h"
#include "transforms/iree/Families.h"

#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace shapewright;
using namespace shapewright::lowering;

Type lowering::getAccumulatorType(Type element) {
  if (!element.isIntOrFloat() || element.getIntOrFloatBitWidth() >= 32)
    return element;
  // Narrow floats would lose precision. Narrow integers come out the same, but
  // IREE takes many times as long to compile their products.
  if (isa<FloatType>(element))
    return Float32Type::get(element.getContext());
  return IntegerType::get(element.getContext(), 32);
}

/// An operand, in the type that its products are summed in.
static Tensor getFactor(Lowering &b, Operation *op, Value old) {
  return b.convertAll(
      b.getReduced(old), getElementTypeOrSelf(old),
      getAccumulatorType(getElementTypeOrSelf(op->getResult(0))));
}

/// The result's axes are the first loops, and the others are summed over.
static void multiplyOut(Lowering &b, Value result, ArrayRef<Access> factors) {
  Type type = getElementTypeOrSelf(result), sumType = getAccumulatorType(type);
  Tensor sum = b.zeros(b.getShape(result), getSignless(sumType));
  bool isEmpty = llvm::any_of(factors, [](const Access &factor) {
    return llvm::is_contained(factor.tensor.shape, 0);
  });
  if (!isEmpty && factors.size() == 2)
    sum = b.contract(factors[0], factors[1], sum);
  else if (!isEmpty)
    sum = b.generic(factors, sum, [&](ValueRange elements) {
      return Scalars{b.add(elements[1], elements[0])};
    })[0];
  b.replace(result, b.convertAll(sum, sumType, type));
}

/// The loop that each axis of the two operands runs along.
static std::pair<Axes, Axes> assignLoops(const Tensor &lhs, const Tensor &rhs,
                                         const rules::Contraction &axes,
                                         int64_t loop = 0) {
  Axes left(lhs.getRank()), right(rhs.getRank());
  auto share = [&](AxesRef lhsAxes, AxesRef rhsAxes) {
    for (auto [lhsAxis, rhsAxis] : llvm::zip_equal(lhsAxes, rhsAxes))
      left[lhsAxis] = right[rhsAxis] = loop++;
  };
  auto addFree = [&](Axes &loops, AxesRef batch, AxesRef contracted) {
    for (int64_t axis :
         rules::getOtherAxes(std::ssize(loops), batch, contracted))
      loops[axis] = loop++;
  };
  share(axes.lhsBatch, axes.rhsBatch);
  addFree(left, axes.lhsBatch, axes.lhsContracted);
  addFree(right, axes.rhsBatch, axes.rhsContracted);
  share(axes.lhsContracted, axes.rhsContracted);
  return {left, right};
}

void lowering::lowerDot(Lowering &b, Operation *op) {
  Tensor lhs = getFactor(b, op, op->getOperand(0));
  Tensor rhs = getFactor(b, op, op->getOperand(1));
  int64_t last = lhs.getRank() - 1, first = 0;
  rules::Contraction axes{.lhsContracted = last, .rhsContracted = first};
  if (auto general = dyn_cast<stablehlo::DotGeneralOp>(op))
    axes = stablehlo::getContraction(general.getDotDimensionNumbers());
  auto [left, right] = assignLoops(lhs, rhs, axes);
  multiplyOut(b, op->getResult(0), {b.along(lhs, left), b.along(rhs, right)});
}

/// The left operand with a last axis for the groups, and zeros outside each.
static Tensor spreadOverGroups(Lowering &b, chlo::RaggedDotOp op,
                               const Tensor &lhs, int64_t ragged) {
  Type i64 = b.getI64Type();
  Tensor sizes = b.convertAll(b.get(op.getGroupSizes()),
                              getElementTypeOrSelf(op.getGroupSizes()), i64);
  int64_t rank = sizes.getRank();
  Axes others = getAxisRange(0, rank - 1);
  others.push_back(rank);
  Tensor starts = b.generic(
      b.along(b.materialize(sizes), others), b.zeros(sizes.shape, i64),
      [&](ValueRange x) {
        Scalars at = b.getCounters(rank + 1);
        Value isEarlier = b.compare(Predicate::slt, at[rank], at[rank - 1]);
        return Scalars{b.add(x[1], b.select(isEarlier, x[0], b.zero(i64)))};
      })[0];

  Axes loops;
  if (rank > 1)
    loops = chlo::getGroupingAxes(op.getRaggedDotDimensionNumbers(),
                                  lhs.getRank(), ragged);
  loops.push_back(lhs.getRank());
  Type type = lhs.getElementType();
  return b.materialize(b.generic(
      {b.along(lhs), b.along(starts, loops), b.along(sizes, loops)},
      b.empty(join({lhs.shape, sizes.shape.back()}), type), [&](ValueRange x) {
        Value place =
            b.convert(b.getCounters(ragged + 1).back(), b.getIndexType(), i64);
        Value isInside =
            b.compare(Predicate::ult, b.subtract(place, x[1]), x[2]);
        return Scalars{b.select(isInside, x[0], b.zero(type))};
      })[0]);
}

void lowering::lowerRaggedDot(Lowering &b, Operation *op) {
  auto dot = cast<chlo::RaggedDotOp>(op);
  auto numbers = dot.getRaggedDotDimensionNumbers();
  Tensor lhs = getFactor(b, op, dot.getLhs());
  Tensor rhs = getFactor(b, op, dot.getRhs());
  int64_t ragged = numbers.getLhsRaggedDimensions().front();
  Axes lhsSummed(numbers.getLhsContractingDimensions());
  Axes rhsSummed(numbers.getRhsContractingDimensions());
  bool isSummed = llvm::is_contained(lhsSummed, ragged);
  bool isBatch = llvm::is_contained(numbers.getLhsBatchingDimensions(), ragged);
  Tensor spread = isBatch ? lhs : spreadOverGroups(b, dot, lhs, ragged);

  // The groups are the result's first axis, or else are summed over.
  if (!isSummed && !isBatch) {
    lhsSummed.push_back(lhs.getRank());
    llvm::append_range(rhsSummed, numbers.getRhsGroupDimensions());
  }
  auto [left, right] =
      assignLoops(isSummed ? lhs : spread, rhs,
                  {numbers.getLhsBatchingDimensions(),
                   numbers.getRhsBatchingDimensions(), lhsSummed, rhsSummed},
                  isSummed ? 1 : 0);
  left.resize(spread.getRank(), 0);
  multiplyOut(b, dot.getResult(), {b.along(spread, left), b.along(rhs, right)});
}

/// A label for each axis: its letter, or under `...` its place from the end,
/// which is negative.
static Axes getLabels(StringRef subscripts, int64_t rank) {
  auto [before, after] = subscripts.split("...");
  Axes labels(before.begin(), before.end());
  labels.append(getAxisRange(std::ssize(before) + std::ssize(after) - rank, 0));
  llvm::append_range(labels, after);
  return labels;
}

void lowering::lowerEinsum(Lowering &b, Operation *op) {
  rules::Equation equation(op->getAttrOfType<StringAttr>("einsum_config"));
  Value result = op->getResult(0);
  Axes resultLabels =
      getLabels(equation.result, std::ssize(b.getShape(result)));
  llvm::SmallSetVector<int64_t, 8> loops(llvm::from_range, resultLabels);
  if (loops.size() < resultLabels.size())
    return b.refuse(op, "its result must not repeat a subscript");

  SmallVector<Axes, 2> labels;
  llvm::SmallDenseMap<int64_t, Expr> hidden;
  for (auto [term, old] : llvm::zip(equation.operands, op->getOperands())) {
    Shape shape = b.getShape(old);
    labels.push_back(getLabels(term, std::ssize(shape)));
    loops.insert_range(labels.back());
    for (auto [label, size] : llvm::zip_equal(labels.back(), shape))
      if (label < 0) {
        Expr &common = hidden.try_emplace(label, size).first->second;
        common = sym::broadcast(common, size);
      }
  }

  SmallVector<Access, 2> factors;
  for (auto [own, old] : llvm::zip(labels, op->getOperands())) {
    Tensor factor = getFactor(b, op, old);
    Shape shape = factor.shape;
    Axes axes;
    for (auto [label, size] : llvm::zip_equal(own, shape)) {
      size = b.simplify(hidden.lookup_or(label, size));
      axes.push_back(llvm::find(loops, label) - loops.begin());
    }
    factors.push_back(b.along(
        b.broadcast(factor, shape, getAxisRange(0, factor.getRank())), axes));
  }
  multiplyOut(b, result, factors);
}
