//===- StablehloDialect.cpp - The StableHLO dialect -----------------------===//

#include "dialect/syntax/Stablehlo.h"
#include "interface/PassedOps.h"
#include "shapewright/dialect/Stablehlo.h"

#include "mlir/Dialect/Quant/IR/Quant.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace shapewright;
using namespace shapewright::stablehlo;

#include "shapewright/dialect/StablehloDialect.cpp.inc"

void StablehloDialect::initialize() {
  addAttributesAndTypes();
  addBinaryOps();
  addControlOps();
  addDistributedOps();
  addMathOps();
  addMovementOps();
  addUnaryOps();
  addInterfaces<PassedOps>();
}

Operation *StablehloDialect::materializeConstant(OpBuilder &builder,
                                                 Attribute value, Type type,
                                                 Location loc) {
  auto elements = dyn_cast<ElementsAttr>(value);
  if (!elements || elements.getType() != type ||
      !isOfKind(type, TypeKind::Plain))
    return nullptr;
  return ConstantOp::create(builder, loc, elements);
}

OpPrinter StablehloDialect::getOperationPrinter(Operation *op) const {
  return TypeSwitch<Operation *, OpPrinter>(op)
      .Case([](ConstantOp op) { return getConstantPrinter(op); })
      .Case<ConvolutionOp, OptimizationBarrierOp, ReduceOp, SliceOp, TupleOp,
            WhileOp>([](auto op) -> OpPrinter {
        if (!fitsCustomSyntax(op))
          return nullptr;
        return [](Operation *fitting, OpAsmPrinter &printer) {
          printCustomSyntax(printer, cast<decltype(op)>(fitting));
        };
      })
      .Default([](Operation *) { return nullptr; });
}
