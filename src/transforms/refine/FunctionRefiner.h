//===- FunctionRefiner.h - Refining one function ----------------*- C++ -*-===//
//
// Two passes. The forward one writes the types and finds the settled values;
// the backward one rewrites ops, so that each is visited after all its users
// and size arithmetic dies in one sweep.
//
// A value is settled if static sizes and constants alone give it. Being proved
// constant is not enough: the proof may rest on the very assertion that the
// value feeds, or on a name that two arguments share, and the refined program
// must go on refusing the inputs that the original refused.
//
//===----------------------------------------------------------------------===//

#ifndef SHAPEWRIGHT_TRANSFORMS_REFINE_FUNCTIONREFINER_H
#define SHAPEWRIGHT_TRANSFORMS_REFINE_FUNCTIONREFINER_H

#include "transforms/refine/Specialiser.h"
#include "transforms/rewrite/Retyper.h"

#include "mlir/IR/Builders.h"

namespace shapewright::refinement {

using Integers = llvm::SmallVector<int64_t, 8>;

class FunctionRefiner : private rewrite::Retyper {
public:
  FunctionRefiner(Specialiser &specialiser, const Frame &frame,
                  Variant &variant, bool isOnlyCopy);

  void run(const CallSite &site);

  /// The value's elements, if all are known. For use as sizes only.
  std::optional<Integers> getIntegers(mlir::Value value) const;
  Specialiser &getSpecialiser() { return specialiser; }

private:
  // Retype.cpp
  void retypeRegion(mlir::Region &region);
  /// False if the analysis did not get past the op.
  bool retypeOp(mlir::Operation *op);
  void retypeCall(mlir::Operation *op, const Frame &callee);
  void retypeWhile(mlir::Operation *op);
  void retypeConditional(mlir::Operation *op);
  void retypeResults(mlir::Operation *op);
  void retype(mlir::Value value);
  void setType(mlir::Value value, mlir::Type type) override;
  /// The region of an `if` or `case` that is known to be the one that runs.
  mlir::Region *findTakenBranch(mlir::Operation *op) const;
  /// The value of the op's first operand, if the ops before it fix that.
  std::optional<int64_t> findChoice(mlir::Operation *op) const;
  void settleIf(mlir::Value value, bool inputsAreSettled);

  // Casts.cpp
  /// Leaves the op as it is, and gives its operands their old types back.
  void shield(mlir::Operation *op);
  void castOperand(mlir::OpOperand &operand, mlir::Type type);
  void castTuple(mlir::OpOperand &operand, mlir::TupleType type);
  /// Makes the types equal that other readers of StableHLO compare exactly, as
  /// those of a tuple and its members.
  void matchExactTypes(mlir::Operation *op);
  void narrowAfter(mlir::OpResult result);

  // OtherOps.cpp
  void retypeOther(mlir::Operation *op);
  mlir::Type getWantedType(mlir::Value value) override;
  std::optional<int64_t> getFixedInteger(mlir::Value value) override;
  std::optional<int64_t> findEnforcedSize(sym::Expr size) const;
  bool areInputsSettled(mlir::Operation *op);
  /// `findTakenBranch` for the conditionals of other dialects.
  mlir::Region *findTakenArm(mlir::Operation *op) const;
  /// Makes the branches that sizes decide unconditional, and drops dead blocks.
  void pruneBlocks(mlir::Region &region);
  /// Ties the arguments of later blocks to the branches that lead there.
  static rewrite::Ties findBlockTies(mlir::Region &region);
  /// Makes all returns agree, and gives their types.
  llvm::SmallVector<mlir::Type> unifyReturns();
  /// Whether a cast, assertion or conditional can go. Moves its uses away.
  bool isNeedless(mlir::Operation *op);

  // Rewrite.cpp
  void rewriteRegion(mlir::Region &region);
  void rewriteOp(mlir::Operation *op);
  void inlineBranch(mlir::Operation *op, mlir::Region &taken);
  void rewriteCall(mlir::Operation *op, const Variant &callee);
  void foldIfSettled(mlir::Value value);
  bool isDeadArithmetic(mlir::Operation *op) const;
  void updateSignature(const CallSite &site);

  Specialiser &specialiser;
  ShapeAnalysis &analysis;
  const Frame &frame;
  Variant &variant;
  bool isOnlyCopy;
  mlir::OpBuilder builder;

  llvm::DenseSet<mlir::Value> settled;
  llvm::DenseMap<mlir::Operation *, const Variant *> callees;
  /// The ops that the backward pass must leave alone.
  llvm::DenseSet<mlir::Operation *> shielded;
};

/// Whether the op accepts any types that its rule does.
bool isStablehlo(mlir::Operation *op);

/// Replaces an op that takes sizes as operands by its form with attributes, if
/// those sizes are known. Returns whether it did.
bool rewriteToStaticForm(mlir::Operation *op, FunctionRefiner &refiner,
                         mlir::OpBuilder &builder);

} // namespace shapewright::refinement

#endif // SHAPEWRIGHT_TRANSFORMS_REFINE_FUNCTIONREFINER_H
