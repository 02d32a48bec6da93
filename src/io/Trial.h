//===- Trial.h - Trying what may crash in another process -------*- C++ -*-===//

#ifndef SHAPEWRIGHT_IO_TRIAL_H
#define SHAPEWRIGHT_IO_TRIAL_H

#include "llvm/ADT/STLFunctionalExtras.h"

namespace shapewright {

/// Runs `work` in a silent copy of this process, and tells whether it crashed
/// there, or took far more time or memory than reading `inputSize` bytes can.
/// False if that cannot be found out.
bool runsAwayInTrial(size_t inputSize, llvm::function_ref<void()> work);

} // namespace shapewright

#endif // SHAPEWRIGHT_IO_TRIAL_H
