//===- Traversal.cpp - Walks over formulas --------------------------------===//
//
// Searching, rewriting and evaluation. The size budget bounds the recursion,
// and none of these enters a definition unasked.
//
//===----------------------------------------------------------------------===//

#include "symbolic/Algebra.h"

#include "llvm/ADT/STLExtras.h"

using namespace shapewright::sym;
using namespace shapewright::sym::detail;

//===----------------------------------------------------------------------===//
// Searching
//===----------------------------------------------------------------------===//

static const Atom *findWithin(const Atom *atom, AtomPredicate predicate) {
  if (atom->asSymbol())
    return nullptr;
  if (const Atom *found = findAtom(atom->cond, predicate))
    return found;
  for (Expr operand : atom->operands)
    if (const Atom *found = findAtom(operand, predicate))
      return found;
  return nullptr;
}

const Atom *detail::findAtom(Expr expr, AtomPredicate predicate) {
  for (Term term : llvm::reverse(getTerms(expr))) {
    for (const Atom *factor : term.atom->factors) {
      if (predicate(factor))
        return factor;
      if (const Atom *found = findWithin(factor, predicate))
        return found;
    }
  }
  return nullptr;
}

const Atom *detail::findAtom(Cond cond, AtomPredicate predicate) {
  if (!getNode(cond))
    return nullptr;
  for (Cond arm : getNode(cond)->arms)
    if (const Atom *found = findAtom(arm, predicate))
      return found;
  return findAtom(getNode(cond)->difference, predicate);
}

template <typename Formula>
static ArrayRef<const SymbolNode *> findVisibleSymbols(Formula formula) {
  if (!isSymbolic(formula))
    return {};
  const Node *node = getNode(formula);
  if (!node->symbols.empty())
    return node->symbols;
  SmallVector<const SymbolNode *, 8> symbols;
  findAtom(formula, [&](const Atom *atom) {
    if (const SymbolNode *symbol = atom->asSymbol()) {
      symbols.push_back(symbol);
      if (symbol->isTransparent)
        llvm::append_range(symbols, getVisibleSymbols(symbol->operands[0]));
    }
    return false;
  });
  llvm::sort(symbols, isOlder);
  symbols.erase(llvm::unique(symbols), symbols.end());
  return node->symbols = ArrayRef(symbols).copy(node->context->allocator);
}

ArrayRef<const SymbolNode *> detail::getVisibleSymbols(Expr expr) {
  return findVisibleSymbols(expr);
}

ArrayRef<const SymbolNode *> detail::getVisibleSymbols(Cond cond) {
  return isComparison(cond) ? findVisibleSymbols(getNode(cond)->difference)
                            : findVisibleSymbols(cond);
}

//===----------------------------------------------------------------------===//
// Rewriting
//===----------------------------------------------------------------------===//

Expr Rewriter::rewrite(Expr expr) {
  return mapFactors(expr, [&](const Atom *atom) { return rewriteAtom(atom); });
}

Cond Rewriter::rewrite(Cond cond) {
  if (!isSymbolic(cond))
    return cond;
  if (isNegated(cond))
    return !rewrite(!cond);
  const CondNode *node = getNode(cond);
  if (isComparison(cond)) {
    Expr difference = rewrite(node->difference);
    return difference == node->difference ? cond
                                          : compare(node->kind, difference);
  }
  Cond result = Cond::always();
  for (Cond arm : node->arms)
    if (!result.isNever())
      result = result && rewrite(arm);
  return result;
}

Expr Rewriter::rewriteAtom(const Atom *atom) {
  if (auto known = done.find(atom); known != done.end())
    return known->second;
  std::optional<Expr> replacement = hook(atom);
  Expr result = replacement ? *replacement : rebuild(atom);
  done[atom] = result;
  return result;
}

Expr Rewriter::rebuild(const Atom *atom) {
  if (atom->asSymbol())
    return atom->expr;
  Cond cond = rewrite(atom->cond);
  if (atom->kind == AtomKind::Select && !getNode(cond))
    return rewrite(atom->operands[cond.isAlways() ? 0 : 1]);
  SmallVector<Expr, 4> operands;
  for (Expr operand : atom->operands)
    operands.push_back(rewrite(operand));
  if (cond == atom->cond && ArrayRef(operands) == atom->operands)
    return atom->expr;
  if (atom->kind == AtomKind::Floor)
    return floorDiv(operands[0], operands[1]);
  if (atom->kind == AtomKind::Select)
    return select(cond, operands[0], operands[1]);
  return combineArms(atom->kind, operands);
}

Expr detail::replaceAtom(Expr expr, const Atom *atom, Expr replacement) {
  auto replace = [&](const Atom *other) {
    return other == atom ? std::optional(replacement) : std::nullopt;
  };
  return Rewriter(replace).rewrite(expr);
}

//===----------------------------------------------------------------------===//
// Evaluation
//===----------------------------------------------------------------------===//

static std::optional<int64_t> evaluateAtom(const Atom *atom,
                                           Valuation valuation) {
  if (const SymbolNode *symbol = atom->asSymbol())
    return valuation(symbol);
  if (atom->kind == AtomKind::Select) {
    std::optional<bool> holds = evaluate(atom->cond, valuation);
    return holds ? evaluate(atom->operands[*holds ? 0 : 1], valuation)
                 : std::nullopt;
  }
  std::optional<int64_t> result = evaluate(atom->operands[0], valuation);
  for (Expr operand : atom->operands.drop_front()) {
    std::optional<int64_t> next = evaluate(operand, valuation);
    if (!result || !next)
      return std::nullopt;
    if (atom->kind == AtomKind::Min)
      result = std::min(*result, *next);
    else if (atom->kind == AtomKind::Max)
      result = std::max(*result, *next);
    else if (atom->kind == AtomKind::Floor)
      result = floorDiv(*result, *next).getConstant();
    else
      result = broadcast(*result, *next).getConstant();
  }
  return result;
}

std::optional<int64_t> detail::evaluate(Expr expr, Valuation valuation) {
  int64_t total = getOffset(expr);
  for (auto [atom, value] : getTerms(expr)) {
    for (const Atom *factor : atom->factors) {
      std::optional<int64_t> next = evaluateAtom(factor, valuation);
      if (!next || __builtin_mul_overflow(value, *next, &value))
        return std::nullopt;
    }
    if (__builtin_add_overflow(total, value, &total))
      return std::nullopt;
  }
  return isDefined(expr) ? std::optional(total) : std::nullopt;
}

std::optional<bool> detail::evaluate(Cond cond, Valuation valuation) {
  if (!isSymbolic(cond))
    return isDefined(cond) ? std::optional(cond.isAlways()) : std::nullopt;
  const CondNode *node = getNode(cond);
  if (node->kind != CondKind::And) {
    std::optional<int64_t> value = evaluate(node->difference, valuation);
    if (!value)
      return std::nullopt;
    return (node->kind == CondKind::Ge ? *value >= 0 : *value == 0) !=
           isNegated(cond);
  }
  for (Cond arm : node->arms) {
    std::optional<bool> holds = evaluate(arm, valuation);
    if (!holds)
      return std::nullopt;
    if (!*holds)
      return isNegated(cond);
  }
  return !isNegated(cond);
}

//===----------------------------------------------------------------------===//
// Ranges
//===----------------------------------------------------------------------===//

Interval detail::getPlainRange(Expr expr) {
  Interval offset = Interval::point(getOffset(expr));
  return getNode(expr) ? getNode(expr)->range + offset : offset;
}

Interval detail::combineRanges(const Atom &atom,
                               function_ref<Interval(Expr)> getRange) {
  if (atom.kind == AtomKind::Product) {
    Interval range = Interval::point(1);
    for (const Atom *factor : atom.factors)
      range = range * getRange(factor->expr);
    return range;
  }
  Interval range = getRange(atom.operands[0]);
  for (Expr operand : atom.operands.drop_front()) {
    Interval next = getRange(operand);
    if (atom.kind == AtomKind::Floor)
      range = divideDown(range, next);
    else if (atom.kind == AtomKind::Min)
      range = {std::min(range.lo, next.lo), std::min(range.hi, next.hi)};
    else if (atom.kind == AtomKind::Max)
      range = {std::max(range.lo, next.lo), std::max(range.hi, next.hi)};
    else
      range = hull(range, next);
  }
  return range;
}
