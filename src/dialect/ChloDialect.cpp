//===- ChloDialect.cpp - The CHLO dialect ---------------------------------===//

#include "dialect/rules/Chlo.h"
#include "interface/PassedOps.h"
#include "shapewright/dialect/Chlo.h"

#include "mlir/IR/DialectImplementation.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace shapewright;
using namespace shapewright::chlo;

#include "shapewright/dialect/ChloDialect.cpp.inc"

#define GET_ATTRDEF_CLASSES
#include "shapewright/dialect/ChloAttrs.cpp.inc"
#define GET_OP_CLASSES
#include "shapewright/dialect/ChloOps.cpp.inc"

void ChloDialect::initialize() {
  addAttributes<
#define GET_ATTRDEF_LIST
#include "shapewright/dialect/ChloAttrs.cpp.inc"
      >();
  addOperations<
#define GET_OP_LIST
#include "shapewright/dialect/ChloOps.cpp.inc"
      >();
  addInterfaces<PassedOps>();
}
