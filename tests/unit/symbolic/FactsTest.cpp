//===- FactsTest.cpp - Assuming, proving and simplifying ------------------===//
//
// What must follow from facts, beside what must not.
//
//===----------------------------------------------------------------------===//

#include "Fixture.h"

using namespace shapewright::sym;

using Reasoning = SymbolicTest;
using Origins = llvm::SmallVector<Origin, 4>;

TEST_F(Reasoning, TheManualsExample) {
  EXPECT_EQ(condition("4*(h//2//2) == h"), "h % 4 == 0");
  assume("h % 4 == 0");
  EXPECT_EQ(size("2*(h//4)"), "h//2");
  EXPECT_EQ(facts.prove(cond("h == 6")), Truth::False);
  EXPECT_TRUE(isUnknown("h >= 4"));
}

TEST_F(Reasoning, WhatIsNotKnownStaysUnknown) {
  for (const char *text :
       {"n >= 1", "z >= 0", "n//2 + m//2 == (n + m)//2", "n*m >= n",
        "2*(n//2) == n", "min(n, m) == n", "z*n >= 0", "n % z >= 0",
        "max(n - 4, 0) + 4 == n", "n % m < n", "n*n == n"})
    EXPECT_TRUE(isUnknown(text)) << text;
}

TEST_F(Reasoning, GuardedDivisionSaysNothingOfItsDivisor) {
  assume("m == 0 or n//m >= 2");
  EXPECT_TRUE(isUnknown("m >= 1"));
  EXPECT_EQ(size("0 if k == 0 else n//k"), "0 if k == 0 else n//k");
  EXPECT_EQ(condition("k >= 1 and n//k >= 1"), "k >= 1 and n//k >= 1");
}

TEST_F(Reasoning, RefusesContradictions) {
  for (const char *text : {"6*n == 25", "2*n == 7", "n + 1 == n",
                           "n + 2 == n + 3 or n + 2 == 1 or n + 3 == 1",
                           "2*n + 1 == 4*m", "n*n < n", "(4*n + 2) % 4 == 0"})
    EXPECT_FALSE(accepts(text)) << text;
  assume("n + 1 <= m and h % 2 == 0");
  EXPECT_FALSE(accepts("m + 1 <= n"));
  EXPECT_FALSE(accepts("(h - 3) % 2 == 0"));
  EXPECT_FALSE(accepts("k == 3 and m <= n"));
  EXPECT_TRUE(isUnknown("k == 3"));
}

TEST_F(Reasoning, CongruencesLeaveNamesAlone) {
  assume("h % 16 == 0");
  EXPECT_EQ(size("h"), "h");
  EXPECT_EQ(size("2*(h//2)"), "h");
  EXPECT_EQ(size("h//4"), "h//4");
  EXPECT_EQ(size("(h + 7)//8"), "h//8");
  EXPECT_EQ(size("4*b*(h//8)"), "b*(h//2)");
  EXPECT_EQ(context.getNumSymbols(), 2U);
}

TEST_F(Reasoning, EquationsDefineTheNewestSymbol) {
  expr("h + b + s + past + d1");
  assume("d % 16 == 0");
  assume("h == d//16");
  EXPECT_EQ(size("d"), "16*h");
  assume("h == e//4");
  assume("e % 4 == 0");
  EXPECT_EQ(size("e"), "4*h");
  assume("past == d2 - d1");
  EXPECT_EQ(size("d2"), "past + d1");
  assume("f == b*s");
  EXPECT_EQ(size("f"), "b*s");
  assume("2*g == b");
  EXPECT_EQ(size("g"), "b//2");
  EXPECT_TRUE(proves("b % 2 == 0"));
}

TEST_F(Reasoning, FixedValuesAreConstants) {
  EXPECT_EQ(size("min(max(z, 0), n - 1) + 1 - min(max(z, 0), n - 1)"), "1");
  EXPECT_EQ(size("min(n, m) + max(n, m) - n - m"), "0");
  assume("32 <= h <= 63 and 5 <= k <= 9 and k % 4 == 0");
  EXPECT_EQ(size("h//32"), "1");
  EXPECT_EQ(size("k"), "8");
  assume("n <= m and m <= 3 and n >= 3");
  EXPECT_EQ(size("m"), "3");
  assume("p + q == 0");
  EXPECT_EQ(size("p"), "0");
}

TEST_F(Reasoning, OppositeBoundsMakeAnEquation) {
  assume("n <= m");
  assume("m <= n");
  EXPECT_EQ(size("m"), "n");
}

TEST_F(Reasoning, DisjunctionsWakeUp) {
  assume("not p >= 4 or n == m");
  assume("a == b or a == 1 or b == 1");
  EXPECT_EQ(size("m"), "m");
  assume("p >= 7 and a >= 2 and b >= 2");
  EXPECT_EQ(size("m"), "n");
  EXPECT_EQ(size("b"), "a");
}

TEST_F(Reasoning, DropsWhatIsDecided) {
  assume("n >= 4 and n <= m");
  EXPECT_EQ(size("max(n - 4, 0)"), "n - 4");
  EXPECT_EQ(size("min(n, m)"), "n");
  EXPECT_EQ(size("k if m >= 2 else 0"), "k");
  EXPECT_EQ(simplified(broadcast(expr("k"), expr("m"))), "m");
  EXPECT_EQ(condition("n == 1 or k == 1 or n == k"), "k == 1 or n == k");
  EXPECT_EQ(size("(n*k + 3)//n"), "k");
}

TEST_F(Reasoning, RespellsConditions) {
  EXPECT_EQ(condition("max(n - 4, 0) == 3"), "n == 7");
  EXPECT_EQ(condition("max((n - 3)//2, 0) >= 1"), "n >= 5");
  EXPECT_EQ(condition("(n - 3) % 2 == 0"), "n % 2 == 1");
  EXPECT_EQ(condition("6*n % 4 == 0"), "n % 2 == 0");
  EXPECT_EQ(condition("n*m == 0"), "n == 0 or m == 0");
  EXPECT_EQ(condition("n*m >= 1"), "n >= 1 and m >= 1");
  EXPECT_EQ(condition("n == (32 if n == 0 else min(n, 32))"),
            "n >= 1 and n <= 32");
  EXPECT_EQ(condition("(n + z if z < 0 else z) >= 0"), "n + z >= 0");
  EXPECT_EQ(condition("max(z, 0) % 2 == 1"), "z >= 0 and z % 2 == 1");
  EXPECT_EQ(size("max(z, 0) % 2"), "max(z, 0) % 2");
  assume("c >= 1");
  EXPECT_EQ(condition("n*c == m*c"), "n == m");
  EXPECT_EQ(condition("(n + c)*k*64 == (n + c)*384"), "k == 6");
  EXPECT_EQ(condition("(n + 1)*m < (n + 1)*k"), "m < k");
  EXPECT_EQ(size("(n*c + m % c)//c"), "n");
}

TEST_F(Reasoning, SelectsBecomeClamps) {
  EXPECT_EQ(size("0 if n < 5 else (n - 5)//2 + 1"), "max((n - 3)//2, 0)");
  EXPECT_EQ(size("n - min(n, 4)"), "max(n - 4, 0)");
  EXPECT_EQ(size("0 if n == 0 else n*m"), "n*m");
  EXPECT_EQ(size("n//8 + (1 if n % 8 != 0 else 0)"), "(n + 7)//8");
  EXPECT_EQ(size("-(n//7) - 1 if n % 7 != 0 else -(n//7)"), "-((n + 6)//7)");
}

TEST_F(Reasoning, FloorsOfOneSymbolMerge) {
  EXPECT_EQ(size("(3*h - 2*(h//2) + 1)//4"), "(h + 1)//2");
  EXPECT_EQ(size("w + (h + h % 2)//2"), "w + (h + 1)//2");
  EXPECT_EQ(size("h//4 if h % 4 == 0 else h//4 + 1"), "(h + 3)//4");
  EXPECT_EQ(size("h + (0 if h % 8 == 0 else 8 - h % 8)"), "8*((h + 7)//8)");
  EXPECT_EQ(size("h//2 + h//3"), "h//2 + h//3");
  EXPECT_EQ(size("h//2 if h >= 9 else h//3"), "h//2 if h >= 9 else h//3");
}

TEST_F(Reasoning, SplitProductsStillRewrite) {
  assume("n*c == m*c");
  EXPECT_EQ(size("m*c//4"), "n*c//4");
  EXPECT_EQ(size("m"), "m");
}

static Expr sign(Expr x) {
  return select(gt(x, 0), 1, select(lt(x, 0), -1, 0));
}

/// Floor division and its remainder as JAX builds them from truncating ones.
static std::pair<Expr, Expr> emulateDivMod(Facts &facts, Expr a, Expr b) {
  auto step = [&](Expr value) { return facts.simplify(value); };
  auto flag = [&](Cond cond) { return step(indicator(cond)); };
  Expr q = step(select(ge(a, 0), floorDiv(a, b), -floorDiv(-a, b)));
  Expr r = step(a - b * q);
  Cond isInexact = isTrue(flag(ne(r, 0)));
  Cond signsDiffer = isTrue(flag(ne(step(sign(a)), step(sign(b)))));
  Cond restDiffers = isTrue(flag(ne(flag(lt(r, 0)), flag(lt(b, 0)))));
  return {step(select(isTrue(flag(signsDiffer && isInexact)), step(q - 1), q)),
          step(select(isTrue(flag(restDiffers && isInexact)), step(r + b), r))};
}

TEST_F(Reasoning, EmulatedFloorDivisionCollapses) {
  assume("b >= 1");
  for (const char *dividend : {"n", "n - 1", "n - 5", "z", "n - m", "n*m - 3",
                               "(n - 3)//2", "max(n - 9, 0)"}) {
    for (const char *divisor : {"2", "7", "160", "b"}) {
      Expr a = expr(dividend), b = expr(divisor);
      auto [quotient, remainder] = emulateDivMod(facts, a, b);
      EXPECT_EQ(quotient, floorDiv(a, b)) << dividend << " by " << divisor;
      EXPECT_EQ(remainder, mod(a, b)) << dividend << " by " << divisor;
    }
  }
}

TEST_F(Reasoning, Ranges) {
  auto getRange = [&](llvm::StringRef text) {
    Range range = facts.getRange(expr(text));
    auto show = [](std::optional<int64_t> end) {
      return end ? std::to_string(*end) : "";
    };
    return show(range.min) + ".." + show(range.max);
  };
  assume("1 <= n <= m <= 512");
  EXPECT_EQ(getRange("n"), "1..512");
  EXPECT_EQ(getRange("m - n"), "0..511");
  EXPECT_EQ(getRange("k % 7"), "0..6");
  EXPECT_EQ(getRange("2*k + 3"), "3..");
  EXPECT_EQ(getRange("z"), "..");
  EXPECT_EQ(getRange("2*k if k < 4 else 1"), "0..6");
}

TEST_F(Reasoning, KnownDivisors) {
  assume("h % 16 == 0 and (n + m) % 3 == 0");
  EXPECT_EQ(facts.getKnownDivisor(expr("h//2")), 8);
  EXPECT_EQ(facts.getKnownDivisor(expr("3*h*k + 12")), 12);
  EXPECT_EQ(facts.getKnownDivisor(expr("min(h, 24)")), 8);
  EXPECT_EQ(facts.getKnownDivisor(expr("n + m")), 3);
  EXPECT_EQ(facts.getKnownDivisor(expr("n")), 1);
  EXPECT_EQ(facts.getKnownDivisor(0), 1);
}

TEST_F(Reasoning, RollbackForgets) {
  assume("n >= 1");
  Facts::Mark outer = facts.mark();
  assume("n == m");
  Facts::Mark inner = facts.mark();
  assume("m == 4");
  EXPECT_EQ(size("n + m"), "8");
  facts.rollback(inner);
  EXPECT_EQ(size("n + m"), "2*n");
  facts.rollback(outer);
  EXPECT_EQ(size("n + m"), "n + m");
  EXPECT_TRUE(proves("n >= 1"));
  EXPECT_TRUE(isUnknown("m >= 1"));
}

TEST_F(Reasoning, ExplainsWithTheFactsThatMatter) {
  assume("n <= m", 1);
  assume("k >= 2", 2);
  assume("n % 2 == 0", 3);
  assume("m <= 8", 4);
  EXPECT_EQ(facts.explain(cond("n == 10")), Origins({1, 4}));
  EXPECT_EQ(facts.explain(cond("n == 3")), Origins({3}));
  EXPECT_EQ(facts.explain(cond("n == 2")), Origins({1, 3, 4}));
  EXPECT_EQ(facts.explain(cond("j == 2")), Origins());
}
