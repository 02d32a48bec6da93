//===- StablehloDistributedOps.td - Collectives, tokens and I/O -*- tablegen -*-===//

#ifndef SHAPEWRIGHT_DIALECT_STABLEHLODISTRIBUTEDOPS_TD
#define SHAPEWRIGHT_DIALECT_STABLEHLODISTRIBUTEDOPS_TD

include "shapewright/dialect/StablehloAttrs.td"

//===----------------------------------------------------------------------===//
// Collectives
//
// Other processes wait for these, so they are not pure.
//===----------------------------------------------------------------------===//

defvar Channel = (ins OptionalAttr<Stablehlo_ChannelHandleAttr>:$channel_handle);
defvar Groups = !con((ins Stablehlo_ReplicaGroupsAttr:$replica_groups), Channel);
defvar GlobalGroups = !con(Groups, (ins UnitAttr:$use_global_device_ids));

class Stablehlo_CollectiveOp<string mnemonic, dag attributes>
    : Stablehlo_Op<mnemonic> {
  let arguments = !con((ins Variadic<HLO_Tensor>:$operands), attributes);
  let results = (outs Variadic<HLO_Tensor>);
}

def Stablehlo_AllGatherOp : Stablehlo_CollectiveOp<"all_gather",
    !con((ins HLO_AxisAttr:$all_gather_dim), GlobalGroups)>;

def Stablehlo_AllReduceOp : Stablehlo_CollectiveOp<"all_reduce", GlobalGroups> {
  let regions = (region HLO_Region:$computation);
}

def Stablehlo_AllToAllOp : Stablehlo_CollectiveOp<"all_to_all",
    !con((ins HLO_AxisAttr:$split_dimension, HLO_AxisAttr:$concat_dimension,
              HLO_CountAttr:$split_count), Groups)>;

def Stablehlo_CollectiveBroadcastOp
    : Stablehlo_CollectiveOp<"collective_broadcast",
                             !con(Groups, (ins UnitAttr:$has_dynamic_root))>;

def Stablehlo_CollectiveReduceOp : Stablehlo_CollectiveOp<"collective_reduce",
    !con(GlobalGroups, (ins UnitAttr:$has_dynamic_root))> {
  let regions = (region HLO_Region:$computation);
}

def Stablehlo_CollectivePermuteOp : Stablehlo_Op<"collective_permute"> {
  let arguments = !con((ins HLO_Tensor:$operand,
                            I64ElementsAttr:$source_target_pairs), Channel);
  let results = (outs HLO_Tensor:$result);
}

def Stablehlo_ReduceScatterOp : Stablehlo_Op<"reduce_scatter"> {
  let arguments = !con((ins HLO_Tensor:$operand,
                            HLO_AxisAttr:$scatter_dimension), GlobalGroups);
  let results = (outs HLO_Tensor:$result);
  let regions = (region HLO_Region:$computation);
}

def Stablehlo_CrossReplicaSumOp : Stablehlo_Op<"cross-replica-sum"> {
  let arguments = (ins HLO_Tensor:$operand, I64ElementsAttr:$replica_groups);
  let results = (outs HLO_Tensor:$result);
}

class Stablehlo_NullaryOp<string mnemonic, Type type>
    : Stablehlo_Op<mnemonic, [Pure]> {
  let results = (outs type:$result);
  let assemblyFormat = "attr-dict `:` qualified(type($result))";
}

def Stablehlo_PartitionIdOp : Stablehlo_NullaryOp<"partition_id", HLO_Tensor>;
def Stablehlo_ReplicaIdOp : Stablehlo_NullaryOp<"replica_id", HLO_Tensor>;

//===----------------------------------------------------------------------===//
// Asynchronous ops
//===----------------------------------------------------------------------===//

def Stablehlo_AsyncStartOp : Stablehlo_Op<"async_start"> {
  let arguments = (ins Variadic<HLO_AnyTensor>:$operands);
  let results = (outs Stablehlo_Future:$result);
  let regions = (region HLO_Region:$body);
}

def Stablehlo_AsyncDoneOp : Stablehlo_Op<"async_done"> {
  let arguments = (ins Stablehlo_Future:$operand);
  let results = (outs Variadic<HLO_AnyTensor>);
}

//===----------------------------------------------------------------------===//
// Tokens and I/O
//===----------------------------------------------------------------------===//

def Stablehlo_CreateTokenOp
    : Stablehlo_NullaryOp<"create_token", Stablehlo_Token>;

def Stablehlo_AfterAllOp : Stablehlo_Op<"after_all", [Pure]> {
  let arguments = (ins Variadic<Stablehlo_Token>:$inputs);
  let results = (outs Stablehlo_Token:$result);
  let hasCustomAssemblyFormat = 1;
}

def Stablehlo_InfeedOp : Stablehlo_Op<"infeed"> {
  let arguments = (ins Stablehlo_Token:$token,
      OptionalAttr<StrAttr>:$infeed_config, OptionalAttr<ArrayAttr>:$layout);
  let results = (outs Variadic<HLO_TensorOrToken>);
}

def Stablehlo_OutfeedOp : Stablehlo_Op<"outfeed"> {
  let arguments = (ins Variadic<HLO_AnyTensor>:$inputs, Stablehlo_Token:$token,
                       OptionalAttr<StrAttr>:$outfeed_config);
  let results = (outs Stablehlo_Token:$result);
}

defvar Transfer = (ins Stablehlo_Token:$token,
    Stablehlo_ChannelHandleAttr:$channel_handle, HLO_FlagAttr:$is_host_transfer,
    OptionalAttr<I64ElementsAttr>:$source_target_pairs);

def Stablehlo_SendOp : Stablehlo_Op<"send"> {
  let arguments = !con((ins Variadic<HLO_AnyTensor>:$inputs), Transfer);
  let results = (outs Stablehlo_Token:$result);
}

def Stablehlo_RecvOp : Stablehlo_Op<"recv"> {
  let arguments = Transfer;
  let results = (outs Variadic<HLO_TensorOrToken>);
}

#endif // SHAPEWRIGHT_DIALECT_STABLEHLODISTRIBUTEDOPS_TD
