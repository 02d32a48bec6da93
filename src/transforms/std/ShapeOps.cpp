//===- ShapeOps.cpp - What each op of the shape dialect becomes -----------===//

#include "transforms/std/ShapeLowering.h"

#include "mlir/Dialect/Shape/IR/Shape.h"
#include "mlir/IR/IRMapping.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace shapewright;
using namespace shapewright::standard;
using arith::CmpIPredicate;

SmallVector<Extents, 2> ShapeLowering::readAll(ValueRange shapes) {
  return llvm::map_to_vector<2>(shapes,
                                [&](Value shape) { return read(shape); });
}

Extents ShapeLowering::readShapeOf(Operation *op) {
  return takingShapeOnly.contains(op) ? read(op->getOperand(0))
                                      : measure(op->getOperand(0));
}

/// The op's own words for its failure, or else ours.
static StringRef getMessage(Operation *op, StringRef ours) {
  auto own = op->getAttrOfType<StringAttr>("error");
  return own ? own.getValue() : ours;
}

//===----------------------------------------------------------------------===//
// Broadcasting and equality
//===----------------------------------------------------------------------===//

SmallVector<Extents, 2> ShapeLowering::align(ValueRange shapes) {
  SmallVector<Extents, 2> all = readAll(shapes);
  Value rank = all.empty() ? index(0) : all.front().rank;
  for (const Extents &shape : all)
    rank = emit<arith::MaxUIOp>(rank, shape.rank);
  for (Extents &shape : all) {
    Value missing = emit<arith::SubIOp>(rank, shape.rank);
    shape = {rank, [this, missing, at = shape.at](Value axis) {
               if (isZeroInteger(missing))
                 return at(axis);
               return choose(
                   compare(CmpIPredicate::ult, axis, missing), getIndexType(),
                   [&] { return index(1); },
                   [&] { return at(emit<arith::SubIOp>(axis, missing)); });
             }};
  }
  return all;
}

/// What two extents broadcast to.
Value ShapeLowering::stretch(Value lhs, Value rhs) {
  return emit<arith::SelectOp>(equal(lhs, index(1)), rhs, lhs);
}

Extents ShapeLowering::broadcast(ValueRange shapes) {
  SmallVector<Extents, 2> all = align(shapes);
  return {all.empty() ? index(0) : all.front().rank, [this, all](Value axis) {
            Value extent = index(1);
            for (const Extents &shape : all)
              extent = stretch(extent, shape.at(axis));
            return extent;
          }};
}

Value ShapeLowering::areBroadcastable(ValueRange shapes) {
  SmallVector<Extents, 2> all = align(shapes);
  if (all.empty())
    return flag(true);
  return holdsForAll(all.front().rank, [&](Value axis) {
    Value fit = flag(true), extent = index(1);
    for (const Extents &shape : all) {
      Value next = shape.at(axis);
      Value hasOne =
          emit<arith::OrIOp>(equal(extent, index(1)), equal(next, index(1)));
      fit = emit<arith::AndIOp>(emit<arith::OrIOp>(hasOne, equal(extent, next)),
                                fit);
      extent = stretch(extent, next);
    }
    return fit;
  });
}

Value ShapeLowering::areEqual(ArrayRef<Extents> shapes) {
  Value all = flag(true);
  for (const Extents &shape : llvm::drop_begin(shapes, !shapes.empty())) {
    const Extents &model = shapes.front();
    auto compareExtents = [&] {
      return holdsForAll(
          getConstantIntValue(shape.rank) ? shape.rank : model.rank,
          [&](Value axis) { return equal(model.at(axis), shape.at(axis)); });
    };
    all =
        emit<arith::AndIOp>(choose(equal(model.rank, shape.rank), getI1Type(),
                                   compareExtents, [&] { return flag(false); }),
                            all);
  }
  return all;
}

void ShapeLowering::requireBroadcastable(Operation *op) {
  if (!isWhollyProved(op))
    require(areBroadcastable(op->getOperands()),
            getMessage(op, "the shapes must broadcast together"));
}

void ShapeLowering::requireEqual(Operation *op) {
  if (isWhollyProved(op) || op->getNumOperands() < 2)
    return;
  if (op->getOperand(0).getType().isIndex())
    require(equal(op->getOperand(0), op->getOperand(1)),
            getMessage(op, "the sizes must be equal"));
  else
    require(areEqual(readAll(op->getOperands())),
            getMessage(op, "the shapes must be equal"));
}

//===----------------------------------------------------------------------===//
// Taking shapes apart, and putting them together
//===----------------------------------------------------------------------===//

template <typename Op>
Value ShapeLowering::lowerBinary(Operation *op) {
  Value lhs = op->getOperand(0), rhs = op->getOperand(1);
  if (lhs.getType().isIndex())
    return buildScalar(op->getResult(0), [&] { return emit<Op>(lhs, rhs); });
  Extents left = read(lhs), right = read(rhs);
  if (!isWhollyProved(op))
    require(equal(left.rank, right.rank), "the ranks must be equal");
  return buildVector(op->getResult(0), {left.rank, [&](Value axis) {
                                          return emit<Op>(left.at(axis),
                                                          right.at(axis));
                                        }});
}

Value ShapeLowering::lowerExtent(Operation *op) {
  Extents shape = isa<shape::DimOp>(op) ? measure(op->getOperand(0))
                                        : read(op->getOperand(0));
  Value axis = op->getOperand(1);
  if (!isProved(op))
    require(compare(CmpIPredicate::ult, axis, shape.rank),
            "the axis must be below the rank");
  return buildScalar(op->getResult(0), [&] { return shape.at(axis); });
}

Value ShapeLowering::lowerConcat(Operation *op) {
  Extents head = read(op->getOperand(0)), tail = read(op->getOperand(1));
  auto at = [&](Value axis) {
    return choose(
        compare(CmpIPredicate::ult, axis, head.rank), getIndexType(),
        [&] { return head.at(axis); },
        [&] { return tail.at(emit<arith::SubIOp>(axis, head.rank)); });
  };
  return buildVector(op->getResult(0),
                     {emit<arith::AddIOp>(head.rank, tail.rank), at});
}

Values ShapeLowering::lowerSplit(Operation *op) {
  Extents shape = read(op->getOperand(0));
  Value given = op->getOperand(1);
  Value cut =
      emit<arith::SelectOp>(compare(CmpIPredicate::slt, given, index(0)),
                            emit<arith::AddIOp>(given, shape.rank), given);
  if (!isProved(op))
    require(compare(CmpIPredicate::ule, cut, shape.rank),
            "the place to split at must be within the rank");
  auto afterCut = [&](Value axis) {
    return shape.at(emit<arith::AddIOp>(axis, cut));
  };
  return {buildVector(op->getResult(0), {cut, shape.at}),
          buildVector(op->getResult(1),
                      {emit<arith::SubIOp>(shape.rank, cut), afterCut})};
}

//===----------------------------------------------------------------------===//
// Regions
//===----------------------------------------------------------------------===//

Values ShapeLowering::lowerAssuming(Operation *op) {
  require(op->getOperand(0), "the witness must pass");
  Block &body = op->getRegion(0).front();
  auto inner =
      llvm::to_vector(llvm::make_pointer_range(body.without_terminator()));
  for (Operation *moved : inner)
    moved->moveBefore(op);
  lowerOps(inner);
  return body.back().getOperands();
}

Values ShapeLowering::lowerReduce(Operation *op) {
  lowerRegion(op->getRegion(0));
  Block &body = op->getRegion(0).front();
  Extents shape = read(op->getOperand(0));
  auto step = [&](Value axis, ValueRange carried) {
    IRMapping values;
    values.map(body.getArgument(0), axis);
    values.map(body.getArgument(1), shape.at(axis));
    values.map(body.getArguments().drop_front(2), carried);
    for (Operation &inner : body.without_terminator())
      clone(inner, values);
    return llvm::map_to_vector<2>(body.back().getOperands(), [&](Value next) {
      return values.lookupOrDefault(next);
    });
  };
  Values results = fold(shape.rank, op->getOperands().drop_front(), step);
  for (auto [result, old] : llvm::zip(results, op->getResults()))
    if (result.getType().isIndex())
      result = buildScalar(old, [value = result] { return value; });
  return results;
}

//===----------------------------------------------------------------------===//
// All ops
//===----------------------------------------------------------------------===//

Values ShapeLowering::lower(Operation *op) {
  OperandRange operands = op->getOperands();
  auto scalar = [&](Lazy compute) -> Values {
    return {buildScalar(op->getResult(0), compute)};
  };
  auto vector = [&](const Extents &extents) -> Values {
    return {buildVector(op->getResult(0), extents)};
  };
  auto list = [&](ArrayRef<Value> extents) -> Values {
    if (std::ssize(extents) > kMaxUnrolled)
      return {tensor::FromElementsOp::create(*this, extents)};
    return vector({index(std::ssize(extents)), [&](Value axis) {
                     return extents[getConstantIntValue(axis).value()];
                   }});
  };
  return llvm::TypeSwitch<Operation *, Values>(op)
      // Constants and conversions
      .Case([&](shape::ConstSizeOp size) -> Values {
        return {index(size.getValue().getSExtValue())};
      })
      .Case([&](shape::ConstWitnessOp witness) -> Values {
        return {flag(witness.getPassing())};
      })
      .Case([&](shape::ConstShapeOp constant) {
        return list(
            llvm::map_to_vector(constant.getShape(), [&](const APInt &extent) {
              return index(extent.getSExtValue());
            }));
      })
      .Case<shape::AnyOp, shape::DebugPrintOp, shape::FromExtentTensorOp,
            shape::IndexToSizeOp, shape::SizeToIndexOp, shape::ToExtentTensorOp,
            shape::ValueOfOp>([&](auto) -> Values {
        return operands.empty() ? list({}) : Values{operands[0]};
      })
      .Case(
          [&](shape::FromExtentsOp) { return list(llvm::to_vector(operands)); })
      .Case([&](shape::ShapeOfOp) { return vector(readShapeOf(op)); })
      .Case([&](shape::ValueAsShapeOp) { return vector(read(operands[0])); })
      .Case([&](shape::WithOp) -> Values {
        require(areEqual({readShapeOf(op), read(operands[1])}),
                "the value must have the shape it is given");
        return {operands[1]};
      })

      // Sizes
      .Case([&](shape::AddOp) -> Values {
        return {lowerBinary<arith::AddIOp>(op)};
      })
      .Case([&](shape::MulOp) -> Values {
        return {lowerBinary<arith::MulIOp>(op)};
      })
      .Case([&](shape::DivOp) -> Values {
        if (!isProved(op))
          require(compare(CmpIPredicate::ne, operands[1], index(0)),
                  "the divisor must not be 0");
        return {lowerBinary<arith::FloorDivSIOp>(op)};
      })
      .Case([&](shape::MaxOp) -> Values {
        return {lowerBinary<arith::MaxSIOp>(op)};
      })
      .Case([&](shape::MinOp) -> Values {
        return {lowerBinary<arith::MinSIOp>(op)};
      })
      .Case<shape::DimOp, shape::GetExtentOp>(
          [&](auto) -> Values { return {lowerExtent(op)}; })
      .Case([&](shape::RankOp) {
        return scalar([&] { return read(operands[0]).rank; });
      })
      .Case([&](shape::NumElementsOp) {
        Extents shape = read(operands[0]);
        auto step = [&](Value axis, ValueRange soFar) -> Values {
          return {emit<arith::MulIOp>(soFar[0], shape.at(axis))};
        };
        return scalar([&] { return fold(shape.rank, index(1), step)[0]; });
      })

      // Shapes
      .Case([&](shape::BroadcastOp) {
        requireBroadcastable(op);
        return vector(broadcast(operands));
      })
      .Case([&](shape::ConcatOp) -> Values { return {lowerConcat(op)}; })
      .Case([&](shape::SplitAtOp) { return lowerSplit(op); })
      .Case([&](shape::ReduceOp) { return lowerReduce(op); })
      .Case([&](shape::MeetOp) -> Values {
        requireEqual(op);
        return {operands[0]};
      })

      // Predicates and constraints
      .Case([&](shape::IsBroadcastableOp) {
        return scalar([&] { return areBroadcastable(operands); });
      })
      .Case([&](shape::ShapeEqOp) {
        return scalar([&] { return areEqual(readAll(operands)); });
      })
      .Case([&](shape::CstrBroadcastableOp) -> Values {
        requireBroadcastable(op);
        return {flag(true)};
      })
      .Case([&](shape::CstrEqOp) -> Values {
        requireEqual(op);
        return {flag(true)};
      })
      .Case([&](shape::CstrRequireOp constraint) -> Values {
        if (!isProved(op))
          require(operands[0], constraint.getMsg());
        return {flag(true)};
      })
      .Case([&](shape::AssumingAllOp) -> Values {
        Value all = flag(true);
        for (Value witness : operands)
          all = emit<arith::AndIOp>(witness, all);
        return {all};
      })
      .Case([&](shape::AssumingOp) { return lowerAssuming(op); })
      .DefaultUnreachable("an op that MLIR 22's shape dialect does not have");
}
