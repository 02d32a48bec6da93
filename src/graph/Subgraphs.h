//===- Subgraphs.h - Runs of ops that become functions ----------*- C++ -*-===//
//
// While a graph is built, a sub-graph is only a run of ops between two bounds,
// so it needs no rule and may use anything. An export moves each run that is
// still needed into a function.
//
//===----------------------------------------------------------------------===//

#ifndef SHAPEWRIGHT_GRAPH_SUBGRAPHS_H
#define SHAPEWRIGHT_GRAPH_SUBGRAPHS_H

#include "llvm/ADT/StringRef.h"

namespace mlir {
class Operation;
namespace func {
class FuncOp;
} // namespace func
} // namespace mlir

namespace shapewright::dsl {

class Builder;

void beginSubgraph(Builder &builder);
void endSubgraph(Builder &builder, llvm::StringRef name);
bool isSubgraphBound(mlir::Operation &op);

/// Replaces each run and its bounds by a call. What the run uses from outside
/// are the arguments, and equal runs of one name share a function. Returns
/// whether there was any.
bool outlineSubgraphs(mlir::func::FuncOp entry);

} // namespace shapewright::dsl

#endif // SHAPEWRIGHT_GRAPH_SUBGRAPHS_H
