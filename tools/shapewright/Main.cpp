//===- Main.cpp - The shapewright program ---------------------------------===//

#include "Commands.h"
#include "Heap.h"
#include "analysis/Stack.h"
#include "io/Scratch.h"
#include "shapewright/driver/Session.h"

#include "llvm/Support/BuryPointer.h"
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

int main(int argc, char **argv) {
  cli::Invocation invocation = cli::parseCommandLine(argc, argv);
  ScratchFile::removeOnSignals();
  cli::handleLackOfMemory();

  int status = invocation.exitStatus;
  if (invocation.command)
    withAmpleStack([&] { status = getExitStatus(execute(invocation)); });
  // A stream that could not be written would otherwise abort the program.
  llvm::errs().clear_error();
  return status;
}
