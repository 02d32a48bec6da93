//===- Equation.h - The text of an einsum -----------------------*- C++ -*-===//

#ifndef SHAPEWRIGHT_RULES_EQUATION_H
#define SHAPEWRIGHT_RULES_EQUATION_H

#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"

#include <string>

namespace shapewright::rules {

/// The subscripts of each tensor, which are not checked here.
struct Equation {
  /// Without `->`, the result is `...` and then the letters that are used once,
  /// in order.
  explicit Equation(llvm::StringRef text);

  llvm::SmallVector<std::string, 2> operands;
  std::string result;
};

} // namespace shapewright::rules

#endif // SHAPEWRIGHT_RULES_EQUATION_H
