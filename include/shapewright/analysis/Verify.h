//===- Verify.h - Checking a whole module -----------------------*- C++ -*-===//

#ifndef SHAPEWRIGHT_ANALYSIS_VERIFY_H
#define SHAPEWRIGHT_ANALYSIS_VERIFY_H

#include "mlir/IR/BuiltinOps.h"

namespace shapewright {

class ShapeAnalysis;

/// Runs the rule of each op in the region on declared types alone.
mlir::LogicalResult verifyShapeRules(mlir::Region &region);

/// Does so for all of the module that a finished analysis did not walk.
mlir::LogicalResult verifyUnreached(mlir::ModuleOp module,
                                    const ShapeAnalysis &analysis);

/// Analyses every function that `analysis`, if given, did not walk, for any
/// input sizes. Fails if it proves for one that no size is legal, and warns of
/// those that accept only empty inputs.
mlir::LogicalResult checkModule(mlir::ModuleOp module,
                                const ShapeAnalysis *analysis = nullptr);

} // namespace shapewright

#endif // SHAPEWRIGHT_ANALYSIS_VERIFY_H
