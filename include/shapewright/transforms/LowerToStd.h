//===- LowerToStd.h - Doing without the shape dialect -----------*- C++ -*-===//

#ifndef SHAPEWRIGHT_TRANSFORMS_LOWERTOSTD_H
#define SHAPEWRIGHT_TRANSFORMS_LOWERTOSTD_H

#include "shapewright/analysis/ShapeAnalysis.h"

namespace shapewright {

/// Rewrites every op of the shape dialect into arith, tensor, scf and cf.
///
/// In signatures, calls and regions too, a size becomes an `index`, a shape a
/// `tensor<?xindex>` and a witness an `i1`. A `!shape.value_shape` that is
/// passed around becomes its shape. Whatever would have made an error value is
/// tested by a `cf.assert`, unless the ops before it prove that it cannot.
///
/// `entry`, if given, says more about the arguments of one function, which then
/// starts by asserting that. Its inputs are bound, and it has not run. Fails if
/// a function has no legal input, or needs the value of a `!shape.value_shape`
/// that was passed to it.
mlir::LogicalResult lowerToStd(mlir::ModuleOp module,
                               ShapeAnalysis *entry = nullptr);

} // namespace shapewright

#endif // SHAPEWRIGHT_TRANSFORMS_LOWERTOSTD_H
