//===- Control.cpp - Branches, loops and sub-graphs -----------------------===//

#include "graph/Builder.h"
#include "graph/Primitives.h"
#include "graph/Subgraphs.h"

using namespace shapewright;
using namespace shapewright::dsl;
using llvm::Twine;

static Tensors runCallback(Call &call, llvm::function_ref<Tensors()> callback) {
  Tensors results;
  call.getBuilder().yieldToUser([&] { results = callback(); });
  for (const Tensor &result : results)
    call.requireUsable(result);
  return results;
}

static void requireFlag(Call &call, const Tensor &flag, const Twine &what) {
  if (flag.dtype() != boolean || flag.rank() != 0)
    call.refuse(what + " must be one boolean, not " + toString(flag));
}

static void requireAlike(Call &call, const Tensors &expected,
                         const Tensors &given, const Twine &rule) {
  call.check(expected.size() == given.size(),
             rule + ", but got " + Twine(expected.size()) + " tensors and " +
                 Twine(given.size()));
  for (auto [lhs, rhs] : llvm::zip_equal(expected, given)) {
    std::string problem =
        (rule + ", but got " + toString(lhs) + " and " + toString(rhs)).str();
    call.check(lhs.dtype() == rhs.dtype() && lhs.rank() == rhs.rank(), problem);
    for (auto [left, right] :
         llvm::zip_equal(call.getShape(lhs), call.getShape(rhs)))
      call.require(eq(left, right), problem);
  }
}

Tensors shapewright::cond(const Tensor &predicate,
                          const std::function<Tensors()> &ifTrue,
                          const std::function<Tensors()> &ifFalse,
                          SourceLocation at) {
  Call call("cond", at, {predicate});
  requireFlag(call, predicate, "the predicate");
  Tensors first;
  return call.finish(prim::branch(
      call, predicate,
      [&](const Tensors &) { return first = runCallback(call, ifTrue); },
      [&](const Tensors &) {
        Tensors second = runCallback(call, ifFalse);
        requireAlike(call, first, second,
                     "the branches must give the same types and shapes");
        return second;
      }));
}

/// The state as a callback sees it, which is a node of its own.
static Tensors introduce(Call &call, const Tensors &state, SourceLocation at) {
  return runCallback(call, [&] {
    return Call("state", at, state.front().graph()).finish(state);
  });
}

Tensors shapewright::whileLoop(
    const Tensors &initial, const std::function<Tensor(const Tensors &)> &test,
    const std::function<Tensors(const Tensors &)> &body, SourceLocation at) {
  Call call("whileLoop", at, toOperands(initial));
  auto buildTest = [&](const Tensors &arguments) {
    Tensors state = introduce(call, arguments, at);
    Tensors flag = runCallback(call, [&] { return Tensors{test(state)}; });
    requireFlag(call, flag.front(), "the test's result");
    return flag;
  };
  auto buildBody = [&](const Tensors &arguments) {
    Tensors state = introduce(call, arguments, at);
    Tensors next = runCallback(call, [&] { return body(state); });
    requireAlike(call, state, next, "the state must keep its types and shapes");
    return next;
  };
  return call.finish(prim::loop(call, initial, buildTest, buildBody));
}

Tensors
shapewright::subgraph(std::string_view name, const Tensors &inputs,
                      const std::function<Tensors(const Tensors &)> &body,
                      SourceLocation at) {
  Call call("subgraph", at, toOperands(inputs));
  call.setName(name);
  call.check(!name.empty(), "the name must not be empty");
  beginSubgraph(call.getBuilder());
  Tensors results = runCallback(call, [&] { return body(inputs); });
  endSubgraph(call.getBuilder(), name);
  return call.finish(results);
}
