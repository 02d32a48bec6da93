//===- MlirDialects.h - MLIR's own ops that IREE cannot read ----*- C++ -*-===//

#ifndef SHAPEWRIGHT_TRANSFORMS_IREE_MLIRDIALECTS_H
#define SHAPEWRIGHT_TRANSFORMS_IREE_MLIRDIALECTS_H

#include "mlir/Interfaces/FunctionInterfaces.h"

namespace shapewright::lowering {

/// Whether the op is `linalg.add` or one of its kin, which IREE no longer has.
bool isNamedElementwise(mlir::OperationName name);

/// Whether it is a TOSA op that does anything but compute tensors of plain
/// numbers, and so goes to IREE as it is.
bool isOpaqueTosa(mlir::Operation *op);

/// Rewrites affine loops and conditions, `scf.forall`, `scf.index_switch` and a
/// `select` among tensors of dynamic size, as `scf.for` and `scf.if`.
void respellControlFlow(mlir::FunctionOpInterface entry);

/// Rewrites the shape and index dialects, the named elementwise ops, control
/// flow as above, and `bufferization.alloc_tensor`.
/// No size matters to this, so it comes before the analysis.
mlir::LogicalResult respellMlirOps(mlir::FunctionOpInterface entry);

/// After lowering: rewrites the `tensor` ops that IREE reads but gets wrong,
/// and casts what is returned to the entry's result types.
void respellTensorOps(mlir::FunctionOpInterface entry);

} // namespace shapewright::lowering

#endif // SHAPEWRIGHT_TRANSFORMS_IREE_MLIRDIALECTS_H
