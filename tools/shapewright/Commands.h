//===- Commands.h - The commands of the program -----------------*- C++ -*-===//

#ifndef SHAPEWRIGHT_TOOLS_COMMANDS_H
#define SHAPEWRIGHT_TOOLS_COMMANDS_H

#include "shapewright/analysis/SizeOptions.h"

#include "llvm/Support/Error.h"

#include <optional>

namespace shapewright {
class Session;
} // namespace shapewright

namespace shapewright::cli {

/// The command line, parsed.
struct Options {
  std::string file;
  std::string output = "-";
  SizeOptions sizes;

  // infer
  bool all = false, json = false;
  // refine
  bool repair = false;
  // lower
  std::string target = "iree";
  bool externalWeights = false;
  // run
  std::vector<std::string> inputs, ireeFlags;
  std::string parameters;
};

using Command = llvm::Error (*)(Session &, const Options &);

llvm::Error infer(Session &session, const Options &options);
llvm::Error check(Session &session, const Options &options);
llvm::Error refine(Session &session, const Options &options);
llvm::Error reify(Session &session, const Options &options);
llvm::Error lower(Session &session, const Options &options);
llvm::Error run(Session &session, const Options &options);
llvm::Error view(Session &session, const Options &options);

struct Invocation {
  /// Null if there is nothing to run, as after `--help` or a wrong call.
  Command command = nullptr;
  int exitStatus = 0;
  Options options;
};

Invocation parseCommandLine(int argc, char **argv);

/// The exit statuses of the contract.
inline constexpr int kExitInvalid = 1, kExitWrongCall = 2;

/// Prints `shapewright: error: ...`.
void printError(const llvm::Twine &message);

} // namespace shapewright::cli

#endif // SHAPEWRIGHT_TOOLS_COMMANDS_H
