//===- Outline.cpp - A program as numbered rows ---------------------------===//

#include "report/view/Outline.h"

#include "shapewright/io/Program.h"
#include "shapewright/symbolic/Dependence.h"

#include "mlir/IR/TypeUtilities.h"
#include "llvm/Support/JSON.h"

#include <map>

using namespace mlir;
using namespace shapewright;
using namespace shapewright::view;

std::string view::abridge(StringRef text, size_t limit) {
  if (text.size() > limit) {
    while (limit > 0 && (text[limit] & 0xc0) == 0x80)
      --limit;
    return abridge(text.take_front(limit), limit) + "…";
  }
  return llvm::json::isUTF8(text) ? text.str() : llvm::json::fixUTF8(text);
}

//===----------------------------------------------------------------------===//
// What is folded away
//===----------------------------------------------------------------------===//

/// Whether the type could hold a size or a shape.
static bool looksLikeSizes(Type type) {
  constexpr int64_t maxRank = 8;
  auto shaped = dyn_cast<ShapedType>(type);
  return getElementTypeOrSelf(type).isIntOrIndex() &&
         (!shaped || (shaped.hasStaticShape() && shaped.getRank() <= 1 &&
                      shaped.getNumElements() <= maxRank));
}

static bool holdsSizes(const Datum &datum) {
  Type type = datum.value.getType();
  if (type.getDialect().getNamespace() == "shape")
    return true;
  if (!datum.info)
    return looksLikeSizes(type);
  return datum.info->contents && datum.info->provenance != Provenance::Data;
}

static bool isScalarConstant(Operation *op) {
  if (!op->hasTrait<OpTrait::ConstantLike>() || op->getNumResults() != 1)
    return false;
  auto shaped = dyn_cast<ShapedType>(op->getResult(0).getType());
  return !shaped || (shaped.hasRank() && shaped.getRank() == 0);
}

static bool shouldFold(const Row &row, ArrayRef<Datum> values) {
  if (row.op && row.op->getNumRegions() > 0)
    return false;
  if (row.op && isScalarConstant(row.op))
    return true;
  if (row.numResults > 0)
    return llvm::all_of(values.slice(row.firstResult, row.numResults),
                        holdsSizes);
  return !row.op->mightHaveTrait<OpTrait::IsTerminator>() &&
         !row.operands.empty() && llvm::all_of(row.operands, [&](unsigned id) {
           return holdsSizes(values[id]);
         });
}

//===----------------------------------------------------------------------===//
// Building
//===----------------------------------------------------------------------===//

static std::string getLabel(Operation *op) {
  for (StringRef key :
       {"sym_name", "callee", "decomposition", "call_target_name"}) {
    Attribute attribute = op->getAttr(key);
    if (auto symbol = dyn_cast_if_present<SymbolRefAttr>(attribute))
      attribute = symbol.getLeafReference();
    if (auto name = dyn_cast_if_present<StringAttr>(attribute))
      return "@" + name.str();
  }
  return {};
}

namespace {

class OutlineBuilder {
public:
  explicit OutlineBuilder(Outline &outline) : outline(outline) {}
  void build();

private:
  unsigned addBody(Region &region, const Frame *frame, bool isCallee);
  void fillBody(unsigned body);
  void addRow(unsigned body, Operation *op, Location location,
              ValueRange results, const Frame *frame);
  void addOp(unsigned body, Operation *op, const Frame *frame);
  /// Links the rows of the function that was just added.
  void finishFunction();

  Outline &outline;
  DenseMap<const Frame *, unsigned> calleeBodies;
  /// Of the function being added.
  DenseMap<Value, unsigned> valueIds;
  size_t numFinishedRows = 0;
};

} // namespace

unsigned OutlineBuilder::addBody(Region &region, const Frame *frame,
                                 bool isCallee) {
  outline.bodies.push_back({&region, frame, isCallee});
  return outline.bodies.size() - 1;
}

void OutlineBuilder::addRow(unsigned body, Operation *op, Location location,
                            ValueRange results, const Frame *frame) {
  unsigned id = outline.rows.size();
  outline.bodies[body].rows.push_back(id);
  outline.rows.push_back({.op = op,
                          .location = location,
                          .body = body,
                          .label = op ? getLabel(op) : "",
                          .firstResult = unsigned(outline.values.size()),
                          .numResults = unsigned(results.size())});
  for (Value value : results) {
    std::string name = outline.view.program.getValueName(value);
    // Bytecode has no names, nor have the values that a short syntax implies.
    if (!StringRef(name).starts_with("%"))
      name = "%v" + std::to_string(valueIds.size());
    valueIds[value] = outline.values.size();
    outline.values.push_back({value,
                              frame ? frame->values.lookup(value) : nullptr, id,
                              std::move(name)});
  }
}

void OutlineBuilder::addOp(unsigned body, Operation *op, const Frame *frame) {
  size_t id = outline.rows.size();
  addRow(body, op, op->getLoc(), op->getResults(), frame);
  for (Region &region : op->getRegions()) {
    if (region.empty())
      continue;
    unsigned inner = addBody(region, frame, /*isCallee=*/false);
    outline.rows[id].bodies.push_back(inner);
    fillBody(inner);
  }
  if (const Frame *callee = frame ? frame->callees.lookup(op) : nullptr) {
    auto [known, isNew] = calleeBodies.try_emplace(callee);
    if (isNew)
      known->second =
          addBody(FunctionOpInterface(callee->function).getFunctionBody(),
                  callee, /*isCallee=*/true);
    outline.rows[id].bodies.push_back(known->second);
  }
}

void OutlineBuilder::fillBody(unsigned body) {
  const Frame *frame = outline.bodies[body].frame;
  for (Block &block : *outline.bodies[body].region) {
    for (BlockArgument argument : block.getArguments()) {
      addRow(body, nullptr, argument.getLoc(), argument, frame);
      if (frame && &block == &FunctionOpInterface(frame->function).front())
        outline.rows.back().label = getArgumentName(argument);
    }
    for (Operation &op : block)
      addOp(body, &op, frame);
  }
}

void OutlineBuilder::finishFunction() {
  for (Row &row : llvm::drop_begin(outline.rows, numFinishedRows)) {
    if (row.op)
      for (Value operand : row.op->getOperands())
        if (auto id = valueIds.find(operand); id != valueIds.end())
          row.operands.push_back(id->second);
    // Body 1 is the entry's, whose arguments are never noise.
    row.isFolded = (row.op || row.body != 1) && shouldFold(row, outline.values);
  }
  numFinishedRows = outline.rows.size();
  valueIds.clear();
}

void OutlineBuilder::build() {
  outline.bodies.emplace_back();
  ModuleOp module = outline.view.program.getModule();
  if (!module)
    return;

  DenseSet<Operation *> walked;
  if (const ShapeAnalysis *analysis = outline.view.analysis) {
    addOp(0, analysis->getEntry(), analysis->getFrames().front());
    finishFunction();
    for (const Frame *frame : analysis->getFrames())
      walked.insert(frame->function);
  }
  // Filling a callee may add more of them.
  for (unsigned body = 0; body < outline.bodies.size(); ++body) {
    if (!outline.bodies[body].isCallee)
      continue;
    fillBody(body);
    finishFunction();
  }
  for (Operation &op : module.getBodyRegion().getOps()) {
    if (walked.contains(&op))
      continue;
    addOp(0, &op, nullptr);
    finishFunction();
  }
}

Outline::Outline(const View &view) : view(view) {
  OutlineBuilder(*this).build();
}

//===----------------------------------------------------------------------===//
// Queries
//===----------------------------------------------------------------------===//

ArrayRef<unsigned> Outline::getRowsAt(Location location) const {
  if (rowsAt.empty())
    for (auto [id, row] : llvm::enumerate(rows))
      rowsAt[row.location].push_back(id);
  auto found = rowsAt.find(location);
  return found == rowsAt.end() ? ArrayRef<unsigned>() : found->second;
}

std::optional<unsigned> Outline::findRow(const Message &message) const {
  ArrayRef<unsigned> candidates = getRowsAt(message.location);
  if (candidates.empty())
    return std::nullopt;
  // Ops may share a location. An error ends the walk, so it is in the latest
  // walk of its function, at the first op that was left without a result.
  auto rank = [&](unsigned id) {
    const Row &row = rows[id];
    const Frame *frame = bodies[row.body].frame;
    return std::tuple(
        StringRef(message.text).contains(("'" + row.getName() + "'").str()),
        frame ? frame->number : 0,
        message.severity == DiagnosticSeverity::Error && row.numResults > 0 &&
            !values[row.firstResult].info);
  };
  return *std::ranges::max_element(candidates, {}, rank);
}

static SmallVector<sym::Symbol, 4> getHeldSymbols(const Datum &datum) {
  SmallVector<sym::Symbol, 4> symbols;
  if (datum.info)
    for (auto formulas : {datum.info->shape, datum.info->contents})
      for (sym::Expr formula : formulas.value_or(rules::ShapeRef()))
        symbols.append(getSpeltSymbols(formula));
  return symbols;
}

const Outline::Walks &Outline::getWalks(Operation *op) const {
  constexpr size_t kMaxPerSymbol = 16;
  if (walks.empty())
    for (auto [id, row] : llvm::enumerate(rows))
      walks[row.op].all.push_back(id);
  Walks &found = walks[op];
  if (found.all.size() < 2 || std::exchange(found.isIndexed, true))
    return found;
  for (unsigned id : found.all)
    for (unsigned operand : rows[id].operands)
      for (sym::Symbol symbol : getHeldSymbols(values[operand]))
        if (auto &list = found.bySymbol[symbol.getIndex()];
            list.size() < kMaxPerSymbol && !llvm::is_contained(list, id))
          list.push_back(id);
  return found;
}

std::optional<unsigned> Outline::findRow(const Requirement &requirement) const {
  const Walks &candidates = getWalks(requirement.op);
  if (candidates.all.empty())
    return std::nullopt;
  // Of several walks of the op, the first whose operands hold the most of the
  // condition's symbols.
  std::map<unsigned, unsigned> counts = {{candidates.all.front(), 0}};
  for (sym::Symbol symbol : getSpeltSymbols(requirement.condition))
    for (unsigned id : candidates.bySymbol.lookup(symbol.getIndex()))
      ++counts[id];
  return llvm::max_element(counts, llvm::less_second())->first;
}

rules::Shape Outline::present(rules::ShapeRef formulas,
                              const Datum &datum) const {
  if (auto argument = dyn_cast<BlockArgument>(datum.value);
      argument && argument.getOwner() == &view.analysis->getEntry().front())
    return rules::Shape(formulas);
  return llvm::map_to_vector<6>(formulas, [&](sym::Expr formula) {
    return view.analysis->getFacts().simplify(formula);
  });
}
