//===- Reify.h - Static results, and sizes from the inputs ------*- C++ -*-===//
//
// Reification leaves signatures alone, so a body is rewritten for any legal
// arguments of its function. At each op it uses only what earlier ops have
// established, and the program's assertions go on testing what they tested.
//
//===----------------------------------------------------------------------===//

#ifndef SHAPEWRIGHT_TRANSFORMS_REIFY_H
#define SHAPEWRIGHT_TRANSFORMS_REIFY_H

#include "shapewright/analysis/ShapeAnalysis.h"

#include <memory>

namespace shapewright {

/// In every function, gives each ranked tensor or memref result the most static
/// type that is proved, behind a cast, and answers each size query from the
/// inputs' sizes. Producers that only such queries needed go.
///
/// `entry`, if given, says more about the arguments of one function, which then
/// starts by asserting that. Its inputs are bound, and it has not run. Fails if
/// a function has no legal input.
mlir::LogicalResult reify(mlir::ModuleOp module,
                          ShapeAnalysis *entry = nullptr);

/// Reifies single ops and sizes of one function, after one analysis of it. No
/// op of the function may be erased while this lives.
class Reifier {
public:
  /// Null, after a diagnostic, if the function has no legal input.
  static std::unique_ptr<Reifier> create(mlir::FunctionOpInterface function);
  virtual ~Reifier() = default;

  /// Gives the op's results their most static types, behind casts. The uses of
  /// a size query get its answer. Fails, and leaves the op exactly as it was,
  /// if there is nothing to improve.
  virtual mlir::LogicalResult reifyOp(mlir::Operation *op) = 0;

  /// One size of a result: an attribute, or an `index` that is available in
  /// front of the op. Fails, and adds nothing, if only the op can tell.
  virtual mlir::FailureOr<mlir::OpFoldResult> reifySize(mlir::OpResult result,
                                                        unsigned axis) = 0;
};

} // namespace shapewright

#endif // SHAPEWRIGHT_TRANSFORMS_REIFY_H
