//===- LowerForIree.cpp - One module for every size -----------------------===//

#include "shapewright/transforms/LowerForIree.h"

#include "shapewright/dialect/Sdy.h"
#include "shapewright/dialect/Stablehlo.h"
#include "shapewright/dialect/StablehloAttrs.h"
#include "shapewright/transforms/ExternalWeights.h"
#include "transforms/iree/Barriers.h"
#include "transforms/iree/Inline.h"
#include "transforms/iree/Lowering.h"
#include "transforms/iree/MlirDialects.h"
#include "transforms/rewrite/Guards.h"

#include "mlir/Conversion/SCFToControlFlow/SCFToControlFlow.h"
#include "mlir/Dialect/Complex/IR/Complex.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlow.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/Iterators.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/Rewrite/PatternApplicator.h"

using namespace mlir;
using namespace shapewright;
using namespace shapewright::lowering;

/// IREE takes neither bounds on sizes nor unknown ranks.
static Type getPlainType(Type declared, const ValueInfo *info) {
  auto type = dyn_cast<TensorType>(declared);
  if (!type || (!type.hasRank() && (!info || !info->shape)))
    return declared;
  SmallVector<int64_t> sizes;
  if (type.hasRank())
    sizes.assign(type.getShape().begin(), type.getShape().end());
  else
    sizes.assign(info->shape->size(), ShapedType::kDynamic);
  return RankedTensorType::get(sizes, type.getElementType());
}

/// Gives the entry a plain signature, by casts just inside it.
static void simplifySignature(const ShapeAnalysis &analysis) {
  FunctionOpInterface entry = analysis.getEntry();
  for (BlockArgument argument : entry.getArguments())
    argument.setType(
        getPlainType(argument.getType(), analysis.lookup(argument)));
  SmallVector<Type> results(entry.getResultTypes());
  for (auto [type, info] :
       llvm::zip(results, analysis.getFrames().front()->results))
    type = getPlainType(type, info);
  entry.setType(entry.cloneTypeWith(entry.front().getArgumentTypes(), results));
}

static bool isSharding(NamedAttribute attribute) {
  StringRef name = attribute.getName();
  return name.starts_with("sdy.") || name == "mhlo.sharding";
}

static DictionaryAttr dropShardings(DictionaryAttr attributes) {
  if (!attributes || llvm::none_of(attributes, isSharding))
    return attributes;
  SmallVector<NamedAttribute> kept(attributes.getValue());
  llvm::erase_if(kept, isSharding);
  return DictionaryAttr::get(attributes.getContext(), kept);
}

/// Erases what lowering has left unused, and what concerns other devices.
static void tidy(FunctionOpInterface entry) {
  for (Operation &op : llvm::make_early_inc_range(*entry->getBlock()))
    if (&op != entry && isa<FunctionOpInterface, sdy::MeshOp>(op))
      op.erase();
  entry.setPublic();

  for (unsigned i = 0; i < entry.getNumArguments(); ++i)
    entry.setArgAttrs(i, dropShardings(entry.getArgAttrDict(i)));
  for (unsigned i = 0; i < entry.getNumResults(); ++i)
    entry.setResultAttrs(i, dropShardings(entry.getResultAttrDict(i)));
  entry->getParentOp()->walk<WalkOrder::PostOrder, ReverseIterator>(
      [&](Operation *op) {
        if (entry->isProperAncestor(op) && isOpTriviallyDead(op))
          op->erase();
        else if (llvm::any_of(op->getDiscardableAttrs(), isSharding))
          op->setDiscardableAttrs(
              dropShardings(op->getDiscardableAttrDictionary()));
      });
}

/// Booleans add by `or`, but IREE would add them modulo 2.
static void respellBooleanSums(FunctionOpInterface entry) {
  entry.walk([](stablehlo::AddOp add) {
    if (!getElementTypeOrSelf(add.getType()).isInteger(1))
      return;
    OpBuilder builder(add);
    add->replaceAllUsesWith(stablehlo::OrOp::create(
        builder, add.getLoc(), add.getType(), add.getLhs(), add.getRhs()));
    add.erase();
  });
}

/// IREE moves a lone boolean from the host into the kernel that reads it, and
/// then cannot widen it to a byte.
static void respellLoneBooleans(FunctionOpInterface entry) {
  for (auto list : llvm::make_early_inc_range(
           entry.getFunctionBody().getOps<tensor::FromElementsOp>())) {
    Type element = list.getType().getElementType();
    if (!element.isInteger(1) || list.getNumOperands() != 1)
      continue;
    ImplicitLocOpBuilder b(list.getLoc(), list);
    Value blank =
        tensor::EmptyOp::create(b, list.getType().getShape(), element);
    list->replaceAllUsesWith(
        linalg::FillOp::create(b, list.getElements(), blank));
    list.erase();
  }
}

/// Turns the loops and conditionals that run on the host into branches. IREE
/// schedules and allocates wrongly around `scf` ops that carry tensors.
static LogicalResult flattenControlFlow(FunctionOpInterface entry) {
  // From the back, so that each op splits only a short tail off its block.
  SmallVector<Operation *> structured;
  entry.getFunctionBody().walk<WalkOrder::PreOrder, ReverseIterator>(
      [&](Operation *op) {
        if (!isa<scf::ForOp, scf::IfOp, scf::WhileOp>(op))
          return WalkResult::skip();
        structured.push_back(op);
        return WalkResult::advance();
      });
  if (structured.empty())
    return success();

  RewritePatternSet patterns(entry.getContext());
  populateSCFToControlFlowConversionPatterns(patterns);
  FrozenRewritePatternSet frozen(std::move(patterns));
  PatternApplicator applicator(frozen);
  applicator.applyDefaultCostModel();
  PatternRewriter rewriter(entry.getContext());
  for (Operation *op : structured)
    if (failed(applicator.matchAndRewrite(op, rewriter)))
      return op->emitOpError("cannot be turned into branches");
  return success();
}

LogicalResult shapewright::lowerForIree(ShapeAnalysis &analysis,
                                        const LowerOptions &options) {
  FunctionOpInterface entry = analysis.getEntry();
  if (entry.isExternal())
    return emitError(entry.getLoc(), "cannot lower a function without a body");
  if (failed(inlineCalls(entry)) || failed(respellMlirOps(entry)) ||
      failed(analysis.run()))
    return failure();
  entry.getContext()
      ->loadDialect<cf::ControlFlowDialect, complex::ComplexDialect,
                    linalg::LinalgDialect, math::MathDialect, scf::SCFDialect,
                    stablehlo::StablehloDialect>();
  simplifySignature(analysis);

  sym::Facts proven(analysis.getFacts().getContext());
  std::optional<Lowering> lowering;
  SizeBuilder sizes(analysis, proven,
                    [&](Value old) { return lowering->getReadable(old); });
  lowering.emplace(analysis, sizes, proven);

  if (failed(rewrite::emitGuards(analysis, sizes, proven,
                                 lowering->getFirstOp())) ||
      failed(lowering->run()))
    return failure();
  respellBooleanSums(entry);
  tidy(entry);
  respellTensorOps(entry);
  if (failed(flattenControlFlow(entry)))
    return failure();
  respellLoneBooleans(entry);
  protectJoins(entry);
  protectSizesFromData(entry);
  protectGenerated(entry);
  protectWideFills(entry);
  protectComplexConstants(entry);
  if (options.externalWeights && failed(externalizeWeights(entry)))
    return failure();
  protectArguments(entry);
  return success();
}
