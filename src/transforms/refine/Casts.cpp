//===- Casts.cpp - Between refined types and those that must stay ---------===//

#include "shapewright/dialect/Stablehlo.h"
#include "transforms/refine/FunctionRefiner.h"
#include "transforms/rewrite/SizeValues.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Quant/IR/QuantTypes.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace shapewright;
using namespace shapewright::refinement;

/// The StableHLO op that changes nothing but the declared sizes.
static Value createIdentity(OpBuilder &builder, Location loc, Type type,
                            Value value) {
  if (isa<quant::QuantizedType>(getElementTypeOrSelf(type)))
    return stablehlo::UniformQuantizeOp::create(builder, loc, type, value);
  return stablehlo::ConvertOp::create(builder, loc, type, value);
}

/// Whether the op is of a kind that `castOperand` or `narrowAfter` adds.
static bool isCast(Operation *op) {
  return isa_and_present<memref::CastOp, stablehlo::ConvertOp,
                         stablehlo::UniformQuantizeOp, tensor::CastOp>(op);
}

void FunctionRefiner::castOperand(OpOperand &operand, Type type) {
  Value value = operand.get();
  if (value.getType() == type)
    return;
  if (isa<BaseMemRefType>(type))
    return restore(operand);
  if (auto tuple = dyn_cast<TupleType>(type))
    return castTuple(operand, tuple);
  // An earlier refinement may have left the very cast that is needed.
  if (value.hasOneUse() && getDeclaredType(value) == type &&
      isCast(value.getDefiningOp())) {
    value.setType(type);
    return;
  }
  builder.setInsertionPoint(operand.getOwner());
  Location loc = operand.getOwner()->getLoc();
  bool amongStablehlo =
      isa<RankedTensorType>(type) && isa<RankedTensorType>(value.getType()) &&
      !builder.getContext()->getLoadedDialect<tensor::TensorDialect>() &&
      builder.getContext()->getLoadedDialect<stablehlo::StablehloDialect>();
  // Sizes that contradict each other meet in code that must not run.
  if (auto ranked = dyn_cast<RankedTensorType>(type);
      ranked && !rewrite::canCast(value.getType(), type)) {
    SmallVector<int64_t> unknown(ranked.getRank(), ShapedType::kDynamic);
    if (Type open = ranked.clone(unknown);
        rewrite::canCast(value.getType(), open)) {
      castOperand(operand, open);
      value = operand.get();
    }
  }
  Operation *cast;
  if (amongStablehlo) {
    cast = createIdentity(builder, loc, type, value).getDefiningOp();
  } else {
    builder.getContext()->loadDialect<tensor::TensorDialect>();
    cast = tensor::CastOp::create(builder, loc, type, value);
  }
  shielded.insert(cast);
  operand.set(cast->getResult(0));
}

/// No op casts a tuple, so one is made of members that are cast.
void FunctionRefiner::castTuple(OpOperand &operand, TupleType type) {
  Value value = operand.get();
  auto tuple = value.getDefiningOp<stablehlo::TupleOp>();
  if (!tuple || !value.hasOneUse()) {
    builder.setInsertionPoint(operand.getOwner());
    Location loc = operand.getOwner()->getLoc();
    SmallVector<Value> members;
    for (auto [index, member] :
         llvm::enumerate(cast<TupleType>(value.getType()).getTypes())) {
      members.push_back(stablehlo::GetTupleElementOp::create(
          builder, loc, member, value, static_cast<int32_t>(index)));
      shielded.insert(members.back().getDefiningOp());
    }
    tuple = stablehlo::TupleOp::create(builder, loc, type, members);
    shielded.insert(tuple);
    operand.set(tuple);
  }
  tuple.getResult().setType(type);
  matchExactTypes(tuple);
}

void FunctionRefiner::matchExactTypes(Operation *op) {
  auto castOperands = [&](TypeRange types) {
    for (auto [operand, type] : llvm::zip(op->getOpOperands(), types))
      castOperand(operand, type);
  };
  if (isa<stablehlo::OptimizationBarrierOp>(op)) {
    castOperands(op->getResultTypes());
  } else if (auto tuple = dyn_cast<stablehlo::TupleOp>(op)) {
    castOperands(cast<TupleType>(tuple.getType()).getTypes());
  } else if (auto get = dyn_cast<stablehlo::GetTupleElementOp>(op)) {
    setType(get, get.getOperand().getType().getType(get.getIndex()));
  } else if (auto call = dyn_cast<stablehlo::CustomCallOp>(op);
             call && call.getOutputOperandAliasesAttr()) {
    for (auto alias : call.getOutputOperandAliasesAttr()
                          .getAsRange<stablehlo::OutputOperandAliasAttr>()) {
      // Several results count as one tuple.
      ArrayRef<int64_t> path = alias.getOutputTupleIndices();
      if (alias.getOperandTupleIndices().empty() &&
          path.size() == (op->getNumResults() == 1 ? 0 : 1))
        castOperand(op->getOpOperand(alias.getOperandIndex()),
                    call.getType(path.empty() ? 0 : path.front()));
    }
  } else if (auto start = dyn_cast<stablehlo::AsyncStartOp>(op)) {
    Block &body = start.getBody().front();
    castOperands(body.getArgumentTypes());
    start.getResult().setType(stablehlo::FutureType::get(
        op->getContext(), llvm::to_vector(body.back().getOperandTypes())));
  }
}

void FunctionRefiner::shield(Operation *op) {
  shielded.insert(op);
  variant.hasEffects |= !isMemoryEffectFree(op);
  op->walk([&](Operation *inner) {
    for (OpOperand &operand : inner->getOpOperands())
      castOperand(operand, getDeclaredType(operand.get()));
  });
  for (Value result : op->getResults())
    setType(result, result.getType());
}

/// Gives the users of a result the sizes that its own type cannot have.
void FunctionRefiner::narrowAfter(OpResult result) {
  Type known = getWantedType(result);
  if (known == result.getType() || llvm::all_of(result.getUsers(), isCast))
    return;
  builder.setInsertionPointAfter(result.getOwner());
  Value narrowed = isStablehlo(result.getOwner())
                       ? createIdentity(builder, result.getLoc(), known, result)
                       : rewrite::createCast(builder, result, known);
  narrowed.setType(getDeclaredType(result));
  Retyper::setType(narrowed, known);
  shielded.insert(narrowed.getDefiningOp());
  result.replaceAllUsesExcept(narrowed, narrowed.getDefiningOp());
}
