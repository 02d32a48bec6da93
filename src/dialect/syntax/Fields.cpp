//===- Fields.cpp - Lists and records of integers -------------------------===//

#include "dialect/syntax/Fields.h"

#include "mlir/IR/BuiltinTypes.h"
#include "llvm/ADT/SmallBitVector.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace shapewright;
using Delimiter = AsmParser::Delimiter;

ParseResult shapewright::parseIntegers(AsmParser &parser,
                                       SmallVectorImpl<int64_t> &values) {
  return parser.parseCommaSeparatedList(Delimiter::Square, [&] {
    return parser.parseInteger(values.emplace_back());
  });
}

void shapewright::printIntegers(AsmPrinter &printer, ArrayRef<int64_t> values) {
  raw_ostream &os = printer.getStream();
  os << '[';
  llvm::interleaveComma(values, os);
  os << ']';
}

ParseResult shapewright::parseBounds(AsmParser &parser, Delimiter delimiter,
                                     SmallVectorImpl<int64_t> &bounds) {
  return parser.parseCommaSeparatedList(delimiter, [&]() -> ParseResult {
    int64_t &bound = bounds.emplace_back(ShapedType::kDynamic);
    if (succeeded(parser.parseOptionalQuestion()))
      return success();
    SMLoc loc = parser.getCurrentLocation();
    if (parser.parseInteger(bound))
      return failure();
    if (bound < 0)
      return parser.emitError(loc, "a bound cannot be negative");
    return success();
  });
}

void shapewright::printBounds(AsmPrinter &printer, ArrayRef<int64_t> bounds) {
  llvm::interleaveComma(bounds, printer, [&](int64_t bound) {
    if (ShapedType::isDynamic(bound))
      printer << '?';
    else
      printer << bound;
  });
}

ParseResult
shapewright::parseFields(AsmParser &parser, ArrayRef<StringLiteral> names,
                         function_ref<ParseResult(size_t)> parseValue,
                         Delimiter delimiter) {
  llvm::SmallBitVector seen(names.size());
  do {
    SMLoc loc = parser.getCurrentLocation();
    StringRef name;
    if (parser.parseOptionalKeyword(&name))
      break;
    size_t position = llvm::find(names, name) - names.begin();
    if (position == names.size())
      return parser.emitError(loc, "'")
             << name << "' is none of " << llvm::join(names, ", ");
    if (seen.test(position))
      return parser.emitError(loc, "'") << name << "' is given twice";
    seen.set(position);
    if (parser.parseEqual() || parseValue(position))
      return failure();
  } while (succeeded(parser.parseOptionalComma()));
  return delimiter == Delimiter::Braces ? parser.parseRBrace()
                                        : parser.parseGreater();
}

FailureOr<SmallVector<Record::List, 6>>
Record::parseBody(AsmParser &parser) const {
  SmallVector<List, 6> values(names.size());
  for (size_t scalar : scalars)
    values[scalar].push_back(0);
  auto parseValue = [&](size_t field) {
    return llvm::is_contained(scalars, field)
               ? parser.parseInteger(values[field].front())
               : parseIntegers(parser, values[field]);
  };
  if (parseFields(parser, names, parseValue))
    return failure();
  return values;
}

FailureOr<SmallVector<Record::List, 6>> Record::parse(AsmParser &parser) const {
  if (parser.parseLess())
    return failure();
  return parseBody(parser);
}

void Record::print(AsmPrinter &printer, ArrayRef<ArrayRef<int64_t>> values,
                   StringRef opening) const {
  printer << opening;
  llvm::ListSeparator comma;
  for (auto [field, name, value] : llvm::enumerate(names, values)) {
    bool isScalar = llvm::is_contained(scalars, field);
    if (!printsAll && (isScalar ? value.front() == 0 : value.empty()))
      continue;
    printer << StringRef(comma) << name << " = ";
    if (isScalar)
      printer << value.front();
    else
      printIntegers(printer, value);
  }
  printer << '>';
}
