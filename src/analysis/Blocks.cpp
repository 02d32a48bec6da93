//===- Blocks.cpp - Walking a region of several blocks --------------------===//
//
// Blocks are walked in reverse post-order, each as the arm of a conditional is:
// under the condition for it to be entered, which is that one of its edges is
// taken. Its arguments join what those edges pass.
//
// The block that a cycle returns to stands for any iteration, so the integers
// that it takes are unknowns, and the way out depends on data. Its shapes are
// hoped to stay as they came in. If one does not, it becomes an unknown too,
// and the region is walked again.
//
//===----------------------------------------------------------------------===//

#include "analysis/Join.h"
#include "analysis/Walker.h"

#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/IR/Dominance.h"
#include "mlir/IR/RegionGraphTraits.h"
#include "llvm/ADT/PostOrderIterator.h"

using namespace mlir;
using namespace shapewright;
using rules::ShapeRef;
using sym::Cond;
using sym::Expr;
using sym::SymbolKind;

namespace shapewright {

class BlockWalk {
public:
  /// `changing` holds the arguments whose shapes are known to change.
  BlockWalk(Walker &walker, Region &region, DenseSet<Value> &changing)
      : walker(walker), region(region), changing(changing),
        op(region.getParentOp()), firstInner(walker.context.getNumSymbols()) {}

  LogicalResult run();
  /// Adds to `changing`, and returns whether the walk stands.
  bool checkHopes();

private:
  std::optional<Expr> readSelector(Operation *terminator);
  SmallVector<Cond> getEdgeConditions(Operation *terminator);
  void leave(Block &block, Cond entered);
  Cond getEntryCondition(Block &block);
  LogicalResult enter(Block &block);
  LogicalResult visit(Block &block);
  void joinReturns();

  Walker &walker;
  Region &region;
  DenseSet<Value> &changing;
  Operation *op;
  unsigned firstInner;
  DominanceInfo dominance;
  /// Of all branch conditions so far.
  Provenance provenance = Provenance::Constants;
  /// The blocks that can be reached and have not been visited.
  DenseSet<Block *> ahead;
  /// The edges into each block. One that passes values unseen has no yields.
  DenseMap<Block *, SmallVector<Outcome, 2>> edges;
  SmallVector<std::pair<BlockArgument, ShapeRef>> hopes;
  SmallVector<Outcome, 2> returns;
  bool returnsAreKnown = true;
};

} // namespace shapewright

std::optional<Expr> BlockWalk::readSelector(Operation *terminator) {
  if (!isa<cf::CondBranchOp, cf::SwitchOp>(terminator))
    return std::nullopt;
  const ValueInfo &info = walker.lookupWithContents(terminator->getOperand(0));
  provenance = std::max(provenance, info.provenance);
  if (!info.contents)
    return std::nullopt;
  // Arithmetic on data may wrap, so it cannot rule an edge out.
  Expr selector = walker.facts.simplify(info.contents->front());
  if (selector.isConstant() && info.provenance == Provenance::Data)
    return std::nullopt;
  return selector;
}

SmallVector<Cond> BlockWalk::getEdgeConditions(Operation *terminator) {
  int64_t count = terminator->getNumSuccessors();
  if (count == 1)
    return {Cond::always()};
  std::optional<Expr> selector = readSelector(terminator);
  SmallVector<Cond> conds;
  if (!selector) {
    Expr choice = walker.symbols.makeFresh(
        SymbolKind::Data, sym::Sign::NonNegative, {.op = terminator});
    for (int64_t edge = 0; edge < count; ++edge)
      conds.push_back(eq(min(choice, count - 1), edge));
  } else if (auto cases = dyn_cast<cf::SwitchOp>(terminator)) {
    // The default comes first, and of two equal cases the earlier wins.
    conds.push_back(Cond::always());
    for (const APInt &bits : cases.getCaseValuesAttr().getValues<APInt>()) {
      Cond matches =
          eq(*selector, bits.getBitWidth() == 1 ? int64_t(bits.getBoolValue())
                                                : bits.getSExtValue());
      conds.push_back(conds.front() && matches);
      conds.front() = conds.front() && !matches;
    }
  } else {
    conds = {isTrue(*selector), !isTrue(*selector)};
  }
  return conds;
}

void BlockWalk::leave(Block &block, Cond entered) {
  if (block.empty())
    return;
  Operation *terminator = &block.back();
  auto pass = [&](Cond taken, ValueRange values) {
    return Outcome{taken, llvm::map_to_vector(values, [&](Value value) {
                     return &walker.lookup(value);
                   })};
  };
  if (terminator->getNumSuccessors() == 0) {
    returnsAreKnown &= terminator->hasTrait<OpTrait::ReturnLike>();
    returns.push_back(pass(entered, terminator->getOperands()));
    return;
  }
  auto branch = dyn_cast<BranchOpInterface>(terminator);
  for (auto [edge, taken] : llvm::enumerate(getEdgeConditions(terminator))) {
    ValueRange values;
    if (branch && !branch.getSuccessorOperands(edge).getProducedOperandCount())
      values = branch.getSuccessorOperands(edge).getForwardedOperands();
    if (Cond both = walker.facts.simplify(entered && taken); !both.isNever())
      edges[terminator->getSuccessor(edge)].push_back(pass(both, values));
  }
}

Cond BlockWalk::getEntryCondition(Block &block) {
  Cond entered = Cond::never();
  for (const Outcome &edge : edges[&block])
    entered = entered || edge.taken;
  // A cycle with two ways in may reach the block though no edge so far does.
  for (Block *from : block.getPredecessors())
    if (ahead.contains(from) && !dominance.dominates(&block, from))
      entered = entered || walker.makeUnknownCondition(op);
  return walker.facts.simplify(entered);
}

LogicalResult BlockWalk::enter(Block &block) {
  ArrayRef<Outcome> incoming = edges[&block];
  bool isInCycle = llvm::any_of(block.getPredecessors(), [&](Block *from) {
    return ahead.contains(from);
  });
  bool isKnown =
      !incoming.empty() && llvm::all_of(incoming, [&](const Outcome &edge) {
        return edge.yields.size() == block.getNumArguments();
      });
  Join join(walker, incoming, firstInner, provenance);
  for (auto [position, argument] : llvm::enumerate(block.getArguments())) {
    if (!isKnown || changing.contains(argument)) {
      walker.define(argument, walker.fromType(argument, SymbolKind::Data));
      continue;
    }
    ValueInfo info = incoming.size() == 1 ? *incoming.front().yields[position]
                                          : join.join(position, argument);
    if (isInCycle) {
      info = {.shape = info.shape, .elementType = info.elementType};
      if (info.shape && !info.shape->empty())
        hopes.emplace_back(argument, *info.shape);
    }
    if (!walker.bindArgument(op, argument, info))
      return failure();
  }
  return walker.walkBlock(block);
}

bool BlockWalk::checkHopes() {
  size_t numChanging = changing.size();
  for (auto [argument, hoped] : hopes) {
    for (const Outcome &edge : edges[argument.getOwner()]) {
      unsigned position = argument.getArgNumber();
      ShapeRef passed = position < edge.yields.size()
                            ? edge.yields[position]->shape.value_or(ShapeRef())
                            : ShapeRef();
      if (!llvm::equal(passed, hoped, [&](Expr lhs, Expr rhs) {
            return walker.facts.proves(!edge.taken || eq(lhs, rhs));
          }))
        changing.insert(argument);
    }
  }
  return changing.size() == numChanging;
}

LogicalResult BlockWalk::visit(Block &block) {
  Cond entered = getEntryCondition(block);
  if (entered.isAlways()) {
    if (failed(enter(block)))
      return failure();
    leave(block, entered);
    return success();
  }

  Walker::Scope scope = walker.openScope();
  bool reachable = !entered.isNever() && walker.ledger.assume(entered, op);
  bool legal = reachable && succeeded(enter(block));
  std::vector<Requirement> inner = walker.closeScope(scope);
  if (!legal)
    return success(!reachable || walker.forbid(block, entered));
  for (const Requirement &requirement : inner)
    if (!walker.readmit(requirement, !entered || requirement.condition))
      return failure();
  leave(block, entered);
  return success();
}

void BlockWalk::joinReturns() {
  if (!returnsAreKnown || returns.empty() ||
      !llvm::all_equal(llvm::map_range(
          returns, [](const Outcome &exit) { return exit.yields.size(); })))
    return;
  SmallVector<const ValueInfo *> yields = returns.front().yields;
  Join join(walker, returns, firstInner, provenance);
  // No one value holds a joined result, so its sizes cannot be read.
  auto makeSize = [&](unsigned) -> Expr {
    return walker.symbols.makeFresh(SymbolKind::Data, sym::Sign::NonNegative,
                                    {.op = op});
  };
  if (returns.size() > 1)
    for (auto [position, yield] : llvm::enumerate(yields)) {
      ValueInfo joined = join.join(position, makeSize);
      joined.elementType = yield->elementType;
      yield = walker.keep(joined);
    }
  walker.joinedYields[&region] = std::move(yields);
}

LogicalResult BlockWalk::run() {
  llvm::ReversePostOrderTraversal<Block *> order(&region.front());
  ahead.insert(std::next(order.begin()), order.end());
  leave(region.front(), Cond::always());
  for (Block *block : llvm::drop_begin(order)) {
    if (failed(visit(*block)))
      return failure();
    ahead.erase(block);
  }
  joinReturns();
  return success();
}

LogicalResult Walker::walkLaterBlocks(Region &region) {
  // Blocks that are unreachable, or fail, are still verified.
  skippedRegions.insert(&region);
  DenseSet<Value> changing;
  while (true) {
    joinedYields.erase(&region);
    BlockWalk walk(*this, region, changing);
    Scope scope = openScope();
    LogicalResult walked = walk.run();
    bool stands = walk.checkHopes();
    std::vector<Requirement> inner = closeScope(scope);
    if (stands)
      return success(succeeded(walked) &&
                     llvm::all_of(inner, [&](const Requirement &requirement) {
                       return readmit(requirement, requirement.condition);
                     }));
    heldError.reset();
    warnings.erase(&region);
  }
}
