//===- Barriers.h - Hiding values from IREE's optimiser ---------*- C++ -*-===//

#ifndef SHAPEWRIGHT_TRANSFORMS_IREE_BARRIERS_H
#define SHAPEWRIGHT_TRANSFORMS_IREE_BARRIERS_H

#include "mlir/Interfaces/FunctionInterfaces.h"

namespace shapewright::lowering {

/// An op just after the value, which gives it again in a way that IREE cannot
/// see through.
mlir::Operation *conceal(mlir::Value value);

/// Keeps IREE's virtual machine from overwriting a value where two arms meet.
void protectJoins(mlir::FunctionOpInterface entry);

/// Keeps on the host the reading of each size that comes from a tensor's
/// contents.
void protectSizesFromData(mlir::FunctionOpInterface entry);

} // namespace shapewright::lowering

#endif // SHAPEWRIGHT_TRANSFORMS_IREE_BARRIERS_H
