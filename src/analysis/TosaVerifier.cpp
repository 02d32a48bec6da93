//===- TosaVerifier.cpp - Letting the rules speak before TOSA's verifier --===//
//
// MLIR's verifier of a TOSA op compares some sizes itself, and names neither
// type when they differ. Where it turns an op down, the op's rule gets the last
// word, as long as the op has the operands and attributes that the rule reads.
//
//===----------------------------------------------------------------------===//

#include "shapewright/analysis/Upgrade.h"

#include "analysis/Hazards.h"
#include "shapewright/interface/ShapeRule.h"

#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Tosa/IR/TosaOps.h"
#include "mlir/IR/Diagnostics.h"
#include "mlir/IR/Verifier.h"

using namespace mlir;
using namespace shapewright;

/// Verifies an op's traits up to the one that checks what its definition lists.
template <typename Op, typename Trait, typename... Later>
static bool passesListedTraits(Operation *op) {
  if (failed(op_definition_impl::verifyTrait<Trait>(op)))
    return false;
  if constexpr (std::is_same_v<Trait, OpTrait::OpInvariants<Op>>)
    return true;
  else
    return passesListedTraits<Op, Later...>(op);
}

template <typename Concrete, template <typename> class... Traits>
static bool isWellFormedAs(Operation *op, const Op<Concrete, Traits...> *) {
  return op->getName().getTypeID() == TypeID::get<Concrete>() &&
         passesListedTraits<Concrete, Traits<Concrete>...>(op);
}

template <typename... Ops>
static bool isWellFormedAsAny(Operation *op) {
  return (isWellFormedAs(op, static_cast<Ops *>(nullptr)) || ...);
}

static bool passesQuietly(Operation *op) {
  ScopedDiagnosticHandler silence(op->getContext(), [](Diagnostic &) {});
  return succeeded(verify(op));
}

static bool isWellFormed(Operation *op) {
  ScopedDiagnosticHandler silence(op->getContext(), [](Diagnostic &) {});
  return isWellFormedAsAny<
#define GET_OP_LIST
#include "mlir/Dialect/Tosa/IR/TosaOps.cpp.inc"
      >(op);
}

/// Moves the declared sizes to casts, which no verifier compares with anything.
static void loosenResults(Operation *op) {
  op->getContext()->loadDialect<tensor::TensorDialect>();
  OpBuilder builder(op->getContext());
  builder.setInsertionPointAfter(op);
  for (OpResult result : op->getResults()) {
    auto declared = dyn_cast<RankedTensorType>(result.getType());
    if (!declared)
      continue;
    result.setType(UnrankedTensorType::get(declared.getElementType()));
    auto cast = tensor::CastOp::create(builder, op->getLoc(), declared, result);
    result.replaceAllUsesExcept(cast, cast);
  }
}

/// MLIR's verifier turns such a `tosa.pad` down, unless its result has no rank.
static bool hasComputedPadding(Operation *op) {
  auto pad = dyn_cast<tosa::PadOp>(op);
  return pad && !pad.getPadding().getDefiningOp<tosa::ConstShapeOp>();
}

/// Some verifiers fail without a word. Then `suspect` gets the blame.
static LogicalResult verifyAloud(Operation *root, Operation *suspect) {
  bool isExplained = false;
  ScopedDiagnosticHandler listen(root->getContext(), [&](Diagnostic &) {
    isExplained = true;
    return failure();
  });
  if (succeeded(verify(root)))
    return success();
  return isExplained ? failure()
                     : suspect->emitOpError(
                           "fails MLIR's verifier, which gives no reason");
}

LogicalResult shapewright::verifyStructure(Operation *root,
                                           StaleTypes staleTypes) {
  if (failed(verifyHazards(root)))
    return failure();
  if (!root->getContext()->getLoadedDialect<tosa::TosaDialect>())
    return verify(root);
  if (passesQuietly(root))
    return success();

  // An op's verifier may count on the ops before it having passed theirs.
  bool ruleFailed = false;
  Operation *suspect = root;
  root->walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (!isa_and_present<tosa::TosaDialect>(op->getDialect()) ||
        op->getNumRegions() > 0 || op->hasTrait<OpTrait::IsTerminator>() ||
        passesQuietly(op))
      return WalkResult::advance();
    suspect = op;
    if (!isWellFormed(op))
      return WalkResult::interrupt();
    if (staleTypes == StaleTypes::Ignore || hasComputedPadding(op)) {
      loosenResults(op);
      return WalkResult(success(passesQuietly(op)));
    }
    ruleFailed = failed(verifyShapeRule(op));
    return WalkResult::interrupt();
  });
  return ruleFailed ? failure() : verifyAloud(root, suspect);
}
