//===- ScalingTest.cpp - Growth with the size of the program --------------===//
//
// Steps are counted, never time. Twice the work may take about twice the steps.
//
//===----------------------------------------------------------------------===//

#include "Fixture.h"
#include "shapewright/symbolic/Dependence.h"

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

TEST(Scaling, BranchesOnASymbolWithManyFacts) {
  expectLinear(4000, [](Facts &facts, int count) {
    Expr n = facts.getContext().makeSymbol("n");
    for (int index = 0; index < count; ++index) {
      Facts::Mark mark = facts.mark();
      ASSERT_TRUE(succeeded(facts.assume(eq(n, 3 * index + 5))));
      facts.rollback(mark);
      ASSERT_TRUE(succeeded(facts.assume(ne(n, 3 * index + 5))));
    }
    EXPECT_TRUE(failed(facts.assume(eq(n, 5))));
  });
}

using Budgets = SymbolicTest;

TEST_F(Budgets, HardQuestionsSpendTheSavingsAndEasyOnesRestoreThem) {
  constexpr int kCount = 1000;
  Expr value = expr("n");
  for (int step = 0; step < kCount; ++step)
    value = facts.simplify(select(lt(value, 7 * step % 100), value + 1, value));
  EXPECT_LT(facts.getNumSteps(), 2'000'000U + kCount * 1'500U);
  for (int bound = 0; bound < 100; ++bound)
    EXPECT_EQ(facts.prove(ge(expr("k"), bound + 1)), Truth::Unknown);
  EXPECT_EQ(facts.simplify(expr("max(m - k, 0) + min(m, k)")), expr("m"));
}

TEST_F(Budgets, ALongConjunctionEarnsLittleMoreThanOneQuestion) {
  constexpr int kCount = 600;
  Expr n = expr("n");
  Cond path = Cond::always();
  for (Expr counter : makeSymbols(context, kCount)) {
    path = facts.simplify(path && ge(counter, n));
    Facts::Mark mark = facts.mark();
    ASSERT_TRUE(succeeded(facts.assume(path)));
    facts.rollback(mark);
  }
  EXPECT_LT(facts.getNumSteps(), 2'000'000U + kCount * 10'000U);
}

TEST_F(Budgets, ChainsOfDefinitionsAreFollowedOnce) {
  std::vector<Expr> x = makeSymbols(context, 2000);
  Symbol data = context.makeSymbol("u", SymbolKind::Data);
  x[1000] = data;
  size_t numTested = 0, numAdded = 0;
  SymbolSearch search([&](Symbol symbol) {
    ++numTested;
    return symbol == data;
  });
  SymbolSet all;
  Expr running = 0;
  for (auto [index, term] : llvm::enumerate(x)) {
    running += term;
    bool hasData = index >= 1000;
    EXPECT_EQ(search.findsIn(running), hasData);
    EXPECT_EQ(isOverInputs(running), !hasData);
    EXPECT_EQ(isOlderThan(running, data.getIndex()), !hasData);
    numAdded += all.add(running).size();
  }
  EXPECT_TRUE(mentions(running, data));
  EXPECT_EQ(numTested, x.size());
  EXPECT_EQ(numAdded, getSymbols(running).size());
}

TEST_F(Budgets, DerivedSymbolsAvoidTheUsersNames) {
  context.makeSymbol("_e0");
  EXPECT_EQ(sum(makeSymbols(context, 65)).str(), "_e1");
}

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
