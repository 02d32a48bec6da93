//===- Main.cpp - The shapewright program ---------------------------------===//

#include "Commands.h"
#include "shapewright/io/Program.h"

#include "llvm/Support/WithColor.h"

using namespace shapewright;

void cli::printError(const llvm::Twine &message) {
  llvm::WithColor::error(llvm::errs(), "shapewright") << message << '\n';
}

int main(int argc, char **argv) {
  cli::Invocation invocation = cli::parseCommandLine(argc, argv);
  int status = invocation.exitStatus;
  if (invocation.command)
    llvm::handleAllErrors(
        invocation.command(invocation.options),
        [&](const Diagnosed &) { status = cli::kExitInvalid; },
        [&](const llvm::ErrorInfoBase &error) {
          cli::printError(error.message());
          status = cli::kExitWrongCall;
        });
  return status;
}
