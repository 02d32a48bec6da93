//===- shapewright-opt.cpp - mlir-opt with our dialects and passes --------===//

#include "shapewright/analysis/Registration.h"
#include "shapewright/transforms/Passes.h"

#include "mlir/IR/DialectRegistry.h"
#include "mlir/Tools/mlir-opt/MlirOptMain.h"

int main(int argc, char **argv) {
  mlir::DialectRegistry registry;
  shapewright::registerDialects(registry);
  shapewright::registerShapewrightPasses();
  return mlir::asMainReturnCode(mlir::MlirOptMain(
      argc, argv, "Runs Shapewright's passes on tensor programs\n", registry));
}
