//===- Exact.h - Comparing a rule with brute force --------------*- C++ -*-===//

#ifndef SHAPEWRIGHT_TESTS_UNIT_RULES_EXACT_H
#define SHAPEWRIGHT_TESTS_UNIT_RULES_EXACT_H

#include "shapewright/rules/Checker.h"

#include <vector>

namespace shapewright::rules::test {

/// Keeps requirements as facts, and remembers them and the first complaint.
class Recorder final : public Checker {
public:
  explicit Recorder(sym::Facts &facts) : Checker(facts) {}

  std::vector<sym::Cond> conditions;
  std::string complaint;

private:
  void report(const llvm::Twine &message) override {
    complaint = message.str();
  }
  bool record(sym::Cond cond, const llvm::Twine &rule, ShapeRef shown) override;
};

using Numbers = std::vector<int64_t>;
/// Missing where the inputs are illegal.
using Answer = std::optional<Numbers>;
using Rule = llvm::function_ref<Shape(Checker &, ShapeRef)>;
using Oracle = llvm::function_ref<Answer(const Numbers &)>;

/// Inclusive.
struct Span {
  int64_t first, last;
};

/// At every point of the spans, the rule accepts exactly what the oracle does
/// and gives its numbers: both when run on those constants, and when run once
/// on symbols that are then replaced.
void expectExact(const std::vector<Span> &spans, Rule rule, Oracle oracle);

/// What a rule complains of, or an empty string.
std::string getComplaint(llvm::function_ref<void(Checker &)> rule);

} // namespace shapewright::rules::test

#endif // SHAPEWRIGHT_TESTS_UNIT_RULES_EXACT_H
