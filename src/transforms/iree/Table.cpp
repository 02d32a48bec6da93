//===- Table.cpp - Which op gets which treatment --------------------------===//

#include "transforms/iree/Table.h"

#include "shapewright/dialect/Chlo.h"
#include "shapewright/dialect/Sdy.h"
#include "shapewright/dialect/Stablehlo.h"
#include "transforms/iree/Families.h"
#include "transforms/iree/MlirDialects.h"

using namespace mlir;
using namespace shapewright;
using namespace shapewright::lowering;
using enum Treatment;

static constexpr StringLiteral kLoopNest = "`linalg.generic`";
static constexpr StringLiteral kReshape = "collapse and expand";
static constexpr StringLiteral kSlice = "`tensor.extract_slice`";
static constexpr StringLiteral kPad = "`tensor.pad`, or a strided insertion";
static constexpr StringLiteral kProduct = "a `linalg` contraction";
static constexpr StringLiteral kConvolution = "matrix products";
static constexpr StringLiteral kWindow = "a loop nest, or a scan";
static constexpr StringLiteral kSort = "a sorting network";
static constexpr StringLiteral kByRows = "a loop over rows";
static constexpr StringLiteral kReflections = "Householder's reflections";
static constexpr StringLiteral kRotations = "Jacobi's rotations";
static constexpr StringLiteral kPhilox = "the Philox generator";
static constexpr StringLiteral kIfDynamic =
    "`linalg.generic`, unless its sizes are static enough";
static constexpr StringLiteral kBuffers = "IREE takes tensors, not buffers";
static constexpr StringLiteral kDevices =
    "it talks to other devices or the host";

static constexpr TableRow kRows[] = {
    // Elementwise. Those that are not listed are found by their trait.
    {"stablehlo.clamp", Kept, keepElementwise},
    {"stablehlo.select", Kept, keepElementwise},
    {"stablehlo.constant", Kept},
    {"stablehlo.bitcast_convert", Rewritten, lowerBitcast,
     "shifts, if the width changes"},
    {"stablehlo.map", Rewritten, lowerMap, kLoopNest},
    {"stablehlo.reduce_precision", Rewritten, lowerReducePrecision,
     "bit operations"},
    {"chlo.constant", Rewritten, lowerConstant, "`stablehlo.constant`"},
    {"chlo.constant_like", Rewritten, lowerConstantLike, "`linalg.fill`"},
    {"chlo.mulhi", Rewritten, lowerHighProduct, kLoopNest},

    // Layout
    {"stablehlo.broadcast", RewrittenIfDynamic, lowerBroadcast, kLoopNest},
    {"stablehlo.broadcast_in_dim", RewrittenIfDynamic, lowerBroadcast,
     kLoopNest},
    {"stablehlo.concatenate", RewrittenIfDynamic, lowerConcatenate,
     "`tensor.concat`"},
    {"stablehlo.dynamic_broadcast_in_dim", Rewritten, lowerBroadcast,
     kLoopNest},
    {"stablehlo.dynamic_iota", Rewritten, lowerIota, kLoopNest},
    {"stablehlo.dynamic_pad", Rewritten, lowerPad, kPad},
    {"stablehlo.dynamic_reshape", Rewritten, lowerReshape, kReshape},
    {"stablehlo.dynamic_slice", Rewritten, lowerSlice, kSlice},
    {"stablehlo.dynamic_update_slice", Rewritten, lowerUpdateSlice,
     "`tensor.insert_slice`"},
    {"stablehlo.get_dimension_size", Rewritten, lowerDimensionSize,
     "`index` arithmetic"},
    {"stablehlo.iota", RewrittenIfDynamic, lowerIota, kLoopNest},
    {"stablehlo.pad", Rewritten, lowerPad, kPad},
    {"stablehlo.real_dynamic_slice", Rewritten, lowerSlice, kSlice},
    {"stablehlo.reshape", RewrittenIfDynamic, lowerReshape, kReshape},
    {"stablehlo.reverse", RewrittenIfDynamic, lowerReverse, kLoopNest},
    {"stablehlo.set_dimension_size", Rewritten, lowerResize, kSlice},
    {"stablehlo.slice", RewrittenIfDynamic, lowerSlice, kSlice},
    {"stablehlo.transpose", Kept, keepOp},

    // Indexing
    {"stablehlo.dynamic_gather", Rewritten, lowerGather, kLoopNest},
    {"stablehlo.gather", Rewritten, lowerGather, kLoopNest},
    {"stablehlo.scatter", Rewritten, lowerScatter, "IREE's scatter of rows"},
    {"stablehlo.torch_index_select", Rewritten, lowerIndexSelect, kLoopNest},

    // Products and reductions
    {"stablehlo.convolution", Rewritten, lowerConvolution, kConvolution},
    {"stablehlo.dot", Rewritten, lowerDot, kProduct},
    {"stablehlo.dot_general", Rewritten, lowerDot, kProduct},
    {"stablehlo.dynamic_conv", Rewritten, lowerConvolution, kConvolution},
    {"stablehlo.einsum", Rewritten, lowerEinsum, kProduct},
    {"stablehlo.unary_einsum", Rewritten, lowerEinsum, kProduct},
    {"chlo.ragged_dot", Rewritten, lowerRaggedDot,
     "a contraction with a masked copy for each group"},
    {"stablehlo.fft", Rewritten, lowerFft, "small matrix products"},
    {"stablehlo.reduce", Kept, keepReduce},
    {"stablehlo.reduce_window", Rewritten, lowerReduceWindow, kWindow},
    {"@stablehlo.dynamic_reduce_window", Rewritten, lowerReduceWindow, kWindow},
    {"stablehlo.select_and_scatter", Rewritten, lowerSelectAndScatter,
     "a loop nest and a scatter"},
    {"stablehlo.batch_norm_grad", Rewritten, lowerBatchNorm, kLoopNest},
    {"stablehlo.batch_norm_inference", Rewritten, lowerBatchNorm, kLoopNest},
    {"stablehlo.batch_norm_training", Rewritten, lowerBatchNorm, kLoopNest},

    // Sorting
    {"stablehlo.sort", Rewritten, lowerSort, kSort},
    {"chlo.top_k", Rewritten, lowerTopK, kSort},
    {"@mhlo.topk", Rewritten, lowerTopK, kSort},
    {"@stablehlo.dynamic_top_k", Rewritten, lowerTopK, kSort},
    {"@ApproxTopK", Rewritten, lowerApproximateTopK, kSort},
    {"@stablehlo.dynamic_approx_top_k", Rewritten, lowerApproximateTopK, kSort},

    // Linear algebra
    {"stablehlo.cholesky", Rewritten, lowerCholesky, kByRows},
    {"stablehlo.triangular_solve", Rewritten, lowerTriangularSolve, kByRows},
    {"@lapack_?getrf_ffi", Rewritten, lowerLapackLu, kByRows},
    {"@lapack_?potrf_ffi", Rewritten, lowerLapackCholesky, kByRows},
    {"@lapack_?trsm_ffi", Rewritten, lowerLapackSolve, kByRows},
    {"@lapack_?geqrf_ffi", Rewritten, lowerLapackQr, kReflections},
    {"@lapack_?orgqr_ffi", Rewritten, lowerLapackReflections, kReflections},
    {"@lapack_?ungqr_ffi", Rewritten, lowerLapackReflections, kReflections},
    {"@lapack_?gesdd_ffi", Rewritten, lowerLapackSingularValues, kRotations},
    {"@lapack_?heevd_ffi", Rewritten, lowerLapackEigenvalues, kRotations},
    {"@lapack_?syevd_ffi", Rewritten, lowerLapackEigenvalues, kRotations},

    // Random numbers
    {"stablehlo.rng_bit_generator", Rewritten, lowerRandomBits, kPhilox},
    {"@stablehlo.dynamic_rng_bit_generator", Rewritten, lowerRandomBits,
     kPhilox},
    {"stablehlo.rng", Refused, nullptr,
     "IREE has no source of randomness; use rng_bit_generator"},

    // Control flow
    {"stablehlo.case", Rewritten, lowerBranches, "`cf` branches"},
    {"stablehlo.if", Rewritten, lowerBranches, "`cf` branches"},
    {"stablehlo.while", Rewritten, lowerWhile, "`cf` branches"},
    {"stablehlo.after_all", Removed, drop},
    {"stablehlo.create_token", Removed, drop},
    {"stablehlo.optimization_barrier", Removed, forwardOperands},
    {"stablehlo.get_tuple_element", Kept},
    {"stablehlo.tuple", Kept},
    {"stablehlo.return", Kept},
    {"stablehlo.composite", Rewritten, refuseCall, "its decomposition"},
    {"func.call", Rewritten, refuseCall, "the callee's body"},
    {"func.return", Kept},
    {"@shape_assertion", Removed, drop},

    // Sharding and placement. Other `sdy` ops are found by their trait.
    {"sdy.constant", Rewritten, lowerConstant, "`stablehlo.constant`"},
    {"sdy.manual_computation", Rewritten, lowerComputation, "its body"},
    {"sdy.named_computation", Rewritten, lowerComputation, "its body"},
    {"sdy.mesh", Removed, drop},
    {"sdy.return", Removed, drop},
    {"sdy.sharding_group", Removed, drop},
    {"@Sharding", Removed, forwardOperands},
    {"@LayoutConstraint", Removed, forwardOperands},
    {"@MoveToDevice", Removed, forwardOperands},
    {"@MoveToHost", Removed, forwardOperands},
    {"@annotate_device_placement", Removed, forwardOperands},
    {"@xla.sdy.FuncResultSharding", Removed, forwardOperands},
    {"@xla.sdy.PropagationBarrier", Removed, forwardOperands},

    // What one device cannot do
    {"stablehlo.all_gather", Refused, nullptr, kDevices},
    {"stablehlo.all_reduce", Refused, nullptr, kDevices},
    {"stablehlo.all_to_all", Refused, nullptr, kDevices},
    {"stablehlo.async_done", Refused, nullptr, kDevices},
    {"stablehlo.async_start", Refused, nullptr, kDevices},
    {"stablehlo.collective_broadcast", Refused, nullptr, kDevices},
    {"stablehlo.collective_permute", Refused, nullptr, kDevices},
    {"stablehlo.collective_reduce", Refused, nullptr, kDevices},
    {"stablehlo.cross-replica-sum", Refused, nullptr, kDevices},
    {"stablehlo.infeed", Refused, nullptr, kDevices},
    {"stablehlo.outfeed", Refused, nullptr, kDevices},
    {"stablehlo.partition_id", Refused, nullptr, kDevices},
    {"stablehlo.recv", Refused, nullptr, kDevices},
    {"stablehlo.reduce_scatter", Refused, nullptr, kDevices},
    {"stablehlo.replica_id", Refused, nullptr, kDevices},
    {"stablehlo.send", Refused, nullptr, kDevices},
    {"stablehlo.custom_call", Refused, nullptr, "its target is not known"},

    // TOSA, where IREE needs static sizes. These decide for themselves.
    {"tosa.avg_pool2d", Rewritten, lowerTosaAveragePool, kIfDynamic},
    {"tosa.conv2d", Rewritten, lowerTosaConv, kIfDynamic},
    {"tosa.conv3d", Rewritten, lowerTosaConv, kIfDynamic},
    {"tosa.depthwise_conv2d", Rewritten, lowerTosaConv, kIfDynamic},
    {"tosa.pad", Rewritten, lowerTosaPad,
     "`tensor.pad`, unless its padding is constant"},
    {"tosa.resize", Rewritten, lowerTosaResize, kIfDynamic},
    {"tosa.scatter", Rewritten, lowerTosaScatter, "IREE's own scatter"},
    {"tosa.slice", Rewritten, lowerTosaSlice, kSlice},
    {"tosa.tile", Rewritten, lowerTosaTile, kIfDynamic},
    {"tosa.transpose_conv2d", Rewritten, lowerTosaTransposeConv, kIfDynamic},
    {"tosa.reshape", Rewritten, lowerReshape, kReshape},

    // Dialects that IREE reads
    {"affine.for", Rewritten, nullptr, "`scf.for`"},
    {"affine.if", Rewritten, nullptr, "`scf.if`"},
    {"affine.*", Kept},
    {"arith.*", Kept},
    {"cf.*", Kept},
    {"complex.*", Kept},
    {"flow.*", Kept},
    {"iree_linalg_ext.*", Kept},
    {"linalg.*", Kept},
    {"math.*", Kept},
    {"ml_program.*", Kept},
    {"scf.forall", Rewritten, nullptr, "`scf.for`"},
    {"scf.index_switch", Rewritten, nullptr, "`scf.if`"},
    {"scf.*", Kept},
    {"tensor.concat", Rewritten, lowerTensorConcat, "insertions"},
    {"tensor.gather", Rewritten, lowerTensorGather, kLoopNest},
    {"tensor.scatter", Rewritten, lowerTensorScatter, "IREE's own scatter"},
    {"tensor.*", Kept},
    {"tosa.*", Kept, keepTosa},
    {"util.*", Kept},

    // Dialects that it does not
    {"index.*", Rewritten, nullptr, "`arith`"},
    {"shape.*", Rewritten, nullptr, "`arith`, `tensor` and guards"},
    {"bufferization.alloc_tensor", Rewritten, nullptr, "`tensor.empty`"},
    {"bufferization.*", Refused, nullptr, kBuffers},
    {"memref.*", Refused, nullptr, kBuffers},
};

static constexpr TableRow kElementwise{{}, Kept, keepElementwise};
static constexpr TableRow kBroadcasting{
    {}, Rewritten, lowerBroadcasting, "broadcasts and the plain op"};
static constexpr TableRow kGeneralized{{}, Rewritten, nullptr, kLoopNest};
static constexpr TableRow kUntouched{{}, Kept};
static constexpr TableRow kIdentity{{}, Removed, forwardOperands};
static constexpr TableRow kUnknown{
    {}, Refused, nullptr, "no lowering is known"};

static const TableRow *findByName(StringRef name) {
  static const auto rows = [] {
    DenseMap<StringRef, const TableRow *> byName;
    for (const TableRow &row : kRows)
      byName[row.name] = &row;
    return byName;
  }();
  return rows.lookup(name);
}

static const TableRow &findByOp(OperationName name) {
  if (const TableRow *row = findByName(name.getStringRef()))
    return *row;
  if (name.hasTrait<stablehlo::Elementwise>())
    return kElementwise;
  if (name.hasTrait<chlo::Broadcasting>())
    return kBroadcasting;
  if (isNamedElementwise(name))
    return kGeneralized;
  if (name.hasTrait<sdy::Identity>())
    return kIdentity;
  const TableRow *row = findByName((name.getDialectNamespace() + ".*").str());
  return row ? *row : kUnknown;
}

std::string lowering::getTableKey(Operation *op) {
  if (auto call = dyn_cast<stablehlo::CustomCallOp>(op))
    return ("@" + call.getCallTargetName()).str();
  return op->getName().getStringRef().str();
}

const TableRow &lowering::findRow(Operation *op) {
  if (isOpaqueTosa(op))
    return kUntouched;
  if (isa<stablehlo::CustomCallOp>(op)) {
    std::string key = getTableKey(op);
    // The first letter of a LAPACK routine gives its element type.
    constexpr StringLiteral kLapack = "@lapack_";
    if (key.starts_with(kLapack) && key.size() > kLapack.size())
      key[kLapack.size()] = '?';
    if (const TableRow *row = findByName(key))
      return *row;
  }
  return findByOp(op->getName());
}

OpTreatment shapewright::getIreeTreatment(OperationName name) {
  const TableRow &row = findByOp(name);
  return {name.getStringRef(), row.treatment, row.note};
}

SmallVector<OpTreatment, 0> shapewright::getIreeTreatments() {
  return llvm::map_to_vector<0>(kRows, [](const TableRow &row) {
    return OpTreatment{row.name, row.treatment, row.note};
  });
}
