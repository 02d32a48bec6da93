//===- StablehloBinaryOps.td - Elementwise ops of several operands -*- tablegen -*-===//

#ifndef SHAPEWRIGHT_DIALECT_STABLEHLOBINARYOPS_TD
#define SHAPEWRIGHT_DIALECT_STABLEHLOBINARYOPS_TD

include "shapewright/dialect/StablehloAttrs.td"

class Stablehlo_BinaryOp<string mnemonic, Type type, list<Trait> traits = []>
    : Stablehlo_ElementwiseOp<mnemonic, traits> {
  let arguments = (ins type:$lhs, type:$rhs);
  let extraClassDefinition = syntaxDefinition # sharedRuleDefinition;
}

def Stablehlo_AddOp : Stablehlo_BinaryOp<"add", HLO_AnyTensor> {
  let results = (outs HLO_AnyTensor:$result);
}
def Stablehlo_AndOp : Stablehlo_BinaryOp<"and", HLO_BitsTensor>;
def Stablehlo_Atan2Op : Stablehlo_BinaryOp<"atan2", HLO_InexactTensor>;
def Stablehlo_DivOp : Stablehlo_BinaryOp<"divide", HLO_NumberTensor>;
def Stablehlo_MaxOp : Stablehlo_BinaryOp<"maximum", HLO_Tensor>;
def Stablehlo_MinOp : Stablehlo_BinaryOp<"minimum", HLO_Tensor>;
def Stablehlo_MulOp : Stablehlo_BinaryOp<"multiply", HLO_Tensor>;
def Stablehlo_OrOp : Stablehlo_BinaryOp<"or", HLO_BitsTensor>;
def Stablehlo_PowOp : Stablehlo_BinaryOp<"power", HLO_NumberTensor>;
def Stablehlo_RemOp : Stablehlo_BinaryOp<"remainder", HLO_NumberTensor>;
def Stablehlo_ShiftLeftOp : Stablehlo_BinaryOp<"shift_left", HLO_IntTensor>;
def Stablehlo_ShiftRightArithmeticOp
    : Stablehlo_BinaryOp<"shift_right_arithmetic", HLO_IntTensor>;
def Stablehlo_ShiftRightLogicalOp
    : Stablehlo_BinaryOp<"shift_right_logical", HLO_IntTensor>;
def Stablehlo_SubtractOp : Stablehlo_BinaryOp<"subtract", HLO_NumberTensor>;
def Stablehlo_XorOp : Stablehlo_BinaryOp<"xor", HLO_BitsTensor>;

def Stablehlo_ComplexOp : Stablehlo_Op<"complex", [Pure, HLO_Elementwise]> {
  defvar Part = HLO_TensorOf<["ComplexPart"], "f32 or f64">;
  let arguments = (ins Part:$lhs, Part:$rhs);
  let results = (outs HLO_Tensor:$result);
  let assemblyFormat = [{
    $lhs `,` $rhs attr-dict `:`
    custom<ComplexTypes>(type($lhs), type($rhs), type($result))
  }];
}

def Stablehlo_CompareOp : Stablehlo_Op<"compare", [Pure, HLO_Elementwise]> {
  let arguments = (ins HLO_Tensor:$lhs, HLO_Tensor:$rhs,
      Stablehlo_ComparisonDirectionAttr:$comparison_direction,
      OptionalAttr<Stablehlo_ComparisonTypeAttr>:$compare_type);
  let results = (outs HLO_Tensor:$result);
  let assemblyFormat = WithSignature<
      "`` $comparison_direction `,` $lhs `,` $rhs (`,` `` $compare_type^)?">.format;
}

// These two also take scalars beside larger operands, so they lack the marker.

def Stablehlo_ClampOp : Stablehlo_Op<"clamp", [Pure]> {
  let arguments = (ins HLO_Tensor:$min, HLO_Tensor:$operand, HLO_Tensor:$max);
  let results = (outs HLO_Tensor:$result);
  let hasCustomAssemblyFormat = 1;
}

def Stablehlo_SelectOp : Stablehlo_Op<"select", [Pure]> {
  let arguments = (ins HLO_BoolTensor:$pred, HLO_Tensor:$on_true,
                       HLO_Tensor:$on_false);
  let results = (outs HLO_Tensor:$result);
  let assemblyFormat = [{
    operands attr-dict `:` custom<SelectTypes>(type($pred), type($on_true),
                                               type($on_false), type($result))
  }];
}

#endif // SHAPEWRIGHT_DIALECT_STABLEHLOBINARYOPS_TD
