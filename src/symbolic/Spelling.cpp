//===- Spelling.cpp - From the normal form back to what people write ------===//
//
// The normal form multiplies out, moves what it can out of floors, and has no
// remainder. Here the terms are grouped again:
//
//   b*p + b*t           ->  b*(p + t)
//   (l + 240)//320 - 1  ->  (l - 80)//320
//   h - 16*(h//16)      ->  h % 16
//
// Operands are in normal form again, and are spelt in their turn. That ends
// because each has fewer terms than the whole, lies inside one of its atoms, or
// is a single group that is found again.
//
//===----------------------------------------------------------------------===//

#include "shapewright/symbolic/Syntax.h"
#include "symbolic/Algebra.h"

#include "llvm/ADT/STLExtras.h"

using namespace shapewright::sym;
using namespace shapewright::sym::detail;

using Kind = Spelling::Kind;

namespace {
/// Terms that are printed as one: `scale*value`.
struct Group {
  int64_t scale;
  Expr value;
  /// The value as a floor or remainder. Without it, the value is an atom.
  std::optional<Spelling> spelling;

  Expr getMagnitude() const { return value * std::abs(scale); }
};

/// Splits a formula into groups and a constant.
class Grouping {
public:
  /// The sides of a comparison can pass the offset between them, so there it is
  /// never a reason for or against a group.
  enum Use : std::uint8_t { InFormula, InComparison };
  Grouping(Expr expr, Use use);

  /// Those that are added come first.
  SmallVector<Group, 4> groups;
  /// What no group has taken: in the end, a constant.
  Expr rest;

private:
  bool take(Group group);
  bool takeRemainder(Expr dividend, Expr divisor, const Atom *floor);
  void findRemainder(const Atom *floor);
  void findFloor(Term term);

  Use use;
};
} // namespace

/// Plain polynomials are printed first, and then what has the older symbol.
static std::pair<bool, unsigned> getRank(Expr expr) {
  return {hasTrait(expr, HasFloor | HasChoice),
          getVisibleSymbols(expr).front()->index};
}

/// Takes the group if all of its terms are there.
bool Grouping::take(Group group) {
  Expr next = rest - group.value * group.scale;
  if (!next.isDefined() || !group.getMagnitude().isDefined() ||
      getTerms(next).size() + getTerms(group.value).size() !=
          getTerms(rest).size())
    return false;
  rest = next;
  groups.push_back(std::move(group));
  return true;
}

bool Grouping::takeRemainder(Expr dividend, Expr divisor, const Atom *floor) {
  Expr remainder = dividend - divisor * floor->expr;
  if (!isSymbolic(remainder))
    return false;
  Term last = getTerms(remainder).back();
  int64_t scale = getCoefficient(rest, last.atom) / last.coefficient;
  // `7*((h + 6)//7) - h` says more than `6 - (h + 6) % 7`.
  if (scale == 0 ||
      (use == InFormula && getOffset(rest) == 0 && getOffset(remainder) != 0))
    return false;
  return take({scale, remainder, Spelling{Kind::Mod, {dividend, divisor}}});
}

void Grouping::findRemainder(const Atom *floor) {
  if (takeRemainder(floor->operands[0], floor->operands[1], floor))
    return;
  // In `(h//2) % 2` the floors have merged: `h//2 - 2*(h//4)`.
  int64_t outer = floor->getConstantDivisor();
  for (Term term : getTerms(rest)) {
    int64_t inner = term.atom->getConstantDivisor();
    if (inner && inner < outer && outer % inner == 0 &&
        floorDiv(term.atom->expr, outer / inner) == floor->expr &&
        takeRemainder(term.atom->expr, outer / inner, floor))
      return;
  }
}

/// Moves back into a floor what the normal form moved out.
void Grouping::findFloor(Term term) {
  auto [floor, scale] = term;
  Expr inside = floor->operands[0], divisor = floor->operands[1], moved = 0;
  for (Term inner : getTerms(inside))
    if (int64_t outer = getCoefficient(rest, inner.atom); outer % scale == 0)
      moved += inner.atom->expr * (outer / scale);
  bool isAlone =
      groups.empty() && getTerms(rest).size() == getTerms(moved).size() + 1;
  int64_t offset = getOffset(rest);
  // `(n + 1)//2 - 2` and `2 - (n + 1)//2` each have one constant too many.
  bool hasOffset = getOffset(inside) != 0;
  bool wantsOffset = isAlone;
  if (moved.isConstant())
    wantsOffset = scale > 0 ? offset < 0 && (isAlone || hasOffset)
                            : offset > 0 && isAlone && hasOffset;
  if (use == InFormula && wantsOffset && offset != INT64_MIN &&
      offset % scale == 0)
    moved += offset / scale;

  Expr dividend = inside + divisor * moved, value = floor->expr + moved;
  Expr mirrored = divisor - 1 - dividend;
  if (!dividend.isDefined() || !mirrored.isDefined())
    return;
  // p//c = -((c - 1 - p)//c)
  if (moved != Expr(0) &&
      (scale < 0 ? hasPositivePart(mirrored) : !hasPositivePart(dividend)))
    take({-scale, -value, Spelling{Kind::FloorDiv, {mirrored, divisor}}});
  else
    take({scale, value, Spelling{Kind::FloorDiv, {dividend, divisor}}});
}

Grouping::Grouping(Expr expr, Use use) : rest(expr), use(use) {
  for (Term term : llvm::reverse(getTerms(expr)))
    for (const Atom *factor : term.atom->factors)
      if (factor->kind == AtomKind::Floor)
        findRemainder(factor);
  for (Term term : llvm::reverse(getTerms(rest)))
    if (term.atom->getConstantDivisor() && getCoefficient(rest, term.atom))
      findFloor(term);
  for (Term term : getTerms(rest))
    groups.push_back({term.coefficient, term.atom->expr});
  rest = getOffset(rest);
  auto comesFirst = [](const Group &lhs, const Group &rhs) {
    auto left = std::pair(lhs.scale < 0, getRank(lhs.value));
    auto right = std::pair(rhs.scale < 0, getRank(rhs.value));
    return left != right ? left < right
                         : precedes(getTerms(lhs.value).back().atom,
                                    getTerms(rhs.value).back().atom);
  };
  if (!llvm::is_sorted(groups, comesFirst))
    llvm::sort(groups, comesFirst);
}

//===----------------------------------------------------------------------===//
// Formulas
//===----------------------------------------------------------------------===//

static Spelling spellAtom(const Atom *atom) {
  ArrayRef<Expr> operands = atom->operands;
  switch (atom->kind) {
  case AtomKind::Symbol:
    return {Kind::Symbol, {}};
  case AtomKind::Product: {
    const Atom *last = *llvm::max_element(
        llvm::reverse(atom->factors), [](const Atom *lhs, const Atom *rhs) {
          return getRank(lhs->expr) < getRank(rhs->expr);
        });
    return {Kind::Mul, {cancelFactors(atom, last).value_or(1), last->expr}};
  }
  case AtomKind::Floor:
    return {Kind::FloorDiv, {operands[0], operands[1]}};
  case AtomKind::Min:
  case AtomKind::Max: {
    Branches branches = getBranches(atom);
    return {atom->kind == AtomKind::Min ? Kind::Min : Kind::Max,
            {branches.ifTrue, branches.ifFalse}};
  }
  case AtomKind::Broadcast:
  case AtomKind::Select: {
    auto [cond, ifTrue, ifFalse] = getBranches(atom);
    return {Kind::Select, {cond, ifTrue, ifFalse}};
  }
  }
  llvm_unreachable("all kinds are handled");
}

static std::optional<Spelling> spellAsProduct(Expr expr) {
  if (getTerms(expr).size() == 1)
    return std::nullopt;
  std::optional<std::pair<Expr, Expr>> parts = factorize(expr);
  if (!parts)
    return std::nullopt;
  auto [lhs, rhs] = *parts;
  int64_t content = getWholeContent(expr);
  if (content > 1)
    return Spelling{Kind::Mul,
                    {Expr(content), divideCoefficients(expr, content)}};
  if (getRank(rhs) < getRank(lhs))
    std::swap(lhs, rhs);
  return Spelling{Kind::Mul, {lhs, rhs}};
}

Spelling shapewright::sym::spell(Expr expr) {
  assert(expr.isDefined() && "an undefined formula has no spelling");
  if (expr.isConstant())
    return {Kind::Constant, {}};
  Scratch scratch(*getNode(expr));
  if (const Atom *atom = getAtom(expr))
    return spellAtom(atom);
  if (std::optional<Spelling> product = spellAsProduct(expr))
    return *product;

  Grouping grouping(expr, Grouping::InFormula);
  const Group &last = grouping.groups.back();
  int64_t offset = getOffset(grouping.rest);
  // The constant comes last, unless it is all that is added: `4 - n`.
  if (offset < 0 || (offset > 0 && grouping.groups[0].scale > 0)) {
    Expr others = expr - offset;
    if (offset > 0 || offset == INT64_MIN)
      return {Kind::Add, {others, Expr(offset)}};
    return {Kind::Sub, {others, Expr(-offset)}};
  }
  if (offset != 0 || grouping.groups.size() > 1 || last.scale == -1)
    return {last.scale > 0 ? Kind::Add : Kind::Sub,
            {expr - last.value * last.scale, last.getMagnitude()}};
  if (last.scale != 1)
    return {Kind::Mul, {Expr(last.scale), last.value}};
  return last.spelling ? *last.spelling : spellAtom(getAtom(last.value));
}

//===----------------------------------------------------------------------===//
// Conditions
//===----------------------------------------------------------------------===//

/// `side + offset`, or `offset - side`, compared with 0.
static Spelling spellBound(CondKind kind, Expr side, Expr offset,
                           bool isAdded) {
  Expr bound = isAdded ? -offset : offset;
  if (!bound.isDefined())
    return kind == CondKind::Ge
               ? Spelling{Kind::Gt, {side, Expr(INT64_MAX)}}
               : Spelling{kind == CondKind::Eq ? Kind::Eq : Kind::Ne,
                          {side + offset, Expr(0)}};
  if (kind != CondKind::Ge)
    return {kind == CondKind::Eq ? Kind::Eq : Kind::Ne, {side, bound}};
  Interval range = getPlainRange(side);
  if ((isAdded ? range.hi : range.lo) == getOffset(bound))
    return {Kind::Eq, {side, bound}};
  return {isAdded ? Kind::Ge : Kind::Le, {side, bound}};
}

static Spelling spellComparison(CondKind kind, Expr difference) {
  Grouping grouping(difference, Grouping::InComparison);
  Expr added = 0, taken = 0, offset = grouping.rest;
  for (const Group &group : grouping.groups)
    (group.scale > 0 ? added : taken) += group.getMagnitude();
  if (taken.isConstant())
    return spellBound(kind, added, offset, /*isAdded=*/true);
  if (added.isConstant())
    return spellBound(kind, taken, offset, /*isAdded=*/false);

  if (kind == CondKind::Ge && offset == Expr(-1))
    return {Kind::Lt, {taken, added}};
  if (getOffset(offset) < 0 && (taken - offset).isDefined())
    taken -= offset;
  else
    added += offset;
  if (kind == CondKind::Ge)
    return {Kind::Le, {taken, added}};
  // A lone symbol reads as what is being defined: `m == s + 2`.
  if (std::pair(!added.getSymbol(), getRank(added)) <
      std::pair(!taken.getSymbol(), getRank(taken)))
    std::swap(taken, added);
  return {kind == CondKind::Eq ? Kind::Eq : Kind::Ne, {taken, added}};
}

Spelling shapewright::sym::spell(Cond cond) {
  assert(isDefined(cond) && "an undefined condition has no spelling");
  if (!getNode(cond))
    return {cond.isAlways() ? Kind::Always : Kind::Never, {}};
  Scratch scratch(*getNode(cond));
  if (isComparison(cond))
    return spellComparison(getKind(cond), getDifference(cond));
  Spelling spelling{isNegated(cond) ? Kind::Or : Kind::And, {}};
  llvm::append_range(spelling.operands, getArms(cond));
  return spelling;
}
