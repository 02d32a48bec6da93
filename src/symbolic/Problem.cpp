//===- Problem.cpp - Conditions as linear constraints ---------------------===//
//
// Constraints are stated on differences, not as conditions, whose normal form
// would use the very definitions that are being given.
//
//===----------------------------------------------------------------------===//

#include "symbolic/Problem.h"

#include "symbolic/Algebra.h"

#include "llvm/ADT/STLExtras.h"

using namespace shapewright::sym;
using namespace shapewright::sym::detail;

/// Atoms past this many are variables about which only a range is known.
static constexpr size_t kMaxDefinedAtoms = 48;
/// Rows that need more columns than this are left out.
static constexpr unsigned kMaxWidth = 3 * kMaxTerms;

//===----------------------------------------------------------------------===//
// Clauses
//===----------------------------------------------------------------------===//

unsigned Problem::getColumn(const Atom *atom) {
  auto [it, isNew] = columns.try_emplace(atom, width);
  if (isNew) {
    ++width;
    atoms.push_back(atom);
  }
  return it->second;
}

Problem::ClauseId Problem::makeRow(CondKind kind, Expr lhs, Expr rhs) {
  Wide constant = Wide(getOffset(lhs)) - getOffset(rhs);
  if (!lhs.isDefined() || !rhs.isDefined() || !fitsInt64(constant) ||
      constant == INT64_MIN)
    return all({});
  Clause clause{kind, {{LinearSystem::kConstant, int64_t(constant)}}, {}};
  for (auto [side, sign] : {std::pair(lhs, 1), std::pair(rhs, -1)}) {
    for (auto [atom, coefficient] : getTerms(side)) {
      // An atom can be on both sides, so leave room to add.
      if (std::abs(coefficient) > INT64_MAX / 2 ||
          (width >= kMaxWidth && !columns.contains(atom)))
        return all({});
      clause.entries.emplace_back(getColumn(atom), sign * coefficient);
    }
  }
  ++budget.steps;
  clauses.push_back(std::move(clause));
  return clauses.size() - 1;
}

Problem::ClauseId Problem::makeJunction(CondKind kind,
                                        ArrayRef<ClauseId> arms) {
  if (arms.size() == 1)
    return arms[0];
  clauses.push_back({kind, {}, SmallVector<ClauseId, 4>(arms)});
  return clauses.size() - 1;
}

/// Splits on the signs that `expr` can have: 1, 0 and -1.
Problem::ClauseId Problem::bySign(Expr expr,
                                  function_ref<ClauseId(int64_t)> getCase) {
  Interval range = store.getRange(expr);
  SmallVector<ClauseId, 3> cases;
  if (range.hi > 0)
    cases.push_back(all({atLeast(expr, 1), getCase(1)}));
  if (range.contains(0))
    cases.push_back(all({equal(expr, 0), getCase(0)}));
  if (range.lo < 0)
    cases.push_back(all({atLeast(-1, expr), getCase(-1)}));
  return any(cases);
}

/// What a comparison of `f*rest` with 0 says about `f` and `rest`.
Problem::ClauseId Problem::translateFactored(CondKind kind, Expr difference) {
  // `e - 1 >= 0` is `e > 0`.
  int64_t least = kind == CondKind::Ge && getOffset(difference) == -1;
  difference += least;
  Factors common = getCommonFactors(difference);
  if (common.empty())
    return all({});
  Expr factor = common[0]->expr;
  std::optional<Expr> rest = divideExactly(difference, factor);
  if (!rest || rest->isConstant())
    return all({});
  // Translated once, unless the factor can have either sign.
  bool isSigned = kind == CondKind::Ge && store.getRange(factor).lo < 0;
  if (isSigned && common.size() > 3)
    return all({});
  ClauseId same = translateComparison(kind, *rest - least);
  return bySign(factor, [&](int64_t sign) {
    if (sign == 0)
      return kind == CondKind::Ne || least ? any({}) : all({});
    return sign < 0 && isSigned ? translateComparison(kind, -*rest - least)
                                : same;
  });
}

Problem::ClauseId Problem::translateComparison(CondKind kind, Expr difference) {
  ClauseId linear = kind == CondKind::Ne
                        ? any({atLeast(difference, 1), atLeast(-1, difference)})
                        : makeRow(kind, difference, 0);
  if (!hasTrait(difference, IsNonLinear))
    return linear;
  return all({linear, translateFactored(kind, difference)});
}

Problem::ClauseId Problem::translate(Cond cond) {
  if (!isSymbolic(cond))
    return cond.isNever() ? any({}) : all({});
  if (isComparison(cond))
    return translateComparison(getKind(cond), getDifference(cond));
  SmallVector<ClauseId, 4> arms;
  for (Cond arm : getArms(cond))
    arms.push_back(translate(arm));
  return makeJunction(getKind(cond), arms);
}

void Problem::add(Cond cond) {
  if (budget.isSpent())
    return;
  roots.push_back(translate(cond));
  defineNewAtoms();
}

void Problem::setTarget(Expr expr) {
  ClauseId row = equal(expr, 0);
  if (clauses[row].kind == CondKind::Eq)
    clauses[row].entries.emplace_back(LinearSystem::kTarget, -1);
  roots.push_back(row);
  defineNewAtoms();
}

//===----------------------------------------------------------------------===//
// Atoms
//===----------------------------------------------------------------------===//

void Problem::defineNewAtoms() {
  for (; numDefined < atoms.size(); ++numDefined) {
    const Atom *atom = atoms[numDefined];
    bool isDefined = numDefined < kMaxDefinedAtoms && !budget.isSpent();
    if (isDefined)
      define(atom);
    // The definition of a floor by a constant implies its range.
    if (isDefined && atom->getConstantDivisor())
      continue;
    Interval range = store.getRange(atom);
    if (range.hasLo())
      roots.push_back(atLeast(atom->expr, static_cast<int64_t>(range.lo)));
    if (range.hasHi())
      roots.push_back(atLeast(static_cast<int64_t>(range.hi), atom->expr));
  }
}

void Problem::define(const Atom *atom) {
  if (const SymbolNode *symbol = atom->asSymbol())
    defineSymbol(symbol);
  else if (atom->kind == AtomKind::Product)
    defineProduct(atom);
  else if (atom->kind == AtomKind::Floor)
    defineFloor(atom);
  else
    defineChoice(atom);
}

void Problem::defineSymbol(const SymbolNode *symbol) {
  const Knowledge &knowledge = store.get(symbol);
  if (symbol->isTransparent)
    roots.push_back(equal(symbol->expr, symbol->operands[0]));
  if (knowledge.value)
    roots.push_back(equal(symbol->expr, *knowledge.value));
  if (auto [modulus, residue] = knowledge.congruence; modulus > 1) {
    ClauseId row = equal(symbol->expr, residue);
    clauses[row].entries.emplace_back(width++, -modulus);
    roots.push_back(row);
  }
}

/// McCormick's bounds: (x - a)*(y - b) has a known sign if `a` and `b` are ends
/// of the ranges of `x` and `y`.
void Problem::boundProduct(Expr product, Expr lhs, Expr rhs) {
  Interval left = store.getRange(lhs), right = store.getRange(rhs);
  for (auto [a, isLeftLo] : {std::pair(left.lo, true), {left.hi, false}}) {
    for (auto [b, isRightLo] : {std::pair(right.lo, true), {right.hi, false}}) {
      if (!fitsInt64(a) || !fitsInt64(b) || (a == 0 && b == 0))
        continue;
      Expr x = static_cast<int64_t>(a), y = static_cast<int64_t>(b);
      Expr plane = x * rhs + y * lhs - x * y;
      roots.push_back(isLeftLo == isRightLo ? atLeast(product, plane)
                                            : atLeast(plane, product));
    }
  }
}

void Problem::defineProduct(const Atom *product) {
  ArrayRef<const Atom *> factors = product->factors;
  // A long product has too many parts to name them all.
  size_t numSplits = factors.size() == 2 ? 1 : factors.size();
  for (const Atom *factor : factors.take_back(numSplits)) {
    Expr rest = cancelFactors(product, factor).value_or(0);
    if (factors.size() <= 3 || factor == factors.back() ||
        columns.contains(getAtom(rest)))
      boundProduct(product->expr, factor->expr, rest);
  }
  if (factors.size() == 2 && factors[0] == factors[1]) {
    roots.push_back(atLeast(product->expr, factors[0]->expr));
    roots.push_back(atLeast(product->expr, -factors[0]->expr));
  }
  splitProduct(product);
}

void Problem::splitProduct(const Atom *product) {
  ArrayRef<const Atom *> factors = product->factors;
  Expr value = product->expr;
  // A product with a choice is a choice of products.
  if (const auto *choice = llvm::find_if(factors, std::mem_fn(&Atom::isChoice));
      choice != factors.end()) {
    Expr rest = cancelFactors(product, *choice).value_or(0);
    SmallVector<ClauseId, 4> cases;
    for (Expr arm : (*choice)->operands)
      cases.push_back(
          all({equal((*choice)->expr, arm), equal(value, rest * arm)}));
    roots.push_back(any(cases));
  }
  // A product of sizes is 0 with one of them, or else at least each.
  if (store.getRange(product).lo != 0)
    return;
  SmallVector<ClauseId, 8> positive, zero;
  for (const Atom *factor : factors) {
    if (store.getRange(factor).lo < 0)
      return;
    positive.append({atLeast(factor->expr, 1), atLeast(value, factor->expr)});
    zero.push_back(equal(factor->expr, 0));
  }
  lemmas.push_back(any({all(positive), all({equal(value, 0), any(zero)})}));
}

/// Ties `divisor*count` to the values of `count` around 0, which is what it
/// takes to compare quotients.
void Problem::relateMultiple(Expr divisor, Expr count) {
  Expr multiple = divisor * count;
  lemmas.push_back(bySign(divisor, [&](int64_t sign) {
    if (sign == 0)
      return equal(multiple, 0);
    Expr size = divisor * sign, scaled = multiple * sign;
    return any({all({atLeast(count, 2), atLeast(scaled, 2 * size)}),
                all({equal(count, 1), equal(scaled, size)}),
                all({equal(count, 0), equal(scaled, 0)}),
                all({equal(count, -1), equal(scaled, -size)}),
                all({atLeast(-2, count), atLeast(-2 * size, scaled)})});
  }));
}

void Problem::defineFloor(const Atom *floor) {
  Expr dividend = floor->operands[0], divisor = floor->operands[1];
  Expr remainder = dividend - divisor * floor->expr;
  auto boundRemainder = [&](int64_t sign) {
    Expr size = remainder * sign;
    return sign == 0
               ? all({})
               : all({atLeast(size, 0), atLeast(divisor * sign - 1, size)});
  };
  if (divisor.isConstant()) {
    roots.push_back(boundRemainder(1));
    return;
  }
  roots.push_back(bySign(divisor, boundRemainder));
  for (size_t index = 0; index < numDefined; ++index) {
    const Atom *other = atoms[index];
    if (other->kind != AtomKind::Floor || other->operands[1] != divisor)
      continue;
    Expr rival = other->operands[0];
    bool isMirrored = getSize(dividend + rival) < getSize(dividend - rival);
    relateMultiple(divisor, isMirrored ? floor->expr + other->expr
                                       : floor->expr - other->expr);
  }
  relateMultiple(divisor, floor->expr);
}

void Problem::defineChoice(const Atom *choice) {
  Expr value = choice->expr;
  if (choice->kind == AtomKind::Select || choice->kind == AtomKind::Broadcast) {
    auto [cond, ifTrue, ifFalse] = getBranches(choice);
    roots.push_back(any({all({translate(cond), equal(value, ifTrue)}),
                         all({translate(!cond), equal(value, ifFalse)})}));
    return;
  }
  SmallVector<ClauseId, 4> cases;
  for (Expr arm : choice->operands) {
    roots.push_back(choice->kind == AtomKind::Max ? atLeast(value, arm)
                                                  : atLeast(arm, value));
    cases.push_back(equal(value, arm));
  }
  roots.push_back(any(cases));
}

//===----------------------------------------------------------------------===//
// Search
//===----------------------------------------------------------------------===//

void Problem::apply(ClauseId id, LinearSystem &system,
                    SmallVectorImpl<ClauseId> &splits) const {
  const Clause &clause = clauses[id];
  if (clause.kind == CondKind::Or) {
    splits.insert(clause.arms.empty() ? splits.begin() : splits.end(), id);
  } else if (clause.kind == CondKind::And) {
    for (ClauseId arm : clause.arms)
      apply(arm, system, splits);
  } else {
    SmallVector<int64_t, 32> row(width);
    for (auto [column, coefficient] : clause.entries)
      row[column] += coefficient;
    if (clause.kind == CondKind::Eq)
      system.addEquation(row);
    else
      system.addInequality(row);
  }
}

void Problem::search(const LinearSystem &system, ArrayRef<ClauseId> splits) {
  Interval relaxed = LinearSystem(system).solve(budget);
  if (splits.empty() || budget.isSpent()) {
    found = hull(found, relaxed);
    if (found.hi - found.lo > maxExtent)
      found = Interval();
    return;
  }
  for (ClauseId arm : clauses[splits[0]].arms) {
    if (found.contains(relaxed))
      return;
    LinearSystem narrowed = system;
    SmallVector<ClauseId, 16> rest;
    apply(arm, narrowed, rest);
    llvm::append_range(rest, splits.drop_front());
    search(narrowed, rest);
  }
}

Interval Problem::solve(Wide extent) {
  // A system is first written out, which is one pass over its rows.
  budget.steps += clauses.size() * (width / LinearSystem::kEntriesPerStep);
  if (budget.isSpent())
    return {};
  maxExtent = extent;
  LinearSystem system(width);
  SmallVector<ClauseId, 16> splits;
  for (ClauseId id : llvm::concat<ClauseId>(roots, lemmas))
    apply(id, system, splits);
  search(system, splits);
  return found;
}
