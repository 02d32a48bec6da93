//===- LayoutTest.cpp - Shapes of rearranged tensors ----------------------===//

#include "shapewright/rules/Layout.h"

#include "Exact.h"

#include "gtest/gtest.h"

using namespace shapewright;
using namespace shapewright::rules;
using namespace shapewright::rules::test;

static Answer when(bool legal, const Numbers &numbers) {
  return legal ? Answer(numbers) : std::nullopt;
}

TEST(Broadcast, MatchesAxesFromTheLast) {
  expectExact(
      {{0, 3}, {0, 3}, {0, 3}},
      [](Checker &c, ShapeRef s) {
        return broadcast(c, {s[0], s[1], 3}, {s[2], s[0]});
      },
      [](const Numbers &n) {
        bool legal = (n[1] == n[2] || n[1] == 1 || n[2] == 1) &&
                     (n[0] == 1 || n[0] == 3);
        return when(legal, {n[0], n[1] == 1 ? n[2] : n[1], 3});
      });
}

TEST(Broadcast, InDimStretchesOnlyTheOperand) {
  expectExact(
      {{0, 3}, {0, 3}},
      [](Checker &c, ShapeRef s) {
        requireBroadcastInDim(c, s[0], {5, s[1]}, {1});
        return Shape();
      },
      [](const Numbers &n) { return when(n[0] == n[1] || n[0] == 1, {}); });
}

TEST(Reshape, KeepsASharedFactorThatMayBeZero) {
  expectExact(
      {{0, 4}, {0, 4}, {0, 2}},
      [](Checker &c, ShapeRef s) {
        return reshape(c, {s[0], s[2]}, {s[2], s[1]});
      },
      [](const Numbers &n) {
        return when(n[0] == n[1] || n[2] == 0, {n[2], n[1]});
      });
}

TEST(Reshape, SolvesForTheOpenSize) {
  expectExact(
      {{0, 6}, {0, 4}, {0, 5}},
      [](Checker &c, ShapeRef s) {
        return reshape(c, {s[1], s[0], 6}, {s[1], -1, s[2], 2});
      },
      [](const Numbers &n) -> Answer {
        for (int64_t open = 0; n[1] > 0 && n[2] > 0 && open <= 18; ++open)
          if (n[1] * open * n[2] * 2 == n[1] * n[0] * 6)
            return Numbers{n[1], open, n[2], 2};
        return std::nullopt;
      });
}

TEST(Reshape, RejectsOtherNegativeSizes) {
  EXPECT_EQ(getComplaint([](Checker &c) { reshape(c, {4}, {-1, -1}); }),
            "only one size may be -1");
  EXPECT_EQ(getComplaint([](Checker &c) { reshape(c, {4}, {-2, -2}); }),
            "a size must not be negative");
}

TEST(Concatenate, AddsOneAxisAndEquatesTheRest) {
  expectExact(
      {{0, 3}, {0, 3}, {0, 3}},
      [](Checker &c, ShapeRef s) {
        return concatenate(c, {{s[0], s[1]}, {s[2], s[0]}, {s[0], 2}}, 1);
      },
      [](const Numbers &n) {
        return when(n[0] == n[2], {n[0], n[1] + n[0] + 2});
      });
}

TEST(Slice, CountsWhatALoopVisits) {
  expectExact(
      {{0, 5}, {-1, 6}, {-1, 6}, {-1, 3}},
      [](Checker &c, ShapeRef s) { return slice(c, s[0], s[1], s[2], s[3]); },
      [](const Numbers &n) -> Answer {
        if (n[1] < 0 || n[1] > n[2] || n[2] > n[0] || n[3] < 1)
          return std::nullopt;
        int64_t count = 0;
        for (int64_t i = n[1]; i < n[2]; i += n[3])
          ++count;
        return Numbers{count};
      });
}

TEST(Pad, PutsInteriorPaddingBetweenElements) {
  expectExact(
      {{0, 4}, {-4, 2}, {-4, 2}, {-1, 2}},
      [](Checker &c, ShapeRef s) { return pad(c, s[0], {s[1], s[2], s[3]}); },
      [](const Numbers &n) {
        int64_t size = n[1] + n[2];
        for (int64_t i = 0; i < n[0]; ++i)
          size += i == 0 ? 1 : 1 + n[3];
        return when(n[3] >= 0 && size >= 0, {size});
      });
}

TEST(Axes, TransposeAndReduceMoveSizes) {
  expectExact(
      {{0, 1}, {2, 3}, {4, 5}},
      [](Checker &c, ShapeRef s) {
        Shape all = transpose(c, s, {2, 0, 1});
        all.append(reduce(c, s, {2, 0}));
        all.append(reduce(c, s, {1}, /*keepAxes=*/true));
        return all;
      },
      [](const Numbers &n) {
        return Numbers{n[2], n[0], n[1], n[1], n[0], 1, n[2]};
      });
}

TEST(Axes, BadListsAreNamed) {
  auto complainOf = [](const Axes &permutation) {
    return getComplaint([&](Checker &c) { transpose(c, {2, 3}, permutation); });
  };
  EXPECT_EQ(complainOf({0}), "the permutation must have length 2, not 1");
  EXPECT_EQ(complainOf({1, 1}), "the permutation names axis 1 twice");
  EXPECT_EQ(complainOf({0, -1}),
            "the permutation names axis -1, which rank 2 does not have");
}
