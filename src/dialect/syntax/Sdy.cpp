//===- Sdy.cpp - The syntax of sdy's attributes and ops -------------------===//
//
// Sdy.td shows how each attribute is written.
//
//===----------------------------------------------------------------------===//

#include "dialect/syntax/Sdy.h"
#include "dialect/syntax/Fields.h"

#include "mlir/IR/DialectImplementation.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace shapewright;
using namespace shapewright::sdy;
using Delimiter = AsmParser::Delimiter;

#define GET_ATTRDEF_CLASSES
#include "shapewright/dialect/SdyAttrs.cpp.inc"

void SdyDialect::addAllAttributes() {
  addAttributes<
#define GET_ATTRDEF_LIST
#include "shapewright/dialect/SdyAttrs.cpp.inc"
      >();
}

Attribute SdyDialect::parseAttribute(DialectAsmParser &parser,
                                     Type type) const {
  if (succeeded(parser.parseOptionalKeyword("op_sharding_rule")))
    return OpShardingRuleAttr::get(getContext(), parser.getFullSymbolSpec());
  StringRef mnemonic;
  Attribute attr;
  if (!generatedAttributeParser(parser, &mnemonic, type, attr).has_value())
    parser.emitError(parser.getNameLoc(), "sdy has no attribute '")
        << mnemonic << "'";
  return attr;
}

void SdyDialect::printAttribute(Attribute attr,
                                DialectAsmPrinter &printer) const {
  if (auto rule = dyn_cast<OpShardingRuleAttr>(attr))
    printer << rule.getText();
  else
    (void)generatedAttributePrinter(attr, printer);
}

//===----------------------------------------------------------------------===//
// Lists
//===----------------------------------------------------------------------===//

template <typename Item>
static ParseResult parseItem(AsmParser &parser, SmallVectorImpl<Item> &items) {
  Attribute item = Item::parse(parser, {});
  if (item)
    items.push_back(cast<Item>(item));
  return success(item != nullptr);
}

template <typename Item>
static ParseResult parseList(AsmParser &parser, Delimiter delimiter,
                             SmallVectorImpl<Item> &items) {
  return parser.parseCommaSeparatedList(
      delimiter, [&] { return parseItem(parser, items); });
}

template <typename Item>
static void printList(AsmPrinter &printer, StringRef opening,
                      ArrayRef<Item> items, StringRef closing) {
  printer << opening;
  llvm::interleaveComma(items, printer,
                        [&](Item item) { item.print(printer); });
  printer << closing;
}

/// An attribute that is nothing but a list.
template <typename Attr, typename Item>
static Attr parseListAttr(AsmParser &parser, Delimiter delimiter) {
  SmallVector<Item> items;
  if (parseList(parser, delimiter, items))
    return {};
  return Attr::get(parser.getContext(), items);
}

Attribute ManualAxesAttr::parse(AsmParser &parser, Type) {
  return parseListAttr<ManualAxesAttr, AxisRefAttr>(parser, Delimiter::Braces);
}

void ManualAxesAttr::print(AsmPrinter &printer) const {
  printList(printer, "{", getValue(), "}");
}

Attribute AxisRefListAttr::parse(AsmParser &parser, Type) {
  return parseListAttr<AxisRefListAttr, AxisRefAttr>(parser, Delimiter::Braces);
}

void AxisRefListAttr::print(AsmPrinter &printer) const {
  printList(printer, "{", getValue(), "}");
}

Attribute ListOfAxisRefListsAttr::parse(AsmParser &parser, Type) {
  return parseListAttr<ListOfAxisRefListsAttr, AxisRefListAttr>(
      parser, Delimiter::Square);
}

void ListOfAxisRefListsAttr::print(AsmPrinter &printer) const {
  printList(printer, "[", getValue(), "]");
}

Attribute AllToAllParamListAttr::parse(AsmParser &parser, Type) {
  return parseListAttr<AllToAllParamListAttr, AllToAllParamAttr>(
      parser, Delimiter::Square);
}

void AllToAllParamListAttr::print(AsmPrinter &printer) const {
  printList(printer, "[", getValue(), "]");
}

Attribute TensorShardingPerValueAttr::parse(AsmParser &parser, Type) {
  TensorShardingPerValueAttr shardings;
  if (parser.parseLess() || parseShardings(parser, shardings) ||
      parser.parseGreater())
    return {};
  return shardings;
}

void TensorShardingPerValueAttr::print(AsmPrinter &printer) const {
  printList(printer, "<[", getShardings(), "]>");
}

//===----------------------------------------------------------------------===//
// Meshes
//===----------------------------------------------------------------------===//

static ParseResult parseAxisSize(AsmParser &parser, int64_t &size) {
  SMLoc loc = parser.getCurrentLocation();
  if (parser.parseInteger(size))
    return failure();
  if (size <= 0)
    return parser.emitError(loc, "the size of a mesh axis must be positive");
  return success();
}

Attribute MeshAxisAttr::parse(AsmParser &parser, Type) {
  std::string name;
  int64_t size = 0;
  if (parser.parseString(&name) || parser.parseEqual() ||
      parseAxisSize(parser, size))
    return {};
  return get(parser.getContext(), name, size);
}

void MeshAxisAttr::print(AsmPrinter &printer) const {
  printer.printString(getName());
  printer << '=' << getSize();
}

Attribute MeshAttr::parse(AsmParser &parser, Type) {
  SmallVector<MeshAxisAttr> axes;
  SmallVector<int64_t> deviceIds;
  if (parser.parseLess() || parseList(parser, Delimiter::Square, axes) ||
      (succeeded(parser.parseOptionalComma()) &&
       (parser.parseKeyword("device_ids") || parser.parseEqual() ||
        parseIntegers(parser, deviceIds))) ||
      parser.parseGreater())
    return {};
  return get(parser.getContext(), axes, deviceIds);
}

void MeshAttr::print(AsmPrinter &printer) const {
  printList(printer, "<[", getAxes(), "]");
  if (!getDeviceIds().empty()) {
    printer << ", device_ids=";
    printIntegers(printer, getDeviceIds());
  }
  printer << '>';
}

Attribute AxisRefAttr::parse(AsmParser &parser, Type) {
  std::string name;
  int64_t preSize = 0, size = 0;
  if (parser.parseString(&name) ||
      (succeeded(parser.parseOptionalColon()) &&
       (parser.parseLParen() || parseAxisSize(parser, preSize) ||
        parser.parseRParen() || parseAxisSize(parser, size))))
    return {};
  return get(parser.getContext(), name, preSize, size);
}

void AxisRefAttr::print(AsmPrinter &printer) const {
  printer.printString(getName());
  if (getSize() != 0)
    printer << ":(" << getPreSize() << ')' << getSize();
}

//===----------------------------------------------------------------------===//
// Shardings
//===----------------------------------------------------------------------===//

Attribute DimensionShardingAttr::parse(AsmParser &parser, Type) {
  SmallVector<AxisRefAttr> axes;
  bool isClosed = true;
  auto parseEntry = [&]() -> ParseResult {
    if (!isClosed)
      return parser.emitError(parser.getCurrentLocation(), "'?' must be last");
    isClosed = failed(parser.parseOptionalQuestion());
    return isClosed ? parseItem(parser, axes) : ParseResult(success());
  };
  if (parser.parseCommaSeparatedList(Delimiter::Braces, parseEntry))
    return {};

  SMLoc loc = parser.getCurrentLocation();
  std::optional<int64_t> priority;
  StringRef word;
  if (succeeded(parser.parseOptionalKeyword(&word)) &&
      (!word.consume_front("p") || word.getAsInteger(10, priority.emplace()))) {
    parser.emitError(loc, "expected a priority such as p0");
    return {};
  }
  return get(parser.getContext(), axes, isClosed, priority);
}

void DimensionShardingAttr::print(AsmPrinter &printer) const {
  StringRef open = getAxes().empty() ? "?}" : ", ?}";
  printList(printer, "{", getAxes(), getIsClosed() ? "}" : open);
  if (std::optional<int64_t> priority = getPriority())
    printer << 'p' << *priority;
}

/// `@name` or `mesh<...>`
static Attribute parseMeshOrName(AsmParser &parser) {
  if (succeeded(parser.parseOptionalKeyword("mesh")))
    return MeshAttr::parse(parser, {});
  StringAttr name;
  if (parser.parseSymbolName(name))
    return {};
  return FlatSymbolRefAttr::get(name);
}

Attribute TensorShardingAttr::parse(AsmParser &parser, Type) {
  if (parser.parseLess())
    return {};
  Attribute mesh = parseMeshOrName(parser);
  SmallVector<DimensionShardingAttr> axes;
  if (!mesh || parser.parseComma() ||
      parseList(parser, Delimiter::Square, axes))
    return {};
  SmallVector<AxisRefAttr> others[2];
  auto parseValue = [&](size_t field) {
    return parseList(parser, Delimiter::Braces, others[field]);
  };
  if (succeeded(parser.parseOptionalComma())
          ? parseFields(parser, {"replicated", "unreduced"}, parseValue)
          : parser.parseGreater())
    return {};
  return get(parser.getContext(), mesh, axes, others[0], others[1]);
}

void TensorShardingAttr::print(AsmPrinter &printer) const {
  if (auto mesh = dyn_cast<MeshAttr>(getMeshOrRef())) {
    printer << "<mesh";
    mesh.print(printer);
  } else {
    printer << '<' << getMeshOrRef();
  }
  printList(printer, ", [", getDimShardings(), "]");
  if (!getReplicatedAxes().empty())
    printList(printer, ", replicated={", getReplicatedAxes(), "}");
  if (!getUnreducedAxes().empty())
    printList(printer, ", unreduced={", getUnreducedAxes(), "}");
  printer << '>';
}

Attribute AllToAllParamAttr::parse(AsmParser &parser, Type) {
  SmallVector<AxisRefAttr> axes;
  int64_t source = 0, target = 0;
  if (parseList(parser, Delimiter::Braces, axes) || parser.parseColon() ||
      parser.parseInteger(source) || parser.parseArrow() ||
      parser.parseInteger(target))
    return {};
  return get(parser.getContext(), axes, source, target);
}

void AllToAllParamAttr::print(AsmPrinter &printer) const {
  printList(printer, "{", getAxes(), "}: ");
  printer << getSrcDim() << "->" << getTgtDim();
}

//===----------------------------------------------------------------------===//
// Ops
//===----------------------------------------------------------------------===//

ParseResult sdy::parseShardings(AsmParser &parser,
                                TensorShardingPerValueAttr &shardings) {
  shardings = parseListAttr<TensorShardingPerValueAttr, TensorShardingAttr>(
      parser, Delimiter::Square);
  return success(shardings != nullptr);
}

void sdy::printShardings(AsmPrinter &printer, Operation *,
                         TensorShardingPerValueAttr shardings) {
  printList(printer, "[", shardings.getShardings(), "]");
}

ParseResult sdy::parseBody(OpAsmParser &parser, Region &body) {
  SmallVector<OpAsmParser::Argument> arguments;
  return failure(parser.parseArgumentList(arguments, Delimiter::Paren,
                                          /*allowType=*/true) ||
                 parser.parseRegion(body, arguments,
                                    /*enableNameShadowing=*/true));
}

void sdy::printBody(OpAsmPrinter &printer, Operation *, Region &body) {
  printer << '(';
  llvm::interleaveComma(
      body.getArguments(), printer,
      [&](BlockArgument argument) { printer.printRegionArgument(argument); });
  printer << ") ";
  printer.printRegion(body, /*printEntryBlockArgs=*/false);
}

ParseResult ConstantOp::parse(OpAsmParser &parser, OperationState &result) {
  return parseConstant(parser, result,
                       result.getOrAddProperties<Properties>().value);
}

OpPrinter SdyDialect::getOperationPrinter(Operation *op) const {
  auto constant = dyn_cast<ConstantOp>(op);
  return constant ? getConstantPrinter(constant) : nullptr;
}
