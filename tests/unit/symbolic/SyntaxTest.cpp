//===- SyntaxTest.cpp - Printing and parsing ------------------------------===//
//
// What a person would write comes back as they wrote it.
//
//===----------------------------------------------------------------------===//

#include "Fixture.h"

using namespace shapewright::sym;

using Syntax = SymbolicTest;

TEST_F(Syntax, FormulasPrintAsWritten) {
  expr("b + past + s + h + w + n + m + l");
  for (const char *text : {"(h + 7)//8",
                           "min(past + s, 8)",
                           "3*n//2",
                           "(l - 80)//320",
                           "max(n - 4, 0)",
                           "b*s",
                           "384*b*s",
                           "2*n if n < 4 else n - 3",
                           "4 - n",
                           "-n",
                           "-2*n",
                           "m - n + 1",
                           "b*(past + s)",
                           "2*b*(past + s)",
                           "(h - 2)*(w - 2)",
                           "b*(h//2)*(w//2)",
                           "b*((l - 80)//320)",
                           "h % 16",
                           "(h//2) % 2",
                           "n % m",
                           "n//m",
                           "b*s//m",
                           "n//(b*s)",
                           "l//16 + 1",
                           "7*((h + 6)//7) - h",
                           "(m - h)//2",
                           "(4 - n)//2",
                           "n + max((m - h + 2)//3, 0)",
                           "min(h, w, 8)",
                           "(1 if n >= 2 else m) + 1",
                           "-(n//2)",
                           "b*(h % 2)"})
    EXPECT_EQ(expr(text).str(), text);
}

TEST_F(Syntax, ConditionsPrintAsWritten) {
  for (const char *text :
       {"n >= 3", "n <= 3", "n <= m", "n < m", "n == m", "n != m", "n == 0",
        "n + 2 <= m", "n == m or c == 0", "h % 16 == 0", "h % 2 == 1",
        "n + m == (h + 1)//2", "(n == 1 or m == 1) and c >= 2",
        "m == 0 or n % m == 0", "z < n", "z <= -1", "True", "False"})
    EXPECT_EQ(cond(text).str(), text);
}

TEST_F(Syntax, BroadcastPrintsAsAConditional) {
  Expr a = expr("a"), b = expr("b");
  EXPECT_EQ(broadcast(b, a).str(), "b if a == 1 else a");
}

TEST_F(Syntax, FollowsPythonsPrecedence) {
  EXPECT_EQ(expr("-7//2"), Expr(-4));
  EXPECT_EQ(expr("7 % -2"), Expr(-1));
  EXPECT_EQ(expr("2*7//4*3"), Expr(9));
  EXPECT_EQ(expr("1 if False else 2 if True else 3"), Expr(2));
  EXPECT_EQ(expr("-9223372036854775808"), Expr(INT64_MIN));
  EXPECT_TRUE(cond("not 1 == 2 and 1 < 2 < 3 or 1//0 == 0").isAlways());
}

TEST_F(Syntax, ReportsBadText) {
  auto getError = [&](llvm::StringRef text) {
    auto lookUp = [&](llvm::StringRef name) -> llvm::Expected<Expr> {
      if (name == "n")
        return resolve(name);
      return llvm::createStringError("unknown name");
    };
    return llvm::toString(parseExpr(text, lookUp).takeError());
  };
  EXPECT_EQ(getError(""), "expected a number or a name at the end");
  EXPECT_EQ(getError("(n"), "expected ')' at the end");
  EXPECT_EQ(getError("n n"), "expected an operator at 'n'");
  EXPECT_EQ(getError("n/2"), "'/' does not give an integer; write '//'");
  EXPECT_EQ(getError("n + m"), "unknown name");
  EXPECT_EQ(getError("n > 1"), "expected a number, but found a condition");
  EXPECT_EQ(getError("2n"), "'2n' is not a 64-bit integer");
  EXPECT_EQ(getError("n//0"),
            "the formula divides by zero or does not fit in 64 bits");
  EXPECT_EQ(getError(std::string(100'000, '(')),
            "the formula is nested too deeply: the limit is 256 levels");
}

TEST_F(Syntax, NamesAreIdentifiers) {
  EXPECT_TRUE(isValidName("seq_len2"));
  for (const char *name : {"", "2n", "a.b", "min", "lambda", "in"})
    EXPECT_FALSE(isValidName(name)) << name;
}

TEST_F(Syntax, NamesCanChangeUntilPrinting) {
  Expr twice = expr("2*n");
  context.rename(context.getSymbol(0), "batch");
  EXPECT_EQ(twice.str(), "2*batch");
}
