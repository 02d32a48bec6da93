//===- Barriers.cpp - Hiding values from IREE's optimiser -----------------===//

#include "transforms/iree/Barriers.h"

#include "shapewright/dialect/Stablehlo.h"
#include "transforms/iree/ScalarBuilder.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Complex/IR/Complex.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/Dominance.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/Transforms/RegionUtils.h"

using namespace mlir;
using namespace shapewright;

static constexpr StringLiteral kBarrier = "util.optimization_barrier";

Value lowering::createBarrier(OpBuilder &builder, Value value) {
  value.getContext()->allowUnregisteredDialects();
  return builder
      .create(OperationState(value.getLoc(), kBarrier, value, value.getType()))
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
//
// IREE also turns two arms that are empty or alike into a `select` of their
// tensors, which it takes to have one shape. So the way into one arm has such
// an op too, unlike any other.
void lowering::protectJoins(FunctionOpInterface entry) {
  DominanceInfo dominance;
  SmallVector<Block *> guarded;
  SmallVector<cf::CondBranchOp> forks;
  for (Block &block : entry.getFunctionBody()) {
    // What a loop's header uses stays alive throughout the loop.
    auto isForward = [&](Block *from) {
      return !dominance.dominates(&block, from);
    };
    if (llvm::count_if(block.getPredecessors(), isForward) >= 2)
      guarded.push_back(&block);
    auto fork = dyn_cast<cf::CondBranchOp>(block.back());
    if (fork && llvm::all_of(block.getPredecessors(), isForward))
      forks.push_back(fork);
  }
  if (guarded.empty() && forks.empty())
    return;

  auto b = ImplicitLocOpBuilder::atBlockBegin(entry.getLoc(), &entry.front());
  Value holds =
      createBarrier(b, arith::ConstantOp::create(b, b.getBoolAttr(true)));
  for (cf::CondBranchOp fork : forks) {
    guarded.push_back(
        b.createBlock(fork->getBlock()->getParent(),
                      std::next(fork->getBlock()->getIterator())));
    cf::BranchOp::create(b, fork.getTrueDest(), fork.getTrueDestOperands());
    fork.getTrueDestOperandsMutable().clear();
    fork->setSuccessor(guarded.back(), 0);
  }
  for (auto [number, block] : llvm::enumerate(guarded)) {
    b.setInsertionPointToStart(block);
    cf::AssertOp::create(b, holds, "never fails: " + std::to_string(number));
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

/// Whether IREE needs a kernel to fill a tensor with this.
static bool isWide(Value scalar) {
  Type type = scalar.getType();
  return isa<ComplexType>(type) ||
         (type.isIntOrFloat() && type.getIntOrFloatBitWidth() == 64 &&
          !matchPattern(scalar, m_Zero()));
}

/// The same number, which IREE cannot tell from any other.
static Value disguise(ImplicitLocOpBuilder &b, Value scalar) {
  if (!isa<ComplexType>(scalar.getType()))
    return lowering::createBarrier(b, scalar);
  Value re = disguise(b, b.createOrFold<complex::ReOp>(scalar));
  return complex::CreateOp::create(b, scalar.getType(), re,
                                   b.createOrFold<complex::ImOp>(scalar));
}

// IREE 3.14 merges two such kernels that are alike, even after it has decided
// that each result is to be overwritten in place.
void lowering::protectWideFills(FunctionOpInterface entry) {
  Region &body = entry.getFunctionBody();
  for (auto pad : body.getOps<tensor::PadOp>()) {
    ImplicitLocOpBuilder b(pad.getLoc(), pad);
    OpOperand &filler = pad.getBody()->back().getOpOperand(0);
    if (isWide(filler.get()) &&
        filler.get().getParentRegion() != &pad.getRegion())
      filler.set(disguise(b, filler.get()));
  }
  for (auto fill : llvm::to_vector(body.getOps<linalg::FillOp>())) {
    if (!isWide(fill.value()))
      continue;
    for (OpOperand &use : llvm::make_early_inc_range(fill->getUses())) {
      // A kernel makes its own.
      if (use.getOwner()->getParentRegion() != &body ||
          isa<linalg::LinalgOp>(use.getOwner()) ||
          use.getOwner()->hasTrait<stablehlo::Elementwise>())
        continue;
      ImplicitLocOpBuilder b(fill.getLoc(), fill);
      use.set(
          linalg::FillOp::create(b, disguise(b, fill.value()), fill.output())
              .getResult(0));
    }
  }
}

/// The op's operands, and what its regions use from outside.
static SetVector<Value> getInputs(Operation &op) {
  SetVector<Value> inputs(llvm::from_range, op.getOperands());
  getUsedValuesDefinedAbove(op.getRegions(), inputs);
  return inputs;
}

/// The operand that the op overwrites, if there is one.
static OpOperand *findOverwritten(Operation *op) {
  if (auto insertion = dyn_cast<tensor::InsertSliceOp>(op))
    return &insertion.getDestMutable();
  if (op->getName().getStringRef() != "iree_linalg_ext.scatter" ||
      op->getNumOperands() == 0)
    return nullptr;
  // Its target is stored first.
  Operation *store = op->getOperands().back().getDefiningOp();
  return store && store->getName().getStringRef() == "flow.tensor.clone"
             ? &store->getOpOperand(0)
             : nullptr;
}

/// The same tensor, from a kernel that IREE cannot tell from any other.
static Value disguiseTensor(lowering::ScalarBuilder &b, Value tensor) {
  Type element = getElementTypeOrSelf(tensor);
  Value holds = lowering::createBarrier(b, b.integer(b.getI1Type(), 1));
  // Beside a constant, a tensor of that constant would fold to one. IREE copies
  // such a tensor once, ahead of a loop that overwrites it in each round.
  Value unused = lowering::createBarrier(b, holds);
  Value blank = tensor::EmptyOp::create(
      b, tensor::getMixedSizes(b, b.getLoc(), tensor), element);
  int64_t rank = cast<ShapedType>(tensor.getType()).getRank();
  AffineMap same = b.getMultiDimIdentityMap(rank);
  auto copy = linalg::GenericOp::create(
      b, tensor.getType(), tensor, blank, ArrayRef{same, same},
      SmallVector<utils::IteratorType>(rank, utils::IteratorType::parallel),
      [&](OpBuilder &, Location, ValueRange x) {
        linalg::YieldOp::create(
            b, b.select(holds, x[0],
                        b.convert(unused, unused.getType(), element)));
      });
  return copy.getResult(0);
}

// A kernel that reads no tensor, such as an iota, is run again for each op that
// overwrites its result. IREE 3.14 then merges those runs too.
void lowering::protectGenerated(FunctionOpInterface entry) {
  DenseSet<Value> generated;
  auto readsNothing = [&](Value input) {
    return !isa<TensorType>(input.getType()) || generated.contains(input);
  };
  for (Operation &op : entry.getFunctionBody().getOps()) {
    OpOperand *target = findOverwritten(&op);
    if (!target) {
      if (llvm::all_of(getInputs(op), readsNothing))
        generated.insert_range(op.getResults());
    } else if (generated.contains(target->get()) &&
               !isa<linalg::FillOp, tensor::EmptyOp>(
                   target->get().getDefiningOp())) {
      ScalarBuilder b(op.getLoc(), target->getOwner());
      target->set(disguiseTensor(b, target->get()));
    }
  }
}

// IREE computes what follows from constants alone while it compiles. It leaves
// out complex tensors, and then fails on whatever needs one.
void lowering::protectComplexConstants(FunctionOpInterface entry) {
  DenseSet<Value> constants;
  for (Operation &op :
       llvm::make_early_inc_range(entry.getFunctionBody().getOps())) {
    SetVector<Value> inputs = getInputs(op);
    if (op.getName().getStringRef() == kBarrier ||
        !llvm::all_of(inputs,
                      [&](Value input) { return constants.contains(input); }))
      continue;
    for (Value result : op.getResults()) {
      auto type = dyn_cast<RankedTensorType>(result.getType());
      if (!type || !type.hasStaticShape() ||
          !isa<ComplexType>(type.getElementType()) || inputs.empty() ||
          isa<linalg::FillOp>(op)) {
        constants.insert(result);
        continue;
      }
      OpBuilder builder(op.getContext());
      builder.setInsertionPointAfter(&op);
      Value hidden = createBarrier(builder, result);
      result.replaceAllUsesExcept(hidden, hidden.getDefiningOp());
    }
  }
}

// IREE overwrites an argument at its last use, which being returned does not
// count as. So each gets a later one.
void lowering::protectArguments(FunctionOpInterface entry) {
  for (auto exit : entry.getFunctionBody().getOps<func::ReturnOp>()) {
    ImplicitLocOpBuilder b(exit.getLoc(), exit);
    for (Value argument : entry.getArguments()) {
      auto type = dyn_cast<RankedTensorType>(argument.getType());
      if (!type || type.getRank() == 0 || argument.use_empty())
        continue;
      if (Type plain = type.clone(getSignless(type.getElementType()));
          plain != type)
        argument = stablehlo::BitcastConvertOp::create(b, plain, argument);
      createBarrier(b, argument);
    }
  }
}
