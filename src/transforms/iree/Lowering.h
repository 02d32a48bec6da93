//===- Lowering.h - The walk that rewrites a function -----------*- C++ -*-===//
//
// The walk visits each op once, in order. An op's lowering emits new ops in
// front of it and says which tensors replace its results. Old ops are erased
// only at the end, so the analysis, which is keyed by their values, stays
// usable throughout.
//
// A value that is computed from sizes alone is never lowered. Its ops are
// dropped, and a use that wants it as data gets it rebuilt from its formulas.
//
//===----------------------------------------------------------------------===//

#ifndef SHAPEWRIGHT_TRANSFORMS_IREE_LOWERING_H
#define SHAPEWRIGHT_TRANSFORMS_IREE_LOWERING_H

#include "shapewright/analysis/ShapeAnalysis.h"
#include "shapewright/rules/Window.h"
#include "transforms/iree/TensorBuilder.h"

namespace shapewright::lowering {

class Lowering : public TensorBuilder {
public:
  /// `facts` are those that the guards establish. What is only checked later,
  /// at an op, is not among them.
  Lowering(const ShapeAnalysis &analysis, SizeBuilder &sizes,
           sym::Facts &facts);

  /// The first op of the old program. Guards go in front of it.
  mlir::Operation *getFirstOp() const { return first; }
  mlir::LogicalResult run();

  //===--------------------------------------------------------------------===//
  // Values of the old program
  //===--------------------------------------------------------------------===//

  Shape getShape(mlir::Value old);
  /// The formulas of an operand that holds sizes, offsets or the like.
  Shape getSizes(mlir::Value old);
  /// The value of a scalar integer operand, whose arithmetic may have wrapped.
  Expr getInteger(mlir::Value old);
  /// The elements, if formulas of sizes give them exactly.
  std::optional<ShapeRef> getExactContents(mlir::Value old);
  /// See `stablehlo::readWindow`.
  rules::Window getWindow(mlir::Operation *op);

  Tensor get(mlir::Value old);
  Tensors get(mlir::ValueRange old);
  /// `get` for an input of a reduction. IREE drops terms of a reduction whose
  /// elements it can fold to one constant, so such an input is stored first.
  Tensor getReduced(mlir::Value old);
  /// What a SizeBuilder should read sizes and elements from.
  mlir::Value getReadable(mlir::Value old);
  /// A tensor as an operand of a StableHLO op, whose elements have a sign.
  mlir::Value withSign(mlir::Value value, mlir::Type element);
  /// The reverse of `withSign`.
  mlir::Value withoutSign(mlir::Value value);

  /// A number, not negative, that IREE cannot fold into the code that uses it.
  Expr conceal(int64_t number);

  void replace(mlir::Value old, const Tensor &tensor);
  void replace(mlir::ValueRange old, llvm::ArrayRef<Tensor> tensors);

  //===--------------------------------------------------------------------===//
  // Ops and regions of the old program
  //===--------------------------------------------------------------------===//

  /// Reports that the op cannot be lowered. The walk goes on, to find others.
  void refuse(mlir::Operation *op, const llvm::Twine &why);

  /// Emits a StableHLO or CHLO op again, on these operands and with all that is
  /// known in its types.
  void keep(mlir::Operation *op, llvm::ArrayRef<Tensor> operands);

  /// Lowers a region's one block at the insertion point, given its arguments.
  /// Returns the old values that it yields. If the analysis found that the
  /// region cannot run, emits a failure instead and returns nothing.
  std::optional<mlir::ValueRange>
  inlineRegion(mlir::Region &region, llvm::ArrayRef<Tensor> arguments);

  /// Emits, on scalars, a region that computes with tensors of rank 0.
  Scalars apply(mlir::Region &region, mlir::ValueRange arguments);
  /// The same for one op. Null if it has no plain equivalent in `arith`.
  mlir::Value applyScalar(mlir::Operation *op, mlir::ValueRange operands);

private:
  void lowerOps(mlir::Block::iterator begin, mlir::Block::iterator end);
  void lower(mlir::Operation *op);
  /// Refuses the op if no lowering can take one of these values.
  bool refuseObstacle(mlir::Operation *op, mlir::ValueRange values);
  void treat(mlir::Operation *op);
  void passThrough(mlir::Operation *op);
  void redirect(mlir::OpOperand &use);
  void emitChecks(mlir::Operation *op, bool onResults);

  mlir::Value buildElement(Expr element, mlir::Type type);
  bool isSynthetic(mlir::Value old);
  Tensor getComputed(mlir::Value old);

  const ShapeAnalysis &analysis;
  mlir::Operation *first;
  /// An op between the guards and all lowered code.
  mlir::Operation *prologueEnd = nullptr;
  llvm::DenseMap<mlir::Operation *, llvm::SmallVector<const Requirement *, 1>>
      checks;
  llvm::DenseMap<mlir::Value, Tensor> tensors;
  /// The entry's arguments without their signs.
  llvm::DenseMap<mlir::Value, mlir::Value> signless;
  /// Tensors that are made of scalars and sizes alone.
  llvm::DenseSet<mlir::Value> synthetic;
  llvm::DenseMap<int64_t, Expr> concealed;
  /// The ops to erase.
  llvm::SetVector<mlir::Operation *> retired;
  bool hasFailed = false;
};

} // namespace shapewright::lowering

#endif // SHAPEWRIGHT_TRANSFORMS_IREE_LOWERING_H
