//===- Common.cpp - Syntax that many ops share ----------------------------===//

#include "dialect/syntax/Common.h"

#include "mlir/IR/BuiltinTypes.h"

using namespace mlir;
using UnresolvedOperands = ArrayRef<OpAsmParser::UnresolvedOperand>;

ParseResult shapewright::parseAttributes(OpAsmParser &parser,
                                         OperationState &result, bool keyword) {
  SMLoc loc = parser.getCurrentLocation();
  if (keyword ? parser.parseOptionalAttrDictWithKeyword(result.attributes)
              : parser.parseOptionalAttrDict(result.attributes))
    return failure();
  if (result.attributes.empty())
    return success();
  return result.name.verifyInherentAttrs(result.attributes,
                                         [&] { return parser.emitError(loc); });
}

void shapewright::printDiscardableAttributes(OpAsmPrinter &printer,
                                             Operation *op) {
  printer.printOptionalAttrDict(op->getRawDictionaryAttrs().getValue());
}

ParseResult shapewright::parseSignature(OpAsmParser &parser,
                                        OperationState &result,
                                        UnresolvedOperands operands) {
  SMLoc loc = parser.getCurrentLocation();
  FunctionType type;
  if (parser.parseColonType(type))
    return failure();
  result.addTypes(type.getResults());
  return parser.resolveOperands(operands, type.getInputs(), loc,
                                result.operands);
}

void shapewright::printSignature(OpAsmPrinter &printer, Operation *op) {
  printer << " : ";
  printer.printFunctionalType(op);
}

ParseResult
shapewright::parseShortSignature(OpAsmParser &parser,
                                 MutableArrayRef<Type> types,
                                 function_ref<ParseResult(Type)> expand) {
  SMLoc loc = parser.getCurrentLocation();
  Type type;
  if (parser.parseType(type))
    return failure();
  auto signature = dyn_cast<FunctionType>(type);
  if (!signature)
    return expand(type);
  if (signature.getNumInputs() != types.size() - 1 ||
      signature.getNumResults() != 1)
    return parser.emitError(loc, "needs the types of ")
           << types.size() - 1 << " operands and of one result";
  llvm::copy(signature.getInputs(), types.begin());
  types.back() = signature.getResult(0);
  return success();
}

static ParseResult parseSameTypes(OpAsmParser &parser,
                                  MutableArrayRef<Type> types) {
  return shapewright::parseShortSignature(parser, types, [&](Type type) {
    llvm::fill(types, type);
    return success();
  });
}

ParseResult shapewright::parseSameTypeTail(OpAsmParser &parser,
                                           OperationState &result,
                                           UnresolvedOperands operands) {
  SmallVector<Type, 4> types(operands.size() + 1);
  if (parseAttributes(parser, result) || parser.parseColon() ||
      parseSameTypes(parser, types))
    return failure();
  result.addTypes(types.pop_back_val());
  return parser.resolveOperands(operands, types, parser.getNameLoc(),
                                result.operands);
}

void shapewright::printSameTypeSignature(OpAsmPrinter &printer, Operation *op) {
  Type type = op->getResult(0).getType();
  if (llvm::any_of(op->getOperandTypes(),
                   [&](Type operand) { return operand != type; }))
    return printSignature(printer, op);
  printer << " : " << type;
}

ParseResult shapewright::parseSameTypeOp(OpAsmParser &parser,
                                         OperationState &result) {
  Operands operands;
  return failure(parser.parseOperandList(operands) ||
                 parseSameTypeTail(parser, result, operands));
}

void shapewright::printSameTypeOp(OpAsmPrinter &printer, Operation *op) {
  if (op->getNumOperands() != 0)
    printer << ' ' << op->getOperands();
  printer.printOptionalAttrDict(op->getAttrs());
  printSameTypeSignature(printer, op);
}

ParseResult shapewright::parseSameType(OpAsmParser &parser, Type &operand,
                                       Type &result) {
  Type types[2];
  if (parseSameTypes(parser, types))
    return failure();
  operand = types[0];
  result = types[1];
  return success();
}

void shapewright::printSameType(OpAsmPrinter &printer, Operation *op,
                                Type operand, Type result) {
  if (operand == result)
    printer << result;
  else
    printer.printFunctionalType(op);
}

ParseResult shapewright::parseConstant(OpAsmParser &parser,
                                       OperationState &result,
                                       ElementsAttr &value) {
  // jaxlib writes a quantised constant as `() <{value = ...}> : () -> T`.
  if (succeeded(parser.parseOptionalLParen()))
    return failure(
        parser.parseRParen() ||
        parser.parseGenericOperationAfterOpName(result, UnresolvedOperands()));
  if (parseAttributes(parser, result) || parser.parseAttribute(value))
    return failure();
  result.addTypes(value.getType());
  return success();
}
