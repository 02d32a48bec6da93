//===- ShapeTest.cpp - The formulas and conditions that ops give ----------===//

#include "GraphTest.h"

using namespace shapewright;
using Shapes = GraphTest;

static_assert(!std::is_constructible_v<int64_t, Dim>);
static_assert(!std::is_constructible_v<Dim, double>);
static_assert(!std::is_constructible_v<bool, Condition>);

TEST_F(Shapes, SizesHavePythonsArithmetic) {
  EXPECT_EQ((Dim(-7) / 2).constant(), -4);
  EXPECT_EQ((Dim(-7) % 2).constant(), 1);
  EXPECT_EQ(ceilDiv(7, 2).constant(), 4);
  EXPECT_EQ(toString((4 * n + 2) / 2 - 1), "2*n");
  EXPECT_EQ(n.constant(), std::nullopt);
  g.require(n == 3);
  EXPECT_EQ((n * n).constant(), 9);
}

TEST_F(Shapes, ConditionsAreTrueFalseOrOpen) {
  Dim h = g.dim("h", {.min = 1, .max = 640, .multipleOf = 32});
  EXPECT_EQ((h % 8 == 0 && h >= 32).constant(), true);
  EXPECT_EQ((h > 640 || !(h != 33)).constant(), false);
  EXPECT_EQ((h < n).constant(), std::nullopt);
  EXPECT_EQ((Dim(1) / 0 == 1).constant(), std::nullopt);
}

TEST_F(Shapes, OnlyALiteralOneStretches) {
  EXPECT_EQ(toString(in({n, 1}) + in({m})), "f32[n, m]");
  EXPECT_EQ(required(), "");
  EXPECT_EQ(toString(in({n}) + in({m})), "f32[n]");
  EXPECT_EQ((n == m).constant(), true);
}

TEST_F(Shapes, ALaterRequirementSimplifiesEarlierShapes) {
  Tensor x = in({n, m});
  matmul(x, in({4, 2}));
  EXPECT_EQ(toString(x), "f32[n, 4]");
}

TEST_F(Shapes, ReshapeRequiresDivisibility) {
  EXPECT_EQ(toString(reshape(in({n, 6}), {-1, 4})), "f32[3*(n//2), 4]");
  EXPECT_EQ(required(), "n % 2 == 0");
}

TEST_F(Shapes, AnImageComesBackToItsSize) {
  Dim h = g.dim("h", {.min = 1, .multipleOf = 4});
  Tensor x = in({n, 3, h, h});
  Tensor small =
      maxPool2d(conv2d(x, in({3, 3, 3, 3}), {.stride = 2, .padding = 1}), 2);
  EXPECT_EQ(toString(small), "f32[n, 3, h//4, h//4]");
  std::string before = required();
  EXPECT_EQ(toString(upsample(small, 4) + x), "f32[n, 3, h, h]");
  EXPECT_EQ(required(), before);
}

TEST_F(Shapes, AWindowMustFit) {
  EXPECT_EQ(toString(conv1d(in({1, 3, n}), in({4, 3, 5}))), "f32[1, 4, n - 4]");
  EXPECT_EQ(required(), "n >= 5");
}

TEST_F(Shapes, SlicesKeepTheirFormulas) {
  Tensor x = in({n, m});
  EXPECT_EQ(toString(slice(x, 0, 0, (n + 1) / 2)), "f32[(n + 1)//2, m]");
  EXPECT_EQ(toString(pad(x, {{0, max(8 - m, 0)}}).dim(1) - max(m, 8)), "0");
  EXPECT_EQ(required(), "");
  Tensor start = in({}, i32);
  EXPECT_EQ(toString(dynamicSlice(x, {start, 0}, {2, m})), "f32[2, m]");
}

TEST_F(Shapes, ScalarsAndEmptyTensorsWork) {
  Tensor scalar = in({}), empty = in({0, 3});
  EXPECT_EQ(toString(sum(scalar)), "f32[]");
  EXPECT_EQ(toString(argmax(scalar)), "i32[]");
  EXPECT_EQ(toString(flatten(scalar)), "f32[1]");
  EXPECT_EQ(toString(tile(scalar, {2})), "f32[2]");
  EXPECT_EQ(toString(cumsum(softmax(empty, 0), 0)), "f32[0, 3]");
  EXPECT_EQ(toString(concat({empty, in({n, 3})})), "f32[n, 3]");
}

TEST_F(Shapes, ControlFlowKeepsFormulas) {
  Tensor x = in({n, m}), flag = in({}, boolean);
  auto twice = [&] { return Tensors{concat({x, x})}; };
  Tensors state = whileLoop(
      cond(flag, twice, twice), [&](const Tensors &s) { return sum(s[0]) < 9; },
      [&](const Tensors &s) {
        return cond(flag, twice, [&] { return Tensors{s[0] * 2}; });
      });
  EXPECT_EQ(toString(state[0]), "f32[2*n, m]");
}

TEST(Handles, ATensorKeepsItsGraphAlive) {
  Tensor x;
  {
    Graph g;
    x = g.input("x", f16, {g.dim("n")});
  }
  EXPECT_EQ(toString(concat({x, x})), "f16[2*n]");
  EXPECT_EQ(x.graph().nodes().size(), 3u);
}
