//===- Checker.cpp - What a shape rule requires ---------------------------===//

#include "shapewright/rules/Checker.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/raw_ostream.h"

using namespace shapewright;
using namespace shapewright::rules;
using llvm::Twine;

std::string rules::toString(ShapeRef shape) {
  std::string text = "[";
  llvm::raw_string_ostream os(text);
  llvm::interleaveComma(shape, os);
  os << ']';
  return text;
}

bool Checker::requireSameShape(ShapeRef lhs, ShapeRef rhs, const Twine &rule) {
  if (lhs.size() != rhs.size()) {
    fail(rule + ", but " + toString(lhs) + " and " + toString(rhs) +
         " differ in rank");
    return false;
  }
  for (size_t axis = 0; axis < lhs.size(); ++axis)
    requireEqual(lhs[axis], rhs[axis], rule + " (axis " + Twine(axis) + ")");
  return !failed;
}
