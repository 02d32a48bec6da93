//===- Session.h - One command on one program -------------------*- C++ -*-===//
//
// The commands as a library, behind both the program and the Python package.
// Errors are as in Program.h.
//
//===----------------------------------------------------------------------===//

#ifndef SHAPEWRIGHT_DRIVER_SESSION_H
#define SHAPEWRIGHT_DRIVER_SESSION_H

#include "shapewright/io/Program.h"
#include "shapewright/report/Report.h"
#include "shapewright/runtime/Executable.h"
#include "shapewright/transforms/LowerForIree.h"

namespace shapewright {

/// Takes one command. A file that nests as deeply as it may needs a stack of
/// the usual 8 MB.
class Session {
public:
  Session(std::unique_ptr<llvm::MemoryBuffer> input, SizeOptions sizes,
          llvm::raw_ostream &diagnostics);

  /// The report lasts as long as the session.
  llvm::Expected<Report> infer(bool allValues);
  llvm::Error check();
  /// An invalid program is drawn too, and then the error is `Diagnosed`. After
  /// any other error, nothing has been written.
  llvm::Error view(llvm::StringRef path);

  /// After one of these succeeds, `printModule` gives the result.
  llvm::Error refine(bool repair);
  llvm::Error reify();
  llvm::Error lowerToStd();
  llvm::Error lowerForIree(const LowerOptions &options);
  void printModule(llvm::raw_ostream &os) const { program.print(os, form); }

  /// Lowers and compiles. `approve` sees the signature first, and can spare the
  /// user the wait with an error.
  llvm::Expected<std::shared_ptr<const runtime::CompiledFunction>>
  compile(const CompileOptions &options,
          llvm::function_ref<llvm::Error(const runtime::CompiledFunction &)>
              approve = {});

  /// Whether the command got as far as parsing its input.
  bool hasModule() const { return program.getModule() != nullptr; }

private:
  llvm::Error parse(ValueNames names = ValueNames::Drop);
  /// Verifies the structure, finds the entry, and applies the size options.
  llvm::Error bind(StaleTypes staleTypes = StaleTypes::Reject);
  llvm::Error parseAndBind(ValueNames names = ValueNames::Drop);
  /// The same for work on each function by itself, which needs an entry only if
  /// there are size options.
  llvm::Error parseAndBindIfSized();
  /// Runs the analysis, and verifies what it does not reach.
  llvm::Error analyse();
  ShapeAnalysis *getAnalysis() { return analysis ? &*analysis : nullptr; }

  std::unique_ptr<llvm::MemoryBuffer> input;
  SizeOptions sizes;
  Program program;
  std::optional<ShapeAnalysis> analysis;
  Form form = Form::Custom;
};

} // namespace shapewright

#endif // SHAPEWRIGHT_DRIVER_SESSION_H
