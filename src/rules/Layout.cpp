//===- Layout.cpp - Shapes of rearranged tensors --------------------------===//

#include "shapewright/rules/Layout.h"

#include "llvm/ADT/STLExtras.h"

using namespace shapewright;
using namespace shapewright::rules;
using llvm::Twine;
using sym::Expr;

bool rules::requireNonNegative(Checker &checker, ShapeRef sizes) {
  for (Expr size : sizes)
    checker.requireAtLeast(size, 0, "a size must not be negative");
  return !checker.hasFailed();
}

/// Of two sizes that are equal.
static Expr getPlainer(Expr lhs, Expr rhs) {
  return rhs.isConstant() ? rhs : lhs;
}

Shape rules::unify(Checker &checker, ShapeRef lhs, ShapeRef rhs,
                   const Twine &rule) {
  Shape result(lhs);
  if (lhs != rhs && checker.requireSameShape(lhs, rhs, rule))
    for (auto [size, other] : llvm::zip_equal(result, rhs))
      size = getPlainer(size, other);
  return result;
}

//===----------------------------------------------------------------------===//
// Broadcast
//===----------------------------------------------------------------------===//

Expr rules::broadcastSize(Checker &checker, Expr lhs, Expr rhs) {
  if (lhs == rhs || rhs == 1)
    return lhs;
  if (lhs == 1)
    return rhs;
  if (!checker.require(eq(lhs, rhs) || eq(lhs, 1) || eq(rhs, 1),
                       "broadcast sizes must be equal, or one of them 1",
                       {lhs, rhs}))
    return lhs;
  if (lhs.isConstant() || rhs.isConstant())
    return getPlainer(lhs, rhs);
  return checker.simplify(sym::broadcast(lhs, rhs));
}

Shape rules::broadcast(Checker &checker, ShapeRef lhs, ShapeRef rhs) {
  Shape result(lhs.size() < rhs.size() ? rhs : lhs);
  for (auto [size, left, right] :
       llvm::zip(llvm::reverse(result), llvm::reverse(lhs), llvm::reverse(rhs)))
    size = broadcastSize(checker, left, right);
  return result;
}

bool rules::requireBroadcastInDim(Checker &checker, ShapeRef operand,
                                  ShapeRef result, AxesRef axes) {
  constexpr const char *name = "the list of broadcast axes";
  if (!checkLength(checker, axes.size(), operand.size(), name) ||
      !checkAxes(checker, axes, std::ssize(result), name))
    return false;
  for (auto [from, axis] : llvm::zip_equal(operand, axes))
    if (Expr to = result[axis]; from != to && from != 1)
      checker.require(eq(from, to) || eq(from, 1),
                      "a broadcast axis must keep its size or stretch from 1",
                      {from, to});
  return !checker.hasFailed();
}

//===----------------------------------------------------------------------===//
// Reshape
//===----------------------------------------------------------------------===//

/// The product of each list, without the factors that both have. Most reshapes
/// leave most axes alone, and multiplying sums out is the costly part.
static std::pair<Expr, Expr> multiplyUnshared(ShapeRef lhs, ShapeRef rhs) {
  Shape left, right(rhs);
  for (Expr factor : lhs) {
    if (auto *shared = llvm::find(right, factor); shared != right.end())
      right.erase(shared);
    else
      left.push_back(factor);
  }
  return {sym::product(left), sym::product(right)};
}

bool rules::requireSameCount(Checker &checker, ShapeRef operand,
                             ShapeRef result) {
  auto [from, to] = multiplyUnshared(operand, result);
  if (from == to && from.isDefined())
    return !checker.hasFailed();
  // A shared factor may be 0, so the requirement must keep it.
  return checker.requireEqual(sym::product(operand), sym::product(result),
                              "the number of elements must not change");
}

Shape rules::reshape(Checker &checker, ShapeRef operand, ShapeRef target) {
  Shape result(target);
  Expr *open = llvm::find(result, Expr(-1));
  if (open == result.end()) {
    requireNonNegative(checker, result);
    requireSameCount(checker, operand, result);
    return result;
  }

  *open = 1;
  checker.check(!llvm::is_contained(result, Expr(-1)),
                "only one size may be -1");
  for (Expr size : result)
    checker.requireAtLeast(size, 1, "the sizes beside a -1 must be positive");
  if (checker.hasFailed())
    return result;
  auto [count, given] = multiplyUnshared(operand, result);
  checker.require(
      eq(mod(count, given), 0),
      "the number of elements must be a multiple of the given sizes",
      {count, given});
  *open = checker.simplify(floorDiv(count, given));
  return result;
}

//===----------------------------------------------------------------------===//
// Ops that treat each axis by itself
//===----------------------------------------------------------------------===//

Shape rules::transpose(Checker &checker, ShapeRef operand,
                       AxesRef permutation) {
  if (!checkPermutation(checker, permutation, std::ssize(operand),
                        "the permutation"))
    return {};
  return getSizesAt(operand, permutation);
}

Shape rules::concatenate(Checker &checker, llvm::ArrayRef<ShapeRef> operands,
                         int64_t axis) {
  if (!checker.check(!operands.empty(), "there must be an operand to join") ||
      !checkAxis(checker, axis, std::ssize(operands.front()), "the dimension"))
    return {};
  Shape result(operands.front());
  for (ShapeRef operand : operands.drop_front()) {
    if (!checker.check(operand.size() == result.size(),
                       "operands must have one rank, not " +
                           Twine(result.size()) + " and " +
                           Twine(operand.size())))
      return {};
    for (int64_t i = 0; i < std::ssize(result); ++i) {
      if (i == axis) {
        result[i] += operand[i];
        continue;
      }
      checker.requireEqual(
          result[i], operand[i],
          "operands must agree on the axes that are not joined");
      result[i] = getPlainer(result[i], operand[i]);
    }
  }
  return result;
}

Shape rules::slice(Checker &checker, ShapeRef operand, ShapeRef starts,
                   ShapeRef limits, ShapeRef strides) {
  size_t rank = operand.size();
  checkLength(checker, starts.size(), rank, "the list of starts");
  checkLength(checker, limits.size(), rank, "the list of limits");
  if (!checkLength(checker, strides.size(), rank, "the list of strides"))
    return {};
  Shape result;
  for (auto [size, start, limit, stride] :
       llvm::zip_equal(operand, starts, limits, strides)) {
    checker.requireAtLeast(start, 0, "a slice must not start before 0");
    checker.requireAtMost(start, limit,
                          "a slice must not start after its limit");
    checker.requireAtMost(limit, size, "a slice must end within the operand");
    if (!checker.requireAtLeast(stride, 1, "a stride must be positive"))
      return {};
    result.push_back(checker.simplify(ceilDiv(limit - start, stride)));
  }
  return result;
}

bool rules::requireFits(Checker &checker, ShapeRef block, ShapeRef operand,
                        const Twine &name) {
  if (!checker.check(block.size() == operand.size(),
                     name + " must have the operand's rank " +
                         Twine(operand.size()) + ", not " +
                         Twine(block.size())))
    return false;
  for (auto [size, room] : llvm::zip_equal(block, operand))
    checker.requireAtMost(size, room, name + " must fit in the operand");
  return !checker.hasFailed();
}

Shape rules::pad(Checker &checker, ShapeRef operand, const Padding &padding) {
  size_t rank = operand.size();
  checkLength(checker, padding.low.size(), rank, "the low padding");
  checkLength(checker, padding.high.size(), rank, "the high padding");
  if (!checkLength(checker, padding.interior.size(), rank,
                   "the interior padding"))
    return {};
  Shape result;
  for (auto [size, low, high, interior] :
       llvm::zip_equal(operand, padding.low, padding.high, padding.interior)) {
    checker.requireAtLeast(interior, 0,
                           "interior padding must not be negative");
    Expr padded = low + size + high;
    if (interior != 0)
      padded += checker.simplify(max(size - 1, 0)) * interior;
    checker.requireAtLeast(padded, 0,
                           "padding must not crop more than there is");
    result.push_back(padded);
  }
  return result;
}

Shape rules::reduce(Checker &checker, ShapeRef operand, AxesRef axes,
                    bool keepAxes) {
  if (!checkAxes(checker, axes, std::ssize(operand),
                 "the list of reduced axes"))
    return {};
  if (!keepAxes)
    return getSizesAt(operand, getOtherAxes(std::ssize(operand), axes));
  Shape result(operand);
  for (int64_t axis : axes)
    result[axis] = 1;
  return result;
}
