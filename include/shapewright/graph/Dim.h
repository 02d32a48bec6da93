//===- Dim.h - Sizes as formulas --------------------------------*- C++ -*-===//

#ifndef SHAPEWRIGHT_GRAPH_DIM_H
#define SHAPEWRIGHT_GRAPH_DIM_H

#include <concepts>
#include <cstdint>
#include <iosfwd>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace shapewright {
namespace dsl {
struct Access;
class Builder;
} // namespace dsl

/// An integer, or a formula over the named sizes of one graph. It never
/// converts to an integer, so a size cannot be frozen by accident.
///
/// Arithmetic never throws. A Dim that divides by 0, leaves 64 bits or mixes
/// two graphs is undefined, and is refused by the call that uses it.
class Dim {
public:
  Dim() = default;
  template <std::signed_integral T>
  Dim(T value) : offset(value) {}
  template <std::unsigned_integral T>
  Dim(T value) : Dim(fromUnsigned(value)) {}

  /// The value, if all legal inputs give the same one.
  std::optional<int64_t> constant() const;

private:
  friend struct dsl::Access;
  static Dim fromUnsigned(uint64_t value);

  std::shared_ptr<dsl::Builder> graph;
  const void *terms = nullptr;
  int64_t offset = 0;
};

Dim operator+(const Dim &lhs, const Dim &rhs);
Dim operator-(const Dim &lhs, const Dim &rhs);
Dim operator*(const Dim &lhs, const Dim &rhs);
/// Rounds down, as Python's `//` does.
Dim operator/(const Dim &lhs, const Dim &rhs);
/// Has the sign of `rhs`, as in Python.
Dim operator%(const Dim &lhs, const Dim &rhs);
Dim operator-(const Dim &operand);
Dim ceilDiv(const Dim &lhs, const Dim &rhs);
Dim min(const Dim &lhs, const Dim &rhs);
Dim max(const Dim &lhs, const Dim &rhs);

/// A statement about sizes, for `Graph::require`. It is no `bool`, because it
/// may hold for some inputs and not for others.
class Condition {
public:
  /// True if it is proved for all legal inputs, false if it is disproved for
  /// all, and otherwise missing.
  std::optional<bool> constant() const;

private:
  friend struct dsl::Access;
  explicit Condition(Dim indicator) : indicator(std::move(indicator)) {}
  /// 1 where the condition holds, and 0 elsewhere.
  Dim indicator;
};

Condition operator==(const Dim &lhs, const Dim &rhs);
Condition operator!=(const Dim &lhs, const Dim &rhs);
Condition operator<(const Dim &lhs, const Dim &rhs);
Condition operator<=(const Dim &lhs, const Dim &rhs);
Condition operator>(const Dim &lhs, const Dim &rhs);
Condition operator>=(const Dim &lhs, const Dim &rhs);
Condition operator&&(const Condition &lhs, const Condition &rhs);
Condition operator||(const Condition &lhs, const Condition &rhs);
Condition operator!(const Condition &operand);

using Shape = std::vector<Dim>;

/// Python expressions: `batch*seq`, `h % 32 == 0`, `[batch, 384]`.
std::string toString(const Dim &size);
std::string toString(const Condition &condition);
std::string toString(const Shape &shape);
std::ostream &operator<<(std::ostream &os, const Dim &size);
std::ostream &operator<<(std::ostream &os, const Condition &condition);
std::ostream &operator<<(std::ostream &os, const Shape &shape);

} // namespace shapewright

#endif // SHAPEWRIGHT_GRAPH_DIM_H
