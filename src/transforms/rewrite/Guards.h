//===- Guards.h - Refusing illegal sizes at run time ------------*- C++ -*-===//

#ifndef SHAPEWRIGHT_TRANSFORMS_REWRITE_GUARDS_H
#define SHAPEWRIGHT_TRANSFORMS_REWRITE_GUARDS_H

#include "shapewright/analysis/ShapeAnalysis.h"

namespace shapewright {
class SizeBuilder;
} // namespace shapewright

namespace shapewright::rewrite {

enum class Guarded : std::uint8_t {
  /// What the user and the file say of the arguments.
  Declarations,
  /// That, and what the ops require of them.
  Everything,
};

/// Emits, in front of `first`, an assertion for each binding, assumption and
/// requirement. `proven` starts empty, is what `sizes` trusts, and learns each
/// condition only once its test has been built.
mlir::LogicalResult emitGuards(const ShapeAnalysis &analysis,
                               SizeBuilder &sizes, sym::Facts &proven,
                               mlir::Operation *first,
                               Guarded guarded = Guarded::Everything);

/// The message for a run in which `cond`, a part of `requirement`, is false.
std::string describeFailure(const ShapeAnalysis &analysis,
                            const Requirement &requirement, sym::Cond cond);

} // namespace shapewright::rewrite

#endif // SHAPEWRIGHT_TRANSFORMS_REWRITE_GUARDS_H
