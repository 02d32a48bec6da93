//===- PassedOps.h - Verifying each kind of op once -------------*- C++ -*-===//
//
// A network repeats a few hundred combinations of op, types and attributes, and
// proving that one is legal takes longer than parsing it.
//
//===----------------------------------------------------------------------===//

#ifndef SHAPEWRIGHT_INTERFACE_PASSEDOPS_H
#define SHAPEWRIGHT_INTERFACE_PASSEDOPS_H

#include "mlir/IR/DialectInterface.h"
#include "mlir/Support/ThreadLocalCache.h"
#include "llvm/ADT/StringSet.h"

namespace shapewright {

/// A dialect that adds this promises that, when verifying, its rules look
/// beyond an op only into its regions and at the symbols that it names.
class PassedOps : public mlir::DialectInterface::Base<PassedOps> {
public:
  explicit PassedOps(mlir::Dialect *dialect) : Base(dialect) {}

  /// Calls `runRule`, unless an op that looks the same to a rule has passed.
  mlir::LogicalResult verify(mlir::Operation *op,
                             llvm::function_ref<mlir::LogicalResult()> runRule);

private:
  mlir::ThreadLocalCache<llvm::StringSet<>> signatures;
};

} // namespace shapewright

#endif // SHAPEWRIGHT_INTERFACE_PASSEDOPS_H
