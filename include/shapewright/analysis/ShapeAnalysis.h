//===- ShapeAnalysis.h - The shape of every value ---------------*- C++ -*-===//
//
// One forward walk from an entry function, which runs each op's rule. The walk
// never changes the IR.
//
//   ShapeAnalysis analysis(entry);
//   if (llvm::Error error = analysis.bindInputs(options)) ...  // a wrong call
//   if (failed(analysis.run())) ...                   // diagnostics were
//   emitted std::optional<Shape> shape = analysis.getShape(value);
//
//===----------------------------------------------------------------------===//

#ifndef SHAPEWRIGHT_ANALYSIS_SHAPEANALYSIS_H
#define SHAPEWRIGHT_ANALYSIS_SHAPEANALYSIS_H

#include "shapewright/analysis/SizeOptions.h"
#include "shapewright/interface/ValueInfo.h"

#include "mlir/IR/BuiltinOps.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "llvm/Support/Error.h"

namespace shapewright {

/// Attributes of a function argument, which exports store.
/// A string that names the argument.
inline constexpr llvm::StringLiteral kNameAttr = "shapewright.name";
/// A string with its sizes, as `--shape` takes them: `"batch, 2*n, 384"`.
inline constexpr llvm::StringLiteral kShapeAttr = "shapewright.shape";
/// An attribute of the function: an array of strings, each a condition on the
/// names above that legal inputs satisfy.
inline constexpr llvm::StringLiteral kRequiresAttr = "shapewright.requires";

/// The name of a function's argument: from our attribute, or else from its
/// location, which is where JAX puts it. May be empty.
llvm::StringRef getArgumentName(mlir::BlockArgument argument);

/// An integer that can be read from the running program.
struct Reading {
  enum class Kind : std::uint8_t { Axis, Element };
  mlir::Value value;
  Kind kind = Kind::Axis;
  /// The axis, or the element's row-major position.
  unsigned index = 0;
};

/// Where a symbol comes from.
struct SymbolSource {
  /// `reading` is `offset + scale*symbol`, where offset and scale mention only
  /// symbols that can be read no later. Its value is null if the symbol cannot
  /// be read.
  Reading reading;
  sym::Expr offset = 0, scale = 1;
  /// The op that brought the symbol in. The entry function, for an input.
  mlir::Operation *op = nullptr;
};

/// A size or value of an entry argument, and the formula that names it. An
/// input for which the two differ is illegal.
struct InputBinding {
  Reading reading;
  sym::Expr formula;
};

struct Requirement {
  /// As it stood before it became a fact, with the predicates that it is under:
  /// `not p or c`.
  sym::Cond condition;
  /// The `c` alone, which is what to test at the op.
  sym::Cond atOp;
  /// The entry function for a condition that the user or the file declares.
  mlir::Operation *op;
  /// The rule in words, or the message of the program's own assertion.
  std::string rule;
};

/// One walk of a function, for one set of argument shapes.
struct Frame {
  mlir::FunctionOpInterface function;
  /// Rises in the order in which the walks began.
  size_t number = 0;
  /// Values in code that is proved never to run have no entry.
  llvm::DenseMap<mlir::Value, const ValueInfo *> values;
  /// The walk that each call led to. Calls with equal arguments share one. A
  /// recursive call, or one to a declaration, has no entry.
  llvm::DenseMap<mlir::Operation *, const Frame *> callees;
  llvm::SmallVector<const ValueInfo *, 2> results;
};

/// What to do when an op's declared result contradicts its rule.
enum class StaleTypes : std::uint8_t { Reject, Ignore };

struct WalkOptions {
  /// Whether, in a branch or loop, later facts may improve earlier values.
  /// Without that, what `lookup` gives rests on earlier ops alone.
  bool usesHindsight = true;
  /// Otherwise a call gives its declared types.
  bool followsCalls = true;
};

/// The function named `name`; if that is empty `main`, or the only public one.
llvm::Expected<mlir::FunctionOpInterface> findEntry(mlir::ModuleOp module,
                                                    llvm::StringRef name);

class ShapeAnalysis {
public:
  /// Analyses of many functions can share `symbolTables`, as long as no symbol
  /// is added, renamed or erased meanwhile.
  explicit ShapeAnalysis(mlir::FunctionOpInterface entry,
                         StaleTypes staleTypes = StaleTypes::Reject,
                         mlir::SymbolTableCollection *symbolTables = nullptr);
  ~ShapeAnalysis();

  /// Names the sizes of the entry's arguments, from the options and from the
  /// file. Call it once. The entry's body may still change before `run`.
  llvm::Error bindInputs(const SizeOptions &options = {});

  /// Walks the entry and all that it calls, and verifies by their rules the ops
  /// that it does not reach there. Fails if it proves that no input is legal.
  mlir::LogicalResult run(const WalkOptions &options = {});

  mlir::FunctionOpInterface getEntry() const;
  sym::Facts &getFacts() const;

  /// The entry's frame comes first.
  llvm::ArrayRef<const Frame *> getFrames() const;

  /// Null if the walk did not reach the value. Without a frame, the entry's.
  /// Formulas are as the rule gave them; later facts may simplify them.
  const ValueInfo *lookup(mlir::Value value,
                          const Frame *frame = nullptr) const;
  /// Simplified under all facts. Missing for an unknown rank.
  std::optional<rules::Shape> getShape(mlir::Value value,
                                       const Frame *frame = nullptr) const;
  /// Simplified under all facts. See ValueInfo::provenance for how far to trust
  /// them.
  std::optional<rules::Shape> getContents(mlir::Value value,
                                          const Frame *frame = nullptr) const;
  /// `declared` with every size and rank that `info` proves written into it.
  mlir::Type getRefinedType(mlir::Type declared, const ValueInfo &info) const;

  /// Each `?` of an argument and each named value, in the order of arguments.
  llvm::ArrayRef<InputBinding> getInputs() const;
  /// What `--assume` and `--dim` said.
  llvm::ArrayRef<Requirement> getAssumptions() const;
  /// The conditions on input symbols, each given those before it.
  llvm::ArrayRef<Requirement> getRequirements() const;
  /// The conditions that can be tested only at their op.
  llvm::ArrayRef<Requirement> getChecks() const;
  /// Whether the requirements reject every illegal size.
  bool isExact() const;

  SymbolSource getSource(sym::Symbol symbol) const;
  /// "argument 0, axis 1", "result 0 of 'my.op', axis 2".
  std::string describeSource(sym::Symbol symbol) const;

  //===--------------------------------------------------------------------===//
  // For a builder, which extends the entry op by op instead of calling `run`.
  // A call that fails emits a diagnostic and leaves the analysis as it was.
  //===--------------------------------------------------------------------===//

  /// Gives an argument of the entry, or of a region being built, its shape.
  void bindArgument(mlir::BlockArgument argument, rules::ShapeRef shape);
  /// Runs the rule of a new op. `getRefinedType` then gives its result types.
  mlir::LogicalResult extend(mlir::Operation *op);
  /// Adds a requirement that belongs to no rule.
  mlir::LogicalResult require(sym::Cond cond, mlir::Operation *op,
                              const llvm::Twine &rule);
  /// `rollback` forgets the facts and requirements added since `mark`.
  struct Mark {
    sym::Facts::Mark facts;
    size_t numRequirements, numChecks;
  };
  Mark mark();
  void rollback(const Mark &mark);

private:
  struct Impl;
  std::unique_ptr<Impl> impl;
};

} // namespace shapewright

#endif // SHAPEWRIGHT_ANALYSIS_SHAPEANALYSIS_H
