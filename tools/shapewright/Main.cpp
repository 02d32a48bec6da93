//===- Main.cpp - The shapewright program ---------------------------------===//

#include "Commands.h"
#include "analysis/Stack.h"
#include "io/Scratch.h"
#include "shapewright/driver/Session.h"

#include "llvm/Support/BuryPointer.h"
#include "llvm/Support/Signals.h"
#include "llvm/Support/WithColor.h"

using namespace shapewright;

void cli::printError(const llvm::Twine &message) {
  llvm::WithColor::error(llvm::errs(), "shapewright") << message << '\n';
}

static llvm::Error execute(const cli::Invocation &invocation) {
  auto input = readFile(invocation.options.file);
  if (!input)
    return input.takeError();
  auto session = std::make_unique<Session>(
      std::move(*input), invocation.options.sizes, llvm::errs());
  llvm::Error outcome = invocation.command(*session, invocation.options);
  // The end of the process frees a large module much faster than we could.
  llvm::BuryPointer(std::move(session));
  return outcome;
}

static int getExitStatus(llvm::Error outcome) {
  int status = 0;
  llvm::handleAllErrors(
      std::move(outcome),
      [&](const Diagnosed &) { status = cli::kExitInvalid; },
      [&](const llvm::ErrorInfoBase &error) {
        cli::printError(error.message());
        status = cli::kExitWrongCall;
      });
  return status;
}

[[noreturn]] static void exitOutOfMemory() {
  cli::printError("out of memory");
  llvm::sys::RunInterruptHandlers();
  std::_Exit(cli::kExitWrongCall);
}

// mimalloc, if it is linked, does not call the handler of `new`.
// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" [[gnu::weak]] void mi_register_error(void (*)(int, void *), void *);

static void handleLackOfMemory() {
  std::set_new_handler(exitOutOfMemory);
  llvm::install_bad_alloc_error_handler(
      [](void *, const char *, bool) { exitOutOfMemory(); });
  if (mi_register_error)
    mi_register_error(
        [](int code, void *) {
          if (code == ENOMEM)
            exitOutOfMemory();
        },
        nullptr);
}

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" [[gnu::weak]] void mi_option_enable(int);

/// MLIR's hash tables spread over far more small pages than a TLB holds.
static void preferLargePages() {
  constexpr int kMimallocLargePages = 6;
  if (mi_option_enable)
    mi_option_enable(kMimallocLargePages);
}

// The first allocation, which comes before `main`, maps much of the heap.
[[gnu::used, gnu::section(".preinit_array")]]
static void (*const beforeAnyAllocation)() = preferLargePages;

int main(int argc, char **argv) {
  cli::Invocation invocation = cli::parseCommandLine(argc, argv);
  ScratchFile::removeOnSignals();
  handleLackOfMemory();

  int status = invocation.exitStatus;
  if (invocation.command)
    withAmpleStack([&] { status = getExitStatus(execute(invocation)); });
  // A stream that could not be written would otherwise abort the program.
  llvm::errs().clear_error();
  return status;
}
