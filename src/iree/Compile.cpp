//===- Compile.cpp - From a module to something that runs -----------------===//

#include "iree/Compile.h"

#include "io/Scratch.h"
#include "iree/Cache.h"
#include "iree/CompiledFunction.h"
#include "iree/Signature.h"
#include "shapewright/analysis/ShapeAnalysis.h"
#include "shapewright/io/Diagnostics.h"
#include "shapewright/io/Program.h"
#include "shapewright/transforms/LowerForIree.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/TargetParser/Host.h"

using namespace shapewright;
using namespace shapewright::runtime;
using llvm::Expected;
using llvm::StringRef;

static constexpr llvm::StringLiteral kDefaultFlags[] = {
    "--iree-hal-target-device=local",
    "--iree-hal-local-target-device-backends=llvm-cpu",
    "--iree-llvmcpu-target-cpu=host",
    // Left to itself, IREE computes f64 in f32.
    "--iree-input-demote-f64-to-f32=false",
    "--iree-input-demote-i64-to-i32=false",
    // Its higher optimisation levels would remove the guards.
    "--iree-opt-strip-assertions=false",
};

/// `flags`, with `overrides` in the place of any that have the same name.
static std::vector<std::string>
mergeFlags(std::vector<std::string> flags,
           llvm::ArrayRef<std::string> overrides) {
  auto getName = [](StringRef flag) {
    return flag.ltrim('-').split('=').first;
  };
  for (StringRef other : overrides)
    llvm::erase_if(
        flags, [&](StringRef flag) { return getName(flag) == getName(other); });
  llvm::append_range(flags, overrides);
  return flags;
}

/// What `host` stands for, since machines can share a home folder.
static std::string describeHost() {
  std::vector<std::string> parts = {llvm::sys::getHostCPUName().str()};
  for (const auto &feature : llvm::sys::getHostCPUFeatures())
    if (feature.getValue())
      parts.push_back(feature.getKey().str());
  llvm::sort(parts);
  return llvm::join(parts, ",");
}

static llvm::Error runCompiler(const Tool &compiler,
                               const std::vector<std::string> &flags,
                               StringRef source, StringRef output) {
  bool showsProgress = llvm::errs().is_displayed();
  if (showsProgress)
    llvm::errs() << "compiling with IREE, once for all sizes ...";
  llvm::scope_exit clearLine([&] {
    if (showsProgress)
      llvm::errs() << "\r\033[K";
  });

  // Given no file names, a compiler that outlives us can leave no file behind.
  std::vector<std::string> arguments = mergeFlags(flags, {"-"});
  Expected<Tool::Outcome> outcome = compiler.run(arguments, source, output);
  // IREE's self-contained libraries lack most of libm, which f64 needs.
  if (outcome && !outcome->succeeded &&
      StringRef(outcome->log).contains("undefined symbol"))
    outcome = compiler.run(
        mergeFlags(arguments, {"--iree-llvmcpu-link-embedded=false"}), source,
        output);
  if (!outcome)
    return outcome.takeError();
  if (!outcome->succeeded)
    return fail(Failure::Kind::Iree,
                "iree-compile failed on the lowered module, which `shapewright "
                "lower` prints:" +
                    abridge(outcome->log));
  if (uint64_t size = 0; llvm::sys::fs::file_size(output, size) || size == 0)
    return fail(Failure::Kind::Iree,
                "iree-compile wrote no module" + abridge(outcome->log));
  return llvm::Error::success();
}

/// The path of the compiled module. IREE gets text, because it is built on
/// another version of MLIR, whose bytecode differs.
static Expected<std::string> compileCached(mlir::Operation *module,
                                           const CompileOptions &options) {
  Expected<Tool> compiler =
      Tool::find(Tool::Kind::Compiler, options.ireeDirectory);
  if (!compiler)
    return compiler.takeError();
  Expected<std::string> identity = compiler->getIdentity();
  if (!identity)
    return identity.takeError();

  Expected<ScratchFile> source = ScratchFile::createPrivate(".mlir");
  if (!source)
    return source.takeError();
  if (llvm::Error error = source->write([&](llvm::raw_ostream &os) {
        module->print(
            os, mlir::OpPrintingFlags().assumeVerified().printGenericOpForm(
                    needsGenericForm(module)));
      }))
    return error;
  auto text = source->read();
  if (!text)
    return text.takeError();

  std::vector<std::string> flags = mergeFlags(
      {std::begin(kDefaultFlags), std::end(kDefaultFlags)}, options.flags);
  std::string host = describeHost();
  std::vector<StringRef> key = {(*text)->getBuffer(), *identity, host};
  llvm::append_range(key, flags);
  return getOrProduce(key, [&](StringRef output) {
    return runCompiler(*compiler, flags, source->getPath(), output);
  });
}

static llvm::Error compileLowered(CompiledFunction &function,
                                  mlir::FunctionOpInterface entry,
                                  const CompileOptions &options) {
  Expected<Tool> runner = Tool::find(Tool::Kind::Runner, options.ireeDirectory);
  if (!runner)
    return runner.takeError();
  function.runner = std::move(*runner);

  adaptSignature(entry);
  entry.setPublic();
  Expected<std::string> path = compileCached(entry->getParentOp(), options);
  if (!path)
    return path.takeError();
  function.path = std::move(*path);
  return llvm::Error::success();
}

Expected<std::shared_ptr<const CompiledFunction>>
runtime::compileEntry(ShapeAnalysis &analysis, const CompileOptions &options,
                      Approval approve) {
  mlir::FunctionOpInterface entry = analysis.getEntry();
  Expected<CompiledFunction> function =
      describeFunction(entry, options.parameters);
  if (!function)
    return function.takeError();
  if (llvm::Error error = approve ? approve(*function) : llvm::Error::success())
    return error;
  respellParameters(entry, function->spellings);
  if (llvm::Error error = toError(lowerForIree(
          analysis, {.externalWeights = !options.parameters.empty()})))
    return error;
  if (llvm::Error error = compileLowered(*function, entry, options))
    return error;
  return std::make_shared<const CompiledFunction>(std::move(*function));
}

Expected<std::shared_ptr<const CompiledFunction>>
runtime::compileModule(mlir::ModuleOp module, const CompileOptions &options) {
  Expected<mlir::FunctionOpInterface> entry = findEntry(module, "");
  if (!entry)
    return fail(Failure::Kind::Call, toString(entry.takeError()));
  ShapeAnalysis analysis(*entry);
  if (llvm::Error error = analysis.bindInputs())
    return fail(Failure::Kind::Call, toString(std::move(error)));

  std::string text = "the program cannot be lowered for IREE:";
  mlir::ScopedDiagnosticHandler collector(
      module.getContext(), [&](mlir::Diagnostic &diagnostic) {
        if (diagnostic.getSeverity() != mlir::DiagnosticSeverity::Error)
          return;
        std::string place = formatPosition(diagnostic.getLocation());
        text += "\n  " + place + (place.empty() ? "" : ": ") + diagnostic.str();
      });
  auto function = compileEntry(analysis, options);
  if (function)
    return function;
  return handleErrors(function.takeError(), [&](const Diagnosed &) {
    return fail(Failure::Kind::Shape, text);
  });
}
