//===- Remarks.h - What refinement tells the user ---------------*- C++ -*-===//

#ifndef SHAPEWRIGHT_TRANSFORMS_REFINE_REMARKS_H
#define SHAPEWRIGHT_TRANSFORMS_REFINE_REMARKS_H

#include "shapewright/analysis/ShapeAnalysis.h"

#include "llvm/ADT/SetVector.h"

#include <map>

namespace shapewright::refinement {

/// Says that a declared type was wrong, and has been replaced.
void remarkRepair(mlir::Location location, const llvm::Twine &what,
                  mlir::Type declared, mlir::Type repaired);

class Remarks {
public:
  explicit Remarks(const ShapeAnalysis &analysis);

  /// Takes note of the type that the value is about to get.
  void noteType(mlir::Value value, mlir::Type type, const ValueInfo &info);
  /// Takes note that the op, and the rest of its block, keep their types.
  void noteUnreached(mlir::Operation *op);
  /// Says why `?` remain: once for each cause, not for each value.
  void emit();

private:
  struct Cause {
    mlir::Location location;
    std::string reason;
  };

  const ShapeAnalysis &analysis;
  /// By symbol index. Written down first, as the ops may be gone by the end.
  std::map<unsigned, Cause> causes;
  llvm::DenseSet<sym::Expr> unknownSizes;
  /// The first value that stays dynamic although its size is known.
  std::optional<Cause> held;
  /// The places from which on code with dynamic sizes cannot run.
  llvm::SetVector<mlir::Location> unreached;
};

} // namespace shapewright::refinement

#endif // SHAPEWRIGHT_TRANSFORMS_REFINE_REMARKS_H
