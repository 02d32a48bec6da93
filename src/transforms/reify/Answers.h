//===- Answers.h - Answering size queries -----------------------*- C++ -*-===//
//
// The formula of a query is the one that its rule gave, so it rests on the ops
// before it alone. The answer is a value that the program has already computed,
// if that took no more arithmetic than the formula does, and is built
// otherwise.
//
// Some of those ops require something of their operands without testing it, and
// may even die here. That is good enough for legal arguments, but not for an
// assertion, whose whole job is the illegal ones. So after the first such op, a
// query that feeds an assertion stays.
//
//===----------------------------------------------------------------------===//

#ifndef SHAPEWRIGHT_TRANSFORMS_REIFY_ANSWERS_H
#define SHAPEWRIGHT_TRANSFORMS_REIFY_ANSWERS_H

#include "shapewright/symbolic/Dependence.h"
#include "shapewright/transforms/SizeBuilder.h"
#include "transforms/rewrite/SizeValues.h"

#include "mlir/IR/Dominance.h"

namespace shapewright::reification {

class Answers {
public:
  Answers(const ShapeAnalysis &analysis, rewrite::Sweeper &sweeper);

  /// Replaces the uses of a size query, if its inputs can answer it.
  bool answer(mlir::Operation *query);
  /// Replaces the uses of size arithmetic that answers have made the same as
  /// an earlier op.
  bool merge(mlir::Operation *op);
  /// Takes note of an op that stays, for the queries that follow it.
  void pass(mlir::Operation *op);
  /// Merges what was built with the like ops that the function already had.
  void finish();

  bool canBuild(sym::Expr formula, mlir::Operation *user);
  mlir::Value build(sym::Expr formula, mlir::Operation *user);

private:
  /// Of the values that the formula is read from, the one that all others
  /// dominate. Null if there is none, or if some symbol cannot be read.
  mlir::Value findLastSource(sym::Expr formula);
  void findGuardedQueries();
  void giveInstead(mlir::Operation *op, mlir::Value value);
  /// The symbol that the op reads, if it is the query that defines one.
  std::optional<sym::Symbol> getSymbolRead(mlir::Operation *op) const;
  mlir::Value assemble(mlir::Operation *query, rules::ShapeRef formulas);
  unsigned getCost(sym::Expr formula);
  unsigned getCost(mlir::Value value) const;

  const ShapeAnalysis &analysis;
  rewrite::Sweeper &sweeper;
  /// Knows only the signs of symbols, since answers are built early.
  sym::Facts signs;
  std::optional<SizeBuilder> sizes;
  mlir::DominanceInfo dominance;
  /// The function's first op, before anything was built in front of it.
  mlir::Operation *first;

  /// The queries that must stay for the sake of an assertion.
  llvm::DenseSet<mlir::Operation *> guarded;
  rewrite::KnownSizes known;
  /// The values that have taken the place of others.
  llvm::DenseSet<mlir::Value> given;
  /// How many ops it takes to compute each from the inputs' sizes.
  llvm::DenseMap<mlir::Value, unsigned> valueCosts;
  llvm::DenseMap<sym::Expr, unsigned> formulaCosts;
  /// By symbol, as `findLastSource` gives them.
  llvm::DenseMap<sym::Expr, mlir::Value> lastSources;
  /// The symbols that were built, and the queries that read one.
  sym::SymbolSet built;
  llvm::SmallVector<std::pair<sym::Expr, mlir::Value>> readings;
};

} // namespace shapewright::reification

#endif // SHAPEWRIGHT_TRANSFORMS_REIFY_ANSWERS_H
