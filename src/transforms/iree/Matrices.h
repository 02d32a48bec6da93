//===- Matrices.h - What the factorisations share ---------------*- C++ -*-===//
//
// Each algorithm loops over rows on the host, and does the work of one row, for
// all matrices of the batch, on the device. Matrices are [batch, row, column].
//
//===----------------------------------------------------------------------===//

#ifndef SHAPEWRIGHT_TRANSFORMS_IREE_MATRICES_H
#define SHAPEWRIGHT_TRANSFORMS_IREE_MATRICES_H

#include "transforms/iree/Lowering.h"

namespace shapewright::lowering {

/// No rule knows LAPACK's routines, so their calls are vetted here. A letter
/// stands for each leading operand and each result: `m` for matrices and `v`
/// for vectors of the routine's type, `r` for real numbers, and `i` for `i32`.
bool checkRoutine(Lowering &b, mlir::Operation *call, llvm::StringRef operands,
                  llvm::StringRef results);

/// The operand, with one batch axis.
Tensor getMatrices(Lowering &b, mlir::Value old);
void replaceReshaped(Lowering &b, mlir::Value old, const Tensor &tensor);

mlir::Type getRealType(mlir::Type type);
/// `|re| + |im|`, by which LAPACK compares elements.
mlir::Value getMagnitude(Lowering &b, mlir::Value number);
/// The square of the absolute value.
mlir::Value getSquare(Lowering &b, mlir::Value number);

Tensor getIdentity(Lowering &b, ShapeRef shape, mlir::Type element);
Tensor flip(Lowering &b, const Tensor &matrices);
Tensor conjugateAll(Lowering &b, const Tensor &tensor);
/// `weights[b, k] * rows[b, first + k, :]`, summed over `k`.
Tensor weighRows(Lowering &b, const Tensor &weights, const Tensor &rows,
                 Expr first);

/// Each matrix divided by its largest magnitude, so that squares neither
/// overflow nor vanish; and those divisors.
std::pair<Tensor, Tensor> normalize(Lowering &b, const Tensor &matrices);

/// `a = Q R`, where `Q` is a product of reflections `1 - tau v adjoint(v)`.
struct Reflections {
  /// `R`, with each `v` below the diagonal. The 1 that begins `v` is left out.
  Tensor packed;
  Tensor taus;
};
/// The matrices must be normalised.
Reflections factorByReflections(Lowering &b, const Tensor &a);
/// The first columns of `Q`.
Tensor multiplyReflections(Lowering &b, const Reflections &reflections,
                           Expr numColumns);

} // namespace shapewright::lowering

#endif // SHAPEWRIGHT_TRANSFORMS_IREE_MATRICES_H
