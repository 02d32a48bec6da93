//===- OptionGuards.cpp - Testing what the size options said --------------===//

#include "transforms/rewrite/OptionGuards.h"

#include "interface/RuleHost.h"
#include "shapewright/transforms/SizeBuilder.h"
#include "transforms/rewrite/Guards.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Shape/IR/Shape.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace shapewright;

static void guardRank(ImplicitLocOpBuilder &b, BlockArgument argument,
                      int64_t rank) {
  Value actual;
  if (isa<TensorType>(argument.getType())) {
    actual = tensor::RankOp::create(b, argument);
  } else {
    b.getContext()->loadDialect<memref::MemRefDialect>();
    actual = memref::RankOp::create(b, argument);
  }
  Value wanted = arith::ConstantIndexOp::create(b, rank);
  cf::AssertOp::create(
      b, arith::CmpIOp::create(b, arith::CmpIPredicate::eq, actual, wanted),
      llvm::formatv("illegal sizes: argument {0} must have rank {1}",
                    argument.getArgNumber(), rank)
          .str());
}

/// The argument as the builtin type that its options speak of.
static Value makeReadable(ImplicitLocOpBuilder &b, Value argument) {
  Type type = argument.getType(), view = getTensorView(type);
  if (type == view)
    return argument;
  if (isa<shape::SizeType>(type))
    return shape::SizeToIndexOp::create(b, argument);
  if (isa<shape::ShapeType>(type))
    return shape::ToExtentTensorOp::create(b, view, argument);
  return UnrealizedConversionCastOp::create(b, view, argument).getResult(0);
}

LogicalResult rewrite::guardOptions(const ShapeAnalysis &analysis,
                                    function_ref<LogicalResult()> rewrite) {
  // Once the analysis has run, ops will have given ranks too.
  FunctionOpInterface entry = analysis.getEntry();
  SmallVector<std::pair<BlockArgument, int64_t>> ranks;
  for (BlockArgument argument : entry.getArguments()) {
    auto type = dyn_cast<ShapedType>(getTensorView(argument.getType()));
    std::optional<rules::Shape> shape = analysis.getShape(argument);
    if (!type || type.hasRank() || !shape)
      continue;
    if (type != argument.getType())
      return emitError(argument.getLoc(), "cannot test the sizes of ")
             << argument.getType() << " at run time; pass the tensor itself";
    ranks.emplace_back(argument, std::ssize(*shape));
  }
  if (failed(rewrite()))
    return failure();

  entry.getContext()->loadDialect<cf::ControlFlowDialect>();
  Operation *first = &entry.front().front();
  ImplicitLocOpBuilder b(entry.getLoc(), first);
  sym::Facts proven(analysis.getFacts().getContext());
  SizeBuilder sizes(analysis, proven,
                    [&](Value argument) { return makeReadable(b, argument); });
  if (failed(emitGuards(analysis, sizes, proven, first, Guarded::Declarations)))
    return failure();
  // No axis may be read before it is known to be there.
  b.setInsertionPointToStart(&entry.front());
  for (auto [argument, rank] : ranks)
    guardRank(b, argument, rank);
  return success();
}
