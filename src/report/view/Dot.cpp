//===- Dot.cpp - The outline as a dataflow graph --------------------------===//
//
// Rows are nodes and uses are edges. Each region and each callee is a cluster,
// with a dashed line from the op that runs it.
//
//===----------------------------------------------------------------------===//

#include "report/view/Outline.h"

#include "mlir/IR/TypeUtilities.h"
#include "mlir/Support/DebugStringHelper.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"

using namespace mlir;
using namespace shapewright;
using namespace shapewright::view;

/// The lines as one DOT string. Graphviz reads both backslash escapes and HTML
/// entities there, and copies to SVG characters that XML does not allow.
static std::string quote(ArrayRef<std::string> lines) {
  constexpr size_t maxLine = 200;
  std::string quoted = "\"";
  for (const std::string &line : lines) {
    if (line.empty())
      continue;
    if (quoted.size() > 1)
      quoted += "\\n";
    std::string text = abridge(line, maxLine);
    for (StringRef rest = text; !rest.empty();) {
      if (rest.consume_front("\xef\xbf\xbe") ||
          rest.consume_front("\xef\xbf\xbf"))
        quoted += "\xef\xbf\xbd";
      else if (rest.consume_front("&"))
        quoted += "&amp;";
      else {
        char next = rest.front();
        if (next == '"' || next == '\\')
          quoted += '\\';
        quoted += static_cast<unsigned char>(next) < ' ' ? ' ' : next;
        rest = rest.drop_front();
      }
    }
  }
  return quoted + '"';
}

namespace {

class GraphWriter {
public:
  GraphWriter(raw_ostream &os, const Outline &outline)
      : os(os), outline(outline), drawn(outline.rows.size()) {}

  size_t write();

private:
  void writeCluster(unsigned body, const std::string &title);
  void writeNode(unsigned id);
  void writeEdges(unsigned id);
  bool isScalarRegion(const Body &body) const;
  std::string describe(const Datum &datum) const;

  raw_ostream &os;
  const Outline &outline;
  llvm::BitVector drawn;
  /// The callees to draw, each with its first call.
  llvm::MapVector<unsigned, unsigned> callees;
  DenseMap<unsigned, const Message *> errors;
};

} // namespace

std::string GraphWriter::describe(const Datum &datum) const {
  Type type = datum.value.getType();
  if (!datum.info || !datum.info->shape || !isa<ShapedType>(type))
    return debugString(type);
  return debugString(getElementTypeOrSelf(type)) +
         rules::toString(outline.present(*datum.info->shape, datum));
}

/// The body of a reduction, say, which has no shapes to show.
bool GraphWriter::isScalarRegion(const Body &body) const {
  auto isScalar = [](Type type) {
    auto shaped = dyn_cast<ShapedType>(type);
    return !shaped || (shaped.hasRank() && shaped.getRank() == 0);
  };
  return !body.isCallee && llvm::all_of(body.rows, [&](unsigned id) {
    const Row &row = outline.rows[id];
    return !errors.contains(id) && row.bodies.empty() &&
           (!row.op || llvm::all_of(row.op->getOperandTypes(), isScalar));
  });
}

void GraphWriter::writeNode(unsigned id) {
  const Row &row = outline.rows[id];
  const Message *error = errors.lookup(id);
  // A folded call may be the way to an error.
  if (row.isFolded && !error && (row.bodies.empty() || errors.empty()))
    return;
  drawn.set(id);
  std::string name =
      row.op ? row.getName().str() : outline.values[row.firstResult].name;
  os << "n" << id
     << " [label=" << quote({name, row.label, error ? error->text : ""});
  if (error)
    os << R"(, color="#c62f3e", fillcolor="#fde8ea")";
  else if (!row.op)
    os << R"(, fillcolor="#e6eefc")";
  os << "];\n";

  for (unsigned body : row.bodies)
    if (outline.bodies[body].isCallee)
      callees.try_emplace(body, id);
    else if (!isScalarRegion(outline.bodies[body]))
      writeCluster(body, name);
}

void GraphWriter::writeCluster(unsigned body, const std::string &title) {
  os << "subgraph cluster" << body << " {\nlabel=" << quote(title) << ";\n";
  for (unsigned id : outline.bodies[body].rows)
    writeNode(id);
  os << "}\n";
}

void GraphWriter::writeEdges(unsigned id) {
  const Row &row = outline.rows[id];
  for (unsigned operand : llvm::SmallSetVector<unsigned, 4>(
           row.operands.begin(), row.operands.end()))
    if (const Datum &datum = outline.values[operand]; drawn[datum.row])
      os << "n" << datum.row << " -> n" << id
         << " [label=" << quote(" " + describe(datum)) << "];\n";

  for (unsigned body : row.bodies) {
    ArrayRef<unsigned> inner = outline.bodies[body].rows;
    const unsigned *first =
        llvm::find_if(inner, [&](unsigned other) { return drawn[other]; });
    if (first != inner.end())
      os << "n" << id << " -> n" << *first << " [style=dashed, lhead=cluster"
         << body << "];\n";
  }
}

size_t GraphWriter::write() {
  std::vector<std::string> caption{outline.view.title.str()};
  for (const Message &message : outline.view.messages) {
    if (message.severity != DiagnosticSeverity::Error)
      continue;
    caption.push_back("error: " + message.text);
    if (std::optional<unsigned> row = outline.findRow(message))
      errors[*row] = &message;
  }

  os << "digraph program {\nlabel=" << quote(caption) << ";\n"
     << R"(graph [compound=true, labelloc=t, labeljust=l, ranksep=0.25, fontname=Helvetica, style=rounded, color="#c4c9d4"];
node [shape=box, style="rounded,filled", height=0.3, fontname=Helvetica, fontsize=11, color="#9aa1b1", fillcolor="#f6f7f9"];
edge [arrowsize=0.6, fontname=Courier, fontsize=10, color="#9aa1b1", fontcolor="#2456c4"];
)";
  for (unsigned id : outline.bodies.front().rows)
    for (unsigned body : outline.rows[id].bodies)
      writeCluster(body, outline.rows[id].label);
  // Drawing a callee may add more of them.
  for (size_t next = 0; next < callees.size(); ++next) {
    auto [body, call] = callees.getArrayRef()[next];
    writeCluster(body, outline.rows[call].label);
  }
  for (unsigned id : drawn.set_bits())
    writeEdges(id);
  os << "}\n";
  return drawn.count();
}

size_t view::printDot(raw_ostream &os, const Outline &outline) {
  return GraphWriter(os, outline).write();
}
