//===- StablehloAttrs.h - StableHLO without its ops -------------*- C++ -*-===//

#ifndef SHAPEWRIGHT_DIALECT_STABLEHLOATTRS_H
#define SHAPEWRIGHT_DIALECT_STABLEHLOATTRS_H

#include "shapewright/dialect/Base.h"

#include "mlir/IR/TensorEncoding.h"

#include "shapewright/dialect/StablehloDialect.h.inc"
#include "shapewright/dialect/StablehloEnums.h.inc"

#define GET_ATTRDEF_CLASSES
#include "shapewright/dialect/StablehloAttrs.h.inc"
#define GET_TYPEDEF_CLASSES
#include "shapewright/dialect/StablehloTypes.h.inc"

#endif // SHAPEWRIGHT_DIALECT_STABLEHLOATTRS_H
