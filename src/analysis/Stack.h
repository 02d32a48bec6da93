//===- Stack.h - Room for deep recursion ------------------------*- C++ -*-===//

#ifndef SHAPEWRIGHT_ANALYSIS_STACK_H
#define SHAPEWRIGHT_ANALYSIS_STACK_H

#include "llvm/ADT/STLFunctionalExtras.h"

namespace shapewright {

/// Runs `step` with enough stack for a function that nests as deeply as a file
/// may, on a new thread if this one has less left. A recursion whose depth has
/// no limit, such as that over callees, calls this at each level.
void withAmpleStack(llvm::function_ref<void()> step);

} // namespace shapewright

#endif // SHAPEWRIGHT_ANALYSIS_STACK_H
