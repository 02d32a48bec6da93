//===- Repeats.h - Finding the layers of an unrolled model ------*- C++ -*-===//

#ifndef SHAPEWRIGHT_REPORT_VIEW_REPEATS_H
#define SHAPEWRIGHT_REPORT_VIEW_REPEATS_H

#include "llvm/ADT/ArrayRef.h"

#include <vector>

namespace shapewright::view {

/// `count` copies of `period` items, one after the other.
struct Repeat {
  size_t start, period, count;
};

/// The repeats that are worth collapsing, in order and without overlap. Where
/// two compete, the one that hides more wins.
std::vector<Repeat> findRepeats(llvm::ArrayRef<size_t> keys);

} // namespace shapewright::view

#endif // SHAPEWRIGHT_REPORT_VIEW_REPEATS_H
