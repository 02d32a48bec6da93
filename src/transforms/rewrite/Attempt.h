//===- Attempt.h - One try at retyping an op --------------------*- C++ -*-===//

#ifndef SHAPEWRIGHT_TRANSFORMS_REWRITE_ATTEMPT_H
#define SHAPEWRIGHT_TRANSFORMS_REWRITE_ATTEMPT_H

#include "transforms/rewrite/Retyper.h"

#include "mlir/IR/BuiltinTypes.h"

namespace shapewright::rewrite {

/// Changes an op in place, so that its operands and attributes fit new result
/// types. End with `commit` or `undo`.
class Attempt {
public:
  Attempt(Retyper &retyper, mlir::Operation *op);

  /// False if the op cannot have these types. It may settle for others.
  /// `foldsOperands` turns fixed offsets, strides and padding into attributes.
  bool apply(mlir::TypeRange wanted, bool foldsOperands);
  void commit();
  void undo();

private:
  void fitOperands();
  void fitSizes();
  void fitReshape();
  void fitLayout();
  void foldOperands();

  /// Drops the operand of each `?` of `declared` that is static in `type`, and
  /// returns what is left of the list that both make with `constants`.
  llvm::SmallVector<int64_t>
  dropSizes(const mlir::MutableOperandRange &operands,
            llvm::ArrayRef<int64_t> constants, mlir::Type declared,
            mlir::Type type);
  /// The same for a list that has an entry for each of the last axes of `type`.
  llvm::SmallVector<int64_t>
  dropLastSizes(const mlir::MutableOperandRange &operands,
                llvm::ArrayRef<int64_t> constants, mlir::ShapedType type);
  /// The same for the operands that `find` gives a value for.
  llvm::SmallVector<int64_t>
  dropOperands(mlir::MutableOperandRange operands,
               llvm::ArrayRef<int64_t> constants,
               llvm::function_ref<std::optional<int64_t>(mlir::Value)> find);
  void castOperand(mlir::OpOperand &operand, mlir::Type type);
  void castOperand(mlir::OpOperand &operand, llvm::ArrayRef<int64_t> shape);
  mlir::ShapedType getResultType() const;

  Retyper &retyper;
  mlir::Operation *op;
  bool isPossible = true;

  llvm::SmallVector<mlir::Type, 2> oldTypes;
  llvm::SmallVector<mlir::Value, 6> oldOperands;
  /// Null until the first change to them.
  mlir::Attribute oldProperties;
  llvm::SmallVector<mlir::Operation *, 2> casts;
};

} // namespace shapewright::rewrite

#endif // SHAPEWRIGHT_TRANSFORMS_REWRITE_ATTEMPT_H
