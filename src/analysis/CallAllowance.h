//===- CallAllowance.h - Analysing every function of a module ---*- C++ -*-===//
//
// Each function's analysis walks its callees anew, which along a chain of calls
// is quadratic. So callees get an allowance, in values, that grows with the
// values of the functions themselves. Past it, a call gives its declared types.
//
//===----------------------------------------------------------------------===//

#ifndef SHAPEWRIGHT_ANALYSIS_CALLALLOWANCE_H
#define SHAPEWRIGHT_ANALYSIS_CALLALLOWANCE_H

#include "shapewright/analysis/ShapeAnalysis.h"

namespace shapewright {

class CallAllowance {
public:
  /// Whether the next analysis may follow calls.
  bool isLeft() const { return values > 0; }

  void charge(const ShapeAnalysis &analysis) {
    llvm::ArrayRef<const Frame *> frames = analysis.getFrames();
    values += kPerOwnValue * frames.front()->values.size();
    // The first walk of a function is no repetition.
    for (const Frame *callee : frames.drop_front())
      if (!walked.insert(callee->function).second)
        values -= callee->values.size();
  }

private:
  static constexpr int64_t kAtFirst = 200'000, kPerOwnValue = 8;
  int64_t values = kAtFirst;
  llvm::DenseSet<mlir::Operation *> walked;
};

} // namespace shapewright

#endif // SHAPEWRIGHT_ANALYSIS_CALLALLOWANCE_H
