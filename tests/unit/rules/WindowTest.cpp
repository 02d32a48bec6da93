//===- WindowTest.cpp - Windows, contractions and gathers -----------------===//

#include "shapewright/rules/Window.h"
#include "shapewright/rules/Contract.h"
#include "shapewright/rules/Indexing.h"

#include "Exact.h"

#include "gtest/gtest.h"

using namespace shapewright;
using namespace shapewright::rules;
using namespace shapewright::rules::test;
using sym::Expr;

namespace {
struct Slide {
  int64_t count = 0;
  /// Whether the last window ends where the input does.
  bool isFlush = false;
};
} // namespace

static Slide slide(int64_t input, int64_t size, int64_t stride, int64_t padding,
                   int64_t inputDilation = 1, int64_t windowDilation = 1) {
  int64_t length = padding;
  for (int64_t i = 0; i < input; ++i)
    length += i == 0 ? 1 : inputDilation;
  Slide result;
  for (int64_t last = (size - 1) * windowDilation; last < length;
       last += stride)
    result = {result.count + 1, last == length - 1};
  return result;
}

TEST(Window, CountsPositionsWithEverythingSymbolic) {
  expectExact(
      {{0, 5}, {0, 3}, {0, 3}, {-2, 2}, {0, 2}, {0, 2}},
      [](Checker &c, ShapeRef s) {
        return Shape{countWindows(c, s[0], {s[1], s[2], s[3], 1, s[4], s[5]})};
      },
      [](const Numbers &n) -> Answer {
        if (n[1] < 1 || n[2] < 1 || n[4] < 1 || n[5] < 1)
          return std::nullopt;
        return Numbers{slide(n[0], n[1], n[2], n[3] + 1, n[4], n[5]).count};
      });
}

TEST(Window, ExactFitEndsFlushAndSpreadsBack) {
  expectExact(
      {{0, 14}, {1, 4}, {1, 3}},
      [](Checker &c, ShapeRef s) {
        Expr count =
            countWindows(c, s[0], {s[1], s[2], 1, 0}, WindowFit::Exact);
        return Shape{count, spreadWindows(c, count, {s[1], s[2], -1, 0})};
      },
      [](const Numbers &n) -> Answer {
        Slide windows = slide(n[0], n[1], n[2], 1);
        return windows.isFlush ? Answer({windows.count, n[0]}) : std::nullopt;
      });
}

TEST(Window, DropsAClampThatFactsMakeRedundant) {
  sym::Context context;
  sym::Facts facts(context);
  Recorder checker(facts);
  Expr n = context.makeSymbol("n");
  EXPECT_EQ(countWindows(checker, n, {.size = 5}), max(n - 4, 0));
  checker.requireAtLeast(n, 4, "");
  EXPECT_EQ(countWindows(checker, n, {.size = 5}), n - 4);
}

TEST(Convolution, GroupsSplitFeaturesOrBatch) {
  for (int64_t featureGroups : {1, 2}) {
    int64_t batchGroups = 3 - featureGroups;
    expectExact(
        {{0, 3}, {0, 4}, {0, 6}, {0, 4}},
        [&](Checker &c, ShapeRef s) {
          return convolve(c, {s[0], s[1], s[2]}, {3, 2, s[3]},
                          {{0, 1, {2}},
                           {2, 1, {0}},
                           {2, 0, {1}},
                           WindowAxis{.stride = 2},
                           featureGroups,
                           batchGroups});
        },
        [&](const Numbers &n) -> Answer {
          if (n[0] % batchGroups != 0 || n[1] != 2 * featureGroups ||
              n[3] % 2 != 0)
            return std::nullopt;
          return Numbers{n[3], slide(n[2], 3, 2, 0).count, n[0] / batchGroups};
        });
  }
}

TEST(Contraction, AgreesWithEinsum) {
  auto oracle = [](const Numbers &n) {
    return n[0] == n[1] && n[2] == n[3] ? Answer({n[0], 5, 7}) : std::nullopt;
  };
  std::vector<Span> spans(4, {0, 2});
  expectExact(
      spans,
      [](Checker &c, ShapeRef s) {
        return contract(c, {5, s[0], s[2]}, {s[3], 7, s[1]},
                        {{1}, {2}, {2}, {0}});
      },
      oracle);
  expectExact(
      spans,
      [](Checker &c, ShapeRef s) {
        return einsum(c, {{5, s[0], s[2]}, {s[3], 7, s[1]}}, "ibk, kjb -> bij");
      },
      oracle);
}

TEST(Einsum, BroadcastsTheEllipsisAndSortsAnImplicitResult) {
  expectExact(
      {{0, 3}},
      [](Checker &c, ShapeRef s) {
        return einsum(c, {{s[0], 4, 5}, {6, 3, 5, 7}}, "...zk,...ka");
      },
      [](const Numbers &n) {
        return n[0] == 1 || n[0] == 3 ? Answer({6, 3, 7, 4}) : std::nullopt;
      });
}

TEST(Einsum, RejectsMalformedEquations) {
  for (const char *equation :
       {"", "a", "ab,c", "ab->c", "a1", "abc...", "...a...", "ab->a->b"})
    EXPECT_NE(getComplaint([&](Checker &c) { einsum(c, {{2, 3}}, equation); }),
              "")
        << equation;
}

static const Axes kFirst = {0}, kSecond = {1};
/// Takes a run of columns from one row of each matrix of a batch.
static const Indexing kRows = {.windowAxes = kFirst,
                               .collapsedAxes = kSecond,
                               .operandBatchAxes = kFirst,
                               .indicesBatchAxes = kSecond,
                               .indexedAxes = kSecond,
                               .indexVectorAxis = 2};

TEST(Gather, NeedsEachSliceToFit) {
  expectExact(
      {{0, 2}, {0, 2}, {0, 2}, {0, 2}, {-1, 5}},
      [](Checker &c, ShapeRef s) {
        return gather(c, {s[0], s[1], 4}, {9, s[2], s[3]}, {1, 1, s[4]}, kRows);
      },
      [](const Numbers &n) {
        bool legal = n[0] >= 1 && n[1] >= 1 && n[2] == n[0] && n[3] == 1 &&
                     0 <= n[4] && n[4] <= 4;
        return legal ? Answer({n[4], 9, n[0]}) : std::nullopt;
      });
}

TEST(Scatter, NeedsOneUpdateForEachIndex) {
  expectExact(
      {{0, 2}, {0, 2}, {0, 2}, {0, 5}},
      [](Checker &c, ShapeRef s) {
        requireScatter(c, {s[0], 3, 4}, {s[1], s[0]}, {s[3], s[2], s[0]},
                       kRows);
        return Shape();
      },
      [](const Numbers &n) {
        return n[1] == n[2] && n[3] <= 4 ? Answer(Numbers()) : std::nullopt;
      });
}
