//===- ControlFlow.cpp - Loops, branches and ops that vanish --------------===//

#include "shapewright/dialect/Sdy.h"
#include "shapewright/dialect/Stablehlo.h"
#include "transforms/iree/Families.h"

#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace shapewright;
using namespace shapewright::lowering;

/// Tokens order nothing that can be lowered, so they are left out.
static Scalars dropTokens(ValueRange values) {
  return llvm::filter_to_vector<4>(
      values, [](Value value) { return isa<TensorType>(value.getType()); });
}

void lowering::drop(Lowering &b, Operation *op) {}

void lowering::refuseCall(Lowering &b, Operation *op) {
  b.refuse(op, "its callee must have a body of one block");
}

void lowering::forwardOperands(Lowering &b, Operation *op) {
  Scalars operands = dropTokens(op->getOperands());
  Scalars results = dropTokens(op->getResults());
  if (operands.size() != results.size())
    return b.refuse(op, "it must have one result for each operand");
  b.replace(results, b.get(operands));
}

void lowering::lowerComputation(Lowering &b, Operation *op) {
  Region &body = op->getRegion(0);
  Scalars operands = dropTokens(op->getOperands());
  Scalars results = dropTokens(op->getResults());
  auto haveSameShapes = [&](ValueRange outer, ValueRange inner) {
    return llvm::equal(outer, dropTokens(inner), [&](Value lhs, Value rhs) {
      return b.getShape(lhs) == b.getShape(rhs);
    });
  };
  if (isa<sdy::ManualComputationOp>(op) &&
      (!haveSameShapes(operands, body.getArguments()) ||
       !haveSameShapes(results, body.front().back().getOperands())))
    return b.refuse(op, "its body works on one device's share of the data");
  if (std::optional<ValueRange> yields = b.inlineRegion(body, b.get(operands)))
    b.replace(results, b.get(dropTokens(*yields)));
  else
    b.refuse(op, "its body can never run");
}

//===----------------------------------------------------------------------===//
// if and case
//===----------------------------------------------------------------------===//

/// The tensor as the type in which it leaves an arm or goes round a loop. If
/// IREE can see that it is empty, it takes all that travel that way to be.
static Value carry(Lowering &b, const Tensor &tensor, Type type) {
  Shape shape = tensor.shape;
  for (auto [axis, size] : llvm::enumerate(shape))
    if (size == 0 && cast<ShapedType>(type).isDynamicDim(axis))
      size = b.conceal(0);
  Value value = shape == tensor.shape
                    ? tensor.value
                    : b.empty(shape, tensor.getElementType()).value;
  return b.castTo(value, type);
}

static Scalars lowerArm(Lowering &b, Region &arm, TypeRange types) {
  std::optional<ValueRange> yields = b.inlineRegion(arm, {});
  Scalars old = yields ? dropTokens(*yields) : Scalars(), values;
  for (auto [i, type] : llvm::enumerate(types)) {
    auto tensor = cast<ShapedType>(type);
    Shape any;
    for (int64_t size : tensor.getShape())
      any.push_back(ShapedType::isDynamic(size) ? 1 : size);
    Tensor value =
        yields ? b.get(old[i]) : b.zeros(any, tensor.getElementType());
    values.push_back(carry(b, value, type));
  }
  return values;
}

/// Runs the first arm whose test holds, or else the last.
static Scalars chainArms(Lowering &b, ValueRange tests,
                         MutableArrayRef<Region> arms, TypeRange types) {
  if (tests.empty())
    return lowerArm(b, arms.front(), types);
  auto branch =
      scf::IfOp::create(b, types, tests.front(), /*addThenBlock=*/true,
                        /*addElseBlock=*/true);
  OpBuilder::InsertionGuard guard(b);
  b.setInsertionPointToEnd(branch.thenBlock());
  scf::YieldOp::create(b, lowerArm(b, arms.front(), types));
  b.setInsertionPointToEnd(branch.elseBlock());
  scf::YieldOp::create(
      b, chainArms(b, tests.drop_front(), arms.drop_front(), types));
  return branch.getResults();
}

static Type getCarriedType(Lowering &b, Value old) {
  return getTensorType(b.getShape(old), getSignless(getElementTypeOrSelf(old)));
}

void lowering::lowerBranches(Lowering &b, Operation *op) {
  Value choice = b.unwrap(b.get(op->getOperand(0)));
  Scalars tests;
  for (unsigned arm = 0; arm + 1 < op->getNumRegions(); ++arm)
    tests.push_back(isa<stablehlo::IfOp>(op)
                        ? choice
                        : b.compare(Predicate::eq, choice,
                                    b.integer(choice.getType(), arm)));
  Scalars results = dropTokens(op->getResults());
  SmallVector<Type> types;
  for (Value result : results)
    types.push_back(getCarriedType(b, result));
  for (auto [result, value] :
       llvm::zip_equal(results, chainArms(b, tests, op->getRegions(), types)))
    b.replace(result, {value});
}

//===----------------------------------------------------------------------===//
// while
//===----------------------------------------------------------------------===//

namespace {
/// How one value travels round a loop.
struct Carried {
  Tensor initial;
  /// Null for a value that never changes, which need not travel. A scalar for
  /// a counter, which stays on the host.
  Type type;
};
} // namespace

static Scalars pack(Lowering &b, ArrayRef<Carried> carried,
                    function_ref<Tensor(size_t)> get) {
  Scalars values;
  for (auto [i, value] : llvm::enumerate(carried))
    if (value.type)
      values.push_back(isa<TensorType>(value.type)
                           ? carry(b, get(i), value.type)
                           : b.unwrap(get(i)));
  return values;
}

static Tensors unpack(Lowering &b, ArrayRef<Carried> carried,
                      ValueRange values) {
  Tensors tensors;
  auto next = values.begin();
  for (const Carried &value : carried) {
    if (!value.type)
      tensors.push_back(value.initial);
    else
      tensors.push_back(isa<TensorType>(value.type) ? Tensor{*next++}
                                                    : b.wrap(*next++));
  }
  return tensors;
}

static SmallVector<Carried> findCarried(Lowering &b, stablehlo::WhileOp op) {
  SmallVector<Carried> carried;
  Block &body = op.getBody().front();
  for (auto [initial, tested, argument, yielded] :
       llvm::zip_equal(op->getOperands(), op.getCond().getArguments(),
                       body.getArguments(), body.back().getOperands())) {
    if (!isa<TensorType>(initial.getType()))
      continue;
    Carried &value = carried.emplace_back(Carried{b.get(initial)});
    if (yielded == argument)
      continue;
    Type element = value.initial.getElementType();
    bool isCounter = value.initial.shape.empty() && !tested.use_empty() &&
                     (element.isInteger(32) || element.isInteger(64));
    value.type = isCounter ? element : getCarriedType(b, tested);
  }
  return carried;
}

void lowering::lowerWhile(Lowering &b, Operation *op) {
  auto old = cast<stablehlo::WhileOp>(op);
  SmallVector<Carried> carried = findCarried(b, old);
  Scalars initial =
      pack(b, carried, [&](size_t i) { return carried[i].initial; });
  auto loop = scf::WhileOp::create(b, ValueRange(initial).getTypes(), initial,
                                   nullptr, nullptr);

  b.setInsertionPointToEnd(loop.getBeforeBody());
  ValueRange state = loop.getBeforeArguments();
  std::optional<ValueRange> test =
      b.inlineRegion(old.getCond(), unpack(b, carried, state));
  scf::ConditionOp::create(
      b, test ? b.unwrap(b.get(test->front())) : b.test(Cond::never()), state);

  b.setInsertionPointToEnd(loop.getAfterBody());
  Scalars next(loop.getAfterArguments());
  if (auto yields = b.inlineRegion(old.getBody(), unpack(b, carried, next))) {
    Scalars tensors = dropTokens(*yields);
    next = pack(b, carried, [&](size_t i) { return b.get(tensors[i]); });
  }
  scf::YieldOp::create(b, next);

  b.setInsertionPoint(op);
  b.replace(dropTokens(op->getResults()),
            unpack(b, carried, loop.getResults()));
}
