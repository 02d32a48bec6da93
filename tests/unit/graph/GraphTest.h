//===- GraphTest.h - What the tests of the DSL share ------------*- C++ -*-===//

#ifndef SHAPEWRIGHT_TESTS_UNIT_GRAPH_GRAPHTEST_H
#define SHAPEWRIGHT_TESTS_UNIT_GRAPH_GRAPHTEST_H

#include "shapewright/shapewright.h"

#include <gtest/gtest.h>

namespace shapewright {

inline int countOf(const std::string &text, const std::string &part) {
  int count = 0;
  for (size_t at = text.find(part); at != std::string::npos;
       at = text.find(part, at + 1))
    ++count;
  return count;
}

class GraphTest : public testing::Test {
protected:
  Tensor in(const Shape &shape, DType type = f32) {
    return g.input("in" + std::to_string(numInputs++), type, shape);
  }

  std::string required() const {
    std::string text;
    for (const Condition &condition : g.requirements())
      text += (text.empty() ? "" : "; ") + toString(condition);
    return text;
  }

  std::string exported(const Tensor &result) {
    g.output("result", result);
    return g.toMlir({.locations = false});
  }

  /// Whether `action` throws at `line` with `fragment` in its message, and
  /// leaves the graph as it was.
  testing::AssertionResult refuses(const std::string &fragment, unsigned line,
                                   const std::function<void()> &action) {
    std::string before = toString(g);
    try {
      action();
    } catch (const ShapeError &error) {
      if (countOf(error.message(), fragment) == 0 || error.line() != line ||
          !error.file().ends_with("Test.cpp") ||
          countOf(error.message(), "stablehlo") > 0)
        return testing::AssertionFailure() << "threw " << error.what();
      if (toString(g) != before)
        return testing::AssertionFailure() << "left\n" << g;
      return testing::AssertionSuccess();
    }
    return testing::AssertionFailure() << "did not throw";
  }

  Graph g;
  Dim n = g.dim("n"), m = g.dim("m");
  int numInputs = 0;
};

} // namespace shapewright

/// Must be written on one line, which is the one to blame.
#define REFUSES(code, fragment)                                                \
  EXPECT_TRUE(refuses(fragment, __LINE__, [&] { (void)(code); }))

#endif // SHAPEWRIGHT_TESTS_UNIT_GRAPH_GRAPHTEST_H
