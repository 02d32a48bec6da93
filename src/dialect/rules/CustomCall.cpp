//===- CustomCall.cpp - The rule of custom_call ---------------------------===//
//
// A custom call keeps its declared result types, unless its target is known or
// its attributes say where the sizes come from.
//
//===----------------------------------------------------------------------===//

#include "dialect/rules/CallTargets.h"
#include "dialect/rules/Operands.h"
#include "dialect/rules/Regions.h"
#include "shapewright/dialect/Stablehlo.h"

using namespace mlir;
using namespace shapewright;
using namespace shapewright::stablehlo;
using rules::ShapeRef;

static void checkBackendConfig(RuleContext &ctx, CustomCallOp call) {
  Attribute config = call.getBackendConfigAttr();
  if (!config)
    return;
  if (call.getApiVersion() == CustomCallApiVersion::API_VERSION_TYPED_FFI)
    ctx.check(isa<DictionaryAttr>(config),
              "backend_config must be a dictionary when api_version is 4");
  else
    ctx.check(isa<StringAttr>(config),
              "backend_config must be a string unless api_version is 4");
}

//===----------------------------------------------------------------------===//
// Layouts
//===----------------------------------------------------------------------===//

static void checkLayoutList(RuleContext &ctx, ArrayAttr layouts,
                            TypeRange types, const Twine &name) {
  if (!rules::checkLength(ctx, layouts.size(), types.size(), name))
    return;
  for (auto [layout, type] :
       llvm::zip_equal(layouts.getAsRange<DenseIntElementsAttr>(), types)) {
    ctx.check(!isa<TupleType>(type), name + " cannot describe a tuple");
    auto shaped = dyn_cast<ShapedType>(type);
    if (shaped && !shaped.hasRank())
      continue;
    int64_t rank = shaped ? shaped.getRank() : 0;
    ctx.check(layout.getType().getRank() == 1, "a layout must be a vector");
    if (rules::checkLength(ctx, layout.size(), rank, "a layout"))
      rules::checkAxes(ctx, llvm::to_vector<6>(layout.getValues<int64_t>()),
                       rank, "a layout");
  }
}

static void checkLayouts(RuleContext &ctx, CustomCallOp call) {
  ArrayAttr operands = call.getOperandLayoutsAttr(),
            results = call.getResultLayoutsAttr();
  if (!ctx.check(!operands == !results,
                 "operand_layouts and result_layouts must be given together") ||
      !operands)
    return;
  checkLayoutList(ctx, operands, call.getOperandTypes(), "operand_layouts");
  // A lone tuple stands for several results.
  TypeRange types = call.getResultTypes();
  if (types.size() == 1 && isa<TupleType>(types[0]))
    types = cast<TupleType>(types[0]).getTypes();
  checkLayoutList(ctx, results, types, "result_layouts");
}

//===----------------------------------------------------------------------===//
// Results
//===----------------------------------------------------------------------===//

/// The member of nested tuples at `path`, or null.
static Type getPart(Type type, ArrayRef<int64_t> path) {
  for (int64_t index : path) {
    auto tuple = dyn_cast<TupleType>(type);
    if (!tuple || index < 0 || index >= static_cast<int64_t>(tuple.size()))
      return {};
    type = tuple.getType(index);
  }
  return type;
}

/// A buffer that a call returns is one that it took, and it returns each once.
static void checkBuffers(RuleContext &ctx, CustomCallOp call,
                         ArrayRef<OutputOperandAliasAttr> aliases) {
  if (StringRef target = call.getCallTargetName();
      target == "CreateBuffer" || target == "Pin" || target == "Unpin")
    return;
  for (OpOperand &operand : call->getOpOperands())
    if (isa<BaseMemRefType>(operand.get().getType()))
      ctx.check(llvm::count_if(aliases,
                               [&](OutputOperandAliasAttr alias) {
                                 return alias.getOperandIndex() ==
                                        operand.getOperandNumber();
                               }) <= 1,
                "a buffer operand must be in at most one alias");
  for (OpResult result : call.getResults())
    if (isa<BaseMemRefType>(result.getType()))
      ctx.check(llvm::count_if(aliases,
                               [&](OutputOperandAliasAttr alias) {
                                 ArrayRef<int64_t> path =
                                     alias.getOutputTupleIndices();
                                 return path.empty() ||
                                        path.front() ==
                                            result.getResultNumber();
                               }) == 1,
                "a buffer result must be in exactly one alias");
}

namespace {
/// Collects what the attributes of a call say about its results.
class CallResults {
public:
  CallResults(RuleContext &ctx, CustomCallOp call)
      : ctx(ctx), call(call), results(call.getNumResults()) {}

  /// `indices_of_shape_operands` names an operand that holds each result's
  /// sizes.
  void readShapeOperands() {
    Attribute attribute = call->getDiscardableAttr("indices_of_shape_operands");
    if (!attribute ||
        llvm::any_of(call.getResultTypes(), llvm::IsaPred<TupleType>))
      return;
    auto indices = dyn_cast<DenseIntElementsAttr>(attribute);
    if (!ctx.check(
            indices && indices.getType().getRank() == 1 &&
                indices.size() == call.getNumResults(),
            "indices_of_shape_operands must list one operand for each result"))
      return;
    for (auto [result, index] : llvm::enumerate(indices)) {
      if (!ctx.check(
              index.ult(call.getNumOperands()),
              "indices_of_shape_operands names an operand that the call lacks"))
        return;
      if (isa<ShapedType>(call.getType(result)))
        results[result].shape =
            readShape(ctx, call.getOperand(index.getZExtValue()));
    }
  }

  /// A result that reuses an operand's memory has its type.
  void readAlias(OutputOperandAliasAttr alias) {
    int64_t index = alias.getOperandIndex();
    if (!ctx.check(0 <= index && index < call.getNumOperands(),
                   "an alias names operand " + Twine(index) +
                       ", which the call lacks"))
      return;
    Value operand = call.getOperand(index);
    Type source = getPart(operand.getType(), alias.getOperandTupleIndices());
    // Several results count as one tuple.
    bool isLone = call.getNumResults() == 1;
    ArrayRef<int64_t> path = alias.getOutputTupleIndices();
    Type target = getPart(
        isLone ? call.getType(0)
               : TupleType::get(call.getContext(), call.getResultTypes()),
        path);
    if (!ctx.check(source && target,
                   "an alias names a member that its tuple lacks"))
      return;

    if (path.size() != (isLone ? 0 : 1) || !isa<ShapedType>(source) ||
        !isa<ShapedType>(target)) {
      checkTypes(ctx, target, source, "a result that aliases an operand");
      return;
    }
    const ValueInfo *info = &ctx.getInfo(operand);
    for (int64_t member : alias.getOperandTupleIndices()) {
      if (member >= std::ssize(info->members))
        return;
      info = info->members[member];
    }
    ValueInfo &result = results[isLone ? 0 : path.front()];
    if (result.shape && info->shape)
      ctx.requireSameShape(
          *result.shape, *info->shape,
          "a result must have the shape of the operand that it aliases");
    result = {.shape = info->shape ? info->shape : result.shape,
              .elementType = info->elementType};
  }

  void apply() {
    for (auto [index, result] : llvm::enumerate(results))
      if (result.shape)
        ctx.setResult(index, *result.shape, result.elementType);
  }

private:
  RuleContext &ctx;
  CustomCallOp call;
  SmallVector<ValueInfo, 2> results;
};
} // namespace

static bool hasOpenSizes(const ValueInfo &info) {
  return !rules::isConstant(info.shape.value_or(ShapeRef())) ||
         llvm::any_of(info.members, [](const ValueInfo *member) {
           return hasOpenSizes(*member);
         });
}

void CustomCallOp::inferShapes(RuleContext &ctx) {
  checkBackendConfig(ctx, *this);
  checkLayouts(ctx, *this);
  CallResults results(ctx, *this);
  results.readShapeOperands();
  SmallVector<OutputOperandAliasAttr, 2> aliases;
  if (ArrayAttr listed = getOutputOperandAliasesAttr())
    llvm::append_range(aliases, listed.getAsRange<OutputOperandAliasAttr>());
  for (OutputOperandAliasAttr alias : aliases)
    results.readAlias(alias);
  checkBuffers(ctx, *this, aliases);
  if (ctx.hasFailed() || inferKnownTarget(ctx, *this))
    return;
  results.apply();
  // Nothing says which sizes the target takes.
  if (llvm::any_of(getInputs(), [&](Value input) {
        return hasOpenSizes(ctx.getInfo(input));
      }))
    ctx.markInexact();
}
