//===- Affine.cpp - Rules for the affine dialect --------------------------===//

#include "analysis/models/Models.h"
#include "analysis/models/Shaped.h"
#include "shapewright/rules/Arithmetic.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/IR/IntegerSet.h"

using namespace mlir;
using namespace mlir::affine;
using namespace shapewright;
using namespace shapewright::models;
using rules::Shape;
using rules::ShapeRef;
using sym::Cond;
using sym::Expr;

static Shape apply(RuleContext &ctx, AffineMap map, ValueRange operands) {
  Shape inputs = readSizes(ctx, operands);
  return llvm::map_to_vector<6>(map.getResults(), [&](AffineExpr expr) {
    return evaluate(ctx, expr, inputs, map.getNumDims());
  });
}

/// The results of the map, combined by `rules::minimum` or `rules::maximum`.
static Expr applyExtreme(RuleContext &ctx, AffineMap map, ValueRange operands,
                         Expr (*combine)(rules::Checker &, Expr, Expr)) {
  Shape results = apply(ctx, map, operands);
  if (!ctx.check(!results.empty(), "needs a map with a result"))
    return 0;
  Expr extreme = results.front();
  for (Expr result : llvm::drop_begin(results))
    extreme = combine(ctx, extreme, result);
  return extreme;
}

/// `affine.apply` is the minimum of one result.
template <typename Op, auto combine>
static void inferExtreme(Op op, RuleContext &ctx) {
  setScalar(ctx, applyExtreme(ctx, op.getMap(), op->getOperands(), combine));
}

static void inferDelinearize(AffineDelinearizeIndexOp op, RuleContext &ctx) {
  Shape basis = readSizes(ctx, op.getStaticBasis(), op.getDynamicBasis());
  for (Expr size : basis)
    if (!ctx.requireAtLeast(size, 1, "a basis must be positive"))
      return;
  Expr rest = ctx.getSize(op.getLinearIndex());
  for (unsigned result : llvm::reverse(llvm::seq(op->getNumResults()))) {
    ctx.setResult(result, {});
    if (result == 0)
      return ctx.setContents(0, rest);
    Expr size = basis.pop_back_val();
    ctx.setContents(result, mod(rest, size));
    rest = floorDiv(rest, size);
  }
}

static void inferLinearize(AffineLinearizeIndexOp op, RuleContext &ctx) {
  Shape basis = readSizes(ctx, op.getStaticBasis(), op.getDynamicBasis());
  Shape indices = readSizes(ctx, op.getMultiIndex());
  Expr linear = 0, stride = 1;
  for (Expr index : llvm::reverse(indices)) {
    linear += index * stride;
    if (!basis.empty())
      stride *= basis.pop_back_val();
  }
  setScalar(ctx, linear);
}

template <typename Op>
static void inferAccess(Op op, RuleContext &ctx) {
  requireInBounds(ctx, op.getMemRef(),
                  apply(ctx, op.getAffineMap(), op.getMapOperands()));
}

static void inferFor(AffineForOp op, RuleContext &ctx) {
  Expr lower = applyExtreme(ctx, op.getLowerBoundMap(),
                            op.getLowerBoundOperands(), rules::maximum);
  Expr upper = applyExtreme(ctx, op.getUpperBoundMap(),
                            op.getUpperBoundOperands(), rules::minimum);
  if (ctx.requireAtLeast(op.getStepAsInt(), 1, "the step must be positive"))
    ctx.inferLoop(CountedLoop{&op.getRegion(), op.getInits(), lower, upper,
                              op.getStepAsInt()});
}

static void inferParallel(AffineParallelOp op, RuleContext &ctx) {
  SmallVector<Grid::Axis> axes;
  for (auto [axis, step] : llvm::enumerate(op.getSteps())) {
    ctx.requireAtLeast(step, 1, "the step must be positive");
    axes.push_back({op.getIVs()[axis],
                    applyExtreme(ctx, op.getLowerBoundMap(axis),
                                 op.getLowerBoundsOperands(), rules::maximum),
                    applyExtreme(ctx, op.getUpperBoundMap(axis),
                                 op.getUpperBoundsOperands(), rules::minimum),
                    step});
  }
  ctx.inferGrid({&op.getRegion(), axes});
}

static void inferIf(AffineIfOp op, RuleContext &ctx) {
  IntegerSet set = op.getIntegerSet();
  Shape inputs = readSizes(ctx, op->getOperands());
  Cond inside = Cond::always();
  for (auto [constraint, isEquality] :
       llvm::zip_equal(set.getConstraints(), set.getEqFlags())) {
    Expr slack = evaluate(ctx, constraint, inputs, set.getNumDims());
    inside = inside && (isEquality ? eq(slack, 0) : ge(slack, 0));
  }
  ctx.inferBranches(
      {{&op.getThenRegion(), inside}, {&op.getElseRegion(), !inside}});
}

static void addAffineRules(MLIRContext *, AffineDialect *dialect) {
  RuleTable table(dialect);
  table.add<inferAccess<AffineLoadOp>, AffineLoadOp>();
  table.add<inferAccess<AffineStoreOp>, AffineStoreOp>();
  table.add<inferDeclared, AffinePrefetchOp>();
  table.add<inferDelinearize, AffineDelinearizeIndexOp>();
  table.add<inferExtreme<AffineApplyOp, rules::minimum>, AffineApplyOp>();
  table.add<inferExtreme<AffineMaxOp, rules::maximum>, AffineMaxOp>();
  table.add<inferExtreme<AffineMinOp, rules::minimum>, AffineMinOp>();
  table.add<inferFor, AffineForOp>();
  table.add<inferIf, AffineIfOp>();
  table.add<inferLinearize, AffineLinearizeIndexOp>();
  table.add<inferParallel, AffineParallelOp>();
  table.add<inferUnknown, AffineDmaStartOp, AffineDmaWaitOp, AffineVectorLoadOp,
            AffineVectorStoreOp>();
}

void shapewright::registerAffineRules(DialectRegistry &registry) {
  registry.insert<AffineDialect>();
  registry.addExtension(addAffineRules);
}
