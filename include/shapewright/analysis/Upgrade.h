//===- Upgrade.h - From TOSA as written to verified TOSA --------*- C++ -*-===//

#ifndef SHAPEWRIGHT_ANALYSIS_UPGRADE_H
#define SHAPEWRIGHT_ANALYSIS_UPGRADE_H

#include "shapewright/analysis/ShapeAnalysis.h"

namespace shapewright {

/// MLIR 17 and 18 print the sizes of a reshape as properties, `<{new_shape`,
/// which MLIR 22 refuses to parse. Gives the text with those as attributes and
/// all else where it was, or nothing if it has none.
std::optional<std::string> upgradeTosaText(llvm::StringRef text);

/// Rewrites what MLIR 22 parses but cannot verify. Call it between the two.
///
/// - `tosa.reshape`, `tosa.slice` and `tosa.tile` that hold their sizes in
///   attributes, as older releases wrote them, get shape operands.
/// - A one-element constant that a TOSA op uses is spelt out if it is in a
///   resource, and put behind a `tosa.identity` if it was elided: the verifier
///   reads zero points and shifts, and crashes on any that is not dense.
/// - A shape with a -1 beside a 0, by which the verifier would divide, is put
///   behind a `tosa.concat_shape`, and left for the rule to reject.
void upgradeTosa(mlir::Operation *root);

/// MLIR's verifier, except that a TOSA op whose result it doubts is reported by
/// its rule, with both types. If stale types are ignored, such a result loses
/// its sizes to a `tensor.cast` instead.
mlir::LogicalResult verifyStructure(mlir::Operation *root,
                                    StaleTypes staleTypes = StaleTypes::Reject);

} // namespace shapewright

#endif // SHAPEWRIGHT_ANALYSIS_UPGRADE_H
