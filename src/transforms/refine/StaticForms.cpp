//===- StaticForms.cpp - From size operands to attributes -----------------===//
//
//   dynamic_reshape %x, %shape : ... -> tensor<2x8xf32>
//   reshape %x : ... -> tensor<2x8xf32>
//
//===----------------------------------------------------------------------===//

#include "shapewright/dialect/Stablehlo.h"
#include "transforms/refine/FunctionRefiner.h"

#include "mlir/IR/IRMapping.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace shapewright;
using namespace shapewright::refinement;
using namespace shapewright::stablehlo;

namespace {

/// Each `convert` gives the op's replacement, or null if too little is known.
class Converter {
public:
  Converter(Operation *op, FunctionRefiner &refiner, OpBuilder &builder)
      : op(op), refiner(refiner), builder(builder) {}

  Operation *convert(DynamicBroadcastInDimOp broadcast);
  Operation *convert(DynamicConvOp convolution);
  Operation *convert(DynamicGatherOp gather);
  Operation *convert(DynamicIotaOp iota);
  Operation *convert(DynamicPadOp pad);
  Operation *convert(DynamicReshapeOp reshape);
  Operation *convert(RealDynamicSliceOp slice);
  Operation *convert(CustomCallOp call);

private:
  Operation *convertToDynamicSlice(RealDynamicSliceOp slice);
  Operation *convertReduceWindow(CustomCallOp call);
  Operation *convertTopK(CustomCallOp call);
  Operation *convertApproxTopK(CustomCallOp call);
  Operation *convertRng(CustomCallOp call);
  void dropShapeOperands(CustomCallOp call);

  /// Null attributes for sizes that are not known.
  DenseI64ArrayAttr getArray(Value sizes);
  DenseIntElementsAttr getPadding(Value pairs);
  /// Null if an attribute is.
  Operation *create(StringRef name, ValueRange operands,
                    ArrayRef<std::pair<StringRef, Attribute>> attributes,
                    unsigned numRegions = 0);

  Operation *op;
  FunctionRefiner &refiner;
  OpBuilder &builder;
};

} // namespace

static bool isStatic(Value value) {
  auto type = dyn_cast<ShapedType>(value.getType());
  return !type || type.hasStaticShape();
}

DenseI64ArrayAttr Converter::getArray(Value sizes) {
  std::optional<Integers> known = refiner.getIntegers(sizes);
  return known ? builder.getDenseI64ArrayAttr(*known) : nullptr;
}

DenseIntElementsAttr Converter::getPadding(Value pairs) {
  std::optional<Integers> known = refiner.getIntegers(pairs);
  if (!known)
    return nullptr;
  return DenseIntElementsAttr::get(
      RankedTensorType::get({std::ssize(*known) / 2, 2}, builder.getI64Type()),
      ArrayRef<int64_t>(*known));
}

Operation *
Converter::create(StringRef name, ValueRange operands,
                  ArrayRef<std::pair<StringRef, Attribute>> attributes,
                  unsigned numRegions) {
  OperationState state(op->getLoc(), name, operands, op->getResultTypes());
  for (auto [key, attribute] : attributes) {
    if (!attribute)
      return nullptr;
    state.addAttribute(key, attribute);
  }
  while (state.regions.size() < numRegions)
    state.addRegion();
  return builder.create(state);
}

//===----------------------------------------------------------------------===//
// StableHLO's own ops
//===----------------------------------------------------------------------===//

Operation *Converter::convert(DynamicBroadcastInDimOp broadcast) {
  if (!isStatic(broadcast) || !isStatic(broadcast.getOperand()))
    return nullptr;
  return BroadcastInDimOp::create(builder, op->getLoc(), broadcast.getType(),
                                  broadcast.getOperand(),
                                  broadcast.getBroadcastDimensionsAttr());
}

Operation *Converter::convert(DynamicReshapeOp reshape) {
  if (!isStatic(reshape) || !isStatic(reshape.getOperand()))
    return nullptr;
  return ReshapeOp::create(builder, op->getLoc(), reshape.getType(),
                           reshape.getOperand());
}

Operation *Converter::convert(DynamicIotaOp iota) {
  if (!isStatic(iota))
    return nullptr;
  return IotaOp::create(builder, op->getLoc(), iota.getType(),
                        iota.getIotaDimensionAttr());
}

Operation *Converter::convert(DynamicPadOp pad) {
  return create(PadOp::getOperationName(),
                {pad.getOperand(), pad.getPaddingValue()},
                {{"edge_padding_low", getArray(pad.getEdgePaddingLow())},
                 {"edge_padding_high", getArray(pad.getEdgePaddingHigh())},
                 {"interior_padding", getArray(pad.getInteriorPadding())}});
}

/// The attributes that the op's definition names, and one more.
static SmallVector<std::pair<StringRef, Attribute>>
getAttributesWith(Operation *op, StringRef key, Attribute added) {
  SmallVector<std::pair<StringRef, Attribute>> attributes = {{key, added}};
  for (StringAttr name : op->getName().getAttributeNames())
    if (Attribute attribute = op->getAttr(name))
      attributes.emplace_back(name, attribute);
  return attributes;
}

Operation *Converter::convert(DynamicGatherOp gather) {
  return create(
      GatherOp::getOperationName(),
      {gather.getOperand(), gather.getStartIndices()},
      getAttributesWith(op, "slice_sizes", getArray(gather.getSliceSizes())));
}

Operation *Converter::convert(DynamicConvOp convolution) {
  return create(
      ConvolutionOp::getOperationName(),
      {convolution.getLhs(), convolution.getRhs()},
      getAttributesWith(op, "padding", getPadding(convolution.getPadding())));
}

Operation *Converter::convert(RealDynamicSliceOp slice) {
  Operation *fixed =
      create(SliceOp::getOperationName(), slice.getOperand(),
             {{"start_indices", getArray(slice.getStartIndices())},
              {"limit_indices", getArray(slice.getLimitIndices())},
              {"strides", getArray(slice.getStrides())}});
  return fixed ? fixed : convertToDynamicSlice(slice);
}

/// For a slice whose place depends on data, but whose size does not.
Operation *Converter::convertToDynamicSlice(RealDynamicSliceOp slice) {
  std::optional<Integers> strides = refiner.getIntegers(slice.getStrides());
  Value starts = slice.getStartIndices();
  Type integer = cast<ShapedType>(starts.getType()).getElementType();
  if (!isStatic(slice) || !isStatic(starts) || integer.isIndex() || !strides ||
      llvm::any_of(*strides, [](int64_t stride) { return stride != 1; }))
    return nullptr;

  Location loc = op->getLoc();
  SmallVector<Value> scalars;
  for (int64_t axis = 0; axis < std::ssize(*strides); ++axis) {
    Value one = SliceOp::create(builder, loc, RankedTensorType::get(1, integer),
                                starts, ArrayRef(axis), ArrayRef(axis + 1),
                                ArrayRef<int64_t>(1));
    scalars.push_back(ReshapeOp::create(
        builder, loc, RankedTensorType::get({}, integer), one));
  }
  return DynamicSliceOp::create(builder, loc, slice.getType(),
                                slice.getOperand(), scalars,
                                cast<ShapedType>(slice.getType()).getShape());
}

//===----------------------------------------------------------------------===//
// JAX's custom calls
//===----------------------------------------------------------------------===//

Operation *Converter::convertReduceWindow(CustomCallOp call) {
  Specialiser &specialiser = refiner.getSpecialiser();
  ArrayAttr computations = call.getCalledComputationsAttr();
  if (!computations || computations.size() != 1)
    return nullptr;
  auto reducer = specialiser.getSymbolTable().lookup<FunctionOpInterface>(
      cast<FlatSymbolRefAttr>(computations[0]).getAttr());
  if (!reducer || !reducer.getFunctionBody().hasOneBlock())
    return nullptr;

  OperandRange window = call.getInputs().take_back(5);
  Operation *reduce =
      create(ReduceWindowOp::getOperationName(), call.getInputs().drop_back(5),
             {{"window_dimensions", getArray(window[0])},
              {"window_strides", getArray(window[1])},
              {"base_dilations", getArray(window[2])},
              {"window_dilations", getArray(window[3])},
              {"padding", getPadding(window[4])}},
             /*numRegions=*/1);
  if (!reduce)
    return nullptr;
  IRMapping mapping;
  reducer.getFunctionBody().cloneInto(&reduce->getRegion(0), mapping);
  Operation &exit = reduce->getRegion(0).front().back();
  OpBuilder inside(&exit);
  ReturnOp::create(inside, exit.getLoc(), exit.getOperands());
  exit.erase();
  return reduce;
}

static IntegerAttr getScalar(FunctionRefiner &refiner, Value value) {
  std::optional<Integers> known = refiner.getIntegers(value);
  if (!known || known->size() != 1)
    return nullptr;
  return Builder(value.getContext()).getI64IntegerAttr(known->front());
}

Operation *Converter::convertTopK(CustomCallOp call) {
  builder.getContext()->getOrLoadDialect("chlo");
  return create("chlo.top_k", call.getInputs().front(),
                {{"k", getScalar(refiner, call.getInputs().back())}});
}

Operation *Converter::convertApproxTopK(CustomCallOp call) {
  IntegerAttr count = getScalar(refiner, call.getInputs().back());
  auto attributes = call->getAttrOfType<DictionaryAttr>("mhlo.backend_config");
  if (!count || !attributes || call->hasAttr("indices_of_shape_operands"))
    return nullptr;
  NamedAttrList config(attributes);
  config.set("top_k", count);
  call->setAttr("mhlo.backend_config", config.getDictionary(op->getContext()));
  call.setCallTargetName("ApproxTopK");
  call->eraseOperand(call->getNumOperands() - 1);
  return nullptr;
}

Operation *Converter::convertRng(CustomCallOp call) {
  if (!llvm::all_of(call->getResults(), isStatic))
    return nullptr;
  return create(RngBitGeneratorOp::getOperationName(), call.getInputs().front(),
                {{"rng_algorithm", call->removeAttr("rng_algorithm")}});
}

void Converter::dropShapeOperands(CustomCallOp call) {
  constexpr StringLiteral kIndices = "indices_of_shape_operands";
  auto indices = call->getAttrOfType<DenseIntElementsAttr>(kIndices);
  if (!indices || !llvm::all_of(call->getResults(), isStatic))
    return;
  llvm::BitVector dropped(call->getNumOperands());
  for (const APInt &index : indices)
    dropped.set(index.getZExtValue());
  // An alias names its operand by position.
  if (call.getOutputOperandAliasesAttr() &&
      dropped.find_first() + dropped.count() != dropped.size())
    return;

  if (ArrayAttr layouts = call.getOperandLayoutsAttr()) {
    SmallVector<Attribute> left;
    for (auto [index, layout] : llvm::enumerate(layouts))
      if (!dropped[index])
        left.push_back(layout);
    call.setOperandLayoutsAttr(builder.getArrayAttr(left));
  }
  call->eraseOperands(dropped);
  call->removeAttr(kIndices);
}

Operation *Converter::convert(CustomCallOp call) {
  dropShapeOperands(call);
  StringRef target = call.getCallTargetName();
  if (target == "stablehlo.dynamic_reduce_window")
    return convertReduceWindow(call);
  if (target == "stablehlo.dynamic_top_k")
    return convertTopK(call);
  if (target == "stablehlo.dynamic_approx_top_k")
    return convertApproxTopK(call);
  if (target == "stablehlo.dynamic_rng_bit_generator")
    return convertRng(call);
  return nullptr;
}

bool refinement::rewriteToStaticForm(Operation *op, FunctionRefiner &refiner,
                                     OpBuilder &builder) {
  Operation *replacement =
      TypeSwitch<Operation *, Operation *>(op)
          .Case<DynamicBroadcastInDimOp, DynamicConvOp, DynamicGatherOp,
                DynamicIotaOp, DynamicPadOp, DynamicReshapeOp,
                RealDynamicSliceOp, CustomCallOp>([&](auto dynamic) {
            return Converter(op, refiner, builder).convert(dynamic);
          })
          .Default(nullptr);
  if (!replacement)
    return false;
  replacement->setDiscardableAttrs(op->getRawDictionaryAttrs());
  op->replaceAllUsesWith(replacement);
  op->erase();
  return true;
}
