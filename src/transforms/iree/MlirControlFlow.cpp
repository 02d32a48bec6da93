//===- MlirControlFlow.cpp - Every loop and choice as scf.for or scf.if ---===//
//
// Those two, and `scf.while`, are the ones that lowering turns into branches.
// IREE loses track of the sizes of tensors that pass through any other.
//
//===----------------------------------------------------------------------===//

#include "transforms/iree/MlirDialects.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/IntegerSet.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace shapewright;
using arith::CmpIPredicate;

using Values = SmallVector<Value>;

/// Moves the ops of `body` to the insertion point, but for its terminator.
static void moveBody(OpBuilder &b, Block &body, ValueRange arguments = {}) {
  for (auto [old, given] : llvm::zip_equal(body.getArguments(), arguments))
    old.replaceAllUsesWith(given);
  b.getInsertionBlock()->getOperations().splice(
      b.getInsertionPoint(), body.getOperations(), body.begin(),
      body.back().getIterator());
}

/// `moveBody` for a region that may be empty. Returns what it yields.
static Values takeYields(OpBuilder &b, Region &region,
                         ValueRange arguments = {}) {
  if (region.empty())
    return {};
  moveBody(b, region.front(), arguments);
  return region.front().back().getOperands();
}

/// An `scf.if` with the results of `op`. `emitArm` is told which arm it fills.
static Values choose(ImplicitLocOpBuilder &b, Operation *op, Value condition,
                     function_ref<Values(bool)> emitArm) {
  auto choice = scf::IfOp::create(b, op->getResultTypes(), condition,
                                  /*addThenBlock=*/true, /*addElseBlock=*/true);
  OpBuilder::InsertionGuard guard(b);
  for (bool holds : {true, false}) {
    b.setInsertionPointToStart(holds ? choice.thenBlock() : choice.elseBlock());
    scf::YieldOp::create(b, emitArm(holds));
  }
  return choice.getResults();
}

static Values respell(ImplicitLocOpBuilder &b, affine::AffineForOp op) {
  Value lower = affine::AffineMaxOp::create(b, op.getLowerBoundMap(),
                                            op.getLowerBoundOperands());
  Value upper = affine::AffineMinOp::create(b, op.getUpperBoundMap(),
                                            op.getUpperBoundOperands());
  Value step = arith::ConstantIndexOp::create(b, op.getStepAsInt());
  auto emitBody = [&](OpBuilder &inner, Location, Value, ValueRange) {
    ValueRange arguments = inner.getInsertionBlock()->getArguments();
    scf::YieldOp::create(inner, op.getLoc(),
                         takeYields(inner, op.getRegion(), arguments));
  };
  return scf::ForOp::create(b, lower, upper, step, op.getInits(), emitBody)
      .getResults();
}

static Values respell(ImplicitLocOpBuilder &b, affine::AffineIfOp op) {
  IntegerSet set = op.getIntegerSet();
  Value zero = arith::ConstantIndexOp::create(b, 0);
  Value inside = arith::ConstantOp::create(b, b.getBoolAttr(true));
  for (auto [constraint, isEquality] :
       llvm::zip_equal(set.getConstraints(), set.getEqFlags())) {
    Value slack = affine::AffineApplyOp::create(
        b, AffineMap::get(set.getNumDims(), set.getNumSymbols(), constraint),
        op->getOperands());
    Value holds = arith::CmpIOp::create(
        b, isEquality ? CmpIPredicate::eq : CmpIPredicate::sge, slack, zero);
    inside = arith::AndIOp::create(b, inside, holds);
  }
  return choose(b, op, inside, [&](bool holds) {
    return takeYields(b, holds ? op.getThenRegion() : op.getElseRegion());
  });
}

static Values respell(ImplicitLocOpBuilder &b, scf::IndexSwitchOp op,
                      size_t first = 0) {
  if (first == op.getNumCases())
    return takeYields(b, op.getDefaultRegion());
  Value matches = arith::CmpIOp::create(
      b, CmpIPredicate::eq, op.getArg(),
      arith::ConstantIndexOp::create(b, op.getCases()[first]));
  return choose(b, op, matches, [&](bool holds) {
    return holds ? takeYields(b, op.getCaseRegions()[first])
                 : respell(b, op, first + 1);
  });
}

/// The iterations run one after another, each inserting into what the last
/// left.
static Values respell(ImplicitLocOpBuilder &b, scf::ForallOp op) {
  auto emitBody = [&](OpBuilder &inner, Location, ValueRange counters,
                      ValueRange carried) {
    moveBody(inner, *op.getBody(),
             llvm::to_vector(llvm::concat<Value>(counters, carried)));
    scf::ValueVector next(carried);
    for (auto part : op.getTerminator()
                         .getRegion()
                         .getOps<tensor::ParallelInsertSliceOp>()) {
      Value &whole =
          next[llvm::find(carried, part.getDest()) - carried.begin()];
      whole = tensor::InsertSliceOp::create(
          inner, part.getLoc(), part.getSource(), whole, part.getMixedOffsets(),
          part.getMixedSizes(), part.getMixedStrides());
    }
    return next;
  };
  Values lower = op.getLowerBound(b), upper = op.getUpperBound(b);
  return scf::buildLoopNest(b, op.getLoc(), lower, upper, op.getStep(b),
                            op.getOutputs(), emitBody)
      .results;
}

/// IREE gives the result the sizes of one operand, whichever is picked.
static bool picksAmongSizes(arith::SelectOp op) {
  auto type = dyn_cast<TensorType>(op.getType());
  return type && !type.hasStaticShape() &&
         !isa<ShapedType>(op.getCondition().getType());
}

static Values respell(ImplicitLocOpBuilder &b, arith::SelectOp op) {
  return choose(b, op, op.getCondition(), [&](bool holds) {
    return Values{holds ? op.getTrueValue() : op.getFalseValue()};
  });
}

void lowering::respellControlFlow(FunctionOpInterface entry) {
  entry->walk([](Operation *op) {
    auto replace = [](auto old) {
      old->getContext()
          ->template loadDialect<arith::ArithDialect, scf::SCFDialect>();
      ImplicitLocOpBuilder b(old.getLoc(), old);
      old->replaceAllUsesWith(respell(b, old));
      old.erase();
    };
    llvm::TypeSwitch<Operation *>(op)
        .Case<affine::AffineForOp, affine::AffineIfOp, scf::ForallOp,
              scf::IndexSwitchOp>(replace)
        .Case([&](arith::SelectOp select) {
          if (picksAmongSizes(select))
            replace(select);
        });
  });
}
