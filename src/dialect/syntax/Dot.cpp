//===- Dot.cpp - The syntax of products -----------------------------------===//
//
//   stablehlo.dot_general %a, %b, batching_dims = [0] x [0],
//       contracting_dims = [2] x [1], precision = [DEFAULT, DEFAULT],
//       algorithm = <...> : (A, B) -> C
//
//===----------------------------------------------------------------------===//

#include "dialect/syntax/Fields.h"
#include "dialect/syntax/Stablehlo.h"

using namespace mlir;
using namespace shapewright;
using namespace shapewright::stablehlo;

static ParseResult parseFactors(OpAsmParser &parser, Operands &operands) {
  operands.resize(2);
  return failure(parser.parseOperand(operands[0]) || parser.parseComma() ||
                 parser.parseOperand(operands[1]));
}

/// `= [0] x [1]`
static ParseResult parseAxisPairs(AsmParser &parser,
                                  SmallVectorImpl<int64_t> &lhs,
                                  SmallVectorImpl<int64_t> &rhs) {
  return failure(parser.parseEqual() || parseIntegers(parser, lhs) ||
                 parser.parseKeyword("x") || parseIntegers(parser, rhs));
}

static void printAxisPairs(AsmPrinter &printer, StringRef name,
                           ArrayRef<int64_t> lhs, ArrayRef<int64_t> rhs) {
  printer << ", " << name << " = ";
  printIntegers(printer, lhs);
  printer << " x ";
  printIntegers(printer, rhs);
}

static ParseResult parseAxes(AsmParser &parser, DotDimensionNumbersAttr &attr) {
  SmallVector<int64_t, 4> lhsBatch, rhsBatch, lhsContracted, rhsContracted;
  if (succeeded(parser.parseOptionalKeyword("batching_dims")) &&
      (parseAxisPairs(parser, lhsBatch, rhsBatch) || parser.parseComma()))
    return failure();
  if (parser.parseKeyword("contracting_dims") ||
      parseAxisPairs(parser, lhsContracted, rhsContracted))
    return failure();
  attr = DotDimensionNumbersAttr::get(parser.getContext(), lhsBatch, rhsBatch,
                                      lhsContracted, rhsContracted);
  return success();
}

/// `= [DEFAULT, HIGH]`
static ParseResult parsePrecisions(AsmParser &parser, ArrayAttr &attr) {
  SmallVector<Attribute, 2> precisions;
  auto parsePrecision = [&] {
    return success(precisions.emplace_back(PrecisionAttr::parse(parser, {})) !=
                   nullptr);
  };
  if (parser.parseEqual() || parser.parseCommaSeparatedList(
                                 AsmParser::Delimiter::Square, parsePrecision))
    return failure();
  attr = ArrayAttr::get(parser.getContext(), precisions);
  return success();
}

static void printPrecisions(AsmPrinter &printer, ArrayAttr precisions) {
  if (!precisions)
    return;
  printer << ", precision = [";
  llvm::interleaveComma(precisions.getAsRange<PrecisionAttr>(), printer,
                        [&](PrecisionAttr precision) {
                          printer << stringifyPrecision(precision.getValue());
                        });
  printer << ']';
}

ParseResult DotOp::parse(OpAsmParser &parser, OperationState &result) {
  auto &properties = result.getOrAddProperties<Properties>();
  Operands operands;
  if (parseFactors(parser, operands))
    return failure();
  if (succeeded(parser.parseOptionalComma()) &&
      (parser.parseKeyword("precision") ||
       parsePrecisions(parser, properties.precision_config)))
    return failure();
  return failure(parseAttributes(parser, result) ||
                 parseSignature(parser, result, operands));
}

void DotOp::print(OpAsmPrinter &printer) {
  printer << ' ' << getOperands();
  printPrecisions(printer, getPrecisionConfigAttr());
  printDiscardableAttributes(printer, *this);
  printSignature(printer, *this);
}

ParseResult DotGeneralOp::parse(OpAsmParser &parser, OperationState &result) {
  auto &properties = result.getOrAddProperties<Properties>();
  Operands operands;
  if (parseFactors(parser, operands) || parser.parseComma() ||
      parseAxes(parser, properties.dot_dimension_numbers))
    return failure();
  bool hasMore = succeeded(parser.parseOptionalComma());
  if (hasMore && succeeded(parser.parseOptionalKeyword("precision"))) {
    if (parsePrecisions(parser, properties.precision_config))
      return failure();
    hasMore = succeeded(parser.parseOptionalComma());
  }
  if (hasMore &&
      (parser.parseKeyword("algorithm") || parser.parseEqual() ||
       parser.parseCustomAttributeWithFallback(properties.algorithm)))
    return failure();
  return failure(parseAttributes(parser, result) ||
                 parseSignature(parser, result, operands));
}

void DotGeneralOp::print(OpAsmPrinter &printer) {
  printer << ' ' << getOperands();
  DotDimensionNumbersAttr axes = getDotDimensionNumbers();
  if (!axes.getLhsBatchingDimensions().empty() ||
      !axes.getRhsBatchingDimensions().empty())
    printAxisPairs(printer, "batching_dims", axes.getLhsBatchingDimensions(),
                   axes.getRhsBatchingDimensions());
  printAxisPairs(printer, "contracting_dims",
                 axes.getLhsContractingDimensions(),
                 axes.getRhsContractingDimensions());
  printPrecisions(printer, getPrecisionConfigAttr());
  if (DotAlgorithmAttr algorithm = getAlgorithmAttr()) {
    printer << ", algorithm = ";
    algorithm.print(printer);
  }
  printDiscardableAttributes(printer, *this);
  printSignature(printer, *this);
}
