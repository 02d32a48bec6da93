//===- SizeBuilder.h - Formulas as IR ---------------------------*- C++ -*-===//
//
// Turns a formula into `arith` ops on `index`, and a condition into an `i1`.
//
//   SizeBuilder sizes(analysis, analysis.getFacts());
//   Value rows = sizes.build((*analysis.getShape(value))[0]);
//
// Each formula is computed once, at the earliest point of the entry function
// where all its symbols can be read, so the result is available wherever they
// are. That point may precede the test that makes a formula meaningful, so the
// ops never trap: a division by 0 gives an arbitrary number.
//
//===----------------------------------------------------------------------===//

#ifndef SHAPEWRIGHT_TRANSFORMS_SIZEBUILDER_H
#define SHAPEWRIGHT_TRANSFORMS_SIZEBUILDER_H

#include "shapewright/analysis/ShapeAnalysis.h"

#include "mlir/IR/OpDefinition.h"

#include <functional>
#include <memory>

namespace shapewright {

class SizeBuilder {
public:
  /// Gives the value to read in place of one that the analysis saw.
  using Resolver = std::function<mlir::Value(mlir::Value)>;

  /// `trusted` only chooses cheaper ops, by proving signs. It must hold
  /// wherever a result is used, so to build the test of a fact, pass facts that
  /// lack it. They may grow between calls. Ops that have been built must
  /// outlive the builder.
  SizeBuilder(const ShapeAnalysis &analysis, sym::Facts &trusted,
              Resolver resolve = {});
  ~SizeBuilder();

  /// Whether the running program can read every symbol.
  bool canBuild(sym::Expr expr) const;
  bool canBuild(sym::Cond cond) const;

  /// Null unless `canBuild`. The formula is built as it is spelt: simplify it
  /// first.
  mlir::Value build(sym::Expr expr);
  mlir::Value build(sym::Cond cond);
  /// An attribute for a constant, and otherwise `build`.
  mlir::OpFoldResult buildMixed(sym::Expr expr);

  /// The size or element as an `index`, from a tensor, memref or scalar.
  mlir::Value read(const Reading &reading);

  /// A new symbol that stands for an `index` value of the entry function.
  sym::Expr capture(mlir::Value index, sym::Sign sign);

private:
  class Impl;
  std::unique_ptr<Impl> impl;
};

} // namespace shapewright

#endif // SHAPEWRIGHT_TRANSFORMS_SIZEBUILDER_H
