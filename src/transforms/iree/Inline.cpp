//===- Inline.cpp - Flattening calls into one function --------------------===//
//
// The graph of calls is surveyed first. Then callers go before callees, so that
// an op is copied only to where it ends up.
//
//===----------------------------------------------------------------------===//

#include "transforms/iree/Inline.h"

#include "shapewright/dialect/Stablehlo.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/IRMapping.h"
#include "llvm/ADT/SetVector.h"

using namespace mlir;
using namespace shapewright;

/// Functions that each call the next twice double the program at each level.
static constexpr uint64_t kMaxCopies = 4'000'000;
/// An op's location names at most this many of the calls that lead to it.
static constexpr unsigned kMaxCallsInLocation = 32;

namespace {
class Inliner {
public:
  /// Refuses recursion, and a program that would grow too large.
  LogicalResult survey(FunctionOpInterface entry);
  void run();

private:
  /// Null if the callee has no body that can be inlined.
  FunctionOpInterface resolve(Operation *user, Attribute name);
  void flatten(FunctionOpInterface function);

  SymbolTableCollection symbols;
  /// The entry, and the functions that custom calls name.
  llvm::SetVector<Operation *> roots;
};

/// A function whose callees are being surveyed.
struct Visit {
  FunctionOpInterface function;
  /// Each with the op that refers to it. The next one is last.
  SmallVector<std::pair<Operation *, FunctionOpInterface>, 2> callees;
  uint64_t numOps = 0, numCopies = 0;
};
} // namespace

/// Null for an op that is no call.
static Attribute getCallee(Operation *op) {
  if (auto call = dyn_cast<func::CallOp>(op))
    return call.getCalleeAttr();
  auto composite = dyn_cast<stablehlo::CompositeOp>(op);
  return composite ? composite.getDecompositionAttr() : Attribute();
}

FunctionOpInterface Inliner::resolve(Operation *user, Attribute name) {
  auto callee = symbols.lookupNearestSymbolFrom<FunctionOpInterface>(
      user, cast<SymbolRefAttr>(name));
  return callee && callee.getFunctionBody().hasOneBlock() ? callee : nullptr;
}

LogicalResult Inliner::survey(FunctionOpInterface entry) {
  // The ops that each function comes to. Missing while it is on the path.
  DenseMap<Operation *, std::optional<uint64_t>> sizes;
  SmallVector<Visit> path;
  auto enter = [&](FunctionOpInterface function) {
    Visit &visit = path.emplace_back(Visit{function});
    sizes.try_emplace(function);
    function.getFunctionBody().walk([&](Operation *op) {
      ++visit.numOps;
      if (Attribute name = getCallee(op))
        if (FunctionOpInterface callee = resolve(op, name))
          visit.callees.emplace_back(op, callee);
      auto custom = dyn_cast<stablehlo::CustomCallOp>(op);
      if (!custom || !custom.getCalledComputationsAttr())
        return;
      for (Attribute name : custom.getCalledComputationsAttr())
        if (FunctionOpInterface callee = resolve(op, name)) {
          visit.callees.emplace_back(op, callee);
          roots.insert(callee);
        }
    });
    std::ranges::reverse(visit.callees);
  };

  roots.insert(entry);
  for (enter(entry); !path.empty();) {
    Visit &visit = path.back();
    if (visit.callees.empty()) {
      sizes[visit.function] = visit.numOps + visit.numCopies;
      path.pop_back();
      continue;
    }
    auto [user, callee] = visit.callees.back();
    if (!sizes.contains(callee)) {
      enter(callee);
      continue;
    }
    std::optional<uint64_t> size = sizes.at(callee);
    visit.numCopies += size.value_or(0);
    if (!size)
      return emitError(user->getLoc())
             << "cannot lower this call for IREE: "
             << SymbolRefAttr::get(callee) << " is recursive";
    if (visit.numCopies > kMaxCopies)
      return emitError(user->getLoc())
             << "cannot lower this call for IREE: inlining is past the limit "
             << "of " << kMaxCopies << " ops";
    visit.callees.pop_back();
  }
  return success();
}

/// Offers each new op to `onCopy`.
static void replaceWithBody(Operation *call, Block &body, Location site,
                            function_ref<void(Operation *)> onCopy) {
  IRMapping values;
  values.map(body.getArguments(), call->getOperands());
  OpBuilder builder(call);
  for (Operation &op : body.without_terminator())
    builder.clone(op, values)->walk([&](Operation *copy) {
      copy->setLoc(CallSiteLoc::get(copy->getLoc(), site));
      onCopy(copy);
    });
  for (auto [result, returned] :
       llvm::zip(call->getResults(), body.back().getOperands()))
    result.replaceAllUsesWith(values.lookup(returned));
  call->erase();
}

static void bypassTuple(stablehlo::GetTupleElementOp op) {
  auto tuple = op.getOperand().getDefiningOp<stablehlo::TupleOp>();
  if (!tuple || op.getIndex() >= int64_t(tuple.getNumOperands()))
    return;
  Value member = tuple.getOperand(op.getIndex());
  if (member.getType() == op.getType())
    op.replaceAllUsesWith(member);
}

void Inliner::flatten(FunctionOpInterface function) {
  // Each with the number of calls that led to it.
  SmallVector<std::pair<Operation *, unsigned>> calls;
  auto notice = [&](Operation *op, unsigned depth) {
    if (getCallee(op))
      calls.emplace_back(op, depth);
  };
  function.walk([&](Operation *op) { notice(op, 0); });
  for (size_t next = 0; next < calls.size(); ++next) {
    auto [call, depth] = calls[next];
    FunctionOpInterface callee = resolve(call, getCallee(call));
    if (!callee)
      continue;
    Location site = call->getLoc();
    if (depth >= kMaxCallsInLocation)
      site = cast<CallSiteLoc>(site).getCaller();
    replaceWithBody(call, callee.front(), site,
                    [&](Operation *copy) { notice(copy, depth + 1); });
  }
  function.walk(bypassTuple);
}

void Inliner::run() {
  for (Operation *root : roots)
    flatten(cast<FunctionOpInterface>(root));
}

LogicalResult lowering::inlineCalls(FunctionOpInterface function) {
  Inliner inliner;
  if (failed(inliner.survey(function)))
    return failure();
  inliner.run();
  return success();
}
