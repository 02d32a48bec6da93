//===- PropertyTest.cpp - The engine against concrete evaluation ----------===//
//
// Random formulas and facts, checked at the points of a grid. COUNT sets the
// number of cases and SEED the first of them, so `SEED=n COUNT=1` repeats one.
//
//===----------------------------------------------------------------------===//

#include "Fixture.h"
#include "Random.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"

#include <cstdlib>

using namespace shapewright::sym;

using Value = std::optional<int64_t>;

static void forEachSeed(uint64_t defaultCount,
                        llvm::function_ref<void(Generator &)> check) {
  auto read = [](const char *name, uint64_t fallback) -> uint64_t {
    const char *text = std::getenv(name);
    return text ? std::strtoull(text, nullptr, 10) : fallback;
  };
  uint64_t first = read("SEED", 1), count = read("COUNT", defaultCount);
  for (uint64_t seed = first;
       seed < first + count && !testing::Test::HasFailure(); ++seed) {
    SCOPED_TRACE("SEED=" + std::to_string(seed));
    Generator generator(seed, seed % 4 ? Generator::Small : Generator::Extreme);
    check(generator);
  }
}

static Expr toExpr(Expr expr) { return expr; }
static Expr toExpr(Cond cond) { return indicator(cond); }

template <typename Formula>
static Value toValue(Formula formula) {
  return toExpr(formula).getConstant();
}

template <typename Formula>
static Value evaluate(Formula formula, const Point &point) {
  return toValue(substitute(formula, [&](Symbol symbol) -> std::optional<Expr> {
    if (symbol.getKind() == SymbolKind::Derived)
      return std::nullopt;
    return point[symbol.getIndex()];
  }));
}

/// Reads printed text with numbers for its names, as Python would.
template <typename Formula>
static Value evaluateText(const std::string &text, const Context &context,
                          const Point &point) {
  auto resolve = [&](llvm::StringRef name) -> llvm::Expected<Expr> {
    unsigned index = 0;
    while (context.getSymbol(index).getName() != name)
      ++index;
    if (Value value = evaluate(Expr(context.getSymbol(index)), point))
      return *value;
    return llvm::createStringError("a definition divides by zero");
  };
  auto parsed = [&] {
    if constexpr (std::is_same_v<Formula, Expr>)
      return llvm::expectedToOptional(parseExpr(text, resolve));
    else
      return llvm::expectedToOptional(parseCond(text, resolve));
  }();
  return parsed ? toValue(*parsed) : std::nullopt;
}

/// The formula and its printed form have the sampled value at the given points.
template <typename Formula>
static void expectAgrees(Formula formula, const Sampled<Formula> &sampled,
                         const Generator &generator,
                         llvm::ArrayRef<size_t> indices) {
  std::string text = formula.str();
  if (generator.constants == Generator::Extreme && !toExpr(formula).isDefined())
    return;
  ASSERT_EQ(text.find("undefined"), std::string::npos)
      << sampled.text << "\nbecame " << text;
  for (auto [position, index] : llvm::enumerate(indices)) {
    const Point &point = generator.points[index];
    if (!sampled.values[index])
      continue;
    Value value = position % 4
                      ? evaluate(formula, point)
                      : evaluateText<Formula>(text, generator.context, point);
    // A normal form may overflow where the original did not, but never lie.
    if (!value && generator.constants == Generator::Extreme)
      continue;
    ASSERT_EQ(value, sampled.values[index])
        << sampled.text << "\nbecame " << text << "\nat "
        << testing::PrintToString(point);
  }
}

static std::vector<size_t> getAllIndices(const Generator &generator) {
  auto indices = llvm::seq(generator.points.size());
  return {indices.begin(), indices.end()};
}

TEST(Properties, ConstructionAndPrintingKeepValues) {
  forEachSeed(200, [](Generator &generator) {
    Sampled<Expr> expr = generator.makeExpr(4);
    expectAgrees(expr.formula, expr, generator, getAllIndices(generator));
    Sampled<Cond> cond = generator.makeCond(3);
    expectAgrees(cond.formula, cond, generator, getAllIndices(generator));
  });
}

TEST(Properties, FormulasPastTheBudgetKeepValues) {
  forEachSeed(6, [](Generator &generator) {
    Sampled<Expr> expr = generator.makeExpr(9);
    Facts facts(generator.context);
    expectAgrees(expr.formula, expr, generator, {0, 1, 2, 3, 4, 5});
    expectAgrees(facts.simplify(expr.formula), expr, generator,
                 {1, 2, 3, 4, 5});
    for (Symbol symbol : getSymbols(expr.formula))
      if (symbol.getKind() == SymbolKind::Derived)
        EXPECT_EQ(symbol.getDefinition().str().find("undefined"),
                  std::string::npos);
  });
}

namespace {
/// Facts, and the points at which they all hold.
struct World {
  Generator &generator;
  Facts &facts;
  std::vector<size_t> indices;
  std::string history;

  void addFact();
  void checkExpr();
  void checkCond();
};
} // namespace

void World::addFact() {
  Sampled<Cond> fact = generator.makeCond(1 + generator.pick(3) / 2);
  std::vector<size_t> kept;
  for (size_t index : indices)
    if (fact.values[index] == 1)
      kept.push_back(index);
  if (kept.empty()) {
    // Refused or not, it must leave no trace.
    Facts::Mark mark = facts.mark();
    if (succeeded(facts.assume(fact.formula)))
      facts.rollback(mark);
    return;
  }
  history += "\ngiven " + fact.formula.str();
  ASSERT_TRUE(succeeded(facts.assume(fact.formula))) << history;
  if (toExpr(fact.formula).isDefined())
    EXPECT_TRUE(facts.proves(fact.formula)) << history;
  indices = std::move(kept);
}

static unsigned getNewest(Expr expr) {
  unsigned newest = 0;
  for (Symbol symbol : getSymbols(expr))
    if (symbol.getKind() != SymbolKind::Derived)
      newest = symbol.getIndex() + 1;
  return newest;
}

void World::checkExpr() {
  Sampled<Expr> expr = generator.makeExpr(3);
  SCOPED_TRACE(expr.formula.str() + history);
  Expr simple = facts.simplify(expr.formula);
  expectAgrees(simple, expr, generator, indices);
  EXPECT_LE(getNewest(simple), getNewest(expr.formula));
  Range range = facts.getRange(expr.formula);
  int64_t divisor = facts.getKnownDivisor(expr.formula);
  for (size_t index : indices) {
    if (Value value = expr.values[index]) {
      ASSERT_GE(*value, range.min.value_or(INT64_MIN));
      ASSERT_LE(*value, range.max.value_or(INT64_MAX));
      ASSERT_EQ(*value % divisor, 0);
    }
  }
}

void World::checkCond() {
  Sampled<Cond> cond = generator.makeCond(2);
  SCOPED_TRACE(cond.formula.str() + history);
  expectAgrees(facts.simplify(cond.formula), cond, generator, indices);
  Truth truth = facts.prove(cond.formula);
  for (size_t index : indices)
    if (Value holds = cond.values[index])
      ASSERT_NE(truth, *holds ? Truth::False : Truth::True);
}

TEST(Properties, ReasoningHoldsWhereverTheFactsDo) {
  forEachSeed(60, [](Generator &generator) {
    Facts facts(generator.context);
    std::vector<std::pair<Facts::Mark, World>> scopes;
    scopes.push_back(
        {facts.mark(), {generator, facts, getAllIndices(generator), ""}});
    for (int step = 0; step < 12 && !testing::Test::HasFailure(); ++step) {
      int64_t action = generator.pick(8);
      if (action == 0) {
        scopes.emplace_back(facts.mark(), World(scopes.back().second));
      } else if (action == 1 && scopes.size() > 1) {
        facts.rollback(scopes.back().first);
        scopes.pop_back();
      }
      World &world = scopes.back().second;
      if (action < 4)
        world.addFact();
      else if (action < 6)
        world.checkExpr();
      else
        world.checkCond();
    }
  });
}

TEST(Properties, BroadcastsKeepValuesWhereSizesAreCompatible) {
  forEachSeed(40, [](Generator &generator) {
    Facts facts(generator.context);
    World world{generator, facts, getAllIndices(generator), ""};
    world.addFact();
    Sampled<Expr> result = generator.makeExpr(1);
    for (int step = 0; step < 3; ++step) {
      Sampled<Expr> next = generator.makeExpr(1);
      llvm::erase_if(world.indices, [&](size_t index) {
        Value &lhs = result.values[index], rhs = next.values[index];
        lhs = lhs == 1 ? rhs : lhs;
        return !lhs || (lhs != rhs && rhs != 1);
      });
      Expr lhs = result.formula, rhs = next.formula;
      if (failed(facts.assume(eq(lhs, rhs) || eq(lhs, 1) || eq(rhs, 1))))
        ASSERT_TRUE(world.indices.empty());
      result.formula = broadcast(lhs, rhs);
      expectAgrees(facts.simplify(result.formula), result, generator,
                   world.indices);
    }
  });
}
