//===- Report.h - What `infer` tells the user -------------------*- C++ -*-===//

#ifndef SHAPEWRIGHT_REPORT_REPORT_H
#define SHAPEWRIGHT_REPORT_REPORT_H

#include "shapewright/analysis/ShapeAnalysis.h"

namespace shapewright {

/// The findings of a finished analysis, which must outlive the report.
struct Report {
  struct Symbol {
    sym::Symbol symbol;
    std::string origin, location;
  };
  struct Value {
    mlir::Value value;
    mlir::Type type;
    /// May be empty.
    std::string name;
    /// Missing for an unknown rank.
    std::optional<rules::Shape> shape;
    /// The formula of an integer argument that sizes depend on.
    std::optional<sym::Expr> integer;
    /// Only in `values`: the function that the value is in.
    llvm::StringRef function;
  };
  struct Condition {
    sym::Cond condition;
    llvm::StringRef op;
    std::string location;
    llvm::StringRef rule;
  };

  explicit Report(const ShapeAnalysis &analysis);

  /// Fills `values`, once for each set of shapes that a function is called at.
  void addAllValues(const ShapeAnalysis &analysis,
                    llvm::function_ref<std::string(mlir::Value)> getName);

  llvm::StringRef entry;
  /// Those that the rest mentions, oldest first.
  std::vector<Symbol> symbols;
  std::vector<Value> arguments, results;
  std::vector<Condition> requirements, checks;
  bool exact;
  std::optional<std::vector<Value>> values;

private:
  void collectSymbols(const ShapeAnalysis &analysis);
};

/// `input`, `data`, `opaque` or `derived`.
llvm::StringRef getKindName(sym::SymbolKind kind);

/// Fits a screen: static and repeated rows are folded, unless the report has
/// all values.
void printText(llvm::raw_ostream &os, const Report &report);
void printJson(llvm::raw_ostream &os, const Report &report);

} // namespace shapewright

#endif // SHAPEWRIGHT_REPORT_REPORT_H
