//===- StablehloBinaryOps.cpp - Elementwise ops of several operands -------===//

#include "dialect/syntax/Stablehlo.h"
#include "shapewright/dialect/Stablehlo.h"

using namespace mlir;
using namespace shapewright::stablehlo;

#define GET_OP_CLASSES
#include "shapewright/dialect/StablehloBinaryOps.cpp.inc"

void StablehloDialect::addBinaryOps() {
  addOperations<
#define GET_OP_LIST
#include "shapewright/dialect/StablehloBinaryOps.cpp.inc"
      >();
}
