//===- Walker.h - The walk behind ShapeAnalysis -----------------*- C++ -*-===//
//
// Visits ops in order and runs their rules. Calls, branches and loops each have
// a source file, as do the notes that go with an error.
//
// An error is held back, not emitted, because it may only mean that the branch
// it is in must not be taken. Whoever started the walk emits what is left.
//
//===----------------------------------------------------------------------===//

#ifndef SHAPEWRIGHT_ANALYSIS_WALKER_H
#define SHAPEWRIGHT_ANALYSIS_WALKER_H

#include "analysis/Ledger.h"
#include "analysis/Symbols.h"
#include "interface/RuleHost.h"

#include "mlir/IR/SymbolTable.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/SmallBitVector.h"

#include <deque>

namespace shapewright {

/// A function and what is known about its arguments. Calls that agree in both
/// share one walk.
struct CallKey {
  mlir::Operation *callee;
  llvm::ArrayRef<const ValueInfo *> arguments;
};

struct CallKeyInfo {
  using Pointer = llvm::DenseMapInfo<mlir::Operation *>;
  static CallKey getEmptyKey() { return {Pointer::getEmptyKey()}; }
  static CallKey getTombstoneKey() { return {Pointer::getTombstoneKey()}; }
  static unsigned getHashValue(const CallKey &key);
  static bool isEqual(const CallKey &lhs, const CallKey &rhs);
};

class Walker final : public RuleHost, private ControlFlow {
public:
  Walker(mlir::FunctionOpInterface entry, StaleTypes staleTypes,
         mlir::SymbolTableCollection *sharedTables);

  void setOptions(const WalkOptions &chosen) { options = chosen; }
  Symbols &getSymbols() { return symbols; }
  Ledger &getLedger() { return ledger; }
  Frame &getEntryFrame() { return frames.front(); }
  std::vector<InputBinding> &getInputs() { return inputs; }
  mlir::SymbolTableCollection &getSymbolTables() { return symbolTables; }

  /// Walks the entry's body. Its arguments must have been defined.
  mlir::LogicalResult walkEntry() { return walkFrame(getEntryFrame()); }
  mlir::LogicalResult walkOp(mlir::Operation *op);
  /// Verifies, each op by itself, the regions that the walk left unfinished.
  mlir::LogicalResult verifySkippedRegions();

  /// After the walk has failed: makes the unfinished walks of callees
  /// reachable.
  void linkFailedCalls();
  /// Emits the error that ended the walk.
  void emitFailure();
  void emitWarnings();
  /// Forgets the error, warnings and shared walks that rest on forgotten facts.
  void forgetWalks();
  /// Forgets all values and fresh symbols too.
  void restart();

  /// Whether an op whose requirements are not known has met a dynamic size.
  bool hasUnknownRequirements() const { return unknownRequirements; }

  const ValueInfo &lookup(mlir::Value value) override;
  void define(mlir::Value value, const ValueInfo &info) override;
  const ValueInfo &amend(mlir::Value value, const ValueInfo &info) override;
  sym::Expr makeSize(mlir::Value value, unsigned axis,
                     sym::SymbolKind kind) override;
  sym::Expr makeElement(mlir::Value value, unsigned index,
                        sym::Sign sign) override;
  bool isData(sym::Symbol symbol) override;
  void reject(mlir::Operation *op, const llvm::Twine &message,
              rules::ShapeRef shown) override;
  bool require(mlir::Operation *op, sym::Cond cond, const llvm::Twine &rule,
               rules::ShapeRef shown) override;
  void markInexact() override { unknownRequirements = true; }
  ControlFlow *getControlFlow() override { return this; }

private:
  friend class BlockWalk;
  friend class InterfaceRule;
  friend class LoopWalk;

  // Walker.cpp
  mlir::LogicalResult walkFrame(Frame &walked);
  mlir::LogicalResult walkRegion(mlir::Region &region);
  mlir::LogicalResult walkBlock(mlir::Block &block);
  mlir::LogicalResult inferWithoutRule(mlir::Operation *op);
  bool bindArgument(mlir::Operation *op, mlir::BlockArgument argument,
                    ValueInfo info);
  /// Appends the infos of the values that the region yields. False, with none
  /// appended, if they are not known.
  bool getYields(mlir::Region &region, Results &yields);

  mlir::LogicalResult evaluateRegion(mlir::Operation *op, mlir::Region &region,
                                     llvm::ArrayRef<ValueInfo> arguments,
                                     Results &yields) override;

  // Blocks.cpp
  /// Walks a region of several blocks, of which the first has been walked.
  mlir::LogicalResult walkLaterBlocks(mlir::Region &region);

  // Interfaces.cpp
  void inferFromInterfaces(RuleContext &ctx);

  // Calls.cpp
  mlir::LogicalResult walkCall(mlir::Operation *op, mlir::SymbolRefAttr callee,
                               mlir::ValueRange arguments,
                               Results &results) override;
  mlir::LogicalResult walkCallee(mlir::Operation *call, Frame &callee,
                                 llvm::ArrayRef<const ValueInfo *> arguments);

  // Branches.cpp
  struct Scope {
    Ledger::Scope ledger;
    size_t numInfos, numRanked, numShared;
  };
  Scope openScope();
  std::vector<Requirement> closeScope(const Scope &scope);
  /// Admits `cond` in place of a requirement of a closed scope. `failure` ends
  /// the sentence that says that it cannot hold.
  bool readmit(const Requirement &inner, sym::Cond cond,
               llvm::StringRef failure = "cannot hold");
  /// After the walk of `block` failed: requires that it is not entered.
  bool forbid(mlir::Block &block, sym::Cond entered);
  /// A condition that nothing is known about.
  sym::Cond makeUnknownCondition(mlir::Operation *op);
  /// Walks code that may or may not run.
  mlir::LogicalResult walkUncertain(mlir::Region &region,
                                    llvm::function_ref<mlir::LogicalResult()>);
  mlir::LogicalResult walkBranches(mlir::Operation *op,
                                   llvm::ArrayRef<Branch> branches,
                                   Provenance conditions,
                                   Results &results) override;

  // Loops.cpp
  /// A symbol for an element of an integer that a loop carries.
  sym::Expr makeLoopVariable(mlir::BlockArgument argument, unsigned element);
  mlir::LogicalResult walkLoop(mlir::Operation *op, const CountedLoop &loop,
                               Results &results) override;
  mlir::LogicalResult walkLoop(mlir::Operation *op, const WhileLoop &loop,
                               Results &results) override;

  // Unroll.cpp
  /// Improves the results of a loop with few `iterations`, where they rest on
  /// symbols from `firstInner` on. `bounds` is null for a while loop.
  mlir::LogicalResult unroll(mlir::Operation *op, const WhileLoop &loop,
                             const CountedLoop *bounds, sym::Expr iterations,
                             unsigned firstInner, Results &results);
  mlir::LogicalResult runIterations(mlir::Operation *op, const WhileLoop &loop,
                                    const CountedLoop *bounds, int64_t count,
                                    llvm::SmallVectorImpl<ValueInfo> &carried);

  // Grids.cpp
  mlir::LogicalResult walkGrid(mlir::Operation *op, const Grid &grid) override;

  // Notes.cpp
  bool wantsNotes() const;
  void noteOrigin(mlir::Operation *op, sym::Expr formula);
  void noteSymbols(llvm::ArrayRef<sym::Symbol> mentioned);
  void noteFacts(sym::Cond cond);

  WalkOptions options;
  Symbols symbols;
  Ledger ledger;
  std::vector<InputBinding> inputs;
  llvm::DenseSet<sym::Expr> loopVariables;

  std::deque<Frame> frames;
  Frame *frame;
  /// The calls in progress, outermost first, each with the frame it is in.
  llvm::SmallVector<std::pair<mlir::Operation *, Frame *>> calls;
  struct FailedCall {
    Frame *caller;
    mlir::Operation *call;
    const Frame *callee;
  };
  std::vector<FailedCall> failedCalls;
  /// For each function that a call reached, whether its walk is in progress.
  llvm::DenseMap<mlir::Operation *, bool> inProgress;
  llvm::MapVector<CallKey, const Frame *,
                  llvm::DenseMap<CallKey, unsigned, CallKeyInfo>>
      sharedWalks;
  /// The values in second and later walks of a function.
  size_t numValuesWalkedAgain = 0;
  mlir::SymbolTableCollection ownTables;
  mlir::SymbolTableCollection &symbolTables;

  /// The infos made in the open scopes.
  std::vector<ValueInfo *> scopedInfos;
  /// The values that an open scope gave a rank, and what they were before.
  struct Ranked {
    Frame *frame;
    mlir::Value value;
    const ValueInfo *before;
  };
  std::vector<Ranked> ranked;

  /// What each region of several blocks yielded when it was last walked.
  llvm::DenseMap<mlir::Region *, llvm::SmallVector<const ValueInfo *, 2>>
      joinedYields;

  /// What made a loop be walked again, for each value that it carries. Kept
  /// until the next outermost loop.
  struct Lesson {
    llvm::SmallBitVector varyingAxes;
    bool keepsContents, losesRank;
  };
  llvm::DenseMap<mlir::Operation *, llvm::SmallVector<Lesson>> lessons;
  unsigned loopDepth = 0;

  /// The last op whose rule walked its regions.
  mlir::Operation *regionsWalked = nullptr;
  llvm::SetVector<mlir::Region *> skippedRegions;
  std::optional<mlir::Diagnostic> heldError;
  size_t numRejections = 0;
  llvm::MapVector<mlir::Region *, mlir::Diagnostic> warnings;
  bool unknownRequirements = false;
  bool isUnrolling = false;
};

} // namespace shapewright

#endif // SHAPEWRIGHT_ANALYSIS_WALKER_H
