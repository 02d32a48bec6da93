//===- StablehloMathOps.td - Products, reductions and the like -*- tablegen -*-===//

#ifndef SHAPEWRIGHT_DIALECT_STABLEHLOMATHOPS_TD
#define SHAPEWRIGHT_DIALECT_STABLEHLOMATHOPS_TD

include "shapewright/dialect/StablehloAttrs.td"

//===----------------------------------------------------------------------===//
// Products
//===----------------------------------------------------------------------===//

def Stablehlo_DotOp : Stablehlo_Op<"dot", [Pure]> {
  let arguments = (ins HLO_Tensor:$lhs, HLO_AnyTensor:$rhs,
                       Stablehlo_PrecisionConfigAttr:$precision_config);
  let results = (outs HLO_AnyTensor:$result);
  let hasCustomAssemblyFormat = 1;
}

def Stablehlo_DotGeneralOp : Stablehlo_Op<"dot_general", [Pure]> {
  let arguments = (ins HLO_Tensor:$lhs, HLO_AnyTensor:$rhs,
      Stablehlo_DotDimensionNumbersAttr:$dot_dimension_numbers,
      Stablehlo_PrecisionConfigAttr:$precision_config,
      OptionalAttr<Stablehlo_DotAlgorithmAttr>:$algorithm);
  let results = (outs HLO_AnyTensor:$result);
  let hasCustomAssemblyFormat = 1;
}

def Stablehlo_EinsumOp : Stablehlo_Op<"einsum", [Pure]> {
  let arguments = (ins HLO_Tensor:$lhs, HLO_Tensor:$rhs, StrAttr:$einsum_config);
  let results = (outs HLO_Tensor:$result);
  let assemblyFormat =
      WithSignature<"$lhs `,` $rhs `,` `config` `=` $einsum_config">.format;
}

def Stablehlo_UnaryEinsumOp : Stablehlo_Op<"unary_einsum", [Pure]> {
  let arguments = (ins HLO_Tensor:$operand, StrAttr:$einsum_config);
  let results = (outs HLO_Tensor:$result);
  let assemblyFormat =
      WithSignature<"$operand `,` `config` `=` $einsum_config">.format;
}

defvar ConvolutionAttrs = (ins
    HLO_OptionalArrayAttr:$lhs_dilation, HLO_OptionalArrayAttr:$rhs_dilation,
    OptionalAttr<DenseBoolArrayAttr>:$window_reversal,
    Stablehlo_ConvDimensionNumbersAttr:$dimension_numbers,
    HLO_CountAttr:$feature_group_count, HLO_CountAttr:$batch_group_count,
    Stablehlo_PrecisionConfigAttr:$precision_config);

def Stablehlo_ConvolutionOp
    : Stablehlo_Op<"convolution", [Pure]>, PartialSyntax {
  let arguments = !con((ins HLO_Tensor:$lhs, HLO_AnyTensor:$rhs,
      HLO_OptionalArrayAttr:$window_strides,
      OptionalAttr<I64ElementsAttr>:$padding), ConvolutionAttrs);
  let results = (outs HLO_AnyTensor:$result);
  let extraClassDeclaration = parseDeclaration;
}

def Stablehlo_DynamicConvOp : Stablehlo_Op<"dynamic_conv", [Pure]> {
  let arguments = !con((ins HLO_Tensor:$lhs, HLO_AnyTensor:$rhs,
      HLO_IntTensor:$padding, HLO_OptionalArrayAttr:$window_strides),
      ConvolutionAttrs);
  let results = (outs HLO_AnyTensor:$result);
}

//===----------------------------------------------------------------------===//
// Ops that apply a region to elements
//===----------------------------------------------------------------------===//

class Stablehlo_ApplyingOp<string mnemonic, list<Trait> traits = []>
    : Stablehlo_Op<mnemonic, traits # [RecursiveMemoryEffects]> {
  let results = (outs Variadic<HLO_Tensor>);
}

// Two lists of one length, and `others` single operands.
class PairsInputsWith<string partner, int others = 0> : TraitList<[
  SameVariadicOperandSize,
  PredOpTrait<"each input has one " # partner,
              CPred<"$_op.getNumOperands() % 2 == " # others>>
]>;

def Stablehlo_ReduceOp
    : Stablehlo_ApplyingOp<"reduce", [PairsInputsWith<"initial value">]>,
      PartialSyntax {
  let arguments = (ins Variadic<HLO_Tensor>:$inputs,
      Variadic<HLO_Tensor>:$init_values, DenseI64ArrayAttr:$dimensions);
  let regions = (region HLO_Region:$body);
  let extraClassDeclaration = parseDeclaration;
}

def Stablehlo_ReduceWindowOp : Stablehlo_ApplyingOp<"reduce_window",
    [PairsInputsWith<"initial value">]> {
  let arguments = (ins Variadic<HLO_Tensor>:$inputs,
      Variadic<HLO_Tensor>:$init_values, DenseI64ArrayAttr:$window_dimensions,
      HLO_OptionalArrayAttr:$window_strides,
      HLO_OptionalArrayAttr:$base_dilations,
      HLO_OptionalArrayAttr:$window_dilations,
      OptionalAttr<I64ElementsAttr>:$padding);
  let regions = (region HLO_Region:$body);
}

def Stablehlo_ScatterOp
    : Stablehlo_ApplyingOp<"scatter", [PairsInputsWith<"update", 1>]> {
  let arguments = (ins Variadic<HLO_Tensor>:$inputs,
      HLO_SizeTensor:$scatter_indices, Variadic<HLO_Tensor>:$updates,
      Stablehlo_ScatterDimensionNumbersAttr:$scatter_dimension_numbers,
      HLO_FlagAttr:$indices_are_sorted, HLO_FlagAttr:$unique_indices);
  let regions = (region HLO_Region:$update_computation);
}

def Stablehlo_SelectAndScatterOp : Stablehlo_ApplyingOp<"select_and_scatter"> {
  let arguments = (ins HLO_Tensor:$operand, HLO_Tensor:$source,
      HLO_Tensor:$init_value, HLO_OptionalArrayAttr:$window_dimensions,
      HLO_OptionalArrayAttr:$window_strides,
      OptionalAttr<I64ElementsAttr>:$padding);
  let results = (outs HLO_Tensor:$result);
  let regions = (region HLO_Region:$select, HLO_Region:$scatter);
}

def Stablehlo_SortOp : Stablehlo_ApplyingOp<"sort"> {
  let arguments = (ins Variadic<HLO_Tensor>:$inputs,
      DefaultValuedOptionalAttr<HLO_I64Attr, "-1">:$dimension,
      HLO_FlagAttr:$is_stable);
  let regions = (region HLO_Region:$comparator);
}

def Stablehlo_MapOp : Stablehlo_ApplyingOp<"map"> {
  let arguments = (ins Variadic<HLO_Tensor>:$inputs,
                       DenseI64ArrayAttr:$dimensions);
  let results = (outs HLO_Tensor:$result);
  let regions = (region HLO_Region:$computation);
}

//===----------------------------------------------------------------------===//
// Normalisation
//===----------------------------------------------------------------------===//

class Stablehlo_BatchNormOp<string mnemonic, dag others>
    : Stablehlo_Op<mnemonic, [Pure]> {
  let arguments = !con((ins HLO_RealTensor:$operand, HLO_RealTensor:$scale),
      others, (ins F32Attr:$epsilon, HLO_AxisAttr:$feature_index));
}

def Stablehlo_BatchNormGradOp : Stablehlo_BatchNormOp<"batch_norm_grad",
    (ins HLO_RealTensor:$mean, HLO_RealTensor:$variance,
         HLO_RealTensor:$grad_output)> {
  let results = (outs HLO_Tensor:$grad_operand, HLO_Tensor:$grad_scale,
                      HLO_Tensor:$grad_offset);
}

def Stablehlo_BatchNormInferenceOp
    : Stablehlo_BatchNormOp<"batch_norm_inference",
          (ins HLO_RealTensor:$offset, HLO_RealTensor:$mean,
               HLO_RealTensor:$variance)> {
  let results = (outs HLO_Tensor:$result);
}

def Stablehlo_BatchNormTrainingOp : Stablehlo_BatchNormOp<"batch_norm_training",
    (ins HLO_RealTensor:$offset)> {
  let results = (outs HLO_Tensor:$output, HLO_Tensor:$batch_mean,
                      HLO_Tensor:$batch_var);
}

//===----------------------------------------------------------------------===//
// Linear algebra and transforms
//===----------------------------------------------------------------------===//

def Stablehlo_CholeskyOp : Stablehlo_Op<"cholesky", [Pure]> {
  let arguments = (ins HLO_InexactTensor:$a, HLO_FlagAttr:$lower);
  let results = (outs HLO_Tensor:$result);
  let assemblyFormat = [{
    $a (`,` `lower` `=` $lower^)? attr-dict `:`
    custom<SameType>(type($a), type($result))
  }];
}

def Stablehlo_TriangularSolveOp : Stablehlo_Op<"triangular_solve", [Pure]> {
  let arguments = (ins HLO_InexactTensor:$a, HLO_InexactTensor:$b,
      BoolAttr:$left_side, BoolAttr:$lower, BoolAttr:$unit_diagonal,
      Stablehlo_TransposeAttr:$transpose_a);
  let results = (outs HLO_Tensor:$result);
}

def Stablehlo_FftOp : Stablehlo_Op<"fft", [Pure]> {
  let arguments = (ins HLO_FloatOrComplexTensor:$operand,
      Stablehlo_FftTypeAttr:$fft_type, DenseI64ArrayAttr:$fft_length);
  let results = (outs HLO_Tensor:$result);
  let assemblyFormat = WithSignature<
      "$operand `,` `type` `=` `` $fft_type `,` `length` `=` $fft_length">.format;
}

//===----------------------------------------------------------------------===//
// Random numbers
//===----------------------------------------------------------------------===//

// Not pure: it reads and advances a hidden state.
def Stablehlo_RngOp : Stablehlo_Op<"rng"> {
  defvar Bound = HLO_TensorOf<["Bool", "Integer", "Float"],
                              "booleans, integers or floats">;
  let arguments = (ins Bound:$a, Bound:$b, HLO_SizeTensor:$shape,
                       Stablehlo_RngDistributionAttr:$rng_distribution);
  let results = (outs HLO_Tensor:$result);
  let assemblyFormat = WithSignature<
      "$a `,` $b `,` $shape `,` `distribution` `=` `` $rng_distribution">.format;
}

def Stablehlo_RngBitGeneratorOp : Stablehlo_Op<"rng_bit_generator", [Pure]> {
  defvar Bits = HLO_TensorOf<["Integer", "Float"], "integers or floats">;
  let arguments = (ins Stablehlo_RngAlgorithmAttr:$rng_algorithm,
                       Bits:$initial_state);
  let results = (outs Bits:$output_state, Bits:$output);
  let assemblyFormat = WithSignature<
      "$initial_state `,` `algorithm` `=` `` $rng_algorithm">.format;
}

#endif // SHAPEWRIGHT_DIALECT_STABLEHLOMATHOPS_TD
