//===- Syntax.h - Formulas as people write them -----------------*- C++ -*-===//
//
// The normal form suits the prover. This is the way to and from the spelling
// that suits a reader, which is also the one with the least arithmetic.
//
//===----------------------------------------------------------------------===//

#ifndef SHAPEWRIGHT_SYMBOLIC_SYNTAX_H
#define SHAPEWRIGHT_SYMBOLIC_SYNTAX_H

#include "shapewright/symbolic/Expr.h"

#include "llvm/Support/Error.h"

#include <variant>

namespace shapewright::sym {

/// The outermost operation of a formula or condition as it is printed. Operands
/// are formulas and conditions again, so a consumer can recurse and memoise.
struct Spelling {
  enum class Kind : std::uint8_t {
    // No operands: the formula is its `getConstant()` or `getSymbol()`.
    Constant,
    Symbol,
    // Two formulas.
    Add,
    Sub,
    Mul,
    FloorDiv,
    Mod,
    Min,
    Max,
    // A condition, the formula if it holds, and the formula if not.
    Select,
    // Conditions without operands.
    Always,
    Never,
    // Conditions on two formulas.
    Eq,
    Ne,
    Lt,
    Le,
    Gt,
    Ge,
    // Conditions on two or more conditions, read from left to right.
    And,
    Or,
  };
  Kind kind;
  llvm::SmallVector<std::variant<Expr, Cond>, 3> operands;
};

/// The formula must be defined. Recursing into operands always ends.
Spelling spell(Expr expr);
Spelling spell(Cond cond);

/// Gives the meaning of a name, or an error that ends the parse.
using NameResolver = llvm::function_ref<llvm::Expected<Expr>(llvm::StringRef)>;

/// Parses the Python subset that `str()` prints: integers, names, `+ - * // %`,
/// `min`, `max`, `a if c else b`, comparisons, `and`, `or` and `not`.
llvm::Expected<Expr> parseExpr(llvm::StringRef text, NameResolver resolve);
llvm::Expected<Cond> parseCond(llvm::StringRef text, NameResolver resolve);

/// Whether a formula can use this name: an identifier that is none of Python's
/// keywords, `min` or `max`.
bool isValidName(llvm::StringRef name);

} // namespace shapewright::sym

#endif // SHAPEWRIGHT_SYMBOLIC_SYNTAX_H
