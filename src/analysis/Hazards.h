//===- Hazards.h - Ops that MLIR's verifier would not survive ---*- C++ -*-===//

#ifndef SHAPEWRIGHT_ANALYSIS_HAZARDS_H
#define SHAPEWRIGHT_ANALYSIS_HAZARDS_H

#include "mlir/IR/Operation.h"

namespace shapewright {

/// Turns down the ops on which MLIR's verifier or printer would crash or hang.
/// The ops need not have been verified.
mlir::LogicalResult verifyHazards(mlir::Operation *root);

} // namespace shapewright

#endif // SHAPEWRIGHT_ANALYSIS_HAZARDS_H
