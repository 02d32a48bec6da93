//===- Chlo.td - The CHLO dialect --------------------------*- tablegen -*-===//

#ifndef SHAPEWRIGHT_DIALECT_CHLO_TD
#define SHAPEWRIGHT_DIALECT_CHLO_TD

include "mlir/IR/BuiltinAttributeInterfaces.td"
include "shapewright/dialect/StablehloAttrs.td"

def Chlo_Dialect : Dialect {
  let name = "chlo";
  let cppNamespace = "::shapewright::chlo";
  let summary = "Ops that stand for a composition of StableHLO ops";
  let dependentDialects = ["::shapewright::stablehlo::StablehloDialect"];
  let useDefaultAttributePrinterParser = 1;
  let extraClassDeclaration = [{
    ::llvm::unique_function<void(::mlir::Operation *, ::mlir::OpAsmPrinter &)>
    getOperationPrinter(::mlir::Operation *op) const override;
  }];
}

//===----------------------------------------------------------------------===//
// Types and attributes
//===----------------------------------------------------------------------===//

// Unlike StableHLO, CHLO takes unranked tensors.
class Chlo_TensorOf<list<string> kinds, string elements>
    : HLO_Type<kinds # ["Unranked"], "a tensor of " # elements,
               "::mlir::TensorType">;

def Chlo_Tensor : Chlo_TensorOf<["Plain", "Quantized"],
    "booleans, numbers or quantised values">;
def Chlo_BitsTensor : Chlo_TensorOf<["Bool", "Integer"], "booleans or integers">;
def Chlo_FloatTensor : Chlo_TensorOf<["Float"], "floats">;
def Chlo_InexactTensor
    : Chlo_TensorOf<["Float", "Complex"], "floats or complex numbers">;

// These hold StableHLO's enumerations.
class Chlo_EnumAttr<EnumInfo info, string mnemonic>
    : EnumAttr<Chlo_Dialect, info, mnemonic> {
  let cppNamespace = Chlo_Dialect.cppNamespace;
}

def Chlo_ComparisonDirectionAttr
    : Chlo_EnumAttr<Stablehlo_ComparisonDirection, "comparison_direction">;
def Chlo_ComparisonTypeAttr
    : Chlo_EnumAttr<Stablehlo_ComparisonType, "comparison_type">;
def Chlo_PrecisionAttr : Chlo_EnumAttr<Stablehlo_Precision, "precision">;

def Chlo_RaggedDotDimensionNumbersAttr
    : AttrDef<Chlo_Dialect, "RaggedDotDimensionNumbers"> {
  let mnemonic = "ragged_dot";
  let summary = "the roles of a ragged product's axes";
  let parameters = (ins
    HLO_AxesParameter:$lhsBatchingDimensions,
    HLO_AxesParameter:$rhsBatchingDimensions,
    HLO_AxesParameter:$lhsContractingDimensions,
    HLO_AxesParameter:$rhsContractingDimensions,
    HLO_AxesParameter:$lhsRaggedDimensions,
    HLO_AxesParameter:$rhsGroupDimensions);
  let hasCustomAssemblyFormat = 1;
}

//===----------------------------------------------------------------------===//
// Elementwise ops
//===----------------------------------------------------------------------===//

class Chlo_Op<string mnemonic, list<Trait> traits = [Pure]>
    : Op<Chlo_Dialect, mnemonic, traits # [HasRule]>;

// An op with one result, whose rule is the function `rule`.
class Chlo_SharedRuleOp<string mnemonic, string rule, list<Trait> traits = []>
    : Chlo_Op<mnemonic, [Pure] # traits> {
  let results = (outs Chlo_Tensor:$result);
  let extraClassDefinition = [{
    void $cppClass::inferShapes(::shapewright::RuleContext &ctx) {
      }] # rule # [{(*this, ctx);
    }
  }];
}

class Chlo_UnaryOp<string mnemonic, Type type, string rule = "inferElementwise">
    : Chlo_SharedRuleOp<mnemonic, rule, [HLO_Elementwise]> {
  let arguments = (ins type:$operand);
  let assemblyFormat = "$operand attr-dict `:` type($operand) `->` type($result)";
}

class Chlo_TestOp<string mnemonic>
    : Chlo_UnaryOp<mnemonic, Chlo_FloatTensor, "inferElementwiseTest">;

class Chlo_BinaryOp<string mnemonic, Type type, string lhs, string rhs>
    : Chlo_SharedRuleOp<mnemonic, "inferElementwise", [HLO_Elementwise]> {
  let arguments = !dag(ins, [type, type], [lhs, rhs]);
  let assemblyFormat = "$" # lhs # " `,` $" # rhs # " attr-dict `:` type($" #
                       lhs # ") `,` type($" # rhs # ") `->` type($result)";
}

def Chlo_AcosOp : Chlo_UnaryOp<"acos", Chlo_InexactTensor>;
def Chlo_AcoshOp : Chlo_UnaryOp<"acosh", Chlo_InexactTensor>;
def Chlo_AsinOp : Chlo_UnaryOp<"asin", Chlo_InexactTensor>;
def Chlo_AsinAcosKernelOp : Chlo_UnaryOp<"_asin_acos_kernel",
    Chlo_TensorOf<["Complex"], "complex numbers">>;
def Chlo_AsinhOp : Chlo_UnaryOp<"asinh", Chlo_InexactTensor>;
def Chlo_AtanOp : Chlo_UnaryOp<"atan", Chlo_InexactTensor>;
def Chlo_AtanhOp : Chlo_UnaryOp<"atanh", Chlo_InexactTensor>;
def Chlo_BesselI1eOp : Chlo_UnaryOp<"bessel_i1e", Chlo_InexactTensor>;
def Chlo_ConjOp : Chlo_UnaryOp<"conj", Chlo_InexactTensor>;
def Chlo_CoshOp : Chlo_UnaryOp<"cosh", Chlo_InexactTensor>;
def Chlo_DigammaOp : Chlo_UnaryOp<"digamma", Chlo_FloatTensor>;
def Chlo_ErfOp : Chlo_UnaryOp<"erf", Chlo_FloatTensor>;
def Chlo_ErfInvOp : Chlo_UnaryOp<"erf_inv", Chlo_FloatTensor>;
def Chlo_ErfcOp : Chlo_UnaryOp<"erfc", Chlo_FloatTensor>;
def Chlo_LgammaOp : Chlo_UnaryOp<"lgamma", Chlo_FloatTensor>;
def Chlo_SinhOp : Chlo_UnaryOp<"sinh", Chlo_InexactTensor>;
def Chlo_SquareOp : Chlo_UnaryOp<"square", Chlo_InexactTensor>;
def Chlo_TanOp : Chlo_UnaryOp<"tan", Chlo_InexactTensor>;

def Chlo_IsInfOp : Chlo_TestOp<"is_inf">;
def Chlo_IsNegInfOp : Chlo_TestOp<"is_neg_inf">;
def Chlo_IsPosInfOp : Chlo_TestOp<"is_pos_inf">;

def Chlo_MulhiOp : Chlo_BinaryOp<"mulhi", HLO_IntTensor, "lhs", "rhs">;
def Chlo_NextAfterOp : Chlo_BinaryOp<"next_after", Chlo_FloatTensor, "x", "y">;
def Chlo_PolygammaOp : Chlo_BinaryOp<"polygamma", Chlo_FloatTensor, "n", "x">;
def Chlo_ZetaOp : Chlo_BinaryOp<"zeta", Chlo_FloatTensor, "x", "q">;

//===----------------------------------------------------------------------===//
// Broadcasting ops
//===----------------------------------------------------------------------===//

def Chlo_Broadcasting : NativeOpTrait<"Broadcasting"> {
  let cppNamespace = Chlo_Dialect.cppNamespace;
}

defvar Chlo_SignatureFormat =
    "operands attr-dict `:` functional-type(operands, results)";

class Chlo_BroadcastOp<string name, Type type = Chlo_Tensor,
                       dag others = (ins)>
    : Chlo_SharedRuleOp<"broadcast_" # name, "inferBroadcast",
                        [Chlo_Broadcasting]> {
  let arguments = !con((ins type:$lhs, type:$rhs,
                            HLO_OptionalArrayAttr:$broadcast_dimensions), others);
  let assemblyFormat = Chlo_SignatureFormat;
}

def Chlo_BroadcastAddOp : Chlo_BroadcastOp<"add">;
def Chlo_BroadcastAndOp : Chlo_BroadcastOp<"and", Chlo_BitsTensor>;
def Chlo_BroadcastAtan2Op : Chlo_BroadcastOp<"atan2">;
def Chlo_BroadcastDivOp : Chlo_BroadcastOp<"divide">;
def Chlo_BroadcastMaxOp : Chlo_BroadcastOp<"maximum">;
def Chlo_BroadcastMinOp : Chlo_BroadcastOp<"minimum">;
def Chlo_BroadcastMulOp : Chlo_BroadcastOp<"multiply">;
def Chlo_BroadcastNextAfterOp : Chlo_BroadcastOp<"next_after">;
def Chlo_BroadcastOrOp : Chlo_BroadcastOp<"or", Chlo_BitsTensor>;
def Chlo_BroadcastPolygammaOp : Chlo_BroadcastOp<"polygamma">;
def Chlo_BroadcastPowOp : Chlo_BroadcastOp<"power">;
def Chlo_BroadcastRemOp : Chlo_BroadcastOp<"remainder">;
def Chlo_BroadcastShiftLeftOp : Chlo_BroadcastOp<"shift_left">;
def Chlo_BroadcastShiftRightArithmeticOp
    : Chlo_BroadcastOp<"shift_right_arithmetic">;
def Chlo_BroadcastShiftRightLogicalOp : Chlo_BroadcastOp<"shift_right_logical">;
def Chlo_BroadcastSubOp : Chlo_BroadcastOp<"subtract">;
def Chlo_BroadcastXorOp : Chlo_BroadcastOp<"xor", Chlo_BitsTensor>;
def Chlo_BroadcastZetaOp : Chlo_BroadcastOp<"zeta", Chlo_FloatTensor>;

def Chlo_BroadcastComplexOp : Chlo_BroadcastOp<"complex",
    Chlo_TensorOf<["ComplexPart"], "f32 or f64">> {
  let extraClassDefinition = "";
}

def Chlo_BroadcastCompareOp : Chlo_BroadcastOp<"compare", others = (ins
    Chlo_ComparisonDirectionAttr:$comparison_direction,
    OptionalAttr<Chlo_ComparisonTypeAttr>:$compare_type)> {
  let extraClassDefinition = "";
}

def Chlo_BroadcastSelectOp
    : Chlo_Op<"broadcast_select", [Pure, Chlo_Broadcasting]> {
  let arguments = (ins Chlo_TensorOf<["Bool"], "booleans">:$pred,
                       Chlo_Tensor:$on_true, Chlo_Tensor:$on_false);
  let results = (outs Chlo_Tensor:$result);
  let assemblyFormat = Chlo_SignatureFormat;
}

//===----------------------------------------------------------------------===//
// Other ops
//===----------------------------------------------------------------------===//

def Chlo_ConstantOp : Chlo_Op<"constant">, PartialSyntax {
  let arguments = (ins ElementsAttr:$value);
  let results = (outs HLO_AnyTensor:$output);
  let extraClassDeclaration = parseDeclaration;
}

def Chlo_ConstantLikeOp : Chlo_Op<"constant_like"> {
  let arguments = (ins TypedAttrInterface:$value, Chlo_Tensor:$operand);
  let results = (outs Chlo_Tensor:$result);
}

def Chlo_TopKOp : Chlo_Op<"top_k"> {
  let arguments = (ins Chlo_Tensor:$operand, HLO_AxisAttr:$k);
  let results = (outs Chlo_Tensor:$values, Chlo_Tensor:$indices);
  let assemblyFormat = [{
    `(` $operand `,` `k` `=` $k `)` attr-dict `:`
    type($operand) `->` `(` type($values) `,` type($indices) `)`
  }];
}

def Chlo_RaggedDotOp : Chlo_Op<"ragged_dot"> {
  let arguments = (ins HLO_AnyTensor:$lhs, HLO_AnyTensor:$rhs,
      HLO_IntTensor:$group_sizes,
      Chlo_RaggedDotDimensionNumbersAttr:$ragged_dot_dimension_numbers,
      OptionalAttr<TypedArrayAttrBase<Chlo_PrecisionAttr,
                                      "a list of precisions">>:$precision_config);
  let results = (outs HLO_AnyTensor:$result);
}

def Chlo_ScanOp : Chlo_Op<"scan", [AttrSizedOperandSegments,
    AttrSizedResultSegments, IsolatedFromAbove, RecursiveMemoryEffects]>,
    PartialSyntax {
  let arguments = (ins Variadic<HLO_AnyTensor>:$inputs,
      Variadic<HLO_AnyTensor>:$inits, HLO_AxisAttr:$dimension,
      OptionalAttr<HLO_AxisAttr>:$scan_dim_size, HLO_FlagAttr:$is_reverse,
      OptionalAttr<BoolAttr>:$is_associative);
  let results = (outs Variadic<HLO_AnyTensor>:$outputs,
                      Variadic<HLO_AnyTensor>:$carries);
  let regions = (region HLO_Region:$body);
  let extraClassDeclaration = parseDeclaration;
}

#endif // SHAPEWRIGHT_DIALECT_CHLO_TD
