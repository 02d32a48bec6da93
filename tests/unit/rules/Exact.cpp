//===- Exact.cpp - Comparing a rule with brute force ----------------------===//

#include "Exact.h"

#include "gtest/gtest.h"

using namespace shapewright;
using namespace shapewright::rules;
using namespace shapewright::rules::test;
using sym::Expr;

bool Recorder::record(sym::Cond cond, const llvm::Twine &rule, ShapeRef) {
  conditions.push_back(cond);
  if (llvm::succeeded(facts.assume(cond)))
    return true;
  complaint = rule.str();
  return false;
}

namespace {
/// One run of a rule.
struct Trial {
  Answer evaluate(const Numbers &point) const {
    auto replace = [&](sym::Symbol symbol) -> std::optional<Expr> {
      return symbol.getIndex() < point.size()
                 ? std::optional<Expr>(point[symbol.getIndex()])
                 : std::nullopt;
    };
    if (checker.hasFailed())
      return std::nullopt;
    for (sym::Cond cond : checker.conditions)
      if (!substitute(cond, replace).isAlways())
        return std::nullopt;
    Numbers numbers;
    for (Expr formula : result)
      numbers.push_back(
          substitute(formula, replace).getConstant().value_or(INT64_MIN));
    return numbers;
  }

  sym::Context context;
  sym::Facts facts{context};
  Recorder checker{facts};
  Shape result;
};
} // namespace

static bool advance(Numbers &point, const std::vector<Span> &spans) {
  for (size_t i = 0; i < point.size(); ++i) {
    if (++point[i] <= spans[i].last)
      return true;
    point[i] = spans[i].first;
  }
  return false;
}

void test::expectExact(const std::vector<Span> &spans, Rule rule,
                       Oracle oracle) {
  Trial symbolic;
  Shape symbols;
  Numbers point;
  for (Span span : spans) {
    std::string name(1, static_cast<char>('a' + point.size()));
    symbols.push_back(symbolic.context.makeSymbol(
        name, sym::SymbolKind::Input,
        span.first < 0 ? sym::Sign::Any : sym::Sign::NonNegative));
    point.push_back(span.first);
  }
  symbolic.result = rule(symbolic.checker, symbols);

  bool anyLegal = false;
  do {
    Answer expected = oracle(point);
    anyLegal |= expected.has_value();
    Trial concrete;
    concrete.result = rule(concrete.checker, Shape(point.begin(), point.end()));
    ASSERT_EQ(concrete.evaluate(point), expected)
        << "on the constants " << testing::PrintToString(point);
    ASSERT_EQ(symbolic.evaluate(point), expected)
        << toString(symbolic.result) << " at " << testing::PrintToString(point);
  } while (advance(point, spans));
  EXPECT_TRUE(anyLegal);
}

std::string test::getComplaint(llvm::function_ref<void(Checker &)> rule) {
  Trial trial;
  rule(trial.checker);
  return trial.checker.complaint;
}
