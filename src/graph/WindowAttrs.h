//===- WindowAttrs.h - A constant window as attributes ----------*- C++ -*-===//

#ifndef SHAPEWRIGHT_GRAPH_WINDOWATTRS_H
#define SHAPEWRIGHT_GRAPH_WINDOWATTRS_H

#include "graph/Primitives.h"

#include "mlir/IR/Builders.h"

namespace shapewright::dsl {

struct WindowAttrs {
  WindowAttrs(mlir::Builder &builder,
              llvm::ArrayRef<rules::WindowAxis> window) {
    using Axis = rules::WindowAxis;
    strides = collect(builder, window, &Axis::stride);
    inputDilations = collect(builder, window, &Axis::inputDilation);
    windowDilations = collect(builder, window, &Axis::windowDilation);
    Extents edges;
    for (const Axis &axis : window)
      edges.append({axis.padLow, axis.padHigh});
    padding = mlir::DenseIntElementsAttr::get(
        mlir::RankedTensorType::get({std::ssize(window), 2},
                                    builder.getI64Type()),
        llvm::ArrayRef<int64_t>(toNumbers(edges)));
  }

  /// One field of each axis.
  static mlir::DenseI64ArrayAttr
  collect(mlir::Builder &builder, llvm::ArrayRef<rules::WindowAxis> window,
          Expr rules::WindowAxis::*field) {
    return builder.getDenseI64ArrayAttr(
        toNumbers(llvm::map_to_vector<6>(window, std::mem_fn(field))));
  }

  mlir::DenseI64ArrayAttr strides, inputDilations, windowDilations;
  mlir::DenseIntElementsAttr padding;
};

} // namespace shapewright::dsl

#endif // SHAPEWRIGHT_GRAPH_WINDOWATTRS_H
