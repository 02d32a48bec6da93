//===- Reify.cpp - Static results, and sizes from the inputs --------------===//

#include "shapewright/transforms/Reify.h"

#include "transforms/reify/Answers.h"
#include "transforms/rewrite/Functions.h"
#include "transforms/rewrite/Retyper.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace shapewright;
using rewrite::Ties;

namespace {

class FunctionReifier : protected rewrite::Retyper {
public:
  explicit FunctionReifier(const ShapeAnalysis &analysis)
      : analysis(analysis), answers(analysis, sweeper) {}

  void run();

protected:
  Type getWantedType(Value value) override;
  void release(Value value) override { sweeper.add(value); }

  /// Whether a result is proved more static than it is declared.
  bool canImprove(Operation *op);

  const ShapeAnalysis &analysis;
  rewrite::Sweeper sweeper;
  reification::Answers answers;

private:
  void visit(Region &region);
  void visit(Operation *op);

  /// The program's own casts, whose operands have been retyped.
  SmallVector<Operation *> casts;
};

/// Holds the analysis, which has to be made before the reifier that uses it.
struct OwnedAnalysis {
  std::unique_ptr<ShapeAnalysis> owned;
};

class OpReifier final : public Reifier, OwnedAnalysis, FunctionReifier {
public:
  explicit OpReifier(std::unique_ptr<ShapeAnalysis> analysis)
      : OwnedAnalysis{std::move(analysis)}, FunctionReifier(*owned) {}

  LogicalResult reifyOp(Operation *op) override;
  FailureOr<OpFoldResult> reifySize(OpResult result, unsigned axis) override;

private:
  void setType(Value value, Type type) override;

  /// The uses of the values that the current call has retyped.
  SmallVector<OpOperand *> uses;
  bool hasChanged = false;
};

} // namespace

//===----------------------------------------------------------------------===//
// A whole function
//===----------------------------------------------------------------------===//

Type FunctionReifier::getWantedType(Value value) {
  Type declared = value.getType();
  if (!isa<RankedTensorType, MemRefType>(declared) ||
      cast<ShapedType>(declared).hasStaticShape())
    return declared;
  const ValueInfo *info = analysis.lookup(value);
  if (!info)
    return declared;
  return rewrite::sharpen(analysis, declared, *info,
                          [](sym::Expr) { return std::nullopt; });
}

static bool isCast(Operation *op) {
  return isa<memref::CastOp, tensor::CastOp>(op);
}

bool FunctionReifier::canImprove(Operation *op) {
  // A cast would only get another behind it.
  return !isCast(op) && llvm::any_of(op->getResults(), [&](Value result) {
    return getWantedType(result) != result.getType();
  });
}

void FunctionReifier::visit(Region &region) {
  for (Block *block : rewrite::getBlocksInOrder(region))
    for (Operation &op : llvm::make_early_inc_range(*block))
      visit(&op);
}

void FunctionReifier::visit(Operation *op) {
  if (rewrite::isSizeQuery(op) ? answers.answer(op) : answers.merge(op))
    return;
  std::optional<Ties> ties = rewrite::findTies(op);
  if (ties) {
    enter(*ties);
  } else if (canImprove(op) || isa<tensor::ParallelInsertSliceOp>(op)) {
    adapt(op);
  } else if (isCast(op) && isRetyped(op->getOperand(0)) &&
             rewrite::canCast(op->getOperand(0).getType(),
                              op->getResult(0).getType())) {
    casts.push_back(op);
  } else {
    restoreOperands(op);
  }
  answers.pass(op);
  for (Region &region : op->getRegions())
    visit(region);
  if (ties)
    leave(*ties);
}

void FunctionReifier::run() {
  Region &body = analysis.getEntry().getFunctionBody();
  visit(body);
  answers.finish();
  for (Operation *cast : casts) {
    if (cast->getOperand(0).getType() != cast->getResult(0).getType())
      continue;
    cast->replaceAllUsesWith(cast->getOperands());
    sweeper.add(cast);
  }
  sweeper.sweep(body);
}

LogicalResult shapewright::reify(ModuleOp module, ShapeAnalysis *entry) {
  return rewrite::forEachFunction(module, entry, [](ShapeAnalysis &analysis) {
    FunctionReifier(analysis).run();
    return success();
  });
}

//===----------------------------------------------------------------------===//
// One op, or one size
//===----------------------------------------------------------------------===//

std::unique_ptr<Reifier> Reifier::create(FunctionOpInterface function) {
  if (function.isExternal()) {
    emitError(function.getLoc(), "cannot reify a function without a body");
    return nullptr;
  }
  auto analysis = std::make_unique<ShapeAnalysis>(function);
  if (failed(rewrite::runAlone(*analysis)))
    return nullptr;
  return std::make_unique<OpReifier>(std::move(analysis));
}

void OpReifier::setType(Value value, Type type) {
  if (type == value.getType())
    return;
  hasChanged = true;
  llvm::append_range(uses, llvm::make_pointer_range(value.getUses()));
  Retyper::setType(value, type);
}

LogicalResult OpReifier::reifyOp(Operation *op) {
  if (rewrite::isSizeQuery(op) && answers.answer(op))
    return success();
  hasChanged = false;
  std::optional<Ties> ties = rewrite::findTies(op);
  if (ties)
    enter(*ties);
  else if (canImprove(op))
    adapt(op);
  for (OpOperand *use : std::exchange(uses, {})) {
    // The destination of a parallel insertion cannot be a cast.
    auto insertion = dyn_cast<tensor::ParallelInsertSliceOp>(use->getOwner());
    if (!insertion || use != &insertion.getDestMutable())
      restore(*use);
  }
  if (ties)
    leave(*ties);
  return success(hasChanged);
}

FailureOr<OpFoldResult> OpReifier::reifySize(OpResult result, unsigned axis) {
  const ValueInfo *info = analysis.lookup(result);
  if (!info || !info->shape || axis >= info->shape->size())
    return failure();
  sym::Expr size = (*info->shape)[axis];
  if (std::optional<int64_t> number = size.getConstant())
    return OpFoldResult(Builder(result.getContext()).getIndexAttr(*number));
  if (!answers.canBuild(size, result.getOwner()))
    return failure();
  return OpFoldResult(answers.build(size, result.getOwner()));
}
