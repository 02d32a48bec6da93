//===- ExprTest.cpp - The normal form -------------------------------------===//
//
// What holds by spelling alone, and the edges of 64-bit arithmetic.
//
//===----------------------------------------------------------------------===//

#include "Fixture.h"

using namespace shapewright::sym;

using NormalForm = SymbolicTest;

TEST_F(NormalForm, EqualFormulasAreSpeltAlike) {
  for (auto [lhs, rhs] : {std::pair("(a + b)*(a - b)", "a*a - b*b"),
                          {"(6*n + 3)//4", "(3*n + 1)//2"},
                          {"n//-2", "-((n + 1)//2)"},
                          {"(n//2 + m)//3", "(n + 2*m)//6"},
                          {"6*(p + t)*d//(4*(p + t))", "3*d//2"},
                          {"a*n//(a*m)", "n//m"},
                          {"(a + 1)*n//((a + 1)*(m + b))", "n//(m + b)"},
                          {"n//(-m)", "(-n)//m"},
                          {"max(a, max(b, a))", "max(b, a)"},
                          {"a if a > b else b", "max(a, b)"},
                          {"a if a == b else b", "b"},
                          {"min(n, 9223372036854775807)", "n"},
                          {"n if n < 9223372036854775807 else "
                           "9223372036854775807",
                           "n"},
                          {"min(n - 5, 9223372036854775807)", "n - 5"}})
    EXPECT_EQ(expr(lhs), expr(rhs)) << lhs;
}

TEST_F(NormalForm, EqualConditionsAreSpeltAlike) {
  for (auto [lhs, rhs] : {std::pair("2*n >= 5", "n > 2"),
                          {"not n < m", "m <= n"},
                          {"n != 0", "n >= 1"},
                          {"n//4 >= 2", "n >= 8"},
                          {"n >= 2 and n >= 5", "n >= 5"},
                          {"n <= m and m <= n", "n == m"},
                          {"n < m or n >= m", "True"}})
    EXPECT_EQ(cond(lhs), cond(rhs)) << lhs;
}

TEST_F(NormalForm, FlagsGiveTheirConditionsBack) {
  for (const char *text : {"n >= 3", "n != m", "n == 1 or m == 1"})
    EXPECT_EQ(isTrue(indicator(cond(text))), cond(text));
}

TEST_F(NormalForm, OverflowIsUndefined) {
  Expr n = expr("n"), huge = n * INT64_MAX;
  EXPECT_TRUE(huge.isDefined());
  for (Expr bad : {huge + n, huge * 2, Expr(INT64_MAX) + 1, -Expr(INT64_MIN),
                   floorDiv(INT64_MIN, -1), floorDiv(n, 0), mod(1, 0)}) {
    EXPECT_FALSE(bad.isDefined());
    EXPECT_FALSE(max(bad * 0, n).isDefined());
    EXPECT_FALSE(facts.simplify(bad).isDefined());
    EXPECT_EQ(facts.prove(ge(bad, 0)), Truth::Unknown);
    EXPECT_EQ(facts.prove(eq(bad, bad)), Truth::Unknown);
  }
  EXPECT_FALSE(facts.provesEqual(huge * 2, huge * 3));
  EXPECT_EQ(mod(INT64_MIN, -1), Expr(0));
}

TEST_F(NormalForm, Matchers) {
  Symbol i = *expr("i").getSymbol();
  std::optional<LinearForm> form = matchLinear(expr("p + 2*i + s*i + 1"), i);
  ASSERT_TRUE(form);
  EXPECT_EQ(form->offset, expr("p + 1"));
  EXPECT_EQ(form->slope, expr("s + 2"));
  EXPECT_FALSE(matchLinear(expr("i*i"), i));
  EXPECT_FALSE(matchLinear(expr("i//2"), i));
  EXPECT_EQ(matchNonNegative(cond("i < p")), expr("p - i - 1"));
  EXPECT_FALSE(matchNonNegative(cond("i == p")));
  EXPECT_EQ(getConjuncts(cond("i < p and s >= 1")).size(), 2U);
}

TEST_F(NormalForm, SubstitutionIsSimultaneousAndLazy) {
  Expr n = expr("n"), m = expr("m");
  auto swap = [&](Symbol symbol) { return Expr(symbol) == n ? m : n; };
  EXPECT_EQ(substitute(expr("n - 2*m"), swap), expr("m - 2*n"));
  auto zero = [](Symbol) { return Expr(0); };
  EXPECT_EQ(substitute(expr("7 if m == 0 else n//m"), zero), Expr(7));
  EXPECT_TRUE(substitute(cond("m == 0 or n % m == 1"), zero).isAlways());
}
