//===- SdyDialect.cpp - The sdy dialect -----------------------------------===//

#include "dialect/rules/Sdy.h"
#include "dialect/syntax/Sdy.h"
#include "shapewright/dialect/Sdy.h"

using namespace mlir;
using namespace shapewright;
using namespace shapewright::sdy;

namespace shapewright::sdy {
static bool isReturningBlock(Region &region) {
  return region.hasOneBlock() && !region.front().empty() &&
         isa<ReturnOp>(region.front().back());
}
} // namespace shapewright::sdy

#include "shapewright/dialect/SdyDialect.cpp.inc"
#include "shapewright/dialect/SdyEnums.cpp.inc"

#define GET_OP_CLASSES
#include "shapewright/dialect/SdyOps.cpp.inc"

void SdyDialect::initialize() {
  addAllAttributes();
  addOperations<
#define GET_OP_LIST
#include "shapewright/dialect/SdyOps.cpp.inc"
      >();
}
