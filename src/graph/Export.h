//===- Export.h - A graph as a module ---------------------------*- C++ -*-===//

#ifndef SHAPEWRIGHT_GRAPH_EXPORT_H
#define SHAPEWRIGHT_GRAPH_EXPORT_H

#include "shapewright/graph/SourceLocation.h"

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/OwningOpRef.h"

namespace shapewright::dsl {

class Builder;

/// A copy of what the outputs need, in the graph's context. Throws ShapeError
/// at `at` if the graph has no output, or sizes that no input gives.
mlir::OwningOpRef<mlir::ModuleOp> exportModule(Builder &builder,
                                               SourceLocation at);

} // namespace shapewright::dsl

#endif // SHAPEWRIGHT_GRAPH_EXPORT_H
