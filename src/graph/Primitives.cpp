//===- Primitives.cpp - StableHLO's ops without regions -------------------===//

#include "graph/Primitives.h"

#include "graph/Builder.h"
#include "graph/WindowAttrs.h"
#include "shapewright/dialect/Stablehlo.h"
#include "shapewright/rules/Elements.h"

using namespace shapewright;
using namespace shapewright::dsl;
using namespace shapewright::stablehlo;
using llvm::ArrayRef;
using llvm::StringRef;
using mlir::Value;
using rules::isConstant;

llvm::SmallVector<int64_t, 6> dsl::toNumbers(ExtentsRef formulas) {
  return llvm::map_to_vector<6>(formulas, [](Expr formula) {
    assert(formula.isConstant() && "the caller tests for constants");
    return formula.getConstant().value_or(0);
  });
}

/// Builds an op whose first operand is `x`, and whose result has its type.
template <typename Op, typename... Args>
static Tensor emitOn(Call &call, const Tensor &x, Args &&...args) {
  Builder &builder = call.getBuilder();
  return builder.emit<Op>(builder.getScalarType(x.dtype()), builder.getValue(x),
                          std::forward<Args>(args)...);
}

/// Under all that has been required so far, which may settle more of them.
static Extents simplifyAll(Call &call, ExtentsRef formulas) {
  return llvm::map_to_vector<6>(formulas, [&](Expr formula) {
    call.check(formula.isDefined(), "a size must fit in 64 bits");
    return call.simplify(formula);
  });
}

static Value getSizes(Call &call, ExtentsRef formulas) {
  return call.getBuilder().getPrologue().getSizes(call, formulas);
}

//===----------------------------------------------------------------------===//
// Elements
//===----------------------------------------------------------------------===//

Tensor prim::elementwise(Call &call, StringRef op, ArrayRef<Tensor> operands) {
  Builder &builder = call.getBuilder();
  mlir::OperationState state(builder.getLocation(),
                             llvm::SmallString<40>({"stablehlo.", op}));
  state.addOperands(builder.getValues(operands));
  state.addTypes(builder.getScalarType(operands.back().dtype()));
  mlir::Operation *created = builder.getOps().create(state);
  builder.infer(created);
  return builder.wrap(created->getResult(0));
}

Tensor prim::compare(Call &call, StringRef direction, const Tensor &lhs,
                     const Tensor &rhs) {
  Builder &builder = call.getBuilder();
  ComparisonType order = isFloat(lhs.dtype())    ? ComparisonType::FLOAT
                         : isSigned(lhs.dtype()) ? ComparisonType::SIGNED
                                                 : ComparisonType::UNSIGNED;
  return builder.emit<CompareOp>(
      builder.getScalarType(boolean), builder.getValue(lhs),
      builder.getValue(rhs),
      symbolizeComparisonDirection(direction).value_or(ComparisonDirection::EQ),
      ComparisonTypeAttr::get(builder.getContext(), order));
}

Tensor prim::convert(Call &call, const Tensor &x, DType type) {
  Builder &builder = call.getBuilder();
  if (x.dtype() == type)
    return x;
  return builder.emit<ConvertOp>(builder.getScalarType(type),
                                 builder.getValue(x));
}

Tensor prim::iota(Call &call, DType type, ExtentsRef shape, int64_t axis) {
  Builder &builder = call.getBuilder();
  Extents sizes = simplifyAll(call, shape);
  if (isConstant(sizes))
    return builder.emit<IotaOp>(builder.getType(type, sizes), axis);
  return builder.emit<DynamicIotaOp>(builder.getScalarType(type),
                                     getSizes(call, sizes), axis);
}

//===----------------------------------------------------------------------===//
// Layout
//===----------------------------------------------------------------------===//

Tensor prim::broadcast(Call &call, const Tensor &x, ExtentsRef shape,
                       AxesRef axes) {
  Builder &builder = call.getBuilder();
  Extents sizes = simplifyAll(call, shape);
  if (sizes == call.getShape(x) && llvm::is_sorted(axes))
    return x;
  if (isConstant(sizes))
    return builder.emit<BroadcastInDimOp>(builder.getType(x.dtype(), sizes),
                                          builder.getValue(x), axes);
  return emitOn<DynamicBroadcastInDimOp>(call, x, getSizes(call, sizes), axes,
                                         nullptr, nullptr);
}

Tensor prim::reshape(Call &call, const Tensor &x, ExtentsRef shape) {
  Builder &builder = call.getBuilder();
  Extents sizes = simplifyAll(call, shape);
  if (sizes == call.getShape(x))
    return x;
  if (isConstant(sizes))
    return builder.emit<ReshapeOp>(builder.getType(x.dtype(), sizes),
                                   builder.getValue(x));
  return emitOn<DynamicReshapeOp>(call, x, getSizes(call, sizes));
}

Tensor prim::transpose(Call &call, const Tensor &x, AxesRef permutation) {
  if (std::ssize(permutation) == x.rank() && llvm::is_sorted(permutation))
    return x;
  return emitOn<TransposeOp>(call, x, permutation);
}

Tensor prim::reverse(Call &call, const Tensor &x, AxesRef axes) {
  if (axes.empty())
    return x;
  // IREE cannot reverse unsigned integers.
  Tensor moved = isUnsigned(x.dtype()) ? convert(call, x, i64) : x;
  return convert(call, emitOn<ReverseOp>(call, moved, axes), x.dtype());
}

Tensor prim::concatenate(Call &call, const Tensors &tensors, int64_t axis) {
  Builder &builder = call.getBuilder();
  if (tensors.size() == 1)
    return tensors.front();
  return builder.emit<ConcatenateOp>(
      builder.getScalarType(tensors.front().dtype()),
      builder.getValues(tensors), axis);
}

Tensor prim::pad(Call &call, const Tensor &x, const Tensor &value,
                 ExtentsRef low, ExtentsRef high) {
  Value filler = call.getBuilder().getValue(value);
  Extents before = simplifyAll(call, low), after = simplifyAll(call, high);
  Extents none(before.size(), 0);
  if (before == none && after == none)
    return x;
  if (isConstant(before) && isConstant(after))
    return emitOn<PadOp>(call, x, filler, toNumbers(before), toNumbers(after),
                         toNumbers(none));
  Value lows = getSizes(call, before), highs = getSizes(call, after);
  return emitOn<DynamicPadOp>(call, x, filler, lows, highs,
                              getSizes(call, none));
}

Tensor prim::slice(Call &call, const Tensor &x, int64_t axis, Expr start,
                   Expr limit, int64_t stride) {
  Extents limits = call.getShape(x);
  Extents starts(limits.size(), 0), strides(limits.size(), 1);
  Extents range = simplifyAll(call, {start, limit});
  if (range[0] == 0 && range[1] == limits[axis] && stride == 1)
    return x;
  starts[axis] = range[0];
  limits[axis] = range[1];
  strides[axis] = stride;
  if (isConstant(starts) && isConstant(limits))
    return emitOn<SliceOp>(call, x, toNumbers(starts), toNumbers(limits),
                           toNumbers(strides));
  Value from = getSizes(call, starts), to = getSizes(call, limits);
  return emitOn<RealDynamicSliceOp>(call, x, from, to, getSizes(call, strides));
}

//===----------------------------------------------------------------------===//
// Indexing
//===----------------------------------------------------------------------===//

Tensor prim::dynamicSlice(Call &call, const Tensor &x, const Tensors &starts,
                          ExtentsRef sizes) {
  return emitOn<DynamicSliceOp>(call, x, call.getBuilder().getValues(starts),
                                toNumbers(sizes));
}

Tensor prim::dynamicUpdateSlice(Call &call, const Tensor &x,
                                const Tensor &update, const Tensors &starts) {
  Builder &builder = call.getBuilder();
  return emitOn<DynamicUpdateSliceOp>(call, x, builder.getValue(update),
                                      builder.getValues(starts));
}

Tensor prim::gather(Call &call, const Tensor &x, const Tensor &indices,
                    ExtentsRef sliceSizes, const rules::Indexing &indexing) {
  Builder &builder = call.getBuilder();
  auto numbers = GatherDimensionNumbersAttr::get(
      builder.getContext(), indexing.windowAxes, indexing.collapsedAxes,
      indexing.operandBatchAxes, indexing.indicesBatchAxes,
      indexing.indexedAxes, indexing.indexVectorAxis);
  Extents sizes = simplifyAll(call, sliceSizes);
  if (isConstant(sizes))
    return emitOn<GatherOp>(
        call, x, builder.getValue(indices), numbers,
        builder.getOps().getDenseI64ArrayAttr(toNumbers(sizes)),
        /*indices_are_sorted=*/nullptr);
  return emitOn<DynamicGatherOp>(call, x, builder.getValue(indices),
                                 getSizes(call, sizes), numbers,
                                 /*indices_are_sorted=*/nullptr);
}

//===----------------------------------------------------------------------===//
// Products
//===----------------------------------------------------------------------===//

Tensor prim::dot(Call &call, const Tensor &lhs, const Tensor &rhs,
                 const rules::Contraction &contraction) {
  Builder &builder = call.getBuilder();
  return emitOn<DotGeneralOp>(
      call, lhs, builder.getValue(rhs),
      DotDimensionNumbersAttr::get(
          builder.getContext(), contraction.lhsBatch, contraction.rhsBatch,
          contraction.lhsContracted, contraction.rhsContracted),
      /*precision_config=*/nullptr, /*algorithm=*/nullptr);
}

/// IREE merges a conversion into the convolution that it feeds, even through
/// ops that move elements, and then refuses the mixed types. A barrier stops
/// that.
static Tensor hideConversion(Call &call, const Tensor &x) {
  mlir::Operation *source = call.getBuilder().getValue(x).getDefiningOp();
  while (llvm::isa_and_present<BroadcastInDimOp, PadOp, ReshapeOp, ReverseOp,
                               SliceOp, TransposeOp>(source))
    source = source->getOperand(0).getDefiningOp();
  return llvm::isa_and_present<ConvertOp>(source)
             ? emitOn<OptimizationBarrierOp>(call, x)
             : x;
}

Tensor prim::convolve(Call &call, const Tensor &x, const Tensor &kernel,
                      ArrayRef<rules::WindowAxis> window, int64_t groups) {
  Builder &builder = call.getBuilder();
  WindowAttrs attrs(builder.getOps(), window);
  Axes spatial = rules::getOtherAxes(x.rank(), {0, 1});
  // A dynamic one reaches IREE only after `lower` has rewritten it.
  bool isStatic = isConstant(call.getShape(x));
  Tensor input = isStatic ? hideConversion(call, x) : x;
  Tensor weights = isStatic ? hideConversion(call, kernel) : kernel;
  return emitOn<ConvolutionOp>(
      call, input, builder.getValue(weights), attrs.strides, attrs.padding,
      attrs.inputDilations, attrs.windowDilations, /*window_reversal=*/nullptr,
      ConvDimensionNumbersAttr::get(builder.getContext(), 0, 1, spatial, 1, 0,
                                    spatial, 0, 1, spatial),
      groups, /*batch_group_count=*/1, /*precision_config=*/nullptr);
}
