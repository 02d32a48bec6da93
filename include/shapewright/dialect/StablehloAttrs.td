//===- StablehloAttrs.td - StableHLO's attributes and types -*- tablegen -*-===//

#ifndef SHAPEWRIGHT_DIALECT_STABLEHLOATTRS_TD
#define SHAPEWRIGHT_DIALECT_STABLEHLOATTRS_TD

include "mlir/IR/TensorEncoding.td"
include "shapewright/dialect/StablehloBase.td"

//===----------------------------------------------------------------------===//
// Types
//===----------------------------------------------------------------------===//

def Stablehlo_Token : TypeDef<Stablehlo_Dialect, "Token"> {
  let mnemonic = "token";
  let summary = "a token";
}

def Stablehlo_Future : TypeDef<Stablehlo_Dialect, "Future"> {
  let mnemonic = "future";
  let summary = "a future";
  let parameters = (ins ArrayRefParameter<"::mlir::Type">:$types);
  let assemblyFormat = "`<` $types `>`";
}

//===----------------------------------------------------------------------===//
// Enumerations
//===----------------------------------------------------------------------===//

class Stablehlo_Enum<string name, string summary, list<string> names>
    : HLO_Enum<name, summary, Stablehlo_Dialect.cppNamespace, names>;
class Stablehlo_EnumAttr<EnumInfo info, string mnemonic>
    : EnumAttr<Stablehlo_Dialect, info, mnemonic>;

def Stablehlo_ComparisonDirection : Stablehlo_Enum<"ComparisonDirection",
    "a comparison", ["EQ", "NE", "GE", "GT", "LE", "LT"]>;
def Stablehlo_ComparisonType : Stablehlo_Enum<"ComparisonType",
    "an ordering", ["NOTYPE", "FLOAT", "TOTALORDER", "SIGNED", "UNSIGNED"]>;
def Stablehlo_FftType : Stablehlo_Enum<"FftType",
    "a kind of Fourier transform", ["FFT", "IFFT", "RFFT", "IRFFT"]>;
def Stablehlo_Precision : Stablehlo_Enum<"Precision",
    "a precision", ["DEFAULT", "HIGH", "HIGHEST"]>;
def Stablehlo_ResultAccuracyMode : Stablehlo_Enum<"ResultAccuracyMode",
    "an accuracy mode", ["DEFAULT", "HIGHEST", "TOLERANCE"]>;
def Stablehlo_RngAlgorithm : Stablehlo_Enum<"RngAlgorithm",
    "a random bit generator", ["DEFAULT", "THREE_FRY", "PHILOX"]>;
def Stablehlo_RngDistribution : Stablehlo_Enum<"RngDistribution",
    "a distribution", ["UNIFORM", "NORMAL"]>;
def Stablehlo_Transpose : Stablehlo_Enum<"Transpose", "a transposition",
    ["TRANSPOSE_INVALID", "NO_TRANSPOSE", "TRANSPOSE", "ADJOINT"]>;

// Stored as an integer.
def Stablehlo_CustomCallApiVersion : Stablehlo_Enum<"CustomCallApiVersion",
    "a calling convention from 0 to 4",
    ["API_VERSION_UNSPECIFIED", "API_VERSION_ORIGINAL",
     "API_VERSION_STATUS_RETURNING", "API_VERSION_STATUS_RETURNING_UNIFIED",
     "API_VERSION_TYPED_FFI"]> {
  let genSpecializedAttr = 1;
}

def Stablehlo_ComparisonDirectionAttr
    : Stablehlo_EnumAttr<Stablehlo_ComparisonDirection, "comparison_direction">;
def Stablehlo_ComparisonTypeAttr
    : Stablehlo_EnumAttr<Stablehlo_ComparisonType, "comparison_type">;
def Stablehlo_FftTypeAttr : Stablehlo_EnumAttr<Stablehlo_FftType, "fft_type">;
def Stablehlo_PrecisionAttr
    : Stablehlo_EnumAttr<Stablehlo_Precision, "precision">;
def Stablehlo_ResultAccuracyModeAttr
    : Stablehlo_EnumAttr<Stablehlo_ResultAccuracyMode, "result_accuracy_mode"> {
  let assemblyFormat = "`<` $value `>`";
}
def Stablehlo_RngAlgorithmAttr
    : Stablehlo_EnumAttr<Stablehlo_RngAlgorithm, "rng_algorithm">;
def Stablehlo_RngDistributionAttr
    : Stablehlo_EnumAttr<Stablehlo_RngDistribution, "rng_distribution">;
def Stablehlo_TransposeAttr
    : Stablehlo_EnumAttr<Stablehlo_Transpose, "transpose">;

def Stablehlo_PrecisionConfigAttr : OptionalAttr<
    TypedArrayAttrBase<Stablehlo_PrecisionAttr, "a list of precisions">>;

//===----------------------------------------------------------------------===//
// Records
//===----------------------------------------------------------------------===//

class Stablehlo_Attr<string name, string attrMnemonic, list<Trait> traits = []>
    : AttrDef<Stablehlo_Dialect, name, traits> {
  let mnemonic = attrMnemonic;
}

// Written `<name = value, ...>`, with every field that is not optional.
class Stablehlo_StructAttr<string name, string mnemonic>
    : Stablehlo_Attr<name, mnemonic> {
  let assemblyFormat = "`<` struct(params) `>`";
}

def Stablehlo_ConvDimensionNumbersAttr
    : Stablehlo_Attr<"ConvDimensionNumbers", "conv"> {
  let summary = "the roles of a convolution's axes";
  let parameters = (ins
    "int64_t":$inputBatchDimension, "int64_t":$inputFeatureDimension,
    HLO_AxesParameter:$inputSpatialDimensions,
    "int64_t":$kernelInputFeatureDimension,
    "int64_t":$kernelOutputFeatureDimension,
    HLO_AxesParameter:$kernelSpatialDimensions,
    "int64_t":$outputBatchDimension, "int64_t":$outputFeatureDimension,
    HLO_AxesParameter:$outputSpatialDimensions);
  let hasCustomAssemblyFormat = 1;
}

def Stablehlo_DotDimensionNumbersAttr
    : Stablehlo_Attr<"DotDimensionNumbers", "dot"> {
  let summary = "the batched and contracted axes of a product";
  let parameters = (ins
    HLO_AxesParameter:$lhsBatchingDimensions,
    HLO_AxesParameter:$rhsBatchingDimensions,
    HLO_AxesParameter:$lhsContractingDimensions,
    HLO_AxesParameter:$rhsContractingDimensions);
  let hasCustomAssemblyFormat = 1;
}

def Stablehlo_GatherDimensionNumbersAttr
    : Stablehlo_Attr<"GatherDimensionNumbers", "gather"> {
  let summary = "the roles of a gather's axes";
  let parameters = (ins
    HLO_AxesParameter:$offsetDims, HLO_AxesParameter:$collapsedSliceDims,
    HLO_AxesParameter:$operandBatchingDims,
    HLO_AxesParameter:$startIndicesBatchingDims,
    HLO_AxesParameter:$startIndexMap, "int64_t":$indexVectorDim);
  let hasCustomAssemblyFormat = 1;
}

def Stablehlo_ScatterDimensionNumbersAttr
    : Stablehlo_Attr<"ScatterDimensionNumbers", "scatter"> {
  let summary = "the roles of a scatter's axes";
  let parameters = (ins
    HLO_AxesParameter:$updateWindowDims, HLO_AxesParameter:$insertedWindowDims,
    HLO_AxesParameter:$inputBatchingDims,
    HLO_AxesParameter:$scatterIndicesBatchingDims,
    HLO_AxesParameter:$scatterDimsToOperandDims, "int64_t":$indexVectorDim);
  let hasCustomAssemblyFormat = 1;
}

def Stablehlo_OutputOperandAliasAttr
    : Stablehlo_Attr<"OutputOperandAlias", "output_operand_alias"> {
  let summary = "a part of a result that is a part of an operand";
  let parameters = (ins
    HLO_AxesParameter:$outputTupleIndices, "int64_t":$operandIndex,
    HLO_AxesParameter:$operandTupleIndices);
  let hasCustomAssemblyFormat = 1;
}

def Stablehlo_DotAlgorithmAttr
    : Stablehlo_StructAttr<"DotAlgorithm", "dot_algorithm"> {
  let summary = "how a product is computed";
  let parameters = (ins
    "::mlir::Type":$lhs_precision_type, "::mlir::Type":$rhs_precision_type,
    "::mlir::Type":$accumulation_type, "int64_t":$lhs_component_count,
    "int64_t":$rhs_component_count, "int64_t":$num_primitive_operations,
    "bool":$allow_imprecise_accumulation);
  let genVerifyDecl = 1;
}

def Stablehlo_ResultAccuracyAttr
    : Stablehlo_Attr<"ResultAccuracy", "result_accuracy"> {
  let summary = "how exact a function must be";
  let parameters = (ins
    APFloatParameter<"">:$atol, APFloatParameter<"">:$rtol, "int64_t":$ulps,
    "ResultAccuracyModeAttr":$mode);
  let hasCustomAssemblyFormat = 1;
  let genVerifyDecl = 1;
}

def Stablehlo_TypeExtensionsAttr
    : Stablehlo_Attr<"TypeExtensions", "type_extensions", [
        DeclareAttrInterfaceMethods<VerifiableTensorEncoding>,
        BoundedEncodingAttrInterface]> {
  let summary = "upper bounds on a tensor's dynamic sizes";
  let description = [{ Also written, and printed, `#stablehlo.bounds<?, 8>`. }];
  let parameters = (ins ArrayRefParameter<"int64_t">:$bounds);
  let hasCustomAssemblyFormat = 1;
  let extraClassDeclaration = [{
    ::mlir::Attribute withBounds(::llvm::ArrayRef<int64_t> bounds) const;
  }];
}

//===----------------------------------------------------------------------===//
// Channels and groups of processes
//===----------------------------------------------------------------------===//

def Stablehlo_ChannelHandleAttr
    : Stablehlo_StructAttr<"ChannelHandle", "channel_handle"> {
  let summary = "a channel";
  let parameters = (ins "int64_t":$handle, "int64_t":$type);
}

def Stablehlo_SubAxisInfoAttr : Stablehlo_Attr<"SubAxisInfo", "sub_axis_info"> {
  let summary = "a factor of a mesh axis";
  let parameters = (ins "int64_t":$pre_size, "int64_t":$size);
  let assemblyFormat = "`(` $pre_size `)` `` $size";
}

def Stablehlo_AxisRefAttr : Stablehlo_StructAttr<"AxisRef", "axis_ref"> {
  let summary = "a mesh axis, or a factor of one";
  let parameters = (ins StringRefParameter<>:$name,
                        OptionalParameter<"SubAxisInfoAttr">:$sub_axis_info);
}

def Stablehlo_MeshAxisAttr : Stablehlo_StructAttr<"MeshAxis", "mesh_axis"> {
  let summary = "a named axis of a mesh";
  let parameters = (ins StringRefParameter<>:$name, "int64_t":$size);
}

def Stablehlo_MeshAttr : Stablehlo_Attr<"Mesh", "mesh"> {
  let summary = "a grid of devices";
  let parameters = (ins "::mlir::ArrayAttr":$axes,
      OptionalParameter<"::mlir::DenseIntElementsAttr">:$device_ids);
  let hasCustomAssemblyFormat = 1;
}

def Stablehlo_ReplicaGroupMeshAxesAttr
    : Stablehlo_StructAttr<"ReplicaGroupMeshAxes", "replica_group_mesh_axes"> {
  let summary = "the groups that span some axes of a mesh";
  let parameters = (ins "::mlir::Attribute":$mesh, "::mlir::ArrayAttr":$axes);
}

def Stablehlo_ReplicaGroupsAttr
    : AnyAttrOf<[I64ElementsAttr, Stablehlo_ReplicaGroupMeshAxesAttr],
                "a table of process ids, or axes of a mesh">;

#endif // SHAPEWRIGHT_DIALECT_STABLEHLOATTRS_TD
