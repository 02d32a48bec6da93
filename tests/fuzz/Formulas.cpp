//===- Formulas.cpp - Any text as formulas --------------------------------===//
//
// The parser is its own oracle: with numbers for the names it only does
// arithmetic, which the normal form, the printer and the prover must agree
// with.
//
//===----------------------------------------------------------------------===//

#include "Targets.h"

#include "shapewright/symbolic/Facts.h"
#include "shapewright/symbolic/Syntax.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/xxhash.h"

using namespace shapewright;
using namespace shapewright::sym;
using fuzz::require;
using llvm::Expected;
using llvm::StringRef;

namespace {
/// Formulas over symbols, and one choice of values at which all facts hold.
class Sample {
public:
  explicit Sample(uint64_t seed) : seed(seed) {}
  std::string tryLine(StringRef line);

private:
  int64_t getValue(StringRef name) const {
    return (llvm::xxh3_64bits(name) ^ seed) % 13;
  }
  Expected<Expr> getSymbol(StringRef name);

  /// Nothing after an overflow or a division by zero.
  std::optional<Expr> evaluate(StringRef text, Expr) const;
  std::optional<Cond> evaluate(StringRef text, Cond) const;
  template <typename Formula>
  void requireValue(StringRef line, Formula formula, Formula value);

  void check(StringRef line, Expr expr);
  void check(StringRef line, Cond cond);

  uint64_t seed;
  Context context;
  Facts facts{context};
  llvm::StringMap<Expr> symbols;
};
} // namespace

Expected<Expr> Sample::getSymbol(StringRef name) {
  auto [entry, isNew] = symbols.try_emplace(name);
  if (isNew)
    entry->second = context.makeSymbol(name);
  return entry->second;
}

std::optional<Expr> Sample::evaluate(StringRef text, Expr) const {
  return expectedToOptional(parseExpr(
      text, [&](StringRef name) { return Expected<Expr>(getValue(name)); }));
}

std::optional<Cond> Sample::evaluate(StringRef text, Cond) const {
  return expectedToOptional(parseCond(
      text, [&](StringRef name) { return Expected<Expr>(getValue(name)); }));
}

template <typename Formula>
void Sample::requireValue(StringRef line, Formula formula, Formula value) {
  for (Formula spelt : {formula, facts.simplify(formula)})
    require(evaluate(spelt.str(), value).value_or(value) == value,
            "'" + line + "' changes its value as '" + spelt.str() + "'");
}

void Sample::check(StringRef line, Expr expr) {
  Range range = facts.getRange(expr);
  int64_t divisor = facts.getKnownDivisor(expr);
  std::optional<Expr> value = evaluate(line, expr);
  if (!value)
    return;
  requireValue(line, expr, *value);
  int64_t number = *value->getConstant();
  require(range.min.value_or(number) <= number &&
              number <= range.max.value_or(number),
          "'" + line + "' leaves its range");
  require(number % divisor == 0, "'" + line + "' has no such divisor");
}

void Sample::check(StringRef line, Cond cond) {
  Truth truth = facts.prove(cond);
  std::optional<Cond> value = evaluate(line, cond);
  if (!value)
    return;
  requireValue(line, cond, *value);
  require(truth != (value->isAlways() ? Truth::False : Truth::True),
          "'" + line + "' is decided wrongly");
  require(succeeded(facts.assume(value->isAlways() ? cond : !cond)),
          "'" + line + "' is taken for a contradiction");
}

std::string Sample::tryLine(StringRef line) {
  auto resolve = [&](StringRef name) { return getSymbol(name); };
  if (std::optional<Cond> cond = expectedToOptional(parseCond(line, resolve))) {
    check(line, *cond);
    return cond->str();
  }
  Expected<Expr> expr = parseExpr(line, resolve);
  if (!expr)
    return toString(expr.takeError());
  check(line, *expr);
  return expr->str();
}

std::string fuzz::tryFormulas(StringRef text) {
  Sample sample(llvm::xxh3_64bits(text));
  std::string transcript;
  for (StringRef line : llvm::split(text, '\n'))
    transcript += sample.tryLine(line) + '\n';
  return transcript;
}
