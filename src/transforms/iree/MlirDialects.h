//===- MlirDialects.h - MLIR's own ops that IREE cannot read ----*- C++ -*-===//

#ifndef SHAPEWRIGHT_TRANSFORMS_IREE_MLIRDIALECTS_H
#define SHAPEWRIGHT_TRANSFORMS_IREE_MLIRDIALECTS_H

#include "mlir/Interfaces/FunctionInterfaces.h"

namespace shapewright::lowering {

/// Whether the op is `linalg.add` or one of its kin, which IREE no longer has.
bool isNamedElementwise(mlir::OperationName name);

/// Rewrites the shape and index dialects, and the ops above.
/// No size matters to this, so it comes before the analysis.
mlir::LogicalResult respellMlirOps(mlir::FunctionOpInterface entry);

} // namespace shapewright::lowering

#endif // SHAPEWRIGHT_TRANSFORMS_IREE_MLIRDIALECTS_H
