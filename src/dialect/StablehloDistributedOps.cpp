//===- StablehloDistributedOps.cpp - Collectives, tokens and I/O ----------===//

#include "dialect/syntax/Stablehlo.h"
#include "shapewright/dialect/Stablehlo.h"

using namespace mlir;
using namespace shapewright::stablehlo;

#define GET_OP_CLASSES
#include "shapewright/dialect/StablehloDistributedOps.cpp.inc"

void StablehloDialect::addDistributedOps() {
  addOperations<
#define GET_OP_LIST
#include "shapewright/dialect/StablehloDistributedOps.cpp.inc"
      >();
}
