//===- Barriers.cpp - Hiding values from IREE's optimiser -----------------===//

#include "transforms/iree/Barriers.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/Dominance.h"

using namespace mlir;
using namespace shapewright;

Value lowering::createBarrier(OpBuilder &builder, Value value) {
  value.getContext()->allowUnregisteredDialects();
  return builder
      .create(OperationState(value.getLoc(), "util.optimization_barrier", value,
                             value.getType()))
      ->getResult(0);
}

// IREE 3.14 gives a block argument the register of a value passed to it, if
// that value's last use is the block's first op. Another arm then overwrites
// the value, so this can return %y twice:
//
//     cf.cond_br %c, ^arm, ^join(%x : i64)
//   ^arm:
//     cf.br ^join(%y : i64)
//   ^join(%r: i64):
//     return %r, %x : i64, i64
//
// The sizes of tensors travel that way too. So each such block begins with an
// op that uses none of them, and that IREE can neither move nor remove.
void lowering::protectJoins(FunctionOpInterface entry) {
  DominanceInfo dominance;
  Value holds;
  for (Block &block : entry.getFunctionBody()) {
    // What a loop's header uses stays alive throughout the loop.
    auto isForward = [&](Block *from) {
      return !dominance.dominates(&block, from);
    };
    if (llvm::count_if(block.getPredecessors(), isForward) < 2)
      continue;
    auto b = ImplicitLocOpBuilder::atBlockBegin(entry.getLoc(), &entry.front());
    if (!holds)
      holds =
          createBarrier(b, arith::ConstantOp::create(b, b.getBoolAttr(true)));
    b.setInsertionPointToStart(&block);
    cf::AssertOp::create(b, holds, "never fails");
  }
}

/// Whether the op's result is an element of a tensor, or one cast to `index`.
static bool readsData(Operation *op) {
  if (isa<arith::IndexCastOp, arith::IndexCastUIOp>(op))
    op = op->getOperand(0).getDefiningOp();
  return isa_and_present<tensor::ExtractOp>(op);
}

// IREE copies the reading into the kernel, and then cannot tell from outside
// how many workgroups that needs.
void lowering::protectSizesFromData(FunctionOpInterface entry) {
  SmallVector<Value> sizes;
  for (auto blank : entry.getFunctionBody().getOps<tensor::EmptyOp>())
    llvm::append_range(sizes, blank.getDynamicSizes());
  DenseSet<Operation *> seen;
  while (!sizes.empty()) {
    Value size = sizes.pop_back_val();
    Operation *op = size.getDefiningOp();
    if (!op || !seen.insert(op).second)
      continue;
    if (readsData(op)) {
      OpBuilder builder(op->getContext());
      builder.setInsertionPointAfter(op);
      Value hidden = createBarrier(builder, size);
      size.replaceAllUsesExcept(hidden, hidden.getDefiningOp());
    } else if (isa_and_present<arith::ArithDialect>(op->getDialect())) {
      llvm::append_range(sizes, op->getOperands());
    }
  }
}
