//===- StablehloControlOps.cpp - Control flow, calls and tuples -----------===//

#include "dialect/rules/Regions.h"
#include "dialect/syntax/Stablehlo.h"
#include "shapewright/dialect/Stablehlo.h"

#include "mlir/Interfaces/FunctionInterfaces.h"

using namespace mlir;
using namespace shapewright::stablehlo;

#define GET_OP_CLASSES
#include "shapewright/dialect/StablehloControlOps.cpp.inc"

void StablehloDialect::addControlOps() {
  addOperations<
#define GET_OP_LIST
#include "shapewright/dialect/StablehloControlOps.cpp.inc"
      >();
}

void CustomCallOp::getEffects(
    SmallVectorImpl<MemoryEffects::EffectInstance> &effects) {
  if (!getHasSideEffect())
    return;
  effects.emplace_back(MemoryEffects::Read::get());
  effects.emplace_back(MemoryEffects::Write::get());
}

LogicalResult CompositeOp::verifySymbolUses(SymbolTableCollection &symbols) {
  auto callee = symbols.lookupNearestSymbolFrom<FunctionOpInterface>(
      *this, getDecompositionAttr());
  if (!callee) // C2
    return emitOpError("names ")
           << getDecompositionAttr() << ", which is not a function";
  if (callee.getNumArguments() != getNumOperands()) // C3
    return emitOpError("has ")
           << getNumOperands() << " operands, but " << getDecompositionAttr()
           << " takes " << callee.getNumArguments();
  if (callee.getNumResults() != getNumResults()) // C4
    return emitOpError("has ")
           << getNumResults() << " results, but " << getDecompositionAttr()
           << " gives " << callee.getNumResults();
  // Where there is a body, the analysis compares the types as it passes the
  // values, and can repair stale ones.
  if (callee.isExternal() &&
      !(llvm::equal(getOperandTypes(), callee.getArgumentTypes(),
                    areCompatible) &&
        llvm::equal(getResultTypes(), callee.getResultTypes(), areCompatible)))
    return emitOpError("must have the types of ")
           << getDecompositionAttr() << ", " << callee.getFunctionType();
  return success();
}
