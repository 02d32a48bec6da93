//===- Layout.cpp - Cases for layout, indexing and control ----------------===//

#include "Case.h"

using namespace shapewright;

static void reshapeCase(Case &c) {
  c.out("reshape", reshape(c.in("x", {c.dim("n", 1, 3), 4}), {-1, 2}));
}

static void concatCase(Case &c) {
  Dim n = c.dim("n", 1, 2);
  c.out("concat", concat({c.in("x", {n, c.dim("a", 4, 1)}),
                          c.in("y", {n, c.dim("b", 4, 6)})},
                         1));
}

static void flattenCase(Case &c) {
  Tensor x = c.in("x", {c.dim("n", 1, 2), 16, c.dim("h", 7, 3), 7});
  c.out("flatten", flatten(x, 1));
}

static void axes(Case &c) {
  Dim n = c.dim("n", 2, 3), m = c.dim("m", 3, 1);
  Tensor x = c.in("x", {n, 1, m, 4});
  c.out("squeeze, unsqueeze", unsqueeze(squeeze(x, 1), {0, -1}));
  c.out("transpose", transpose(x));
  c.out("permute", permute(x, {2, 0, -1, 1}));
  c.out("flip", flip(x, {0, 3}));
  c.out("broadcastTo", broadcastTo(x, {2, n, n, m, 4}));
  c.out("tile", tile(x, {m, 2, 1}));
  c.out("stack", stack({x, -x}, -2));
}

static void parts(Case &c) {
  Dim n = c.dim("n", 4, 2), m = c.dim("m", 6, 12);
  Tensor x = c.in("x", {n, m});
  c.out("slice", slice(x, 1, 1, -1, 3));
  c.out("narrow", narrow(x, 0, -2, 1));
  c.out("split", split(x, 3, 1)[1]);
  c.out("splitSizes", splitSizes(x, {1, n, m - n - 1}, 1)[2]);
  c.out("pad", pad(x, {{1, 0}, {2, 3}}, 0.5));
  c.out("pad to a multiple", pad(x, {{0, -m % 8}}));
  c.out("unfold", unfold(x, 1, 3, 2));
  c.out("tril, triu", tril(x) + 2 * triu(x, n - 1));
}

static void blocks(Case &c) {
  Dim n = c.dim("n", 4, 2), m = c.dim("m", 9, 14);
  Tensor x = c.in("x", {n, m}), start = c.in("start", {}, i32);
  c.out("dynamicSlice", dynamicSlice(x, {1, start}, {1, 3}));
  c.out("dynamicSlice of named sizes",
        dynamicSlice(x, {5, abs(start)}, {n - 1, m / 2}));
  c.out("dynamicUpdateSlice",
        dynamicUpdateSlice(x, c.in("update", {n, 2}), {0, abs(start)}));
}

static void gatherCase(Case &c) {
  Tensor table = c.in("table", {c.dim("rows", 8, 5), c.dim("width", 4, 3)});
  c.out("gather", gather(table, c.in("i", {c.dim("n", 3, 20)}, i32)));
}

static void indexing(Case &c) {
  Dim n = c.dim("n", 3, 2), m = c.dim("m", 6, 9), k = c.dim("k", 4, 7);
  Tensor x = c.in("x", {n, m}), i = c.in("i", {n, k}, i32);
  c.out("gather inner axis", gather(x, i, 1));
  c.out("gather one", gather(x, c.in("one", {}, i64)));
  c.out("indexSelect", indexSelect(x, -1, c.in("j", {k}, i8)));
  c.out("embedding", embedding(c.in("table", {10, 4}), i));
  c.out("takeAlongAxis", takeAlongAxis(x, i, 1));
}

static void scatterCase(Case &c) {
  Dim n = c.dim("n", 5, 3), k = c.dim("k", 4, 6);
  Tensor x = c.in("x", {n, 6}), i = c.in("i", {2, k}, i32);
  c.out("replace", scatter(x, c.in("distinct", {k}, i32), c.in("u", {k, 6})));
  c.out("add", scatter(x, i, c.in("v", {n, 2, k}),
                       {.axis = 1, .mode = ScatterMode::Add}));
  c.out("max", scatter(x, i, c.in("w", {6}), {.mode = ScatterMode::Max}));
}

static void control(Case &c) {
  Graph &g = c.graph;
  Dim n = c.dim("n", 3, 6);
  Tensor x = c.in("x", {n, 2}), flag = c.in("flag", {}, boolean);
  auto choose = [&](const Tensor &predicate) {
    return cond(
        predicate, [&] { return Tensors{x * n}; },
        [&] { return Tensors{flip(x, 0)}; })[0];
  };
  c.out("cond", choose(flag) - 2 * choose(~flag));
  Tensors last = whileLoop(
      {g.full(i32, {}, 0), x}, [&](const Tensors &s) { return s[0] < n; },
      [&](const Tensors &s) {
        return Tensors{s[0] + 1, s[1] * 0.5 + x * cast(s[0], f32)};
      });
  c.out("whileLoop", last[1]);

  Tensor y = x;
  for (const char *name : {"a", "b"}) {
    Tensor scale = c.in(name, {2});
    y = subgraph("block", {y}, [&](const Tensors &in) {
      return Tensors{tanh(in[0] * scale) + 1};
    })[0];
  }
  c.out("subgraph", y);
}

Cases getLayoutCases() {
  return {{"reshape", reshapeCase}, {"concat", concatCase},
          {"flatten", flattenCase}, {"axes", axes},
          {"parts", parts},         {"blocks", blocks},
          {"gather", gatherCase},   {"indexing", indexing},
          {"scatter", scatterCase}, {"control", control}};
}
