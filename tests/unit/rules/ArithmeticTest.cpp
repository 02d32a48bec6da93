//===- ArithmeticTest.cpp - Formulas against the machine ------------------===//

#include "shapewright/rules/Arithmetic.h"

#include "Exact.h"

#include "gtest/gtest.h"

using namespace shapewright;
using namespace shapewright::rules;
using namespace shapewright::rules::test;
using sym::Expr;

/// A missing formula shows as a wrong number.
static Expr get(std::optional<Expr> formula) {
  return formula.value_or(INT64_MAX);
}

TEST(Division, TruncatesForAllSigns) {
  for (Span dividends : {Span{-9, 9}, Span{0, 9}})
    for (Span divisors : {Span{-4, 4}, Span{0, 4}})
      expectExact(
          {dividends, divisors},
          [](Checker &c, ShapeRef s) {
            if (!c.require(ne(s[1], 0), "the divisor must not be 0"))
              return Shape();
            return Shape{truncDiv(c, s[0], s[1]),  truncRem(c, s[0], s[1]),
                         truncDiv(c, -s[0], s[1]), truncDiv(c, s[0] - 1, 4),
                         truncRem(c, s[0] - 5, 3), truncDiv(c, s[0] - 5, -3)};
          },
          [](const Numbers &n) -> Answer {
            if (n[1] == 0)
              return std::nullopt;
            return Numbers{n[0] / n[1],    n[0] % n[1],    -n[0] / n[1],
                           (n[0] - 1) / 4, (n[0] - 5) % 3, (n[0] - 5) / -3};
          });
}

TEST(Division, IsFloorWhereTheSignsAreKnown) {
  sym::Context context;
  sym::Facts facts(context);
  Recorder checker(facts);
  Expr n = context.makeSymbol("n");
  EXPECT_EQ(truncDiv(checker, n + 3, 4), floorDiv(n + 3, 4));
  EXPECT_EQ(truncRem(checker, n, 4), mod(n, 4));
  EXPECT_NE(truncDiv(checker, n - 1, 4), floorDiv(n - 1, 4));
}

TEST(Arithmetic, SignAbsClampAndPower) {
  expectExact(
      {{-5, 5}, {-3, 3}},
      [](Checker &c, ShapeRef s) {
        return Shape{sign(c, s[0]), abs(c, s[0]), clamp(c, s[0], -1, s[1]),
                     get(power(c, s[0], 3)), get(power(c, s[0], 0))};
      },
      [](const Numbers &n) {
        return Numbers{(n[0] > 0) - (n[0] < 0), std::abs(n[0]),
                       std::min(std::max<int64_t>(n[0], -1), n[1]),
                       n[0] * n[0] * n[0], 1};
      });
}

TEST(Bits, Shifts) {
  expectExact(
      {{-128, 127}},
      [](Checker &c, ShapeRef s) {
        return Shape{get(shiftLeft(c, s[0], 3, 8)),
                     get(shiftRightArithmetic(c, s[0], 3, 8)),
                     get(shiftRightLogical(c, s[0], 3, 8))};
      },
      [](const Numbers &n) {
        return Numbers{n[0] * 8, n[0] >> 3, static_cast<uint8_t>(n[0]) >> 3};
      });
}

TEST(Bits, Masks) {
  for (int64_t mask : {0, 1, 7, -1, -8})
    expectExact(
        {{-20, 20}},
        [&](Checker &c, ShapeRef s) {
          return Shape{get(bitwiseAnd(c, s[0], mask)),
                       get(bitwiseOr(c, mask, s[0])),
                       get(bitwiseXor(c, s[0], mask))};
        },
        [&](const Numbers &n) {
          return Numbers{n[0] & mask, n[0] | mask, n[0] ^ mask};
        });
}

TEST(Bits, Booleans) {
  expectExact(
      {{0, 3}, {0, 3}},
      [](Checker &c, ShapeRef s) {
        Expr x = toFlag(c, lt(s[0], 2)), y = toFlag(c, eq(s[0], s[1]));
        return Shape{get(bitwiseAnd(c, x, y)), get(bitwiseOr(c, x, y)),
                     get(bitwiseXor(c, x, y))};
      },
      [](const Numbers &n) {
        bool x = n[0] < 2, y = n[0] == n[1];
        return Numbers{x && y, x || y, x != y};
      });
}

TEST(Bits, WhatHasNoFormulaStaysUnknown) {
  sym::Context context;
  sym::Facts facts(context);
  Recorder checker(facts);
  Expr n = context.makeSymbol("n"), m = context.makeSymbol("m");
  EXPECT_FALSE(bitwiseAnd(checker, n, m));
  EXPECT_FALSE(bitwiseOr(checker, n, 5));
  EXPECT_FALSE(power(checker, 2, n));
  EXPECT_FALSE(power(checker, n, -1));
  EXPECT_FALSE(power(checker, 10, 30));
  EXPECT_FALSE(shiftLeft(checker, n, 32, 32));
  EXPECT_FALSE(shiftRightLogical(checker, n - 1, 1, 64));
}

/// Python's `//` and `%`, as exporters build them from the machine's.
static std::pair<Expr, Expr> divideLikePython(Checker &c, Expr a, Expr b) {
  Expr quotient = truncDiv(c, a, b), remainder = truncRem(c, a, b);
  Expr isInexact = toFlag(c, ne(remainder, 0));
  auto correct = [&](Expr signsDiffer, Expr corrected, Expr value) {
    return choose(c, isTrue(get(bitwiseAnd(c, signsDiffer, isInexact))),
                  corrected, value);
  };
  return {
      correct(toFlag(c, ne(sign(c, a), sign(c, b))), quotient - 1, quotient),
      correct(
          get(bitwiseXor(c, toFlag(c, lt(remainder, 0)), toFlag(c, lt(b, 0)))),
          remainder + b, remainder)};
}

TEST(Division, CorrectedTruncationIsFloor) {
  sym::Context context;
  sym::Facts facts(context);
  Recorder checker(facts);
  Expr n = context.makeSymbol("n"), m = context.makeSymbol("m"),
       k = context.makeSymbol("k");
  checker.requireAtLeast(k, 1, "");
  for (Expr dividend :
       {n, n - 1, n - 7, -n, n - m, n * m - 3, floorDiv(n, 2) - 3})
    for (Expr divisor : {Expr(2), Expr(7), Expr(160), Expr(-3), k, 2 * k + 1}) {
      auto [quotient, remainder] = divideLikePython(checker, dividend, divisor);
      EXPECT_EQ(quotient.str(),
                checker.simplify(floorDiv(dividend, divisor)).str());
      if (divisor.isConstant())
        EXPECT_TRUE(facts.provesEqual(remainder, mod(dividend, divisor)))
            << remainder.str();
    }
}

TEST(Choice, RoundingUpByATestOfTheRemainderIsAFloor) {
  for (int64_t k = -1; k <= 4; ++k)
    expectExact(
        {{-9, 9}},
        [&](Checker &c, ShapeRef s) {
          Expr quarter = floorDiv(s[0], 4);
          return Shape{choose(c, ne(mod(s[0], 4), k), quarter + 1, quarter),
                       choose(c, eq(mod(s[0], 4), k), quarter - 3, quarter)};
        },
        [&](const Numbers &n) {
          int64_t quarter = n[0] >> 2, rest = n[0] & 3;
          return Numbers{quarter + (rest != k ? 1 : 0),
                         quarter - (rest == k ? 3 : 0)};
        });

  sym::Context context;
  sym::Facts facts(context);
  Recorder checker(facts);
  Expr n = context.makeSymbol("n");
  EXPECT_EQ(
      choose(checker, ne(mod(n, 8), 0), floorDiv(n, 8) + 1, floorDiv(n, 8)),
      ceilDiv(n, 8));
}
