//===- Dependence.h - The symbols that a formula rests on -------*- C++ -*-===//
//
// Through a chain of derived symbols, a short formula can rest on every symbol
// of a long program. `getSymbols` then takes as long as the program is, so
// whoever asks once for each op asks here instead.
//
//===----------------------------------------------------------------------===//

#ifndef SHAPEWRIGHT_SYMBOLIC_DEPENDENCE_H
#define SHAPEWRIGHT_SYMBOLIC_DEPENDENCE_H

#include "shapewright/symbolic/Expr.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLExtras.h"

#include <functional>

namespace shapewright::sym {

/// Whether it rests on input symbols at most. Takes one step.
bool isOverInputs(Expr expr);
bool isOverInputs(Cond cond);

/// Whether it rests only on symbols made before the one with index `first`.
/// Takes one step.
bool isOlderThan(Expr expr, unsigned first);
bool isOlderThan(Cond cond, unsigned first);

/// The symbols mentioned, oldest first, without those to skip and those that
/// only their definitions lead to.
using SymbolTest = llvm::function_ref<bool(Symbol)>;
llvm::SmallVector<Symbol, 4> getSymbols(Expr expr, SymbolTest skip);
llvm::SmallVector<Symbol, 4> getSymbols(Cond cond, SymbolTest skip);

/// The symbols that the formula itself spells, derived ones included.
llvm::SmallVector<Symbol, 4> getSpeltSymbols(Expr expr);
llvm::SmallVector<Symbol, 4> getSpeltSymbols(Cond cond);

/// Whether it rests on the symbol. Looks at nothing older than that.
template <typename Formula>
bool mentions(Formula formula, Symbol symbol) {
  auto isOlder = [&](Symbol other) {
    return other.getIndex() < symbol.getIndex();
  };
  return llvm::is_contained(getSymbols(formula, isOlder), symbol);
}

/// `substitute`, where no symbol with an index below `first` is replaced.
Expr substitute(Expr expr, Substitution replace, unsigned first);
Cond substitute(Cond cond, Substitution replace, unsigned first);

/// The symbols that many formulas mention between them.
class SymbolSet {
public:
  /// Returns the symbols that are new to the set, oldest first.
  template <typename Formula>
  llvm::SmallVector<Symbol, 4> add(Formula formula) {
    llvm::SmallVector<Symbol, 4> added =
        getSymbols(formula, [&](Symbol symbol) { return contains(symbol); });
    for (Symbol symbol : added)
      indices.insert(symbol.getIndex());
    return added;
  }
  bool contains(Symbol symbol) const {
    return indices.contains(symbol.getIndex());
  }

private:
  llvm::DenseSet<unsigned> indices;
};

/// Looks in many formulas for a symbol that passes a test. Each symbol is
/// tested once, and a derived one only through its definition.
class SymbolSearch {
public:
  explicit SymbolSearch(std::function<bool(Symbol)> test)
      : test(std::move(test)) {}

  bool findsIn(Expr expr);
  bool findsIn(Cond cond);

private:
  template <typename Formula>
  bool search(Formula formula);

  std::function<bool(Symbol)> test;
  llvm::DenseMap<unsigned, bool> answers;
};

} // namespace shapewright::sym

#endif // SHAPEWRIGHT_SYMBOLIC_DEPENDENCE_H
