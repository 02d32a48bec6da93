//===- Tool.h - Finding and running IREE's programs -------------*- C++ -*-===//

#ifndef SHAPEWRIGHT_IREE_TOOL_H
#define SHAPEWRIGHT_IREE_TOOL_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

namespace shapewright::runtime {

class Tool {
public:
  enum class Kind : uint8_t { Compiler, Runner };

  /// Looks only in `directory` if there is one, else only in $SHAPEWRIGHT_IREE
  /// if that is set. Otherwise looks beside this program, on PATH, and in the
  /// `.venv` of a folder above it. The failure says how to install IREE.
  static llvm::Expected<Tool> find(Kind kind, llvm::StringRef directory);

  /// Text that changes when another version is installed.
  llvm::Expected<std::string> getIdentity() const;

  struct Outcome {
    bool succeeded;
    /// What the tool wrote to standard error, and what killed it.
    std::string log;
  };

  /// Runs the tool, with standard input and output connected to these files, or
  /// to nothing. Fails only if the tool could not be started.
  llvm::Expected<Outcome> run(llvm::ArrayRef<std::string> arguments,
                              llvm::StringRef input = "",
                              llvm::StringRef output = "") const;

private:
  std::string path;
  bool isInWheel = false;
};

/// The start of a log, short enough for a message.
std::string abridge(llvm::StringRef log);

} // namespace shapewright::runtime

#endif // SHAPEWRIGHT_IREE_TOOL_H
