//===- Session.h - The steps that all commands share ------------*- C++ -*-===//

#ifndef SHAPEWRIGHT_TOOLS_SESSION_H
#define SHAPEWRIGHT_TOOLS_SESSION_H

#include "Commands.h"
#include "shapewright/analysis/ShapeAnalysis.h"
#include "shapewright/io/Program.h"

namespace shapewright::cli {

/// The program and its analysis. Both are left to the end of the process, which
/// frees a large module much faster than its destructor would.
class Session {
public:
  explicit Session(const Options &options);

  /// Reads the file.
  llvm::Error parse(ValueNames names = ValueNames::Drop);
  /// Verifies its structure, finds the entry, and applies the size options.
  llvm::Error bind(StaleTypes staleTypes = StaleTypes::Reject);
  /// Runs the analysis, and verifies what it does not reach.
  llvm::Error analyse();
  /// Prints the module to the output.
  llvm::Error writeModule(Form form = Form::Custom);
  /// All steps, for a rewrite of each function by itself. That needs an entry
  /// only if there are size options.
  llvm::Error rewriteFunctions(mlir::LogicalResult (*rewrite)(mlir::ModuleOp,
                                                              ShapeAnalysis *));

  Program &getProgram() { return program; }
  ShapeAnalysis &getAnalysis() { return *analysis; }

private:
  const Options &options;
  Program &program;
  ShapeAnalysis *analysis = nullptr;
};

} // namespace shapewright::cli

#endif // SHAPEWRIGHT_TOOLS_SESSION_H
