//===- Random.cpp - Random formulas with their true values ----------------===//
//
// The reference arithmetic here shares no code with the engine.
//
//===----------------------------------------------------------------------===//

#include "Random.h"

using namespace shapewright::sym;

using Wide = __int128;
using Value = std::optional<Wide>;

static constexpr size_t kNumPoints = 96;

static Value divide(Wide lhs, Wide rhs) {
  if (rhs == 0)
    return std::nullopt;
  return (lhs - (lhs % rhs + rhs) % rhs) / rhs;
}

namespace {
template <typename Formula>
struct Operation {
  const char *name;
  Formula (*build)(Expr, Expr);
  Value (*apply)(Wide, Wide);
  bool likesConstants = false;
};
} // namespace

static constexpr Operation<Expr> kArithmetic[] = {
    {"add", operator+, [](Wide x, Wide y) -> Value { return x + y; }},
    {"add", operator+, [](Wide x, Wide y) -> Value { return x + y; }},
    {"sub", operator-, [](Wide x, Wide y) -> Value { return x - y; }},
    {"mul", operator*, [](Wide x, Wide y) -> Value { return x * y; }},
    {"div", floorDiv, divide, true},
    {"div", floorDiv, divide, true},
    {"cdiv", ceilDiv,
     [](Wide x, Wide y) {
       return y ? Value(-divide(-x, y).value_or(0)) : Value();
     },
     true},
    {"mod", mod,
     [](Wide x, Wide y) {
       return y ? Value(x - y * divide(x, y).value_or(0)) : Value();
     },
     true},
    {"min", min, [](Wide x, Wide y) -> Value { return x < y ? x : y; }},
    {"max", max, [](Wide x, Wide y) -> Value { return x < y ? y : x; }},
};

static constexpr Operation<Cond> kComparisons[] = {
    {"eq", eq, [](Wide x, Wide y) -> Value { return x == y; }},
    {"eq", eq, [](Wide x, Wide y) -> Value { return x == y; }},
    {"ne", ne, [](Wide x, Wide y) -> Value { return x != y; }},
    {"lt", lt, [](Wide x, Wide y) -> Value { return x < y; }},
    {"le", le, [](Wide x, Wide y) -> Value { return x <= y; }},
    {"gt", gt, [](Wide x, Wide y) -> Value { return x > y; }},
    {"ge", ge, [](Wide x, Wide y) -> Value { return x >= y; }},
};

template <typename Formula>
static Sampled<Formula> combine(const Operation<Formula> &op,
                                const Sampled<Expr> &lhs,
                                const Sampled<Expr> &rhs) {
  Sampled<Formula> result{op.build(lhs.formula, rhs.formula),
                          op.name + ("(" + lhs.text + ", " + rhs.text + ")"),
                          {}};
  for (size_t index = 0; index < kNumPoints; ++index) {
    Value x = lhs.values[index], y = rhs.values[index];
    Value value = x && y ? op.apply(*x, *y) : Value();
    result.values.emplace_back();
    if (value && *value == static_cast<int64_t>(*value))
      result.values.back() = static_cast<int64_t>(*value);
  }
  return result;
}

Generator::Generator(uint64_t seed, Constants constants)
    : constants(constants), random(seed), numSymbols(1 + pick(4)) {
  for (const char *name : {"a", "b", "c"})
    context.makeSymbol(name);
  context.makeSymbol("z", SymbolKind::Input, Sign::Any);
  for (size_t index = 0; index < kNumPoints; ++index) {
    int64_t span = index % 3 == 0 ? 3 : index % 3 == 1 ? 7 : 40;
    points.push_back(
        {pick(span), pick(span), pick(span), pick(2 * span) - span});
  }
}

Sampled<Expr> Generator::makeConstant(int64_t small) {
  int64_t value = small;
  if (constants == Extreme && pick(3) == 0) {
    value = (INT64_MAX >> std::array{0, 0, 1, 31, 32}[pick(5)]) - pick(3);
    value = pick(3) == 0 ? ~value : value;
  }
  return {value, std::to_string(value),
          std::vector<std::optional<int64_t>>(kNumPoints, value)};
}

Sampled<Expr> Generator::makeLeaf() {
  if (!pool.empty() && pick(5) == 0)
    return pool[pick(std::ssize(pool))];
  if (pick(3) == 0)
    return makeConstant(pick(9) - 2);
  int64_t index = (pick(numSymbols) + (numSymbols == 2 ? 3 : 0)) % 4;
  Symbol symbol = context.getSymbol(index);
  Sampled<Expr> leaf{symbol, symbol.getName().str(), {}};
  for (const Point &point : points)
    leaf.values.emplace_back(point[index]);
  return leaf;
}

Sampled<Expr> Generator::makeSelect(int depth) {
  Sampled<Cond> cond = makeCond(depth - 1);
  Sampled<Expr> lhs = makeExpr(depth - 1), rhs = makeExpr(depth - 1);
  Sampled<Expr> result{select(cond.formula, lhs.formula, rhs.formula),
                       "sel(" + cond.text + ", " + lhs.text + ", " + rhs.text +
                           ")",
                       {}};
  for (size_t index = 0; index < kNumPoints; ++index) {
    std::optional<int64_t> holds = cond.values[index];
    result.values.push_back(holds ? (*holds ? lhs : rhs).values[index] : holds);
  }
  return result;
}

Sampled<Expr> Generator::makeExpr(int depth) {
  if (depth <= 0 || pick(6) == 0)
    return makeLeaf();
  if (pick(10) == 0)
    return makeSelect(depth);
  const Operation<Expr> &op = kArithmetic[pick(std::size(kArithmetic))];
  Sampled<Expr> lhs = makeExpr(depth - 1);
  Sampled<Expr> rhs =
      op.likesConstants && pick(4) != 0
          ? makeConstant(pick(8) == 0 ? -2 - pick(3) : 2 + pick(5))
          : makeExpr(depth - 1);
  // Dividing by the constant 0 spoils even an arm that is not taken.
  if (op.likesConstants && rhs.formula == Expr(0))
    return lhs;
  Sampled<Expr> result = combine(op, lhs, rhs);
  if (result.text.size() < 60)
    pool.push_back(result);
  return result;
}

Sampled<Cond> Generator::makeCond(int depth) {
  if (depth <= 0 || pick(3) != 0) {
    Sampled<Expr> lhs = makeExpr(depth), rhs = makeExpr(depth - 1);
    return combine(kComparisons[pick(std::size(kComparisons))], lhs, rhs);
  }
  Sampled<Cond> result = makeCond(depth - 1), rhs = makeCond(depth - 1);
  bool isAnd = pick(2);
  result.formula =
      isAnd ? result.formula && rhs.formula : result.formula || rhs.formula;
  result.text = "(" + result.text + (isAnd ? " and " : " or ") + rhs.text + ")";
  for (size_t index = 0; index < kNumPoints; ++index)
    if (result.values[index] == int64_t(isAnd))
      result.values[index] = rhs.values[index];
  return result;
}
