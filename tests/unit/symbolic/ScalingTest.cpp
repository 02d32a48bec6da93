//===- ScalingTest.cpp - Growth with the size of the program --------------===//
//
// Steps are counted, never time. Twice the work may take about twice the steps.
//
//===----------------------------------------------------------------------===//

#include "Fixture.h"

using namespace shapewright::sym;

static std::vector<Expr> makeSymbols(Context &context, int count) {
  std::vector<Expr> symbols;
  symbols.reserve(count);
  for (int index = 0; index < count; ++index)
    symbols.emplace_back(context.makeSymbol("x" + std::to_string(index)));
  return symbols;
}

static void expectLinear(int count,
                         llvm::function_ref<void(Facts &, int)> work) {
  auto countSteps = [&](int size) {
    Context context;
    Facts facts(context);
    work(facts, size);
    return static_cast<double>(facts.getNumSteps());
  };
  double quarter = countSteps(count / 4);
  EXPECT_GT(quarter, 0);
  EXPECT_LT(countSteps(count), 4.6 * quarter);
}

static Expr evaluateAt(Expr expr, int64_t value) {
  return substitute(expr, [&](Symbol symbol) -> std::optional<Expr> {
    if (symbol.getKind() == SymbolKind::Derived)
      return std::nullopt;
    return value;
  });
}

TEST(Scaling, StridedConvolutions) {
  expectLinear(1000, [](Facts &facts, int count) {
    Expr size = facts.getContext().makeSymbol("h");
    for (int layer = 0; layer < count; ++layer) {
      ASSERT_TRUE(succeeded(facts.assume(ge(size, 1))));
      size = facts.simplify(max(conv(size, 3, 2, 1), 0));
    }
    EXPECT_EQ(evaluateAt(size, 1000), Expr(1));
  });
}

TEST(Scaling, ChainOfInequalities) {
  expectLinear(10'000, [](Facts &facts, int count) {
    std::vector<Expr> x = makeSymbols(facts.getContext(), count / 2);
    for (size_t index = 1; index < x.size(); ++index) {
      ASSERT_TRUE(succeeded(facts.assume(le(x[index - 1], x[index]))));
      ASSERT_TRUE(succeeded(facts.assume(le(x[index], 1'000'000))));
    }
    EXPECT_TRUE(facts.proves(le(x[x.size() - 5], x.back())));
  });
}

TEST(Scaling, ChainOfEquationsFromItsNewEnd) {
  expectLinear(5000, [](Facts &facts, int count) {
    std::vector<Expr> x = makeSymbols(facts.getContext(), count);
    for (int index = count - 1; index > 0; --index)
      ASSERT_TRUE(succeeded(facts.assume(eq(x[index], x[index - 1] + 1))));
    EXPECT_EQ(facts.simplify(x.back()), x[0] + (count - 1));
  });
}

TEST(Scaling, ManyFactsOnOneSymbol) {
  expectLinear(2000, [](Facts &facts, int count) {
    std::vector<Expr> x = makeSymbols(facts.getContext(), count);
    for (int index = 1; index < count; ++index)
      ASSERT_TRUE(succeeded(facts.assume(le(x[index], x[0]))));
    EXPECT_EQ(facts.simplify(min(x[1], x[0])), x[1]);
  });
}

using Budgets = SymbolicTest;

TEST_F(Budgets, AnswersOutliveUnrelatedFactsAndRollbacks) {
  Expr clamped = expr("max(n - 4, 0) + min(n, m)");
  Expr answer = facts.simplify(clamped);
  assume("k >= 3");
  Facts::Mark mark = facts.mark();
  assume("n >= 9");
  EXPECT_NE(facts.simplify(clamped), answer);
  facts.rollback(mark);
  uint64_t steps = facts.getNumSteps();
  EXPECT_EQ(facts.simplify(clamped), answer);
  EXPECT_EQ(facts.getNumSteps(), steps);
}

TEST_F(Budgets, LongSums) {
  std::vector<Expr> x = makeSymbols(context, 10'000);
  Expr running = 0;
  for (Expr term : x)
    running += term;
  for (Expr total : {running, sum(x)}) {
    EXPECT_LT(total.str().size(), 3000U);
    EXPECT_EQ(evaluateAt(total, 3), Expr(30'000));
    EXPECT_GT(getSymbols(total).size(), x.size());
    EXPECT_EQ(facts.prove(ge(total, 1)), Truth::Unknown);
  }
}

TEST_F(Budgets, FormulasThatDoubleAtEachStep) {
  Expr n = expr("n"), value = n;
  Cond flag = ge(n, 3);
  int64_t expected = 27;
  bool expectedFlag = true;
  for (int step = 0; step < 100; ++step) {
    value = select(eq(mod(value, 2), 0), floorDiv(value, 2), 3 * value + 1);
    expected = expected % 2 == 0 ? expected / 2 : 3 * expected + 1;
    flag = (flag && ge(n, step)) || (!flag && eq(mod(n, step + 2), 1));
    expectedFlag = expectedFlag ? 27 >= step : 27 % (step + 2) == 1;
  }
  for (Expr formula : {value, facts.simplify(value)}) {
    EXPECT_EQ(evaluateAt(formula, 27), Expr(expected));
    EXPECT_LT(formula.str().size(), 3000U);
  }
  EXPECT_EQ(evaluateAt(indicator(flag), 27), Expr(expectedFlag));
  EXPECT_LT(flag.str().size(), 3000U);
}

TEST_F(Budgets, DefinitionsNeverDivideByZero) {
  Expr m = expr("m"), value = expr("n");
  for (int step = 0; step < 200; ++step)
    value = floorDiv(value + step, m);
  llvm::SmallVector<Symbol, 4> symbols = getSymbols(value);
  ASSERT_EQ(symbols.back().getKind(), SymbolKind::Derived);
  EXPECT_TRUE(evaluateAt(symbols.back().getDefinition(), 0).isConstant());
  EXPECT_EQ(evaluateAt(value, 1), Expr(1 + 199 * 100));
}

TEST_F(Budgets, ProductsOfSums) {
  Expr volume = 1;
  for (Expr side : makeSymbols(context, 30))
    volume *= side + 1;
  EXPECT_EQ(evaluateAt(volume, 1), Expr(1 << 30));
  EXPECT_TRUE(facts.proves(ge(volume, 1)));
}
