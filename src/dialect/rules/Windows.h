//===- Windows.h - Rules that slide a window --------------------*- C++ -*-===//

#ifndef SHAPEWRIGHT_DIALECT_RULES_WINDOWS_H
#define SHAPEWRIGHT_DIALECT_RULES_WINDOWS_H

#include "shapewright/dialect/Geometry.h"
#include "shapewright/interface/RuleContext.h"

namespace shapewright::stablehlo {

/// The rule of `reduce_window`, for that op and its dynamic twin.
void inferReduceWindow(RuleContext &ctx, mlir::ValueRange inputs,
                       mlir::ValueRange initialValues, mlir::Region &reducer);

} // namespace shapewright::stablehlo

#endif // SHAPEWRIGHT_DIALECT_RULES_WINDOWS_H
