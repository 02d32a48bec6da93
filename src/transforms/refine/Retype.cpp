//===- Retype.cpp - The forward pass: types and settled values ------------===//

#include "shapewright/dialect/Stablehlo.h"
#include "transforms/refine/FunctionRefiner.h"
#include "transforms/rewrite/SizeValues.h"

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

bool refinement::isStablehlo(Operation *op) {
  return op->hasTrait<ShapeRuleOpInterface::Trait>() ||
         isa<stablehlo::ReturnOp>(op);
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
      if (reached && !retypeOp(&op)) {
        reached = false;
        specialiser.getRemarks().noteUnreached(&op);
      }
      if (reached)
        continue;
      // As constants, illegal sizes would fail the op's own verifier.
      for (Value operand : op.getOperands())
        settled.erase(operand);
      shield(&op);
    }
  }
  leave(ties);
}

/// Whether the op makes a future that anything but its end sees.
static bool startsEscapingFuture(Operation *op) {
  return isa<stablehlo::AsyncStartOp>(op) &&
         !(op->hasOneUse() && isa<stablehlo::AsyncDoneOp>(*op->user_begin()));
}

bool FunctionRefiner::retypeOp(Operation *op) {
  if (op->getNumResults() > 0 && !frame.values.contains(op->getResult(0)))
    return false;

  const Frame *callee = frame.callees.lookup(op);
  if (callee && !specialiser.isRecursive(callee->function)) {
    retypeCall(op, *callee);
  } else if (isa<CallOpInterface, stablehlo::CompositeOp,
                 stablehlo::SetDimensionSizeOp>(op) ||
             startsEscapingFuture(op) || !op->isRegistered()) {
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
    matchExactTypes(op);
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
    Retyper::setType(carried, tested.getType());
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
