//===- LowerToStd.cpp - Types, functions and the walk ---------------------===//

#include "shapewright/transforms/LowerToStd.h"

#include "transforms/rewrite/Functions.h"
#include "transforms/std/ShapeLowering.h"

#include "mlir/Dialect/ControlFlow/IR/ControlFlow.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Shape/IR/Shape.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace shapewright;
using namespace shapewright::standard;

Type standard::convertType(Type type) {
  if (getElementTypeOrSelf(type).isIntOrIndexOrFloat())
    return type;
  MLIRContext *context = type.getContext();
  return type.replace([&](Type part) -> std::optional<Type> {
    if (isa<shape::ShapeType, shape::ValueShapeType>(part))
      return shape::getExtentTensorType(context);
    if (isa<shape::SizeType>(part))
      return IndexType::get(context);
    if (isa<shape::WitnessType>(part))
      return IntegerType::get(context, 1);
    return std::nullopt;
  });
}

static void convertTypes(ValueRange values) {
  for (Value value : values)
    value.setType(convertType(value.getType()));
}

/// Terminators go with the op that holds them.
static bool computesShapes(Operation *op) {
  return isa_and_present<shape::ShapeDialect>(op->getDialect()) &&
         !op->hasTrait<OpTrait::IsTerminator>() &&
         !isa<shape::FuncOp, shape::FunctionLibraryOp>(op);
}

//===----------------------------------------------------------------------===//
// What is proved
//===----------------------------------------------------------------------===//

ShapeLowering::ShapeLowering(const ShapeAnalysis &analysis)
    : ExtentBuilder(analysis) {
  ExtentBuilder::getContext()
      ->loadDialect<arith::ArithDialect, cf::ControlFlowDialect,
                    scf::SCFDialect, tensor::TensorDialect>();
  // A requirement is written down unless the facts before it imply it.
  for (const Requirement &requirement : llvm::concat<const Requirement>(
           analysis.getRequirements(), analysis.getChecks())) {
    requiring.insert(requirement.op);
    // Of a region that must not run, nothing else was kept.
    if (requirement.atOp.isNever())
      requirement.op->getParentRegion()->walk(
          [&](Operation *op) { requiring.insert(op); });
  }
}

bool ShapeLowering::isProved(Operation *op) const {
  return !requiring.contains(op) &&
         (op->getNumResults() == 0 || analysis.lookup(op->getResult(0)));
}

bool ShapeLowering::isWhollyProved(Operation *op) const {
  return isProved(op) && getFormulas(op->getResult(0));
}

//===----------------------------------------------------------------------===//
// The walk
//===----------------------------------------------------------------------===//

/// Lets the users of a `!shape.value_shape` use the value that went into it.
LogicalResult ShapeLowering::unpackValueShapes() {
  auto unpack = [&](Operation *op) -> WalkResult {
    if (!isa<shape::ShapeOfOp, shape::ValueAsShapeOp, shape::ValueOfOp,
             shape::WithOp>(op))
      return success();
    while (auto with = op->getOperand(0).getDefiningOp<shape::WithOp>())
      op->setOperand(0, with->getOperand(0));
    if (!isa<shape::ValueShapeType>(op->getOperand(0).getType()))
      return success();
    takingShapeOnly.insert(op);
    if (isa<shape::ShapeOfOp, shape::WithOp>(op))
      return success();
    return mlir::emitError(op->getLoc())
           << "cannot lower '" << op->getName()
           << "': a !shape.value_shape that is passed around keeps only its "
              "shape; pass the tensor itself";
  };
  return failure(analysis.getEntry()->walk(unpack).wasInterrupted());
}

void ShapeLowering::replace(Operation *op, ValueRange values) {
  for (auto [old, replacement] : llvm::zip_equal(op->getResults(), values)) {
    Value value = replacement;
    Type type = convertType(old.getType());
    if (value.getType() != type && isa<TensorType>(type))
      value = tensor::CastOp::create(*this, type, value);
    else if (value.getType() != type)
      value = memref::CastOp::create(*this, type, value);
    old.replaceAllUsesWith(value);
  }
  for (Value operand : op->getOperands())
    release(operand);
  op->remove();
  op->dropAllReferences();
  retired.emplace_back(op);
}

void ShapeLowering::lowerOps(ArrayRef<Operation *> ops) {
  for (Operation *op : ops) {
    if (!computesShapes(op)) {
      convertTypes(op->getResults());
      for (Region &region : op->getRegions())
        lowerRegion(region);
      continue;
    }
    Block *block = getInsertionBlock();
    Block::iterator point = getInsertionPoint();
    Location outer = getLoc();
    setInsertionPoint(op);
    setLoc(op->getLoc());
    replace(op, lower(op));
    restoreInsertionPoint({block, point});
    setLoc(outer);
  }
}

void ShapeLowering::lowerRegion(Region &region) {
  for (Block *block : rewrite::getBlocksInOrder(region)) {
    convertTypes(block->getArguments());
    lowerOps(llvm::to_vector(llvm::make_pointer_range(*block)));
  }
}

LogicalResult ShapeLowering::run() {
  if (failed(unpackValueShapes()))
    return failure();
  lowerRegion(analysis.getEntry().getFunctionBody());
  sweep();
  return success();
}

//===----------------------------------------------------------------------===//
// Functions
//===----------------------------------------------------------------------===//

static void replaceFunction(shape::FuncOp old) {
  OpBuilder builder(old);
  auto function = func::FuncOp::create(builder, old.getLoc(), old.getName(),
                                       old.getFunctionType());
  function->setAttrs(old->getAttrDictionary());
  function.getBody().takeBody(old.getBody());
  old.erase();
}

/// A library becomes a module of the same name, so its functions keep theirs.
static void replaceLibrary(shape::FunctionLibraryOp old) {
  OpBuilder builder(old);
  auto module = ModuleOp::create(builder, old.getLoc(), old.getName());
  if (!old.getBody().empty())
    module.getBodyRegion().takeBody(old.getBody());
  old.erase();
}

static LogicalResult lowerDeclarations(ModuleOp module) {
  auto visit = [](Operation *op) -> WalkResult {
    if (computesShapes(op))
      return emitError(op->getLoc())
             << "cannot lower '" << op->getName() << "' outside a function";
    if (auto function = dyn_cast<FunctionOpInterface>(op))
      function.setType(convertType(function.getFunctionType()));
    if (isa<ModuleOp>(op))
      op->removeAttr("shape.lib");

    if (auto exit = dyn_cast<shape::ReturnOp>(op)) {
      OpBuilder builder(op);
      func::ReturnOp::create(builder, op->getLoc(), op->getOperands());
      op->erase();
    } else if (auto function = dyn_cast<shape::FuncOp>(op)) {
      replaceFunction(function);
    } else if (auto library = dyn_cast<shape::FunctionLibraryOp>(op)) {
      replaceLibrary(library);
    }
    return success();
  };
  return failure(module.walk(visit).wasInterrupted());
}

LogicalResult standard::lowerFunction(FunctionOpInterface function) {
  ShapeAnalysis analysis(function);
  if (failed(rewrite::runAlone(analysis)) ||
      failed(ShapeLowering(analysis).run()))
    return failure();
  function.setType(convertType(function.getFunctionType()));
  return success();
}

LogicalResult shapewright::lowerToStd(ModuleOp module, ShapeAnalysis *entry) {
  module.getContext()->loadDialect<func::FuncDialect>();
  auto lowerBody = [](ShapeAnalysis &analysis) {
    return ShapeLowering(analysis).run();
  };
  if (failed(rewrite::forEachFunction(module, entry, lowerBody)))
    return failure();
  return lowerDeclarations(module);
}
