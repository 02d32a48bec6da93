//===- Registration.h - The dialects that have rules ------------*- C++ -*-===//

#ifndef SHAPEWRIGHT_ANALYSIS_REGISTRATION_H
#define SHAPEWRIGHT_ANALYSIS_REGISTRATION_H

namespace mlir {
class DialectRegistry;
} // namespace mlir

namespace shapewright {

/// Registers StableHLO, CHLO, sdy and those of MLIR's dialects that tensor
/// programs use, each with its rules.
void registerDialects(mlir::DialectRegistry &registry);

} // namespace shapewright

#endif // SHAPEWRIGHT_ANALYSIS_REGISTRATION_H
