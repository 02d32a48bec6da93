//===- Sdy.td - The sdy dialect ----------------------------*- tablegen -*-===//

#ifndef SHAPEWRIGHT_DIALECT_SDY_TD
#define SHAPEWRIGHT_DIALECT_SDY_TD

include "mlir/IR/BuiltinAttributeInterfaces.td"
include "mlir/IR/SymbolInterfaces.td"
include "shapewright/dialect/Base.td"

def Sdy_Dialect : Dialect {
  let name = "sdy";
  let cppNamespace = "::shapewright::sdy";
  let summary = "How tensors are spread over a mesh of devices";
  let extraClassDeclaration = [{
    ::mlir::Attribute parseAttribute(::mlir::DialectAsmParser &parser,
                                     ::mlir::Type type) const override;
    void printAttribute(::mlir::Attribute attr,
                        ::mlir::DialectAsmPrinter &printer) const override;
    ::llvm::unique_function<void(::mlir::Operation *, ::mlir::OpAsmPrinter &)>
    getOperationPrinter(::mlir::Operation *op) const override;

  private:
    void addAllAttributes();

  public:
  }];
}

//===----------------------------------------------------------------------===//
// Attributes
//===----------------------------------------------------------------------===//

class Sdy_Attr<string name, string attrMnemonic, string attrSummary, dag fields>
    : AttrDef<Sdy_Dialect, name> {
  let mnemonic = attrMnemonic;
  let summary = attrSummary;
  let parameters = fields;
  let hasCustomAssemblyFormat = 1;
}

def Sdy_AxisRefs : ArrayRefParameter<"AxisRefAttr">;

// "x"=2
def Sdy_MeshAxisAttr : Sdy_Attr<"MeshAxis", "mesh_axis", "a named axis",
    (ins StringRefParameter<>:$name, "int64_t":$size)>;

// <["x"=2, "y"=2], device_ids=[3, 2, 1, 0]>
def Sdy_MeshAttr : Sdy_Attr<"Mesh", "mesh", "a grid of devices",
    (ins ArrayRefParameter<"MeshAxisAttr">:$axes,
         ArrayRefParameter<"int64_t">:$deviceIds)>;

// "x", for which both sizes are 0, or its factor "x":(preSize)size
def Sdy_AxisRefAttr : Sdy_Attr<"AxisRef", "axis_ref", "a mesh axis",
    (ins StringRefParameter<>:$name, "int64_t":$preSize, "int64_t":$size)>;

// {"x", ?}p1
def Sdy_DimensionShardingAttr : Sdy_Attr<"DimensionSharding",
    "dimension_sharding", "the mesh axes that split one axis of a tensor",
    (ins Sdy_AxisRefs:$axes, "bool":$isClosed,
         "std::optional<int64_t>":$priority)>;

// <@mesh, [{"x"}, {}], replicated={"y"}, unreduced={"z"}>
def Sdy_TensorShardingAttr : Sdy_Attr<"TensorSharding", "sharding", "a sharding",
    (ins "::mlir::Attribute":$meshOrRef,
         ArrayRefParameter<"DimensionShardingAttr">:$dimShardings,
         Sdy_AxisRefs:$replicatedAxes, Sdy_AxisRefs:$unreducedAxes)>;

// <[<@mesh, [{"x"}]>, <@mesh, []>]>
def Sdy_TensorShardingPerValueAttr : Sdy_Attr<"TensorShardingPerValue",
    "sharding_per_value", "a list of shardings",
    (ins ArrayRefParameter<"TensorShardingAttr">:$shardings)>;

// {"x", "y"}
def Sdy_ManualAxesAttr : Sdy_Attr<"ManualAxes", "manual_axes",
    "a set of whole mesh axes", (ins Sdy_AxisRefs:$value)>;
def Sdy_AxisRefListAttr : Sdy_Attr<"AxisRefList", "axis_ref_list",
    "a list of mesh axes", (ins Sdy_AxisRefs:$value)>;

// [{"x"}, {}]
def Sdy_ListOfAxisRefListsAttr : Sdy_Attr<"ListOfAxisRefLists",
    "list_of_axis_ref_lists", "a list of lists of mesh axes",
    (ins ArrayRefParameter<"AxisRefListAttr">:$value)>;

// {"x"}: 0->1
def Sdy_AllToAllParamAttr : Sdy_Attr<"AllToAllParam", "all_to_all_param",
    "mesh axes that move between two axes of a tensor",
    (ins Sdy_AxisRefs:$axes, "int64_t":$srcDim, "int64_t":$tgtDim)>;

// [{"x"}: 0->1]
def Sdy_AllToAllParamListAttr : Sdy_Attr<"AllToAllParamList",
    "all_to_all_param_list", "a list of moves of mesh axes",
    (ins ArrayRefParameter<"AllToAllParamAttr">:$value)>;

// Only a partitioner reads this, so it is kept as text.
def Sdy_OpShardingRuleAttr : AttrDef<Sdy_Dialect, "OpShardingRule"> {
  let attrName = "sdy.op_sharding_rule";
  let summary = "how shardings pass through an op";
  let parameters = (ins StringRefParameter<>:$text);
}

def Sdy_PropagationDirection : HLO_Enum<"PropagationDirection", "a direction",
    Sdy_Dialect.cppNamespace, ["NONE", "FORWARD", "BACKWARD", "BOTH"]> {
  let genSpecializedAttr = 1;
}

//===----------------------------------------------------------------------===//
// Ops that give their operand back, spread in another way
//===----------------------------------------------------------------------===//

def Sdy_Identity : NativeOpTrait<"Identity"> {
  let cppNamespace = Sdy_Dialect.cppNamespace;
}

class Sdy_Op<string mnemonic, list<Trait> traits = []>
    : Op<Sdy_Dialect, mnemonic, traits # [HasRule]>;

class Sdy_IdentityOp<string mnemonic, dag operandAndAttrs, string head,
                     list<Trait> traits = [Pure]>
    : Sdy_Op<mnemonic, traits # [Sdy_Identity]> {
  let arguments = operandAndAttrs;
  let results = (outs HLO_TensorOrToken:$result);
  let assemblyFormat = head # " attr-dict `:` custom<SameType>(type($" #
      !getdagname(operandAndAttrs, 0) # "), type($result))";
  let extraClassDefinition = [{
    void $cppClass::inferShapes(::shapewright::RuleContext &ctx) {
      inferIdentity(*this, ctx);
    }
  }];
}

// Not pure: even unused, it constrains its operand.
def Sdy_ShardingConstraintOp : Sdy_IdentityOp<"sharding_constraint",
    (ins HLO_TensorOrToken:$input, Sdy_TensorShardingAttr:$sharding),
    "$input $sharding", []>;

def Sdy_ReshardOp : Sdy_IdentityOp<"reshard",
    (ins HLO_TensorOrToken:$input, Sdy_TensorShardingAttr:$sharding),
    "$input $sharding">;

def Sdy_DataFlowEdgeOp : Sdy_IdentityOp<"data_flow_edge",
    (ins HLO_TensorOrToken:$input,
         OptionalAttr<Sdy_TensorShardingAttr>:$sharding),
    "$input (`sharding` `` `=` `` $sharding^)?", []>;

def Sdy_FuncDataFlowEdgeOp : Sdy_IdentityOp<"func_data_flow_edge",
    (ins HLO_TensorOrToken:$operand), "$operand", []>;

def Sdy_PropagationBarrierOp : Sdy_IdentityOp<"propagation_barrier",
    (ins HLO_TensorOrToken:$input, Sdy_PropagationDirection:$allowed_direction),
    "$input `allowed_direction` `` `=` `` $allowed_direction">;

// `axes` is the attribute, if any, that is written before the operand.
class Sdy_CollectiveOp<string mnemonic, dag axes = (ins)>
    : Sdy_IdentityOp<mnemonic,
          !con((ins HLO_AnyTensor:$tensor), axes,
               (ins Sdy_TensorShardingAttr:$out_sharding)),
          !if(!empty(axes), "", "$" # !getdagname(axes, 0)) #
              " $tensor `out_sharding` `` `=` `` $out_sharding">;

def Sdy_AllGatherOp : Sdy_CollectiveOp<"all_gather",
    (ins Sdy_ListOfAxisRefListsAttr:$gathering_axes)>;
def Sdy_AllReduceOp : Sdy_CollectiveOp<"all_reduce",
    (ins Sdy_AxisRefListAttr:$reduction_axes)>;
def Sdy_AllSliceOp : Sdy_CollectiveOp<"all_slice",
    (ins Sdy_ListOfAxisRefListsAttr:$slicing_axes)>;
def Sdy_AllToAllOp : Sdy_CollectiveOp<"all_to_all",
    (ins Sdy_AllToAllParamListAttr:$params)>;
def Sdy_CollectivePermuteOp : Sdy_CollectiveOp<"collective_permute">;
def Sdy_ReduceScatterOp : Sdy_CollectiveOp<"reduce_scatter",
    (ins Sdy_ListOfAxisRefListsAttr:$reduce_scatter_axes)>;
def Sdy_ReplicatedToUnreducedOp : Sdy_CollectiveOp<"replicated_to_unreduced",
    (ins Sdy_AxisRefListAttr:$axes)>;
def Sdy_ShardedToUnreducedOp : Sdy_CollectiveOp<"sharded_to_unreduced",
    (ins Sdy_ListOfAxisRefListsAttr:$axes)>;

//===----------------------------------------------------------------------===//
// Other ops
//===----------------------------------------------------------------------===//

def Sdy_MeshOp : Sdy_Op<"mesh", [Symbol]> {
  let arguments = (ins SymbolNameAttr:$sym_name, Sdy_MeshAttr:$mesh);
  let assemblyFormat = "$sym_name `=` $mesh attr-dict";
}

def Sdy_ConstantOp : Sdy_Op<"constant", [Pure]>, PartialSyntax {
  let arguments = (ins ElementsAttr:$value);
  let results = (outs HLO_AnyTensor:$output);
  let extraClassDeclaration = parseDeclaration;
}

def Sdy_ShardingGroupOp : Sdy_Op<"sharding_group"> {
  let arguments = (ins HLO_AnyTensor:$input, HLO_I64Attr:$group_id);
  let assemblyFormat =
      "$input `group_id` `` `=` `` $group_id attr-dict `:` type($input)";
}

def Sdy_ReturnOp : Op<Sdy_Dialect, "return", [Pure, Terminator]> {
  let arguments = (ins Variadic<AnyType>:$results);
  let assemblyFormat = "attr-dict ($results^ `:` type($results))?";
}

class Sdy_ComputationOp<string mnemonic>
    : Sdy_Op<mnemonic, [IsolatedFromAbove, RecursiveMemoryEffects]> {
  let results = (outs Variadic<HLO_Value>);
  let regions = (region Region<
      CPred<"::shapewright::sdy::isReturningBlock($_self)">,
      "one block that ends in 'sdy.return'">:$body);
}

// The body sees one device's part of each tensor.
def Sdy_ManualComputationOp : Sdy_ComputationOp<"manual_computation"> {
  let arguments = (ins Variadic<HLO_TensorOrToken>:$tensors,
      Sdy_TensorShardingPerValueAttr:$in_shardings,
      Sdy_TensorShardingPerValueAttr:$out_shardings,
      Sdy_ManualAxesAttr:$manual_axes);
  let assemblyFormat = [{
    `(` $tensors `)`
    `in_shardings` `` `=` `` custom<Shardings>($in_shardings)
    `out_shardings` `` `=` `` custom<Shardings>($out_shardings)
    `manual_axes` `` `=` `` $manual_axes custom<Body>($body)
    attr-dict `:` functional-type($tensors, results)
  }];
}

def Sdy_NamedComputationOp : Sdy_ComputationOp<"named_computation"> {
  let arguments = (ins StrAttr:$name, Variadic<HLO_Value>:$operands,
      OptionalAttr<Sdy_TensorShardingPerValueAttr>:$in_shardings,
      OptionalAttr<Sdy_TensorShardingPerValueAttr>:$out_shardings);
  let assemblyFormat = [{
    `<` $name `>` `` `(` $operands `)`
    (`in_shardings` `` `=` `` custom<Shardings>($in_shardings)^)?
    (`out_shardings` `` `=` `` custom<Shardings>($out_shardings)^)?
    custom<Body>($body) attr-dict `:` functional-type($operands, results)
  }];
}

#endif // SHAPEWRIGHT_DIALECT_SDY_TD
