//===- Recovery.h - Outliving MLIR's parser and verifier --------*- C++ -*-===//
//
// Both trust their input in more places than could be checked beforehand:
// `array<index>`, an affine map that overflows, a parent that
// reads a child which has not been verified yet. They then divide by zero,
// follow a null pointer or abort. Neither has changed anything of ours by then,
// so we can go on to tell the user where, at the price of leaking what they
// held.
//
//===----------------------------------------------------------------------===//

#ifndef SHAPEWRIGHT_IO_RECOVERY_H
#define SHAPEWRIGHT_IO_RECOVERY_H

#include "mlir/IR/Operation.h"
#include "llvm/Support/MemoryBuffer.h"

namespace shapewright {

/// Runs `step`, which parses `file`. If it crashes, fails and reports the line.
mlir::LogicalResult parseSafely(const llvm::MemoryBuffer &file,
                                mlir::MLIRContext *context,
                                llvm::function_ref<mlir::LogicalResult()> step);

/// Runs `step`, which verifies `root`. If it crashes, fails and reports the op.
mlir::LogicalResult
verifySafely(mlir::Operation *root,
             llvm::function_ref<mlir::LogicalResult()> step);

} // namespace shapewright

#endif // SHAPEWRIGHT_IO_RECOVERY_H
