//===- Ledger.cpp - The requirements of a program -------------------------===//

#include "analysis/Ledger.h"

#include "analysis/Symbols.h"

using namespace mlir;
using namespace shapewright;
using sym::Cond;

bool Ledger::assume(Cond cond, Operation *op) {
  if (cond.isAlways())
    return true;
  if (failed(facts.assume(cond, reasons.size())))
    return false;
  reasons.push_back({cond, op});
  return true;
}

bool Ledger::admit(Cond cond, Operation *op, const Twine &rule) {
  return admit(cond, std::nullopt, op, rule);
}

bool Ledger::readmit(const Requirement &inner, Cond cond) {
  return admit(cond, inner.atOp, inner.op, inner.rule);
}

bool Ledger::admit(Cond cond, std::optional<Cond> atOp, Operation *op,
                   const Twine &rule) {
  cond = facts.simplify(cond);
  if (cond.isAlways())
    return true;
  if (!assume(cond, op))
    return false;

  // The part that speaks of inputs alone can be tested before anything runs.
  Cond onInputs = Cond::always(), rest = Cond::always();
  for (Cond part : getConjuncts(cond)) {
    Cond &side = isOverInputs(part) ? onInputs : rest;
    side = side && part;
  }
  auto write = [&](Cond part, std::vector<Requirement> &atTop) {
    if (!part.isAlways())
      (isInScope() ? pending : atTop)
          .push_back({part, atOp.value_or(part), op, rule.str()});
  };
  write(onInputs, requirements);
  write(rest, checks);
  return true;
}

Ledger::Scope Ledger::open() {
  ++depth;
  return {facts.mark(), pending.size()};
}

std::vector<Requirement> Ledger::close(Scope scope) {
  --depth;
  facts.rollback(scope.facts);
  auto first = std::next(pending.begin(), ptrdiff_t(scope.numPending));
  std::vector<Requirement> inner(std::make_move_iterator(first),
                                 std::make_move_iterator(pending.end()));
  pending.erase(first, pending.end());
  return inner;
}

ShapeAnalysis::Mark Ledger::mark() {
  return {facts.mark(), requirements.size(), checks.size()};
}

void Ledger::rollback(const ShapeAnalysis::Mark &mark) {
  facts.rollback(mark.facts);
  auto truncate = [](std::vector<Requirement> &list, size_t size) {
    list.erase(std::next(list.begin(), ptrdiff_t(size)), list.end());
  };
  truncate(requirements, mark.numRequirements);
  truncate(checks, mark.numChecks);
}

SmallVector<Ledger::Reason> Ledger::explain(Cond cond) {
  SmallVector<Reason> found;
  for (sym::Origin origin : facts.explain(cond))
    if (reasons[origin].op)
      found.push_back(reasons[origin]);
  return found;
}
