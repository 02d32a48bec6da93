//===- Text.cpp - The report as text --------------------------------------===//

#include "report/Texts.h"
#include "shapewright/io/Diagnostics.h"
#include "shapewright/report/Report.h"

#include "mlir/IR/TypeUtilities.h"
#include "llvm/Support/WithColor.h"

using namespace mlir;
using namespace shapewright;

/// Unless all values were asked for, a section has at most this many rows.
static constexpr size_t kMaxRows = 16;
/// A cell wider than this does not push the other rows apart.
static constexpr size_t kMaxAlignedWidth = 48;

namespace {

using Row = SmallVector<std::string, 4>;

class TextPrinter {
public:
  TextPrinter(raw_ostream &os, const Report &report)
      : os(os), report(report), showsAll(report.values.has_value()) {}

  void print();

private:
  std::string formatShape(const Report::Value &value);
  std::string formatElementType(const Report::Value &value);
  void printSection(const Twine &title, ArrayRef<Row> rows);
  void printSignature(StringRef title, ArrayRef<Report::Value> values,
                      bool hidesStatic);
  void printConditions(StringRef title, ArrayRef<Report::Condition> conditions);
  void printSymbols(StringRef title, function_ref<bool(sym::SymbolKind)> isOne);
  void printValues(ArrayRef<Report::Value> values);

  raw_ostream &os;
  const Report &report;
  bool showsAll;
  Texts texts;
};

} // namespace

void TextPrinter::printSection(const Twine &title, ArrayRef<Row> rows) {
  if (rows.empty())
    return;
  ArrayRef<Row> shown = showsAll ? rows : rows.take_front(kMaxRows);
  SmallVector<size_t> widths;
  for (const Row &row : shown) {
    widths.resize(std::max(widths.size(), row.size()));
    for (auto [cell, width] : llvm::zip(ArrayRef(row).drop_back(), widths))
      if (cell.size() <= kMaxAlignedWidth)
        width = std::max(width, cell.size());
  }

  llvm::WithColor(os, raw_ostream::SAVEDCOLOR, /*Bold=*/true) << title.str();
  os << '\n';
  for (const Row &row : shown) {
    std::string line;
    for (auto [cell, width] : llvm::zip(row, widths))
      if (width > 0 || !cell.empty())
        line += "  " + cell +
                std::string(width - std::min(width, cell.size()), ' ');
    // Names from the file must not be able to drive the terminal.
    std::ranges::replace_if(line, [](unsigned char c) { return c < ' '; }, ' ');
    os << StringRef(line).rtrim() << '\n';
  }
  if (shown.size() < rows.size())
    os << "  and " << rows.size() - shown.size() << " more; see --all\n";
}

std::string TextPrinter::formatShape(const Report::Value &value) {
  if (value.integer)
    return "= " + value.integer->str();
  if (value.shape)
    return rules::toString(*value.shape);
  return isa<ShapedType>(value.type) ? "[rank unknown]" : "";
}

std::string TextPrinter::formatElementType(const Report::Value &value) {
  return texts.get(getElementTypeOrSelf(value.type)).str();
}

static bool isStatic(const Report::Value &value) {
  auto shaped = dyn_cast<ShapedType>(value.type);
  return !value.integer && (!shaped || shaped.hasStaticShape());
}

void TextPrinter::printSignature(StringRef title,
                                 ArrayRef<Report::Value> values,
                                 bool hidesStatic) {
  SmallVector<Row> rows;
  size_t numHidden = 0;
  for (size_t first = 0, last; first < values.size(); first = last + 1) {
    const Report::Value &value = values[last = first];
    if (hidesStatic && isStatic(value)) {
      ++numHidden;
      continue;
    }
    // The caches of a deep model, for one, come in long runs.
    while (!showsAll && values.size() > kMaxRows && last + 1 < values.size() &&
           values[last + 1].type == value.type &&
           formatShape(values[last + 1]) == formatShape(value))
      ++last;
    std::string position = std::to_string(first);
    if (last > first)
      position += "-" + std::to_string(last);
    rows.push_back({position, last > first ? "" : value.name,
                    formatShape(value), formatElementType(value)});
  }
  printSection(title, rows);
  if (numHidden > 0 && rows.empty())
    printSection(title, Row{std::to_string(numHidden) + " with static shapes"});
  else if (numHidden > 0)
    os << "  and " << numHidden << " with static shapes\n";
}

void TextPrinter::printConditions(StringRef title,
                                  ArrayRef<Report::Condition> conditions) {
  SmallVector<Row> rows;
  for (const Report::Condition &listed : conditions)
    rows.push_back({listed.condition.str(), listed.op.str(), listed.location});
  printSection(title, rows);
}

void TextPrinter::printSymbols(StringRef title,
                               function_ref<bool(sym::SymbolKind)> isOne) {
  SmallVector<Row> rows;
  for (const auto &[symbol, origin, location] : report.symbols) {
    if (!isOne(symbol.getKind()))
      continue;
    std::string name = symbol.getName().str();
    if (symbol.getKind() == sym::SymbolKind::Derived)
      rows.push_back({name, "= " + symbol.getDefinition().str()});
    else if (symbol.getKind() == sym::SymbolKind::Input)
      rows.push_back({name, "is " + origin});
    else
      rows.push_back({name,
                      symbol.getKind() == sym::SymbolKind::Data
                          ? "depends on data"
                          : "no rule gives it",
                      origin, location});
  }
  // A name is explained after its use, as a `where` leads one to expect.
  if (isOne(sym::SymbolKind::Derived))
    std::ranges::reverse(rows);
  printSection(title, rows);
}

void TextPrinter::printValues(ArrayRef<Report::Value> values) {
  while (!values.empty()) {
    // Each walk of a function starts at the same value.
    const Report::Value &first = values.front();
    SmallVector<Row> rows;
    do {
      const Report::Value &value = values.consume_front();
      rows.push_back({value.name, formatShape(value), formatElementType(value),
                      formatPosition(value.value.getLoc())});
    } while (!values.empty() && values.front().function == first.function &&
             values.front().value != first.value);
    printSection("values of @" + first.function, rows);
  }
}

void TextPrinter::print() {
  using sym::SymbolKind;
  printSignature(("arguments of @" + report.entry).str(), report.arguments,
                 !showsAll && report.arguments.size() > kMaxRows / 2);
  printSignature("results", report.results,
                 !showsAll && report.results.size() > kMaxRows);
  printConditions("requires", report.requirements);
  printConditions("checks at run time", report.checks);
  printSymbols("unknown sizes", [](SymbolKind kind) {
    return kind == SymbolKind::Data || kind == SymbolKind::Opaque;
  });
  // The row of a tuple does not show its sizes.
  bool hasTuples = llvm::any_of(report.arguments, [](const auto &argument) {
    return isa<TupleType>(argument.type);
  });
  printSymbols("where", [&](SymbolKind kind) {
    return kind == SymbolKind::Derived ||
           (kind == SymbolKind::Input && hasTuples);
  });

  if (!report.exact)
    os << "Other sizes may be illegal too: not all is known before the program "
          "runs.\n";
  else if (report.requirements.empty() && !report.symbols.empty())
    os << "All sizes are legal.\n";
  if (report.values)
    printValues(*report.values);
}

void shapewright::printText(raw_ostream &os, const Report &report) {
  TextPrinter(os, report).print();
}
