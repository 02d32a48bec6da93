//===- Dim.cpp - Sizes as formulas ----------------------------------------===//

#include "graph/Builder.h"

#include <bit>
#include <ostream>

using namespace shapewright;
using dsl::Access;
using sym::Cond;
using sym::Expr;

namespace {
/// How a Dim holds an Expr, which its header cannot name.
struct ExprBits {
  const void *terms;
  int64_t offset;
};
} // namespace

Expr Access::getFormula(const Dim &size) {
  return std::bit_cast<Expr>(ExprBits{size.terms, size.offset});
}

Dim Access::makeDim(const Owner &owner, Expr formula) {
  auto [terms, offset] = std::bit_cast<ExprBits>(formula);
  Dim size;
  size.terms = terms;
  size.offset = offset;
  if (!formula.isConstant())
    size.graph = owner;
  return size;
}

static Dim getUndefined() { return Access::makeDim({}, sym::floorDiv(1, 0)); }

Dim Dim::fromUnsigned(uint64_t value) {
  return value <= INT64_MAX ? Dim(static_cast<int64_t>(value)) : getUndefined();
}

std::optional<int64_t> Dim::constant() const {
  Expr formula = Access::getFormula(*this);
  return (graph ? graph->getFacts().simplify(formula) : formula).getConstant();
}

static Dim combine(const Dim &lhs, const Dim &rhs,
                   llvm::function_ref<Expr(Expr, Expr)> apply) {
  const Access::Owner &left = Access::getOwner(lhs),
                      &right = Access::getOwner(rhs);
  Expr x = Access::getFormula(lhs), y = Access::getFormula(rhs);
  if (!x.isDefined() || !y.isDefined() || (left && right && left != right))
    return getUndefined();
  return Access::makeDim(left ? left : right, apply(x, y));
}

Dim shapewright::operator+(const Dim &lhs, const Dim &rhs) {
  return combine(lhs, rhs, std::plus());
}
Dim shapewright::operator-(const Dim &lhs, const Dim &rhs) {
  return combine(lhs, rhs, std::minus());
}
Dim shapewright::operator*(const Dim &lhs, const Dim &rhs) {
  return combine(lhs, rhs, std::multiplies());
}
Dim shapewright::operator/(const Dim &lhs, const Dim &rhs) {
  return combine(lhs, rhs, sym::floorDiv);
}
Dim shapewright::operator%(const Dim &lhs, const Dim &rhs) {
  return combine(lhs, rhs, sym::mod);
}
Dim shapewright::operator-(const Dim &operand) { return Dim(0) - operand; }
Dim shapewright::ceilDiv(const Dim &lhs, const Dim &rhs) {
  return combine(lhs, rhs, sym::ceilDiv);
}
Dim shapewright::min(const Dim &lhs, const Dim &rhs) {
  return combine(lhs, rhs, sym::min);
}
Dim shapewright::max(const Dim &lhs, const Dim &rhs) {
  return combine(lhs, rhs, sym::max);
}

//===----------------------------------------------------------------------===//
// Conditions
//===----------------------------------------------------------------------===//

std::optional<bool> Condition::constant() const {
  Expr flag = Access::getFormula(indicator);
  if (const Access::Owner &graph = Access::getOwner(indicator))
    if (sym::Truth truth = graph->getFacts().prove(isTrue(flag));
        truth != sym::Truth::Unknown)
      return truth == sym::Truth::True;
  return flag.isConstant() ? std::optional(flag != 0) : std::nullopt;
}

static Condition relate(const Dim &lhs, const Dim &rhs,
                        Cond (*relation)(Expr, Expr)) {
  return Access::makeCondition(combine(
      lhs, rhs, [&](Expr x, Expr y) { return indicator(relation(x, y)); }));
}

Condition shapewright::operator==(const Dim &lhs, const Dim &rhs) {
  return relate(lhs, rhs, sym::eq);
}
Condition shapewright::operator!=(const Dim &lhs, const Dim &rhs) {
  return relate(lhs, rhs, sym::ne);
}
Condition shapewright::operator<(const Dim &lhs, const Dim &rhs) {
  return relate(lhs, rhs, sym::lt);
}
Condition shapewright::operator<=(const Dim &lhs, const Dim &rhs) {
  return relate(lhs, rhs, sym::le);
}
Condition shapewright::operator>(const Dim &lhs, const Dim &rhs) {
  return relate(lhs, rhs, sym::gt);
}
Condition shapewright::operator>=(const Dim &lhs, const Dim &rhs) {
  return relate(lhs, rhs, sym::ge);
}
Condition shapewright::operator&&(const Condition &lhs, const Condition &rhs) {
  return relate(Access::getIndicator(lhs), Access::getIndicator(rhs),
                [](Expr x, Expr y) { return isTrue(x) && isTrue(y); });
}
Condition shapewright::operator||(const Condition &lhs, const Condition &rhs) {
  return relate(Access::getIndicator(lhs), Access::getIndicator(rhs),
                [](Expr x, Expr y) { return isTrue(x) || isTrue(y); });
}
Condition shapewright::operator!(const Condition &operand) {
  return relate(Access::getIndicator(operand), 0,
                [](Expr x, Expr) { return !isTrue(x); });
}

//===----------------------------------------------------------------------===//
// Printing
//===----------------------------------------------------------------------===//

std::string shapewright::toString(const Dim &size) {
  return Access::getFormula(size).str();
}

std::string shapewright::toString(const Condition &condition) {
  Expr flag = Access::getFormula(Access::getIndicator(condition));
  return flag.isDefined() ? isTrue(flag).str() : flag.str();
}

std::string shapewright::toString(const Shape &shape) {
  return rules::toString(llvm::map_to_vector<6>(shape, Access::getFormula));
}

std::ostream &shapewright::operator<<(std::ostream &os, const Dim &size) {
  return os << toString(size);
}
std::ostream &shapewright::operator<<(std::ostream &os,
                                      const Condition &condition) {
  return os << toString(condition);
}
std::ostream &shapewright::operator<<(std::ostream &os, const Shape &shape) {
  return os << toString(shape);
}
