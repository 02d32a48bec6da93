//===- Create.cpp - Creating an op without naming its types ---------------===//
//
// The op is made with placeholder results, and given to an analysis that lets
// a rule overrule declared types. What it finds replaces the placeholders.
//
//===----------------------------------------------------------------------===//

#include "shapewright/analysis/Create.h"

#include "interface/RuleHost.h"
#include "shapewright/analysis/ShapeAnalysis.h"
#include "shapewright/interface/ShapeRule.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Tosa/IR/TosaOps.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Interfaces/DestinationStyleOpInterface.h"
#include "mlir/Interfaces/InferTypeOpInterface.h"

using namespace mlir;
using namespace shapewright;

/// Keeps the cost of creating an op constant, however long the program is.
static constexpr size_t kMaxProducers = 256;

/// The terminator of the last block that the op holds, if any.
static Operation *getYield(const OperationState &state) {
  if (state.regions.empty() || state.regions.back()->empty())
    return nullptr;
  Block &block = state.regions.back()->back();
  return block.mightHaveTerminator() ? &block.back() : nullptr;
}

/// Result types that leave all to the rule.
static void setPlaceholders(OperationState &state, Type elementType) {
  MLIRContext *context = state.getContext();
  OperationName name = state.name;
  Type open = elementType ? Type(UnrankedTensorType::get(elementType))
                          : NoneType::get(context);
  size_t count = state.types.size();
  if (name.hasTrait<OpTrait::OneResult>())
    count = 1;
  else if (name.hasTrait<OpTrait::NResults<2>::Impl>())
    count = 2;
  else if (Operation *yield = getYield(state); yield && count == 0)
    count = yield->getNumOperands();
  state.types.assign(count, open);
}

/// Outside TOSA, an op that infers its own types must have exactly those.
static void takeOwnTypes(Operation *op) {
  auto inferable = dyn_cast<InferTypeOpInterface>(op);
  SmallVector<Type> types;
  if (!inferable || isa<tosa::TosaDialect>(op->getDialect()) ||
      failed(inferable.inferReturnTypes(
          op->getContext(), std::nullopt, op->getOperands(),
          op->getRawDictionaryAttrs(), op->getPropertiesStorage(),
          op->getRegions(), types)))
    return;
  for (auto [result, type] : llvm::zip(op->getResults(), types))
    result.setType(type);
}

static bool mayHoldSizes(Value value) {
  Type type = getTensorView(value.getType());
  auto shaped = dyn_cast<ShapedType>(type);
  return isTrackedElementType(getElementTypeOrSelf(type)) &&
         (!shaped || (shaped.hasRank() && shaped.getRank() <= 1) ||
          (shaped.hasStaticShape() &&
           shaped.getNumElements() <= kMaxTrackedElements));
}

/// Walks the ops that compute the integers which `user` reads.
static LogicalResult extendToProducers(ShapeAnalysis &analysis, Operation *user,
                                       DenseSet<Operation *> &seen) {
  for (Value operand : user->getOperands()) {
    Operation *producer = operand.getDefiningOp();
    if (!producer || !mayHoldSizes(operand) || producer->getNumRegions() > 0 ||
        isa<CallOpInterface>(producer) || seen.size() >= kMaxProducers ||
        !seen.insert(producer).second)
      continue;
    if (failed(extendToProducers(analysis, producer, seen)) ||
        failed(analysis.extend(producer)))
      return failure();
  }
  return success();
}

static bool isScalar(OpResult result, const ValueInfo &info) {
  Operation *op = result.getOwner();
  if (!info.shape || !info.shape->empty())
    return false;
  if (op->getNumRegions() == 0)
    return op->hasTrait<OpTrait::Elementwise>() &&
           llvm::none_of(op->getOperandTypes(), llvm::IsaPred<ShapedType>);
  Operation &yield = op->getRegions().back().back().back();
  return !isa<DestinationStyleOpInterface>(op) &&
         result.getResultNumber() < yield.getNumOperands() &&
         !isa<ShapedType>(yield.getOperand(result.getResultNumber()).getType());
}

/// Null if the rule left the element type open.
static Type getInferredType(const ShapeAnalysis &analysis, OpResult result) {
  Operation *op = result.getOwner();
  if (!isa<NoneType, UnrankedTensorType>(result.getType()))
    return result.getType();
  ValueInfo info = *analysis.lookup(result);
  bool isTosaShape = op->hasTrait<OpTrait::tosa::TosaShapeOperator>();
  if (isTosaShape)
    info.elementType = IndexType::get(op->getContext());
  if (!info.elementType || isa<NoneType>(info.elementType))
    return {};
  if (isScalar(result, info))
    return info.elementType;

  auto type = cast<ShapedType>(
      analysis.getRefinedType(UnrankedTensorType::get(info.elementType), info));
  if (isTosaShape && type.hasStaticShape())
    return tosa::shapeType::get(op->getContext(), int(type.getNumElements()));
  if (isa<memref::MemRefDialect>(op->getDialect()) && type.hasRank())
    return MemRefType::get(type.getShape(), info.elementType);
  return type;
}

static LogicalResult inferTypes(Operation *op, Type elementType) {
  if (!isa<ShapeRuleOpInterface>(op))
    return op->emitOpError("has no shape rule to give its result types");
  takeOwnTypes(op);

  MLIRContext *context = op->getContext();
  context->loadDialect<func::FuncDialect>();
  OwningOpRef<func::FuncOp> entry = func::FuncOp::create(
      op->getLoc(), "entry", FunctionType::get(context, {}, {}));
  entry->addEntryBlock();
  ShapeAnalysis analysis(*entry, StaleTypes::Ignore);
  DenseSet<Operation *> seen;
  if (failed(extendToProducers(analysis, op, seen)) ||
      failed(analysis.extend(op)))
    return failure();

  for (OpResult result : op->getResults()) {
    Type type = getInferredType(analysis, result);
    if (!type)
      return op->emitOpError("needs to be told its element type");
    if (elementType && result.getResultNumber() == 0 &&
        getElementTypeOrSelf(type) != elementType)
      return op->emitOpError("is asked for elements of ")
             << elementType << ", but its rule gives " << type;
    result.setType(type);
  }
  return verify(op, /*verifyRecursively=*/false);
}

FailureOr<Operation *> shapewright::createInferred(OpBuilder &builder,
                                                   OperationState &state,
                                                   Type elementType) {
  setPlaceholders(state, elementType);
  Operation *op = Operation::create(state);
  // A rule may look for symbols around its op. Listeners hear of it later.
  Block *block = builder.getInsertionBlock();
  if (block)
    block->getOperations().insert(builder.getInsertionPoint(), op);
  if (failed(inferTypes(op, elementType))) {
    op->erase();
    return failure();
  }
  op->remove();
  return builder.insert(op);
}
