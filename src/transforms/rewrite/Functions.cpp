//===- Functions.cpp - Rewriting each function by itself ------------------===//

#include "transforms/rewrite/Functions.h"

#include "transforms/rewrite/OptionGuards.h"

#include "mlir/IR/SymbolTable.h"

using namespace mlir;
using namespace shapewright;

// Every function walks its callees anew, which along a chain of calls is
// quadratic. So callees get an allowance, in values, that grows with the values
// of the functions themselves. Past it, a call gives its declared types.
static constexpr int64_t kFirstAllowance = 200'000, kAllowancePerValue = 8;

LogicalResult rewrite::runAlone(ShapeAnalysis &analysis, bool followsCalls) {
  if (llvm::Error error = analysis.bindInputs())
    return emitError(analysis.getEntry().getLoc(), toString(std::move(error)));
  return analysis.run({.usesHindsight = false, .followsCalls = followsCalls});
}

LogicalResult
rewrite::forEachFunction(ModuleOp module, ShapeAnalysis *entry,
                         function_ref<LogicalResult(ShapeAnalysis &)> rewrite) {
  if (entry && !SymbolTable::symbolKnownUseEmpty(entry->getEntry(), module)) {
    emitWarning(entry->getEntry().getLoc(),
                "the size options are not used, because this function may "
                "have callers that pass other sizes");
    entry = nullptr;
  }
  auto rewriteEntry = [&] {
    return failed(entry->run({.usesHindsight = false})) ? failure()
                                                        : rewrite(*entry);
  };
  if (entry && failed(guardOptions(*entry, rewriteEntry)))
    return failure();

  int64_t allowance = kFirstAllowance;
  auto visit = [&](FunctionOpInterface function) {
    if (function.isExternal() || (entry && function == entry->getEntry()))
      return WalkResult::skip();
    ShapeAnalysis analysis(function);
    if (failed(runAlone(analysis, /*followsCalls=*/allowance > 0)))
      return WalkResult::interrupt();
    ArrayRef<const Frame *> frames = analysis.getFrames();
    allowance += kAllowancePerValue * frames.front()->values.size();
    for (const Frame *callee : frames.drop_front())
      allowance -= callee->values.size();
    return failed(rewrite(analysis)) ? WalkResult::interrupt()
                                     : WalkResult::skip();
  };
  return failure(module.walk<WalkOrder::PreOrder>(visit).wasInterrupted());
}
