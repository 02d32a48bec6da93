//===- OptionGuards.h - Testing what the size options said ------*- C++ -*-===//
//
// A rewrite that uses the options, but leaves the signature alone, makes a body
// that is wrong for some arguments that the signature admits. These guards stop
// a run with such arguments before the body begins.
//
//===----------------------------------------------------------------------===//

#ifndef SHAPEWRIGHT_TRANSFORMS_REWRITE_OPTIONGUARDS_H
#define SHAPEWRIGHT_TRANSFORMS_REWRITE_OPTIONGUARDS_H

#include "shapewright/analysis/ShapeAnalysis.h"

namespace shapewright::rewrite {

/// Calls `rewrite`, which runs the bound analysis and may change its entry in
/// any way that keeps the arguments. Then puts the guards in front.
mlir::LogicalResult
guardOptions(const ShapeAnalysis &analysis,
             llvm::function_ref<mlir::LogicalResult()> rewrite);

} // namespace shapewright::rewrite

#endif // SHAPEWRIGHT_TRANSFORMS_REWRITE_OPTIONGUARDS_H
