//===- Compile.h - From a module to something that runs ---------*- C++ -*-===//

#ifndef SHAPEWRIGHT_IREE_COMPILE_H
#define SHAPEWRIGHT_IREE_COMPILE_H

#include "iree/Failure.h"
#include "shapewright/analysis/ShapeAnalysis.h"
#include "shapewright/runtime/Executable.h"

#include "mlir/IR/BuiltinOps.h"

namespace shapewright::runtime {

using Approval = llvm::function_ref<llvm::Error(const CompiledFunction &)>;

/// Checks the entry's parameters against `options.parameters`, lowers its
/// module in place for IREE, and compiles it, unless the cache has the result.
/// A parameter is an argument that carries `shapewright.parameter = "KEY"`.
///
/// The analysis has its inputs bound, but has not run. `approve` sees the
/// signature first. A failure to lower is `Diagnosed`.
llvm::Expected<std::shared_ptr<const CompiledFunction>>
compileEntry(ShapeAnalysis &analysis, const CompileOptions &options,
             Approval approve = {});

/// The same for a module's default entry, and a caller that shows no
/// diagnostics: the failure holds their text.
llvm::Expected<std::shared_ptr<const CompiledFunction>>
compileModule(mlir::ModuleOp module, const CompileOptions &options);

} // namespace shapewright::runtime

#endif // SHAPEWRIGHT_IREE_COMPILE_H
