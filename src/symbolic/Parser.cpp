//===- Parser.cpp - Formulas from Python ----------------------------------===//
//
// Recursive descent with Python's precedence. The first error empties the
// input, so the rules need not check for failure as they unwind.
//
//===----------------------------------------------------------------------===//

#include "shapewright/symbolic/Syntax.h"
#include "symbolic/Nodes.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace shapewright::sym;
using llvm::StringRef;

static constexpr unsigned kMaxNesting = 256, kMaxOperands = 5000;

static bool isNameChar(char c) { return llvm::isAlnum(c) || c == '_'; }

namespace {
class Parser {
public:
  Parser(StringRef text, NameResolver resolve) : rest(text), resolve(resolve) {}

  template <typename Formula>
  llvm::Expected<Formula> parseAll() {
    auto formula = expect<Formula>(parseConditional());
    if (!rest.ltrim().empty())
      failHere("an operator");
    if (!detail::isDefined(formula))
      fail("the formula divides by zero or does not fit in 64 bits");
    if (error)
      return llvm::createStringError(*error);
    return formula;
  }

private:
  using Value = std::variant<Expr, Cond>;

  Value parseConditional();
  Value parseOr();
  Value parseAnd();
  Value parseNot();
  Value parseComparison();
  Value parseSum();
  Value parseProduct();
  Value parseUnary();
  Value parsePrimary();
  Expr parseNumber();
  Expr parseCall(Expr (*combine)(Expr, Expr));

  bool consume(StringRef token);
  void require(StringRef token) {
    if (!consume(token))
      failHere("'" + token + "'");
  }

  template <typename Formula>
  Formula expect(Value value) {
    if (const Formula *formula = std::get_if<Formula>(&value))
      return *formula;
    if constexpr (std::is_same_v<Formula, Expr>) {
      fail("expected a number, but found a condition");
      return 0;
    } else {
      fail("expected a condition, such as a comparison, but found a number");
      return Cond::always();
    }
  }

  void fail(const llvm::Twine &message) {
    if (!error)
      error = message.str();
    rest = "";
  }
  void failHere(const llvm::Twine &wanted) {
    rest = rest.ltrim();
    fail("expected " + wanted +
         (rest.empty() ? " at the end"
                       : " at '" + rest.take_front(20).str() + "'"));
  }
  /// Counts one level of recursion for as long as the result lives.
  llvm::SaveAndRestore<unsigned> nest() {
    if (depth >= kMaxNesting)
      fail("the formula is nested too deeply: the limit is " +
           llvm::Twine(kMaxNesting) + " levels");
    return {depth, depth + 1};
  }

  StringRef rest;
  NameResolver resolve;
  std::optional<std::string> error;
  unsigned depth = 0, numOperands = 0;
};
} // namespace

bool Parser::consume(StringRef token) {
  rest = rest.ltrim();
  if (isNameChar(token[0]) && rest.take_while(isNameChar) != token)
    return false;
  return rest.consume_front(token);
}

Parser::Value Parser::parseConditional() {
  auto level = nest();
  Value value = parseOr();
  if (!consume("if"))
    return value;
  auto cond = expect<Cond>(parseOr());
  require("else");
  auto ifFalse = expect<Expr>(parseConditional());
  return select(cond, expect<Expr>(value), ifFalse);
}

Parser::Value Parser::parseOr() {
  Value value = parseAnd();
  while (consume("or")) {
    auto rhs = expect<Cond>(parseAnd());
    value = expect<Cond>(value) || rhs;
  }
  return value;
}

Parser::Value Parser::parseAnd() {
  Value value = parseNot();
  while (consume("and")) {
    auto rhs = expect<Cond>(parseNot());
    value = expect<Cond>(value) && rhs;
  }
  return value;
}

Parser::Value Parser::parseNot() {
  if (!consume("not"))
    return parseComparison();
  auto level = nest();
  return !expect<Cond>(parseNot());
}

/// Comparisons chain: `1 <= n <= 8`.
Parser::Value Parser::parseComparison() {
  static constexpr std::pair<llvm::StringLiteral, Cond (*)(Expr, Expr)>
      kOperators[] = {{"==", eq}, {"!=", ne}, {"<=", le},
                      {">=", ge}, {"<", lt},  {">", gt}};
  Value last = parseSum();
  std::optional<Cond> chain;
  while (true) {
    const auto *op = llvm::find_if(
        kOperators, [&](const auto &entry) { return consume(entry.first); });
    if (op == std::end(kOperators))
      return chain ? Value(*chain) : last;
    auto next = expect<Expr>(parseSum());
    chain =
        chain.value_or(Cond::always()) && op->second(expect<Expr>(last), next);
    last = next;
  }
}

Parser::Value Parser::parseSum() {
  Value value = parseProduct();
  while (true) {
    bool adds = consume("+");
    if (!adds && !consume("-"))
      return value;
    auto lhs = expect<Expr>(value), rhs = expect<Expr>(parseProduct());
    value = adds ? lhs + rhs : lhs - rhs;
  }
}

Parser::Value Parser::parseProduct() {
  Value value = parseUnary();
  while (true) {
    Expr (*combine)(Expr, Expr) = nullptr;
    if (consume("*"))
      combine = &operator*;
    else if (consume("//"))
      combine = floorDiv;
    else if (consume("%"))
      combine = mod;
    else if (consume("/"))
      fail("'/' does not give an integer; write '//'");
    if (!combine)
      return value;
    auto rhs = expect<Expr>(parseUnary());
    value = combine(expect<Expr>(value), rhs);
  }
}

Parser::Value Parser::parseUnary() {
  // The least integer has no positive twin to negate.
  if (consume("-9223372036854775808"))
    return Expr(INT64_MIN);
  bool negates = consume("-");
  if (!negates && !consume("+"))
    return parsePrimary();
  auto level = nest();
  auto operand = expect<Expr>(parseUnary());
  return negates ? -operand : operand;
}

Expr Parser::parseNumber() {
  StringRef digits = rest.take_while(isNameChar);
  rest = rest.drop_front(digits.size());
  int64_t number = 0;
  if (digits.getAsInteger(10, number))
    fail("'" + digits + "' is not a 64-bit integer");
  return number;
}

Expr Parser::parseCall(Expr (*combine)(Expr, Expr)) {
  require("(");
  auto result = expect<Expr>(parseConditional());
  require(",");
  do
    result = combine(result, expect<Expr>(parseConditional()));
  while (consume(","));
  require(")");
  return result;
}

Parser::Value Parser::parsePrimary() {
  if (consume("(")) {
    Value value = parseConditional();
    require(")");
    return value;
  }
  if (++numOperands > kMaxOperands)
    fail("the formula is too long: the limit is " + llvm::Twine(kMaxOperands) +
         " names and numbers");
  StringRef name = rest.take_while(isNameChar);
  if (rest.drop_front(name.size()).ltrim().starts_with("(")) {
    if (consume("min"))
      return parseCall(min);
    if (consume("max"))
      return parseCall(max);
  }
  if (consume("True"))
    return Cond::always();
  if (consume("False"))
    return Cond::never();
  if (!rest.empty() && llvm::isDigit(rest[0]))
    return parseNumber();

  if (!isValidName(name)) {
    if (name.empty())
      failHere("a number or a name");
    else
      fail("'" + name + "' is a reserved word, and cannot name a size");
    return Expr(0);
  }
  rest = rest.drop_front(name.size());
  llvm::Expected<Expr> meaning = resolve(name);
  if (meaning)
    return *meaning;
  fail(llvm::toString(meaning.takeError()));
  return Expr(0);
}

llvm::Expected<Expr> shapewright::sym::parseExpr(StringRef text,
                                                 NameResolver resolve) {
  return Parser(text, resolve).parseAll<Expr>();
}

llvm::Expected<Cond> shapewright::sym::parseCond(StringRef text,
                                                 NameResolver resolve) {
  return Parser(text, resolve).parseAll<Cond>();
}

bool shapewright::sym::isValidName(StringRef name) {
  static constexpr llvm::StringLiteral kReserved[] = {
      "False",  "None",   "True",    "and",      "as",     "assert", "async",
      "await",  "break",  "class",   "continue", "def",    "del",    "elif",
      "else",   "except", "finally", "for",      "from",   "global", "if",
      "import", "in",     "is",      "lambda",   "max",    "min",    "nonlocal",
      "not",    "or",     "pass",    "raise",    "return", "try",    "while",
      "with",   "yield"};
  return !name.empty() && !llvm::isDigit(name[0]) &&
         llvm::all_of(name, isNameChar) && !llvm::is_contained(kReserved, name);
}
