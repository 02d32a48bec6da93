//===- CompiledFunction.h - A function that IREE can run --------*- C++ -*-===//
//
// A function is described first, so that wrong weights or inputs are refused
// before the slow step, then compiled, then invoked any number of times.
//
//===----------------------------------------------------------------------===//

#ifndef SHAPEWRIGHT_IREE_COMPILEDFUNCTION_H
#define SHAPEWRIGHT_IREE_COMPILEDFUNCTION_H

#include "iree/Tool.h"
#include "shapewright/runtime/Executable.h"

#include "mlir/Interfaces/FunctionInterfaces.h"

namespace shapewright::runtime {

struct CompiledFunction {
  std::string entry;
  std::vector<Port> inputs, outputs;
  std::vector<std::string> parameterFiles;
  /// The keys of the parameters that are loaded, as those files spell them.
  std::vector<std::string> spellings;
  /// How many inputs are parameters, for lack of weights.
  size_t numUnloaded = 0;
  /// These two are set once it is compiled.
  std::string path;
  Tool runner;
};

/// Reads the signature of `entry`. If `parameters` names weights, checks each
/// parameter against them and leaves it out of the inputs.
llvm::Expected<CompiledFunction>
describeFunction(mlir::FunctionOpInterface entry, llvm::StringRef parameters);

/// Checks what the signature says: the number, types, ranks and static sizes.
llvm::Error checkInputs(const CompiledFunction &function,
                        llvm::ArrayRef<Array> inputs);

/// Checks the inputs and runs the function in `iree-run-module`.
llvm::Expected<std::vector<Array>> invoke(const CompiledFunction &function,
                                          llvm::ArrayRef<Array> inputs);

/// The message of the guard that refused a call, from IREE's account of the
/// failure. Empty if something else went wrong.
llvm::StringRef findGuardMessage(llvm::StringRef log);

} // namespace shapewright::runtime

#endif // SHAPEWRIGHT_IREE_COMPILEDFUNCTION_H
