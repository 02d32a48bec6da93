//===- Choice.cpp - The normal form of min, max, broadcast and select -----===//
//
// A min, max or broadcast is a flat, ordered set of arms, without those that
// can never decide its value. Each stays as it was written otherwise, since
// that is how a reader expects it. Identities between them are left to the
// prover.
//
//===----------------------------------------------------------------------===//

#include "symbolic/Algebra.h"

#include "llvm/ADT/STLExtras.h"

using namespace shapewright::sym;
using namespace shapewright::sym::detail;

/// More arms than this get a name, because each new one is compared with all.
static constexpr size_t kMaxArms = 12;

using Arms = SmallVector<Expr, 4>;

/// Older symbols come first, and a constant last.
static bool armPrecedes(Expr lhs, Expr rhs) {
  if (getNode(lhs) == getNode(rhs))
    return getOffset(lhs) < getOffset(rhs);
  if (lhs.isConstant() || rhs.isConstant())
    return rhs.isConstant();
  return std::ranges::lexicographical_compare(
      getTerms(lhs), getTerms(rhs), [](Term left, Term right) {
        return left.atom != right.atom ? precedes(left.atom, right.atom)
                                       : left.coefficient < right.coefficient;
      });
}

static Arms flatten(AtomKind kind, Expr expr) {
  const Atom *atom = getAtom(expr);
  return atom && atom->kind == kind ? Arms(atom->operands) : Arms{expr};
}

static Expr finishArms(AtomKind kind, Arms arms) {
  if (arms.size() == 1)
    return arms[0];
  llvm::sort(arms, armPrecedes);
  Expr result = makeAtom(kind, arms);
  return arms.size() > kMaxArms && getAtom(result) ? makeDerived(result)
                                                   : result;
}

//===----------------------------------------------------------------------===//
// Min and max
//===----------------------------------------------------------------------===//

static AtomKind getOpposite(AtomKind kind) {
  return kind == AtomKind::Min ? AtomKind::Max : AtomKind::Min;
}

static std::optional<Extremum> liftFromAtom(const Atom *atom) {
  if (atom->kind == AtomKind::Min || atom->kind == AtomKind::Max)
    return Extremum{atom->kind, Arms(atom->operands)};
  if (!atom->getConstantDivisor())
    return std::nullopt;
  std::optional<Extremum> inner = liftExtremum(atom->operands[0]);
  if (inner)
    for (Expr &arm : inner->arms)
      arm = floorDiv(arm, atom->operands[1]);
  return inner;
}

// f(max(a, b)) = max(f(a), f(b)) for a rising f, and min(...) for a falling
// one.
std::optional<Extremum> detail::liftExtremum(Expr expr) {
  if (!hasTrait(expr, HasChoice))
    return std::nullopt;
  for (Term term : llvm::reverse(getTerms(expr))) {
    std::optional<Extremum> lifted = liftFromAtom(term.atom);
    if (!lifted)
      continue;
    if (term.coefficient < 0)
      lifted->kind = getOpposite(lifted->kind);
    Expr rest = expr - toExpr(term);
    for (Expr &arm : lifted->arms) {
      arm = arm * term.coefficient + rest;
      if (!arm.isDefined())
        return std::nullopt;
    }
    return lifted;
  }
  return std::nullopt;
}

static void insertArm(AtomKind kind, Arms &arms, Expr arm) {
  auto beats = [&](Expr lhs, Expr rhs) {
    return (kind == AtomKind::Max ? ge(lhs, rhs) : le(lhs, rhs)).isAlways();
  };
  if (llvm::any_of(arms, [&](Expr other) { return beats(other, arm); }))
    return;
  llvm::erase_if(arms, [&](Expr other) { return beats(arm, other); });
  arms.push_back(arm);
}

/// Opens up an arm that hides more arms, if no more remain than there were:
/// max(max(n - 4, 0)//2 - 1, 0) = max(n//2 - 3, -1, 0) = max(n//2 - 3, 0).
static void openArms(AtomKind kind, Arms &arms) {
  for (auto [index, arm] : llvm::enumerate(arms)) {
    std::optional<Extremum> inner = liftExtremum(arm);
    if (!inner || inner->kind != kind)
      continue;
    Arms opened = arms;
    opened.erase(opened.begin() + index);
    for (Expr innerArm : inner->arms)
      insertArm(kind, opened, innerArm);
    if (opened.size() <= arms.size()) {
      arms = std::move(opened);
      return;
    }
  }
}

static Expr makeExtremum(AtomKind kind, Expr lhs, Expr rhs) {
  if (lhs.isConstant() && rhs.isConstant())
    return (getOffset(lhs) < getOffset(rhs)) == (kind == AtomKind::Min) ? lhs
                                                                        : rhs;
  if (!lhs.isDefined() || !rhs.isDefined())
    return makeUndefined();
  Arms arms = flatten(kind, lhs);
  for (Expr arm : flatten(kind, rhs))
    insertArm(kind, arms, arm);
  if (arms.size() > 1)
    openArms(kind, arms);
  return finishArms(kind, std::move(arms));
}

Expr shapewright::sym::min(Expr lhs, Expr rhs) {
  return makeExtremum(AtomKind::Min, lhs, rhs);
}

Expr shapewright::sym::max(Expr lhs, Expr rhs) {
  return makeExtremum(AtomKind::Max, lhs, rhs);
}

//===----------------------------------------------------------------------===//
// Broadcast and select
//===----------------------------------------------------------------------===//

Expr shapewright::sym::broadcast(Expr lhs, Expr rhs) {
  if (!lhs.isDefined() || !rhs.isDefined())
    return makeUndefined();
  if (lhs == rhs || lhs == Expr(1))
    return rhs;
  if (lhs.isConstant() || rhs == Expr(1))
    return lhs;
  // A size that is not 1 is the result.
  if (rhs.isConstant())
    return rhs;
  for (Expr size : {lhs, rhs}) {
    Cond stretches = eq(size, 1);
    if (!isDefined(stretches))
      return makeUndefined();
    if (stretches.isNever())
      return size;
  }
  Arms arms = flatten(AtomKind::Broadcast, lhs);
  for (Expr arm : flatten(AtomKind::Broadcast, rhs))
    if (!llvm::is_contained(arms, arm))
      arms.push_back(arm);
  return finishArms(AtomKind::Broadcast, std::move(arms));
}

/// What an arm comes to where `cond` holds, if it selects on that again.
static Expr narrowArm(Expr arm, Cond cond) {
  const Atom *atom = getAtom(arm);
  if (!atom || atom->kind != AtomKind::Select)
    return arm;
  if (atom->cond == cond)
    return atom->operands[0];
  return atom->cond == !cond ? atom->operands[1] : arm;
}

/// The select as something simpler, if its condition compares its arms.
static std::optional<Expr> foldComparedArms(Cond cond, Expr ifTrue,
                                            Expr ifFalse) {
  if (!isComparison(cond) || hasTrait(ifTrue, MayTrap) ||
      hasTrait(ifFalse, MayTrap) ||
      (ifTrue.isConstant() && ifFalse.isConstant()))
    return std::nullopt;
  Cond same = eq(ifTrue, ifFalse);
  if (cond == same)
    return ifFalse;
  if (cond == !same)
    return ifTrue;
  if (cond == ge(ifTrue, ifFalse) || cond == gt(ifTrue, ifFalse))
    return max(ifTrue, ifFalse);
  if (cond == le(ifTrue, ifFalse) || cond == lt(ifTrue, ifFalse))
    return min(ifTrue, ifFalse);
  return std::nullopt;
}

Expr shapewright::sym::select(Cond cond, Expr ifTrue, Expr ifFalse) {
  if (!getNode(cond))
    return cond.isAlways() ? ifTrue : ifFalse;
  if (!isDefined(cond) || !ifTrue.isDefined() || !ifFalse.isDefined())
    return makeUndefined();
  ifTrue = narrowArm(ifTrue, cond);
  ifFalse = narrowArm(ifFalse, !cond);
  if (ifTrue == ifFalse)
    return ifTrue;
  if (std::optional<Expr> folded = foldComparedArms(cond, ifTrue, ifFalse))
    return *folded;
  return makeAtom(AtomKind::Select, {ifTrue, ifFalse}, cond);
}

Expr detail::combineArms(AtomKind kind, ArrayRef<Expr> arms) {
  Expr result = arms[0];
  for (Expr arm : arms.drop_front())
    result = kind == AtomKind::Broadcast ? broadcast(result, arm)
                                         : makeExtremum(kind, result, arm);
  return result;
}

Branches detail::getBranches(const Atom *choice) {
  Expr first = choice->operands[0];
  if (choice->kind == AtomKind::Select)
    return {choice->cond, first, choice->operands[1]};
  Expr rest = finishArms(choice->kind, Arms(choice->operands.drop_front()));
  if (choice->kind == AtomKind::Broadcast)
    return {eq(first, 1), rest, first};
  return {choice->kind == AtomKind::Max ? ge(first, rest) : le(first, rest),
          first, rest};
}
