//===- Dependence.cpp - The symbols that a formula rests on ---------------===//
//
// Chains of definitions have no bound, so they are followed with a worklist,
// and then taken oldest first: each definition finds those below it done.
//
//===----------------------------------------------------------------------===//

#include "shapewright/symbolic/Dependence.h"

#include "symbolic/Algebra.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/SmallVectorExtras.h"

using namespace shapewright;
using namespace shapewright::sym;
using namespace shapewright::sym::detail;

bool sym::isOverInputs(Expr expr) { return !hasTrait(expr, RestsOnUnknown); }
bool sym::isOverInputs(Cond cond) { return !hasTrait(cond, RestsOnUnknown); }

bool sym::isOlderThan(Expr expr, unsigned first) {
  return !isSymbolic(expr) || getNode(expr)->newest < first;
}

bool sym::isOlderThan(Cond cond, unsigned first) {
  return !isSymbolic(cond) || getNode(cond)->newest < first;
}

//===----------------------------------------------------------------------===//
// Listing
//===----------------------------------------------------------------------===//

template <typename Formula>
static SmallVector<Symbol, 4> listSymbols(Formula formula, SymbolTest skip,
                                          bool opensDefinitions = true) {
  llvm::SmallSetVector<const SymbolNode *, 8> found;
  auto add = [&](const Atom *atom) {
    if (atom->asSymbol() && !skip(Access::makeSymbol(atom->asSymbol())))
      found.insert(atom->asSymbol());
    return false;
  };
  findAtom(formula, add);
  for (size_t next = 0; opensDefinitions && next < found.size(); ++next)
    if (!found[next]->asPlainSymbol())
      findAtom(found[next]->operands[0], add);
  auto nodes = found.takeVector();
  llvm::sort(nodes, isOlder);
  return llvm::map_to_vector<4>(nodes, Access::makeSymbol);
}

SmallVector<Symbol, 4> sym::getSymbols(Expr expr, SymbolTest skip) {
  return listSymbols(expr, skip);
}

SmallVector<Symbol, 4> sym::getSymbols(Cond cond, SymbolTest skip) {
  return listSymbols(cond, skip);
}

static bool skipNone(Symbol) { return false; }

SmallVector<Symbol, 4> sym::getSymbols(Expr expr) {
  return listSymbols(expr, skipNone);
}

SmallVector<Symbol, 4> sym::getSymbols(Cond cond) {
  return listSymbols(cond, skipNone);
}

SmallVector<Symbol, 4> sym::getSpeltSymbols(Expr expr) {
  return listSymbols(expr, skipNone, /*opensDefinitions=*/false);
}

SmallVector<Symbol, 4> sym::getSpeltSymbols(Cond cond) {
  return listSymbols(cond, skipNone, /*opensDefinitions=*/false);
}

template <typename Formula>
bool SymbolSearch::search(Formula formula) {
  auto holdsOne = [&](auto part) {
    return findAtom(part, [&](const Atom *atom) {
             return atom->asSymbol() && answers.at(atom->asSymbol()->index);
           }) != nullptr;
  };
  auto isAnswered = [&](Symbol symbol) {
    return answers.contains(symbol.getIndex());
  };
  for (Symbol symbol : getSymbols(formula, isAnswered))
    answers.try_emplace(symbol.getIndex(),
                        symbol.getKind() == SymbolKind::Derived
                            ? holdsOne(symbol.getDefinition())
                            : test(symbol));
  return holdsOne(formula);
}

bool SymbolSearch::findsIn(Expr expr) { return search(expr); }
bool SymbolSearch::findsIn(Cond cond) { return search(cond); }

std::optional<LinearForm> sym::matchLinear(Expr expr, Symbol symbol) {
  if (!expr.isDefined())
    return std::nullopt;
  auto [slope, offset] = dividePolynomials(expr, symbol);
  if (mentions(slope, symbol) || mentions(offset, symbol))
    return std::nullopt;
  return LinearForm{offset, slope};
}

//===----------------------------------------------------------------------===//
// Substitution
//===----------------------------------------------------------------------===//

template <typename Formula>
static Formula substituteIn(Formula formula, Substitution replace,
                            unsigned first) {
  if (!isSymbolic(formula))
    return formula;
  Rewriter *self = nullptr;
  auto replaceSymbol = [&](const Atom *atom) -> std::optional<Expr> {
    if (!atom->asSymbol() || atom->asSymbol()->index < first)
      return std::nullopt;
    std::optional<Expr> given = replace(Access::makeSymbol(atom->asSymbol()));
    if (given || atom->asPlainSymbol())
      return given;
    Expr definition = self->rewrite(atom->operands[0]);
    return definition == atom->operands[0] ? atom->expr : definition;
  };
  Rewriter rewriter(replaceSymbol);
  self = &rewriter;
  auto stays = [&](Symbol symbol) { return symbol.getIndex() < first; };
  if (hasTrait(formula, HasDerived))
    for (Symbol symbol : getSymbols(formula, stays))
      rewriter.rewriteAtom(Access::getNode(symbol));
  return rewriter.rewrite(formula);
}

Expr sym::substitute(Expr expr, Substitution replace, unsigned first) {
  return substituteIn(expr, replace, first);
}

Cond sym::substitute(Cond cond, Substitution replace, unsigned first) {
  return substituteIn(cond, replace, first);
}

Expr sym::substitute(Expr expr, Substitution replace) {
  return substituteIn(expr, replace, 0);
}

Cond sym::substitute(Cond cond, Substitution replace) {
  return substituteIn(cond, replace, 0);
}
