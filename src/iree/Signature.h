//===- Signature.h - A function's arguments and results as arrays -*- C++
//-*-===//

#ifndef SHAPEWRIGHT_IREE_SIGNATURE_H
#define SHAPEWRIGHT_IREE_SIGNATURE_H

#include "mlir/Interfaces/FunctionInterfaces.h"

namespace shapewright::runtime {

/// Replaces the keys of the parameters by `spellings`, in order.
void respellParameters(mlir::FunctionOpInterface entry,
                       llvm::ArrayRef<std::string> spellings);

/// Gives `entry` a signature that .npy files can carry: a scalar becomes a
/// tensor of rank 0, `index` becomes i64, and bf16 the i16 of its bits.
void adaptSignature(mlir::FunctionOpInterface entry);

} // namespace shapewright::runtime

#endif // SHAPEWRIGHT_IREE_SIGNATURE_H
