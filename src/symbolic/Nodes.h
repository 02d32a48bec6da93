//===- Nodes.h - The representation of formulas -----------------*- C++ -*-===//
//
// A formula is a constant plus a sum of terms, a term is a coefficient times an
// atom, and an atom is a symbol, an operation that polynomials cannot express,
// or a product of those. All nodes are interned and immutable, and every order
// among them comes from the order of creation, never from addresses.
//
//===----------------------------------------------------------------------===//

#ifndef SHAPEWRIGHT_SYMBOLIC_NODES_H
#define SHAPEWRIGHT_SYMBOLIC_NODES_H

#include "shapewright/symbolic/Expr.h"
#include "symbolic/Interval.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/Support/Allocator.h"

namespace shapewright::sym::detail {

using llvm::ArrayRef;
using llvm::function_ref;
using llvm::SmallVector;
using llvm::SmallVectorImpl;

/// The size budget. A formula past it becomes a derived symbol.
constexpr unsigned kMaxTerms = 64;
constexpr unsigned kMaxSize = 400;

/// What occurs somewhere in a node, not counting definitions.
enum Trait : std::uint8_t {
  HasFloor = 1,
  /// A product of atoms, or a divisor that is not constant.
  IsNonLinear = 2,
  /// A min, max, broadcast or select.
  HasChoice = 4,
  HasDerived = 8,
  /// A divisor that may be 0, so the node must stay under whatever guards it.
  MayTrap = 16,
  /// A data or opaque symbol. This one alone counts definitions too.
  RestsOnUnknown = 32,
};

struct Node {
  ContextImpl *context = nullptr;
  /// The index of the newest symbol that a caller made, definitions included.
  unsigned newest = 0;
  /// Grows with the printed length.
  unsigned size = 0;
  std::uint8_t traits = 0;
  /// Filled by `getVisibleSymbols`.
  mutable ArrayRef<const SymbolNode *> symbols;
};

enum class AtomKind : std::uint8_t {
  Symbol,
  Product,
  Floor,
  Min,
  Max,
  Broadcast,
  Select,
};

struct Atom : Node {
  AtomKind kind = AtomKind::Symbol;
  unsigned id = 0;
  /// What the signs of the symbols alone imply.
  Interval range;
  /// The dividend and divisor, the arms, or a derived symbol's definition.
  ArrayRef<Expr> operands;
  /// For a select.
  Cond cond = Cond::always();
  /// In order, with repeats. An atom that is no product is its only factor.
  ArrayRef<const Atom *> factors;
  /// The atom as a formula.
  Expr expr;

  bool isChoice() const { return kind >= AtomKind::Min; }
  /// The divisor of a floor by a constant, which is at least 2, or else 0.
  int64_t getConstantDivisor() const {
    return kind == AtomKind::Floor ? operands[1].getConstant().value_or(0) : 0;
  }
  const SymbolNode *asSymbol() const;
  /// The same, unless it is derived.
  const SymbolNode *asPlainSymbol() const {
    return operands.empty() ? asSymbol() : nullptr;
  }
};

struct SymbolNode : Atom {
  unsigned index = 0;
  llvm::StringRef name;
  SymbolKind symbolKind = SymbolKind::Input;
  /// The length of the longest chain of definitions below this one.
  unsigned height = 0;
  /// Whether this is a derived symbol that facts look into. They leave alone
  /// those that stand on very many others, which keeps each query bounded.
  bool isTransparent = false;
};

inline const SymbolNode *Atom::asSymbol() const {
  return kind == AtomKind::Symbol ? static_cast<const SymbolNode *>(this)
                                  : nullptr;
}

inline bool isOlder(const SymbolNode *lhs, const SymbolNode *rhs) {
  return lhs->index < rhs->index;
}

/// The order of terms and factors. An atom comes after all that it contains.
inline bool precedes(const Atom *lhs, const Atom *rhs) {
  if (lhs->newest != rhs->newest)
    return lhs->newest < rhs->newest;
  return lhs->size != rhs->size ? lhs->size < rhs->size : lhs->id < rhs->id;
}

struct Term {
  const Atom *atom;
  /// Neither 0 nor INT64_MIN, so it can be negated.
  int64_t coefficient;
};

struct SumNode : Node {
  ArrayRef<Term> terms;
  Interval range;
};

/// A node is one of the first three kinds. A tag on the pointer negates it.
enum class CondKind : std::uint8_t { Ge, Eq, And, Ne, Or, Constant, Undefined };

struct CondNode : Node {
  CondKind kind = CondKind::Undefined;
  /// Compared with 0. Its coefficients are coprime and the last is positive.
  Expr difference;
  ArrayRef<Cond> arms;
};

struct ContextImpl {
  llvm::BumpPtrAllocator allocator;
  /// Every node but the symbols, under a string of words that describes it.
  llvm::DenseMap<ArrayRef<uint64_t>, const Node *> nodes;
  SmallVector<SymbolNode *, 16> symbols;
  unsigned numAtoms = 0;
  uint64_t numDerived = 0;
  /// The size budget while a `Scratch` lives, or else 0.
  unsigned scratchSize = 0;
};

/// While one of these lives, formulas are working material that no caller will
/// keep. They get a wider budget, and past it are undefined instead of derived.
class Scratch {
public:
  /// Leaves room for several times the size of `material`.
  explicit Scratch(const Node &material)
      : context(*material.context), oldSize(context.scratchSize) {
    context.scratchSize =
        std::max(oldSize, 4 * std::max(material.size, kMaxSize));
  }
  ~Scratch() { context.scratchSize = oldSize; }

private:
  ContextImpl &context;
  unsigned oldSize;
};

struct Access {
  static const SumNode *getSum(Expr expr) { return expr.terms; }
  static int64_t getConstant(Expr expr) { return expr.constant; }
  static Expr makeExpr(const SumNode *sum, int64_t constant) {
    return {sum, constant};
  }
  static uintptr_t getBits(Cond cond) { return cond.bits; }
  static Cond makeCond(uintptr_t bits) { return Cond(bits); }
  static const SymbolNode *getNode(Symbol symbol) { return symbol.node; }
  static Symbol makeSymbol(const SymbolNode *node) { return Symbol(node); }
};

//===----------------------------------------------------------------------===//
// Looking at formulas
//===----------------------------------------------------------------------===//

/// Null for a constant. The node of an undefined one has no context.
inline const SumNode *getNode(Expr expr) { return Access::getSum(expr); }
inline const CondNode *getNode(Cond cond) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr): Cond is a tagged pointer.
  return reinterpret_cast<const CondNode *>(Access::getBits(cond) &
                                            ~uintptr_t(1));
}
inline bool isNegated(Cond cond) { return Access::getBits(cond) & 1; }

/// Whether it is neither constant nor undefined.
template <typename Formula>
bool isSymbolic(Formula formula) {
  return getNode(formula) && getNode(formula)->context;
}
template <typename Formula>
bool hasTrait(Formula formula, unsigned traits) {
  return getNode(formula) && (getNode(formula)->traits & traits);
}

/// Whether every term is a symbol that a caller made.
inline bool isLinear(Expr expr) {
  return !hasTrait(expr, HasFloor | IsNonLinear | HasChoice | HasDerived);
}

inline ArrayRef<Term> getTerms(Expr expr) {
  return getNode(expr) ? getNode(expr)->terms : ArrayRef<Term>();
}
inline int64_t getOffset(Expr expr) { return Access::getConstant(expr); }
inline Expr dropOffset(Expr expr) { return Access::makeExpr(getNode(expr), 0); }
inline Expr toExpr(Term term) { return term.atom->expr * term.coefficient; }

/// The atom, if the formula is nothing else.
inline const Atom *getAtom(Expr expr) {
  ArrayRef<Term> terms = getTerms(expr);
  return terms.size() == 1 && terms[0].atom->expr == expr ? terms[0].atom
                                                          : nullptr;
}
/// 0 if the atom is not among the terms.
int64_t getCoefficient(Expr expr, const Atom *atom);

inline unsigned getSize(Expr expr) {
  return getNode(expr) ? getNode(expr)->size + (getOffset(expr) != 0) : 1;
}
inline unsigned getSize(Cond cond) {
  return getNode(cond) ? getNode(cond)->size : 1;
}

CondKind getKind(Cond cond);
inline bool isDefined(Cond cond) { return !getNode(cond) || isSymbolic(cond); }
inline bool isDefined(Expr expr) { return !getNode(expr) || isSymbolic(expr); }
inline bool isJunction(Cond cond) {
  return getNode(cond) && getNode(cond)->kind == CondKind::And;
}
inline bool isComparison(Cond cond) {
  return isSymbolic(cond) && !isJunction(cond);
}
/// What a comparison of kind Ge, Eq or Ne compares with 0.
Expr getDifference(Cond cond);
/// The arms of a condition of kind And or Or.
SmallVector<Cond, 4> getArms(Cond cond);

/// The symbols whose facts bear on the node, oldest first: those in it and in
/// the definitions of transparent ones.
ArrayRef<const SymbolNode *> getVisibleSymbols(Expr expr);
ArrayRef<const SymbolNode *> getVisibleSymbols(Cond cond);

/// What the signs of the symbols alone imply.
Interval getPlainRange(Expr expr);
/// The range of an atom that is no symbol, from those of its operands.
Interval combineRanges(const Atom &atom, function_ref<Interval(Expr)> getRange);

//===----------------------------------------------------------------------===//
// Making nodes. The operands must be in normal form already.
//===----------------------------------------------------------------------===//

/// Each is spelt differently, so that no two pass for equal.
Expr makeUndefined();
Cond makeUndefinedCond();

Expr makeSum(ArrayRef<Term> terms, int64_t offset);
const Atom *makeProduct(ArrayRef<const Atom *> factors);
Expr makeAtom(AtomKind kind, ArrayRef<Expr> operands,
              Cond cond = Cond::always());
Cond makeCond(CondKind kind, Expr difference, ArrayRef<Cond> arms = {});
/// A formula with the same value, whose only term is a derived symbol.
Expr makeDerived(Expr expr);

} // namespace shapewright::sym::detail

#endif // SHAPEWRIGHT_SYMBOLIC_NODES_H
