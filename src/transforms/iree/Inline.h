//===- Inline.h - Flattening calls into one function ------------*- C++ -*-===//

#ifndef SHAPEWRIGHT_TRANSFORMS_IREE_INLINE_H
#define SHAPEWRIGHT_TRANSFORMS_IREE_INLINE_H

#include "mlir/Interfaces/FunctionInterfaces.h"

namespace shapewright::lowering {

/// Inlines every call and composite in `function`, and in the functions that
/// its custom calls name, and lets the members of a tuple bypass it. A call is
/// left alone if its callee is not one block. Fails on recursion.
mlir::LogicalResult inlineCalls(mlir::FunctionOpInterface function);

} // namespace shapewright::lowering

#endif // SHAPEWRIGHT_TRANSFORMS_IREE_INLINE_H
