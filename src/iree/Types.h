//===- Types.h - DTypes as MLIR types ---------------------------*- C++ -*-===//

#ifndef SHAPEWRIGHT_IREE_TYPES_H
#define SHAPEWRIGHT_IREE_TYPES_H

#include "shapewright/runtime/DType.h"

#include "mlir/IR/Types.h"

#include <optional>

namespace shapewright::runtime {

/// StableHLO's spelling: i1 for bool, signless for signed, `ui8` for u8.
mlir::Type toMlirType(DType type, mlir::MLIRContext *context);

/// None for a type that no Array can hold, such as i4 or f8E5M2.
std::optional<DType> toDType(mlir::Type elementType);

} // namespace shapewright::runtime

#endif // SHAPEWRIGHT_IREE_TYPES_H
