//===- Functions.h - Rewriting each function by itself ----------*- C++ -*-===//

#ifndef SHAPEWRIGHT_TRANSFORMS_REWRITE_FUNCTIONS_H
#define SHAPEWRIGHT_TRANSFORMS_REWRITE_FUNCTIONS_H

#include "shapewright/analysis/ShapeAnalysis.h"

namespace shapewright::rewrite {

/// Binds the inputs as the file alone names them, and runs without hindsight.
mlir::LogicalResult runAlone(ShapeAnalysis &analysis, bool followsCalls = true);

/// Calls `rewrite` for each function that has a body, with an analysis that
/// holds for any legal arguments and has no hindsight. `entry`, if given, is
/// bound and has not run; it serves its function unless that has callers, and
/// the function then starts by testing what its options said.
mlir::LogicalResult forEachFunction(
    mlir::ModuleOp module, ShapeAnalysis *entry,
    llvm::function_ref<mlir::LogicalResult(ShapeAnalysis &)> rewrite);

/// Equal for functions that differ only in names and locations.
unsigned hashBody(mlir::FunctionOpInterface function);

} // namespace shapewright::rewrite

#endif // SHAPEWRIGHT_TRANSFORMS_REWRITE_FUNCTIONS_H
