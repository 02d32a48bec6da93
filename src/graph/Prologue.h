//===- Prologue.h - Constants and sizes as tensors --------------*- C++ -*-===//
//
// Each is built once, at the top of the function, where all ops can use it.
//
//===----------------------------------------------------------------------===//

#ifndef SHAPEWRIGHT_GRAPH_PROLOGUE_H
#define SHAPEWRIGHT_GRAPH_PROLOGUE_H

#include "shapewright/graph/Tensor.h"
#include "shapewright/rules/Checker.h"

#include "mlir/IR/BuiltinAttributes.h"
#include "mlir/IR/Value.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/Support/Allocator.h"

namespace shapewright::dsl {

class Call;

/// An axis of an input, whose size is `offset + slope*symbol`.
struct SizeSource {
  mlir::Value input;
  int64_t axis;
  sym::LinearForm form;
};

/// By their index, the symbols that can be worked out from the inputs' sizes.
using SizeSources = llvm::SmallDenseMap<unsigned, SizeSource>;
SizeSources findSizeSources(Builder &builder);

class Prologue {
public:
  explicit Prologue(Builder &builder) : builder(builder) {}

  Tensor getConstant(mlir::DenseElementsAttr value);
  /// An i64 of rank 0.
  Tensor getSize(Call &call, sym::Expr formula);
  /// A vector of i64.
  mlir::Value getSizes(Call &call, rules::ShapeRef formulas);

private:
  template <typename Key>
  mlir::Value getOrBuild(llvm::DenseMap<Key, mlir::Value> &built, Key key,
                         llvm::function_ref<Tensor()> build);
  /// Null if no input so far gives the symbol.
  const SizeSource *findSource(sym::Symbol symbol);
  Tensor buildSize(Call &call, sym::Expr formula);
  Tensor buildSizes(Call &call, rules::ShapeRef formulas);
  Tensor buildSymbol(Call &call, sym::Symbol symbol);
  Tensor buildDivision(Call &call, bool wantsRest, sym::Expr dividend,
                       sym::Expr divisor);
  Tensor buildCondition(Call &call, sym::Cond cond);

  Builder &builder;
  SizeSources sources;
  size_t numInputsRead = 0;
  llvm::DenseMap<mlir::Attribute, mlir::Value> constants;
  llvm::DenseMap<sym::Expr, mlir::Value> sizes;
  llvm::DenseMap<rules::ShapeRef, mlir::Value> lists;
  llvm::BumpPtrAllocator listStorage;
};

} // namespace shapewright::dsl

#endif // SHAPEWRIGHT_GRAPH_PROLOGUE_H
