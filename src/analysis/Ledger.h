//===- Ledger.h - The requirements of a program -----------------*- C++ -*-===//
//
// Each requirement is written down as it stands, and then becomes a fact.
//
// Code that may not run is walked in a scope. Closing the scope forgets its
// facts and hands back its requirements, and the caller admits them again one
// level up, under the condition for the code to run. What reaches the top is a
// condition on the inputs or, if it mentions anything else, a check at its op.
//
//===----------------------------------------------------------------------===//

#ifndef SHAPEWRIGHT_ANALYSIS_LEDGER_H
#define SHAPEWRIGHT_ANALYSIS_LEDGER_H

#include "shapewright/analysis/ShapeAnalysis.h"

namespace shapewright {

class Ledger {
public:
  explicit Ledger(sym::Facts &facts) : facts(facts) {}

  /// Adds a fact that nothing need test here. False on a contradiction.
  bool assume(sym::Cond cond, mlir::Operation *op);

  /// Adds a requirement unless it is proved. False if it cannot hold.
  bool admit(sym::Cond cond, mlir::Operation *op, const llvm::Twine &rule);
  /// Admits what a requirement of a closed scope amounts to in this one.
  bool readmit(const Requirement &inner, sym::Cond cond);

  struct Scope {
    sym::Facts::Mark facts;
    size_t numPending;
  };
  Scope open();
  std::vector<Requirement> close(Scope scope);
  bool isInScope() const { return depth > 0; }

  ShapeAnalysis::Mark mark();
  void rollback(const ShapeAnalysis::Mark &mark);

  /// A fact, and the op that brought it.
  struct Reason {
    sym::Cond cond;
    mlir::Operation *op;
  };
  llvm::SmallVector<Reason> explain(sym::Cond cond);

  llvm::ArrayRef<Requirement> getRequirements() const { return requirements; }
  llvm::ArrayRef<Requirement> getChecks() const { return checks; }

private:
  bool admit(sym::Cond cond, std::optional<sym::Cond> atOp, mlir::Operation *op,
             const llvm::Twine &rule);

  sym::Facts &facts;
  /// By sym::Origin. Origin 0 is for facts that have none.
  std::vector<Reason> reasons = {{sym::Cond::always(), nullptr}};
  std::vector<Requirement> requirements, checks;
  /// The requirements of the open scopes.
  std::vector<Requirement> pending;
  unsigned depth = 0;
};

} // namespace shapewright

#endif // SHAPEWRIGHT_ANALYSIS_LEDGER_H
