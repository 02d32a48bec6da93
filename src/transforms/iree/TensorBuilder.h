//===- TensorBuilder.h - Tensor ops with symbolic shapes --------*- C++ -*-===//
//
// The vocabulary that lowerings are written in. Each call emits `tensor` and
// `linalg` ops whose dynamic sizes are built from formulas, and emits nothing
// if it would change nothing.
//
//===----------------------------------------------------------------------===//

#ifndef SHAPEWRIGHT_TRANSFORMS_IREE_TENSORBUILDER_H
#define SHAPEWRIGHT_TRANSFORMS_IREE_TENSORBUILDER_H

#include "shapewright/rules/Axes.h"
#include "shapewright/transforms/SizeBuilder.h"
#include "transforms/iree/ScalarBuilder.h"

namespace shapewright::lowering {

using rules::Axes;
using rules::AxesRef;
using rules::Shape;
using rules::ShapeRef;
using sym::Cond;
using sym::Expr;

/// A tensor of signless elements, whose type is static exactly where its shape
/// is constant.
struct Tensor {
  mlir::Value value;
  Shape shape;

  int64_t getRank() const { return std::ssize(shape); }
  mlir::Type getElementType() const {
    return llvm::cast<mlir::ShapedType>(value.getType()).getElementType();
  }
};
using Tensors = llvm::SmallVector<Tensor, 2>;

/// The element of a tensor that each iteration of a loop nest touches.
struct Access {
  Tensor tensor;
  llvm::SmallVector<mlir::AffineExpr, 6> position;
};

/// `first`, `first + 1`, ... up to but excluding `end`.
Axes getAxisRange(int64_t first, int64_t end);
mlir::RankedTensorType getTensorType(ShapeRef shape, mlir::Type element);
/// The parts, one after the other.
Shape join(std::initializer_list<ShapeRef> parts);

class TensorBuilder : public ScalarBuilder {
public:
  /// `facts` must hold wherever the emitted ops run.
  TensorBuilder(mlir::Location location, SizeBuilder &sizes, sym::Facts &facts)
      : ScalarBuilder(location, location.getContext()), sizes(sizes),
        facts(facts) {}

  //===--------------------------------------------------------------------===//
  // Sizes
  //===--------------------------------------------------------------------===//

  SizeBuilder &getSizeBuilder() const { return sizes; }
  sym::Facts &getFacts() const { return facts; }
  bool proves(Cond cond) const { return facts.proves(cond); }
  Expr simplify(Expr expr) const {
    return expr.isConstant() ? expr : facts.simplify(expr);
  }
  Shape simplify(ShapeRef shape) const;

  mlir::Value index(Expr expr);
  mlir::Value test(Cond cond);

  llvm::SmallVector<mlir::OpFoldResult> mixed(ShapeRef exprs);

  //===--------------------------------------------------------------------===//
  // Loop nests
  //===--------------------------------------------------------------------===//

  using Body = llvm::function_ref<Scalars(mlir::ValueRange)>;
  using ScalarBody = llvm::function_ref<mlir::Value(mlir::ValueRange)>;

  /// The tensor, with one loop for each axis.
  Access along(const Tensor &tensor, AxesRef loops);
  /// The tensor, along the outermost loops.
  Access along(const Tensor &tensor);
  /// A `linalg.generic`. The outputs run along the outermost loops, and further
  /// loops reduce. `body` takes the elements of inputs, then of outputs.
  Tensors generic(llvm::ArrayRef<Access> inputs, llvm::ArrayRef<Tensor> outputs,
                  Body body);
  /// Within a body, the counters of its `count` outermost loops.
  Scalars getCounters(int64_t count);

  /// `body` takes an element's position.
  Tensor generate(ShapeRef shape, mlir::Type element, ScalarBody body);
  /// `body` takes an element of each input.
  Tensor map(llvm::ArrayRef<Tensor> inputs, mlir::Type element,
             ScalarBody body);
  /// `sum + lhs*rhs`, summed over the loops that `sum` lacks.
  Tensor contract(const Access &lhs, const Access &rhs, const Tensor &sum);

  /// A loop on the host, whose body may emit any tensor op.
  Tensors
  repeat(Expr count, llvm::ArrayRef<Tensor> initial,
         llvm::function_ref<Tensors(Expr, llvm::ArrayRef<Tensor>)> body);

  /// An op of IREE's `linalg_ext` dialect, which updates `outputs`. Its region
  /// combines two elements of the first. Missing if that takes a StableHLO op,
  /// which IREE does not accept there.
  std::optional<Tensor>
  createExtension(llvm::StringRef name, mlir::ValueRange inputs,
                  llvm::ArrayRef<Tensor> outputs,
                  llvm::ArrayRef<mlir::NamedAttribute> properties,
                  ScalarBody combine);

  //===--------------------------------------------------------------------===//
  // Elements
  //===--------------------------------------------------------------------===//

  Tensor empty(ShapeRef shape, mlir::Type element);
  Tensor fill(ShapeRef shape, mlir::Value scalar);
  Tensor zeros(ShapeRef shape, mlir::Type element) {
    return fill(shape, zero(element));
  }
  /// A tensor of rank 0.
  Tensor wrap(mlir::Value scalar);
  /// The only element. Outside a loop nest this waits for the device, unless
  /// `isOnHost`.
  mlir::Value unwrap(const Tensor &tensor);
  static bool isOnHost(const Tensor &tensor);
  mlir::Value at(const Tensor &tensor, mlir::ValueRange position);
  /// The same tensor, which IREE must store instead of computing it anew inside
  /// each op that uses it.
  Tensor materialize(const Tensor &tensor);
  Tensor convertAll(const Tensor &tensor, mlir::Type from, mlir::Type to);

  //===--------------------------------------------------------------------===//
  // Layout
  //===--------------------------------------------------------------------===//

  /// A value that has this shape when the program runs.
  Tensor withShape(mlir::Value value, ShapeRef shape);
  mlir::Value castTo(mlir::Value value, mlir::Type type);

  Tensor reshape(const Tensor &tensor, ShapeRef shape);
  /// The elements that a loop nest of this shape reads.
  Tensor copy(const Access &source, ShapeRef shape);
  /// Axis `i` of the result is axis `order[i]`.
  Tensor transpose(const Tensor &tensor, AxesRef order);
  Tensor reverse(const Tensor &tensor, AxesRef axes);
  /// Axis `i` becomes axis `axes[i]`, and stretches if its size is 1.
  Tensor broadcast(const Tensor &tensor, ShapeRef shape, AxesRef axes = {});

  /// Without `strides`, all are 1.
  Tensor slice(const Tensor &tensor, ShapeRef offsets, ShapeRef shape,
               ShapeRef strides = {});
  Tensor sliceAxis(const Tensor &tensor, int64_t axis, Expr offset, Expr size);
  Tensor insertSlice(const Tensor &part, const Tensor &whole, ShapeRef offsets,
                     ShapeRef strides = {});
  /// As `stablehlo.pad`: negative padding crops. `filler` has rank 0.
  Tensor pad(const Tensor &tensor, const Tensor &filler, ShapeRef low,
             ShapeRef high, ShapeRef interior);

protected:
  /// Set once a formula was needed that the program cannot compute.
  std::optional<std::string> missingSize;

  /// An op of one of IREE's own dialects, which are not registered here.
  mlir::OperationState getIreeOp(const llvm::Twine &name,
                                 mlir::ValueRange operands,
                                 mlir::TypeRange types);

private:
  SizeBuilder &sizes;
  sym::Facts &facts;
};

} // namespace shapewright::lowering

#endif // SHAPEWRIGHT_TRANSFORMS_IREE_TENSORBUILDER_H
