//===- Barriers.h - Hiding values from IREE's optimiser ---------*- C++ -*-===//

#ifndef SHAPEWRIGHT_TRANSFORMS_IREE_BARRIERS_H
#define SHAPEWRIGHT_TRANSFORMS_IREE_BARRIERS_H

#include "mlir/IR/Builders.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

namespace shapewright::lowering {

/// Gives the value again, in a way that IREE can neither see through nor
/// remove.
mlir::Value createBarrier(mlir::OpBuilder &builder, mlir::Value value);

/// Keeps IREE from merging two arms, or overwriting a value where they meet.
void protectJoins(mlir::FunctionOpInterface entry);

/// Keeps on the host the reading of each size that comes from a tensor's
/// contents.
void protectSizesFromData(mlir::FunctionOpInterface entry);

/// Keeps apart the tensors that are filled with one number of 64 bits or more.
void protectWideFills(mlir::FunctionOpInterface entry);

/// Keeps apart the tensors that are made from scalars and then overwritten.
void protectGenerated(mlir::FunctionOpInterface entry);

/// Keeps IREE from taking a computed complex tensor for a constant.
void protectComplexConstants(mlir::FunctionOpInterface entry);

/// Keeps IREE from writing to the entry's arguments, so that a caller can lend
/// its own memory.
void protectArguments(mlir::FunctionOpInterface entry);

} // namespace shapewright::lowering

#endif // SHAPEWRIGHT_TRANSFORMS_IREE_BARRIERS_H
