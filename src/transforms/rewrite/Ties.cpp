//===- Ties.cpp - Values that must share one type -------------------------===//

#include "transforms/rewrite/Ties.h"

#include "shapewright/dialect/Stablehlo.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Shape/IR/Shape.h"
#include "mlir/Dialect/Tosa/IR/TosaOps.h"

using namespace mlir;
using namespace shapewright;
using namespace shapewright::rewrite;

namespace {
/// Appends `count` ties. What they hand along comes last in every list: after
/// a counter, a bound or a predicate.
class TieBuilder {
public:
  TieBuilder(Ties &ties, size_t count) : ties(ties), count(count) {
    ties.resize(ties.size() + count);
  }

  TieBuilder &through(ValueRange values) {
    for (auto [tie, value] : llvm::zip(getOwn(), values.take_back(count)))
      tie.values.push_back(value);
    return *this;
  }
  TieBuilder &fromOperands(Operation *op) { return from(op, &Tie::inputs); }
  TieBuilder &fromYields(Region &region) {
    return region.empty() ? *this : from(&region.front().back(), &Tie::yields);
  }

private:
  MutableArrayRef<Tie> getOwn() {
    return MutableArrayRef(ties).take_back(count);
  }
  TieBuilder &from(Operation *op, SmallVector<OpOperand *, 1> Tie::*list) {
    for (auto [tie, operand] :
         llvm::zip(getOwn(), op->getOpOperands().take_back(count)))
      (tie.*list).push_back(&operand);
    return *this;
  }

  Ties &ties;
  size_t count;
};
} // namespace

static void tieArms(Operation *op, Ties &ties) {
  TieBuilder results(ties, op->getNumResults());
  results.through(op->getResults());
  for (Region &region : op->getRegions())
    results.fromYields(region);
  if (!isa<tosa::IfOp>(op))
    return;
  TieBuilder(ties, op->getRegion(0).getNumArguments())
      .fromOperands(op)
      .through(op->getRegion(0).getArguments())
      .through(op->getRegion(1).getArguments());
}

static void tieWhile(scf::WhileOp loop, Ties &ties) {
  TieBuilder(ties, loop.getNumOperands())
      .fromOperands(loop)
      .fromYields(loop.getAfter())
      .through(loop.getBeforeArguments());
  TieBuilder(ties, loop.getNumResults())
      .fromYields(loop.getBefore())
      .through(loop.getAfterArguments())
      .through(loop.getResults());
}

/// The body is the last region, and every region takes the carried values.
static void tieLoop(Operation *op, Ties &ties) {
  TieBuilder carried(ties, op->getNumResults());
  carried.fromOperands(op).through(op->getResults());
  carried.fromYields(op->getRegions().back());
  for (Region &region : op->getRegions())
    carried.through(region.getArguments());
}

std::optional<Ties> rewrite::findTies(Operation *op) {
  if (op->getNumRegions() == 0 ||
      llvm::any_of(op->getRegions(), [](Region &region) {
        return !region.empty() && !region.hasOneBlock();
      }))
    return std::nullopt;
  Ties ties;
  if (auto loop = dyn_cast<scf::WhileOp>(op))
    tieWhile(loop, ties);
  else if (isa<affine::AffineForOp, scf::ForOp, scf::ForallOp,
               stablehlo::WhileOp, tosa::WhileOp>(op))
    tieLoop(op, ties);
  else if (isa<affine::AffineIfOp, memref::AllocaScopeOp, scf::ExecuteRegionOp,
               scf::IfOp, scf::IndexSwitchOp, shape::AssumingOp,
               stablehlo::CaseOp, stablehlo::IfOp, tosa::IfOp>(op))
    tieArms(op, ties);
  else
    return std::nullopt;
  return ties;
}
