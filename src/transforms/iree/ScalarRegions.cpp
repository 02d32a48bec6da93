//===- ScalarRegions.cpp - Combiners and comparators ----------------------===//
//
// StableHLO writes the body of a reduction on tensors of rank 0. A loop nest
// needs it on scalars.
//
//===----------------------------------------------------------------------===//

#include "shapewright/dialect/Stablehlo.h"
#include "transforms/iree/Lowering.h"

#include "mlir/Dialect/Complex/IR/Complex.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace shapewright;
using namespace shapewright::lowering;
using namespace shapewright::stablehlo;

static Predicate getPredicate(ComparisonDirection direction, bool isUnsigned) {
  switch (direction) {
  case ComparisonDirection::EQ:
    return Predicate::eq;
  case ComparisonDirection::NE:
    return Predicate::ne;
  case ComparisonDirection::GE:
    return isUnsigned ? Predicate::uge : Predicate::sge;
  case ComparisonDirection::GT:
    return isUnsigned ? Predicate::ugt : Predicate::sgt;
  case ComparisonDirection::LE:
    return isUnsigned ? Predicate::ule : Predicate::sle;
  case ComparisonDirection::LT:
    return isUnsigned ? Predicate::ult : Predicate::slt;
  }
  llvm_unreachable("not a direction");
}

template <typename FloatOp, typename SignedOp, typename UnsignedOp>
static Value createOrdered(Lowering &b, Type type, Value lhs, Value rhs) {
  if (isa<FloatType>(type))
    return FloatOp::create(b, lhs, rhs);
  if (isUnsigned(type))
    return UnsignedOp::create(b, lhs, rhs);
  return SignedOp::create(b, lhs, rhs);
}

static Value applyToReals(Lowering &b, Operation *op, ValueRange x, Type type) {
  auto max = [&](Value lhs, Value rhs) {
    return createOrdered<arith::MaximumFOp, arith::MaxSIOp, arith::MaxUIOp>(
        b, type, lhs, rhs);
  };
  auto min = [&](Value lhs, Value rhs) {
    return createOrdered<arith::MinimumFOp, arith::MinSIOp, arith::MinUIOp>(
        b, type, lhs, rhs);
  };
  return llvm::TypeSwitch<Operation *, Value>(op)
      .Case([&](MaxOp) { return max(x[0], x[1]); })
      .Case([&](MinOp) { return min(x[0], x[1]); })
      .Case([&](ClampOp) { return min(max(x[1], x[0]), x[2]); })
      .Case([&](AndOp) { return b.both(x[0], x[1]); })
      .Case([&](OrOp) { return arith::OrIOp::create(b, x[0], x[1]); })
      .Case([&](XorOp) { return arith::XOrIOp::create(b, x[0], x[1]); })
      .Case([&](NotOp) {
        return arith::XOrIOp::create(b, x[0], b.integer(x[0].getType(), -1));
      })
      .Case([&](CompareOp compare) {
        Predicate predicate =
            getPredicate(compare.getComparisonDirection(), isUnsigned(type));
        return compare.getCompareType() == ComparisonType::TOTALORDER
                   ? b.compareTotally(predicate, x[0], x[1])
                   : b.compare(predicate, x[0], x[1]);
      })
      .Default(Value());
}

static Value applyToFloats(Lowering &b, Operation *op, ValueRange x) {
  return llvm::TypeSwitch<Operation *, Value>(op)
      .Case([&](DivOp) { return b.divide(x[0], x[1]); })
      .Case([&](NegOp) { return arith::NegFOp::create(b, x[0]); })
      .Case([&](AbsOp) { return math::AbsFOp::create(b, x[0]); })
      .Case([&](SqrtOp) { return math::SqrtOp::create(b, x[0]); })
      .Case([&](PowOp) { return math::PowFOp::create(b, x[0], x[1]); })
      .Case([&](ExpOp) { return math::ExpOp::create(b, x[0]); })
      .Case([&](LogOp) { return math::LogOp::create(b, x[0]); })
      .Case([&](Log1pOp) { return math::Log1pOp::create(b, x[0]); })
      .Default(Value());
}

Value Lowering::applyScalar(Operation *op, ValueRange x) {
  if (x.empty())
    return {};
  Type type = getElementTypeOrSelf(op->getOperands().back());
  Type result = getElementTypeOrSelf(op->getResult(0));
  return llvm::TypeSwitch<Operation *, Value>(op)
      .Case<ReshapeOp, BroadcastInDimOp>([&](auto) { return x[0]; })
      .Case([&](AddOp) { return add(x[0], x[1]); })
      .Case([&](SubtractOp) { return subtract(x[0], x[1]); })
      .Case([&](MulOp) { return multiply(x[0], x[1]); })
      .Case([&](SelectOp) { return select(x[0], x[1], x[2]); })
      .Case<ConvertOp, RealOp>(
          [&](auto) { return convert(x[0], type, result); })
      .Default([&](Operation *) -> Value {
        if (isa<ComplexType>(type))
          return isa<ImagOp>(op) ? complex::ImOp::create(*this, x[0]) : Value();
        Value value = applyToReals(*this, op, x, type);
        return value || !isa<FloatType>(type) ? value
                                              : applyToFloats(*this, op, x);
      });
}

/// Leaves the op to IREE, which takes tensors of rank 0 inside a loop nest.
static Value embed(Lowering &b, Operation *op, ValueRange operands) {
  IRMapping wrapped;
  for (auto [old, scalar] : llvm::zip(op->getOperands(), operands))
    wrapped.map(old,
                b.withSign(b.wrap(scalar).value, getElementTypeOrSelf(old)));
  Value result = b.clone(*op, wrapped)->getResult(0);
  result.setType(getTensorType({}, getElementTypeOrSelf(result)));
  return b.at({b.withoutSign(result)}, {});
}

static bool hasOneElement(Type type) {
  auto tensor = dyn_cast<RankedTensorType>(type);
  return tensor && tensor.hasStaticShape() && tensor.getNumElements() == 1;
}

Scalars Lowering::apply(Region &region, ValueRange arguments) {
  Block &block = region.front();
  IRMapping scalars;
  scalars.map(block.getArguments(), arguments);
  auto getScalars = [&](ValueRange values) {
    return llvm::map_to_vector<4>(values, [&](Value old) {
      return scalars.contains(old) ? scalars.lookup(old) : unwrap(get(old));
    });
  };

  for (Operation &op : block.without_terminator()) {
    if (op.getNumResults() != 1 || op.getNumRegions() ||
        !isMemoryEffectFree(&op) || !hasOneElement(op.getResult(0).getType()) ||
        !llvm::all_of(op.getOperandTypes(), hasOneElement)) {
      refuse(&op, "a combiner or comparator must compute on single elements");
      return llvm::map_to_vector<4>(block.back().getOperands(), [&](Value old) {
        return zero(getSignless(getElementTypeOrSelf(old)));
      });
    }
    Scalars operands = getScalars(op.getOperands());
    SplatElementsAttr splat;
    Value result =
        matchPattern(&op, m_Constant(&splat))
            ? constant(splat.getSplatValue<Attribute>(), splat.getElementType())
            : applyScalar(&op, operands);
    scalars.map(op.getResult(0), result ? result : embed(*this, &op, operands));
  }
  return getScalars(block.back().getOperands());
}
