//===- shapewright-opt.cpp - mlir-opt with our dialects -------------------===//

#include "shapewright/analysis/Registration.h"

#include "mlir/IR/DialectRegistry.h"
#include "mlir/Tools/mlir-opt/MlirOptMain.h"

int main(int argc, char **argv) {
  mlir::DialectRegistry registry;
  shapewright::registerDialects(registry);
  return mlir::asMainReturnCode(mlir::MlirOptMain(
      argc, argv, "Reads, verifies and prints tensor programs\n", registry));
}
