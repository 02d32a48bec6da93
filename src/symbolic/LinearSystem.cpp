//===- LinearSystem.cpp - Linear constraints over the integers ------------===//
//
// Rows lie end to end in one array. No entry is INT64_MIN, so all can be
// negated.
//
//===----------------------------------------------------------------------===//

#include "symbolic/LinearSystem.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVector.h"

#include <numeric>

using namespace shapewright::sym::detail;

/// Elimination squares the number of rows. Those past this are forgotten.
static constexpr size_t kMaxRows = 192;
static constexpr int64_t kMaxBandExtent = 63;

static bool fitsEntry(Wide value) {
  return value > INT64_MIN && value <= INT64_MAX;
}

/// `row = scale*row + otherScale*other`. A row that overflows is made all
/// zeros, which says nothing.
void LinearSystem::combine(int64_t *row, int64_t scale, const int64_t *other,
                           int64_t otherScale) const {
  for (unsigned column = 0; column < width; ++column) {
    if ((row[column] | other[column]) == 0)
      continue;
    Wide entry = Wide(row[column]) * scale + Wide(other[column]) * otherScale;
    if (!fitsEntry(entry)) {
      std::fill(row, row + width, 0);
      return;
    }
    row[column] = static_cast<int64_t>(entry);
  }
}

void LinearSystem::forEachRowWith(unsigned column,
                                  llvm::function_ref<void(int64_t *)> update) {
  for (std::vector<int64_t> *rows : {&equations, &inequalities})
    for (int64_t *row = rows->data(), *end = row + rows->size(); row != end;
         row += width)
      if (row[column] != 0)
        update(row);
}

uint64_t LinearSystem::getStepsPerPass() const {
  return 1 + ((equations.size() + inequalities.size()) /
              std::min(width, kEntriesPerStep));
}

int64_t LinearSystem::getRowContent(const int64_t *row) const {
  int64_t content = 0;
  for (unsigned column = kTarget; column < width && content != 1; ++column)
    if (row[column] != 0)
      content = std::gcd(content, row[column]);
  return content;
}

bool LinearSystem::hasOnlyTarget(const int64_t *row) const {
  return row[kTarget] != 0 &&
         std::all_of(row + kFirstVariable, row + width,
                     [](int64_t entry) { return entry == 0; });
}

//===----------------------------------------------------------------------===//
// Equations
//===----------------------------------------------------------------------===//

/// One round of Euclid's algorithm on the equation's coefficients, as a change
/// of variables in all rows. Returns whether the pivot is still not alone.
bool LinearSystem::reduceColumns(int64_t *equation, unsigned pivot) {
  llvm::SmallVector<int64_t, 32> quotients(width);
  bool changes = false;
  for (unsigned column = kFirstVariable; column < width; ++column) {
    quotients[column] =
        column == pivot ? 0 : equation[column] / equation[pivot];
    equation[column] -= quotients[column] * equation[pivot];
    changes |= quotients[column] != 0;
  }
  if (changes)
    forEachRowWith(pivot, [&](int64_t *row) {
      combine(row, 1, quotients.data(), -row[pivot]);
    });
  return changes;
}

void LinearSystem::substitute(const int64_t *equation, unsigned pivot) {
  int64_t scale = std::abs(equation[pivot]), sign = equation[pivot] / scale;
  forEachRowWith(pivot, [&](int64_t *row) {
    combine(row, scale, equation, -sign * row[pivot]);
  });
}

/// Removes all equations. Returns false if one has no solution.
bool LinearSystem::solveEquations(Budget &budget) {
  while (!equations.empty()) {
    llvm::SmallVector<int64_t, 32> storage(Row(equations).take_back(width));
    equations.resize(equations.size() - width);
    int64_t *equation = storage.data();
    int64_t content = getRowContent(equation);
    if (content == 0 ? equation[kConstant] != 0
                     : equation[kConstant] % content != 0)
      return false;
    if (content == 0)
      continue;
    for (int64_t &entry : storage)
      entry /= content;

    unsigned pivot = 0;
    do {
      budget.steps += getStepsPerPass();
      pivot = kTarget;
      for (unsigned column = kFirstVariable; column < width; ++column)
        if (equation[column] != 0 &&
            (pivot == kTarget ||
             std::abs(equation[column]) <= std::abs(equation[pivot])))
          pivot = column;
    } while (std::abs(equation[pivot]) != 1 && reduceColumns(equation, pivot));
    if (pivot == kTarget)
      target = intersect(target, Interval::point(-Wide(equation[kConstant]) *
                                                 equation[kTarget]));
    substitute(equation, pivot);
  }
  return !target.isEmpty();
}

//===----------------------------------------------------------------------===//
// Inequalities
//===----------------------------------------------------------------------===//

/// Rounds the rows, keeps the strictest of parallel ones, and makes an equation
/// of opposite ones that meet. Returns false on a contradiction.
bool LinearSystem::tighten(std::optional<Band> &narrowest) {
  // The hash is linear, so that opposite rows have opposite hashes.
  uint64_t hashes[kMaxRows];
  size_t numKept = 0;
  int64_t *first = inequalities.data(), *end = first + inequalities.size();
  auto matches = [&](const int64_t *lhs, const int64_t *rhs, int64_t sign) {
    for (unsigned column = kTarget; column < width; ++column)
      if (lhs[column] != sign * rhs[column])
        return false;
    return true;
  };
  for (int64_t *row = first; row != end && numKept < kMaxRows; row += width) {
    int64_t content = getRowContent(row);
    if (content == 0 && row[kConstant] < 0)
      return false;
    if (content == 0)
      continue;
    if (content > 1)
      for (unsigned column = 0; column < width; ++column)
        row[column] = static_cast<int64_t>(divideDown(row[column], content));
    uint64_t hash = 0;
    for (unsigned column = kTarget; column < width; ++column)
      hash = hash * 0x9E3779B97F4A7C15 + static_cast<uint64_t>(row[column]);

    bool isNew = true;
    for (size_t index = 0; index < numKept; ++index) {
      int64_t *other = first + index * width;
      if (hashes[index] == hash && matches(row, other, 1)) {
        other[kConstant] = std::min(other[kConstant], row[kConstant]);
        isNew = false;
      } else if (hashes[index] == -hash && matches(row, other, -1)) {
        Wide extent = Wide(row[kConstant]) + other[kConstant];
        if (extent < 0)
          return false;
        if (extent == 0)
          addEquation(Row(row, width));
        else if (extent <= (narrowest ? narrowest->extent : kMaxBandExtent))
          narrowest = Band{index * width, static_cast<int64_t>(extent)};
      }
    }
    if (isNew) {
      if (int64_t *place = first + numKept * width; place != row)
        std::copy(row, row + width, place);
      hashes[numKept++] = hash;
    }
  }
  inequalities.resize(numKept * width);
  return true;
}

/// A variable that is bounded on one side only can satisfy all of its rows.
bool LinearSystem::dropUnboundedColumns() {
  int64_t *first = inequalities.data(), *end = first + inequalities.size();
  // Only the sign bits count, so the loops need no branches.
  llvm::SmallVector<int64_t, 64> lower(width), upper(width);
  for (const int64_t *row = first; row != end; row += width) {
    for (size_t column = kFirstVariable; column < width; ++column) {
      lower[column] |= -row[column];
      upper[column] |= row[column];
    }
  }
  llvm::SmallVector<unsigned, 32> unbounded;
  for (unsigned column = kFirstVariable; column < width; ++column)
    if ((lower[column] ^ upper[column]) < 0)
      unbounded.push_back(column);
  if (unbounded.empty())
    return false;

  int64_t *kept = first;
  for (const int64_t *row = first; row != end; row += width)
    if (llvm::none_of(unbounded, [&](unsigned column) { return row[column]; }))
      kept = kept == row ? kept + width : std::copy(row, row + width, kept);
  inequalities.resize(kept - first);
  return true;
}

/// Prefers an exact elimination, and then the one that makes the fewest rows.
std::optional<LinearSystem::Pivot> LinearSystem::choosePivot() const {
  const int64_t *first = inequalities.data(),
                *end = first + inequalities.size();
  std::optional<Pivot> best;
  size_t leastCost = SIZE_MAX;
  for (unsigned column = kFirstVariable; column < width; ++column) {
    size_t numLower = 0, numUpper = 0;
    bool isLowerUnit = true, isUpperUnit = true;
    for (const int64_t *row = first; row != end; row += width) {
      numLower += row[column] > 0;
      numUpper += row[column] < 0;
      isLowerUnit &= row[column] <= 1;
      isUpperUnit &= row[column] >= -1;
    }
    bool isExact = isLowerUnit || isUpperUnit;
    size_t cost = numLower * numUpper + (isExact ? 0 : kMaxRows);
    if (numLower + numUpper > 0 && cost < leastCost) {
      leastCost = cost;
      best = Pivot{column, isExact};
    }
  }
  return best;
}

void LinearSystem::eliminate(unsigned column) {
  std::vector<int64_t> old = std::exchange(inequalities, {});
  inequalities.reserve(old.size());
  const int64_t *first = old.data(), *end = first + old.size();
  for (const int64_t *row = first; row != end; row += width)
    if (row[column] == 0)
      addInequality(Row(row, width));
  for (const int64_t *lower = first; lower != end; lower += width) {
    if (lower[column] <= 0 || inequalities.size() > 2 * kMaxRows * width)
      continue;
    for (const int64_t *upper = first; upper != end; upper += width) {
      if (upper[column] >= 0)
        continue;
      int64_t common = std::gcd(lower[column], upper[column]);
      addInequality(Row(lower, width));
      combine(&inequalities[inequalities.size() - width],
              -upper[column] / common, upper, lower[column] / common);
    }
  }
}

//===----------------------------------------------------------------------===//
// Solving
//===----------------------------------------------------------------------===//

Interval LinearSystem::enumerate(Band band, Budget &budget) const {
  Interval relaxed = LinearSystem(*this).solve(budget, /*mayEnumerate=*/false);
  Interval found = Interval::empty();
  for (int64_t value = 0; value <= band.extent && !found.contains(relaxed);
       ++value) {
    if (budget.isSpent() ||
        !fitsEntry(Wide(inequalities[band.start]) - band.extent))
      return relaxed;
    LinearSystem slice = *this;
    slice.addEquation(Row(inequalities).slice(band.start, width));
    slice.equations[kConstant] -= value;
    found = hull(found, slice.solve(budget, /*mayEnumerate=*/true));
  }
  return intersect(found, relaxed);
}

Interval LinearSystem::solve(Budget &budget, bool mayEnumerate) {
  while (!budget.isSpent()) {
    if (!solveEquations(budget))
      return Interval::empty();
    while (dropUnboundedColumns())
      ;
    budget.steps += getStepsPerPass();
    std::optional<Band> band;
    if (!tighten(band))
      return Interval::empty();
    if (!equations.empty())
      continue;
    std::optional<Pivot> pivot = choosePivot();
    if (!pivot)
      break;
    if (!pivot->isExact && band && mayEnumerate)
      return enumerate(*band, budget);
    eliminate(pivot->column);
  }
  for (size_t start = 0; start < inequalities.size(); start += width) {
    const int64_t *row = &inequalities[start];
    if (!hasOnlyTarget(row))
      continue;
    Wide edge = divideDown(row[kConstant], std::abs(row[kTarget]));
    target = intersect(target, row[kTarget] > 0 ? Interval::atLeast(-edge)
                                                : Interval::atMost(edge));
  }
  return target.isEmpty() ? Interval::empty() : target;
}

Interval LinearSystem::solve(Budget &budget) && {
  Interval result = solve(budget, /*mayEnumerate=*/true);
  return result.isEmpty() ? Interval::empty() : result;
}
