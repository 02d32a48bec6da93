//===- Retype.cpp - The forward pass: types and settled values ------------===//

#include "shapewright/dialect/Stablehlo.h"
#include "transforms/refine/FunctionRefiner.h"
#include "transforms/rewrite/SizeValues.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/Interfaces/CallInterfaces.h"

using namespace mlir;
using namespace shapewright;
using namespace shapewright::refinement;

FunctionRefiner::FunctionRefiner(Specialiser &specialiser, const Frame &frame,
                                 Variant &variant, bool isOnlyCopy)
    : specialiser(specialiser), analysis(specialiser.getAnalysis()),
      frame(frame), variant(variant), isOnlyCopy(isOnlyCopy),
      builder(variant.function.getContext()) {}

void FunctionRefiner::run(const CallSite &site) {
  Region &body = variant.function.getFunctionBody();
  for (auto [index, argument] : llvm::enumerate(body.getArguments())) {
    setType(argument, site.types.getType(index));
    settleIf(argument, site.settled[index]);
  }
  retypeRegion(body);
  if (body.hasOneBlock())
    for (Value returned : body.front().back().getOperands())
      variant.settledResults.push_back(settled.contains(returned));
  variant.settledResults.resize(variant.function.getNumResults());

  rewriteRegion(body);
  updateSignature(site);
}

std::optional<Integers> FunctionRefiner::getIntegers(Value value) const {
  const ValueInfo *info = frame.values.lookup(value);
  if (!info || !info->contents)
    return std::nullopt;
  Integers integers;
  for (sym::Expr element : *info->contents) {
    if (!element.isConstant())
      element = analysis.getFacts().simplify(element);
    std::optional<int64_t> integer = element.getConstant();
    if (!integer)
      return std::nullopt;
    integers.push_back(*integer);
  }
  return integers;
}

void FunctionRefiner::settleIf(Value value, bool inputsAreSettled) {
  if (inputsAreSettled && getIntegers(value) &&
      frame.values.at(value)->provenance <= Provenance::Sizes)
    settled.insert(value);
}

//===----------------------------------------------------------------------===//
// Types
//===----------------------------------------------------------------------===//

void FunctionRefiner::setType(Value value, Type type) {
  if (const ValueInfo *info = frame.values.lookup(value))
    specialiser.getRemarks().noteType(value, type, *info);
  Retyper::setType(value, type);
}

void FunctionRefiner::retype(Value value) {
  if (const ValueInfo *info = frame.values.lookup(value))
    setType(value, analysis.getRefinedType(value.getType(), *info));
}

/// Whether the op accepts any types that its rule does.
static bool isStablehlo(Operation *op) {
  return op->hasTrait<ShapeRuleOpInterface::Trait>() ||
         isa<stablehlo::ReturnOp>(op);
}

void FunctionRefiner::castOperand(OpOperand &operand, Type type) {
  Value value = operand.get();
  if (value.getType() == type)
    return;
  // An earlier refinement may have left the very cast that is needed.
  if (value.hasOneUse() && getDeclaredType(value) == type &&
      isa_and_present<stablehlo::ConvertOp, tensor::CastOp>(
          value.getDefiningOp())) {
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
    cast = stablehlo::ConvertOp::create(builder, loc, type, value);
  } else {
    builder.getContext()->loadDialect<tensor::TensorDialect>();
    cast = tensor::CastOp::create(builder, loc, type, value);
  }
  shielded.insert(cast);
  operand.set(cast->getResult(0));
}

void FunctionRefiner::shield(Operation *op) {
  shielded.insert(op);
  variant.hasEffects |= !isMemoryEffectFree(op);
  op->walk([&](Operation *inner) {
    for (OpOperand &operand : inner->getOpOperands())
      if (isa<BaseMemRefType>(operand.get().getType()))
        restore(operand);
      else
        castOperand(operand, getDeclaredType(operand.get()));
  });
  for (Value result : op->getResults())
    setType(result, result.getType());
}

//===----------------------------------------------------------------------===//
// Ops
//===----------------------------------------------------------------------===//

void FunctionRefiner::retypeRegion(Region &region) {
  pruneBlocks(region);
  rewrite::Ties ties = findBlockTies(region);
  enter(ties);
  for (Block *block : rewrite::getBlocksInOrder(region)) {
    bool reached = true;
    // Casts that are added after an op are not visited.
    for (Operation &op : llvm::make_early_inc_range(*block)) {
      reached = reached && retypeOp(&op);
      if (!reached)
        shield(&op);
    }
  }
  leave(ties);
}

bool FunctionRefiner::retypeOp(Operation *op) {
  if (op->getNumResults() > 0 && !frame.values.contains(op->getResult(0)))
    return false;

  const Frame *callee = frame.callees.lookup(op);
  if (callee && !specialiser.isRecursive(callee->function)) {
    retypeCall(op, *callee);
  } else if (isa<CallOpInterface, stablehlo::AsyncStartOp,
                 stablehlo::CompositeOp, stablehlo::SetDimensionSizeOp>(op) ||
             !op->isRegistered()) {
    // These depend on their operands' declared types: a callee's signature, a
    // future, or a bound that says how much room there is.
    shield(op);
  } else if (isa<stablehlo::WhileOp>(op)) {
    retypeWhile(op);
  } else if (isa<stablehlo::IfOp, stablehlo::CaseOp>(op)) {
    retypeConditional(op);
  } else if (isStablehlo(op)) {
    retypeResults(op);
    for (Region &region : op->getRegions()) {
      for (BlockArgument argument : region.getArguments())
        retype(argument);
      retypeRegion(region);
    }
  } else if (!op->hasTrait<OpTrait::IsTerminator>() || op->hasSuccessors() ||
             (op->getParentOp() != variant.function &&
              !isStablehlo(op->getParentOp()))) {
    retypeOther(op);
  }
  return true;
}

void FunctionRefiner::retypeResults(Operation *op) {
  for (Value result : op->getResults())
    retype(result);
  if (op->getNumResults() != 1)
    return;
  const ValueInfo &info = *frame.values.at(op->getResult(0));
  if (!info.contents)
    return;
  if (auto size = dyn_cast<stablehlo::GetDimensionSizeOp>(op)) {
    auto type = cast<ShapedType>(size.getOperand().getType());
    settleIf(size, type.hasRank() && !type.isDynamicDim(size.getDimension()));
    return;
  }
  settleIf(op->getResult(0), llvm::all_of(op->getOperands(), [&](Value input) {
             return settled.contains(input);
           }));
}

void FunctionRefiner::retypeCall(Operation *op, const Frame &callee) {
  SmallVector<Type> types(op->getOperandTypes());
  CallSite site{&callee,
                builder.getTupleType(types),
                {},
                isa<stablehlo::CompositeOp>(op)};
  for (Value operand : op->getOperands())
    site.settled.push_back(settled.contains(operand));

  const Variant &target = specialiser.specialise(site, isOnlyCopy);
  callees[op] = &target;
  FunctionOpInterface function = target.function;
  for (auto [index, result] : llvm::enumerate(op->getResults())) {
    setType(result, function.getResultTypes()[index]);
    settleIf(result, target.settledResults[index]);
  }
}

/// All that a loop carries has one type, in and out, on every iteration.
void FunctionRefiner::retypeWhile(Operation *op) {
  auto loop = cast<stablehlo::WhileOp>(op);
  for (auto [initial, tested, carried, result] :
       llvm::zip(loop->getOpOperands(), loop.getCond().getArguments(),
                 loop.getBody().getArguments(), loop->getResults())) {
    retype(tested);
    setType(carried, tested.getType());
    setType(result, tested.getType());
    bool isSettled = settled.contains(initial.get());
    settleIf(tested, isSettled);
    for (Value value : {Value(carried), Value(result)})
      settleIf(value, settled.contains(tested));
    castOperand(initial, tested.getType());
  }
  retypeRegion(loop.getCond());
  retypeRegion(loop.getBody());
  for (auto [yielded, type] : llvm::zip(
           loop.getBody().front().back().getOpOperands(), op->getResultTypes()))
    if (succeeded(verifyCompatibleShape(yielded.get().getType(), type)))
      castOperand(yielded, type);
  for (OpResult result : op->getResults())
    narrowAfter(result);
}

/// Gives the users of a result the sizes that its own type cannot have.
void FunctionRefiner::narrowAfter(OpResult result) {
  Type known = getWantedType(result);
  if (known == result.getType() ||
      llvm::all_of(
          result.getUsers(),
          llvm::IsaPred<memref::CastOp, stablehlo::ConvertOp, tensor::CastOp>))
    return;
  builder.setInsertionPointAfter(result.getOwner());
  Value narrowed = isStablehlo(result.getOwner())
                       ? stablehlo::ConvertOp::create(builder, result.getLoc(),
                                                      known, result)
                       : rewrite::createCast(builder, result, known);
  narrowed.setType(getDeclaredType(result));
  Retyper::setType(narrowed, known);
  shielded.insert(narrowed.getDefiningOp());
  result.replaceAllUsesExcept(narrowed, narrowed.getDefiningOp());
}

std::optional<int64_t> FunctionRefiner::findChoice(Operation *op) const {
  // Only the facts from before the op count, so the formula is not simplified.
  const ValueInfo *info = frame.values.lookup(op->getOperand(0));
  if (!info || !info->contents || info->provenance > Provenance::Sizes)
    return std::nullopt;
  return info->contents->front().getConstant();
}

Region *FunctionRefiner::findTakenBranch(Operation *op) const {
  if (!isa<stablehlo::IfOp, stablehlo::CaseOp>(op))
    return findTakenArm(op);
  std::optional<int64_t> choice = findChoice(op);
  if (!choice)
    return nullptr;
  if (isa<stablehlo::IfOp>(op))
    return &op->getRegion(*choice ? 0 : 1);
  bool inRange = *choice >= 0 && *choice < op->getNumRegions();
  return &op->getRegion(inRange ? *choice : op->getNumRegions() - 1);
}

void FunctionRefiner::retypeConditional(Operation *op) {
  if (Region *taken = findTakenBranch(op)) {
    retypeRegion(*taken);
    for (auto [result, yielded] :
         llvm::zip(op->getResults(), taken->front().back().getOperands())) {
      setType(result, yielded.getType());
      settleIf(result, settled.contains(yielded));
    }
    return;
  }

  for (Region &region : op->getRegions())
    retypeRegion(region);
  for (OpResult result : op->getResults()) {
    auto yields = llvm::map_range(op->getRegions(), [&](Region &region) {
      return &region.front().back().getOpOperand(result.getResultNumber());
    });
    // A branch that must not run had no say in the result's shape.
    Type refined =
        analysis.getRefinedType(result.getType(), *frame.values.at(result));
    bool fitsAll = llvm::all_of(yields, [&](OpOperand *yielded) {
      return succeeded(
          verifyCompatibleShape(yielded->get().getType(), refined));
    });
    setType(result, fitsAll ? refined : result.getType());
    for (OpOperand *yielded : yields)
      if (succeeded(verifyCompatibleShape(yielded->get().getType(),
                                          result.getType())))
        castOperand(*yielded, result.getType());
  }
}
