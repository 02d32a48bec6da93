//===- Grids.cpp - Walking a body that runs at each point of a grid -------===//
//
// The body is walked once, with a symbol for each counter. What it requires
// must hold at every point. Where that is linear in the counters, it is enough
// that it holds at the corners, which makes it a condition on the grid's sizes.
//
//===----------------------------------------------------------------------===//

#include "analysis/Recurrence.h"
#include "analysis/Walker.h"

using namespace mlir;
using namespace shapewright;
using rules::ShapeRef;
using sym::Cond;
using sym::Expr;

namespace {
struct Counter {
  sym::Symbol symbol;
  Expr first, last;
};
} // namespace

static Cond isNotEmpty(const Grid &grid) {
  Cond runs = Cond::always();
  for (const Grid::Axis &axis : grid.axes)
    runs = runs && lt(axis.lower, axis.upper);
  return runs;
}

/// Each further counter may double the length of a condition.
static constexpr size_t kMaxCountersInCondition = 4;

/// `cond` at the corners, and whether that says all.
static std::pair<Cond, bool> atCorners(Cond cond, ArrayRef<Counter> counters) {
  bool suffices = true;
  size_t numMentioned = 0;
  for (const Counter &counter : counters) {
    if (!mentions(cond, counter.symbol))
      continue;
    if (++numMentioned > kMaxCountersInCondition)
      return {Cond::always(), false};
    suffices &= isConvex(cond, counter.symbol);
    cond = replace(cond, counter.symbol, counter.first) &&
           replace(cond, counter.symbol, counter.last);
  }
  return {cond, suffices};
}

LogicalResult Walker::walkGrid(Operation *op, const Grid &grid) {
  Scope scope = openScope();
  SmallVector<Counter> counters;
  bool reachable = true;
  for (const auto &[value, lower, upper, step] : grid.axes) {
    reachable &= !lt(lower, upper).isNever();
    if (!value)
      continue;
    Expr counter = makeElement(value, 0, sym::Sign::Any);
    define(value, {.shape = ShapeRef(),
                   .contents = keep(ShapeRef(counter)),
                   .elementType = value.getType(),
                   .provenance = Provenance::Data});
    Expr last = lower + floorDiv(upper - lower - 1, step) * step;
    counters.push_back({counter.getSymbol().value(), lower, last});
    reachable = reachable &&
                ledger.assume(ge(counter, lower) && lt(counter, upper), op);
  }
  unsigned firstInner = context.getNumSymbols();

  auto walkBody = [&] {
    Block::BlockArgListType arguments = grid.body->getArguments();
    for (auto [argument, value] :
         llvm::zip(arguments.take_back(grid.arguments.size()), grid.arguments))
      if (!bindArgument(op, argument, lookup(value)))
        return failure();
    for (BlockArgument argument : arguments.drop_back(grid.arguments.size()))
      if (llvm::none_of(grid.axes, [&](const Grid::Axis &axis) {
            return axis.counter == argument;
          }))
        define(argument, fromType(argument, sym::SymbolKind::Data));
    return walkRegion(*grid.body);
  };
  bool legal = reachable && succeeded(walkBody());
  std::vector<Requirement> inner = closeScope(scope);
  regionsWalked = op;
  if (!reachable)
    skippedRegions.insert(grid.body);
  if (!reachable || (legal && inner.empty()))
    return success();

  Cond runs = facts.simplify(isNotEmpty(grid));
  if (!legal)
    return success(forbid(grid.body->front(), runs));
  for (const Requirement &requirement : inner) {
    std::pair<Cond, bool> corners = {Cond::always(), false};
    if (isOlderThan(requirement.condition, firstInner))
      corners = atCorners(requirement.condition, counters);
    if (!readmit(requirement, !runs || corners.first) ||
        (!corners.second &&
         !readmit(requirement, !runs || requirement.condition)))
      return failure();
  }
  return success();
}
