//===- RuleHost.h - Whoever runs a shape rule -------------------*- C++ -*-===//
//
// RuleContext is the face that a rule sees. Behind it stands a host, which
// keeps what is known about values and decides what becomes of a requirement:
// the verifier for one op, or the analysis for a whole program.
//
//===----------------------------------------------------------------------===//

#ifndef SHAPEWRIGHT_INTERFACE_RULEHOST_H
#define SHAPEWRIGHT_INTERFACE_RULEHOST_H

#include "shapewright/interface/RuleContext.h"

#include "llvm/Support/Allocator.h"

namespace shapewright {

/// The builtin type that rules see in place of `type`.
mlir::Type getTensorView(mlir::Type type);

/// The upper bound of each axis, or nothing if the type has no bounds.
llvm::ArrayRef<int64_t> getBounds(mlir::Type type);

/// Whether contents are followed in values with this element type.
bool isTrackedElementType(mlir::Type type);

/// `tensor<1x3xf32>` if all sizes are constants, and else `[n, 3] of f32`.
std::string describe(const ValueInfo &info);

/// `rule`, followed by the formulas in `shown`.
std::string describeViolation(const llvm::Twine &rule, rules::ShapeRef shown);

/// The parts of an analysis that speak of a run of the program.
class ControlFlow {
public:
  using Results = llvm::SmallVectorImpl<const ValueInfo *>;

  virtual ~ControlFlow() = default;

  /// Each of these leaves `results` empty if it knows nothing about them.
  virtual mlir::LogicalResult walkCall(mlir::Operation *op,
                                       mlir::SymbolRefAttr callee,
                                       mlir::ValueRange arguments,
                                       Results &results) = 0;
  /// `conditions` is the provenance of the arms' conditions.
  virtual mlir::LogicalResult walkBranches(mlir::Operation *op,
                                           llvm::ArrayRef<Branch> branches,
                                           Provenance conditions,
                                           Results &results) = 0;
  virtual mlir::LogicalResult
  walkLoop(mlir::Operation *op, const CountedLoop &loop, Results &results) = 0;
  virtual mlir::LogicalResult
  walkLoop(mlir::Operation *op, const WhileLoop &loop, Results &results) = 0;
  virtual mlir::LogicalResult walkGrid(mlir::Operation *op,
                                       const Grid &grid) = 0;
  virtual mlir::LogicalResult
  evaluateRegion(mlir::Operation *op, mlir::Region &region,
                 llvm::ArrayRef<ValueInfo> arguments, Results &yields) = 0;
};

class RuleHost {
public:
  explicit RuleHost(bool ignoreStaleTypes = false)
      : facts(context), ignoreStaleTypes(ignoreStaleTypes) {}
  virtual ~RuleHost() = default;

  sym::Facts &getFacts() { return facts; }

  virtual const ValueInfo &lookup(mlir::Value value) = 0;
  /// Gives a result of the current op what its rule found.
  virtual void define(mlir::Value value, const ValueInfo &info) = 0;
  /// Adds a rank or contents to a value that was defined earlier.
  virtual const ValueInfo &amend(mlir::Value value, const ValueInfo &info) = 0;

  /// Fresh symbols for a size and for an element of `value`.
  virtual sym::Expr makeSize(mlir::Value value, unsigned axis,
                             sym::SymbolKind kind) = 0;
  virtual sym::Expr makeElement(mlir::Value value, unsigned index,
                                sym::Sign sign) = 0;
  /// See RuleContext::isData.
  virtual bool isData(sym::Symbol symbol) {
    return symbol.getKind() == sym::SymbolKind::Data;
  }

  /// Reports that the op breaks its rule over the formulas in `shown`.
  virtual void reject(mlir::Operation *op, const llvm::Twine &message,
                      rules::ShapeRef shown) = 0;
  /// Makes `cond` a fact, or rejects the op and returns false.
  virtual bool require(mlir::Operation *op, sym::Cond cond,
                       const llvm::Twine &rule, rules::ShapeRef shown) = 0;

  /// Takes note that some op may require more than it has said.
  virtual void markInexact() {}

  /// Null for a host that looks at one op alone.
  virtual ControlFlow *getControlFlow() { return nullptr; }

  /// Copies into storage that lives as long as the host.
  template <typename T>
  llvm::MutableArrayRef<T> keep(llvm::ArrayRef<T> items) {
    T *copy = arena.Allocate<T>(items.size());
    std::uninitialized_copy(items.begin(), items.end(), copy);
    return {copy, items.size()};
  }
  ValueInfo *keep(const ValueInfo &info) { return new (arena) ValueInfo(info); }
  rules::ShapeRef keepSimplified(rules::ShapeRef formulas);

  /// What the type of `value` says, with a fresh symbol for each `?`.
  ValueInfo fromType(mlir::Value value, sym::SymbolKind kind);
  /// Shape, element type and contents of a constant.
  ValueInfo fromConstant(mlir::Attribute constant);

  /// The value's contents, with data symbols if nothing is known about them.
  /// Missing for a value whose contents are not followed.
  const ValueInfo &lookupWithContents(mlir::Value value);

  /// Requires `info` to agree with the declared type of `value`, and adds what
  /// that type says. Rejects `op` and returns false if it cannot agree.
  bool conform(mlir::Operation *op, mlir::Value value, ValueInfo &info);

protected:
  sym::Context context;
  sym::Facts facts;

private:
  ValueInfo fromType(mlir::Type type, mlir::Value value, sym::SymbolKind kind);
  bool contradicts(const ValueInfo &info, mlir::Type type);
  bool conform(mlir::Operation *op, mlir::Value value, mlir::Type type,
               ValueInfo &info);

  llvm::BumpPtrAllocator arena;
  bool ignoreStaleTypes;
};

} // namespace shapewright

#endif // SHAPEWRIGHT_INTERFACE_RULEHOST_H
