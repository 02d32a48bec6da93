//===- Checker.h - What a shape rule requires -------------------*- C++ -*-===//
//
// The part of a rule's surroundings that knows no IR: the facts so far, and a
// way to state requirements.
//
//===----------------------------------------------------------------------===//

#ifndef SHAPEWRIGHT_RULES_CHECKER_H
#define SHAPEWRIGHT_RULES_CHECKER_H

#include "shapewright/symbolic/Facts.h"

#include "llvm/ADT/Twine.h"

namespace shapewright::rules {

using Shape = llvm::SmallVector<sym::Expr, 6>;
using ShapeRef = llvm::ArrayRef<sym::Expr>;

/// `[b, past + s, 64]`
std::string toString(ShapeRef shape);

/// Failure is sticky, as in a stream: only the first is reported, and later
/// requirements return false. A rule therefore tests a result only where going
/// on would be unsafe, such as before it indexes with an axis.
///
/// `rule` says what must hold, as a lower-case fragment: "contracted sizes must
/// be equal". The checker adds the op's name, the formulas and their origins.
class Checker {
public:
  virtual ~Checker() = default;

  sym::Facts &getFacts() const { return facts; }
  bool proves(sym::Cond cond) const { return facts.proves(cond); }
  sym::Expr simplify(sym::Expr expr) const {
    return expr.isConstant() ? expr : facts.simplify(expr);
  }

  bool hasFailed() const { return failed; }

  /// Rejects the op whatever the sizes are: a bad attribute, rank or type.
  void fail(const llvm::Twine &message) {
    if (!failed)
      report(message);
    failed = true;
  }
  bool check(bool holds, const llvm::Twine &message) {
    if (!holds)
      fail(message);
    return !failed;
  }

  /// States a condition on sizes, which is a fact from here on. Returns false
  /// if it cannot hold. An error quotes the formulas in `shown`.
  bool require(sym::Cond cond, const llvm::Twine &rule, ShapeRef shown = {}) {
    if (!failed && !cond.isAlways())
      failed = !record(cond, rule, shown);
    return !failed;
  }
  bool requireEqual(sym::Expr lhs, sym::Expr rhs, const llvm::Twine &rule) {
    return lhs == rhs ? !failed : require(eq(lhs, rhs), rule, {lhs, rhs});
  }
  bool requireAtMost(sym::Expr lhs, sym::Expr rhs, const llvm::Twine &rule) {
    return require(le(lhs, rhs), rule, {lhs, rhs});
  }
  bool requireAtLeast(sym::Expr size, int64_t least, const llvm::Twine &rule) {
    return require(ge(size, least), rule, size);
  }
  /// Requires equal ranks, and equal sizes on each axis.
  bool requireSameShape(ShapeRef lhs, ShapeRef rhs, const llvm::Twine &rule);

protected:
  explicit Checker(sym::Facts &facts) : facts(facts) {}

  virtual void report(const llvm::Twine &message) = 0;
  /// Takes a requirement in. Returns false, having dealt with it, if it cannot
  /// hold.
  virtual bool record(sym::Cond cond, const llvm::Twine &rule,
                      ShapeRef shown) = 0;

  sym::Facts &facts;
  bool failed = false;
};

} // namespace shapewright::rules

#endif // SHAPEWRIGHT_RULES_CHECKER_H
