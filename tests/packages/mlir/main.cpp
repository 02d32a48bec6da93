//===- main.cpp - The manual's examples of the MLIR API -------------------===//
//
// Each `.inc` file is a block of the manual, which test_cmake.py extracts.
//
//===----------------------------------------------------------------------===//

#include "shapewright/analysis/Create.h"
#include "shapewright/analysis/Registration.h"
#include "shapewright/analysis/ShapeAnalysis.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Tosa/IR/TosaOps.h"
#include "mlir/Parser/Parser.h"

using namespace mlir;
using namespace shapewright;

static constexpr StringLiteral kProgram = R"mlir(
  func.func @main(%x: tensor<?xf32>, %input: tensor<2x3xf32>) {
    %shape = tosa.const_shape {values = dense<6> : tensor<1xindex>}
        : () -> !tosa.shape<1>
    return
  })mlir";

static void prove() {
  using namespace sym;
#include "engine-0.inc"
  llvm::outs() << pooled << ", " << joins << '\n';
}

static LogicalResult analyse(func::FuncOp function) {
#include "mlir-0.inc"
  llvm::outs() << rules::toString(*analysis.getShape(function.getArgument(0)))
               << '\n';
  return success();
}

static void create(func::FuncOp function) {
  OpBuilder builder(function.front().getTerminator());
  Location loc = function.getLoc();
  Value input = function.getArgument(1);
  Value shape = function.front().front().getResult(0);
  Type f16 = builder.getF16Type();
#include "dialects-0.inc"
  llvm::outs() << half->getType() << '\n';
}

int main() {
  DialectRegistry registry;
  registerDialects(registry);
  MLIRContext context(registry);
  auto module = parseSourceString<ModuleOp>(kProgram, &context);
  auto function = module->lookupSymbol<func::FuncOp>("main");
  prove();
  create(function);
  return failed(analyse(function));
}
