//===- Builder.h - The state behind a Graph ---------------------*- C++ -*-===//
//
// A graph is a function under construction and the analysis that follows it, op
// by op. The function has two blocks, which an export joins: a prologue of
// constants and size arithmetic, which everything may use, and the body.
//
// Each call of the user's is a step, which either becomes a node or is undone.
//
//===----------------------------------------------------------------------===//

#ifndef SHAPEWRIGHT_GRAPH_BUILDER_H
#define SHAPEWRIGHT_GRAPH_BUILDER_H

#include "graph/Access.h"
#include "graph/Prologue.h"
#include "shapewright/analysis/ShapeAnalysis.h"
#include "shapewright/interface/ShapeRule.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/Builders.h"
#include "llvm/ADT/StringMap.h"

namespace shapewright::dsl {

/// What a Tensor stands for.
struct TensorRecord {
  /// Null once the tensor's region is closed, or its step undone.
  mlir::Value value;
  /// As it was known when the tensor was made.
  rules::ShapeRef shape;
  DType type;
};

/// An Operand that does not keep the graph alive.
struct TensorId {
  unsigned id;
};
using OperandRecord = std::variant<TensorId, sym::Expr, double>;

struct NodeRecord {
  llvm::StringRef op;
  llvm::StringRef name, scope;
  mlir::FileLineColLoc position;
  llvm::SmallVector<OperandRecord, 3> operands = {};
  llvm::SmallVector<unsigned, 1> results = {};
  unsigned depth = 0;
  /// How many requirements the graph had after the call.
  size_t numRequirements = 0;
};

/// An input, a parameter or an output.
struct NamedTensor {
  llvm::StringRef name;
  mlir::Value value;
  /// As the user gave it.
  rules::ShapeRef shape;
};

/// Named tensors, in the order of their declaration.
using NamedTensors = llvm::MapVector<llvm::StringRef, NamedTensor>;

class Builder : public std::enable_shared_from_this<Builder> {
public:
  Builder();
  ~Builder();

  mlir::MLIRContext *getContext() { return &context; }
  ShapeAnalysis &getAnalysis() { return analysis; }
  sym::Facts &getFacts() { return analysis.getFacts(); }
  Prologue &getPrologue() { return prologue; }
  mlir::Block &getPrologueBlock() { return function->getBody().front(); }
  mlir::Block &getBodyBlock() { return function->getBody().back(); }
  /// A copy of the text that lives as long as the graph.
  llvm::StringRef keep(const llvm::Twine &text);

  llvm::StringMap<sym::Expr> dims;
  NamedTensors inputs, parameters, outputs;
  /// The open name scopes, joined by dots.
  llvm::StringRef scope;

  //===--------------------------------------------------------------------===//
  // Steps
  //===--------------------------------------------------------------------===//

  /// Whether a call now would be the user's own, and not part of another op.
  bool isUsersTurn() const { return usersTurn; }
  /// The steps that are open. Between calls, those that wait on a callback.
  size_t getDepth() const { return steps.size(); }

  void beginStep(llvm::StringRef op, SourceLocation at);
  NodeRecord &getOpenNode() { return steps.back().node; }
  void commitStep();
  void undoStep();
  /// Has `undo` run if the open step, or one around it, is undone.
  void onUndo(std::function<void()> undo) { undos.push_back(std::move(undo)); }
  /// Runs the user's own code in the middle of a step.
  void yieldToUser(llvm::function_ref<void()> callback);

  llvm::ArrayRef<NodeRecord> getNodes() const { return nodes; }

  /// Throws a ShapeError at the open step's line, with its op and operands.
  [[noreturn]] void refuse(const llvm::Twine &problem);
  /// False, and nothing changes, if the condition cannot hold.
  bool admit(sym::Cond cond, const llvm::Twine &rule);

  //===--------------------------------------------------------------------===//
  // Tensors and ops
  //===--------------------------------------------------------------------===//

  const TensorRecord &getRecord(unsigned id) const { return tensors[id]; }
  mlir::Value getValue(const Tensor &tensor) const {
    return tensors[tensor.id()].value;
  }
  llvm::SmallVector<mlir::Value, 4>
  getValues(llvm::ArrayRef<Tensor> tensors) const;
  /// A new tensor for a value that the analysis knows.
  Tensor wrap(mlir::Value value);

  mlir::RankedTensorType getScalarType(DType type);
  /// With `?` for each size that is no constant.
  mlir::RankedTensorType getType(DType type, rules::ShapeRef shape);

  mlir::OpBuilder &getOps() { return ops; }
  mlir::Location getLocation() const { return steps.back().location; }

  /// Runs a new op's rule, and writes what that gives into its result types.
  /// Of the declared types only the elements matter, unless the op takes its
  /// sizes from there.
  void infer(mlir::Operation *op);

  /// Builds an op of one result.
  template <typename Op, typename... Args>
  Tensor emit(Args &&...args) {
    mlir::Operation *op =
        Op::create(ops, getLocation(), std::forward<Args>(args)...);
    infer(op);
    return wrap(op->getResult(0));
  }

  Tensor addArgument(mlir::Block &block, DType type, rules::ShapeRef shape);
  /// Runs `build` with new ops going to a new block, for an op yet to be made.
  /// The tensors made meanwhile cannot be used afterwards.
  std::unique_ptr<mlir::Region>
  buildRegion(llvm::function_ref<void(mlir::Block &)> build);

private:
  struct Step {
    NodeRecord node;
    mlir::Location location;
    ShapeAnalysis::Mark analysis;
    /// Null for an empty block.
    mlir::Operation *lastInPrologue, *lastInBlock;
    size_t numTensors, numNodes, numUndos;
  };

  void retireTensors(size_t first);

  mlir::MLIRContext context;
  DeferShapeRules deferral;
  mlir::OwningOpRef<mlir::func::FuncOp> function;
  ShapeAnalysis analysis;
  mlir::OpBuilder ops;
  Prologue prologue;

  std::vector<TensorRecord> tensors;
  std::vector<NodeRecord> nodes;
  std::vector<Step> steps;
  std::vector<std::function<void()>> undos;
  llvm::SmallDenseMap<unsigned, mlir::RankedTensorType, 8> scalarTypes;
  bool usersTurn = true;
  std::string lastError;
};

} // namespace shapewright::dsl

#endif // SHAPEWRIGHT_GRAPH_BUILDER_H
