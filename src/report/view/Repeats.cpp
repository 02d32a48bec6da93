//===- Repeats.cpp - Finding the layers of an unrolled model --------------===//
//
// A stretch with period p that holds two copies has, in its first copy, a
// position that is a multiple of p. So it is enough to grow matches from those
// positions, of which there are n log n over all periods.
//
//===----------------------------------------------------------------------===//

#include "report/view/Repeats.h"

#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/STLExtras.h"

using namespace shapewright::view;

namespace {

/// A stretch in which each key equals the one a period later.
struct Run {
  size_t start = 0, end = 0, period = 1;

  size_t getLength() const { return end - start; }
  size_t getCount() const { return getLength() / period; }
  size_t getNumHidden() const { return (getCount() - 1) * period; }
  /// A short pair is more often chance than a layer.
  bool isWorthCollapsing() const {
    return getCount() > 2 ? getCount() * period >= 6
                          : getCount() == 2 && period >= 16;
  }
};

} // namespace

static Run grow(llvm::ArrayRef<size_t> keys, size_t anchor, size_t period) {
  size_t start = anchor, end = anchor + period;
  while (start > 0 && keys[start - 1] == keys[start - 1 + period])
    --start;
  while (end < keys.size() && keys[end] == keys[end - period])
    ++end;
  return {start, end, period};
}

static std::vector<Run> findRuns(llvm::ArrayRef<size_t> keys) {
  std::vector<Run> runs, longestAt(keys.size());
  for (size_t period = 1; 2 * period <= keys.size(); ++period) {
    size_t reached = 0;
    for (size_t anchor = 0; anchor + period < keys.size(); anchor += period) {
      // A multiple of a known period would only find the same run again.
      const Run &known = longestAt[anchor];
      if (anchor + period < reached ||
          (anchor + period < known.end && period % known.period == 0))
        continue;
      Run run = grow(keys, anchor, period);
      reached = run.end;
      if (!run.isWorthCollapsing())
        continue;
      runs.push_back(run);
      for (size_t at = run.start; at < run.end; ++at)
        if (longestAt[at].getLength() < run.getLength())
          longestAt[at] = run;
    }
  }
  return runs;
}

std::vector<Repeat>
shapewright::view::findRepeats(llvm::ArrayRef<size_t> keys) {
  std::vector<Run> runs = findRuns(keys);
  llvm::sort(runs, [](const Run &lhs, const Run &rhs) {
    return std::tuple(rhs.getNumHidden(), lhs.period, lhs.start) <
           std::tuple(lhs.getNumHidden(), rhs.period, rhs.start);
  });

  std::vector<Repeat> repeats;
  llvm::BitVector taken(keys.size());
  for (Run run : runs) {
    int free = taken.find_first_unset_in(run.start, run.end);
    if (free < 0)
      continue;
    run.start = free;
    if (int next = taken.find_first_in(run.start, run.end); next >= 0)
      run.end = next;
    if (!run.isWorthCollapsing())
      continue;
    repeats.push_back({run.start, run.period, run.getCount()});
    taken.set(run.start, run.start + (run.period * run.getCount()));
  }
  std::ranges::sort(repeats, {}, &Repeat::start);
  return repeats;
}
