//===- StablehloUnaryOps.cpp - Elementwise ops of one operand -------------===//

#include "dialect/syntax/Stablehlo.h"
#include "shapewright/dialect/Stablehlo.h"

using namespace mlir;
using namespace shapewright::stablehlo;

#define GET_OP_CLASSES
#include "shapewright/dialect/StablehloUnaryOps.cpp.inc"

void StablehloDialect::addUnaryOps() {
  addOperations<
#define GET_OP_LIST
#include "shapewright/dialect/StablehloUnaryOps.cpp.inc"
      >();
}
