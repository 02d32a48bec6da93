//===- Collectives.cpp - Rules of collective ops --------------------------===//
//
// A module does not say how many processes run it, so the constraints that
// compare with that number are checked as far as the op alone allows. Each
// process holds other elements, so no rule here follows contents.
//
//===----------------------------------------------------------------------===//

#include "dialect/rules/Channels.h"
#include "dialect/rules/Declared.h"
#include "dialect/rules/ElementTypes.h"
#include "dialect/rules/Operands.h"
#include "dialect/rules/Regions.h"
#include "shapewright/dialect/Stablehlo.h"
#include "shapewright/rules/Axes.h"

#include "llvm/ADT/SmallSet.h"

using namespace mlir;
using namespace shapewright;
using namespace shapewright::stablehlo;
using rules::Shape;
using sym::Expr;

//===----------------------------------------------------------------------===//
// Groups of processes
//===----------------------------------------------------------------------===//

namespace {
/// What an op asks of its table of groups, beyond that no process is in two.
enum class Grouping : std::uint8_t {
  /// Every process is in a group, and the groups have one size.
  Even,
  /// Every process is in a group. Short rows are filled with -1.
  Uneven,
  /// As `Even`, but processes may be left out.
  Partial,
};

using Processes = llvm::SmallSet<int64_t, 16>;
} // namespace

static bool addProcess(RuleContext &ctx, Processes &processes, int64_t id,
                       const Twine &role) {
  ctx.check(id >= 0, "a process cannot have the number " + Twine(id));
  return ctx.check(processes.insert(id).second,
                   "process " + Twine(id) + " is named twice as " + role);
}

/// Gives the length of the rows, if the groups are spelt out.
static std::optional<int64_t> checkGroups(RuleContext &ctx, Attribute groups,
                                          Grouping grouping) {
  auto table = dyn_cast<DenseIntElementsAttr>(groups);
  if (!table ||
      !ctx.check(table.getType().getRank() == 2,
                 "the replica groups must be a table of rank 2") ||
      table.empty())
    return std::nullopt;
  Processes processes;
  for (int64_t id : table.getValues<int64_t>()) {
    bool isFiller =
        id == -1 && grouping == Grouping::Uneven && !table.isSplat();
    if (!isFiller && !addProcess(ctx, processes, id, "a member of a group"))
      return std::nullopt;
  }
  if (grouping != Grouping::Partial)
    for (int64_t id : llvm::seq(static_cast<int64_t>(processes.size())))
      ctx.check(processes.contains(id),
                "process " + Twine(id) + " is in no group");
  return table.getType().getDimSize(1);
}

/// `checkGroups` for an op that can number processes globally. Gives the number
/// of processes in a group, if the op alone says.
template <typename Op>
static std::optional<int64_t> checkGlobalGroups(RuleContext &ctx, Op op,
                                                Grouping grouping) {
  std::optional<int64_t> size =
      checkGroups(ctx, op.getReplicaGroups(), grouping);
  ChannelHandleAttr channel = op.getChannelHandleAttr();
  bool hasChannel = channel && channel.getHandle() > 0;
  if (!op.getUseGlobalDeviceIds())
    // With a channel, each group also spans all partitions.
    return hasChannel ? std::nullopt : size;
  ctx.check(hasChannel, "global device ids need a positive channel id");
  ctx.check(size || !isa<DenseIntElementsAttr>(op.getReplicaGroups()),
            "global device ids need at least one group");
  return size;
}

void stablehlo::checkSourceTargetPairs(RuleContext &ctx,
                                       DenseIntElementsAttr pairs) {
  ShapedType type = pairs.getType();
  if (!ctx.check(type.getRank() == 2 && type.getDimSize(1) == 2,
                 "the sources and targets must be a table of pairs"))
    return;
  Processes ends[2];
  for (auto [index, id] : llvm::enumerate(pairs.getValues<int64_t>()))
    if (!addProcess(ctx, ends[index % 2], id,
                    index % 2 == 0 ? "a source" : "a target"))
      return;
}

//===----------------------------------------------------------------------===//
// Ops that keep their shapes
//===----------------------------------------------------------------------===//

static bool checkResultPerOperand(RuleContext &ctx, ValueRange operands) {
  ctx.check(!operands.empty(), "needs at least one tensor to exchange");
  return checkNumResults(ctx, operands.size());
}

/// The element type that a collective's reducer gives for this operand.
static Type getReducedType(RuleContext &ctx, Region &reducer, Value operand) {
  SmallVector<Type, 2> types = checkReducer(ctx, reducer, operand);
  return types.empty() ? Type() : types.front();
}

static void keepShapes(RuleContext &ctx, ValueRange operands,
                       Region *reducer = nullptr) {
  if (!checkResultPerOperand(ctx, operands))
    return;
  for (auto [result, operand] : llvm::enumerate(operands))
    ctx.setResult(result, ctx.getShape(operand),
                  reducer ? getReducedType(ctx, *reducer, operand)
                          : ctx.getElementType(operand));
}

/// With a dynamic root, the last operand names one for each of the others.
static ValueRange dropRoots(RuleContext &ctx, ValueRange operands,
                            bool hasDynamicRoot) {
  if (!hasDynamicRoot || operands.empty())
    return operands;
  Value roots = operands.back();
  ctx.check(ctx.getElementType(roots).isSignlessInteger(32),
            "the roots must be of type i32");
  if (ctx.requireRank(roots, 1))
    ctx.requireEqual(ctx.getShape(roots).front(),
                     static_cast<int64_t>(operands.size()) - 1,
                     "there must be one root for each other operand");
  return operands.drop_back();
}

void AllReduceOp::inferShapes(RuleContext &ctx) {
  checkGlobalGroups(ctx, *this, Grouping::Uneven);   // C1 to C4
  keepShapes(ctx, getOperands(), &getComputation()); // C5 to C7
}

void CollectiveReduceOp::inferShapes(RuleContext &ctx) {
  checkGlobalGroups(ctx, *this, Grouping::Uneven);
  keepShapes(ctx, dropRoots(ctx, getOperands(), getHasDynamicRoot()),
             &getComputation());
}

void CollectiveBroadcastOp::inferShapes(RuleContext &ctx) {
  checkGroups(ctx, getReplicaGroups(), Grouping::Partial);             // C1, C2
  keepShapes(ctx, dropRoots(ctx, getOperands(), getHasDynamicRoot())); // C3
}

void CollectivePermuteOp::inferShapes(RuleContext &ctx) {
  checkSourceTargetPairs(ctx, getSourceTargetPairs()); // C1 to C4
  keepShapes(ctx, getOperand());                       // C5
}

// Deprecated, and not in the specification, so its groups are not checked.
void CrossReplicaSumOp::inferShapes(RuleContext &ctx) {
  keepShapes(ctx, getOperand());
}

static void inferProcessId(RuleContext &ctx) {
  ctx.setResult(
      0, {},
      IntegerType::get(ctx.getOp()->getContext(), 32, IntegerType::Unsigned));
}

void PartitionIdOp::inferShapes(RuleContext &ctx) { inferProcessId(ctx); }
void ReplicaIdOp::inferShapes(RuleContext &ctx) { inferProcessId(ctx); }

//===----------------------------------------------------------------------===//
// Ops that join or split an axis
//===----------------------------------------------------------------------===//

/// The specification allows an empty axis, but its readers refuse one.
static bool checkExchangedAxis(RuleContext &ctx, Value operand, int64_t axis,
                               const Twine &name) {
  if (!rules::checkAxis(ctx, axis, ctx.getRank(operand), name))
    return false;
  return ctx.requireAtLeast(ctx.getShape(operand)[axis], 1,
                            name + " cannot be an empty one");
}

/// For groups of an unknown size: the size that a result declares, if any.
static std::optional<int64_t> getDeclaredSize(Value result, int64_t axis) {
  auto type = cast<RankedTensorType>(result.getType());
  if (axis >= type.getRank() || type.isDynamicDim(axis))
    return std::nullopt;
  return type.getDimSize(axis);
}

static Expr split(RuleContext &ctx, Expr size, int64_t parts) {
  ctx.require(eq(mod(size, parts), 0),
              "the axis must split into " + Twine(parts) + " equal parts",
              size);
  return floorDiv(size, parts);
}

void AllGatherOp::inferShapes(RuleContext &ctx) {
  // C2 to C5
  std::optional<int64_t> count = checkGlobalGroups(ctx, *this, Grouping::Even);
  if (!checkResultPerOperand(ctx, getOperands()))
    return;
  int64_t axis = getAllGatherDim();
  for (auto [result, operand] : llvm::enumerate(getOperands())) {
    if (!checkExchangedAxis(ctx, operand, axis, "the gathered axis")) // C1
      return;
    // C6
    Shape shape(ctx.getShape(operand));
    Expr part = shape[axis];
    if (count) {
      shape[axis] = part * *count;
    } else if (auto whole = getDeclaredSize(getResult(result), axis)) {
      ctx.require(
          *whole == 0 ? eq(part, 0) : ge(part, 1) && eq(mod(*whole, part), 0),
          "the gathered axis must grow by a whole factor", {part, *whole});
      shape[axis] = *whole;
    } else {
      shape[axis] = ctx.makeDataSize(result, axis);
    }
    ctx.setResult(result, shape, ctx.getElementType(operand));
  }
}

void ReduceScatterOp::inferShapes(RuleContext &ctx) {
  // C3 to C6
  std::optional<int64_t> count = checkGlobalGroups(ctx, *this, Grouping::Even);
  int64_t axis = getScatterDimension();
  if (!checkExchangedAxis(ctx, getOperand(), axis, "the scattered axis")) // C2
    return;
  // C1, C8
  Shape shape(ctx.getShape(getOperand()));
  if (count) {
    shape[axis] = split(ctx, shape[axis], *count);
  } else if (auto part = getDeclaredSize(getResult(), axis)) {
    ctx.require(*part == 0 ? eq(shape[axis], 0)
                           : eq(mod(shape[axis], *part), 0),
                "the scattered axis must shrink by a whole factor",
                {shape[axis], *part});
    shape[axis] = *part;
  } else {
    ctx.markInexact();
    shape[axis] = ctx.makeDataSize(0, axis);
  }
  // C7, C9
  ctx.setResult(0, shape, getReducedType(ctx, getComputation(), getOperand()));
}

void AllToAllOp::inferShapes(RuleContext &ctx) {
  // C5 to C8
  int64_t count = getSplitCount();
  std::optional<int64_t> size =
      checkGroups(ctx, getReplicaGroups(), Grouping::Even);
  ctx.check(size.value_or(count) == count,
            "each group must have as many processes as the split count, " +
                Twine(count));
  if (!checkResultPerOperand(ctx, getOperands()))
    return;
  int64_t from = getSplitDimension(), to = getConcatDimension();
  for (auto [result, operand] : llvm::enumerate(getOperands())) {
    Shape shape(ctx.getShape(operand));
    rules::checkAxis(ctx, from, std::ssize(shape), "the split axis");     // C1
    if (!rules::checkAxis(ctx, to, std::ssize(shape), "the joined axis")) // C3
      return;
    // C2, C9
    shape[from] = split(ctx, shape[from], count);
    shape[to] *= count;
    ctx.setResult(result, shape, ctx.getElementType(operand));
  }
}

//===----------------------------------------------------------------------===//
// Asynchronous ops
//===----------------------------------------------------------------------===//

void AsyncStartOp::inferShapes(RuleContext &ctx) {
  Block &body = getBody().front();
  Operation *inner = &body.front(), *terminator = &body.back();
  // C1, C2
  ctx.check(inner->getNextNode() == terminator &&
                llvm::equal(terminator->getOperands(), inner->getResults()),
            "the body must be one op, and return its results");
  ctx.check(isa<AllGatherOp, AllReduceOp, AllToAllOp, CollectiveBroadcastOp,
                CollectivePermuteOp, CollectiveReduceOp, ReduceScatterOp,
                DynamicSliceOp, DynamicUpdateSliceOp, SliceOp>(inner),
            "only a collective or a slice can run asynchronously");
  // C3. The body takes the operands as arguments, or uses them directly.
  if (body.getNumArguments() != 0)
    checkTypes(ctx, body.getArgumentTypes(), getOperandTypes(),
               "the arguments of the body");
  else
    ctx.check(llvm::equal(inner->getOperands(), getOperands()),
              "the op in the body must take this op's operands");
  // C4
  if (!checkTypes(ctx, getType().getTypes(), terminator->getOperandTypes(),
                  "the types in the future"))
    return;
  ctx.evaluateRegion(getBody(),
                     llvm::map_to_vector<2>(getOperands(), [&](Value operand) {
                       return ctx.getInfo(operand);
                     }));
  keepEvaluatedRegion(ctx);
}

void AsyncDoneOp::inferShapes(RuleContext &ctx) {
  // C1
  ArrayRef<Type> types = getOperand().getType().getTypes();
  ctx.check(llvm::all_of(types, llvm::IsaPred<RankedTensorType>),
            "the future must hold ranked tensors");
  if (!checkNumResults(ctx, types.size()))
    return;
  // A future that goes straight from its start to here carries its sizes.
  auto start = getOperand().getDefiningOp<AsyncStartOp>();
  bool isDirect = start && start->hasOneUse() && !ctx.isVerifying();
  for (auto [result, type] : llvm::enumerate(types)) {
    if (!isDirect) {
      setResultFromType(ctx, result, type);
      continue;
    }
    Value yielded = start.getBody().front().back().getOperand(result);
    setBaselineResult(ctx, result, ctx.getShape(yielded),
                      ctx.getElementType(yielded));
  }
}
