//===- Json.cpp - The report as JSON --------------------------------------===//

#include "report/Texts.h"
#include "shapewright/io/Diagnostics.h"
#include "shapewright/report/Report.h"

#include "llvm/Support/JSON.h"

using namespace mlir;
using namespace shapewright;
namespace json = llvm::json;

/// Names and paths from the user's file need not be UTF-8.
static void writeText(json::OStream &out, StringRef key, StringRef text) {
  out.attribute(key, json::isUTF8(text) ? json::Value(text)
                                        : json::Value(json::fixUTF8(text)));
}

static void write(json::OStream &out, const Report::Symbol &listed) {
  writeText(out, "name", listed.symbol.getName());
  writeText(out, "kind", getKindName(listed.symbol.getKind()));
  writeText(out, "origin", listed.origin);
  if (listed.symbol.getKind() != sym::SymbolKind::Derived &&
      listed.symbol.getSign() == sym::Sign::Any)
    out.attribute("signed", true);
  if (listed.symbol.getKind() == sym::SymbolKind::Derived)
    writeText(out, "definition", listed.symbol.getDefinition().str());
  else if (listed.symbol.getKind() != sym::SymbolKind::Input)
    writeText(out, "location", listed.location);
}

static void write(json::OStream &out, const Report::Value &listed,
                  Texts &texts) {
  if (!listed.function.empty()) {
    writeText(out, "name", listed.name);
    writeText(out, "function", listed.function);
    writeText(out, "location", formatPosition(listed.value.getLoc()));
  }
  writeText(out, "type", texts.get(listed.type));
  if (listed.shape)
    out.attributeArray("shape", [&] {
      for (sym::Expr size : *listed.shape)
        out.value(texts.get(size));
    });
  else
    out.attribute("shape", nullptr);
  if (listed.integer)
    writeText(out, "value", listed.integer->str());
}

static void write(json::OStream &out, const Report::Condition &listed) {
  writeText(out, "condition", listed.condition.str());
  writeText(out, "op", listed.op);
  writeText(out, "location", listed.location);
}

/// Each item takes one line.
template <typename Item, typename... Shared>
static void writeList(json::OStream &out, StringRef key,
                      const std::vector<Item> &items, Shared &...shared) {
  out.attributeArray(key, [&] {
    for (const Item &item : items)
      out.rawValue([&](raw_ostream &os) {
        json::OStream line(os);
        line.object([&] { write(line, item, shared...); });
      });
  });
}

void shapewright::printJson(raw_ostream &os, const Report &report) {
  json::OStream out(os, /*IndentSize=*/2);
  Texts texts;
  out.object([&] {
    writeText(out, "entry", report.entry);
    writeList(out, "symbols", report.symbols);
    writeList(out, "arguments", report.arguments, texts);
    writeList(out, "results", report.results, texts);
    writeList(out, "requires", report.requirements);
    writeList(out, "checks", report.checks);
    out.attribute("exact", report.exact);
    if (report.values)
      writeList(out, "values", *report.values, texts);
  });
  os << '\n';
}
