//===- Primitives.h - StableHLO's ops on tensors ----------------*- C++ -*-===//
//
// What the ops of the DSL are made of. Each function stands for one op, in its
// static form where it can, and leaves the checking to that op's rule. Nothing
// here broadcasts or counts axes from the end. An op that would change nothing
// is not built.
//
//===----------------------------------------------------------------------===//

#ifndef SHAPEWRIGHT_GRAPH_PRIMITIVES_H
#define SHAPEWRIGHT_GRAPH_PRIMITIVES_H

#include "graph/Call.h"
#include "shapewright/rules/Contract.h"
#include "shapewright/rules/Indexing.h"
#include "shapewright/rules/Layout.h"
#include "shapewright/rules/Window.h"

namespace shapewright::dsl {

/// The formulas must be constants.
llvm::SmallVector<int64_t, 6> toNumbers(ExtentsRef formulas);

namespace prim {

//===----------------------------------------------------------------------===//
// Constants.cpp. The type must be able to hold each number.
//===----------------------------------------------------------------------===//

Tensor scalar(Call &call, DType type, double number);
Tensor scalar(Call &call, DType type, Expr formula);
Tensor constant(Call &call, DType type, ExtentsRef shape,
                llvm::ArrayRef<double> numbers);
Tensor constant(Call &call, const Array &array);
/// The least or the greatest value of the type, which for floats is infinite.
Tensor extreme(Call &call, DType type, bool greatest);

//===----------------------------------------------------------------------===//
// Primitives.cpp
//===----------------------------------------------------------------------===//

/// `stablehlo.<op>`, which has no attributes and the type of its last operand.
Tensor elementwise(Call &call, llvm::StringRef op,
                   llvm::ArrayRef<Tensor> operands);
/// `direction` is StableHLO's: `EQ`, `LT`.
Tensor compare(Call &call, llvm::StringRef direction, const Tensor &lhs,
               const Tensor &rhs);
Tensor convert(Call &call, const Tensor &x, DType type);
Tensor iota(Call &call, DType type, ExtentsRef shape, int64_t axis);

/// Axis `i` of `x` becomes axis `axes[i]`.
Tensor broadcast(Call &call, const Tensor &x, ExtentsRef shape, AxesRef axes);
Tensor reshape(Call &call, const Tensor &x, ExtentsRef shape);
Tensor transpose(Call &call, const Tensor &x, AxesRef permutation);
Tensor reverse(Call &call, const Tensor &x, AxesRef axes);
Tensor concatenate(Call &call, const Tensors &tensors, int64_t axis);
Tensor pad(Call &call, const Tensor &x, const Tensor &value, ExtentsRef low,
           ExtentsRef high);
/// Along one axis.
Tensor slice(Call &call, const Tensor &x, int64_t axis, Expr start, Expr limit,
             int64_t stride = 1);
/// `sizes` must be constant.
Tensor dynamicSlice(Call &call, const Tensor &x, const Tensors &starts,
                    ExtentsRef sizes);
Tensor dynamicUpdateSlice(Call &call, const Tensor &x, const Tensor &update,
                          const Tensors &starts);
Tensor gather(Call &call, const Tensor &x, const Tensor &indices,
              ExtentsRef sliceSizes, const rules::Indexing &indexing);

Tensor dot(Call &call, const Tensor &lhs, const Tensor &rhs,
           const rules::Contraction &contraction);
/// In PyTorch's layouts. All but the windows' sizes must be constant.
Tensor convolve(Call &call, const Tensor &x, const Tensor &kernel,
                llvm::ArrayRef<rules::WindowAxis> window, int64_t groups);

//===----------------------------------------------------------------------===//
// Regions.cpp
//===----------------------------------------------------------------------===//

/// Builds a region's ops from its arguments, and gives what it yields.
using Body = llvm::function_ref<Tensors(const Tensors &)>;

Tensors reduce(Call &call, const Tensors &inputs, const Tensors &initial,
               AxesRef axes, Body body);
/// The remaining ones combine two elements with `elementwise(combiner)`.
Tensor reduce(Call &call, const Tensor &x, const Tensor &initial, AxesRef axes,
              llvm::StringRef combiner);
/// The window must be constant.
Tensor reduceWindow(Call &call, const Tensor &x, const Tensor &initial,
                    llvm::ArrayRef<rules::WindowAxis> window,
                    llvm::StringRef combiner);
/// Writes `updates[i]` to `x[rows[i, 0]]`. Without a combiner, replaces.
Tensor scatterRows(Call &call, const Tensor &x, const Tensor &rows,
                   const Tensor &updates, llvm::StringRef combiner);
Tensors sort(Call &call, const Tensors &inputs, int64_t axis, Body precedes);

Tensors branch(Call &call, const Tensor &predicate, Body ifTrue, Body ifFalse);
Tensors loop(Call &call, const Tensors &initial, Body test, Body body);

} // namespace prim
} // namespace shapewright::dsl

#endif // SHAPEWRIGHT_GRAPH_PRIMITIVES_H
