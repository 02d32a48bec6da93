//===- Chlo.cpp - The hand-written parts of CHLO's syntax -----------------===//

#include "shapewright/dialect/Chlo.h"
#include "dialect/syntax/Common.h"
#include "dialect/syntax/Fields.h"

using namespace mlir;
using namespace shapewright;
using namespace shapewright::chlo;

static constexpr StringLiteral kRaggedDotFields[] = {
    "lhs_batching_dimensions",    "rhs_batching_dimensions",
    "lhs_contracting_dimensions", "rhs_contracting_dimensions",
    "lhs_ragged_dimensions",      "rhs_group_dimensions"};
static constexpr Record kRaggedDot{kRaggedDotFields};

Attribute RaggedDotDimensionNumbersAttr::parse(AsmParser &parser, Type) {
  auto fields = kRaggedDot.parse(parser);
  if (failed(fields))
    return {};
  ArrayRef<Record::List> f = *fields;
  return get(parser.getContext(), f[0], f[1], f[2], f[3], f[4], f[5]);
}

void RaggedDotDimensionNumbersAttr::print(AsmPrinter &printer) const {
  kRaggedDot.print(
      printer, {getLhsBatchingDimensions(), getRhsBatchingDimensions(),
                getLhsContractingDimensions(), getRhsContractingDimensions(),
                getLhsRaggedDimensions(), getRhsGroupDimensions()});
}

ParseResult ConstantOp::parse(OpAsmParser &parser, OperationState &result) {
  return parseConstant(parser, result,
                       result.getOrAddProperties<Properties>().value);
}

// chlo.scan(%x) inits (%zero) dimension=0 attributes {...} {...} : ...
//
// The last results are the carries, one for each initial value.
ParseResult ScanOp::parse(OpAsmParser &parser, OperationState &result) {
  auto &properties = result.getOrAddProperties<Properties>();
  Operands operands, inits;
  if (parser.parseOperandList(operands, AsmParser::Delimiter::Paren) ||
      parser.parseKeyword("inits") ||
      parser.parseOperandList(inits, AsmParser::Delimiter::Paren) ||
      parser.parseKeyword("dimension") || parser.parseEqual() ||
      parser.parseAttribute(properties.dimension,
                            parser.getBuilder().getI64Type()) ||
      parseAttributes(parser, result, /*keyword=*/true) ||
      parser.parseRegion(*result.addRegion()))
    return failure();
  auto numInputs = static_cast<int32_t>(operands.size());
  auto numCarries = static_cast<int32_t>(inits.size());
  operands.append(inits);
  if (parseSignature(parser, result, operands))
    return failure();
  auto numResults = static_cast<int32_t>(result.types.size());
  if (numResults < numCarries)
    return parser.emitError(parser.getNameLoc(),
                            "needs a result for each initial value");
  properties.operandSegmentSizes = {numInputs, numCarries};
  properties.resultSegmentSizes = {numResults - numCarries, numCarries};
  return success();
}

static void printScan(Operation *op, OpAsmPrinter &printer) {
  auto scan = cast<ScanOp>(op);
  printer << '(' << scan.getInputs() << ") inits (" << scan.getInits()
          << ") dimension=" << scan.getDimension();
  printer.printOptionalAttrDictWithKeyword(
      op->getAttrs(),
      {"dimension", "operandSegmentSizes", "resultSegmentSizes"});
  printer << ' ';
  printer.printRegion(scan.getBody());
  printSignature(printer, op);
}

OpPrinter ChloDialect::getOperationPrinter(Operation *op) const {
  if (auto constant = dyn_cast<ConstantOp>(op))
    return getConstantPrinter(constant);
  auto scan = dyn_cast<ScanOp>(op);
  if (scan && scan.getInits().size() == scan.getCarries().size())
    return printScan;
  return nullptr;
}
