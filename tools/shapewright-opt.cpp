//===- shapewright-opt.cpp - mlir-opt with our dialects and passes --------===//
//
// It reads what the `shapewright` program reads: verifying is left to a first
// pass, which upgrades older TOSA before it does so.
//
//===----------------------------------------------------------------------===//

#include "shapewright/analysis/Registration.h"
#include "shapewright/analysis/Upgrade.h"
#include "shapewright/transforms/Passes.h"

#include "mlir/Bytecode/BytecodeReader.h"
#include "mlir/IR/DialectRegistry.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Support/FileUtilities.h"
#include "mlir/Tools/mlir-opt/MlirOptMain.h"
#include "mlir/Transforms/Passes.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/ToolOutputFile.h"

using namespace mlir;
using namespace shapewright;
using llvm::MemoryBuffer;

/// A pass manager only appends, and `--pass-pipeline` replaces what it holds.
static LogicalResult prependUpgrade(PassManager &manager) {
  std::string given;
  llvm::raw_string_ostream os(given);
  llvm::interleaveComma(manager.getPasses(), os,
                        [&](Pass &pass) { pass.printAsTextualPipeline(os); });
  manager.clear();
  manager.addPass(createUpgradeTosaPass());
  return parsePassPipeline(given, manager);
}

static LogicalResult run(StringRef inputPath, StringRef outputPath,
                         DialectRegistry &registry,
                         const MlirOptMainConfig &given) {
  std::string error;
  std::unique_ptr<MemoryBuffer> input = openInputFile(inputPath, &error);
  auto output = input ? openOutputFile(outputPath, &error) : nullptr;
  if (!output) {
    llvm::errs() << error << '\n';
    return failure();
  }
  if (!isBytecode(*input))
    if (auto upgraded = upgradeTosaText(input->getBuffer()))
      input = MemoryBuffer::getMemBufferCopy(*upgraded,
                                             input->getBufferIdentifier());

  MlirOptMainConfig config = given;
  config.verifyOnParsing(false).setPassPipelineSetupFn(
      [&](PassManager &manager) {
        return failed(given.setupPassPipeline(manager))
                   ? failure()
                   : prependUpgrade(manager);
      });
  if (failed(MlirOptMain(output->os(), std::move(input), registry, config)))
    return failure();
  output->keep();
  return success();
}

int main(int argc, char **argv) {
  DialectRegistry registry;
  registerDialects(registry);
  registerShapewrightPasses();
  registerCSEPass();
  registerSymbolDCEPass();
  auto [input, output] = registerAndParseCLIOptions(
      argc, argv, "Runs Shapewright's passes on tensor programs\n", registry);
  auto config = MlirOptMainConfig::createFromCLOptions();
  if (config.shouldShowDialects() || config.shouldListPasses() ||
      !config.shouldVerifyOnParsing())
    return asMainReturnCode(MlirOptMain(argc, argv, input, output, registry));
  llvm::InitLLVM support(argc, argv);
  return asMainReturnCode(run(input, output, registry, config));
}
