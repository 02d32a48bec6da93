//===- Table.h - Which op gets which treatment ------------------*- C++ -*-===//

#ifndef SHAPEWRIGHT_TRANSFORMS_IREE_TABLE_H
#define SHAPEWRIGHT_TRANSFORMS_IREE_TABLE_H

#include "shapewright/transforms/LowerForIree.h"

namespace shapewright::lowering {

class Lowering;

/// Emits what replaces the op, and gives each result its replacement.
using LowerFn = void (*)(Lowering &, mlir::Operation *);

struct TableRow {
  llvm::StringRef name;
  Treatment treatment;
  /// Null for an op that is refused, or that stays exactly as it is.
  LowerFn lower = nullptr;
  llvm::StringRef note;
};

/// The op's name, or `@target` for a custom call.
std::string getTableKey(mlir::Operation *op);

const TableRow &findRow(mlir::Operation *op);

} // namespace shapewright::lowering

#endif // SHAPEWRIGHT_TRANSFORMS_IREE_TABLE_H
