//===- LowerForIree.h - One module for every size ---------------*- C++ -*-===//
//
// Rewrites a program into ops that IREE compiles once for all legal sizes. See
// docs/lowering.md.
//
//===----------------------------------------------------------------------===//

#ifndef SHAPEWRIGHT_TRANSFORMS_LOWERFORIREE_H
#define SHAPEWRIGHT_TRANSFORMS_LOWERFORIREE_H

#include "mlir/IR/OperationSupport.h"

#include <cstdint>

namespace shapewright {

class ShapeAnalysis;

struct LowerOptions {
  /// Turns the arguments that are parameters into loads from a weights file.
  /// See ExternalWeights.h.
  bool externalWeights = false;
};

/// Lowers the module around the entry of `analysis`, whose inputs are bound but
/// which has not run. Only the entry is left, with the same name, arguments and
/// results, and it refuses inputs of illegal sizes.
///
/// Fails, with an error at each op that cannot be lowered. The analysis is
/// stale afterwards, and after a failure so is the module.
mlir::LogicalResult lowerForIree(ShapeAnalysis &analysis,
                                 const LowerOptions &options = {});

/// Whether IREE reads a lowered module only in generic form. Its custom syntax
/// for TOSA is not that of MLIR 22.
bool needsGenericForm(mlir::Operation *lowered);

/// What lowering does with an op.
enum class Treatment : std::uint8_t {
  /// IREE compiles it.
  Kept,
  /// Kept if all its shapes are static, and rewritten otherwise.
  RewrittenIfDynamic,
  Rewritten,
  /// It computes nothing on one device, or guards take over its job.
  Removed,
  Refused,
};

struct OpTreatment {
  /// An op, all other ops of a dialect (`tensor.*`), or the target of a
  /// `stablehlo.custom_call` (`@shape_assertion`).
  llvm::StringRef name;
  Treatment treatment;
  /// What a rewritten op becomes, or why an op is refused.
  llvm::StringRef note;
};

OpTreatment getIreeTreatment(mlir::OperationName name);
/// Every op and target that has a treatment of its own.
llvm::SmallVector<OpTreatment, 0> getIreeTreatments();

} // namespace shapewright

#endif // SHAPEWRIGHT_TRANSFORMS_LOWERFORIREE_H
