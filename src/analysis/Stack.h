//===- Stack.h - Following a long chain of calls ----------------*- C++ -*-===//

#ifndef SHAPEWRIGHT_ANALYSIS_STACK_H
#define SHAPEWRIGHT_ANALYSIS_STACK_H

#include "llvm/Support/ProgramStack.h"

namespace shapewright {

/// Runs one level of a recursion over callees. Every so many levels it moves to
/// a new stack, so that the depth of a program's calls has no limit.
inline void descend(size_t depth, llvm::function_ref<void()> step) {
  constexpr size_t kLevelsPerStack = 256;
  constexpr unsigned kStackBytes = 8 << 20;
  if (depth % kLevelsPerStack == kLevelsPerStack - 1)
    llvm::runOnNewStack(kStackBytes, step);
  else
    step();
}

} // namespace shapewright

#endif // SHAPEWRIGHT_ANALYSIS_STACK_H
