//===- Expr.h - Size expressions and conditions -----------------*- C++ -*-===//
//
// Integer formulas over symbols, and conditions on them. Both are small values
// in a normal form, so `==` compares spelling in constant time. What follows
// from facts about the symbols is the business of Facts.h.
//
//===----------------------------------------------------------------------===//

#ifndef SHAPEWRIGHT_SYMBOLIC_EXPR_H
#define SHAPEWRIGHT_SYMBOLIC_EXPR_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/DenseMapInfo.h"
#include "llvm/ADT/Hashing.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

namespace llvm {
class raw_ostream;
} // namespace llvm

namespace shapewright::sym {

namespace detail {
struct Access;
struct CondNode;
struct ContextImpl;
struct SumNode;
struct SymbolNode;
} // namespace detail

class Expr;

enum class SymbolKind : std::uint8_t {
  /// A size or integer value that the caller of the program chooses.
  Input,
  /// Depends on tensor contents, or on the iteration of a loop.
  Data,
  /// Comes from an op without a rule.
  Opaque,
  /// Stands for a formula past the size budget.
  Derived,
};

enum class Sign : std::uint8_t { NonNegative, Any };

/// A named unknown integer, owned by a Context.
class Symbol {
public:
  /// Counts from 0 in order of creation.
  unsigned getIndex() const;
  llvm::StringRef getName() const;
  SymbolKind getKind() const;
  Sign getSign() const;
  /// The formula that a derived symbol stands for.
  Expr getDefinition() const;

  bool operator==(const Symbol &) const = default;

private:
  friend struct detail::Access;
  explicit Symbol(const detail::SymbolNode *node) : node(node) {}
  const detail::SymbolNode *node;
};

/// An integer formula: an interned sum of terms, plus a constant. A constant
/// belongs to no Context, so arithmetic on static sizes allocates nothing.
class Expr {
public:
  Expr(int64_t constant = 0) : constant(constant) {}
  Expr(Symbol symbol);

  bool isConstant() const { return !terms; }
  std::optional<int64_t> getConstant() const {
    return terms ? std::nullopt : std::optional(constant);
  }
  /// The symbol, if the formula is nothing else.
  std::optional<Symbol> getSymbol() const;

  /// False once a constant or coefficient has left 64 bits, or after a division
  /// by the constant 0. Every formula built on such a one is undefined too, and
  /// nothing is proved about it.
  bool isDefined() const;

  /// Compares spelling: formulas that differ may still have equal values.
  bool operator==(const Expr &) const = default;
  friend llvm::hash_code hash_value(Expr expr) {
    return llvm::hash_combine(expr.terms, expr.constant);
  }

  /// A Python expression, as a person would write it.
  std::string str() const;

private:
  friend struct detail::Access;
  friend struct llvm::DenseMapInfo<Expr>;
  Expr(const detail::SumNode *terms, int64_t constant)
      : terms(terms), constant(constant) {}
  const detail::SumNode *terms = nullptr;
  int64_t constant;
};

/// A condition on formulas. `always()` and `never()` belong to no Context.
class Cond {
public:
  static Cond get(bool value) { return Cond(value ? kAlways : kNever); }
  static Cond always() { return get(true); }
  static Cond never() { return get(false); }

  bool isAlways() const { return bits == kAlways; }
  bool isNever() const { return bits == kNever; }

  /// Compares spelling, as for Expr.
  bool operator==(const Cond &) const = default;
  friend llvm::hash_code hash_value(Cond cond) {
    return llvm::hash_value(cond.bits);
  }

  /// A Python expression. `and` and `or` keep any order that protects a
  /// division.
  std::string str() const;

private:
  friend struct detail::Access;
  static constexpr uintptr_t kNever = 0, kAlways = 1;
  explicit Cond(uintptr_t bits) : bits(bits) {}
  /// One of the constants above, or a tagged pointer to a CondNode.
  uintptr_t bits;
};

/// Owns symbols and the formulas over them. Not thread-safe.
class Context {
public:
  /// Allocates nothing until the first symbol is made.
  Context();
  ~Context();
  Context(const Context &) = delete;
  Context &operator=(const Context &) = delete;

  /// Names need not differ, and may be changed up to the time of printing.
  Symbol makeSymbol(llvm::StringRef name, SymbolKind kind = SymbolKind::Input,
                    Sign sign = Sign::NonNegative);
  void rename(Symbol symbol, llvm::StringRef name);

  /// The index that the next symbol will have.
  unsigned getNumSymbols() const;
  Symbol getSymbol(unsigned index) const;

private:
  friend struct detail::Access;
  std::unique_ptr<detail::ContextImpl> impl;
};

Expr operator+(Expr lhs, Expr rhs);
Expr operator-(Expr lhs, Expr rhs);
Expr operator*(Expr lhs, Expr rhs);
Expr operator-(Expr operand);
inline Expr &operator+=(Expr &lhs, Expr rhs) { return lhs = lhs + rhs; }
inline Expr &operator-=(Expr &lhs, Expr rhs) { return lhs = lhs - rhs; }
inline Expr &operator*=(Expr &lhs, Expr rhs) { return lhs = lhs * rhs; }
Expr sum(llvm::ArrayRef<Expr> terms);
Expr product(llvm::ArrayRef<Expr> factors);

/// Python's `//`, its rounding-up twin and `%`, for divisors of either sign.
/// The value matters only where the divisor is not 0: the caller requires that,
/// or puts the result under a `select` or `||` that excludes it.
Expr floorDiv(Expr dividend, Expr divisor);
Expr ceilDiv(Expr dividend, Expr divisor);
Expr mod(Expr dividend, Expr divisor);

Expr min(Expr lhs, Expr rhs);
Expr max(Expr lhs, Expr rhs);
Expr select(Cond cond, Expr ifTrue, Expr ifFalse);

/// `rhs if lhs == 1 else lhs`. The value matters only where the sizes are equal
/// or one of them is 1, which the caller requires.
Expr broadcast(Expr lhs, Expr rhs);

Cond eq(Expr lhs, Expr rhs);
Cond ne(Expr lhs, Expr rhs);
Cond lt(Expr lhs, Expr rhs);
Cond le(Expr lhs, Expr rhs);
Cond gt(Expr lhs, Expr rhs);
Cond ge(Expr lhs, Expr rhs);
Cond operator!(Cond operand);
Cond operator&&(Cond lhs, Cond rhs);
Cond operator||(Cond lhs, Cond rhs);

/// A boolean is carried as the integer 0 or 1. `isTrue(indicator(c))` is `c`.
inline Expr indicator(Cond cond) { return select(cond, 1, 0); }
inline Cond isTrue(Expr flag) { return ne(flag, 0); }

/// The operands of a top-level `and`, or else the condition alone.
llvm::SmallVector<Cond, 2> getConjuncts(Cond cond);

/// The difference `e` of a condition that is spelt `e >= 0`.
std::optional<Expr> matchNonNegative(Cond cond);

/// `expr` as `offset + slope*symbol`, where neither part mentions the symbol.
struct LinearForm {
  Expr offset, slope;
};
std::optional<LinearForm> matchLinear(Expr expr, Symbol symbol);

/// The symbols mentioned, oldest first. A derived symbol is listed, and so are
/// those in its definition.
llvm::SmallVector<Symbol, 4> getSymbols(Expr expr);
llvm::SmallVector<Symbol, 4> getSymbols(Cond cond);

/// Replaces all symbols at once, inside the definitions of derived ones too.
/// A symbol for which `replace` gives nothing stays. With constants this
/// evaluates the formula.
using Substitution = llvm::function_ref<std::optional<Expr>(Symbol)>;
Expr substitute(Expr expr, Substitution replace);
Cond substitute(Cond cond, Substitution replace);

llvm::raw_ostream &operator<<(llvm::raw_ostream &os, Expr expr);
llvm::raw_ostream &operator<<(llvm::raw_ostream &os, Cond cond);

} // namespace shapewright::sym

template <>
struct llvm::DenseMapInfo<shapewright::sym::Expr> {
  using Expr = shapewright::sym::Expr;
  using Terms = DenseMapInfo<const void *>;
  static Expr withTerms(const void *terms) {
    return {static_cast<const shapewright::sym::detail::SumNode *>(terms), 0};
  }
  static Expr getEmptyKey() { return withTerms(Terms::getEmptyKey()); }
  static Expr getTombstoneKey() { return withTerms(Terms::getTombstoneKey()); }
  static unsigned getHashValue(Expr expr) {
    return detail::combineHashValue(Terms::getHashValue(expr.terms),
                                    static_cast<unsigned>(expr.constant));
  }
  static bool isEqual(Expr lhs, Expr rhs) { return lhs == rhs; }
};

#endif // SHAPEWRIGHT_SYMBOLIC_EXPR_H
