//===- Implied.cpp - Leaving out conditions that others imply -------------===//
//
// No requirement follows from those before it, or it would not have been
// written down. So one pass from the last to the first finds the rest.
//
//===----------------------------------------------------------------------===//

#include "analysis/Implied.h"

#include "shapewright/symbolic/Syntax.h"

using namespace shapewright;
using sym::Cond;
using sym::Expr;
using Kind = sym::Spelling::Kind;

namespace {
/// Finds the conditions that mean something only once earlier ones hold: those
/// that divide by a formula, or that choose, as a broadcast size does.
class Reliance {
public:
  bool relies(Cond cond) { return relies(spell(cond)); }

private:
  bool relies(Expr expr) {
    if (auto known = answers.find(expr); known != answers.end())
      return known->second;
    std::optional<sym::Symbol> symbol = expr.getSymbol();
    bool answer = symbol && symbol->getKind() == sym::SymbolKind::Derived
                      ? relies(symbol->getDefinition())
                      : relies(spell(expr));
    return answers[expr] = answer;
  }

  bool relies(const sym::Spelling &spelling) {
    bool divides =
        spelling.kind == Kind::FloorDiv || spelling.kind == Kind::Mod;
    if (spelling.kind == Kind::Select ||
        (divides && !std::get<Expr>(spelling.operands[1]).isConstant()))
      return true;
    return llvm::any_of(spelling.operands, [&](auto operand) {
      return std::visit([&](auto part) { return relies(part); }, operand);
    });
  }

  llvm::DenseMap<Expr, bool> answers;
};
} // namespace

std::vector<Requirement>
shapewright::listEssentialRequirements(const ShapeAnalysis &analysis) {
  // What the conditions say up to the next that relies on those before it.
  sym::Facts later(analysis.getFacts().getContext());
  sym::Facts::Mark none = later.mark();
  Reliance reliance;
  std::vector<Requirement> kept;
  for (const Requirement &requirement :
       llvm::reverse(analysis.getRequirements())) {
    if (reliance.relies(requirement.condition)) {
      later.rollback(none);
      none = later.mark();
    } else if (later.proves(requirement.condition)) {
      continue;
    } else {
      (void)later.assume(requirement.condition);
    }
    kept.push_back(requirement);
  }
  std::reverse(kept.begin(), kept.end());
  return kept;
}
