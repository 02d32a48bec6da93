//===- ErrorTest.cpp - Wrong calls ----------------------------------------===//

#include "GraphTest.h"

using namespace shapewright;
using Errors = GraphTest;

TEST_F(Errors, NameTheOpTheRuleAndBothShapes) {
  Tensor x = g.input("x", f32, {n, m}, {"model.py", 3});
  Tensor w = g.parameter("w", f32, {4, 5}, {"model.py", 4});
  Tensor y = matmul(x, w, {"model.py", 5});
  try {
    matmul(x, transpose(w, 0, 1, {"model.py", 6}), {"model.py", 7});
    FAIL() << y;
  } catch (const ShapeError &error) {
    EXPECT_STREQ(error.what(),
                 "model.py:7: matmul: contracted sizes must be equal, but got "
                 "m and 5\n"
                 "  operand 1 is f32[n, m], from input 'x' at model.py:3\n"
                 "  operand 2 is f32[5, 4], from transpose at model.py:6\n"
                 "  m == 4 is required by matmul at model.py:5");
  }
}

TEST_F(Errors, OperatorsBlameTheirLine) {
  Tensor x = in({n, 3}), y = in({4});
  REFUSES(x + y, "add: sizes must be equal, or one of them a literal 1");
  REFUSES(x % y, "remainder: ");
  REFUSES(x < y, "less: ");
  REFUSES(~x, "not: the elements must be integers or booleans, not f32");
  REFUSES(n * 0.5, "at least one operand must be a tensor");
}

TEST_F(Errors, NoTypeIsGuessed) {
  Tensor x = in({n}), h = in({n}, f16), i = in({n}, i8), u = in({n}, u32);
  Tensor flags = in({n}, boolean);
  REFUSES(x * h, "the types must be the same, but got f32 and f16");
  REFUSES(i * 0.5, "i8 cannot hold 0.5");
  REFUSES(i + 128, "i8 must hold the number, but got 128");
  REFUSES(u + -1, "u32 must hold the number");
  REFUSES(h + 1e9, "f16 cannot hold 1000000000");
  REFUSES(i / 2, "divide: the elements must be floats, not i8");
  REFUSES(i % 0, "the divisor must not be 0");
  REFUSES(gelu(i), "gelu: the elements must be floats");
  REFUSES(sum(flags), "must be floats or integers, not bool");
  REFUSES(where(flags, 1, 0), "one of the choices must be a tensor");
  REFUSES(where(x, x, 0), "the condition must be booleans");
  REFUSES(concat({x, h}), "the types must be the same");
  REFUSES(gather(x, x), "the indices must be integers");
  REFUSES(cast(x, complex64), "not complex64");
  REFUSES(g.constant(boolean, {2}, {0, 2}), "bool cannot hold 2");
}

TEST_F(Errors, Declarations) {
  Tensor x = g.input("x", f32, {n});
  g.parameter("w", f32, {2});
  g.output("y", x);
  REFUSES(g.dim("n"), "there is a size named 'n' already");
  REFUSES(g.dim("a b"), "must be an identifier");
  REFUSES(g.dim("k", {.min = 3, .max = 2}), "within the bounds");
  REFUSES(g.dim("k", {.multipleOf = 0}), "must be positive");
  REFUSES(g.input("x", f32, {}), "the name 'x' is taken");
  REFUSES(g.input("", f32, {}), "must not be empty");
  REFUSES(g.input("z", f32, {-1}), "must not be negative");
  REFUSES(g.input("z", f32, {n / 0}), "a size is undefined");
  REFUSES(g.input("z", f32, {INT64_MAX, 2}), "must fit in 64 bits");
  REFUSES(g.parameter("v", f32, {n}), "must be constant");
  REFUSES(g.parameter("w", f16, {2}), "'w' is f32[2] already, not f16[2]");
  REFUSES(g.output("y", x), "the name 'y' is taken");
  REFUSES(g.constant(f32, {3}, {1, 2}), "the 2 elements given");
  REFUSES(g.require(n < 0), "cannot hold");
  REFUSES(g.iota(i32, {m}), "no input so far gives the size 'm'");
  EXPECT_EQ(toString(g.dim("k")), "k");
}

TEST_F(Errors, StrayHandles) {
  Graph other;
  Dim k = other.dim("k");
  Tensor x = in({n}), y = other.input("y", f32, {k});
  REFUSES(x + y, "a tensor belongs to another graph");
  REFUSES(x + k, "a size belongs to another graph");
  REFUSES(x + (n + k), "mixes two graphs");
  REFUSES(relu(Tensor()), "never assigned");
  REFUSES(x + Tensor(), "never assigned");
  REFUSES(Tensor().shape(), "never assigned");
  REFUSES(concat({}), "at least one operand must be a tensor");
}

TEST_F(Errors, Layout) {
  Tensor x = in({n, 6}), y = in({2, 3}), z = in({0, 3});
  REFUSES(x.dim(2), "f32[n, 6] has no axis 2");
  REFUSES(sum(x, -3), "rank 2 has no axis -3");
  REFUSES(sum(x, {0, -2}), "names axis 0 twice");
  REFUSES(max(z, 0), "must not be empty");
  REFUSES(reshape(y, {4}), "the number of elements must not change");
  REFUSES(reshape(x, {-1, -1}), "only one size may be -1");
  REFUSES(permute(x, {0}), "must have length 2");
  REFUSES(squeeze(x, 1), "must have size 1");
  REFUSES(flatten(x, 1, 0), "must not come after");
  REFUSES(broadcastTo(x, {6}), "cannot be broadcast to rank 1");
  REFUSES(concat({x, y}), "concat: operands must agree");
  REFUSES(stack({x, y}), "stack: the operands must have one shape");
  REFUSES(split(x, 4, 1), "a multiple of the number of parts");
  REFUSES(splitSizes(x, {1, 2}, 1), "must add up");
  REFUSES(slice(x, 1, 2, 7), "must end within the operand");
  REFUSES(slice(x, 1, 0, 6, 0), "a stride must be positive");
  REFUSES(pad(x, {{0, -1}}), "must not be negative");
  REFUSES(topK(x, 7), "k must not exceed");
  REFUSES(unfold(x, 1, 2, 0), "a stride must be positive");
  REFUSES(dynamicSlice(x, {0}, {1, 1}), "must have length 2");
  REFUSES(dynamicUpdateSlice(y, x, {0, 0}), "must fit in the operand");
}

TEST_F(Errors, Layers) {
  Tensor x = in({n, 3, 8, 8}), w = in({4, 2, 3, 3}), v = in({3});
  Tensor k = in({n, 2, 8, 8}), big = in({1, 3, 9, 9});
  REFUSES(conv2d(x, w), "the channels that the weight takes, but got 3 and 2");
  REFUSES(conv2d(k, w, {.bias = v}), "one entry for each channel");
  REFUSES(conv2d(k, w, {.stride = 0}), "the stride must be at least 1");
  REFUSES(conv2d(k, w, {.padding = {1, 2, 3}}), "but has 3");
  REFUSES(conv2d(k, w, {.groups = 0}), "at least one group");
  REFUSES(conv2d(x, big), "the window must fit");
  REFUSES(conv1d(x, w), "the input must have rank 3, not 4");
  REFUSES(maxPool2d(x, 2, {.padding = 2}), "less than the window");
  REFUSES(attention(x, k, k), "a multiple of the key's, but got 3 and 2");
  REFUSES(attention(x, x, x, {.mask = v}), "attention: a broadcast size");
  REFUSES(rope(w, v), "even");
  REFUSES(layerNorm(x, {.weight = v}), "must match the input's last axes");
  REFUSES(groupNorm(x, 2), "a multiple of the groups");
  REFUSES(linear(x, w), "the weight must have rank 2");
  REFUSES(einsum("ab,b", {x, v}), "do not fit rank 4");
  REFUSES(einsum("a->b", {v}), "must come from an operand");
  REFUSES(resize(x, {0, 4}), "must not be empty");
}

TEST_F(Errors, ControlFlow) {
  Tensor x = in({2}), flag = in({}, boolean), inside;
  auto same = [&] { return Tensors{inside = x + 1}; };
  auto longer = [&] { return Tensors{concat({x, x})}; };
  auto always = [&](const Tensors &) { return flag; };
  auto grow = [&](const Tensors &) { return longer(); };
  REFUSES(cond(x, same, same), "must be one boolean, not f32[2]");
  REFUSES(cond(flag, same, longer), "but got f32[2] and f32[4]");
  REFUSES(whileLoop({x}, always, grow), "the state must keep");
  REFUSES(cond(flag, same, [&] { return Tensors{~x}; }), "not: ");
  REFUSES(cond(flag, same, [&] { return Tensors{inside}; }), "has ended");
  cond(flag, same, same);
  REFUSES(relu(inside), "inside a branch or a loop that has ended");
}

TEST_F(Errors, AFailedCallLeavesNoTrace) {
  Tensor x = in({n, 3}), y = in({m, 4}), flag = in({}, boolean);
  std::string before = exported(x);
  // The first axis makes n == m before the second fails.
  REFUSES(x + y, "but got 3 and 4");
  auto failing = [&]() -> Tensors {
    Dim k = g.dim("k", {.min = 1});
    g.input("late", f32, {k});
    g.require(n == 2 * m);
    reshape(x * g.parameter("w", f32, {3}) + k, {-1});
    throw std::logic_error("the user's own");
  };
  EXPECT_THROW(cond(flag, failing, failing), std::logic_error);
  EXPECT_EQ(g.toMlir({.locations = false}), before);
  EXPECT_EQ(required(), "");

  // All the names and size tensors can be made again.
  g.input("late", i32, {g.dim("k")});
  g.output("flat", reshape(x * g.parameter("w", f32, {1}), {-1}));
  EXPECT_EQ(countOf(g.toMlir(), "get_dimension_size"), 1);
}

TEST_F(Errors, ACallbackMayRecover) {
  Tensor x = in({n});
  Tensors results = subgraph("f", {x}, [&](const Tensors &) {
    Tensor y = x * 2;
    EXPECT_THROW(~y, ShapeError);
    return Tensors{y + 1};
  });
  EXPECT_EQ(countOf(exported(results[0]), "stablehlo.multiply"), 1);
}
