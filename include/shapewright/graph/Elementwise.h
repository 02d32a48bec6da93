//===- Elementwise.h - Ops on each element ----------------------*- C++ -*-===//
//
// Operands broadcast as in NumPy, except that only a literal 1 stretches: any
// other two sizes are required to be equal. Tensors must have one type, and at
// least one operand must be a tensor.
//
//===----------------------------------------------------------------------===//

#ifndef SHAPEWRIGHT_GRAPH_ELEMENTWISE_H
#define SHAPEWRIGHT_GRAPH_ELEMENTWISE_H

#include "shapewright/graph/Tensor.h"

namespace shapewright {

Tensor operator+(const Operand &lhs, const Operand &rhs);
Tensor operator-(const Operand &lhs, const Operand &rhs);
Tensor operator*(const Operand &lhs, const Operand &rhs);
/// For floats. Integers have `floorDivide`.
Tensor operator/(const Operand &lhs, const Operand &rhs);
/// `remainder`.
Tensor operator%(const Operand &lhs, const Operand &rhs);
Tensor operator-(const Operand &x);

Tensor floorDivide(const Operand &lhs, const Operand &rhs,
                   SourceLocation at = {});
/// Has the sign of `rhs`.
Tensor remainder(const Operand &lhs, const Operand &rhs,
                 SourceLocation at = {});
Tensor pow(const Operand &base, const Operand &exponent,
           SourceLocation at = {});
Tensor minimum(const Operand &lhs, const Operand &rhs, SourceLocation at = {});
Tensor maximum(const Operand &lhs, const Operand &rhs, SourceLocation at = {});
Tensor clamp(const Tensor &x, const Operand &low, const Operand &high,
             SourceLocation at = {});

Tensor operator==(const Operand &lhs, const Operand &rhs);
Tensor operator!=(const Operand &lhs, const Operand &rhs);
Tensor operator<(const Operand &lhs, const Operand &rhs);
Tensor operator<=(const Operand &lhs, const Operand &rhs);
Tensor operator>(const Operand &lhs, const Operand &rhs);
Tensor operator>=(const Operand &lhs, const Operand &rhs);

/// Logic on booleans, and on each bit of integers.
Tensor operator&(const Operand &lhs, const Operand &rhs);
Tensor operator|(const Operand &lhs, const Operand &rhs);
Tensor operator^(const Operand &lhs, const Operand &rhs);
Tensor operator~(const Operand &x);

/// One of the choices must be a tensor, to give the type.
Tensor where(const Tensor &condition, const Operand &ifTrue,
             const Operand &ifFalse, SourceLocation at = {});
/// Floats become integers by rounding towards 0. All but 0 becomes true.
Tensor cast(const Tensor &x, DType type, SourceLocation at = {});

Tensor abs(const Tensor &x, SourceLocation at = {});
Tensor sign(const Tensor &x, SourceLocation at = {});

//===----------------------------------------------------------------------===//
// For floats
//===----------------------------------------------------------------------===//

Tensor floor(const Tensor &x, SourceLocation at = {});
Tensor ceil(const Tensor &x, SourceLocation at = {});
/// Halves go to the even neighbour.
Tensor round(const Tensor &x, SourceLocation at = {});
Tensor sqrt(const Tensor &x, SourceLocation at = {});
Tensor rsqrt(const Tensor &x, SourceLocation at = {});
Tensor exp(const Tensor &x, SourceLocation at = {});
Tensor expm1(const Tensor &x, SourceLocation at = {});
Tensor log(const Tensor &x, SourceLocation at = {});
Tensor log1p(const Tensor &x, SourceLocation at = {});
Tensor log2(const Tensor &x, SourceLocation at = {});
Tensor log10(const Tensor &x, SourceLocation at = {});
Tensor sin(const Tensor &x, SourceLocation at = {});
Tensor cos(const Tensor &x, SourceLocation at = {});
Tensor tanh(const Tensor &x, SourceLocation at = {});
Tensor erf(const Tensor &x, SourceLocation at = {});

Tensor relu(const Tensor &x, SourceLocation at = {});
Tensor leakyRelu(const Tensor &x, double slope = 0.01, SourceLocation at = {});
Tensor elu(const Tensor &x, double alpha = 1, SourceLocation at = {});
/// The exact form, with `erf`.
Tensor gelu(const Tensor &x, SourceLocation at = {});
Tensor geluTanh(const Tensor &x, SourceLocation at = {});
Tensor silu(const Tensor &x, SourceLocation at = {});
Tensor sigmoid(const Tensor &x, SourceLocation at = {});

} // namespace shapewright

#endif // SHAPEWRIGHT_GRAPH_ELEMENTWISE_H
