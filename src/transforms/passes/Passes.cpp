//===- Passes.cpp - Shapewright's commands as passes ----------------------===//

#include "shapewright/transforms/Passes.h"

#include "shapewright/analysis/Registration.h"
#include "shapewright/analysis/Upgrade.h"
#include "shapewright/analysis/Verify.h"
#include "shapewright/report/Report.h"
#include "shapewright/transforms/LowerForIree.h"
#include "shapewright/transforms/LowerToStd.h"
#include "shapewright/transforms/Refine.h"
#include "shapewright/transforms/Reify.h"

#include "mlir/IR/AsmState.h"

namespace shapewright {
#define GEN_PASS_DEF_CHECKPASS
#define GEN_PASS_DEF_LOWERFORIREEPASS
#define GEN_PASS_DEF_LOWERTOSTDPASS
#define GEN_PASS_DEF_PRINTSHAPESPASS
#define GEN_PASS_DEF_REFINEPASS
#define GEN_PASS_DEF_REIFYPASS
#define GEN_PASS_DEF_UPGRADETOSAPASS
#include "shapewright/transforms/Passes.h.inc"
} // namespace shapewright

using namespace mlir;
using namespace shapewright;

static std::vector<std::string> split(StringRef option) {
  SmallVector<StringRef> items;
  option.split(items, ';', /*MaxSplit=*/-1, /*KeepEmpty=*/false);
  return {items.begin(), items.end()};
}

static llvm::Error bindEntry(ModuleOp module, const SizeOptions &sizes,
                             std::optional<ShapeAnalysis> &analysis) {
  llvm::Expected<FunctionOpInterface> entry = findEntry(module, sizes.entry);
  return entry ? analysis.emplace(*entry).bindInputs(sizes) : entry.takeError();
}

namespace {

struct UpgradeTosa : shapewright::impl::UpgradeTosaPassBase<UpgradeTosa> {
  void getDependentDialects(DialectRegistry &registry) const override {
    registerDialects(registry);
  }

  void runOnOperation() override {
    upgradeTosa(getOperation());
    if (failed(verifyStructure(getOperation())))
      signalPassFailure();
  }
};

enum class Scope : std::uint8_t { Entry, EveryFunction };

/// Applies the size options, and hands the bound analysis to `apply`.
template <typename Base, Scope scope>
struct SizedPass : Base {
  using Base::Base;

  /// `analysis` is null if the pass is for every function, and has no options.
  virtual LogicalResult apply(ModuleOp module, ShapeAnalysis *analysis) = 0;

  void getDependentDialects(DialectRegistry &registry) const final {
    registerDialects(registry);
  }

  void runOnOperation() final {
    ModuleOp module = this->getOperation();
    SizeOptions sizes{this->entry, split(this->shape), split(this->value),
                      split(this->dim), split(this->assume)};
    std::optional<ShapeAnalysis> analysis;
    if (scope == Scope::Entry || sizes != SizeOptions()) {
      if (llvm::Error error = bindEntry(module, sizes, analysis)) {
        emitError(module.getLoc(), toString(std::move(error)));
        return this->signalPassFailure();
      }
    }
    if (failed(apply(module, analysis ? &*analysis : nullptr)))
      this->signalPassFailure();
  }
};

struct Check
    : SizedPass<shapewright::impl::CheckPassBase<Check>, Scope::EveryFunction> {
  using SizedPass::SizedPass;
  LogicalResult apply(ModuleOp module, ShapeAnalysis *analysis) override {
    markAllAnalysesPreserved();
    if (analysis && failed(analysis->run()))
      return failure();
    return checkModule(module, analysis);
  }
};

struct PrintShapes
    : SizedPass<shapewright::impl::PrintShapesPassBase<PrintShapes>,
                Scope::Entry> {
  using SizedPass::SizedPass;
  LogicalResult apply(ModuleOp module, ShapeAnalysis *analysis) override {
    markAllAnalysesPreserved();
    if (failed(analysis->run()))
      return failure();
    Report report(*analysis);
    if (all) {
      AsmState names(module);
      report.addAllValues(*analysis, [&](Value value) {
        std::string name;
        llvm::raw_string_ostream os(name);
        value.printAsOperand(os, names);
        return name;
      });
    }
    // Standard output is the module's.
    (json ? printJson : printText)(llvm::errs(), report);
    return success();
  }
};

struct Refine
    : SizedPass<shapewright::impl::RefinePassBase<Refine>, Scope::Entry> {
  using SizedPass::SizedPass;
  LogicalResult apply(ModuleOp, ShapeAnalysis *analysis) override {
    if (failed(analysis->run()))
      return failure();
    refine(*analysis);
    return success();
  }
};

struct Reify
    : SizedPass<shapewright::impl::ReifyPassBase<Reify>, Scope::EveryFunction> {
  using SizedPass::SizedPass;
  LogicalResult apply(ModuleOp module, ShapeAnalysis *analysis) override {
    return reify(module, analysis);
  }
};

struct LowerToStd : SizedPass<shapewright::impl::LowerToStdPassBase<LowerToStd>,
                              Scope::EveryFunction> {
  using SizedPass::SizedPass;
  LogicalResult apply(ModuleOp module, ShapeAnalysis *analysis) override {
    return lowerToStd(module, analysis);
  }
};

struct LowerForIree
    : SizedPass<shapewright::impl::LowerForIreePassBase<LowerForIree>,
                Scope::Entry> {
  using SizedPass::SizedPass;
  LogicalResult apply(ModuleOp, ShapeAnalysis *analysis) override {
    return lowerForIree(*analysis, {.externalWeights = externalWeights});
  }
};

} // namespace
