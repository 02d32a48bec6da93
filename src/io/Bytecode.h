//===- Bytecode.h - Holding bytecode to the limits --------------*- C++ -*-===//

#ifndef SHAPEWRIGHT_IO_BYTECODE_H
#define SHAPEWRIGHT_IO_BYTECODE_H

#include "mlir/IR/Block.h"

namespace shapewright {

/// Holds what was read from bytecode to the limits that `surveyText` holds text
/// to, and checks what MLIR's reader takes on trust. After a failure, which is
/// diagnosed, `parsed` is empty.
mlir::LogicalResult checkBytecode(mlir::Block &parsed, size_t fileSize);

} // namespace shapewright

#endif // SHAPEWRIGHT_IO_BYTECODE_H
