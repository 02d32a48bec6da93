//===- Call.h - One call of an op -------------------------------*- C++ -*-===//
//
// Every public function that changes a graph has this form:
//
//   Tensor silu(const Tensor &x, SourceLocation at) {
//     Call call("silu", at, {x});
//     call.requireKind(x, Kind::Floats);
//     return call.finish(x * sigmoid(x));
//   }
//
// Only the outermost call counts: it is the node, its line is blamed, and all
// is undone if it never finishes. As a Checker it throws at the first failure.
//
//===----------------------------------------------------------------------===//

#ifndef SHAPEWRIGHT_GRAPH_CALL_H
#define SHAPEWRIGHT_GRAPH_CALL_H

#include "shapewright/rules/Axes.h"
#include "shapewright/shapewright.h"

namespace shapewright::dsl {

/// The sizes of a tensor, as the rules take them.
using Extents = rules::Shape;
using ExtentsRef = rules::ShapeRef;
using rules::Axes;
using rules::AxesRef;
using sym::Expr;

enum class Kind : uint8_t { Any, Floats, Integers, Numbers, Bits, Booleans };

class Call final : public rules::Checker {
public:
  /// On the graph of the first tensor among the operands.
  Call(llvm::StringRef op, SourceLocation at, llvm::ArrayRef<Operand> operands);
  Call(llvm::StringRef op, SourceLocation at, const Graph &graph);
  ~Call() override;
  Call(const Call &) = delete;
  Call &operator=(const Call &) = delete;

  /// Checks that a further operand belongs here, and lists it in the node.
  void addOperand(const Operand &operand);
  void addOptional(const std::optional<Tensor> &operand);
  /// Checks that a tensor which is no operand can be used here.
  void requireUsable(const Tensor &tensor);
  void setName(llvm::StringRef name);

  Tensor finish(const Tensor &result);
  Tensors finish(Tensors results);

  Builder &getBuilder() const { return builder; }
  [[noreturn]] void refuse(const llvm::Twine &problem);

  /// Simplified.
  Extents getShape(const Tensor &tensor);
  Expr read(const Dim &size);
  Extents read(const Shape &sizes);
  /// `read`, for sizes that are required not to be negative.
  Extents readShape(const Shape &sizes);
  Dim toDim(Expr formula);

  /// Counted from the front.
  int64_t readAxis(int64_t axis, int64_t rank);
  Axes readAxes(const Ints &axes, int64_t rank);
  /// `readAxes`, in increasing order. All of them for an empty list.
  Axes readAxesOrAll(const Ints &axes, int64_t rank);

  void requireKind(DType type, Kind kind, const llvm::Twine &what);
  void requireKind(const Tensor &tensor, Kind kind) {
    requireKind(tensor.dtype(), kind, "the elements");
  }
  /// `type` is that of an operand before it.
  void requireType(const Tensor &tensor, DType type);
  void requireRank(const Tensor &tensor, int64_t rank, const llvm::Twine &what);
  void requireLeastRank(const Tensor &tensor, int64_t rank,
                        const llvm::Twine &what);

private:
  Call(llvm::StringRef op, SourceLocation at, Builder &builder);
  void report(const llvm::Twine &message) override { refuse(message); }
  bool record(sym::Cond cond, const llvm::Twine &rule,
              ExtentsRef shown) override;

  Builder &builder;
  /// Whether this is the outermost call, and has not finished.
  bool ownsStep;
};

llvm::SmallVector<Operand, 4> toOperands(const Tensors &tensors);

/// Throws an error of type `E` at the user's line.
template <typename E>
[[noreturn]] void throwAt(SourceLocation at, const llvm::Twine &message) {
  throw E(message.str(), std::string(at.file), at.line);
}

} // namespace shapewright::dsl

#endif // SHAPEWRIGHT_GRAPH_CALL_H
