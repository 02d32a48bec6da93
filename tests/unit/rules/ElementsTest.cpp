//===- ElementsTest.cpp - Moving the elements of small tensors ------------===//

#include "shapewright/rules/Elements.h"

#include "gtest/gtest.h"

using namespace shapewright::rules;

static const Shape kShape = {2, 3}, kElements = {1, 2, 3, 4, 5, 6};
static const SmallTensor kMatrix = {kShape, kElements};

TEST(Elements, Broadcast) {
  EXPECT_EQ(toString(broadcastElements({{2, 1}, {7, 8}}, {2, 2}, {1, 0})),
            "[7, 8, 7, 8]");
  EXPECT_EQ(toString(broadcastElements({{}, {7}}, {3}, {})), "[7, 7, 7]");
  EXPECT_EQ(toString(broadcastElements({{1}, {7}}, {0}, {0})), "[]");
}

TEST(Elements, TransposeAndReverse) {
  EXPECT_EQ(
      toString(transposeElements({{1, 2, 3}, kElements}, {3, 1, 2}, {2, 0, 1})),
      "[1, 4, 2, 5, 3, 6]");
  EXPECT_EQ(toString(reverseElements(kMatrix, {1})), "[3, 2, 1, 6, 5, 4]");
}

TEST(Elements, Concatenate) {
  EXPECT_EQ(toString(concatenateElements(
                {kMatrix, {{2, 0}, {}}, {{2, 1}, {7, 8}}}, {2, 4}, 1)),
            "[1, 2, 3, 7, 4, 5, 6, 8]");
}

TEST(Elements, SliceAndUpdate) {
  EXPECT_EQ(toString(sliceElements(kMatrix, {1, 2}, {1, 0}, {1, 2})), "[4, 6]");
  EXPECT_EQ(toString(updateElements(kMatrix, {{2, 1}, {7, 8}}, {0, 1})),
            "[1, 7, 3, 4, 8, 6]");
}

TEST(Elements, PadAndCrop) {
  EXPECT_EQ(
      toString(padElements(kMatrix, {2, 5}, {{-1, -1}, {1, 1}, {0, 1}}, 0)),
      "[0, 5, 0, 6, 0, 0, 0, 0, 0, 0]");
}

TEST(Elements, GatherClampsItsStarts) {
  // From each row, two elements that start where its index says.
  EXPECT_EQ(toString(gatherElements(kMatrix, {{2}, {9, -9}}, {2, 2}, {1, 2},
                                    {{1}, {}, {0}, {0}, {1}, 1})),
            "[2, 3, 4, 5]");
}

TEST(Elements, GroupsOfAReduction) {
  auto columns = groupElements(kMatrix, {0});
  ASSERT_EQ(columns.size(), 3U);
  EXPECT_EQ(toString(columns[2]), "[3, 6]");
}

TEST(Elements, AnEmptyAxisDoesNotMakeAShapeSmall) {
  EXPECT_TRUE(hasAtMostElements({8, 8, 0}, 64));
  EXPECT_FALSE(hasAtMostElements({INT64_MAX, 2, 0}, 64));
}
