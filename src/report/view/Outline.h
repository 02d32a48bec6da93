//===- Outline.h - A program as numbered rows -------------------*- C++ -*-===//
//
// What the page and the graph both draw. A function appears once for each set
// of shapes that it is called at. The IR need not be valid.
//
//===----------------------------------------------------------------------===//

#ifndef SHAPEWRIGHT_REPORT_VIEW_OUTLINE_H
#define SHAPEWRIGHT_REPORT_VIEW_OUTLINE_H

#include "shapewright/analysis/ShapeAnalysis.h"
#include "shapewright/report/View.h"

namespace shapewright::view {

/// A value in one walk of its function.
struct Datum {
  mlir::Value value;
  /// Null if the analysis did not get there.
  const ValueInfo *info;
  unsigned row;
  std::string name;
};

/// An op, or an argument of a block.
struct Row {
  /// Null for an argument.
  mlir::Operation *op;
  mlir::Location location;
  unsigned body;
  /// A function's name, a call's target, an argument's name.
  std::string label;
  /// Size arithmetic, an assertion on sizes, or a small constant.
  bool isFolded = false;
  unsigned firstResult = 0, numResults = 0;
  llvm::SmallVector<unsigned, 3> operands;
  /// The op's regions, and last the function that it calls.
  llvm::SmallVector<unsigned, 1> bodies;

  /// Empty for an argument.
  llvm::StringRef getName() const {
    return op ? op->getName().getStringRef() : "";
  }
};

/// The rows of a region.
struct Body {
  /// Null for the top level.
  mlir::Region *region = nullptr;
  /// Null in a function that was not walked.
  const Frame *frame = nullptr;
  /// Whether calls lead here, as opposed to one op that holds the region.
  bool isCallee = false;
  std::vector<unsigned> rows;
};

struct Outline {
  explicit Outline(const View &view);

  /// The row that a message points at.
  std::optional<unsigned> findRow(const Message &message) const;
  /// The row of the op that needs a condition.
  std::optional<unsigned> findRow(const Requirement &requirement) const;

  /// The formulas as they are shown. As in `infer`, the entry's arguments keep
  /// the names that the conditions speak of, and the rest is simplified.
  rules::Shape present(rules::ShapeRef formulas, const Datum &datum) const;

  const View &view;
  std::vector<Datum> values;
  std::vector<Row> rows;
  /// The first is the top level: the entry, then all that was not walked.
  std::vector<Body> bodies;

private:
  /// The rows of one op: one for each walk of its function.
  struct Walks {
    llvm::SmallVector<unsigned, 1> all;
    /// The first few in which an operand holds the symbol with this index.
    llvm::DenseMap<unsigned, llvm::SmallVector<unsigned, 1>> bySymbol;
    bool isIndexed = false;
  };
  const Walks &getWalks(mlir::Operation *op) const;
  llvm::ArrayRef<unsigned> getRowsAt(mlir::Location location) const;

  /// Filled on first use.
  mutable llvm::DenseMap<mlir::Operation *, Walks> walks;
  mutable llvm::DenseMap<mlir::Location, llvm::SmallVector<unsigned, 1>> rowsAt;
};

/// Valid UTF-8 of at most `limit` bytes and an ellipsis.
std::string abridge(llvm::StringRef text, size_t limit);

void printHtml(llvm::raw_ostream &os, const Outline &outline);
/// Returns the number of nodes.
size_t printDot(llvm::raw_ostream &os, const Outline &outline);

} // namespace shapewright::view

#endif // SHAPEWRIGHT_REPORT_VIEW_OUTLINE_H
