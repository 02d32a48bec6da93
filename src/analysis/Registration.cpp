//===- Registration.cpp - The dialects that have rules --------------------===//

#include "shapewright/analysis/Registration.h"

#include "analysis/models/Models.h"
#include "shapewright/dialect/Dialects.h"

#include "mlir/Dialect/Quant/IR/Quant.h"
#include "mlir/Dialect/UB/IR/UBOps.h"

using namespace mlir;

void shapewright::registerDialects(DialectRegistry &registry) {
  registerStablehloDialects(registry);
  registry.insert<quant::QuantDialect, ub::UBDialect>();
  registerAffineRules(registry);
  registerArithRules(registry);
  registerControlFlowRules(registry);
  registerLinalgRules(registry);
  registerMemRefRules(registry);
  registerShapeRules(registry);
  registerTensorRules(registry);
  registerTosaRules(registry);
}
