//===- ExtentBuilder.h - Computing with lists of extents --------*- C++ -*-===//
//
// A shape is a rank and a way to get each extent. The loops over it unroll when
// the rank is a constant, and are `scf.for` or `tensor.generate` when it is
// not, so each op of the shape dialect is lowered by one piece of code.
//
//===----------------------------------------------------------------------===//

#ifndef SHAPEWRIGHT_TRANSFORMS_STD_EXTENTBUILDER_H
#define SHAPEWRIGHT_TRANSFORMS_STD_EXTENTBUILDER_H

#include "transforms/rewrite/SizeValues.h"

#include "mlir/Dialect/Arith/IR/Arith.h"

#include <functional>

namespace shapewright::standard {

using Values = llvm::SmallVector<mlir::Value, 2>;
using ByAxis = std::function<mlir::Value(mlir::Value)>;

/// A shape of more axes is worked on in a loop, even if its rank is known.
inline constexpr int64_t kMaxUnrolled = 256;

struct Extents {
  mlir::Value rank;
  /// Emits the extent of an axis below the rank.
  ByAxis at;
};

class ExtentBuilder : public mlir::ImplicitLocOpBuilder,
                      private mlir::OpBuilder::Listener {
public:
  explicit ExtentBuilder(const ShapeAnalysis &analysis);

  /// Erases what was emitted, or released, and has no use.
  void sweep() { sweeper.sweep(analysis.getEntry().getFunctionBody()); }
  void release(mlir::Value value) { sweeper.add(value); }

  //===--------------------------------------------------------------------===//
  // Scalars, which fold where they can
  //===--------------------------------------------------------------------===//

  mlir::Value index(int64_t number) { return constant(getIndexAttr(number)); }
  mlir::Value flag(bool holds) { return constant(getBoolAttr(holds)); }
  template <typename Op, typename... Arguments>
  mlir::Value emit(Arguments... arguments) {
    return share(createOrFold<Op>(arguments...));
  }
  mlir::Value compare(mlir::arith::CmpIPredicate predicate, mlir::Value lhs,
                      mlir::Value rhs) {
    return emit<mlir::arith::CmpIOp>(predicate, lhs, rhs);
  }
  mlir::Value equal(mlir::Value lhs, mlir::Value rhs) {
    return compare(mlir::arith::CmpIPredicate::eq, lhs, rhs);
  }

  using Lazy = llvm::function_ref<mlir::Value()>;
  /// Runs only the side that is chosen. Both give a `type`.
  mlir::Value choose(mlir::Value test, mlir::Type type, Lazy ifTrue,
                     Lazy ifFalse);
  void require(mlir::Value test, llvm::StringRef message);

  //===--------------------------------------------------------------------===//
  // Shapes
  //===--------------------------------------------------------------------===//

  /// The elements of a vector of integers.
  Extents read(mlir::Value vector);
  /// The sizes of a tensor or memref.
  Extents measure(mlir::Value shaped);

  using Step = llvm::function_ref<Values(mlir::Value, mlir::ValueRange)>;
  /// Carries values through the axes below `rank`.
  Values fold(mlir::Value rank, mlir::ValueRange initial, Step step);
  mlir::Value holdsForAll(mlir::Value rank, const ByAxis &test);

  //===--------------------------------------------------------------------===//
  // Results of the old program. Equal formulas get one value.
  //===--------------------------------------------------------------------===//

  /// What the result's own rule said of its elements.
  std::optional<rules::ShapeRef> getFormulas(mlir::Value old) const;
  mlir::Value buildScalar(mlir::Value old, Lazy compute);
  /// A `tensor<Nxindex>` if the rank is known.
  mlir::Value buildVector(mlir::Value old, const Extents &extents);

protected:
  const ShapeAnalysis &analysis;

private:
  void notifyOperationInserted(mlir::Operation *op, InsertPoint) override {
    sweeper.add(op);
  }
  mlir::Value constant(mlir::TypedAttr value);
  mlir::Value share(mlir::Value value);
  mlir::Value reuse(sym::Expr formula, Lazy compute);
  std::optional<int64_t> getKnownLength(mlir::Value vector) const;

  rewrite::Sweeper sweeper;
  rewrite::KnownSizes known;
  llvm::DenseMap<mlir::Attribute, mlir::Value> constants;
};

} // namespace shapewright::standard

#endif // SHAPEWRIGHT_TRANSFORMS_STD_EXTENTBUILDER_H
