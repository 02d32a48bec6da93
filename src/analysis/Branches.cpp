//===- Branches.cpp - Walking code that may not run -----------------------===//
//
// An arm is walked in a scope in which its condition is a fact. What it
// requires leaves the scope as `not taken or requirement`. An arm that cannot
// be walked at all is no error: it requires that it is not taken.
//
//===----------------------------------------------------------------------===//

#include "analysis/Join.h"
#include "analysis/Walker.h"

using namespace mlir;
using namespace shapewright;
using sym::Cond;
using sym::Expr;

//===----------------------------------------------------------------------===//
// Scopes
//===----------------------------------------------------------------------===//

Walker::Scope Walker::openScope() {
  return {ledger.open(), scopedInfos.size(), ranked.size(), sharedWalks.size()};
}

std::vector<Requirement> Walker::closeScope(const Scope &scope) {
  // These are hashed by shapes that are about to change.
  while (sharedWalks.size() > scope.numShared)
    sharedWalks.pop_back();

  // This is the last chance for the scope's later facts to improve its values.
  for (ValueInfo *info : llvm::drop_begin(scopedInfos, scope.numInfos))
    if (options.usesHindsight && info->shape && !info->shape->empty())
      info->shape = keepSimplified(*info->shape);
  scopedInfos.resize(scope.numInfos);

  for (; ranked.size() > scope.numRanked; ranked.pop_back())
    ranked.back().frame->values[ranked.back().value] = ranked.back().before;
  return ledger.close(scope.ledger);
}

bool Walker::readmit(const Requirement &inner, Cond cond, StringRef failure) {
  // Past 64 bits, the condition can still be tested where it stands.
  if (!indicator(cond).isDefined())
    cond = !makeUnknownCondition(inner.op) || inner.condition;
  if (ledger.readmit(inner, cond))
    return true;
  reject(inner.op, inner.rule + ", but " + inner.atOp.str() + " " + failure,
         {});
  noteSymbols(sym::getSymbols(inner.atOp));
  noteFacts(cond);
  return false;
}

bool Walker::forbid(Block &block, Cond entered) {
  Region &region = *block.getParent();
  Operation *op = region.getParentOp();
  Diagnostic &error = heldError.value();
  // The requirement is tested on entering the block.
  Requirement never{Cond::never(), Cond::never(), &block.front(),
                    "this must not run, because " + error.str()};
  if (!ledger.readmit(never, !entered))
    return false;

  skippedRegions.insert(&region);
  if (!isOverInputs(entered)) {
    Diagnostic warning(error.getLocation(), DiagnosticSeverity::Warning);
    warning << error.str();
    warning.attachNote(op->getLoc())
        << "the program fails if this op ever runs that code";
    warnings.try_emplace(&region, std::move(warning));
  }
  heldError.reset();
  return true;
}

Cond Walker::makeUnknownCondition(Operation *op) {
  return isTrue(symbols.makeFresh(sym::SymbolKind::Data, sym::Sign::NonNegative,
                                  {.op = op}));
}

LogicalResult Walker::walkUncertain(Region &region,
                                    function_ref<LogicalResult()> walk) {
  Scope scope = openScope();
  LogicalResult walked = walk();
  std::vector<Requirement> inner = closeScope(scope);
  if (succeeded(walked) && inner.empty())
    return success();

  Cond entered = makeUnknownCondition(region.getParentOp());
  if (failed(walked))
    return success(forbid(region.front(), entered));
  return success(llvm::all_of(inner, [&](const Requirement &requirement) {
    return readmit(requirement, !entered || requirement.condition);
  }));
}

//===----------------------------------------------------------------------===//
// Conditionals
//===----------------------------------------------------------------------===//

LogicalResult Walker::walkBranches(Operation *op, ArrayRef<Branch> branches,
                                   Provenance conditions, Results &results) {
  SmallVector<Branch> arms(branches);
  for (Branch &arm : arms)
    arm.taken = facts.simplify(arm.taken);
  // Arithmetic on data may wrap, so it cannot rule an arm out: `x + 1 < x`.
  if (conditions == Provenance::Data && arms.size() > 1 &&
      llvm::any_of(arms, [](Branch &arm) { return arm.taken.isNever(); })) {
    Expr choice = symbols.makeFresh(sym::SymbolKind::Data,
                                    sym::Sign::NonNegative, {.op = op});
    for (auto [index, arm] : llvm::enumerate(arms))
      arm.taken = eq(min(choice, std::ssize(arms) - 1), int64_t(index));
  }

  auto walkArm = [&](const Branch &arm, Results &yields) {
    auto arguments = llvm::map_to_vector<4>(
        arm.arguments, [&](Value value) { return lookup(value); });
    return evaluateRegion(op, *arm.region, arguments, yields);
  };
  unsigned firstInner = context.getNumSymbols();
  SmallVector<Outcome> outcomes;
  for (const Branch &arm : arms) {
    if (arm.taken.isAlways()) {
      if (failed(walkArm(arm, results)))
        return failure();
      continue;
    }
    Outcome outcome{arm.taken};
    Scope scope = openScope();
    bool reachable = ledger.assume(arm.taken, op);
    bool legal = reachable && succeeded(walkArm(arm, outcome.yields));
    std::vector<Requirement> inner = closeScope(scope);
    if (!reachable) {
      skippedRegions.insert(arm.region);
    } else if (!legal) {
      if (!forbid(arm.region->front(), arm.taken))
        return failure();
    } else {
      for (const Requirement &requirement : inner)
        if (!readmit(requirement, !arm.taken || requirement.condition))
          return failure();
      outcomes.push_back(std::move(outcome));
    }
  }
  regionsWalked = op;

  if (!results.empty() || outcomes.empty() ||
      llvm::any_of(outcomes, [&](const Outcome &outcome) {
        return outcome.yields.size() != op->getNumResults();
      }))
    return success();
  Join join(*this, outcomes, firstInner, conditions);
  for (OpResult result : op->getResults())
    results.push_back(keep(join.join(result.getResultNumber(), result)));
  return success();
}
