//===- Products.cpp - Dot products and einsums ----------------------------===//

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

namespace {
/// An operand, and the loop that each of its axes runs along. The result's axes
/// are the first loops.
struct Factor {
  Value old;
  Axes loops;
};
} // namespace

static void multiplyOut(Lowering &b, Value result, ArrayRef<Factor> factors) {
  Type type = getElementTypeOrSelf(result), sumType = getAccumulatorType(type);
  Shape shape = b.getShape(result);
  SmallVector<Access, 2> accesses;
  bool isEmpty = false;
  for (const Factor &factor : factors) {
    Tensor operand = b.getReduced(factor.old);
    isEmpty |= llvm::is_contained(operand.shape, 0);
    accesses.push_back(b.along(
        b.convertAll(operand, getElementTypeOrSelf(factor.old), sumType),
        factor.loops));
  }
  Tensor sum = b.zeros(shape, getSignless(sumType));
  if (!isEmpty && accesses.size() == 2)
    sum = b.contract(accesses[0], accesses[1], sum);
  else if (!isEmpty)
    sum = b.generic(accesses, sum, [&](ValueRange elements) {
      return Scalars{b.add(elements[1], elements[0])};
    })[0];
  b.replace(result, b.convertAll(sum, sumType, type));
}

void lowering::lowerDot(Lowering &b, Operation *op) {
  Value lhs = op->getOperand(0), rhs = op->getOperand(1);
  Factor left{lhs, Axes(b.getShape(lhs).size())};
  Factor right{rhs, Axes(b.getShape(rhs).size())};
  int64_t last = std::ssize(left.loops) - 1, first = 0;
  rules::Contraction axes{.lhsContracted = last, .rhsContracted = first};
  if (auto general = dyn_cast<stablehlo::DotGeneralOp>(op))
    axes = stablehlo::getContraction(general.getDotDimensionNumbers());

  int64_t loop = 0;
  auto share = [&](AxesRef lhsAxes, AxesRef rhsAxes) {
    for (auto [lhsAxis, rhsAxis] : llvm::zip_equal(lhsAxes, rhsAxes))
      left.loops[lhsAxis] = right.loops[rhsAxis] = loop++;
  };
  auto addFree = [&](Axes &loops, AxesRef batch, AxesRef contracted) {
    for (int64_t axis :
         rules::getOtherAxes(std::ssize(loops), batch, contracted))
      loops[axis] = loop++;
  };
  share(axes.lhsBatch, axes.rhsBatch);
  addFree(left.loops, axes.lhsBatch, axes.lhsContracted);
  addFree(right.loops, axes.rhsBatch, axes.rhsContracted);
  share(axes.lhsContracted, axes.rhsContracted);
  multiplyOut(b, op->getResult(0), {left, right});
}

void lowering::lowerEinsum(Lowering &b, Operation *op) {
  std::string equation = op->getAttrOfType<StringAttr>("einsum_config").str();
  llvm::erase(equation, ' ');
  if (!StringRef(equation).contains("->") || StringRef(equation).contains('.'))
    return b.refuse(op, "its equation must spell out every axis, of the result "
                        "too");
  auto [inputs, output] = StringRef(equation).split("->");
  std::string letters = output.str();
  SmallVector<Factor, 2> factors;
  for (Value old : op->getOperands()) {
    StringRef term;
    std::tie(term, inputs) = inputs.split(',');
    Factor &factor = factors.emplace_back(Factor{old});
    for (char letter : term) {
      if (!llvm::is_contained(letters, letter))
        letters += letter;
      factor.loops.push_back(int64_t(letters.find(letter)));
    }
  }
  multiplyOut(b, op->getResult(0), factors);
}
