//===- Contract.cpp - Shapes of products of tensors -----------------------===//

#include "shapewright/rules/Contract.h"

#include "rules/Equation.h"
#include "shapewright/rules/Layout.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

#include <map>

using namespace shapewright;
using namespace shapewright::rules;
using llvm::StringRef;
using llvm::Twine;
using sym::Expr;

static void checkOperandAxes(Checker &checker, ShapeRef shape, AxesRef batch,
                             AxesRef contracted, const char *side) {
  checkAxes(checker, batch, std::ssize(shape), Twine(side) + " batching");
  checkAxes(checker, contracted, std::ssize(shape),
            Twine(side) + " contraction");
  checkDisjoint(checker, batch, Twine(side) + " batching", contracted,
                "contraction");
}

// The numbers are those of the constraints of StableHLO's `dot_general`.
Shape rules::contract(Checker &checker, ShapeRef lhs, ShapeRef rhs,
                      const Contraction &contraction) {
  auto [lhsBatch, rhsBatch, lhsContracted, rhsContracted] = contraction;
  // C1, C2
  checker.check(lhsBatch.size() == rhsBatch.size(),
                "the operands must have equally many batch axes");
  checker.check(lhsContracted.size() == rhsContracted.size(),
                "the operands must have equally many contracted axes");
  // C3 to C8
  checkOperandAxes(checker, lhs, lhsBatch, lhsContracted, "the left operand's");
  checkOperandAxes(checker, rhs, rhsBatch, rhsContracted,
                   "the right operand's");
  if (checker.hasFailed())
    return {};

  // C9, C10
  for (auto [left, right] : llvm::zip_equal(lhsBatch, rhsBatch))
    checker.requireEqual(lhs[left], rhs[right], "batch sizes must be equal");
  for (auto [left, right] : llvm::zip_equal(lhsContracted, rhsContracted))
    checker.requireEqual(lhs[left], rhs[right],
                         "contracted sizes must be equal");

  // C12
  Shape result;
  for (int64_t axis : lhsBatch)
    result.push_back(checker.simplify(lhs[axis]));
  for (int64_t axis : getOtherAxes(std::ssize(lhs), lhsBatch, lhsContracted))
    result.push_back(lhs[axis]);
  for (int64_t axis : getOtherAxes(std::ssize(rhs), rhsBatch, rhsContracted))
    result.push_back(rhs[axis]);
  return result;
}

namespace {
/// The subscripts of one tensor: the letters before and after any `...`.
struct Subscripts {
  Subscripts(Checker &checker, StringRef text)
      : hasEllipsis(text.contains("...")) {
    std::tie(before, after) = text.split("...");
    checker.check(llvm::all_of(before, llvm::isAlpha) &&
                      llvm::all_of(after, llvm::isAlpha),
                  "the subscripts '" + text +
                      "' must be letters, with at most one '...'");
  }

  StringRef before, after;
  bool hasEllipsis;
};

/// What the operands of an einsum say about its subscripts.
class EinsumSizes {
public:
  explicit EinsumSizes(Checker &checker) : checker(checker) {}

  void bind(StringRef text, ShapeRef shape) {
    Subscripts subscripts(checker, text);
    size_t before = subscripts.before.size(), after = subscripts.after.size();
    if (!checker.check(subscripts.hasEllipsis ? before + after <= shape.size()
                                              : before == shape.size(),
                       "the subscripts '" + text + "' do not fit rank " +
                           Twine(shape.size())))
      return;
    bindLetters(subscripts.before, shape.take_front(before));
    bindLetters(subscripts.after, shape.take_back(after));
    ellipsis =
        broadcast(checker, ellipsis, shape.drop_front(before).drop_back(after));
  }

  Shape getResult(StringRef text) {
    Subscripts subscripts(checker, text);
    Shape result;
    auto append = [&](StringRef names) {
      for (char name : names)
        if (checker.check(letters.contains(name),
                          "the result's subscript '" + Twine(name) +
                              "' must come from an operand"))
          result.push_back(letters[name]);
    };
    append(subscripts.before);
    if (subscripts.hasEllipsis)
      result.append(ellipsis);
    append(subscripts.after);
    return result;
  }

private:
  void bindLetters(StringRef names, ShapeRef sizes) {
    for (auto [name, size] : llvm::zip_equal(names, sizes)) {
      checker.requireEqual(letters.try_emplace(name, size).first->second, size,
                           "axes with the subscript '" + Twine(name) +
                               "' must have one size");
    }
  }

  Checker &checker;
  std::map<char, Expr> letters;
  Shape ellipsis;
};
} // namespace

Equation::Equation(StringRef spaced) {
  std::string text = spaced.str();
  std::erase(text, ' ');
  auto [inputs, output] = StringRef(text).split("->");
  for (StringRef term : llvm::split(inputs, ','))
    operands.emplace_back(term);
  result = output;
  if (inputs.size() < text.size())
    return;
  std::map<char, unsigned> uses;
  for (char letter : inputs)
    uses[letter] += llvm::isAlpha(letter);
  result = "...";
  for (auto [letter, count] : uses)
    if (count == 1)
      result += letter;
}

Shape rules::einsum(Checker &checker, llvm::ArrayRef<ShapeRef> operands,
                    StringRef equation) {
  Equation terms(equation);
  if (!checker.check(terms.operands.size() == operands.size(),
                     "the equation must have subscripts for each operand"))
    return {};
  EinsumSizes sizes(checker);
  for (auto [term, shape] : llvm::zip_equal(terms.operands, operands))
    sizes.bind(term, shape);
  return sizes.getResult(terms.result);
}
