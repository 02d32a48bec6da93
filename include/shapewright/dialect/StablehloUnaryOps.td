//===- StablehloUnaryOps.td - Elementwise ops of one operand -*- tablegen -*-===//

#ifndef SHAPEWRIGHT_DIALECT_STABLEHLOUNARYOPS_TD
#define SHAPEWRIGHT_DIALECT_STABLEHLOUNARYOPS_TD

include "shapewright/dialect/StablehloAttrs.td"

// The element type changes, so the op has a rule of its own.
class Stablehlo_ConvertingOp<string mnemonic, Type type>
    : Stablehlo_ElementwiseOp<mnemonic> {
  let arguments = (ins type:$operand);
}

class Stablehlo_UnaryOp<string mnemonic, Type type>
    : Stablehlo_ConvertingOp<mnemonic, type> {
  let extraClassDefinition = syntaxDefinition # sharedRuleDefinition;
}

class Stablehlo_TranscendentalOp<string mnemonic>
    : Stablehlo_UnaryOp<mnemonic, HLO_InexactTensor> {
  let arguments = (ins HLO_InexactTensor:$operand,
      OptionalAttr<Stablehlo_ResultAccuracyAttr>:$result_accuracy);
  let builders = [OpBuilder<(ins "::mlir::Type":$type, "::mlir::Value":$operand),
      [{ build($_builder, $_state, type, operand, ResultAccuracyAttr()); }]>];
}

def Stablehlo_CeilOp : Stablehlo_UnaryOp<"ceil", HLO_RealTensor>;
def Stablehlo_ClzOp : Stablehlo_UnaryOp<"count_leading_zeros", HLO_IntTensor>;
def Stablehlo_FloorOp : Stablehlo_UnaryOp<"floor", HLO_RealTensor>;
def Stablehlo_NegOp : Stablehlo_UnaryOp<"negate", HLO_NumberTensor>;
def Stablehlo_NotOp : Stablehlo_UnaryOp<"not", HLO_BitsTensor>;
def Stablehlo_PopulationCountOp : Stablehlo_UnaryOp<"popcnt", HLO_IntTensor>;
def Stablehlo_RoundOp : Stablehlo_UnaryOp<"round_nearest_afz", HLO_RealTensor>;
def Stablehlo_RoundNearestEvenOp
    : Stablehlo_UnaryOp<"round_nearest_even", HLO_RealTensor>;
def Stablehlo_SignOp : Stablehlo_UnaryOp<"sign", HLO_SignedTensor>;

def Stablehlo_CbrtOp : Stablehlo_TranscendentalOp<"cbrt">;
def Stablehlo_CosineOp : Stablehlo_TranscendentalOp<"cosine">;
def Stablehlo_ExpOp : Stablehlo_TranscendentalOp<"exponential">;
def Stablehlo_Expm1Op : Stablehlo_TranscendentalOp<"exponential_minus_one">;
def Stablehlo_LogOp : Stablehlo_TranscendentalOp<"log">;
def Stablehlo_Log1pOp : Stablehlo_TranscendentalOp<"log_plus_one">;
def Stablehlo_LogisticOp : Stablehlo_TranscendentalOp<"logistic">;
def Stablehlo_RsqrtOp : Stablehlo_TranscendentalOp<"rsqrt">;
def Stablehlo_SineOp : Stablehlo_TranscendentalOp<"sine">;
def Stablehlo_SqrtOp : Stablehlo_TranscendentalOp<"sqrt">;
def Stablehlo_TanOp : Stablehlo_TranscendentalOp<"tan">;
def Stablehlo_TanhOp : Stablehlo_TranscendentalOp<"tanh">;

def Stablehlo_AbsOp : Stablehlo_ConvertingOp<"abs", HLO_SignedTensor>;
def Stablehlo_ConvertOp : Stablehlo_ConvertingOp<"convert", HLO_Tensor>;
def Stablehlo_ImagOp : Stablehlo_ConvertingOp<"imag", HLO_FloatOrComplexTensor>;
def Stablehlo_RealOp : Stablehlo_ConvertingOp<"real", HLO_FloatOrComplexTensor>;

def Stablehlo_UniformQuantizeOp : Stablehlo_ConvertingOp<"uniform_quantize",
    HLO_TensorOf<["Float", "Quantized"], "floats or quantised values">> {
  let results = (outs HLO_TensorOf<["Quantized"], "quantised values">:$result);
}

def Stablehlo_UniformDequantizeOp : Stablehlo_ConvertingOp<"uniform_dequantize",
    HLO_TensorOf<["Quantized"], "quantised values">>;

def Stablehlo_IsFiniteOp : Stablehlo_Op<"is_finite", [Pure, HLO_Elementwise]> {
  let arguments = (ins HLO_RealTensor:$x);
  let results = (outs HLO_Tensor:$y);
  let assemblyFormat = WithSignature<"$x">.format;
}

def Stablehlo_ReducePrecisionOp : Stablehlo_ElementwiseOp<"reduce_precision"> {
  let arguments = (ins HLO_RealTensor:$operand,
      ConfinedAttr<HLO_I32Attr, [IntPositive]>:$exponent_bits,     // C2
      ConfinedAttr<HLO_I32Attr, [IntNonNegative]>:$mantissa_bits); // C3
  let results = (outs HLO_Tensor:$output);
  let extraClassDefinition = sharedRuleDefinition;
}

#endif // SHAPEWRIGHT_DIALECT_STABLEHLOUNARYOPS_TD
