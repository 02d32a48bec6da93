//===- Geometry.h - StableHLO ops in the algebra's terms --------*- C++ -*-===//
//
// What an op's attributes and operands say about its axes and windows, with
// defaults filled in. Rules and lowerings read ops through these, and so agree.
//
//===----------------------------------------------------------------------===//

#ifndef SHAPEWRIGHT_DIALECT_GEOMETRY_H
#define SHAPEWRIGHT_DIALECT_GEOMETRY_H

#include "shapewright/dialect/Stablehlo.h"
#include "shapewright/interface/ValueInfo.h"
#include "shapewright/rules/Contract.h"
#include "shapewright/rules/Indexing.h"
#include "shapewright/rules/Window.h"

#include "llvm/Support/Error.h"

namespace shapewright::stablehlo {

rules::Indexing getIndexing(GatherDimensionNumbersAttr numbers);
rules::Indexing getIndexing(ScatterDimensionNumbersAttr numbers);
rules::Contraction getContraction(DotDimensionNumbersAttr numbers);

/// The operands of JAX's `@stablehlo.dynamic_reduce_window`.
struct DynamicReduceWindow {
  static constexpr llvm::StringLiteral kTarget =
      "stablehlo.dynamic_reduce_window";
  /// Missing for any other op, and for a wrong number of operands.
  static std::optional<DynamicReduceWindow> match(mlir::Operation *op);

  mlir::ValueRange inputs, initialValues;
  mlir::Value sizes, strides, inputDilations, windowDilations, padding;
};

/// An integer among the options that an exporter gives a `custom_call`.
std::optional<int64_t> getIntegerOption(mlir::Operation *call,
                                        llvm::StringRef name);

using InfoLookup = llvm::function_ref<const ValueInfo &(mlir::Value)>;

/// The window of a `convolution` or `dynamic_conv`, with an entry for each
/// spatial axis, or of a `reduce_window`, `select_and_scatter` or
/// `@stablehlo.dynamic_reduce_window`, with one for each axis. Succeeds if the
/// op has passed its rule and `lookup` gives what that rule saw.
llvm::Expected<rules::Window> readWindow(mlir::Operation *op,
                                         InfoLookup lookup);

} // namespace shapewright::stablehlo

#endif // SHAPEWRIGHT_DIALECT_GEOMETRY_H
