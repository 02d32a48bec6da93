//===- Tokens.cpp - Rules of tokens, I/O and tuples -----------------------===//

#include "dialect/rules/Channels.h"
#include "dialect/rules/Declared.h"
#include "dialect/rules/Operands.h"
#include "shapewright/dialect/Stablehlo.h"

using namespace mlir;
using namespace shapewright;
using namespace shapewright::stablehlo;

//===----------------------------------------------------------------------===//
// Tokens and I/O
//===----------------------------------------------------------------------===//

// These three take any tensors and tokens, and give a token.
void AfterAllOp::inferShapes(RuleContext &) {}
void CreateTokenOp::inferShapes(RuleContext &) {}
void OutfeedOp::inferShapes(RuleContext &) {}

/// The results are tensors from outside the program, and then a token.
static void inferReceived(RuleContext &ctx) {
  TypeRange types = ctx.getOp()->getResultTypes();
  if (!ctx.check(!types.empty() && isa<TokenType>(types.back()),
                 "the last result must be a token"))
    return;
  for (auto [result, type] : llvm::enumerate(types.drop_back())) {
    ctx.check(isa<RankedTensorType>(type),
              "each result but the last must be a tensor");
    setResultFromType(ctx, result, type);
  }
}

static bool isLayout(Attribute attr) {
  auto axes = dyn_cast<ArrayAttr>(attr);
  return axes && llvm::all_of(axes, llvm::IsaPred<IntegerAttr>);
}

void InfeedOp::inferShapes(RuleContext &ctx) {
  inferReceived(ctx); // C1 to C3
  if (ArrayAttr layouts = getLayoutAttr())
    ctx.check(layouts.size() + 1 == getNumResults() &&
                  llvm::all_of(layouts, isLayout),
              "the layout must have a list of axes for each tensor");
}

namespace {
enum ChannelType : std::uint8_t {
  DeviceToDevice = 1,
  DeviceToHost = 2,
  HostToDevice = 3
};
} // namespace

template <typename Op>
static void checkTransfer(RuleContext &ctx, Op op, ChannelType hostType) {
  // C1 to C4
  DenseIntElementsAttr pairs = op.getSourceTargetPairsAttr();
  if (pairs && !pairs.empty())
    checkSourceTargetPairs(ctx, pairs);
  // C5
  bool withHost = op.getIsHostTransfer();
  int64_t expected = withHost ? hostType : DeviceToDevice,
          actual = op.getChannelHandle().getType();
  ctx.check(actual == expected,
            Twine("a transfer ") +
                (withHost ? "with the host" : "between devices") +
                " needs a channel of type " + Twine(expected) + ", not " +
                Twine(actual));
}

void SendOp::inferShapes(RuleContext &ctx) {
  checkTransfer(ctx, *this, DeviceToHost);
}

void RecvOp::inferShapes(RuleContext &ctx) {
  checkTransfer(ctx, *this, HostToDevice);
  inferReceived(ctx);
}

//===----------------------------------------------------------------------===//
// Ops that pass values on
//===----------------------------------------------------------------------===//

void OptimizationBarrierOp::inferShapes(RuleContext &ctx) {
  // C1
  if (checkNumResults(ctx, getOperand().size()))
    for (auto [result, operand] : llvm::enumerate(getOperand()))
      ctx.forward(result, ctx.getInfo(operand));
}

void TupleOp::inferShapes(RuleContext &ctx) {
  // C1. To the context, no members means that nothing is known.
  ctx.check(!getVal().empty() || getType() == TupleType::get(getContext()),
            "the result of no operands must be the empty tuple");
  ctx.setTuple(0, getVal());
}

void GetTupleElementOp::inferShapes(RuleContext &ctx) {
  ArrayRef<const ValueInfo *> members = ctx.getInfo(getOperand()).members;
  if (ctx.check(getIndex() < std::ssize(members), // C1
                "a tuple of " + Twine(members.size()) + " has no element " +
                    Twine(getIndex())))
    ctx.forward(0, *members[getIndex()]); // C2
}
