//===- Tables.cpp - What the rows of a page share -------------------------===//

#include "report/view/Tables.h"

#include "mlir/IR/AsmState.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/Support/DebugStringHelper.h"

using namespace mlir;
using namespace shapewright;
using namespace shapewright::view;
namespace json = llvm::json;
using sym::Expr;

/// In bytes: of any string, and of one attribute.
static constexpr size_t kMaxString = 4000, kMaxAttribute = 600;
/// A constant with more elements is elided.
static constexpr int64_t kMaxElements = 16;

unsigned Table::add(const json::Value &item) {
  SmallString<128> text;
  llvm::raw_svector_ostream(text) << item;
  auto [entry, isNew] = ids.try_emplace(text, items.size());
  if (isNew)
    items.push_back(entry->first());
  return entry->second;
}

void Table::write(json::OStream &out, StringRef key) const {
  out.attributeArray(key, [&] {
    for (StringRef item : items)
      out.rawValue(item);
  });
}

Tables::Tables(const Outline &outline) : outline(outline) {
  if (!outline.view.analysis)
    return;
  // Oldest first, so that a long chain of definitions needs no deep recursion.
  sym::Context &context = outline.view.analysis->getFacts().getContext();
  for (unsigned index = 0; index < context.getNumSymbols(); ++index)
    if (context.getSymbol(index).getKind() == sym::SymbolKind::Derived)
      addNode(Expr(context.getSymbol(index)));
}

unsigned Tables::addString(StringRef text) {
  auto [entry, isNew] = stringIds.try_emplace(text);
  if (isNew)
    entry->second = strings.add(abridge(text, kMaxString));
  return entry->second;
}

unsigned Tables::addAttributes(Operation *op) {
  DictionaryAttr attributes = op->getAttrDictionary();
  auto [entry, isNew] = printed.try_emplace(attributes.getAsOpaquePointer());
  if (!isNew)
    return entry->second;
  AsmState state(op->getContext(),
                 OpPrintingFlags().elideLargeElementsAttrs(kMaxElements));
  std::string lines;
  for (NamedAttribute attribute : attributes) {
    std::string line = attribute.getName().str() + " = ";
    llvm::raw_string_ostream os(line);
    attribute.getValue().print(os, state, /*elideType=*/true);
    lines += abridge(line, kMaxAttribute) + "\n";
  }
  return entry->second = addString(StringRef(lines).rtrim());
}

//===----------------------------------------------------------------------===//
// Types
//===----------------------------------------------------------------------===//

/// As NumPy would store it, so at least 1. It is 0 if that is not known.
static uint64_t getNumBytes(Type element) {
  if (auto complex = dyn_cast<ComplexType>(element))
    return 2 * getNumBytes(complex.getElementType());
  if (element.isIntOrFloat())
    return llvm::PowerOf2Ceil(
        llvm::divideCeil(element.getIntOrFloatBitWidth(), 8));
  return element.isIndex() ? 8 : 0;
}

json::Array Tables::addFormulas(rules::ShapeRef shown, const Datum &datum) {
  json::Array ids;
  for (Expr formula : outline.present(shown, datum))
    ids.push_back(addFormula(formula));
  return ids;
}

json::Value Tables::addShape(Type declared, const ValueInfo *info,
                             const Datum &datum) {
  auto shaped = dyn_cast<ShapedType>(declared);
  if (!shaped)
    return nullptr;
  if (info && info->shape)
    return addFormulas(*info->shape, datum);
  if (!shaped.hasRank())
    return "unranked";
  json::Array ids;
  for (int64_t size : shaped.getShape())
    ids.push_back(ShapedType::isStatic(size) ? addFormula(Expr(size))
                                             : nodes.add({"unknown"}));
  return ids;
}

unsigned Tables::addType(Type declared, const ValueInfo *info,
                         const Datum &datum) {
  json::Array members, contents;
  if (auto tuple = dyn_cast<TupleType>(declared))
    for (auto [index, member] : llvm::enumerate(tuple.getTypes()))
      members.push_back(addType(
          member,
          info && index < info->members.size() ? info->members[index] : nullptr,
          datum));
  if (info && info->contents && info->provenance < Provenance::Data)
    contents = addFormulas(*info->contents, datum);

  Type element = getElementTypeOrSelf(declared);
  auto [name, isNew] = printed.try_emplace(element.getAsOpaquePointer());
  if (isNew)
    name->second = addString(debugString(element));
  return types.add({name->second, getNumBytes(element),
                    addShape(declared, info, datum), std::move(contents),
                    std::move(members), info != nullptr});
}

unsigned Tables::addType(const Datum &datum) {
  return addType(datum.value.getType(), datum.info, datum);
}

//===----------------------------------------------------------------------===//
// Formulas
//===----------------------------------------------------------------------===//

/// The operation's name in page/sizes.js.
static StringRef getOperation(sym::Spelling::Kind kind) {
  using enum sym::Spelling::Kind;
  static constexpr std::pair<sym::Spelling::Kind, const char *> names[] = {
      {Add, "+"},       {Sub, "-"},      {Mul, "*"},   {FloorDiv, "//"},
      {Mod, "%"},       {Min, "min"},    {Max, "max"}, {Select, "if"},
      {Eq, "=="},       {Ne, "!="},      {Lt, "<"},    {Le, "<="},
      {Gt, ">"},        {Ge, ">="},      {And, "and"}, {Or, "or"},
      {Always, "true"}, {Never, "false"}};
  return llvm::find_if(names, [&](auto name) { return name.first == kind; })
      ->second;
}

unsigned Tables::addNode(const sym::Spelling &spelling) {
  json::Array node{getOperation(spelling.kind)};
  for (const auto &operand : spelling.operands)
    node.push_back(
        std::visit([&](auto formula) { return addNode(formula); }, operand));
  return nodes.add(std::move(node));
}

unsigned Tables::addNode(sym::Cond cond) { return addNode(spell(cond)); }

unsigned Tables::addNode(Expr expr) {
  if (auto known = nodeIds.find(expr); known != nodeIds.end())
    return known->second;
  unsigned id = 0;
  if (!expr.isDefined()) {
    id = nodes.add({"unknown"});
  } else if (std::optional<int64_t> constant = expr.getConstant()) {
    // A JavaScript number has only 53 bits.
    id = nodes.add({"constant", std::to_string(*constant)});
  } else if (std::optional<sym::Symbol> symbol = expr.getSymbol()) {
    json::Array node{"symbol", symbol->getIndex()};
    if (symbol->getKind() == sym::SymbolKind::Derived)
      node.push_back(addFormula(symbol->getDefinition()));
    id = nodes.add(std::move(node));
    symbols.push_back(*symbol);
  } else {
    id = addNode(spell(expr));
  }
  return nodeIds[expr] = id;
}

unsigned Tables::addFormula(std::variant<Expr, sym::Cond> formula) {
  return std::visit(
      [&](auto chosen) {
        unsigned id = addNode(chosen);
        if (!spellings.contains(id))
          spellings[id] = abridge(chosen.str(), kMaxString);
        return id;
      },
      formula);
}

std::vector<sym::Symbol> Tables::getSymbols() const {
  std::vector<sym::Symbol> sorted = symbols;
  std::ranges::sort(sorted, {}, &sym::Symbol::getIndex);
  return sorted;
}

void Tables::write(json::OStream &out) const {
  strings.write(out, "strings");
  types.write(out, "types");
  nodes.write(out, "formulas");
  out.attributeArray("spellings", [&] {
    for (const auto &[id, text] : spellings)
      out.value({id, text});
  });
}
