//===- Stablehlo.h - The StableHLO dialect ----------------------*- C++ -*-===//

#ifndef SHAPEWRIGHT_DIALECT_STABLEHLO_H
#define SHAPEWRIGHT_DIALECT_STABLEHLO_H

#include "shapewright/dialect/StablehloAttrs.h"

namespace shapewright::stablehlo {

/// The rule of every elementwise op that keeps its operands' element type.
void inferElementwise(mlir::Operation *op, RuleContext &ctx);

} // namespace shapewright::stablehlo

#define GET_OP_CLASSES
#include "shapewright/dialect/StablehloBinaryOps.h.inc"
#define GET_OP_CLASSES
#include "shapewright/dialect/StablehloControlOps.h.inc"
#define GET_OP_CLASSES
#include "shapewright/dialect/StablehloDistributedOps.h.inc"
#define GET_OP_CLASSES
#include "shapewright/dialect/StablehloMathOps.h.inc"
#define GET_OP_CLASSES
#include "shapewright/dialect/StablehloMovementOps.h.inc"
#define GET_OP_CLASSES
#include "shapewright/dialect/StablehloUnaryOps.h.inc"

#endif // SHAPEWRIGHT_DIALECT_STABLEHLO_H
