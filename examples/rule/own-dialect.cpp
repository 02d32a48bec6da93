//===- own-dialect.cpp - A shape rule for an op of your own ---------------===//
//
// Gives `audio.frames` its rule, and then asks the analysis what a compiler
// pass would ask. See docs/mlir.md.
//
//===----------------------------------------------------------------------===//

#include "shapewright/analysis/Registration.h"
#include "shapewright/analysis/ShapeAnalysis.h"
#include "shapewright/interface/RuleContext.h"
#include "shapewright/interface/ShapeRule.h"
#include "shapewright/transforms/Reify.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Parser/Parser.h"

using namespace mlir;
using namespace shapewright;

namespace {

// A dialect that knows nothing of Shapewright. Yours would come from ODS.

/// Cuts a signal into frames of 400 samples, one every 160.
struct FramesOp : Op<FramesOp, OpTrait::OneOperand, OpTrait::OneResult> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(FramesOp)
  using Op::Op;
  static StringRef getOperationName() { return "audio.frames"; }
  static ArrayRef<StringRef> getAttributeNames() { return {}; }
};

struct AudioDialect : Dialect {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(AudioDialect)
  static StringRef getDialectNamespace() { return "audio"; }
  explicit AudioDialect(MLIRContext *context)
      : Dialect("audio", context, TypeID::get<AudioDialect>()) {
    addOperations<FramesOp>();
  }
};

struct FramesRule : ShapeRuleOpInterface::ExternalModel<FramesRule, FramesOp> {
  void inferShapes(Operation *op, RuleContext &ctx) const {
    Value signal = op->getOperand(0);
    if (!ctx.requireRank(signal, 1))
      return;
    sym::Expr length = ctx.getShape(signal)[0];
    ctx.requireAtLeast(length, 400, "the signal must fill one frame");
    ctx.setResult(0, {floorDiv(length - 400, 160) + 1, 400},
                  ctx.getElementType(signal));
  }
};

} // namespace

static constexpr StringLiteral kProgram = R"mlir(
  func.func @main(%signal: tensor<?xf32>) -> tensor<?x?xf32> {
    %frames = "audio.frames"(%signal) : (tensor<?xf32>) -> tensor<?x?xf32>
    %loud = math.absf %frames : tensor<?x?xf32>
    return %loud : tensor<?x?xf32>
  })mlir";

static LogicalResult ask(func::FuncOp function, Value frames, Value loud) {
  ShapeAnalysis analysis(function);
  llvm::cantFail(analysis.bindInputs({.shapes = {"0=len"}}));
  if (failed(analysis.run()))
    return failure();

  rules::Shape shape = *analysis.getShape(frames);
  sym::Expr length = analysis.getShape(function.getArgument(0))->front();
  sym::Facts &facts = analysis.getFacts();
  bool keepsCount =
      facts.provesEqual(shape[0], analysis.getShape(loud)->front());
  bool fits = facts.proves(le(160 * shape[0], length));
  llvm::outs() << "frames: " << rules::toString(shape)
               << "\nas many as loud: " << keepsCount
               << "\n160 samples for each: " << fits << "\n";
  return success();
}

static LogicalResult rewrite(func::FuncOp function, OpResult frames) {
  std::unique_ptr<Reifier> reifier = Reifier::create(function);
  // The first builds the number of frames as `arith` ops. The second makes the
  // result a `tensor<?x400xf32>`.
  if (!reifier || failed(reifier->reifySize(frames, 0)) ||
      failed(reifier->reifyOp(frames.getOwner())))
    return failure();
  llvm::outs() << function << "\n";
  return success();
}

int main() {
  DialectRegistry registry;
  registerDialects(registry);
  registry.insert<AudioDialect>();
  registry.addExtension(+[](MLIRContext *context, AudioDialect *) {
    FramesOp::attachInterface<FramesRule>(*context);
  });

  MLIRContext context(registry);
  auto module = parseSourceString<ModuleOp>(kProgram, &context);
  if (!module)
    return 1;
  auto function = module->lookupSymbol<func::FuncOp>("main");
  OpResult frames = function.front().front().getResult(0);
  Value loud = function.front().back().getOperand(0);
  return failed(ask(function, frames, loud)) ||
         failed(rewrite(function, frames));
}
