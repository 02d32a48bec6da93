//===- MlirDialects.cpp - MLIR's own ops that IREE cannot read ------------===//

#include "transforms/iree/MlirDialects.h"

#include "shapewright/transforms/LowerForIree.h"
#include "transforms/std/ShapeLowering.h"

#include "mlir/Dialect/Index/IR/IndexDialect.h"
#include "mlir/Dialect/Index/IR/IndexOps.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Shape/IR/Shape.h"
#include "mlir/Dialect/Tosa/IR/TosaOps.h"
#include "mlir/IR/Matchers.h"
#include "llvm/ADT/StringSwitch.h"

using namespace mlir;
using namespace shapewright;

bool lowering::isNamedElementwise(OperationName name) {
  static constexpr StringLiteral kNames[] = {
      "abs",    "add",  "ceil",   "div",        "div_unsigned", "elementwise",
      "erf",    "exp",  "floor",  "log",        "max",          "min",
      "mul",    "negf", "powf",   "reciprocal", "round",        "rsqrt",
      "select", "sqrt", "square", "sub",        "tanh"};
  return name.getDialectNamespace() == "linalg" &&
         llvm::is_contained(kNames, name.stripDialect());
}

static Operation *generalize(OpBuilder &builder, linalg::LinalgOp op) {
  auto generic = linalg::GenericOp::create(
      builder, op.getLoc(), op->getResultTypes(), op.getDpsInputs(),
      op.getDpsInits(), op.getIndexingMapsArray(), op.getIteratorTypesArray());
  generic.getRegion().takeBody(op->getRegion(0));
  return generic;
}

/// The name in `arith` of a binary op or cast of `index`.
static std::string getArithName(StringRef name) {
  StringRef whole = llvm::StringSwitch<StringRef>(name)
                        .Case("casts", "index_cast")
                        .Case("castu", "index_castui")
                        .Default({});
  return whole.empty() ? ("arith." + name + "i").str()
                       : ("arith." + whole).str();
}

static Operation *convertToArith(OpBuilder &builder, Operation *op) {
  builder.getContext()->loadDialect<arith::ArithDialect>();
  Location location = op->getLoc();
  if (TypedAttr value; matchPattern(op, m_Constant(&value)))
    return arith::ConstantOp::create(builder, location, value);
  // IREE's index is as wide as the host's.
  if (isa<index::SizeOfOp>(op))
    return arith::ConstantIndexOp::create(builder, location, 64);
  if (auto compare = dyn_cast<index::CmpOp>(op))
    return arith::CmpIOp::create(
        builder, location,
        arith::symbolizeCmpIPredicate(stringifyEnum(compare.getPred())).value(),
        compare.getLhs(), compare.getRhs());
  return builder.create(
      location,
      builder.getStringAttr(getArithName(op->getName().stripDialect())),
      op->getOperands(), op->getResultTypes());
}

LogicalResult lowering::respellMlirOps(FunctionOpInterface entry) {
  bool hasShapes =
      standard::convertType(entry.getFunctionType()) != entry.getFunctionType();
  OpBuilder builder(entry.getContext());
  entry->walk([&](Operation *op) {
    hasShapes |= isa_and_present<shape::ShapeDialect>(op->getDialect());
    builder.setInsertionPoint(op);
    Operation *respelt = nullptr;
    if (isa_and_present<index::IndexDialect>(op->getDialect()))
      respelt = convertToArith(builder, op);
    else if (isNamedElementwise(op->getName()))
      respelt = generalize(builder, cast<linalg::LinalgOp>(op));
    if (!respelt)
      return;
    op->replaceAllUsesWith(respelt);
    op->erase();
  });
  return hasShapes ? standard::lowerFunction(entry) : success();
}

bool shapewright::needsGenericForm(Operation *lowered) {
  return lowered->getContext()->getLoadedDialect<tosa::TosaDialect>() &&
         lowered
             ->walk([](Operation *op) {
               return WalkResult(failure(
                   isa_and_present<tosa::TosaDialect>(op->getDialect())));
             })
             .wasInterrupted();
}
