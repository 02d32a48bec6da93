//===- OtherOps.cpp - Refining the ops that are not StableHLO -------------===//
//
// Their types are tied to their operands and attributes in ways that the
// Retyper knows. What is left for here is which values are settled, and which
// arms, assertions and casts that makes needless.
//
//===----------------------------------------------------------------------===//

#include "shapewright/interface/ShapeRule.h"
#include "transforms/refine/FunctionRefiner.h"
#include "transforms/rewrite/SizeValues.h"

#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Shape/IR/Shape.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Tosa/IR/TosaOps.h"
#include "mlir/Interfaces/ControlFlowInterfaces.h"
#include "mlir/Transforms/RegionUtils.h"

using namespace mlir;
using namespace shapewright;
using namespace shapewright::refinement;

//===----------------------------------------------------------------------===//
// The forward pass
//===----------------------------------------------------------------------===//

/// A size that only a later assertion fixes must stay dynamic, or the assertion
/// would test a constant. The entry's signature can take over that test.
std::optional<int64_t> FunctionRefiner::findEnforcedSize(sym::Expr size) const {
  sym::Facts &facts = analysis.getFacts();
  std::optional<int64_t> number = facts.simplify(size).getConstant();
  if (!number || !specialiser.hasAssertions())
    return number;
  auto isInSignature = [&](sym::Symbol symbol) {
    return symbol.getKind() == sym::SymbolKind::Derived ||
           (symbol.getKind() == sym::SymbolKind::Input &&
            analysis.getSource(symbol).reading.kind == Reading::Kind::Axis &&
            facts.simplify(symbol).isConstant());
  };
  return llvm::all_of(getSymbols(size), isInSignature) ? number : std::nullopt;
}

Type FunctionRefiner::getWantedType(Value value) {
  const ValueInfo *info = frame.values.lookup(value);
  if (!info || !isa<TensorType, BaseMemRefType>(value.getType()))
    return value.getType();
  return rewrite::sharpen(
      analysis, value.getType(), *info,
      [&](sym::Expr size) { return findEnforcedSize(size); });
}

std::optional<int64_t> FunctionRefiner::getFixedInteger(Value value) {
  if (!settled.contains(value))
    return std::nullopt;
  return getIntegers(value).value().front();
}

bool FunctionRefiner::areInputsSettled(Operation *op) {
  if (isa<memref::RankOp, tensor::RankOp>(op))
    return cast<ShapedType>(op->getOperand(0).getType()).hasRank();
  if (auto dim = dyn_cast<tosa::DimOp>(op)) {
    ShapedType input = dim.getInput1().getType();
    return input.hasRank() && !input.isDynamicDim(dim.getAxis());
  }
  if (!rewrite::isSizeQuery(op))
    return llvm::all_of(op->getOperands(),
                        [&](Value input) { return settled.contains(input); });
  auto type = dyn_cast<ShapedType>(op->getOperand(0).getType());
  if (!type || op->getNumOperands() == 1)
    return type && type.hasStaticShape();
  int64_t axis = getFixedInteger(op->getOperand(1)).value_or(-1);
  return type.hasRank() && axis >= 0 && axis < type.getRank() &&
         !type.isDynamicDim(axis);
}

Region *FunctionRefiner::findTakenArm(Operation *op) const {
  if (isa<shape::AssumingOp>(op))
    return settled.contains(op->getOperand(0)) ? &op->getRegion(0) : nullptr;
  if (!isa<scf::IfOp, scf::IndexSwitchOp, tosa::IfOp>(op))
    return nullptr;
  std::optional<int64_t> choice = findChoice(op);
  if (!choice)
    return nullptr;
  auto selection = dyn_cast<scf::IndexSwitchOp>(op);
  if (!selection)
    return &op->getRegion(*choice ? 0 : 1);
  for (auto [value, arm] :
       llvm::zip(selection.getCases(), selection.getCaseRegions()))
    if (value == *choice)
      return &arm;
  return &selection.getDefaultRegion();
}

void FunctionRefiner::retypeOther(Operation *op) {
  if (Region *taken = findTakenArm(op)) {
    if (taken->empty())
      return;
    for (auto [argument, input] :
         llvm::zip(taken->getArguments(), op->getOperands().drop_front()))
      argument.replaceAllUsesWith(input);
    return retypeConditional(op);
  }
  if (op->hasTrait<OpTrait::IsTerminator>() && findTakenArm(op->getParentOp()))
    return;
  if (std::optional<rewrite::Ties> ties = rewrite::findTies(op)) {
    enter(*ties);
    for (Region &region : op->getRegions())
      retypeRegion(region);
    leave(*ties);
    for (OpResult result : op->getResults())
      narrowAfter(result);
    return;
  }
  // Nothing is known of what an op without a rule lets its regions use.
  if (op->getNumRegions() > 0 && !isa<ShapeRuleOpInterface>(op))
    return shield(op);

  adapt(op);
  for (Region &region : op->getRegions())
    retypeRegion(region);
  for (Value result : op->getResults())
    if (frame.values.at(result)->contents)
      settleIf(result, areInputsSettled(op));
}

//===----------------------------------------------------------------------===//
// Functions of several blocks
//===----------------------------------------------------------------------===//

void FunctionRefiner::pruneBlocks(Region &region) {
  if (region.empty() || region.hasOneBlock())
    return;
  IRRewriter rewriter(builder);
  for (Block &block : region) {
    Operation *branch = &block.back();
    std::optional<int64_t> choice = isa<cf::CondBranchOp, cf::SwitchOp>(branch)
                                        ? findChoice(branch)
                                        : std::nullopt;
    if (!choice)
      continue;
    unsigned edge = *choice ? 0 : 1;
    if (auto cases = dyn_cast<cf::SwitchOp>(branch)) {
      // The default is the first successor.
      Type type = cases.getFlag().getType();
      APInt flag = APInt(64, *choice).sextOrTrunc(type.getIntOrFloatBitWidth());
      for (edge = cases.getCaseDestinations().size(); edge > 0; --edge)
        if (cases.getCaseValuesAttr().getValues<APInt>()[edge - 1] == flag)
          break;
    }
    rewriter.setInsertionPoint(branch);
    rewriter.replaceOpWithNewOp<cf::BranchOp>(branch,
                                              branch->getSuccessor(edge),
                                              cast<BranchOpInterface>(branch)
                                                  .getSuccessorOperands(edge)
                                                  .getForwardedOperands());
  }
  (void)eraseUnreachableBlocks(rewriter, region);
}

/// The operands that branches give to a block argument, if all are in sight.
static std::optional<SmallVector<OpOperand *, 1>>
findSources(BlockArgument argument) {
  SmallVector<OpOperand *, 1> sources;
  for (BlockOperand &edge : argument.getOwner()->getUses()) {
    auto branch = dyn_cast<BranchOpInterface>(edge.getOwner());
    if (!branch)
      return std::nullopt;
    SuccessorOperands given =
        branch.getSuccessorOperands(edge.getOperandNumber());
    if (given.isOperandProduced(argument.getArgNumber()))
      return std::nullopt;
    sources.push_back(
        &branch->getOpOperand(given.getOperandIndex(argument.getArgNumber())));
  }
  return sources;
}

rewrite::Ties FunctionRefiner::findBlockTies(Region &region) {
  rewrite::Ties ties;
  for (Block &block : llvm::drop_begin(region, !region.empty()))
    for (BlockArgument argument : block.getArguments())
      if (auto sources = findSources(argument))
        ties.push_back({{argument}, {}, std::move(*sources)});
  return ties;
}

SmallVector<Type> FunctionRefiner::unifyReturns() {
  SmallVector<Operation *> returns;
  for (Block &block : variant.function.getFunctionBody())
    if (block.back().hasTrait<OpTrait::ReturnLike>())
      returns.push_back(&block.back());
  SmallVector<Type> types(variant.function.getResultTypes());
  for (auto [index, type] : llvm::enumerate(types)) {
    auto returned = llvm::map_range(returns, [at = index](Operation *exit) {
      return exit->getOperand(at).getType();
    });
    if (!returns.empty() && llvm::all_equal(returned))
      type = *returned.begin();
    else
      for (Operation *exit : returns)
        restore(exit->getOpOperand(index));
  }
  return types;
}

//===----------------------------------------------------------------------===//
// The backward pass
//===----------------------------------------------------------------------===//

bool FunctionRefiner::isNeedless(Operation *op) {
  if (isa<memref::CastOp, tensor::CastOp>(op)) {
    if (op->getOperand(0).getType() == op->getResult(0).getType())
      op->replaceAllUsesWith(op->getOperands());
    return op->use_empty();
  }
  if (Region *taken = findTakenArm(op))
    return taken->empty();
  if (auto assertion = dyn_cast<cf::AssertOp>(op))
    return getFixedInteger(assertion.getArg()) == 1;
  if (!op->use_empty() || op->getNumResults() != 1)
    return false;
  // These have no effect but to fail, which a settled one does not.
  if (rewrite::isAssertion(op) || isa<shape::IsBroadcastableOp>(op))
    return settled.contains(op->getResult(0));
  return false;
}
