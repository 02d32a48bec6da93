//===- Retyper.h - Giving ops more static types -----------------*- C++ -*-===//
//
// What `refine` and `reify` share. Values are retyped in place, in the order of
// the program, so the analysis stays usable. Each later op then either adapts
// to its new operands, or gets casts that give it the declared types back.
//
//   %a = tensor.empty(%n) : tensor<?xf32>
//   %b = linalg.fill ins(%x : f32) outs(%a : tensor<?xf32>) -> tensor<?xf32>
//   "my.use"(%b)
//
//   %a = tensor.empty() : tensor<4xf32>
//   %b = linalg.fill ins(%x : f32) outs(%a : tensor<4xf32>) -> tensor<4xf32>
//   %c = tensor.cast %b : tensor<4xf32> to tensor<?xf32>
//   "my.use"(%c)
//
// An op's own verifier has the last word: a change that it refuses is undone.
//
//===----------------------------------------------------------------------===//

#ifndef SHAPEWRIGHT_TRANSFORMS_REWRITE_RETYPER_H
#define SHAPEWRIGHT_TRANSFORMS_REWRITE_RETYPER_H

#include "shapewright/analysis/ShapeAnalysis.h"
#include "transforms/rewrite/Ties.h"

#include "mlir/IR/Builders.h"

namespace shapewright::rewrite {

/// Whether `tensor.cast` or `memref.cast` takes the one type to the other.
bool canCast(mlir::Type from, mlir::Type to);
mlir::Value createCast(mlir::OpBuilder &builder, mlir::Value value,
                       mlir::Type type);
/// Whether `type` has the rank and every static size that `old` has.
bool keepsSizes(mlir::Type type, mlir::Type old);

/// `declared`, with those sizes of `info` written into it that `find` gives.
mlir::Type sharpen(const ShapeAnalysis &analysis, mlir::Type declared,
                   const ValueInfo &info,
                   llvm::function_ref<std::optional<int64_t>(sym::Expr)> find);

class Retyper {
public:
  virtual ~Retyper() = default;

  /// Gives the op's results the wanted types, as far as the op allows, and
  /// leaves it valid with the operands that it now has. Not for an op with
  /// ties.
  void adapt(mlir::Operation *op);
  /// Gives the op's operands their declared types back.
  void restoreOperands(mlir::Operation *op);
  void restore(mlir::OpOperand &operand);

  /// To be called before and after the regions of an op with ties are visited.
  void enter(const Ties &ties);
  void leave(const Ties &ties);

  /// The type that the value had before it was first retyped.
  mlir::Type getDeclaredType(mlir::Value value) const {
    return declaredTypes.lookup_or(value, value.getType());
  }
  bool isRetyped(mlir::Value value) const {
    return declaredTypes.contains(value);
  }

protected:
  virtual mlir::Type getWantedType(mlir::Value value) = 0;
  /// The value of an offset, stride or padding, if an attribute may replace it.
  virtual std::optional<int64_t> getFixedInteger(mlir::Value value) {
    return std::nullopt;
  }
  /// Every change that stands goes through here.
  virtual void setType(mlir::Value value, mlir::Type type);
  /// Says that the value may have lost its last use.
  virtual void release(mlir::Value value) {}

private:
  friend class Attempt;
  enum class Effort : std::uint8_t { FoldOperands, NewOperands, OldOperands };

  bool attempt(mlir::Operation *op, mlir::TypeRange wanted, Effort effort);
  bool verifies(mlir::Operation *op);
  void setOperand(mlir::OpOperand &operand, mlir::Value value);
  void castOperand(mlir::OpOperand &operand, mlir::Type type);
  /// The value as `type`, in front of `user`. Null if no cast can give that.
  mlir::Value castFor(mlir::Operation *user, mlir::Value value,
                      mlir::Type type);

  llvm::DenseMap<mlir::Value, mlir::Type> declaredTypes;
  /// The casts back to declared types.
  llvm::DenseMap<mlir::Value, mlir::Value> restored;
  /// The terminators whose operands `leave` sees to.
  llvm::DenseSet<mlir::Operation *> tiedTerminators;
  /// Hashes of the TOSA ops that have passed their verifier.
  llvm::DenseSet<llvm::hash_code> verified;
};

} // namespace shapewright::rewrite

#endif // SHAPEWRIGHT_TRANSFORMS_REWRITE_RETYPER_H
