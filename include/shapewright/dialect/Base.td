//===- Base.td - What the three dialects share -------------*- tablegen -*-===//

#ifndef SHAPEWRIGHT_DIALECT_BASE_TD
#define SHAPEWRIGHT_DIALECT_BASE_TD

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
include "shapewright/interface/ShapeRule.td"

// ODS holds only an op's structure and the kinds of element that it takes.
// Whatever relates one type to another belongs to the op's rule, so that a
// module with stale result types can still be read, printed and repaired.
defvar HasRule = DeclareOpInterfaceMethods<ShapeRuleOpInterface>;

def HLO_Elementwise : NativeOpTrait<"Elementwise"> {
  let cppNamespace = "::shapewright::stablehlo";
}

// For an op whose custom syntax cannot spell everything that the op can hold.
// It has a parser, and its dialect's `getOperationPrinter` picks the form.
class PartialSyntax {
  bit hasPartialSyntax = 1;
  code parseDeclaration = [{
    static ::mlir::ParseResult parse(::mlir::OpAsmParser &parser,
                                     ::mlir::OperationState &result);
  }];
}

//===----------------------------------------------------------------------===//
// Types
//===----------------------------------------------------------------------===//

// `kinds` are enumerators of `TypeKind`.
class HLO_Type<list<string> kinds, string summary,
               string cppType = "::mlir::Type">
    : Type<CPred<"::shapewright::stablehlo::isOfKind($_self, " #
                 !interleave(!foreach(kind, kinds,
                     "::shapewright::stablehlo::TypeKind::" # kind), " | ") #
                 ")">, summary, cppType>;

class HLO_TensorOf<list<string> kinds, string elements>
    : HLO_Type<kinds, "a ranked tensor of " # elements,
               "::mlir::RankedTensorType">;

def HLO_Tensor : HLO_TensorOf<["Plain", "PerTensor"],
    "booleans, numbers or per-tensor quantised values">;
def HLO_AnyTensor : HLO_TensorOf<["Plain", "Quantized"],
    "booleans, numbers or quantised values">;
def HLO_BoolTensor : HLO_TensorOf<["Bool"], "booleans">;
def HLO_IntTensor : HLO_TensorOf<["Integer"], "integers">;
def HLO_BitsTensor : HLO_TensorOf<["Bool", "Integer"], "booleans or integers">;
def HLO_SizeTensor : HLO_TensorOf<["Integer", "Index"], "integers or indices">;
def HLO_FloatTensor : HLO_TensorOf<["Float"], "floats">;
def HLO_RealTensor : HLO_TensorOf<["Float", "PerTensor"],
    "floats or per-tensor quantised values">;
def HLO_FloatOrComplexTensor : HLO_TensorOf<["Float", "Complex"],
    "floats or complex numbers">;
def HLO_InexactTensor : HLO_TensorOf<["Float", "Complex", "PerTensor"],
    "floats, complex numbers or per-tensor quantised values">;
def HLO_SignedTensor : HLO_TensorOf<["Signed", "Float", "Complex", "PerTensor"],
    "signed numbers or per-tensor quantised values">;
def HLO_NumberTensor
    : HLO_TensorOf<["Integer", "Float", "Complex", "PerTensor"],
                   "numbers or per-tensor quantised values">;

def HLO_TensorOrToken : HLO_Type<["Plain", "Quantized", "Token"],
    "a ranked tensor or a token">;
def HLO_Value : HLO_Type<["Plain", "Quantized", "Token", "Tuple", "Buffer"],
    "a ranked tensor, a token, a buffer or a tuple of these">;

//===----------------------------------------------------------------------===//
// Attributes and regions
//===----------------------------------------------------------------------===//

// Unlike `I64Attr` and `I32Attr`, these are read as signed numbers.
class HLO_IntAttr<I type, string cppType>
    : TypedSignlessIntegerAttrBase<type, cppType,
          "a " # type.bitwidth # "-bit integer"> {
  let convertFromStorage = "$_self.getInt()";
}
def HLO_I64Attr : HLO_IntAttr<I64, "int64_t">;
def HLO_I32Attr : HLO_IntAttr<I32, "int32_t">;
def HLO_AxisAttr : ConfinedAttr<HLO_I64Attr, [IntNonNegative]>;
def HLO_CountAttr : ConfinedAttr<HLO_I64Attr, [IntPositive]>;
def HLO_FlagAttr : DefaultValuedOptionalAttr<BoolAttr, "false">;
def HLO_OptionalArrayAttr : OptionalAttr<DenseI64ArrayAttr>;

def HLO_AxesParameter : ArrayRefParameter<"int64_t">;

class HLO_Enum<string name, string summary, string namespace,
               list<string> names>
    : I32EnumAttr<name, summary,
          !foreach(i, !range(names), I32EnumAttrCase<names[i], i>)> {
  let cppNamespace = namespace;
  let genSpecializedAttr = 0;
}

def HLO_Region : Region<
    CPred<"::shapewright::stablehlo::isReturningBlock($_self)">,
    "one block that ends in 'stablehlo.return'">;

#endif // SHAPEWRIGHT_DIALECT_BASE_TD
