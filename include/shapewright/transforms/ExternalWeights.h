//===- ExternalWeights.h - Parameters as loads ------------------*- C++ -*-===//

#ifndef SHAPEWRIGHT_TRANSFORMS_EXTERNALWEIGHTS_H
#define SHAPEWRIGHT_TRANSFORMS_EXTERNALWEIGHTS_H

#include "mlir/Interfaces/FunctionInterfaces.h"

namespace shapewright {

/// A string on a function's argument: the key of that weight in its file.
inline constexpr llvm::StringLiteral kParameterAttr = "shapewright.parameter";

/// The scope under which IREE is given the file: `--parameters=model=FILE`.
inline constexpr llvm::StringLiteral kParameterScope = "model";

/// Replaces each parameter of `entry` by a load from the weights file. The
/// loads are IREE's own ops, which have no shape rule here, so this comes after
/// lowering. Fails, with a diagnostic and no change, unless all the parameters
/// are tensors of static shape.
mlir::LogicalResult externalizeWeights(mlir::FunctionOpInterface entry);

} // namespace shapewright

#endif // SHAPEWRIGHT_TRANSFORMS_EXTERNALWEIGHTS_H
