//===- Unroll.cpp - Running a short loop iteration by iteration -----------===//
//
// A recurrence such as a doubling or a running product has no closed form, but
// a loop that runs a few times needs none. The iterations are walked in a frame
// of their own, so that values inside the loop keep what holds for all of them.
//
//===----------------------------------------------------------------------===//

#include "analysis/Walker.h"

#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace shapewright;
using rules::ShapeRef;
using sym::Expr;

static constexpr int64_t kMaxIterations = 16;

static bool isClosed(std::optional<ShapeRef> formulas, unsigned firstInner) {
  return formulas && llvm::all_of(*formulas, [&](Expr formula) {
           return isOlderThan(formula, firstInner);
         });
}

LogicalResult Walker::runIterations(Operation *op, const WhileLoop &loop,
                                    const CountedLoop *bounds, int64_t count,
                                    SmallVectorImpl<ValueInfo> &carried) {
  auto pass = [&](Region &region, size_t numSkipped) {
    SmallVector<const ValueInfo *> yields;
    LogicalResult walked = evaluateRegion(op, region, carried, yields);
    if (succeeded(walked) && (&region == loop.body || loop.testForwards))
      carried = llvm::to_vector<2>(
          llvm::make_pointee_range(llvm::drop_begin(yields, numSkipped)));
    return walked;
  };
  for (int64_t done = 0;; ++done) {
    if (loop.test && failed(pass(*loop.test, 1)))
      return failure();
    if (done == count)
      return success();
    if (bounds) {
      Expr counter = bounds->lower + done * bounds->step;
      carried.insert(carried.begin(), {.shape = ShapeRef(),
                                       .contents = keep(ShapeRef(counter)),
                                       .provenance = Provenance::Data});
    }
    if (failed(pass(*loop.body, 0)))
      return failure();
  }
}

LogicalResult Walker::unroll(Operation *op, const WhileLoop &loop,
                             const CountedLoop *bounds, Expr iterations,
                             unsigned firstInner, Results &results) {
  int64_t count = iterations.getConstant().value_or(0);
  if (isUnrolling || count < 1 || count > kMaxIterations ||
      results.size() != loop.initial.size() ||
      llvm::all_of(llvm::zip(results, loop.initial), [&](auto pair) {
        auto [result, initial] = pair;
        return isClosed(result->shape, firstInner) &&
               (result->contents || !lookup(initial).contents);
      }))
    return success();

  Frame apart;
  apart.function = frame->function;
  op->walk([&](Operation *user) {
    for (Value used : user->getOperands())
      if (!op->isAncestor(used.getParentBlock()->getParentOp()))
        apart.values[used] = &lookup(used);
  });
  auto carried = llvm::map_to_vector<2>(
      loop.initial, [&](Value initial) { return lookup(initial); });
  LogicalResult walked = success();
  std::vector<Requirement> needs;
  {
    llvm::SaveAndRestore enter(frame, &apart);
    llvm::SaveAndRestore once(isUnrolling, true);
    Scope scope = openScope();
    walked = runIterations(op, loop, bounds, count, carried);
    needs = closeScope(scope);
  }
  if (failed(walked))
    return failure();
  // The rest was found by the walk for all iterations, as checks at their ops.
  for (const Requirement &need : needs)
    if (isOverInputs(need.condition) && !readmit(need, need.condition))
      return failure();

  for (auto [result, last] : llvm::zip(results, carried)) {
    if (!isClosed(last.contents, firstInner))
      last.contents.reset();
    if (isClosed(last.shape, firstInner) &&
        (last.contents || !result->contents))
      result = keep(last);
  }
  return success();
}
