//===- Stablehlo.cpp - The syntax of StableHLO's smaller ops --------------===//

#include "dialect/syntax/Stablehlo.h"

using namespace mlir;
using namespace shapewright;
using namespace shapewright::stablehlo;

//===----------------------------------------------------------------------===//
// Directives
//===----------------------------------------------------------------------===//

ParseResult stablehlo::parseCallTarget(OpAsmParser &parser, StringAttr &name) {
  return parser.parseSymbolName(name);
}

void stablehlo::printCallTarget(OpAsmPrinter &printer, Operation *,
                                StringAttr name) {
  if (name.empty())
    printer << "@\"\"";
  else
    printer.printSymbolName(name);
}

/// Null unless the type is a ranked tensor of complex numbers.
static Type getPartType(Type type) {
  auto tensor = dyn_cast<RankedTensorType>(type);
  auto complex =
      tensor ? dyn_cast<ComplexType>(tensor.getElementType()) : nullptr;
  return complex ? tensor.clone(complex.getElementType()) : nullptr;
}

ParseResult stablehlo::parseComplexTypes(OpAsmParser &parser, Type &lhs,
                                         Type &rhs, Type &result) {
  SMLoc loc = parser.getCurrentLocation();
  std::array<Type, 3> types;
  auto expand = [&](Type type) -> ParseResult {
    Type part = getPartType(type);
    if (!part)
      return parser.emitError(
          loc, "needs a signature, or a ranked tensor of complex numbers");
    types = {part, part, type};
    return success();
  };
  ParseResult parsed = parseShortSignature(parser, types, expand);
  std::tie(lhs, rhs, result) = std::tuple_cat(types);
  return parsed;
}

void stablehlo::printComplexTypes(OpAsmPrinter &printer, Operation *op,
                                  Type lhs, Type rhs, Type result) {
  if (lhs == rhs && lhs == getPartType(result))
    printer << result;
  else
    printer.printFunctionalType(op);
}

ParseResult stablehlo::parseLeadingOperands(
    OpAsmParser &parser,
    SmallVectorImpl<OpAsmParser::UnresolvedOperand> &operands) {
  while (true) {
    OpAsmParser::UnresolvedOperand operand;
    OptionalParseResult parsed = parser.parseOptionalOperand(operand);
    if (!parsed.has_value())
      return success();
    if (failed(*parsed) || parser.parseComma())
      return failure();
    operands.push_back(operand);
  }
}

void stablehlo::printLeadingOperands(OpAsmPrinter &printer, Operation *,
                                     OperandRange operands) {
  if (!operands.empty())
    printer << operands << ',';
}

ParseResult stablehlo::parseSelectTypes(OpAsmParser &parser, Type &pred,
                                        Type &onTrue, Type &onFalse,
                                        Type &result) {
  std::array<Type, 4> types;
  auto expand = [&](Type first) {
    Type second;
    if (parser.parseComma() || parser.parseType(second))
      return failure();
    types = {first, second, second, second};
    return success();
  };
  ParseResult parsed = parseShortSignature(parser, types, expand);
  std::tie(pred, onTrue, onFalse, result) = std::tuple_cat(types);
  return parsed;
}

void stablehlo::printSelectTypes(OpAsmPrinter &printer, Operation *op,
                                 Type pred, Type onTrue, Type onFalse,
                                 Type result) {
  if (onTrue == result && onFalse == result)
    printer << pred << ", " << result;
  else
    printer.printFunctionalType(op);
}

//===----------------------------------------------------------------------===//
// Ops in a shared form
//===----------------------------------------------------------------------===//

ParseResult AfterAllOp::parse(OpAsmParser &parser, OperationState &result) {
  return parseSameTypeOp(parser, result);
}

void AfterAllOp::print(OpAsmPrinter &printer) {
  printSameTypeOp(printer, *this);
}

ParseResult ClampOp::parse(OpAsmParser &parser, OperationState &result) {
  return parseSameTypeOp(parser, result);
}

void ClampOp::print(OpAsmPrinter &printer) { printSameTypeOp(printer, *this); }

ParseResult ConstantOp::parse(OpAsmParser &parser, OperationState &result) {
  return parseConstant(parser, result,
                       result.getOrAddProperties<Properties>().value);
}

//===----------------------------------------------------------------------===//
// stablehlo.reduce_precision %x, format = e5m10 : T
//===----------------------------------------------------------------------===//

ParseResult ReducePrecisionOp::parse(OpAsmParser &parser,
                                     OperationState &result) {
  OpAsmParser::UnresolvedOperand operand;
  SMLoc loc;
  StringRef format;
  if (parser.parseOperand(operand) || parser.parseComma() ||
      parser.parseKeyword("format") || parser.parseEqual() ||
      parser.getCurrentLocation(&loc) || parser.parseKeyword(&format))
    return failure();
  int32_t exponent = 0, mantissa = 0;
  if (!format.consume_front("e") || format.consumeInteger(10, exponent) ||
      !format.consume_front("m") || format.getAsInteger(10, mantissa))
    return parser.emitError(loc, "needs a format such as e5m10, with the bits "
                                 "of exponent and mantissa");
  auto &properties = result.getOrAddProperties<Properties>();
  properties.exponent_bits = parser.getBuilder().getI32IntegerAttr(exponent);
  properties.mantissa_bits = parser.getBuilder().getI32IntegerAttr(mantissa);
  return parseSameTypeTail(parser, result, operand);
}

void ReducePrecisionOp::print(OpAsmPrinter &printer) {
  printer << ' ' << getOperand() << ", format = e" << getExponentBits() << 'm'
          << getMantissaBits();
  printDiscardableAttributes(printer, *this);
  printSameTypeSignature(printer, *this);
}

//===----------------------------------------------------------------------===//
// stablehlo.slice %x [0:4, 1:9:2] : (T) -> U
//===----------------------------------------------------------------------===//

ParseResult SliceOp::parse(OpAsmParser &parser, OperationState &result) {
  SmallVector<int64_t> starts, limits, strides;
  auto parseRange = [&] {
    int64_t &stride = strides.emplace_back(1);
    return failure(parser.parseInteger(starts.emplace_back()) ||
                   parser.parseColon() ||
                   parser.parseInteger(limits.emplace_back()) ||
                   (succeeded(parser.parseOptionalColon()) &&
                    parser.parseInteger(stride)));
  };
  OpAsmParser::UnresolvedOperand operand;
  if (parser.parseOperand(operand) ||
      parser.parseCommaSeparatedList(AsmParser::Delimiter::Square, parseRange))
    return failure();
  auto &properties = result.getOrAddProperties<Properties>();
  properties.start_indices = parser.getBuilder().getDenseI64ArrayAttr(starts);
  properties.limit_indices = parser.getBuilder().getDenseI64ArrayAttr(limits);
  properties.strides = parser.getBuilder().getDenseI64ArrayAttr(strides);
  return failure(parseAttributes(parser, result) ||
                 parseSignature(parser, result, operand));
}

bool stablehlo::fitsCustomSyntax(SliceOp op) {
  return llvm::all_equal({op.getStartIndices().size(),
                          op.getLimitIndices().size(), op.getStrides().size()});
}

void stablehlo::printCustomSyntax(OpAsmPrinter &printer, SliceOp op) {
  printer << ' ' << op.getOperand() << " [";
  llvm::interleaveComma(llvm::zip_equal(op.getStartIndices(),
                                        op.getLimitIndices(), op.getStrides()),
                        printer, [&](auto range) {
                          auto [start, limit, stride] = range;
                          printer << start << ':' << limit;
                          if (stride != 1)
                            printer << ':' << stride;
                        });
  printer << ']';
  printDiscardableAttributes(printer, op);
  printSignature(printer, op);
}

//===----------------------------------------------------------------------===//
// stablehlo.tuple %a, %b : tuple<A, B>
//===----------------------------------------------------------------------===//

ParseResult TupleOp::parse(OpAsmParser &parser, OperationState &result) {
  Operands operands;
  TupleType type;
  if (parser.parseOperandList(operands) || parseAttributes(parser, result) ||
      parser.parseColonType(type))
    return failure();
  result.addTypes(type);
  return parser.resolveOperands(operands, type.getTypes(), parser.getNameLoc(),
                                result.operands);
}

bool stablehlo::fitsCustomSyntax(TupleOp op) {
  auto type = dyn_cast<TupleType>(op.getType());
  return type && llvm::equal(type.getTypes(), op.getOperandTypes());
}

void stablehlo::printCustomSyntax(OpAsmPrinter &printer, TupleOp op) {
  if (op.getNumOperands() != 0)
    printer << ' ' << op.getOperands();
  printDiscardableAttributes(printer, op);
  printer << " : " << op.getType();
}

//===----------------------------------------------------------------------===//
// stablehlo.optimization_barrier {...} %a, %b : A, B
//===----------------------------------------------------------------------===//

ParseResult OptimizationBarrierOp::parse(OpAsmParser &parser,
                                         OperationState &result) {
  if (parseAttributes(parser, result))
    return failure();
  if (succeeded(parser.parseOptionalLParen()))
    return parser.parseRParen();
  Operands operands;
  return failure(parser.parseOperandList(operands) ||
                 parser.parseColonTypeList(result.types) ||
                 parser.resolveOperands(operands, result.types,
                                        parser.getNameLoc(), result.operands));
}

bool stablehlo::fitsCustomSyntax(OptimizationBarrierOp op) {
  return llvm::equal(op->getOperandTypes(), op->getResultTypes());
}

void stablehlo::printCustomSyntax(OpAsmPrinter &printer,
                                  OptimizationBarrierOp op) {
  printDiscardableAttributes(printer, op);
  if (op->getNumOperands() == 0)
    printer << "()";
  else
    printer << ' ' << op->getOperands() << " : " << op->getResultTypes();
}
