//===- Regions.cpp - StableHLO's ops with regions -------------------------===//

#include "graph/Builder.h"
#include "graph/Primitives.h"
#include "graph/WindowAttrs.h"
#include "shapewright/dialect/Stablehlo.h"

using namespace shapewright;
using namespace shapewright::dsl;
using namespace shapewright::stablehlo;
using llvm::ArrayRef;
using llvm::StringRef;
using prim::Body;
using RegionPtr = std::unique_ptr<mlir::Region>;

namespace {
/// What a region's arguments take from the tensors that they are modelled on.
enum class Arguments : uint8_t { Elements, Whole };
} // namespace

static RegionPtr buildRegion(Call &call, ArrayRef<Tensor> models,
                             Arguments kind, Body body) {
  Builder &builder = call.getBuilder();
  return builder.buildRegion([&](mlir::Block &block) {
    Tensors arguments;
    for (const Tensor &model : models)
      arguments.push_back(builder.addArgument(
          block, model.dtype(),
          kind == Arguments::Whole ? call.getShape(model) : Extents()));
    Tensors yielded = body(arguments);
    ReturnOp::create(builder.getOps(), builder.getLocation(),
                     builder.getValues(yielded));
  });
}

static RegionPtr buildCombiner(Call &call, const Tensor &x,
                               StringRef combiner) {
  return buildRegion(call, {x, x}, Arguments::Elements,
                     [&](const Tensors &pair) -> Tensors {
                       if (combiner.empty())
                         return {pair[1]};
                       return {prim::elementwise(call, combiner, pair)};
                     });
}

/// Builds an op with these regions, whose results have the types of `like`.
template <typename Op, typename... Args>
static Tensors emitWith(Call &call, ArrayRef<RegionPtr> regions,
                        mlir::ValueRange like, Args &&...args) {
  Builder &builder = call.getBuilder();
  mlir::Operation *op =
      Op::create(builder.getOps(), builder.getLocation(), mlir::TypeRange(like),
                 std::forward<Args>(args)...);
  for (auto [own, built] : llvm::zip_equal(op->getRegions(), regions))
    own.takeBody(*built);
  builder.infer(op);
  Tensors results;
  for (mlir::Value result : op->getResults())
    results.push_back(builder.wrap(result));
  return results;
}

Tensors prim::reduce(Call &call, const Tensors &inputs, const Tensors &initial,
                     AxesRef axes, Body body) {
  Builder &builder = call.getBuilder();
  Tensors twice = inputs;
  llvm::append_range(twice, inputs);
  auto starts = builder.getValues(initial);
  return emitWith<ReduceOp>(call,
                            buildRegion(call, twice, Arguments::Elements, body),
                            starts, builder.getValues(inputs), starts, axes);
}

Tensor prim::reduce(Call &call, const Tensor &x, const Tensor &initial,
                    AxesRef axes, StringRef combiner) {
  if (axes.empty())
    return x;
  return reduce(call, Tensors{x}, Tensors{initial}, axes,
                [&](const Tensors &pair) {
                  return Tensors{elementwise(call, combiner, pair)};
                })[0];
}

Tensor prim::reduceWindow(Call &call, const Tensor &x, const Tensor &initial,
                          ArrayRef<rules::WindowAxis> window,
                          StringRef combiner) {
  Builder &builder = call.getBuilder();
  WindowAttrs attrs(builder.getOps(), window);
  mlir::Value start = builder.getValue(initial);
  return emitWith<ReduceWindowOp>(
      call, buildCombiner(call, x, combiner), start, builder.getValue(x), start,
      WindowAttrs::collect(builder.getOps(), window, &rules::WindowAxis::size),
      attrs.strides, attrs.inputDilations, attrs.windowDilations,
      attrs.padding)[0];
}

Tensor prim::scatterRows(Call &call, const Tensor &x, const Tensor &rows,
                         const Tensor &updates, StringRef combiner) {
  Builder &builder = call.getBuilder();
  auto numbers = ScatterDimensionNumbersAttr::get(
      builder.getContext(), rules::getOtherAxes(x.rank(), {0}),
      /*insertedWindowDims=*/{0}, {}, {}, /*scatterDimsToOperandDims=*/{0},
      /*indexVectorDim=*/1);
  mlir::Value target = builder.getValue(x);
  return emitWith<ScatterOp>(call, buildCombiner(call, x, combiner), target,
                             target, builder.getValue(rows),
                             builder.getValue(updates), numbers)[0];
}

Tensors prim::sort(Call &call, const Tensors &inputs, int64_t axis,
                   Body precedes) {
  Tensors pairs;
  for (const Tensor &input : inputs)
    pairs.insert(pairs.end(), 2, input);
  auto values = call.getBuilder().getValues(inputs);
  return emitWith<SortOp>(
      call, buildRegion(call, pairs, Arguments::Elements, precedes), values,
      values, axis, /*is_stable=*/true);
}

Tensors prim::branch(Call &call, const Tensor &predicate, Body ifTrue,
                     Body ifFalse) {
  RegionPtr regions[] = {buildRegion(call, {}, Arguments::Whole, ifTrue),
                         buildRegion(call, {}, Arguments::Whole, ifFalse)};
  return emitWith<IfOp>(call, regions, regions[0]->front().back().getOperands(),
                        call.getBuilder().getValue(predicate));
}

Tensors prim::loop(Call &call, const Tensors &initial, Body test, Body body) {
  RegionPtr regions[] = {buildRegion(call, initial, Arguments::Whole, test),
                         buildRegion(call, initial, Arguments::Whole, body)};
  auto values = call.getBuilder().getValues(initial);
  return emitWith<WhileOp>(call, regions, values, values);
}
