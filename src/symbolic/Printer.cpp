//===- Printer.cpp - Formulas as Python -----------------------------------===//
//
// Prints spellings with the parentheses that Python needs, and those that spare
// a reader from knowing how `*`, `//` and `%` associate.
//
//===----------------------------------------------------------------------===//

#include "shapewright/symbolic/Syntax.h"
#include "symbolic/Nodes.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/raw_ostream.h"

using namespace shapewright::sym;

using Kind = Spelling::Kind;
using Operand = std::variant<Expr, Cond>;

namespace {
/// How tightly an operation binds. A quotient ranks below a product, so it gets
/// parentheses inside one.
enum Level : std::uint8_t {
  Conditional,
  Disjunction,
  Conjunction,
  Comparison,
  Sum,
  Quotient,
  Product,
  Primary,
};

/// An operator, and the levels that its operands need to go bare.
struct Infix {
  const char *text;
  Level level, left, right;
};

class Printer {
public:
  explicit Printer(llvm::raw_ostream &os) : os(os) {}

  /// Puts parentheses around what binds less tightly than `least`.
  void print(Operand operand, Level least);

private:
  void print(const Spelling &spelling, Level least);
  void printArms(const Spelling &spelling);
  void printSelect(const Spelling &spelling);

  llvm::raw_ostream &os;
};
} // namespace

static Infix getInfix(Kind kind) {
  auto comparison = [](const char *text) {
    return Infix{text, Comparison, Sum, Sum};
  };
  switch (kind) {
  case Kind::Add:
    return {" + ", Sum, Sum, Sum};
  case Kind::Sub:
    return {" - ", Sum, Sum, Quotient};
  case Kind::Mul:
    return {"*", Product, Product, Product};
  case Kind::FloorDiv:
    return {"//", Quotient, Product, Primary};
  case Kind::Mod:
    return {" % ", Quotient, Product, Primary};
  case Kind::Eq:
    return comparison(" == ");
  case Kind::Ne:
    return comparison(" != ");
  case Kind::Lt:
    return comparison(" < ");
  case Kind::Le:
    return comparison(" <= ");
  case Kind::Gt:
    return comparison(" > ");
  case Kind::Ge:
    return comparison(" >= ");
  case Kind::And:
    return {" and ", Conjunction, Comparison, Comparison};
  case Kind::Or:
    return {" or ", Disjunction, Comparison, Comparison};
  default:
    return {"", kind == Kind::Select ? Conditional : Primary, Sum, Sum};
  }
}

void Printer::print(Operand operand, Level least) {
  if (!std::visit([](auto formula) { return detail::isDefined(formula); },
                  operand)) {
    os << "undefined";
    return;
  }
  if (const Expr *expr = std::get_if<Expr>(&operand)) {
    if (std::optional<int64_t> constant = expr->getConstant()) {
      os << *constant;
      return;
    }
    if (std::optional<Symbol> symbol = expr->getSymbol()) {
      os << symbol->getName();
      return;
    }
  }
  print(std::visit([](auto formula) { return spell(formula); }, operand),
        least);
}

/// `min(a, min(b, c))` is printed as `min(a, b, c)`.
void Printer::printArms(const Spelling &spelling) {
  print(spelling.operands[0], Conditional);
  os << ", ";
  Spelling rest = spell(std::get<Expr>(spelling.operands[1]));
  if (rest.kind == spelling.kind)
    printArms(rest);
  else
    print(spelling.operands[1], Conditional);
}

void Printer::printSelect(const Spelling &spelling) {
  print(spelling.operands[1], Sum);
  os << " if ";
  // A limit reads best as `n <= 3`, but a threshold as `n < 4`.
  Cond cond = std::get<Cond>(spelling.operands[0]);
  Spelling test = detail::isSymbolic(cond) ? spell(cond) : Spelling{};
  Expr next = test.kind == Kind::Le ? std::get<Expr>(test.operands[1]) + 1
                                    : detail::makeUndefined();
  if (next.isConstant())
    print(Spelling{Kind::Lt, {test.operands[0], next}}, Disjunction);
  else
    print(cond, Disjunction);
  os << " else ";
  print(spelling.operands[2], Conditional);
}

void Printer::print(const Spelling &spelling, Level least) {
  Kind kind = spelling.kind;
  Infix infix = getInfix(kind);
  if (infix.level < least)
    os << '(';
  if (kind == Kind::Always || kind == Kind::Never) {
    os << (kind == Kind::Always ? "True" : "False");
  } else if (kind == Kind::Min || kind == Kind::Max) {
    os << (kind == Kind::Min ? "min(" : "max(");
    printArms(spelling);
    os << ')';
  } else if (kind == Kind::Select) {
    printSelect(spelling);
  } else if (kind == Kind::Sub && spelling.operands[0] == Operand(Expr(0))) {
    os << '-';
    print(spelling.operands[1], Product);
  } else {
    print(spelling.operands[0], infix.left);
    for (Operand operand : llvm::drop_begin(spelling.operands)) {
      os << infix.text;
      print(operand, infix.right);
    }
  }
  if (infix.level < least)
    os << ')';
}

static std::string toString(Operand operand) {
  std::string text;
  llvm::raw_string_ostream os(text);
  Printer(os).print(operand, Conditional);
  return text;
}

std::string Expr::str() const { return toString(*this); }
std::string Cond::str() const { return toString(*this); }

llvm::raw_ostream &shapewright::sym::operator<<(llvm::raw_ostream &os,
                                                Expr expr) {
  Printer(os).print(expr, Conditional);
  return os;
}

llvm::raw_ostream &shapewright::sym::operator<<(llvm::raw_ostream &os,
                                                Cond cond) {
  Printer(os).print(cond, Conditional);
  return os;
}
