//===- Upgrade.h - Readying a parsed module for the verifier ----*- C++ -*-===//

#ifndef SHAPEWRIGHT_ANALYSIS_UPGRADE_H
#define SHAPEWRIGHT_ANALYSIS_UPGRADE_H

namespace mlir {
class Operation;
} // namespace mlir

namespace shapewright {

/// Rewrites what MLIR 22 parses but cannot verify. Call it between the two.
///
/// - `tosa.reshape`, `tosa.slice` and `tosa.tile` that hold their sizes in
///   attributes, as older releases wrote them, get shape operands.
/// - A one-element constant that a TOSA op uses is spelt out if it is in a
///   resource, and put behind a `tosa.identity` if it was elided: the verifier
///   reads zero points and shifts, and crashes on any that is not dense.
void upgradeTosa(mlir::Operation *root);

} // namespace shapewright

#endif // SHAPEWRIGHT_ANALYSIS_UPGRADE_H
