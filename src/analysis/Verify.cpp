//===- Verify.cpp - Checking a whole module -------------------------------===//

#include "shapewright/analysis/Verify.h"

#include "analysis/CallAllowance.h"
#include "analysis/Symbols.h"
#include "shapewright/analysis/ShapeAnalysis.h"
#include "shapewright/interface/ShapeRule.h"

using namespace mlir;
using namespace shapewright;

using Walked = DenseSet<Operation *>;

static LogicalResult verifyOutside(Region &region, const Walked &walked) {
  return failure(region
                     .walk<WalkOrder::PreOrder>([&](Operation *op) {
                       return walked.contains(op)
                                  ? WalkResult::skip()
                                  : WalkResult(verifyShapeRule(op));
                     })
                     .wasInterrupted());
}

static void addWalked(const ShapeAnalysis &analysis, Walked &walked) {
  for (const Frame *frame : analysis.getFrames())
    walked.insert(frame->function);
}

LogicalResult shapewright::verifyShapeRules(Region &region) {
  return verifyOutside(region, {});
}

LogicalResult shapewright::verifyUnreached(ModuleOp module,
                                           const ShapeAnalysis &analysis) {
  Walked walked;
  addWalked(analysis, walked);
  return verifyOutside(module.getBodyRegion(), walked);
}

static void warnIfOnlyEmpty(const ShapeAnalysis &analysis) {
  sym::Facts &facts = analysis.getFacts();
  if (analysis.getRequirements().empty())
    return;
  sym::Facts::Mark mark = facts.mark();
  for (const InputBinding &input : analysis.getInputs()) {
    if (input.reading.kind != Reading::Kind::Axis || input.formula == 0 ||
        succeeded(facts.assume(ge(input.formula, 1))))
      continue;
    InFlightDiagnostic warning = emitWarning(input.reading.value.getLoc())
                                 << "only empty inputs are legal: see "
                                 << describe(input.reading);
    sym::SymbolSearch involved(
        [&](sym::Symbol symbol) { return mentions(input.formula, symbol); });
    for (const Requirement &requirement : analysis.getRequirements())
      if (involved.findsIn(requirement.condition))
        warning.attachNote(requirement.op->getLoc())
            << "'" << requirement.op->getName() << "' needs "
            << requirement.condition.str();
    break;
  }
  facts.rollback(mark);
}

LogicalResult shapewright::checkModule(ModuleOp module,
                                       const ShapeAnalysis *analysis) {
  Walked walked;
  if (analysis) {
    addWalked(*analysis, walked);
    warnIfOnlyEmpty(*analysis);
  }

  // Public functions go first, as they are likely to reach the private ones.
  SmallVector<FunctionOpInterface> functions, privateFunctions;
  module.walk<WalkOrder::PreOrder>([&](FunctionOpInterface function) {
    if (!function.isExternal())
      (function.isPublic() ? functions : privateFunctions).push_back(function);
    return WalkResult::skip();
  });
  functions.append(privateFunctions);

  CallAllowance allowance;
  SymbolTableCollection symbolTables;
  for (FunctionOpInterface function : functions) {
    if (!walked.insert(function).second)
      continue;
    ShapeAnalysis own(function, StaleTypes::Reject, &symbolTables);
    if (llvm::Error error = own.bindInputs())
      return function.emitError(toString(std::move(error)));
    if (failed(own.run({.followsCalls = allowance.isLeft()})))
      return failure();
    allowance.charge(own);
    addWalked(own, walked);
    warnIfOnlyEmpty(own);
  }
  return verifyOutside(module.getBodyRegion(), walked);
}
