//===- Sdy.cpp - Rules of sdy's ops ---------------------------------------===//

#include "dialect/rules/Sdy.h"
#include "dialect/rules/Declared.h"
#include "dialect/rules/Operands.h"
#include "dialect/rules/Regions.h"
#include "shapewright/dialect/Sdy.h"

#include "llvm/ADT/StringSet.h"

using namespace mlir;
using namespace shapewright;
using namespace shapewright::sdy;
using rules::Shape;
using rules::ShapeRef;
using sym::Expr;

//===----------------------------------------------------------------------===//
// Shardings
//===----------------------------------------------------------------------===//

static MeshAttr findMesh(RuleContext &ctx, TensorShardingAttr sharding) {
  auto name = dyn_cast<FlatSymbolRefAttr>(sharding.getMeshOrRef());
  if (!name)
    return cast<MeshAttr>(sharding.getMeshOrRef());
  auto op = SymbolTable::lookupNearestSymbolFrom<MeshOp>(ctx.getOp(), name);
  MeshAttr mesh = op ? op.getMeshAttr() : nullptr;
  ctx.check(mesh != nullptr, "there is no mesh @" + name.getValue());
  return mesh;
}

/// The number of devices along a mesh axis, or along the factor of it.
static int64_t getSize(RuleContext &ctx, MeshAttr mesh, AxisRefAttr axis) {
  const auto *whole = llvm::find_if(mesh.getAxes(), [&](MeshAxisAttr other) {
    return other.getName() == axis.getName();
  });
  if (!ctx.check(whole != mesh.getAxes().end(),
                 "the mesh has no axis \"" + axis.getName() + "\""))
    return 1;
  if (axis.getSize() == 0)
    return whole->getSize();
  ctx.check(whole->getSize() % axis.getPreSize() == 0 &&
                whole->getSize() / axis.getPreSize() % axis.getSize() == 0,
            "a part of the axis \"" + axis.getName() + "\" must divide it");
  return axis.getSize();
}

/// Checks the sharding of a value of this rank. Gives, for each of its axes,
/// the number of parts into which the mesh axes in `manual` cut it.
static Shape checkSharding(RuleContext &ctx, TensorShardingAttr sharding,
                           size_t rank, ArrayRef<AxisRefAttr> manual = {}) {
  Shape parts(rank, 1);
  MeshAttr mesh = findMesh(ctx, sharding);
  ArrayRef<DimensionShardingAttr> axes = sharding.getDimShardings();
  // A mesh without axes holds the whole value on one device.
  if (!mesh || (mesh.getAxes().empty() && axes.empty()) ||
      !ctx.check(axes.size() == rank, "a sharding of " + Twine(axes.size()) +
                                          " axes cannot apply to rank " +
                                          Twine(rank)))
    return parts;

  llvm::SmallDenseSet<AxisRefAttr> used;
  auto use = [&](AxisRefAttr axis) {
    ctx.check(used.insert(axis).second,
              "a sharding uses the axis \"" + axis.getName() + "\" twice");
    return getSize(ctx, mesh, axis);
  };
  for (auto [count, cuts] : llvm::zip_equal(parts, axes)) {
    for (AxisRefAttr axis : cuts.getAxes()) {
      int64_t size = use(axis);
      if (llvm::any_of(manual, [&](AxisRefAttr whole) {
            return whole.getName() == axis.getName();
          }))
        count *= size;
    }
  }
  llvm::for_each(sharding.getReplicatedAxes(), use);
  llvm::for_each(sharding.getUnreducedAxes(), use);
  return parts;
}

/// A token has none.
static size_t getRank(const ValueInfo &info) {
  return info.shape.value_or(ShapeRef()).size();
}

static size_t getRank(Type type) {
  auto tensor = dyn_cast<RankedTensorType>(type);
  return tensor ? tensor.getRank() : 0;
}

static bool checkOneEach(RuleContext &ctx, TensorShardingPerValueAttr shardings,
                         size_t count, const Twine &noun) {
  return ctx.check(shardings.getShardings().size() == count,
                   "there must be one sharding for each " + noun);
}

//===----------------------------------------------------------------------===//
// Ops without a body
//===----------------------------------------------------------------------===//

void sdy::inferIdentity(Operation *op, RuleContext &ctx) {
  const ValueInfo &info = ctx.getInfo(op->getOperand(0));
  for (StringRef name : {"sharding", "out_sharding"})
    if (auto sharding = op->getAttrOfType<TensorShardingAttr>(name))
      checkSharding(ctx, sharding, getRank(info));
  ctx.forward(0, info);
}

void MeshOp::inferShapes(RuleContext &ctx) {
  llvm::StringSet<> names;
  Expr numDevices = 1;
  for (MeshAxisAttr axis : getMesh().getAxes()) {
    ctx.check(names.insert(axis.getName()).second,
              "the mesh has two axes \"" + axis.getName() + "\"");
    numDevices *= axis.getSize();
  }
  ArrayRef<int64_t> devices = getMesh().getDeviceIds();
  ctx.check(devices.empty() || numDevices == std::ssize(devices),
            "the mesh must list one device for each of its points");
}

void ConstantOp::inferShapes(RuleContext &ctx) {
  ctx.setConstant(0, getValue());
}

// It only asks that some values be sharded alike.
void ShardingGroupOp::inferShapes(RuleContext &) {}

//===----------------------------------------------------------------------===//
// Ops with a body
//===----------------------------------------------------------------------===//

static void checkShardings(RuleContext &ctx,
                           TensorShardingPerValueAttr shardings,
                           TypeRange types, const Twine &noun) {
  if (shardings && checkOneEach(ctx, shardings, types.size(), noun))
    for (auto [sharding, type] : llvm::zip(shardings.getShardings(), types))
      checkSharding(ctx, sharding, getRank(type));
}

void NamedComputationOp::inferShapes(RuleContext &ctx) {
  auto [arguments, yields] = stablehlo::getSignature(ctx, getBody());
  checkShardings(ctx, getInShardingsAttr(), arguments, "operand");
  checkShardings(ctx, getOutShardingsAttr(), yields, "result");
  ctx.check(arguments.size() == getNumOperands(),
            "the body must take one argument for each operand");
  stablehlo::checkNumResults(ctx, yields.size());
  // The analysis compares the types as it passes the values.
  if (ctx.isVerifying()) {
    stablehlo::checkTypes(ctx, arguments, getOperandTypes(),
                          "the arguments of the body");
    stablehlo::checkTypes(ctx, getResultTypes(), yields, "the results");
  }
  ctx.inferBranches(Branch{&getBody(), sym::Cond::always(), getOperands()});
}

/// One device's part of a value, whose shape is kept in `storage`.
static ValueInfo getPart(RuleContext &ctx, const ValueInfo &whole,
                         ShapeRef counts, Shape &storage) {
  if (!whole.shape || llvm::all_of(counts, [](Expr n) { return n == 1; }))
    return whole;
  for (auto [size, count] : llvm::zip_equal(*whole.shape, counts)) {
    ctx.require(eq(mod(size, count), 0),
                "a size must be a multiple of the number of devices that "
                "share it",
                {size, count});
    storage.push_back(floorDiv(size, count));
  }
  return {.shape = ShapeRef(storage), .elementType = whole.elementType};
}

void ManualComputationOp::inferShapes(RuleContext &ctx) {
  auto [argumentTypes, yieldTypes] = stablehlo::getSignature(ctx, getBody());
  ctx.check(argumentTypes.size() == getNumOperands(),
            "the body must take one argument for each operand");
  stablehlo::checkNumResults(ctx, yieldTypes.size());
  checkOneEach(ctx, getInShardings(), getNumOperands(), "operand");
  if (!checkOneEach(ctx, getOutShardings(), getNumResults(), "result"))
    return;

  ArrayRef<AxisRefAttr> manual = getManualAxes().getValue();
  SmallVector<Shape> storage(getNumOperands());
  SmallVector<ValueInfo> arguments;
  for (auto [index, sharding] :
       llvm::enumerate(getInShardings().getShardings())) {
    const ValueInfo &whole = ctx.getInfo(getOperand(index));
    Shape counts = checkSharding(ctx, sharding, getRank(whole), manual);
    arguments.push_back(getPart(ctx, whole, counts, storage[index]));
    if (!stablehlo::requireDeclared(ctx, arguments.back(), argumentTypes[index],
                                    "argument " + Twine(index) +
                                        " of the body"))
      return;
  }

  SmallVector<ValueInfo, 2> yields = ctx.evaluateRegion(getBody(), arguments);
  stablehlo::keepEvaluatedRegion(ctx);
  for (unsigned result : llvm::seq(getNumResults())) {
    auto type = dyn_cast<RankedTensorType>(yieldTypes[result]);
    if (!type) {
      ctx.setElementType(result, yieldTypes[result]);
      continue;
    }
    Shape counts = checkSharding(ctx, getOutShardings().getShardings()[result],
                                 type.getRank(), manual);
    ShapeRef part =
        yields.empty() ? ShapeRef() : yields[result].shape.value_or(ShapeRef());
    Shape shape;
    for (auto [axis, size, count] : llvm::enumerate(type.getShape(), counts))
      shape.push_back(ShapedType::isStatic(size) ? size * count
                      : part.size() == counts.size()
                          ? part[axis] * count
                          : ctx.makeDataSize(result, axis));
    ctx.setResult(result, shape, type.getElementType());
  }
}
