//===- Recurrence.cpp - Closed forms for what a loop changes --------------===//
//
// With `x0` the initial value, `t` the iterations done and `s`, `w` invariant:
//
//   x' = x + s              x0 + t*s
//   x' = min(x + s, w)      x0 if t == 0 else min(x0 + t*s, w), for s >= 0
//   x' = f(solved ones)     x0 if t == 0 else f at t - 1
//   x' = y, y' = x          x0 if t % 2 == 0 else y0
//
//===----------------------------------------------------------------------===//

#include "analysis/Recurrence.h"

#include "analysis/Symbols.h"
#include "shapewright/symbolic/Syntax.h"

using namespace shapewright;
using sym::Cond;
using sym::Expr;
using sym::Symbol;

/// `x' = min(x + s, w)`, as a sliding cache grows.
static std::optional<Expr> solveSaturating(sym::Facts &facts,
                                           const Recurrence &carried, Expr next,
                                           Symbol count) {
  if (!next.isDefined())
    return std::nullopt;
  sym::Spelling spelling = spell(next);
  if (spelling.kind != sym::Spelling::Kind::Min)
    return std::nullopt;
  Expr step = std::get<Expr>(spelling.operands[0]);
  Expr limit = std::get<Expr>(spelling.operands[1]);
  if (isOlderThan(step, count.getIndex()))
    std::swap(step, limit);
  step -= carried.variable;
  if (!isOlderThan(step, count.getIndex()) ||
      !isOlderThan(limit, count.getIndex()) || !facts.proves(ge(step, 0)))
    return std::nullopt;
  return select(eq(count, 0), carried.initial,
                min(carried.initial + count * step, limit));
}

static std::optional<Expr> solve(sym::Facts &facts, const Recurrence &carried,
                                 llvm::ArrayRef<Recurrence> all,
                                 const Replacements &solved, Symbol count) {
  if (!carried.next)
    return std::nullopt;
  Expr next = solved.apply(*carried.next);
  if (Expr step = next - carried.variable; isOlderThan(step, count.getIndex()))
    return carried.initial + count * step;
  if (isOlderThan(next, count.getIndex() + 1))
    return select(eq(count, 0), carried.initial,
                  replace(next, count, count - Expr(1)));
  for (const Recurrence &other : all)
    if (carried.next == Expr(other.variable) &&
        other.next == Expr(carried.variable))
      return select(eq(mod(count, 2), 0), carried.initial, other.initial);
  return solveSaturating(facts, carried, next, count);
}

Replacements shapewright::solveRecurrences(
    sym::Facts &facts, llvm::ArrayRef<Recurrence> recurrences, Symbol count) {
  Replacements solved;
  for (bool progress = true; progress;) {
    progress = false;
    for (const Recurrence &carried : recurrences) {
      if (solved.has(carried.variable))
        continue;
      std::optional<Expr> closed =
          solve(facts, carried, recurrences, solved, count);
      if (closed && closed->isDefined()) {
        solved.set(carried.variable, facts.simplify(*closed));
        progress = true;
      }
    }
  }
  return solved;
}

/// A condition spelt `offset + slope*count >= 0`.
static std::optional<sym::LinearForm> matchBound(Cond cond, Symbol count) {
  std::optional<Expr> slack = matchNonNegative(cond);
  return slack ? matchLinear(*slack, count) : std::nullopt;
}

std::optional<Expr> shapewright::countIterations(sym::Facts &facts, Cond goesOn,
                                                 Symbol count) {
  if (!isOlderThan(goesOn, count.getIndex() + 1))
    return std::nullopt;
  if (facts.proves(!replace(goesOn, count, 0)))
    return Expr(0);
  Cond starts = Cond::always();
  std::optional<Expr> fewest;
  for (Cond part : getConjuncts(goesOn)) {
    if (isOlderThan(part, count.getIndex())) {
      starts = starts && part;
      continue;
    }
    std::optional<sym::LinearForm> bound = matchBound(part, count);
    if (!bound || !facts.proves(lt(bound->slope, 0)))
      return std::nullopt;
    Expr iterations = max(floorDiv(bound->offset, -bound->slope) + 1, 0);
    fewest = fewest ? min(*fewest, iterations) : iterations;
  }
  if (!fewest || !fewest->isDefined())
    return std::nullopt;
  return facts.simplify(select(starts, *fewest, 0));
}

bool shapewright::isConvex(Cond cond, Symbol count) {
  return llvm::all_of(getConjuncts(cond), [&](Cond part) {
    return isOlderThan(part, count.getIndex()) || matchBound(part, count);
  });
}
