//===- StablehloControlOps.td - Control flow, calls and tuples -*- tablegen -*-===//

#ifndef SHAPEWRIGHT_DIALECT_STABLEHLOCONTROLOPS_TD
#define SHAPEWRIGHT_DIALECT_STABLEHLOCONTROLOPS_TD

include "mlir/IR/SymbolInterfaces.td"
include "shapewright/dialect/StablehloAttrs.td"

//===----------------------------------------------------------------------===//
// Control flow
//===----------------------------------------------------------------------===//

def Stablehlo_ReturnOp : Op<Stablehlo_Dialect, "return", [Pure, Terminator]> {
  let arguments = (ins Variadic<AnyType>:$results);
  let assemblyFormat = "$results attr-dict (`:` type($results)^)?";
}

def Stablehlo_IfOp : Stablehlo_Op<"if", [RecursiveMemoryEffects]> {
  let arguments = (ins HLO_BoolTensor:$pred);
  let results = (outs Variadic<HLO_TensorOrToken>);
  let regions = (region HLO_Region:$true_branch, HLO_Region:$false_branch);
}

def Stablehlo_CaseOp : Stablehlo_Op<"case", [RecursiveMemoryEffects]> {
  let arguments = (ins HLO_IntTensor:$index);
  let results = (outs Variadic<HLO_TensorOrToken>);
  let regions = (region VariadicRegion<HLO_Region>:$branches);
}

def Stablehlo_WhileOp
    : Stablehlo_Op<"while", [RecursiveMemoryEffects]>, PartialSyntax {
  defvar Carried = HLO_Type<["Plain", "Quantized", "Token", "Buffer", "Future"],
                            "a ranked tensor, a token, a buffer or a future">;
  let arguments = (ins Variadic<Carried>:$operand);
  let results = (outs Variadic<Carried>);
  let regions = (region HLO_Region:$cond, HLO_Region:$body);
  let extraClassDeclaration = parseDeclaration;
}

def Stablehlo_OptimizationBarrierOp
    : Stablehlo_Op<"optimization_barrier", [Pure]>, PartialSyntax {
  defvar Held = HLO_Type<["Plain", "PerTensor", "Token"],
      "a token, or a ranked tensor that is not quantised per axis">;
  let arguments = (ins Variadic<Held>:$operand);
  let results = (outs Variadic<Held>:$result);
  let extraClassDeclaration = parseDeclaration;
}

//===----------------------------------------------------------------------===//
// Calls
//===----------------------------------------------------------------------===//

def Stablehlo_CompositeOp : Stablehlo_Op<"composite",
    [DeclareOpInterfaceMethods<SymbolUserOpInterface>]> {
  let arguments = (ins Variadic<HLO_Value>:$inputs, StrAttr:$name,
      OptionalAttr<DictionaryAttr>:$composite_attributes,
      FlatSymbolRefAttr:$decomposition,
      DefaultValuedOptionalAttr<HLO_I32Attr, "0">:$version);
  let results = (outs Variadic<HLO_Value>);
  let regions = (region VariadicRegion<AnyRegion>:$composite_regions);
  let assemblyFormat =
      WithSignature<"$name $inputs (` ` `(` $composite_regions^ `)`)?">.format;
}

def Stablehlo_LayoutsAttr : OptionalAttr<
    TypedArrayAttrBase<IndexElementsAttr, "a list of layouts">>;

def Stablehlo_CustomCallOp : Stablehlo_Op<"custom_call",
    [DeclareOpInterfaceMethods<MemoryEffectsOpInterface>]> {
  defvar Passed = HLO_Type<
      ["Plain", "Quantized", "Index", "Unranked", "Token", "Tuple", "Buffer"],
      "a tensor, a token, a buffer or a tuple of these">;
  let arguments = (ins Variadic<Passed>:$inputs, StrAttr:$call_target_name,
      HLO_FlagAttr:$has_side_effect,
      OptionalAttr<AnyAttrOf<[StrAttr, DictionaryAttr]>>:$backend_config,
      DefaultValuedOptionalAttr<Stablehlo_CustomCallApiVersion,
          "CustomCallApiVersion::API_VERSION_ORIGINAL">:$api_version,
      OptionalAttr<FlatSymbolRefArrayAttr>:$called_computations,
      Stablehlo_LayoutsAttr:$operand_layouts,
      Stablehlo_LayoutsAttr:$result_layouts,
      OptionalAttr<TypedArrayAttrBase<Stablehlo_OutputOperandAliasAttr,
          "a list of aliases">>:$output_operand_aliases);
  let results = (outs Variadic<Passed>);
  let assemblyFormat = WithSignature<
      "custom<CallTarget>($call_target_name) `(` $inputs `)`">.format;
}

//===----------------------------------------------------------------------===//
// Tuples
//===----------------------------------------------------------------------===//

def Stablehlo_TupleOp : Stablehlo_Op<"tuple", [Pure]>, PartialSyntax {
  let arguments = (ins Variadic<HLO_Value>:$val);
  let results = (outs HLO_Value:$result);
  let extraClassDeclaration = parseDeclaration;
}

def Stablehlo_GetTupleElementOp : Stablehlo_Op<"get_tuple_element", [Pure]> {
  let arguments = (ins
      Type<And<[AnyTuple.predicate, HLO_Value.predicate]>,
           "a tuple of ranked tensors, tokens, buffers or tuples",
           "::mlir::TupleType">:$operand,
      ConfinedAttr<HLO_I32Attr, [IntNonNegative]>:$index);
  let results = (outs HLO_Value:$result);
  let assemblyFormat = WithSignature<"$operand `[` $index `]`">.format;
}

#endif // SHAPEWRIGHT_DIALECT_STABLEHLOCONTROLOPS_TD
