//===- StablehloMovementOps.td - Ops that make or move elements -*- tablegen -*-===//

#ifndef SHAPEWRIGHT_DIALECT_STABLEHLOMOVEMENTOPS_TD
#define SHAPEWRIGHT_DIALECT_STABLEHLOMOVEMENTOPS_TD

include "mlir/IR/BuiltinAttributeInterfaces.td"
include "shapewright/dialect/StablehloAttrs.td"

// An op with one result, written as `head` and its signature.
class Stablehlo_MovementOp<string mnemonic, string head, Type type = HLO_Tensor>
    : Stablehlo_Op<mnemonic, [Pure]> {
  let results = (outs type:$result);
  let assemblyFormat = !if(!empty(head), ?, WithSignature<head>.format);
}

//===----------------------------------------------------------------------===//
// Sources
//===----------------------------------------------------------------------===//

def Stablehlo_ConstantOp
    : Stablehlo_Op<"constant", [Pure, ConstantLike]>, PartialSyntax {
  let arguments = (ins ElementsAttr:$value);
  let results = (outs HLO_AnyTensor:$output);
  let builders = [OpBuilder<(ins "::mlir::ElementsAttr":$value),
      [{ build($_builder, $_state, value.getType(), value); }]>];
  let hasFolder = 1;
  let extraClassDeclaration = parseDeclaration;
}

def Stablehlo_IotaOp : Stablehlo_Op<"iota", [Pure]> {
  let arguments = (ins HLO_AxisAttr:$iota_dimension);
  let results = (outs HLO_NumberTensor:$output);
  let assemblyFormat = "`dim` `=` $iota_dimension attr-dict `:` type($output)";
}

def Stablehlo_DynamicIotaOp : Stablehlo_MovementOp<"dynamic_iota",
    "$output_shape `,` `dim` `=` $iota_dimension", HLO_NumberTensor> {
  let arguments = (ins HLO_SizeTensor:$output_shape,
                       HLO_AxisAttr:$iota_dimension);
}

//===----------------------------------------------------------------------===//
// Sizes
//===----------------------------------------------------------------------===//

def Stablehlo_GetDimensionSizeOp : Stablehlo_MovementOp<"get_dimension_size",
    "$operand `,` `dim` `=` $dimension"> {
  let arguments = (ins HLO_AnyTensor:$operand, HLO_AxisAttr:$dimension);
}

def Stablehlo_SetDimensionSizeOp : Stablehlo_MovementOp<"set_dimension_size",
    "$operand `,` $size `,` `dim` `=` $dimension"> {
  let arguments = (ins HLO_Tensor:$operand, HLO_IntTensor:$size,
                       HLO_AxisAttr:$dimension);
}

//===----------------------------------------------------------------------===//
// The same elements in another shape
//===----------------------------------------------------------------------===//

def Stablehlo_BitcastConvertOp
    : Stablehlo_MovementOp<"bitcast_convert", "$operand", HLO_AnyTensor> {
  let arguments = (ins HLO_AnyTensor:$operand);
}

def Stablehlo_ReshapeOp
    : Stablehlo_MovementOp<"reshape", "$operand", HLO_AnyTensor> {
  let arguments = (ins HLO_AnyTensor:$operand);
}

def Stablehlo_DynamicReshapeOp
    : Stablehlo_MovementOp<"dynamic_reshape", "operands", HLO_AnyTensor> {
  let arguments = (ins HLO_AnyTensor:$operand, HLO_SizeTensor:$output_shape);
}

def Stablehlo_TransposeOp : Stablehlo_MovementOp<"transpose",
    "$operand `,` `dims` `=` $permutation", HLO_AnyTensor> {
  let arguments = (ins HLO_AnyTensor:$operand, DenseI64ArrayAttr:$permutation);
}

def Stablehlo_ReverseOp : Stablehlo_MovementOp<"reverse", ""> {
  let arguments = (ins HLO_Tensor:$operand, DenseI64ArrayAttr:$dimensions);
  let assemblyFormat = [{
    $operand `,` `dims` `=` $dimensions attr-dict `:`
    custom<SameType>(type($operand), type($result))
  }];
}

//===----------------------------------------------------------------------===//
// More elements
//===----------------------------------------------------------------------===//

def Stablehlo_BroadcastOp : Stablehlo_MovementOp<"broadcast",
    "$operand `,` `sizes` `=` $broadcast_sizes"> {
  let arguments = (ins HLO_Tensor:$operand, DenseI64ArrayAttr:$broadcast_sizes);
}

def Stablehlo_BroadcastInDimOp : Stablehlo_MovementOp<"broadcast_in_dim",
    "$operand `,` `dims` `=` $broadcast_dimensions", HLO_AnyTensor> {
  let arguments = (ins HLO_AnyTensor:$operand,
                       DenseI64ArrayAttr:$broadcast_dimensions);
}

def Stablehlo_DynamicBroadcastInDimOp
    : Stablehlo_MovementOp<"dynamic_broadcast_in_dim",
          "$operand `,` $output_dimensions `,` `dims` `=` $broadcast_dimensions",
          HLO_AnyTensor> {
  let arguments = (ins HLO_AnyTensor:$operand,
      HLO_SizeTensor:$output_dimensions,
      DenseI64ArrayAttr:$broadcast_dimensions,
      HLO_OptionalArrayAttr:$known_expanding_dimensions,
      HLO_OptionalArrayAttr:$known_nonexpanding_dimensions);
}

def Stablehlo_ConcatenateOp : Stablehlo_MovementOp<"concatenate",
    "custom<LeadingOperands>($inputs) `dim` `=` $dimension"> {
  let arguments = (ins Variadic<HLO_Tensor>:$inputs, HLO_AxisAttr:$dimension);
}

def Stablehlo_PadOp : Stablehlo_MovementOp<"pad", [{
    $operand `,` $padding_value `,` `low` `=` $edge_padding_low
    `,` `high` `=` $edge_padding_high
    `,` `interior` `=` $interior_padding}]> {
  let arguments = (ins HLO_Tensor:$operand, HLO_Tensor:$padding_value,
      DenseI64ArrayAttr:$edge_padding_low, DenseI64ArrayAttr:$edge_padding_high,
      DenseI64ArrayAttr:$interior_padding);
}

def Stablehlo_DynamicPadOp : Stablehlo_MovementOp<"dynamic_pad", "operands"> {
  let arguments = (ins HLO_Tensor:$operand, HLO_Tensor:$padding_value,
      HLO_SizeTensor:$edge_padding_low, HLO_SizeTensor:$edge_padding_high,
      HLO_SizeTensor:$interior_padding);
}

//===----------------------------------------------------------------------===//
// Some of the elements
//===----------------------------------------------------------------------===//

def Stablehlo_SliceOp : Stablehlo_MovementOp<"slice", "">, PartialSyntax {
  let arguments = (ins HLO_Tensor:$operand, DenseI64ArrayAttr:$start_indices,
      DenseI64ArrayAttr:$limit_indices, DenseI64ArrayAttr:$strides);
  let extraClassDeclaration = parseDeclaration;
}

def Stablehlo_DynamicSliceOp : Stablehlo_MovementOp<"dynamic_slice", [{
    $operand `,` custom<LeadingOperands>($start_indices)
    `sizes` `=` $slice_sizes}]> {
  let arguments = (ins HLO_Tensor:$operand,
      Variadic<HLO_IntTensor>:$start_indices, DenseI64ArrayAttr:$slice_sizes);
}

def Stablehlo_RealDynamicSliceOp
    : Stablehlo_MovementOp<"real_dynamic_slice", "operands"> {
  let arguments = (ins HLO_Tensor:$operand, HLO_SizeTensor:$start_indices,
      HLO_SizeTensor:$limit_indices, HLO_SizeTensor:$strides);
}

def Stablehlo_DynamicUpdateSliceOp
    : Stablehlo_MovementOp<"dynamic_update_slice", "operands"> {
  let arguments = (ins HLO_Tensor:$operand, HLO_Tensor:$update,
                       Variadic<HLO_IntTensor>:$start_indices);
}

def Stablehlo_GatherOp : Stablehlo_MovementOp<"gather", ""> {
  let arguments = (ins HLO_Tensor:$operand, HLO_IntTensor:$start_indices,
      Stablehlo_GatherDimensionNumbersAttr:$dimension_numbers,
      DenseI64ArrayAttr:$slice_sizes, HLO_FlagAttr:$indices_are_sorted);
}

def Stablehlo_DynamicGatherOp : Stablehlo_MovementOp<"dynamic_gather", ""> {
  let arguments = (ins HLO_Tensor:$operand, HLO_IntTensor:$start_indices,
      HLO_SizeTensor:$slice_sizes,
      Stablehlo_GatherDimensionNumbersAttr:$dimension_numbers,
      HLO_FlagAttr:$indices_are_sorted);
}

def Stablehlo_TorchIndexSelectOp
    : Stablehlo_MovementOp<"torch_index_select", ""> {
  let arguments = (ins HLO_Tensor:$operand, HLO_Tensor:$index,
                       HLO_I64Attr:$dim, HLO_I64Attr:$batch_dims);
}

#endif // SHAPEWRIGHT_DIALECT_STABLEHLOMOVEMENTOPS_TD
