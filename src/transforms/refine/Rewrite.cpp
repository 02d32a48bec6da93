//===- Rewrite.cpp - The backward pass: folding and sweeping --------------===//

#include "shapewright/dialect/Stablehlo.h"
#include "transforms/refine/FunctionRefiner.h"
#include "transforms/rewrite/SizeValues.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Interfaces/CallInterfaces.h"

using namespace mlir;
using namespace shapewright;
using namespace shapewright::refinement;

/// Replaces the uses of a settled size by a constant at the insertion point.
/// What constants alone give is not size arithmetic, and stays.
void FunctionRefiner::foldIfSettled(Value value) {
  if (value.use_empty() || !settled.contains(value) ||
      frame.values.at(value)->provenance != Provenance::Sizes)
    return;
  auto type = dyn_cast<RankedTensorType>(value.getType());
  if (type && !type.hasStaticShape())
    return;
  Operation *op = value.getDefiningOp();
  if (!type || (op && !op->hasTrait<ShapeRuleOpInterface::Trait>() &&
                !callees.contains(op))) {
    if (!isa<UnrankedTensorType>(value.getType()))
      value.replaceAllUsesWith(
          rewrite::createConstant(builder, value.getLoc(), value.getType(),
                                  getIntegers(value).value()));
    return;
  }
  Type element = type.getElementType();
  unsigned width = element.isIndex() ? 64 : element.getIntOrFloatBitWidth();
  SmallVector<APInt> elements;
  for (int64_t integer : getIntegers(value).value_or(Integers()))
    elements.push_back(APInt(64, integer).trunc(width));
  auto constant = DenseElementsAttr::get(type, elements);

  MLIRContext *context = builder.getContext();
  Dialect *dialect = context->getLoadedDialect<stablehlo::StablehloDialect>();
  if (!dialect || element.isIndex())
    dialect = context->getOrLoadDialect<arith::ArithDialect>();
  value.replaceAllUsesWith(
      dialect->materializeConstant(builder, constant, type, value.getLoc())
          ->getResult(0));
}

bool FunctionRefiner::isDeadArithmetic(Operation *op) const {
  if (op->getNumResults() == 0 || !op->use_empty() ||
      llvm::any_of(op->getResults(), [&](Value result) {
        const ValueInfo *info = frame.values.lookup(result);
        return !info || !info->contents;
      }))
    return false;
  const Variant *callee = callees.lookup(op);
  return callee ? !callee->hasEffects : isMemoryEffectFree(op);
}

static bool isShapeAssertion(Operation *op) {
  auto call = dyn_cast<stablehlo::CustomCallOp>(op);
  return call && call.getCallTargetName() == "shape_assertion" &&
         op->getNumOperands() > 0 && op->getNumResults() == 0;
}

void FunctionRefiner::rewriteRegion(Region &region) {
  SmallVector<Block *, 1> blocks = rewrite::getBlocksInOrder(region);
  for (Block &block : llvm::make_pointee_range(llvm::reverse(blocks))) {
    // New ops go just before the current one, so they are never visited.
    for (Operation *op = block.empty() ? nullptr : &block.back(); op;)
      rewriteOp(std::exchange(op, op->getPrevNode()));
    builder.setInsertionPointToStart(&block);
    for (BlockArgument argument : block.getArguments())
      foldIfSettled(argument);
  }
}

void FunctionRefiner::rewriteOp(Operation *op) {
  if (shielded.erase(op))
    return;
  builder.setInsertionPoint(op);
  for (Value result : op->getResults())
    foldIfSettled(result);
  if (isDeadArithmetic(op) || isNeedless(op) ||
      (isShapeAssertion(op) && settled.contains(op->getOperand(0)) &&
       getIntegers(op->getOperand(0)) == Integers{1}))
    return op->erase();
  if (const Variant *callee = callees.lookup(op))
    return rewriteCall(op, *callee);

  if (Region *taken = findTakenBranch(op))
    return inlineBranch(op, *taken);
  if (rewriteToStaticForm(op, *this, builder))
    return;
  for (Region &region : op->getRegions())
    rewriteRegion(region);
  // The ops in a region answer for themselves.
  if (op->getNumRegions() == 0 && !variant.hasEffects)
    variant.hasEffects =
        !op->hasTrait<OpTrait::IsTerminator>() && !isMemoryEffectFree(op);
}

void FunctionRefiner::inlineBranch(Operation *op, Region &taken) {
  // The yield goes first, so that arithmetic which only it uses dies too.
  Block &block = taken.front();
  op->replaceAllUsesWith(block.back().getOperands());
  block.back().erase();
  rewriteRegion(taken);
  op->getBlock()->getOperations().splice(op->getIterator(),
                                         block.getOperations());
  op->erase();
}

void FunctionRefiner::rewriteCall(Operation *op, const Variant &callee) {
  variant.callees.push_back(&callee);
  variant.hasEffects |= callee.hasEffects;
  auto name = FlatSymbolRefAttr::get(callee.function);
  if (auto composite = dyn_cast<stablehlo::CompositeOp>(op))
    composite.setDecompositionAttr(name);
  else
    cast<CallOpInterface>(op).setCalleeFromCallable(name);
  if (callee.dropped.none())
    return;
  op->eraseOperands(callee.dropped);
  if (auto call = dyn_cast<CallOpInterface>(op);
      call && call.getArgAttrsAttr()) {
    SmallVector<Attribute> left;
    for (auto [index, attributes] : llvm::enumerate(call.getArgAttrsAttr()))
      if (index >= callee.dropped.size() || !callee.dropped[index])
        left.push_back(attributes);
    call.setArgAttrsAttr(builder.getArrayAttr(left));
  }
}

void FunctionRefiner::updateSignature(const CallSite &site) {
  FunctionOpInterface function = variant.function;
  Region &body = function.getFunctionBody();
  function.setType(
      function.cloneTypeWith(site.types.getTypes(), unifyReturns()));

  for (auto [index, argument] : llvm::enumerate(body.getArguments())) {
    bool isSize = function.getArgAttr(index, "jax.global_constant") ||
                  (!site.keepsOperands &&
                   frame.values.at(argument)->provenance == Provenance::Sizes);
    variant.dropped.push_back(function != analysis.getEntry() && isSize &&
                              settled.contains(argument) &&
                              argument.use_empty());
  }
  if (variant.dropped.any())
    (void)function.eraseArguments(variant.dropped);
}
