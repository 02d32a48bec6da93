//===- Signatures.cpp - Repairing what MLIR's verifier would refuse -------===//

#include "shapewright/transforms/Refine.h"
#include "transforms/refine/Remarks.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"

using namespace mlir;
using namespace shapewright;

/// Returns whether the signature changed.
static bool repairResults(func::FuncOp function) {
  auto type = dyn_cast_if_present<FunctionType>(
      function.getFunctionTypeAttr() ? function.getFunctionTypeAttr().getValue()
                                     : Type());
  if (!type || function->getNumRegions() != 1 ||
      !function.getBody().hasOneBlock() || function.front().empty())
    return false;
  auto exit = dyn_cast<func::ReturnOp>(function.front().back());
  if (!exit || exit.getNumOperands() != type.getNumResults() ||
      exit.getOperandTypes() == type.getResults())
    return false;

  for (auto [index, declared, returned] :
       llvm::enumerate(type.getResults(), exit.getOperandTypes()))
    if (declared != returned)
      refinement::remarkRepair(function.getLoc(),
                               "result " + Twine(index) + " of the function",
                               declared, returned);
  function.setType(type.clone(type.getInputs(), exit.getOperandTypes()));
  return true;
}

void shapewright::repairSignatures(ModuleOp module) {
  DenseMap<Attribute, SmallVector<func::CallOp>> callers;
  module.walk([&](func::CallOp call) {
    if (FlatSymbolRefAttr callee = call.getCalleeAttr())
      callers[callee.getAttr()].push_back(call);
  });

  // A caller may return what the call gives, so it is looked at again. The
  // limit ends a recursion that swaps its results.
  constexpr unsigned kMaxRepairs = 8;
  DenseMap<Operation *, unsigned> numRepairs;
  auto work = llvm::to_vector(module.getOps<func::FuncOp>());
  while (!work.empty()) {
    func::FuncOp function = work.pop_back_val();
    if (numRepairs[function] == kMaxRepairs || !repairResults(function))
      continue;
    ++numRepairs[function];
    for (func::CallOp call : callers.lookup(function.getSymNameAttr())) {
      for (auto [result, type] :
           llvm::zip(call.getResults(), function.getResultTypes()))
        result.setType(type);
      if (auto caller = call->getParentOfType<func::FuncOp>())
        work.push_back(caller);
    }
  }
}
