//===- Recurrence.h - Closed forms for what a loop changes ------*- C++ -*-===//

#ifndef SHAPEWRIGHT_ANALYSIS_RECURRENCE_H
#define SHAPEWRIGHT_ANALYSIS_RECURRENCE_H

#include "shapewright/symbolic/Dependence.h"
#include "shapewright/symbolic/Facts.h"

#include "llvm/ADT/DenseMap.h"

namespace shapewright {

/// An integer that a loop carries.
struct Recurrence {
  /// Stands for the value at the start of some iteration.
  sym::Symbol variable;
  sym::Expr initial;
  /// The value at the start of the next one, if there is a formula for it.
  std::optional<sym::Expr> next;
};

/// Formulas to put in place of symbols.
class Replacements {
public:
  void set(sym::Symbol symbol, sym::Expr formula) {
    formulas[symbol.getIndex()] = formula;
    first = std::min(first, symbol.getIndex());
  }
  bool has(sym::Symbol symbol) const {
    return formulas.contains(symbol.getIndex());
  }
  template <typename Formula>
  Formula apply(Formula formula) const {
    auto find = [&](sym::Symbol symbol) {
      auto found = formulas.find(symbol.getIndex());
      return found == formulas.end() ? std::nullopt
                                     : std::optional(found->second);
    };
    return substitute(formula, find, first);
  }

private:
  llvm::SmallDenseMap<unsigned, sym::Expr> formulas;
  unsigned first = UINT_MAX;
};

template <typename Formula>
Formula replace(Formula formula, sym::Symbol symbol, sym::Expr value) {
  Replacements one;
  one.set(symbol, value);
  return one.apply(formula);
}

/// Gives each variable that it can solve as a formula of `count`, the number of
/// iterations done. `count` must be the oldest symbol that belongs to the loop.
/// A formula may hold only up to the first count at which `goesOn` is false.
Replacements solveRecurrences(sym::Facts &facts,
                              llvm::ArrayRef<Recurrence> recurrences,
                              sym::Cond goesOn, sym::Symbol count);

/// The least value of `count` at which `goesOn` is false.
std::optional<sym::Expr> countIterations(sym::Facts &facts, sym::Cond goesOn,
                                         sym::Symbol count);

/// Whether `cond` holds between two values of `count` if it holds at both.
bool isConvex(sym::Cond cond, sym::Symbol count);

} // namespace shapewright

#endif // SHAPEWRIGHT_ANALYSIS_RECURRENCE_H
