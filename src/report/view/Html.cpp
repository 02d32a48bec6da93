//===- Html.cpp - The outline as a page -----------------------------------===//
//
// The page is fixed text around one JSON object, so nothing from the user's
// file is ever markup or script. page/program.js names the fields.
//
//===----------------------------------------------------------------------===//

#include "report/view/Repeats.h"
#include "report/view/Tables.h"
#include "shapewright/io/Diagnostics.h"
#include "shapewright/report/Report.h"

using namespace mlir;
using namespace shapewright;
using namespace shapewright::view;
namespace json = llvm::json;

static constexpr llvm::StringLiteral kPage =
#include "report/view/Page.inc"
    ;

namespace {

class PageWriter {
public:
  PageWriter(raw_ostream &os, const Outline &outline)
      : out(os), outline(outline), tables(outline) {}

  void write();

private:
  template <typename Range, typename Function>
  void writeList(StringRef key, Range &&items, Function describe) {
    out.attributeArray(key, [&] {
      for (const auto &item : items)
        out.value(std::invoke(describe, this, item));
    });
  }
  json::Value describeRow(const Row &row);
  json::Value describeValue(const Datum &datum);
  json::Value describeBody(const Body &body);
  json::Value describeMessage(const Message &message);
  json::Value describeCondition(const Requirement &requirement);
  json::Value describeResult(const Report::Value &result);
  json::Value describeSymbol(sym::Symbol symbol);
  void writeFindings(const ShapeAnalysis &analysis);
  size_t getKey(const Row &row);

  json::OStream out;
  const Outline &outline;
  Tables tables;
  DenseMap<Region *, llvm::hash_code> regionKeys;
  /// The row of the first walk that reached each value.
  DenseMap<Value, unsigned> definingRows;
};

} // namespace

json::Value PageWriter::describeRow(const Row &row) {
  FileLineColLoc position = getPosition(row.location);
  auto origin = row.location->findInstanceOf<FileLineColLoc>();
  return {tables.addString(row.getName()),
          tables.addString(row.label),
          row.op ? tables.addAttributes(row.op) : tables.addString(""),
          int(row.isFolded),
          row.numResults,
          json::Array(row.operands),
          json::Array(row.bodies),
          tables.addString(position ? position.getFilename().getValue() : ""),
          position ? position.getLine() : 0,
          position ? position.getColumn() : 0,
          tables.addString(origin && origin != position ? formatPosition(origin)
                                                        : "")};
}

json::Value PageWriter::describeValue(const Datum &datum) {
  if (datum.info)
    definingRows.try_emplace(datum.value, datum.row);
  return {abridge(datum.name, 200), tables.addType(datum)};
}

static llvm::hash_code hashOp(Operation *op) {
  return llvm::hash_combine(op->getName(), TypeRange(op->getResultTypes()));
}

/// Equal for ops that play the same part in two layers. Callees are compared by
/// what they do, since each layer may have a copy of its own.
size_t PageWriter::getKey(const Row &row) {
  llvm::hash_code key = hashOp(row.op);
  if (row.bodies.empty())
    return llvm::hash_combine(key, row.label);
  for (unsigned body : row.bodies) {
    Region *region = outline.bodies[body].region;
    auto [known, isNew] = regionKeys.try_emplace(region, 0);
    llvm::hash_code &inner = known->second;
    if (isNew)
      region->walk([&](Operation *op) {
        inner = llvm::hash_combine(inner, hashOp(op));
      });
    key = llvm::hash_combine(key, inner);
  }
  return key;
}

json::Value PageWriter::describeBody(const Body &body) {
  std::vector<size_t> keys, positions;
  if (body.region)
    for (auto [position, id] : llvm::enumerate(body.rows)) {
      const Row &row = outline.rows[id];
      if (!row.op || row.isFolded)
        continue;
      keys.push_back(getKey(row));
      positions.push_back(position);
    }

  // Each repeat is the positions at which its copies start and the last ends.
  // Folded rows go with the op after them, which is the one they are for.
  json::Array repeats;
  for (auto [start, period, count] : findRepeats(keys)) {
    size_t first = positions[start];
    while (first > 0 && outline.rows[body.rows[first - 1]].op &&
           outline.rows[body.rows[first - 1]].isFolded)
      --first;
    json::Array bounds{first};
    for (size_t copy = 1; copy <= count; ++copy)
      bounds.push_back(positions[start + (copy * period) - 1] + 1);
    repeats.push_back(std::move(bounds));
  }
  return {json::Array(body.rows), std::move(repeats), body.isCallee};
}

json::Value PageWriter::describeMessage(const Message &message) {
  StringRef severity = message.severity == DiagnosticSeverity::Error ? "error"
                       : message.severity == DiagnosticSeverity::Warning
                           ? "warning"
                           : "note";
  return {severity, tables.addString(message.text),
          tables.addString(formatPosition(message.location)),
          outline.findRow(message)};
}

json::Value PageWriter::describeCondition(const Requirement &requirement) {
  return {tables.addFormula(requirement.condition),
          tables.addString(requirement.rule), outline.findRow(requirement)};
}

json::Value PageWriter::describeResult(const Report::Value &result) {
  return tables.addString(result.name);
}

json::Value PageWriter::describeSymbol(sym::Symbol symbol) {
  const ShapeAnalysis &analysis = *outline.view.analysis;
  auto row = definingRows.find(analysis.getSource(symbol).reading.value);
  return {symbol.getIndex(),
          tables.addString(symbol.getName()),
          getKindName(symbol.getKind()),
          symbol.getSign() == sym::Sign::Any,
          tables.addString(analysis.describeSource(symbol)),
          row == definingRows.end() ? json::Value(nullptr) : row->second};
}

void PageWriter::writeFindings(const ShapeAnalysis &analysis) {
  out.attribute("exact", analysis.isExact());
  writeList("resultNames", Report(analysis).results,
            &PageWriter::describeResult);
  writeList("assumptions", analysis.getAssumptions(),
            &PageWriter::describeCondition);
  writeList("requirements", analysis.getRequirements(),
            &PageWriter::describeCondition);
  writeList("checks", analysis.getChecks(), &PageWriter::describeCondition);
  writeList("symbols", tables.getSymbols(), &PageWriter::describeSymbol);
}

void PageWriter::write() {
  out.object([&] {
    out.attribute("title", tables.addString(outline.view.title));
    writeList("rows", outline.rows, &PageWriter::describeRow);
    writeList("values", outline.values, &PageWriter::describeValue);
    writeList("bodies", outline.bodies, &PageWriter::describeBody);
    writeList("messages", outline.view.messages, &PageWriter::describeMessage);
    if (const ShapeAnalysis *analysis = outline.view.analysis)
      out.attributeObject("findings", [&] { writeFindings(*analysis); });
    tables.write(out);
  });
}

void view::printHtml(raw_ostream &os, const Outline &outline) {
  std::string data;
  llvm::raw_string_ostream stream(data);
  PageWriter(stream, outline).write();

  auto [before, after] = kPage.split("{{data}}");
  os << before;
  // Without a `<`, no string can end the element that holds the data.
  llvm::interleave(llvm::split(data, '<'), os, "\\u003c");
  os << after;
}
