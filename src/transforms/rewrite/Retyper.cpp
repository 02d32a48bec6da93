//===- Retyper.cpp - Giving ops more static types -------------------------===//

#include "transforms/rewrite/Retyper.h"

#include "shapewright/dialect/Stablehlo.h"
#include "shapewright/interface/ShapeRule.h"
#include "transforms/rewrite/Attempt.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Tosa/IR/TosaOps.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/Interfaces/CallInterfaces.h"
#include "mlir/Interfaces/DestinationStyleOpInterface.h"
#include "mlir/Interfaces/InferTypeOpInterface.h"
#include "llvm/Support/Threading.h"

using namespace mlir;
using namespace shapewright;
using namespace shapewright::rewrite;

bool rewrite::canCast(Type from, Type to) {
  return tensor::CastOp::areCastCompatible(from, to) ||
         memref::CastOp::areCastCompatible(from, to);
}

bool rewrite::keepsSizes(Type type, Type old) {
  auto now = dyn_cast<ShapedType>(type), before = dyn_cast<ShapedType>(old);
  if (!before || !before.hasRank())
    return true;
  return now.hasRank() && llvm::equal(now.getShape(), before.getShape(),
                                      [](int64_t size, int64_t oldSize) {
                                        return size == oldSize ||
                                               ShapedType::isDynamic(oldSize);
                                      });
}

Type rewrite::sharpen(const ShapeAnalysis &analysis, Type declared,
                      const ValueInfo &info,
                      function_ref<std::optional<int64_t>(sym::Expr)> find) {
  if (!info.shape)
    return analysis.getRefinedType(declared, info);
  // No type takes a negative size.
  rules::Shape sizes;
  for (sym::Expr size : *info.shape)
    sizes.push_back(size.isConstant() ? size : find(size).value_or(-1));
  return analysis.getRefinedType(
      declared, {.shape = sizes, .elementType = info.elementType});
}

void Retyper::setType(Value value, Type type) {
  if (type == value.getType())
    return;
  declaredTypes.try_emplace(value, value.getType());
  value.setType(type);
}

//===----------------------------------------------------------------------===//
// Casts
//===----------------------------------------------------------------------===//

Value rewrite::createCast(OpBuilder &builder, Value value, Type type) {
  if (isa<TensorType>(type)) {
    builder.getContext()->loadDialect<tensor::TensorDialect>();
    return tensor::CastOp::create(builder, value.getLoc(), type, value);
  }
  builder.getContext()->loadDialect<memref::MemRefDialect>();
  return memref::CastOp::create(builder, value.getLoc(), type, value);
}

Value Retyper::castFor(Operation *user, Value value, Type type) {
  for (Value source = value;;) {
    if (source.getType() == type)
      return source;
    Operation *cast = source.getDefiningOp();
    if (!isa_and_present<tensor::CastOp, memref::CastOp>(cast))
      break;
    source = cast->getOperand(0);
    // A cast that only forgets is no step on the way.
    if (keepsSizes(source.getType(), value.getType()) &&
        canCast(source.getType(), type))
      value = source;
  }
  if (!canCast(value.getType(), type))
    return {};
  // A parallel terminator holds nothing but insertions.
  OpBuilder builder(
      isa<scf::InParallelOp>(user->getParentOp()) ? user->getParentOp() : user);
  return createCast(builder, value, type);
}

void Retyper::setOperand(OpOperand &operand, Value value) {
  if (operand.get() == value)
    return;
  release(operand.get());
  operand.set(value);
}

void Retyper::restore(OpOperand &operand) {
  Value value = operand.get();
  Type declared = declaredTypes.lookup(value);
  if (!declared || !canCast(value.getType(), declared))
    return;
  Value &cast = restored[value];
  if (!cast) {
    OpBuilder builder(value.getContext());
    builder.setInsertionPointAfterValue(value);
    cast = createCast(builder, value, declared);
    release(cast);
  }
  operand.set(cast);
}

void Retyper::restoreOperands(Operation *op) {
  if (tiedTerminators.contains(op))
    return;
  for (OpOperand &operand : op->getOpOperands())
    restore(operand);
}

void Retyper::castOperand(OpOperand &operand, Type type) {
  // An arm that must not run may yield what only its declared type fits.
  if (type == getDeclaredType(operand.get()) ||
      !canCast(operand.get().getType(), type))
    restore(operand);
  if (Value cast = castFor(operand.getOwner(), operand.get(), type))
    setOperand(operand, cast);
}

//===----------------------------------------------------------------------===//
// Ops
//===----------------------------------------------------------------------===//

static bool verifiesQuietly(Operation *op) {
  // Other threads share the context, and their diagnostics must get through.
  ScopedDiagnosticHandler quiet(
      op->getContext(), [thread = llvm::get_threadid()](Diagnostic &) {
        return success(llvm::get_threadid() == thread);
      });
  return succeeded(op->getName().verifyInvariants(op)) &&
         succeeded(op->getName().verifyRegionInvariants(op));
}

bool Retyper::verifies(Operation *op) {
  // TOSA's verifiers are slow, and networks repeat their layers.
  if (!isa<tosa::TosaDialect>(op->getDialect()) ||
      !llvm::all_of(op->getOperandTypes(), llvm::IsaPred<TensorType>))
    return verifiesQuietly(op);
  llvm::hash_code hash = llvm::hash_combine(op->getName(), op->hashProperties(),
                                            TypeRange(op->getOperandTypes()),
                                            TypeRange(op->getResultTypes()));
  if (verified.contains(hash))
    return true;
  return verifiesQuietly(op) && verified.insert(hash).second;
}

bool Retyper::attempt(Operation *op, TypeRange wanted, Effort effort) {
  if (effort == Effort::OldOperands)
    restoreOperands(op);
  Attempt trial(*this, op);
  if (!trial.apply(wanted, effort == Effort::FoldOperands) || !verifies(op)) {
    trial.undo();
    return false;
  }
  trial.commit();
  return true;
}

/// Whether the op's verifier and rule say all that its types must satisfy.
static bool answersForItself(Operation *op) {
  if (isa<tensor::ParallelInsertSliceOp>(op))
    return true;
  // The predicate of a loop may have any type with one element.
  if (auto loop = dyn_cast_if_present<tosa::WhileOp>(op->getParentOp());
      loop && op == &loop.getCondGraph().front().back()) {
    auto predicate = cast<ShapedType>(op->getOperand(0).getType());
    return predicate.hasStaticShape() && predicate.getNumElements() == 1;
  }
  return (isa<ShapeRuleOpInterface, InferShapedTypeOpInterface,
              InferTypeOpInterface, ReifyRankedShapedTypeOpInterface,
              DestinationStyleOpInterface>(op) ||
          op->hasTrait<OpTrait::Elementwise>() ||
          op->hasTrait<OpTrait::SameOperandsAndResultShape>()) &&
         !op->hasTrait<OpTrait::IsTerminator>() &&
         !isa<CallOpInterface, RegionBranchOpInterface, stablehlo::CompositeOp>(
             op);
}

void Retyper::adapt(Operation *op) {
  SmallVector<Type, 2> wanted;
  for (Value result : op->getResults())
    wanted.push_back(getWantedType(result));
  bool isAffected =
      !llvm::equal(wanted, op->getResultTypes()) ||
      llvm::any_of(op->getOperands(), [&](Value operand) {
        return isRetyped(operand) ||
               (operand.getType().isIndex() && getFixedInteger(operand));
      });
  if (isAffected && answersForItself(op))
    for (Effort effort :
         {Effort::FoldOperands, Effort::NewOperands, Effort::OldOperands})
      if (attempt(op, wanted, effort))
        return;
  restoreOperands(op);
  for (Value result : op->getResults())
    setType(result, result.getType());
}

//===----------------------------------------------------------------------===//
// Ties
//===----------------------------------------------------------------------===//

/// The most static type that both can be cast to without a claim. Null if
/// there is no plain one.
static Type join(Type lhs, Type rhs) {
  if (lhs == rhs)
    return lhs;
  auto left = dyn_cast_if_present<ShapedType>(lhs);
  auto right = dyn_cast<ShapedType>(rhs);
  if (!left || !right || !left.hasRank() || !right.hasRank() ||
      left.getRank() != right.getRank())
    return {};
  if (auto tensor = dyn_cast<RankedTensorType>(lhs);
      tensor && tensor.getEncoding())
    return {};
  SmallVector<int64_t> sizes(left.getShape());
  for (auto [size, other] : llvm::zip(sizes, right.getShape()))
    if (size != other)
      size = ShapedType::kDynamic;
  return left.clone(sizes);
}

/// An arm that never runs may yield a value from outside that `type` cannot
/// hold. Casts would verify, but not once another pass has folded them.
static Type admit(Type type, OpOperand &yield) {
  Value source = yield.get();
  while (
      isa_and_present<tensor::CastOp, memref::CastOp>(source.getDefiningOp()))
    source = source.getDefiningOp()->getOperand(0);
  bool conflicts =
      type && failed(verifyCompatibleShape(type, source.getType())) &&
      source.getParentRegion() != yield.getOwner()->getParentRegion();
  if (conflicts)
    type = join(type, source.getType());
  // TOSA's arms need not yield the very type of the result.
  Type declared = yield.get().getType();
  Operation *op = yield.getOwner()->getParentOp();
  if (type && isa<tosa::IfOp>(op) && !canCast(declared, type) &&
      declared != op->getResult(yield.getOperandNumber()).getType())
    return join(type, declared);
  return type;
}

/// TOSA's types cannot say that a tensor is empty.
static Type suit(Type type, Value tied) {
  auto tensor = dyn_cast_if_present<RankedTensorType>(type);
  Operation *op = isa<OpResult>(tied) ? tied.getDefiningOp()
                                      : tied.getParentBlock()->getParentOp();
  if (!tensor || !isa<tosa::IfOp, tosa::WhileOp>(op))
    return type;
  SmallVector<int64_t> sizes(tensor.getShape());
  llvm::replace(sizes, int64_t(0), ShapedType::kDynamic);
  return tensor.clone(sizes);
}

void Retyper::enter(const Ties &ties) {
  for (const Tie &tie : ties) {
    Type type = getWantedType(tie.values.front());
    for (Value value : llvm::drop_begin(tie.values))
      type = join(type, getWantedType(value));
    for (OpOperand *yield : tie.yields)
      type = admit(type, *yield);
    type = suit(type, tie.values.front());
    // A stale type gives way to any.
    bool changes = type &&
                   llvm::none_of(tie.values,
                                 [&](Value value) {
                                   return canCast(type, value.getType()) &&
                                          !keepsSizes(type, value.getType());
                                 }) &&
                   llvm::any_of(tie.values, [&](Value value) {
                     return value.getType() != type;
                   });
    for (Value value : tie.values)
      setType(value, changes ? type : value.getType());
    for (OpOperand *input : tie.inputs)
      changes ? castOperand(*input, type) : restore(*input);
    for (OpOperand *yield : tie.yields)
      tiedTerminators.insert(yield->getOwner());
  }
}

void Retyper::leave(const Ties &ties) {
  for (const Tie &tie : ties) {
    bool changed =
        llvm::any_of(tie.values, [&](Value value) { return isRetyped(value); });
    for (OpOperand *yield : tie.yields)
      changed ? castOperand(*yield, tie.values.front().getType())
              : restore(*yield);
  }
}
