//===- Tables.h - What the rows of a page share -----------------*- C++ -*-===//
//
// A large program has few distinct names, types and formulas, so rows refer to
// them by number. page/program.js reads these tables.
//
//===----------------------------------------------------------------------===//

#ifndef SHAPEWRIGHT_REPORT_VIEW_TABLES_H
#define SHAPEWRIGHT_REPORT_VIEW_TABLES_H

#include "report/view/Outline.h"
#include "shapewright/symbolic/Syntax.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/JSON.h"

#include <variant>

namespace shapewright::view {

/// A JSON array without duplicates.
class Table {
public:
  unsigned add(const llvm::json::Value &item);
  void write(llvm::json::OStream &out, llvm::StringRef key) const;

private:
  llvm::StringMap<unsigned> ids;
  std::vector<llvm::StringRef> items;
};

class Tables {
public:
  explicit Tables(const Outline &outline);

  unsigned addString(llvm::StringRef text);
  /// The string of an op's attributes, one to a line.
  unsigned addAttributes(mlir::Operation *op);
  unsigned addType(const Datum &datum);
  /// A formula that is shown. Its parts get smaller numbers than itself.
  unsigned addFormula(std::variant<sym::Expr, sym::Cond> formula);

  /// The symbols that the formulas mention, oldest first.
  std::vector<sym::Symbol> getSymbols() const;
  void write(llvm::json::OStream &out) const;

private:
  unsigned addType(mlir::Type declared, const ValueInfo *info,
                   const Datum &datum);
  llvm::json::Array addFormulas(rules::ShapeRef shown, const Datum &datum);
  llvm::json::Value addShape(mlir::Type declared, const ValueInfo *info,
                             const Datum &datum);
  unsigned addNode(sym::Expr expr);
  unsigned addNode(sym::Cond cond);
  unsigned addNode(const sym::Spelling &spelling);

  const Outline &outline;
  Table strings, types, nodes;
  llvm::StringMap<unsigned> stringIds;
  llvm::DenseMap<const void *, unsigned> printed;
  llvm::DenseMap<sym::Expr, unsigned> nodeIds;
  llvm::MapVector<unsigned, std::string> spellings;
  std::vector<sym::Symbol> symbols;
};

} // namespace shapewright::view

#endif // SHAPEWRIGHT_REPORT_VIEW_TABLES_H
