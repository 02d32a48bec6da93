//===- Subgraphs.cpp - Runs of ops that become functions ------------------===//

#include "graph/Subgraphs.h"

#include "graph/Builder.h"
#include "transforms/rewrite/Functions.h"

#include "mlir/IR/Matchers.h"
#include "llvm/ADT/StringSet.h"

using namespace mlir;
using namespace shapewright;

/// A bound is an op that nothing else in a graph is. The closing one is named.
using BoundOp = UnrealizedConversionCastOp;
static constexpr llvm::StringLiteral kSubgraphName = "subgraph";

/// A function gets its own copy of a constant of at most this many elements.
static constexpr int64_t kMaxCopiedElements = 8;

static Operation *createBound(dsl::Builder &builder) {
  return BoundOp::create(builder.getOps(), builder.getLocation(), TypeRange(),
                         ValueRange());
}

void dsl::beginSubgraph(Builder &builder) { createBound(builder); }

void dsl::endSubgraph(Builder &builder, StringRef name) {
  createBound(builder)->setAttr(kSubgraphName,
                                builder.getOps().getStringAttr(name));
}

bool dsl::isSubgraphBound(Operation &op) { return isa<BoundOp>(op); }

namespace {
class Outliner {
public:
  explicit Outliner(func::FuncOp entry) : module(entry->getParentOp()) {
    takenNames.insert(entry.getName());
  }

  void outlineIn(Block &block);
  bool hasOutlined() const { return !variants.empty(); }

private:
  void outline(Operation *begin, Operation *end, StringRef name);
  func::FuncOp share(func::FuncOp function, StringRef name);

  ModuleOp module;
  llvm::StringSet<> takenNames;
  /// By name and hash.
  DenseMap<std::pair<StringRef, unsigned>, SmallVector<func::FuncOp, 1>>
      variants;
  llvm::StringMap<size_t> lastSuffixes;
};
} // namespace

static bool isSmallConstant(Value value) {
  return matchPattern(value, m_Constant()) &&
         cast<ShapedType>(value.getType()).getNumElements() <=
             kMaxCopiedElements;
}

/// Makes the function stand alone, and gives what a call must pass to it.
static SmallVector<Value> closeOver(func::FuncOp function) {
  Block &block = function.front();
  OpBuilder top = OpBuilder::atBlockBegin(&block);
  SmallVector<Value> arguments;
  DenseMap<Value, Value> inside;
  block.walk<WalkOrder::PreOrder>([&](Operation *op) {
    for (OpOperand &use : op->getOpOperands()) {
      Value value = use.get();
      if (function.getBody().isAncestor(value.getParentRegion()))
        continue;
      Value &own = inside[value];
      if (!own && isSmallConstant(value)) {
        own = top.clone(*value.getDefiningOp())->getResult(0);
      } else if (!own) {
        own = block.addArgument(value.getType(), function.getLoc());
        arguments.push_back(value);
      }
      use.set(own);
    }
  });
  return arguments;
}

/// An earlier function that is the same, or else this one, named and added.
func::FuncOp Outliner::share(func::FuncOp function, StringRef name) {
  SmallVector<func::FuncOp, 1> &known =
      variants[{name, rewrite::hashBody(function)}];
  for (func::FuncOp other : known) {
    if (OperationEquivalence::isRegionEquivalentTo(
            &function.getBody(), &other.getBody(),
            OperationEquivalence::IgnoreLocations)) {
      function.erase();
      return other;
    }
  }
  std::string unique = name.str();
  while (!takenNames.insert(unique).second)
    unique = (name + "_" + Twine(++lastSuffixes[name])).str();
  function.setName(unique);
  module.push_back(function);
  return known.emplace_back(function);
}

void Outliner::outline(Operation *begin, Operation *end, StringRef name) {
  if (begin->getNextNode() == end)
    return;
  OpBuilder ops(end);
  auto function =
      func::FuncOp::create(end->getLoc(), name, ops.getFunctionType({}, {}));
  function.setPrivate();
  Block &block = *function.addEntryBlock();
  block.getOperations().splice(block.end(), end->getBlock()->getOperations(),
                               std::next(begin->getIterator()),
                               end->getIterator());

  auto isOutside = [&](OpOperand &use) {
    return !function->isAncestor(use.getOwner());
  };
  SmallVector<Value> results;
  for (Operation &op : block)
    for (Value result : op.getResults())
      if (llvm::any_of(result.getUses(), isOutside))
        results.push_back(result);
  SmallVector<Value> arguments = closeOver(function);
  auto call = func::CallOp::create(ops, end->getLoc(), name,
                                   TypeRange(ValueRange(results)), arguments);
  for (auto [inner, outer] : llvm::zip_equal(results, call.getResults()))
    inner.replaceUsesWithIf(outer, isOutside);

  ops.setInsertionPointToEnd(&block);
  func::ReturnOp::create(ops, end->getLoc(), results);
  function.setType(call.getCalleeType());
  call.setCallee(share(function, name).getName());
}

void Outliner::outlineIn(Block &block) {
  SmallVector<Operation *> open;
  for (Operation &op : llvm::make_early_inc_range(block)) {
    for (Region &region : op.getRegions())
      outlineIn(region.front());
    if (!dsl::isSubgraphBound(op))
      continue;
    if (auto name = op.getAttrOfType<StringAttr>(kSubgraphName)) {
      outline(open.back(), &op, name);
      open.pop_back_val()->erase();
      op.erase();
    } else {
      open.push_back(&op);
    }
  }
}

bool dsl::outlineSubgraphs(func::FuncOp entry) {
  Outliner outliner(entry);
  outliner.outlineIn(entry.front());
  return outliner.hasOutlined();
}
