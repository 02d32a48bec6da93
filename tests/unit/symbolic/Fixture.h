//===- Fixture.h - Formulas from text, for tests ----------------*- C++ -*-===//
//
// Names become symbols as they are first met. Those that start with `z` may be
// negative.
//
//===----------------------------------------------------------------------===//

#ifndef SHAPEWRIGHT_TESTS_SYMBOLIC_FIXTURE_H
#define SHAPEWRIGHT_TESTS_SYMBOLIC_FIXTURE_H

#include "shapewright/symbolic/Facts.h"
#include "shapewright/symbolic/Syntax.h"

#include "llvm/ADT/StringMap.h"

#include <gtest/gtest.h>

namespace shapewright::sym {

inline void PrintTo(Expr expr, std::ostream *os) { *os << expr.str(); }
inline void PrintTo(Cond cond, std::ostream *os) { *os << cond.str(); }

class SymbolicTest : public testing::Test {
protected:
  llvm::Expected<Expr> resolve(llvm::StringRef name) {
    auto [it, isNew] = names.try_emplace(name);
    if (isNew)
      it->second =
          context.makeSymbol(name, SymbolKind::Input,
                             name[0] == 'z' ? Sign::Any : Sign::NonNegative);
    return it->second;
  }
  Expr expr(llvm::StringRef text) {
    return llvm::cantFail(
        parseExpr(text, [&](llvm::StringRef name) { return resolve(name); }));
  }
  Cond cond(llvm::StringRef text) {
    return llvm::cantFail(
        parseCond(text, [&](llvm::StringRef name) { return resolve(name); }));
  }

  bool accepts(llvm::StringRef text, Origin origin = 0) {
    return llvm::succeeded(facts.assume(cond(text), origin));
  }
  void assume(llvm::StringRef text, Origin origin = 0) {
    EXPECT_TRUE(accepts(text, origin)) << text.str();
  }
  bool proves(llvm::StringRef text) { return facts.proves(cond(text)); }
  bool isUnknown(llvm::StringRef text) {
    return facts.prove(cond(text)) == Truth::Unknown;
  }
  std::string simplified(Expr formula) { return facts.simplify(formula).str(); }
  std::string simplified(Cond formula) { return facts.simplify(formula).str(); }
  std::string size(llvm::StringRef text) { return simplified(expr(text)); }
  std::string condition(llvm::StringRef text) { return simplified(cond(text)); }

  Context context;
  Facts facts{context};
  llvm::StringMap<Expr> names;
};

/// The output size of a convolution, without its clamp at 0.
inline Expr conv(Expr size, int64_t kernel, int64_t stride, int64_t padding) {
  return floorDiv(size + 2 * padding - kernel, stride) + 1;
}

} // namespace shapewright::sym

#endif // SHAPEWRIGHT_TESTS_SYMBOLIC_FIXTURE_H
