//===- Recovery.cpp - Outliving MLIR's parser and verifier ----------------===//

#include "io/Recovery.h"

#include "mlir/IR/Verifier.h"
#include "mlir/Parser/Parser.h"
#include "llvm/Support/CrashRecoveryContext.h"

#include <mutex>

using namespace mlir;
using namespace shapewright;
using llvm::CrashRecoveryContext;

/// Nothing if `step` crashes. The process has its own handlers back as soon as
/// no thread is in here.
static std::optional<LogicalResult>
attempt(MLIRContext *context, function_ref<LogicalResult()> step) {
  static std::mutex mutex;
  static unsigned numInside = 0;
  if (std::scoped_lock lock(mutex); numInside++ == 0) {
    CrashRecoveryContext::Enable();
    llvm::install_fatal_error_handler(
        [](void *, const char *, bool) { std::abort(); });
  }
  DiagnosticEngine &engine = context->getDiagEngine();
  auto mark = [&] {
    return engine.registerHandler([](Diagnostic &) { return failure(); });
  };
  DiagnosticEngine::HandlerID first = mark();
  std::optional<LogicalResult> result;
  CrashRecoveryContext().RunSafely([&] { result = step(); });
  // A crash leaves behind the handlers that `step` had registered.
  for (DiagnosticEngine::HandlerID id : llvm::seq_inclusive(first, mark()))
    engine.eraseHandler(id);
  if (std::scoped_lock lock(mutex); --numInside == 0) {
    llvm::remove_fatal_error_handler();
    CrashRecoveryContext::Disable();
  }
  return result;
}

/// The first line by which the parser has crashed, counted from 1.
static unsigned findFatalLine(StringRef text, MLIRContext *context) {
  SmallVector<StringRef> lines(llvm::split(text, '\n'));
  ScopedDiagnosticHandler silence(context, [](Diagnostic &) {});
  const StringRef *fatal = llvm::partition_point(lines, [&](StringRef last) {
    std::string start(text.begin(), last.end());
    Block parsed;
    auto parse = [&] {
      return parseSourceString(
          start, &parsed, ParserConfig(context, /*verifyAfterParse=*/false));
    };
    return attempt(context, parse).has_value();
  });
  return fatal - lines.begin() + 1;
}

LogicalResult shapewright::parseSafely(const llvm::MemoryBuffer &file,
                                       MLIRContext *context,
                                       function_ref<LogicalResult()> step) {
  if (std::optional<LogicalResult> result = attempt(context, step))
    return *result;
  unsigned line = findFatalLine(file.getBuffer(), context);
  return emitError(
      FileLineColLoc::get(context, file.getBufferIdentifier(), line, 1),
      "a type or attribute here is malformed, and MLIR's parser breaks on it");
}

LogicalResult shapewright::verifySafely(Operation *root,
                                        function_ref<LogicalResult()> step) {
  MLIRContext *context = root->getContext();
  if (std::optional<LogicalResult> verdict = attempt(context, step))
    return *verdict;
  // From the inside out, a malformed child is named before its parent reads it.
  constexpr const char *complaint =
      "is malformed, and MLIR's verifier breaks on it";
  WalkResult walked = root->walk([&](Operation *op) -> WalkResult {
    std::optional<LogicalResult> verdict = attempt(
        context, [&] { return verify(op, /*verifyRecursively=*/false); });
    return verdict ? *verdict : op->emitOpError(complaint);
  });
  return walked.wasInterrupted() ? failure() : root->emitOpError(complaint);
}
