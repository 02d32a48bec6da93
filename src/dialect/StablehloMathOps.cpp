//===- StablehloMathOps.cpp - Products, reductions and the like -----------===//

#include "dialect/syntax/Stablehlo.h"
#include "shapewright/dialect/Stablehlo.h"

using namespace mlir;
using namespace shapewright::stablehlo;

#define GET_OP_CLASSES
#include "shapewright/dialect/StablehloMathOps.cpp.inc"

void StablehloDialect::addMathOps() {
  addOperations<
#define GET_OP_LIST
#include "shapewright/dialect/StablehloMathOps.cpp.inc"
      >();
}
