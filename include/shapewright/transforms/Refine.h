//===- Refine.h - Writing known sizes into a program ------------*- C++ -*-===//

#ifndef SHAPEWRIGHT_TRANSFORMS_REFINE_H
#define SHAPEWRIGHT_TRANSFORMS_REFINE_H

#include "shapewright/analysis/ShapeAnalysis.h"

namespace shapewright {

/// Writes every size that a finished analysis knows into the types of the entry
/// and of all that it calls, signatures included. Ops with size operands become
/// their static forms, and the size arithmetic and assertions that this settles
/// go. A callee that is used at several shapes is cloned. The entry keeps its
/// arguments.
///
/// Remarks say why each `?` that is left had to stay, and, if the analysis
/// ignored stale types, which of them were replaced. The analysis is of no use
/// afterwards.
void refine(ShapeAnalysis &analysis);

/// The first step of a repair, for a module that is not verified yet: makes
/// each function's result types those that it returns, with a remark.
void repairSignatures(mlir::ModuleOp module);

} // namespace shapewright

#endif // SHAPEWRIGHT_TRANSFORMS_REFINE_H
