//===- Tosa.h - What the rules of TOSA share --------------------*- C++ -*-===//
//
// The rules follow the TOSA specification, with one licence: an empty axis may
// pass through an op, though no op may make one.
//
//===----------------------------------------------------------------------===//

#ifndef SHAPEWRIGHT_ANALYSIS_MODELS_TOSA_H
#define SHAPEWRIGHT_ANALYSIS_MODELS_TOSA_H

#include "analysis/models/Common.h"
#include "analysis/models/Models.h"

namespace shapewright::models {

using TosaRuleTable = RuleTable<Binding::Always>;

/// The element type of result 0, or null if it is still to be inferred.
mlir::Type getDeclaredElement(RuleContext &ctx);

/// The element type of a result that holds values like those of `operand`. A
/// quantised result declares its own scale and zero point.
mlir::Type getElementLike(RuleContext &ctx, mlir::Value operand);

/// The declared element type if it is one of `allowed`, or is quantised, and
/// else the first of them.
mlir::Type getElementAmong(RuleContext &ctx,
                           llvm::ArrayRef<mlir::Type> allowed);

/// Whether `input` has a rank, which the declared result may give it. If not,
/// gives the result its element type.
bool requireRankOfResult(RuleContext &ctx, mlir::Value input,
                         mlir::Type elementType);

void addTosaLayoutRules(TosaRuleTable &table);
void addTosaTensorRules(TosaRuleTable &table);
void addTosaValueRules(TosaRuleTable &table);

} // namespace shapewright::models

#endif // SHAPEWRIGHT_ANALYSIS_MODELS_TOSA_H
