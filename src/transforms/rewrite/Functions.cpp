//===- Functions.cpp - Rewriting each function by itself ------------------===//

#include "transforms/rewrite/Functions.h"

#include "analysis/CallAllowance.h"
#include "transforms/rewrite/OptionGuards.h"

#include "mlir/IR/SymbolTable.h"

using namespace mlir;
using namespace shapewright;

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

  CallAllowance allowance;
  SymbolTableCollection symbolTables;
  auto visit = [&](FunctionOpInterface function) {
    if (function.isExternal() || (entry && function == entry->getEntry()))
      return WalkResult::skip();
    ShapeAnalysis analysis(function, StaleTypes::Reject, &symbolTables);
    if (failed(runAlone(analysis, /*followsCalls=*/allowance.isLeft())))
      return WalkResult::interrupt();
    allowance.charge(analysis);
    return failed(rewrite(analysis)) ? WalkResult::interrupt()
                                     : WalkResult::skip();
  };
  return failure(module.walk<WalkOrder::PreOrder>(visit).wasInterrupted());
}

unsigned rewrite::hashBody(FunctionOpInterface function) {
  llvm::hash_code hash = hash_value(function.getFunctionType());
  function.getFunctionBody().walk([&](Operation *op) {
    hash =
        llvm::hash_combine(hash, OperationEquivalence::computeHash(
                                     op, OperationEquivalence::ignoreHashValue,
                                     OperationEquivalence::ignoreHashValue,
                                     OperationEquivalence::IgnoreLocations));
  });
  return hash;
}
