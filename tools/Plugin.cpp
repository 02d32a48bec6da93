//===- Plugin.cpp - Our dialects and passes for the stock mlir-opt --------===//

#include "shapewright/analysis/Registration.h"
#include "shapewright/transforms/Passes.h"

#include "mlir/Tools/Plugins/DialectPlugin.h"
#include "mlir/Tools/Plugins/PassPlugin.h"

extern "C" mlir::PassPluginLibraryInfo mlirGetPassPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "Shapewright", SHAPEWRIGHT_VERSION,
          shapewright::registerShapewrightPasses};
}

extern "C" mlir::DialectPluginLibraryInfo mlirGetDialectPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "Shapewright", SHAPEWRIGHT_VERSION,
          [](mlir::DialectRegistry *registry) {
            shapewright::registerDialects(*registry);
            shapewright::registerShapewrightPasses();
          }};
}
