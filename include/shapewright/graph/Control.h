//===- Control.h - Branches, loops and sub-graphs ---------------*- C++ -*-===//
//
// Each callback runs once, at once, to build its part of the graph. It may use
// any tensor from outside. What it requires of sizes is required of all inputs,
// whether or not its part runs. If it throws, the whole call is undone.
//
//===----------------------------------------------------------------------===//

#ifndef SHAPEWRIGHT_GRAPH_CONTROL_H
#define SHAPEWRIGHT_GRAPH_CONTROL_H

#include "shapewright/graph/Tensor.h"

#include <functional>

namespace shapewright {

/// Runs one branch, by a boolean of rank 0. The branches must give the same
/// types and shapes. A tensor made in a branch cannot be used outside it.
Tensors cond(const Tensor &predicate, const std::function<Tensors()> &ifTrue,
             const std::function<Tensors()> &ifFalse, SourceLocation at = {});

/// `state = initial; while (test(state)) state = body(state);`, and then the
/// state. It must keep its types and shapes.
Tensors whileLoop(const Tensors &initial,
                  const std::function<Tensor(const Tensors &)> &test,
                  const std::function<Tensors(const Tensors &)> &body,
                  SourceLocation at = {});

/// `body(inputs)`, exported as a call of the function `name`. Calls that build
/// the same ops share one function, even if they use different parameters.
Tensors subgraph(std::string_view name, const Tensors &inputs,
                 const std::function<Tensors(const Tensors &)> &body,
                 SourceLocation at = {});

} // namespace shapewright

#endif // SHAPEWRIGHT_GRAPH_CONTROL_H
