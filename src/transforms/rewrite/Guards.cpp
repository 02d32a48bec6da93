//===- Guards.cpp - Refusing illegal sizes at run time --------------------===//

#include "transforms/rewrite/Guards.h"

#include "analysis/Symbols.h"
#include "shapewright/transforms/SizeBuilder.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace shapewright;
using arith::CmpIPredicate;

/// "argument 0, axis 1", with the argument's name if it has one.
static std::string describeByName(const ShapeAnalysis &analysis,
                                  const Reading &reading) {
  auto argument = dyn_cast<BlockArgument>(reading.value);
  StringRef name;
  if (argument && argument.getOwner() == &analysis.getEntry().front())
    name = getArgumentName(argument);
  return describe(reading) + (name.empty() ? "" : " ('" + name.str() + "')");
}

/// A message explains at most this many symbols of each kind. A long program
/// could otherwise put all of its symbols in each.
static constexpr size_t kMaxSources = 16, kMaxDefinitions = 2;

static SmallVector<sym::Symbol, 4> getNearestSymbols(sym::Cond cond) {
  SmallVector<sym::Symbol, kMaxDefinitions> opened;
  return getSymbols(cond, [&](sym::Symbol symbol) {
    if (symbol.getKind() != sym::SymbolKind::Derived ||
        llvm::is_contained(opened, symbol))
      return false;
    if (opened.size() == kMaxDefinitions)
      return true;
    opened.push_back(symbol);
    return false;
  });
}

/// ", where n is argument 0, axis 1; k is the value of argument 2"
static std::string explain(const ShapeAnalysis &analysis,
                           ArrayRef<sym::Symbol> symbols) {
  std::string text;
  size_t numSources = 0;
  for (sym::Symbol symbol : symbols) {
    if (symbol.getKind() != sym::SymbolKind::Derived &&
        ++numSources > kMaxSources)
      continue;
    text += text.empty() ? ", where " : "; ";
    text += symbol.getName();
    if (symbol.getKind() == sym::SymbolKind::Derived) {
      text += " is " + symbol.getDefinition().str();
      continue;
    }
    SymbolSource source = analysis.getSource(symbol);
    text += source.offset == 0 && source.scale == 1 ? " is " : " comes from ";
    text += source.reading.value ? describeByName(analysis, source.reading)
                                 : analysis.describeSource(symbol);
  }
  return text;
}

std::string rewrite::describeFailure(const ShapeAnalysis &analysis,
                                     const Requirement &requirement,
                                     sym::Cond cond) {
  std::string text = "illegal sizes: " + cond.str() + " must hold" +
                     explain(analysis, getNearestSymbols(cond));
  text += " (";
  if (!isa<FunctionOpInterface>(requirement.op))
    text += requirement.op->getName().getStringRef().str() + ": ";
  return text + requirement.rule + ")";
}

namespace {
class GuardEmitter {
public:
  GuardEmitter(const ShapeAnalysis &analysis, SizeBuilder &sizes,
               sym::Facts &proven, Operation *first)
      : analysis(analysis), sizes(sizes), proven(proven),
        b(analysis.getEntry().getLoc(), first) {}

  LogicalResult guard(const InputBinding &input);
  LogicalResult guard(const Requirement &requirement);

private:
  void guardSign(sym::Symbol symbol);
  void guard(CmpIPredicate predicate, Value lhs, Value rhs, const Twine &text) {
    cf::AssertOp::create(b, arith::CmpIOp::create(b, predicate, lhs, rhs),
                         ("illegal sizes: " + text).str());
  }
  LogicalResult reportUnreadable(const Twine &formula) {
    return b.emitError("cannot test '" + formula +
                       "' at run time: no argument's size gives each of its "
                       "names; write one size for each name");
  }

  const ShapeAnalysis &analysis;
  SizeBuilder &sizes;
  sym::Facts &proven;
  ImplicitLocOpBuilder b;
  DenseSet<sym::Expr> signsTested;
};
} // namespace

/// Formulas take for granted that a size is not negative, so that is tested
/// without them: `n` is -1 if an axis of `n + 3` has size 2.
void GuardEmitter::guardSign(sym::Symbol symbol) {
  SymbolSource source = analysis.getSource(symbol);
  if (symbol.getSign() == sym::Sign::Any || !source.reading.value ||
      !signsTested.insert(symbol).second ||
      (source.reading.kind == Reading::Kind::Axis && source.offset == 0 &&
       source.scale.getConstant().value_or(0) > 0))
    return;
  for (sym::Symbol earlier : getSymbols(source.offset))
    guardSign(earlier);
  guard(CmpIPredicate::sge, sizes.build(symbol), sizes.build(sym::Expr(0)),
        symbol.getName() + " >= 0 must hold" + explain(analysis, symbol));
}

LogicalResult GuardEmitter::guard(const InputBinding &input) {
  if (!sizes.canBuild(input.formula))
    return reportUnreadable(input.formula.str());
  SmallVector<sym::Symbol, 4> symbols = getSymbols(input.formula);
  for (sym::Symbol symbol : symbols)
    guardSign(symbol);

  // A name that is read from here holds by construction.
  bool isSource = llvm::any_of(symbols, [&](sym::Symbol symbol) {
    SymbolSource source = analysis.getSource(symbol);
    return source.reading.value == input.reading.value &&
           source.reading.index == input.reading.index && source.scale == 1;
  });
  if (!isSource) {
    Value actual = sizes.read(input.reading);
    guard(CmpIPredicate::eq, actual, sizes.build(input.formula),
          describeByName(analysis, input.reading) + " must equal " +
              input.formula.str() + explain(analysis, symbols));
  }
  if (input.reading.kind == Reading::Kind::Axis)
    (void)proven.assume(ge(input.formula, 0));
  return success();
}

LogicalResult GuardEmitter::guard(const Requirement &requirement) {
  for (sym::Cond cond : getConjuncts(requirement.condition)) {
    if (cond.isAlways())
      continue;
    if (!sizes.canBuild(cond))
      return reportUnreadable(cond.str());
    cf::AssertOp::create(b, requirement.op->getLoc(), sizes.build(cond),
                         rewrite::describeFailure(analysis, requirement, cond));
    (void)proven.assume(cond);
  }
  return success();
}

LogicalResult rewrite::emitGuards(const ShapeAnalysis &analysis,
                                  SizeBuilder &sizes, sym::Facts &proven,
                                  Operation *first, Guarded guarded) {
  GuardEmitter emitter(analysis, sizes, proven, first);
  auto guardAll = [&](auto conditions) {
    return llvm::all_of(conditions, [&](const auto &condition) {
      return succeeded(emitter.guard(condition));
    });
  };
  auto isGuarded = [&](const Requirement &requirement) {
    return guarded == Guarded::Everything ||
           requirement.op == analysis.getEntry();
  };
  return success(
      guardAll(analysis.getInputs()) && guardAll(analysis.getAssumptions()) &&
      guardAll(llvm::make_filter_range(analysis.getRequirements(), isGuarded)));
}
