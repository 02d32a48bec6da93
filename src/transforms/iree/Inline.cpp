//===- Inline.cpp - Flattening calls into one function --------------------===//

#include "transforms/iree/Inline.h"

#include "shapewright/dialect/Stablehlo.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/IRMapping.h"

using namespace mlir;
using namespace shapewright;

namespace {
class Inliner {
public:
  /// Inlines into the function, whose callees are flattened first.
  LogicalResult flatten(FunctionOpInterface function);

private:
  LogicalResult visit(Operation *op);
  /// Null if the callee has no body that can be inlined.
  FailureOr<Block *> getFlatBody(Operation *user, Attribute name);

  SymbolTableCollection symbols;
  DenseSet<Operation *> started, finished;
};
} // namespace

FailureOr<Block *> Inliner::getFlatBody(Operation *user, Attribute name) {
  auto callee = symbols.lookupNearestSymbolFrom<FunctionOpInterface>(
      user, cast<SymbolRefAttr>(name));
  if (!callee || !callee.getFunctionBody().hasOneBlock())
    return static_cast<Block *>(nullptr);
  if (started.contains(callee) && !finished.contains(callee))
    return emitError(user->getLoc())
           << "cannot lower this call for IREE: " << name << " is recursive";
  if (failed(flatten(callee)))
    return failure();
  return &callee.front();
}

static void replaceWithBody(Operation *call, Block &body) {
  IRMapping values;
  values.map(body.getArguments(), call->getOperands());
  OpBuilder builder(call);
  for (Operation &op : body.without_terminator())
    builder.clone(op, values)->walk([&](Operation *copy) {
      copy->setLoc(CallSiteLoc::get(copy->getLoc(), call->getLoc()));
    });
  for (auto [result, returned] :
       llvm::zip(call->getResults(), body.back().getOperands()))
    result.replaceAllUsesWith(values.lookup(returned));
  call->erase();
}

LogicalResult Inliner::visit(Operation *op) {
  if (auto custom = dyn_cast<stablehlo::CustomCallOp>(op)) {
    ArrayAttr names = custom.getCalledComputationsAttr();
    return success(!names || llvm::all_of(names, [&](Attribute name) {
      return succeeded(getFlatBody(op, name));
    }));
  }
  Attribute callee;
  if (auto call = dyn_cast<func::CallOp>(op))
    callee = call.getCalleeAttr();
  else if (auto composite = dyn_cast<stablehlo::CompositeOp>(op))
    callee = composite.getDecompositionAttr();
  else
    return success();
  FailureOr<Block *> body = getFlatBody(op, callee);
  if (succeeded(body) && *body)
    replaceWithBody(op, **body);
  return body;
}

static void bypassTuple(stablehlo::GetTupleElementOp op) {
  auto tuple = op.getOperand().getDefiningOp<stablehlo::TupleOp>();
  if (!tuple || op.getIndex() >= int64_t(tuple.getNumOperands()))
    return;
  Value member = tuple.getOperand(op.getIndex());
  if (member.getType() == op.getType())
    op.replaceAllUsesWith(member);
}

LogicalResult Inliner::flatten(FunctionOpInterface function) {
  if (!started.insert(function).second)
    return success();
  if (function.walk([&](Operation *op) { return WalkResult(visit(op)); })
          .wasInterrupted())
    return failure();
  function.walk(bypassTuple);
  finished.insert(function);
  return success();
}

LogicalResult lowering::inlineCalls(FunctionOpInterface function) {
  return Inliner().flatten(function);
}
