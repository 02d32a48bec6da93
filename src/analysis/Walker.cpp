//===- Walker.cpp - Walking functions, blocks and ops ---------------------===//

#include "analysis/Walker.h"

#include "shapewright/analysis/Verify.h"
#include "shapewright/interface/ShapeRule.h"

using namespace mlir;
using namespace shapewright;
using sym::Expr;
using sym::SymbolKind;

Walker::Walker(FunctionOpInterface entry, StaleTypes staleTypes,
               SymbolTableCollection *sharedTables)
    : RuleHost(staleTypes == StaleTypes::Ignore), symbols(context),
      ledger(facts), frames(1), frame(&frames.front()),
      symbolTables(sharedTables ? *sharedTables : ownTables) {
  frame->function = entry;
  inProgress[entry] = true;
}

//===----------------------------------------------------------------------===//
// Values
//===----------------------------------------------------------------------===//

const ValueInfo &Walker::lookup(Value value) {
  if (const ValueInfo *known = frame->values.lookup(value))
    return *known;
  // A use before its definition, which only graph regions allow.
  const ValueInfo *declared = keep(fromType(value, SymbolKind::Opaque));
  return *(frame->values[value] = declared);
}

void Walker::define(Value value, const ValueInfo &info) {
  ValueInfo *kept = keep(info);
  frame->values[value] = kept;
  if (ledger.isInScope())
    scopedInfos.push_back(kept);
}

const ValueInfo &Walker::amend(Value value, const ValueInfo &info) {
  const ValueInfo *&slot = frame->values[value];
  if (!slot->shape) {
    // No condition can say that a rank is required.
    unknownRequirements = true;
    if (ledger.isInScope())
      ranked.push_back({frame, value, slot});
  }
  return *(slot = keep(info));
}

static Operation *getOwner(Value value) {
  Operation *op = value.getDefiningOp();
  return op ? op : value.getParentBlock()->getParentOp();
}

Expr Walker::makeSize(Value value, unsigned axis, SymbolKind kind) {
  Reading reading;
  if (!isa<TupleType>(value.getType()))
    reading = {value, Reading::Kind::Axis, axis};
  bool isInput = !ledger.isInScope() && isa<BlockArgument>(value) &&
                 value.getParentBlock() == &getEntryFrame().function.front();
  Expr size = symbols.makeFresh(isInput ? SymbolKind::Input : kind,
                                sym::Sign::NonNegative,
                                {reading, 0, 1, getOwner(value)});
  if (isInput && reading.value)
    inputs.push_back({reading, size});
  return size;
}

Expr Walker::makeElement(Value value, unsigned index, sym::Sign sign) {
  return symbols.makeFresh(
      SymbolKind::Data, sign,
      {{value, Reading::Kind::Element, index}, 0, 1, getOwner(value)});
}

bool Walker::isData(sym::Symbol symbol) {
  Reading reading = symbols.getSource(symbol).reading;
  if (reading.kind != Reading::Kind::Element || loopVariables.contains(symbol))
    return false;
  return symbol.getKind() != SymbolKind::Input ||
         getEntryFrame().values.at(reading.value)->provenance ==
             Provenance::Data;
}

bool Walker::bindArgument(Operation *op, BlockArgument argument,
                          ValueInfo info) {
  if (!conform(op, argument, info))
    return false;
  define(argument, info);
  return true;
}

bool Walker::getYields(Region &region, Results &yields) {
  if (auto joined = joinedYields.find(&region); joined != joinedYields.end()) {
    llvm::append_range(yields, joined->second);
    return true;
  }
  if (!region.hasOneBlock() || !region.front().mightHaveTerminator())
    return false;
  for (Value yielded : region.front().back().getOperands())
    yields.push_back(&lookup(yielded));
  return true;
}

//===----------------------------------------------------------------------===//
// The walk
//===----------------------------------------------------------------------===//

LogicalResult Walker::walkFrame(Frame &walked) {
  Region &body = walked.function.getFunctionBody();
  if (failed(walkRegion(body)))
    return failure();
  walked.results.clear();
  getYields(body, walked.results);
  return success();
}

LogicalResult Walker::walkRegion(Region &region) {
  if (region.empty())
    return success();
  if (failed(walkBlock(region.front())))
    return failure();
  return region.hasOneBlock() ? success() : walkLaterBlocks(region);
}

LogicalResult Walker::evaluateRegion(Operation *op, Region &region,
                                     ArrayRef<ValueInfo> arguments,
                                     Results &yields) {
  for (auto [argument, given] : llvm::zip(region.getArguments(), arguments)) {
    // The formulas may be in the rule's own storage.
    ValueInfo info = given;
    for (std::optional<rules::ShapeRef> *part : {&info.shape, &info.contents})
      if (*part)
        *part = keep(**part);
    if (!bindArgument(op, argument, info))
      return failure();
  }
  if (failed(walkRegion(region)))
    return failure();
  getYields(region, yields);
  return success();
}

LogicalResult Walker::walkBlock(Block &block) {
  for (Operation &op : block)
    if (failed(walkOp(&op)))
      return failure();
  return success();
}

LogicalResult Walker::walkOp(Operation *op) {
  regionsWalked = nullptr;
  if (auto ruled = dyn_cast<ShapeRuleOpInterface>(op)) {
    RuleContext ctx(*this, op);
    ruled.inferShapes(ctx);
    if (failed(ctx.finish()))
      return failure();
  } else if (failed(inferWithoutRule(op))) {
    return failure();
  }
  if (regionsWalked == op)
    return success();

  for (Region &region : op->getRegions()) {
    if (region.empty())
      continue;
    LogicalResult walked = walkUncertain(region, [&] {
      for (BlockArgument argument : region.getArguments())
        define(argument, fromType(argument, SymbolKind::Opaque));
      return walkRegion(region);
    });
    if (failed(walked))
      return failure();
  }
  return success();
}

static bool isStatic(const ValueInfo &info) {
  auto allConstant = [](std::optional<rules::ShapeRef> formulas) {
    return !formulas || llvm::all_of(*formulas, std::mem_fn(&Expr::isConstant));
  };
  return allConstant(info.shape) && allConstant(info.contents) &&
         llvm::all_of(info.members, [](const ValueInfo *member) {
           return isStatic(*member);
         });
}

LogicalResult Walker::inferWithoutRule(Operation *op) {
  if (!op->hasTrait<OpTrait::IsTerminator>())
    for (Value operand : op->getOperands())
      unknownRequirements |= !isStatic(lookup(operand));
  if (op->getNumResults() == 0)
    return success();
  RuleContext ctx(*this, op);
  inferFromInterfaces(ctx);
  return ctx.finish();
}

LogicalResult Walker::verifySkippedRegions() {
  for (Region *region : skippedRegions.takeVector())
    if (failed(verifyShapeRules(*region)))
      return failure();
  return success();
}

//===----------------------------------------------------------------------===//
// Requirements and errors
//===----------------------------------------------------------------------===//

bool Walker::require(Operation *op, sym::Cond cond, const Twine &rule,
                     rules::ShapeRef shown) {
  // A condition whose numbers have left 64 bits can be neither kept nor tested.
  if (!indicator(cond).isDefined()) {
    reject(op, rule + ", but that takes numbers beyond 64 bits", {});
    return false;
  }
  if (ledger.admit(cond, op, rule))
    return true;
  reject(op, describeViolation(rule, shown), shown);
  noteFacts(cond);
  return false;
}

void Walker::emitFailure() {
  getEntryFrame().function.getContext()->getDiagEngine().emit(
      std::move(heldError.value()));
  heldError.reset();
}

void Walker::emitWarnings() {
  for (auto &[region, warning] : warnings.takeVector())
    region->getContext()->getDiagEngine().emit(std::move(warning));
}

void Walker::forgetWalks() {
  heldError.reset();
  warnings.clear();
  sharedWalks.clear();
  failedCalls.clear();
  skippedRegions.clear();
}

void Walker::restart() {
  forgetWalks();
  frames.resize(1);
  frame->values.clear();
  frame->callees.clear();
  inputs.clear();
  joinedYields.clear();
  symbols.restartNumbering();
  // The module may change before the next walk.
  if (Operation *parent = frame->function->getParentOp())
    ownTables.invalidateSymbolTable(parent);
  unknownRequirements = false;
}
