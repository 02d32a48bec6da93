//===- ExportTest.cpp - The graph as a value, and as text -----------------===//

#include "GraphTest.h"

#include <future>

using namespace shapewright;
using Export = GraphTest;

TEST_F(Export, PrintsTheUsersOwnCalls) {
  Tensor x = g.input("x", f32, {n, m});
  {
    NameScope outer(g, "block"), inner(g, "dense");
    x = 1 - gelu(matmul(x, g.parameter("weight", f32, {4, 2})));
  }
  g.output("y", x);
  EXPECT_EQ(toString(g), R"(dim("n")
dim("m")
%0 = input("x") : f32[n, 4]
%1 = parameter("block.dense.weight") : f32[4, 2]  in block.dense
%2 = matmul(%0, %1) : f32[n, 2]  in block.dense
%3 = gelu(%2) : f32[n, 2]  in block.dense
%4 = subtract(1, %3) : f32[n, 2]  in block.dense
output("y", %4)
requires m == 4
)");
}

TEST_F(Export, NodesLeadFromResultsToOperands) {
  Tensor x = in({n, 4});
  Tensors halves = split(x, 2, 1, {"model.py", 12});
  Node node = g.nodes().back();
  EXPECT_EQ(node.op, "split");
  EXPECT_EQ(std::get<Tensor>(node.operands[0].value).id(), x.id());
  EXPECT_EQ(node.results.at(1).id(), halves[1].id());
  EXPECT_EQ(node.at.file, "model.py");
  EXPECT_EQ(node.at.line, 12u);
  g.output("y", halves[0]);
  EXPECT_GT(countOf(g.toMlir(), "loc(\"model.py\":12:0)"), 0);
}

TEST_F(Export, HasOnlyWhatTheOutputsNeed) {
  Tensor weight = g.parameter("used", f32, {3}), x = in({n, 3});
  exp(x * g.parameter("unused", f32, {3}));
  Tensor y = in({m, 3});
  x + y;
  std::string text = exported(x * weight);
  EXPECT_EQ(countOf(text, "unused") + countOf(text, "exponential"), 0);
  EXPECT_EQ(countOf(text, "%arg2: tensor<3xf32> {shapewright.parameter = "
                          "\"used\"}"),
            1);
  // Shapes may rest on what an op that is left out required.
  EXPECT_EQ(countOf(text, "shapewright.requires = [\"" + required()), 1);
}

TEST_F(Export, LeavesTheGraphUsable) {
  Tensor x = in({n}), later = exp(x);
  std::string first = exported(x + 1);
  EXPECT_EQ(g.toMlir({.locations = false}), first);
  g.output("later", later);
  EXPECT_EQ(countOf(g.toMlir(), "exponential"), 1);
}

TEST_F(Export, BuildsEachSizeOnce) {
  Tensor x = in({n, m});
  for (int round = 0; round < 5; ++round)
    x = reshape(flatten(x) + 1, {n, m});
  std::string text = exported(x);
  EXPECT_EQ(countOf(text, "get_dimension_size"), 2);
  EXPECT_EQ(countOf(text, "stablehlo.multiply"), 1);
  EXPECT_EQ(countOf(text, "stablehlo.concatenate"), 1);
  EXPECT_EQ(countOf(text, "stablehlo.constant"), 1);
}

TEST_F(Export, AParameterIsOnlyItsName) {
  Tensor first = g.parameter("huge", bf16, {1 << 20, 1 << 20});
  Tensor again = g.parameter("huge", bf16, {1 << 20, 1 << 20});
  EXPECT_EQ(countOf(exported(first + again), "stablehlo.add %arg0, %arg0"), 1);
}

TEST_F(Export, EqualSubgraphsShareAFunction) {
  auto layer = [&](const Tensors &x) {
    return Tensors{tanh(x[0] * g.parameter("scale", f32, {x[0].dim(1)}))};
  };
  Tensors x = {in({n, 4})};
  for (const char *name : {"a", "b", "c"}) {
    NameScope scope(g, name);
    x = subgraph("layer", x, layer);
  }
  subgraph("unused", x, layer);
  NameScope scope(g, "wide");
  std::string text = exported(subgraph("layer", {tile(x[0], {2})}, layer)[0]);
  EXPECT_EQ(countOf(text, "call @layer("), 3);
  EXPECT_EQ(countOf(text, "call @layer_1("), 1);
  EXPECT_EQ(countOf(text, "func.func"), 3);
  EXPECT_EQ(countOf(text, "shapewright.parameter"), 4);
}

TEST_F(Export, NeedsOutputsAndSizesThatInputsGive) {
  Tensor x = in({n + m});
  REFUSES(g.toMlir(), "the graph has no output");
  g.output("y", x);
  REFUSES(g.toMlir(), "no input gives the size 'n'");
  in({2 * n + 1});
  g.dim("idle", {.min = 1});
  EXPECT_EQ(countOf(g.toMlir(), "idle"), 0);
  EXPECT_THROW(g.save(testing::TempDir() + "/no/such/folder.mlir"), FileError);
}

TEST(Threads, EachBuildsAGraphOfItsOwn) {
  auto build = [] {
    Graph g;
    Tensor x = g.input("x", f32, {g.dim("n"), g.dim("m")});
    for (int layer = 0; layer < 20; ++layer)
      x = gelu(reshape(concat({x, x}, 0), {-1, 2}));
    g.output("y", x);
    return g.toMlir();
  };
  std::vector<std::future<std::string>> texts(4);
  for (std::future<std::string> &text : texts)
    text = std::async(std::launch::async, build);
  std::string expected = build();
  for (std::future<std::string> &text : texts)
    EXPECT_EQ(text.get(), expected);
}
