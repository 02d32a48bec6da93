//===- Indexing.cpp - Shapes of gathers and scatters ----------------------===//
//
// The numbers are those of the constraints of StableHLO's `gather` (G) and
// `scatter` (S).
//
//===----------------------------------------------------------------------===//

#include "shapewright/rules/Indexing.h"

#include "shapewright/rules/Layout.h"

#include "llvm/ADT/STLExtras.h"

using namespace shapewright;
using namespace shapewright::rules;
using llvm::Twine;
using sym::Expr;

namespace {
/// The two kinds of axes of the stacked windows.
struct Stack {
  /// The axes of the indices that count windows.
  Axes indicesAxes;
  /// The axes of the operand that a window keeps.
  Axes operandAxes;

  int64_t getRank() const {
    return std::ssize(indicesAxes) + std::ssize(operandAxes);
  }
};
} // namespace

static bool checkOperandAxes(Checker &checker, int64_t rank,
                             const Indexing &indexing) {
  constexpr const char *collapsed = "the list of collapsed axes";
  constexpr const char *batch = "the list of operand batch axes";
  constexpr const char *indexed = "the index map";
  // G1, S2
  int64_t described = std::ssize(indexing.windowAxes) +
                      std::ssize(indexing.collapsedAxes) +
                      std::ssize(indexing.operandBatchAxes);
  checker.check(
      described == rank,
      "window, collapsed and batch axes must add up to the operand's rank " +
          Twine(rank) + ", not " + Twine(described));
  // G6 to G8, G10, G11, S9 to S13
  checkSortedAxes(checker, indexing.collapsedAxes, rank, collapsed);
  checkSortedAxes(checker, indexing.operandBatchAxes, rank, batch);
  checkDisjoint(checker, indexing.collapsedAxes, collapsed,
                indexing.operandBatchAxes, batch);
  // G18, G19, S20, S21
  checkAxes(checker, indexing.indexedAxes, rank, indexed);
  return checkDisjoint(checker, indexing.indexedAxes, indexed,
                       indexing.operandBatchAxes, batch);
}

static bool checkIndicesAxes(Checker &checker, int64_t rank,
                             const Indexing &indexing) {
  constexpr const char *batch = "the list of index batch axes";
  // G2, S22
  checker.check(0 <= indexing.indexVectorAxis &&
                    indexing.indexVectorAxis <= rank,
                "the index vector axis must be from 0 to " + Twine(rank) +
                    ", not " + Twine(indexing.indexVectorAxis));
  // G13 to G16, S14 to S17
  checkAxes(checker, indexing.indicesBatchAxes, rank, batch);
  checkDisjoint(checker, indexing.indicesBatchAxes, batch,
                indexing.indexVectorAxis, "the index vector axis");
  return checkLength(checker, indexing.indicesBatchAxes.size(),
                     indexing.operandBatchAxes.size(), batch);
}

/// What gather and scatter both require.
static std::optional<Stack> requireIndexing(Checker &checker, ShapeRef operand,
                                            ShapeRef indices,
                                            const Indexing &indexing) {
  int64_t operandRank = std::ssize(operand), indicesRank = std::ssize(indices);
  if (!checkOperandAxes(checker, operandRank, indexing) ||
      !checkIndicesAxes(checker, indicesRank, indexing))
    return std::nullopt;
  Stack stack = {getOtherAxes(indicesRank, indexing.indexVectorAxis),
                 getOtherAxes(operandRank, indexing.collapsedAxes,
                              indexing.operandBatchAxes)};
  // G4, G5, S7, S8
  checkSortedAxes(checker, indexing.windowAxes, stack.getRank(),
                  "the list of window axes");
  // G3, S19
  checker.requireEqual(indexing.indexVectorAxis < indicesRank
                           ? indices[indexing.indexVectorAxis]
                           : Expr(1),
                       std::ssize(indexing.indexedAxes),
                       "an index vector must be as long as the index map");
  // G17, S18
  for (auto [left, right] :
       llvm::zip_equal(indexing.operandBatchAxes, indexing.indicesBatchAxes))
    checker.requireEqual(operand[left], indices[right],
                         "operand and indices must have the same batch sizes");
  if (checker.hasFailed())
    return std::nullopt;
  return stack;
}

Shape rules::gather(Checker &checker, ShapeRef operand, ShapeRef indices,
                    ShapeRef sliceSizes, const Indexing &indexing) {
  std::optional<Stack> stack =
      requireIndexing(checker, operand, indices, indexing);
  // G20, G21
  if (!stack || !requireNonNegative(checker, sliceSizes) ||
      !requireFits(checker, sliceSizes, operand, "a slice"))
    return {};
  // G9, G12
  for (AxesRef axes : {indexing.collapsedAxes, indexing.operandBatchAxes})
    for (int64_t axis : axes)
      checker.require(le(sliceSizes[axis], 1),
                      "a slice must be at most 1 on a collapsed or batch axis",
                      sliceSizes[axis]);

  // G22
  Shape result = getSizesAt(indices, stack->indicesAxes);
  for (auto [position, axis] :
       llvm::zip_equal(indexing.windowAxes, stack->operandAxes))
    result.insert(result.begin() + position, sliceSizes[axis]);
  return result;
}

bool rules::requireScatter(Checker &checker, ShapeRef operand, ShapeRef indices,
                           ShapeRef updates, const Indexing &indexing) {
  std::optional<Stack> stack =
      requireIndexing(checker, operand, indices, indexing);
  // S4
  if (!stack ||
      !checker.check(std::ssize(updates) == stack->getRank(),
                     "the updates must have rank " + Twine(stack->getRank()) +
                         ", not " + Twine(updates.size())))
    return false;
  Axes countingAxes = getOtherAxes(stack->getRank(), indexing.windowAxes);
  for (auto [position, axis] :
       llvm::zip_equal(countingAxes, stack->indicesAxes))
    checker.requireEqual(updates[position], indices[axis],
                         "there must be one update for each index");
  return requireFits(checker, getSizesAt(updates, indexing.windowAxes),
                     getSizesAt(operand, stack->operandAxes),
                     "an update window");
}
