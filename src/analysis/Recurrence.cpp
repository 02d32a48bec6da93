//===- Recurrence.cpp - Closed forms for what a loop changes --------------===//
//
// With `x0` the initial value, `t` the iterations done and `s`, `w` invariant:
//
//   x' = x + s              x0 + t*s
//   x' = x + s + w*t        x0 + t*s + w*(t*(t - 1)//2)
//   x' = x + a tile of w    x0 + min(t*s, max(w, 0)), in a loop over w by s
//   x' = min(x + s, w)      x0 if t == 0 else min(x0 + t*s, w), for s >= 0
//   x' = f(solved ones)     x0 if t == 0 else f at t - 1
//   x' = y, y' = x          x0 if t % 2 == 0 else y0, and cycles of up to 16
//
//===----------------------------------------------------------------------===//

#include "analysis/Recurrence.h"

#include "analysis/Symbols.h"
#include "shapewright/symbolic/Syntax.h"

using namespace shapewright;
using sym::Cond;
using sym::Expr;
using sym::Symbol;

/// The sum of `step` over the iterations done.
static std::optional<Expr> sumSteps(sym::Facts &facts, Expr step, Cond goesOn,
                                    Symbol count) {
  if (std::optional<sym::LinearForm> form = matchLinear(step, count))
    return count * form->offset +
           form->slope * floorDiv(count * (count - Expr(1)), 2);

  // `min(s, w - t*s)`, in a loop that ends before the rest is negative.
  sym::Spelling spelling = spell(step);
  if (spelling.kind != sym::Spelling::Kind::Min)
    return std::nullopt;
  Expr tile = std::get<Expr>(spelling.operands[0]);
  Expr rest = std::get<Expr>(spelling.operands[1]);
  if (!isOlderThan(tile, count.getIndex()))
    std::swap(tile, rest);
  Expr whole = rest + count * tile;
  if (!isOlderThan(tile, count.getIndex()) ||
      !isOlderThan(whole, count.getIndex()) || !facts.proves(ge(tile, 0)) ||
      !facts.proves(!goesOn || ge(rest, 0)))
    return std::nullopt;
  return min(count * tile, max(whole, 0));
}

/// By their variables.
using Recurrences = llvm::DenseMap<Expr, const Recurrence *>;

/// Values that only change places.
static std::optional<Expr> solveCycle(const Recurrence &carried,
                                      const Recurrences &all, Symbol count) {
  constexpr size_t kMaxLength = 16;
  llvm::SmallVector<const Recurrence *> cycle = {&carried};
  while (cycle.back()->next != Expr(carried.variable)) {
    const Recurrence *next = all.lookup(cycle.back()->next.value_or(0));
    if (!next || cycle.size() == kMaxLength)
      return std::nullopt;
    cycle.push_back(next);
  }
  Expr value = cycle.back()->initial, phase = mod(count, std::ssize(cycle));
  for (int64_t turn = std::ssize(cycle) - 2; turn >= 0; --turn)
    value = select(eq(phase, turn), cycle[turn]->initial, value);
  return value;
}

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
                                 const Recurrences &all,
                                 const Replacements &solved, Cond goesOn,
                                 Symbol count) {
  if (!carried.next)
    return std::nullopt;
  Expr next = solved.apply(*carried.next);
  if (Expr step = next - carried.variable; isOlderThan(step, count.getIndex()))
    return carried.initial + count * step;
  if (isOlderThan(next, count.getIndex() + 1))
    return select(eq(count, 0), carried.initial,
                  replace(next, count, count - Expr(1)));
  if (Expr step = next - carried.variable;
      step.isDefined() && isOlderThan(step, count.getIndex() + 1))
    if (std::optional<Expr> total =
            sumSteps(facts, step, solved.apply(goesOn), count))
      return carried.initial + *total;
  if (std::optional<Expr> turning = solveCycle(carried, all, count))
    return turning;
  return solveSaturating(facts, carried, next, count);
}

Replacements
shapewright::solveRecurrences(sym::Facts &facts,
                              llvm::ArrayRef<Recurrence> recurrences,
                              Cond goesOn, Symbol count) {
  Recurrences all;
  for (const Recurrence &carried : recurrences)
    all[carried.variable] = &carried;
  Replacements solved;
  for (bool progress = true; progress;) {
    progress = false;
    for (const Recurrence &carried : recurrences) {
      if (solved.has(carried.variable))
        continue;
      std::optional<Expr> closed =
          solve(facts, carried, all, solved, goesOn, count);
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

/// `i != n`, where `i` steps towards `n` by 1, as `i < n`.
static Cond orient(sym::Facts &facts, Cond goesOn, Symbol count) {
  sym::Spelling spelling = spell(goesOn);
  if (spelling.kind != sym::Spelling::Kind::Ne)
    return goesOn;
  Expr gap = std::get<Expr>(spelling.operands[0]) -
             std::get<Expr>(spelling.operands[1]);
  std::optional<sym::LinearForm> form = matchLinear(gap, count);
  if (!form || (form->slope != 1 && form->slope != -1) ||
      !facts.proves(le(form->offset * form->slope, 0)))
    return goesOn;
  return lt(gap * form->slope, 0);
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
    std::optional<sym::LinearForm> bound =
        matchBound(orient(facts, part, count), count);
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
