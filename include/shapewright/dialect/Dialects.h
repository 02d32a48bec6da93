//===- Dialects.h - Registers StableHLO, CHLO and sdy -----------*- C++ -*-===//

#ifndef SHAPEWRIGHT_DIALECT_DIALECTS_H
#define SHAPEWRIGHT_DIALECT_DIALECTS_H

namespace mlir {
class DialectRegistry;
} // namespace mlir

namespace shapewright {

/// Adds StableHLO, CHLO, sdy and the quant dialect whose types they use.
void registerStablehloDialects(mlir::DialectRegistry &registry);

} // namespace shapewright

#endif // SHAPEWRIGHT_DIALECT_DIALECTS_H
