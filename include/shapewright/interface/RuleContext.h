//===- RuleContext.h - What an op's shape rule sees -------------*- C++ -*-===//
//
// A rule reads its operands, states what it requires, and gives its results:
//
//   void MatVecOp::inferShapes(RuleContext &ctx) {
//     if (!ctx.requireRank(getMatrix(), 2) || !ctx.requireRank(getVector(), 1))
//       return;
//     ShapeRef matrix = ctx.getShape(getMatrix());
//     ctx.requireEqual(matrix[1], ctx.getShape(getVector())[0],
//                      "contracted sizes must be equal");
//     ctx.setResult(0, matrix[0], ctx.getElementType(getMatrix()));
//   }
//
// The same rule serves the verifier, the analysis and the builder. It never
// compares its results with their declared types: the context does that. A
// result that it leaves alone keeps its declared type, with a fresh unknown for
// each `?`.
//
//===----------------------------------------------------------------------===//

#ifndef SHAPEWRIGHT_INTERFACE_RULECONTEXT_H
#define SHAPEWRIGHT_INTERFACE_RULECONTEXT_H

#include "shapewright/interface/ValueInfo.h"

#include "mlir/IR/Operation.h"

namespace shapewright {

class RuleHost;

/// One arm of a conditional. Its terminator's operands are the op's results.
struct Branch {
  mlir::Region *region;
  /// When it runs. The arms of one op exclude each other and cover all cases.
  sym::Cond taken;
  /// The values of the region's arguments.
  mlir::ValueRange arguments = {};
};

/// A loop whose body takes a counter and then the carried values, and yields
/// the carried values, which are also the op's results.
struct CountedLoop {
  mlir::Region *body;
  mlir::ValueRange initial;
  /// The counter runs from `lower` up to but excluding `upper`. `step` > 0.
  sym::Expr lower, upper, step;
};

/// A loop whose test takes the carried values and yields a predicate first.
/// The body yields the next carried values.
struct WhileLoop {
  mlir::Region *test, *body;
  mlir::ValueRange initial;
  /// Whether the test yields, after its predicate, the values that the body
  /// takes and the op returns. Otherwise those are the carried values.
  bool testForwards = false;
};

/// A body that runs once at each point of a grid, and carries nothing along.
struct Grid {
  struct Axis {
    /// An argument of the body, a result of one of its ops, or null.
    mlir::Value counter;
    /// As in a CountedLoop.
    sym::Expr lower, upper, step;
  };
  mlir::Region *body;
  llvm::ArrayRef<Axis> axes;
  /// The values of the body's last arguments.
  mlir::ValueRange arguments = {};
};

class RuleContext final : public rules::Checker {
public:
  RuleContext(RuleHost &host, mlir::Operation *op);

  mlir::Operation *getOp() const { return op; }

  //===--------------------------------------------------------------------===//
  // Operands, and any other value that dominates the op
  //===--------------------------------------------------------------------===//

  const ValueInfo &getInfo(mlir::Value value);
  bool hasRank(mlir::Value value) { return getInfo(value).shape.has_value(); }
  /// The value must have a rank.
  rules::ShapeRef getShape(mlir::Value value);
  int64_t getRank(mlir::Value value) { return std::ssize(getShape(value)); }
  mlir::Type getElementType(mlir::Value value) {
    return getInfo(value).elementType;
  }
  /// Gives a value of unknown rank this one, and fails if it has another.
  bool requireRank(mlir::Value value, int64_t rank);

  /// The elements, if something is known about them.
  std::optional<rules::ShapeRef> getKnownContents(mlir::Value value);
  /// The elements of a small integer or boolean value with a constant shape.
  /// Those not known get data symbols, the same ones each time.
  std::optional<rules::ShapeRef> getContents(mlir::Value value);
  /// `getContents` for an operand that holds sizes, offsets or the like.
  /// Fails if computing them wrapped.
  std::optional<rules::ShapeRef> getSizes(mlir::Value value);
  /// `getSizes` for an integer scalar, or a tensor with one element.
  sym::Expr getSize(mlir::Value value);
  /// Whether the symbol is an element of a tensor, or an integer argument that
  /// nobody has named. Sizes, and the integers that a loop carries, are not.
  bool isData(sym::Symbol symbol) const;

  //===--------------------------------------------------------------------===//
  // Results
  //===--------------------------------------------------------------------===//

  /// For an op that takes its sizes from a ranked declared result. Each `?` is
  /// a fresh unknown.
  rules::Shape getDeclaredShape(unsigned result);
  /// A size that depends on data, for this axis of this result.
  sym::Expr makeDataSize(unsigned result, unsigned axis);

  /// The sizes must be known not to be negative. Without an element type, the
  /// declared one stands.
  void setResult(unsigned result, rules::ShapeRef shape,
                 mlir::Type elementType = {});
  /// For a result whose rank is not known.
  void setElementType(unsigned result, mlir::Type elementType);
  /// Gives the elements of a result, after its shape. Pass exact integers:
  /// they are wrapped here as the element type says. Ignored for a result that
  /// is large, or not of integers or booleans.
  void setContents(unsigned result, rules::ShapeRef contents);
  /// `setContents` for an op that reads them from a shape.
  void setContentsFromSizes(unsigned result, rules::ShapeRef sizes);
  /// Takes shape, element type and contents from a constant.
  void setConstant(unsigned result, mlir::Attribute value);
  /// The result is this value: shape, contents and members.
  void forward(unsigned result, const ValueInfo &info);
  void setTuple(unsigned result, mlir::ValueRange members);

  //===--------------------------------------------------------------------===//
  // Assertions and control flow
  //
  // These speak of a run of the program, so the verifier ignores them. Those
  // that walk regions or a callee set all of the op's results.
  //===--------------------------------------------------------------------===//

  /// Whether the op is being verified by itself, and may be one that never
  /// runs.
  bool isVerifying() const;
  /// Says that the op may require more of its sizes than the rule could state.
  void markInexact();

  /// A requirement that the program tests itself. `message` is its own text.
  void requireAsserted(sym::Cond cond, const llvm::Twine &message);

  void inferCall(mlir::SymbolRefAttr callee, mlir::ValueRange arguments);
  void inferBranches(llvm::ArrayRef<Branch> branches);
  void inferLoop(const CountedLoop &loop);
  void inferLoop(const WhileLoop &loop);

  /// Sets no result.
  void inferGrid(const Grid &grid);
  /// What a region yields when it runs once on these arguments, or nothing if
  /// that is not known. Sets no result, and is no walk in the sense below.
  llvm::SmallVector<ValueInfo, 2>
  evaluateRegion(mlir::Region &region, llvm::ArrayRef<ValueInfo> arguments);

  // A region that the rule hands to none of the above is walked after it, with
  // its declared argument types, as code that may or may not run.

  /// Compares the results with their declared types and hands them to the host.
  /// Called once, after the rule.
  mlir::LogicalResult finish();

private:
  void report(const llvm::Twine &message) override;
  bool record(sym::Cond cond, const llvm::Twine &rule,
              rules::ShapeRef shown) override;
  void takeResults(mlir::LogicalResult walked,
                   llvm::ArrayRef<const ValueInfo *> infos);

  RuleHost &host;
  mlir::Operation *op;
  llvm::SmallVector<ValueInfo, 2> results;
  /// The provenance of all contents that the rule has read.
  Provenance read = Provenance::Constants;
};

} // namespace shapewright

#endif // SHAPEWRIGHT_INTERFACE_RULECONTEXT_H
