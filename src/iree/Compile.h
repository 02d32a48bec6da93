//===- Compile.h - From a module to something that runs ---------*- C++ -*-===//

#ifndef SHAPEWRIGHT_IREE_COMPILE_H
#define SHAPEWRIGHT_IREE_COMPILE_H

#include "iree/Failure.h"
#include "shapewright/analysis/SizeOptions.h"
#include "shapewright/runtime/Executable.h"

#include "mlir/IR/BuiltinOps.h"

namespace shapewright::runtime {

/// Checks the entry's parameters against `options.parameters`, lowers `module`
/// in place for IREE, and compiles it, unless the cache has the result. A
/// parameter is an argument that carries `shapewright.parameter = "KEY"`.
///
/// The failure holds the text of the diagnostics. To throw it at a user's line:
///
///   Executable(orThrow(compileModule(*clone, {}, options), where))
llvm::Expected<std::shared_ptr<const CompiledFunction>>
compileModule(mlir::ModuleOp module, const SizeOptions &sizes,
              const CompileOptions &options);

} // namespace shapewright::runtime

#endif // SHAPEWRIGHT_IREE_COMPILE_H
