//===- Dialects.cpp - Registers StableHLO, CHLO and sdy -------------------===//

#include "shapewright/dialect/Dialects.h"
#include "shapewright/dialect/Chlo.h"
#include "shapewright/dialect/Sdy.h"
#include "shapewright/dialect/StablehloAttrs.h"

#include "mlir/Dialect/Quant/IR/Quant.h"

void shapewright::registerStablehloDialects(mlir::DialectRegistry &registry) {
  registry.insert<chlo::ChloDialect, mlir::quant::QuantDialect, sdy::SdyDialect,
                  stablehlo::StablehloDialect>();
}
