//===- ControlFlow.cpp - Rules for scf, cf and func -----------------------===//

#include "analysis/models/Common.h"
#include "analysis/models/Models.h"

#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;
using namespace shapewright;
using namespace shapewright::models;
using rules::Shape;
using rules::ShapeRef;
using sym::Cond;
using sym::Expr;

static void inferIf(scf::IfOp op, RuleContext &ctx) {
  Cond cond = readCondition(ctx, op.getCondition());
  ctx.inferBranches(
      {{&op.getThenRegion(), cond}, {&op.getElseRegion(), !cond}});
}

static void inferSwitch(scf::IndexSwitchOp op, RuleContext &ctx) {
  Expr selector = ctx.getSize(op.getArg());
  SmallVector<Branch> branches;
  Cond none = Cond::always();
  for (auto [value, region] : llvm::zip(op.getCases(), op.getCaseRegions())) {
    branches.push_back({&region, eq(selector, value)});
    none = none && ne(selector, value);
  }
  branches.push_back({&op.getDefaultRegion(), none});
  ctx.inferBranches(branches);
}

static bool requireStep(RuleContext &ctx, Expr step) {
  return ctx.requireAtLeast(step, 1, "the step must be positive");
}

static void inferFor(scf::ForOp op, RuleContext &ctx) {
  Expr lower = ctx.getSize(op.getLowerBound());
  Expr upper = ctx.getSize(op.getUpperBound());
  Expr step = ctx.getSize(op.getStep());
  if (op.getUnsignedCmp() &&
      !ctx.proves(ge(lower, 0) && ge(upper, 0) && ge(step, 0)))
    return;
  if (requireStep(ctx, step))
    ctx.inferLoop(
        CountedLoop{&op.getRegion(), op.getInitArgs(), lower, upper, step});
}

static void inferWhile(scf::WhileOp op, RuleContext &ctx) {
  ctx.inferLoop(WhileLoop{&op.getBefore(), &op.getAfter(), op.getInits(),
                          /*testForwards=*/true});
}

/// The body takes the counters, and then `shared`.
static void inferParallelBody(RuleContext &ctx, Region &body, ShapeRef lower,
                              ShapeRef upper, ShapeRef steps,
                              ValueRange shared = {}) {
  SmallVector<Grid::Axis> axes;
  for (auto [axis, step] : llvm::enumerate(steps)) {
    requireStep(ctx, step);
    axes.push_back({body.getArgument(axis), lower[axis], upper[axis], step});
  }
  ctx.inferGrid({&body, axes, shared});
}

static void inferParallel(scf::ParallelOp op, RuleContext &ctx) {
  inferParallelBody(ctx, op.getRegion(), readSizes(ctx, op.getLowerBound()),
                    readSizes(ctx, op.getUpperBound()),
                    readSizes(ctx, op.getStep()));
}

static void inferForall(scf::ForallOp op, RuleContext &ctx) {
  inferParallelBody(
      ctx, op.getRegion(),
      readSizes(ctx, op.getStaticLowerBound(), op.getDynamicLowerBound()),
      readSizes(ctx, op.getStaticUpperBound(), op.getDynamicUpperBound()),
      readSizes(ctx, op.getStaticStep(), op.getDynamicStep()), op.getOutputs());
  for (auto [result, output] : llvm::enumerate(op.getOutputs()))
    ctx.setResult(result, ctx.getShape(output), ctx.getElementType(output));
}

static void addScfRules(MLIRContext *, scf::SCFDialect *dialect) {
  RuleTable table(dialect);
  table.add<inferFor, scf::ForOp>();
  table.add<inferForall, scf::ForallOp>();
  table.add<inferIf, scf::IfOp>();
  table.add<inferParallel, scf::ParallelOp>();
  table.add<inferRunOnce, scf::ExecuteRegionOp, scf::InParallelOp>();
  table.add<inferSwitch, scf::IndexSwitchOp>();
  table.add<inferWhile, scf::WhileOp>();
}

static void inferAssert(cf::AssertOp op, RuleContext &ctx) {
  ctx.requireAsserted(readCondition(ctx, op.getArg()), op.getMsg());
}

static void addCfRules(MLIRContext *, cf::ControlFlowDialect *dialect) {
  RuleTable(dialect).add<inferAssert, cf::AssertOp>();
}

static void inferCall(func::CallOp op, RuleContext &ctx) {
  ctx.inferCall(op.getCalleeAttr(), op.getOperands());
}

static void addFuncRules(MLIRContext *, func::FuncDialect *dialect) {
  RuleTable table(dialect);
  table.add<inferCall, func::CallOp>();
  table.add<inferDeclared, func::ConstantOp>();
  table.add<inferUnknown, func::CallIndirectOp>();
}

void shapewright::registerControlFlowRules(DialectRegistry &registry) {
  registry.insert<cf::ControlFlowDialect, func::FuncDialect, scf::SCFDialect>();
  registry.addExtension(addCfRules);
  registry.addExtension(addFuncRules);
  registry.addExtension(addScfRules);
}
