//===- StablehloMovementOps.cpp - Ops that make or move elements ----------===//

#include "dialect/syntax/Stablehlo.h"
#include "shapewright/dialect/Stablehlo.h"

using namespace mlir;
using namespace shapewright::stablehlo;

#define GET_OP_CLASSES
#include "shapewright/dialect/StablehloMovementOps.cpp.inc"

void StablehloDialect::addMovementOps() {
  addOperations<
#define GET_OP_LIST
#include "shapewright/dialect/StablehloMovementOps.cpp.inc"
      >();
}

OpFoldResult ConstantOp::fold(FoldAdaptor) { return getValue(); }
