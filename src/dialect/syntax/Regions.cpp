//===- Regions.cpp - The syntax of reduce and while -----------------------===//

#include "dialect/syntax/Fields.h"
#include "dialect/syntax/Stablehlo.h"

#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace shapewright;
using namespace shapewright::stablehlo;
using Delimiter = AsmParser::Delimiter;
using Arguments = SmallVector<OpAsmParser::Argument, 4>;

//===----------------------------------------------------------------------===//
// reduce
//
//   stablehlo.reduce(%x init: %zero) applies stablehlo.add
//       across dimensions = [1] : (X, Z) -> Y
//
//   stablehlo.reduce(%x init: %a), (%y init: %b) across dimensions = [1] : ...
//     reducer(%x0: A, %x1: A) (%y0: B, %y1: B) { ... }
//===----------------------------------------------------------------------===//

static Type getScalarType(Type type) {
  return RankedTensorType::get({}, getElementTypeOrSelf(type));
}

/// The ops that `applies` can name: the commutative ones.
static bool isCombiner(OperationName name) {
  return llvm::is_contained({TypeID::get<AddOp>(), TypeID::get<AndOp>(),
                             TypeID::get<MaxOp>(), TypeID::get<MinOp>(),
                             TypeID::get<MulOp>(), TypeID::get<OrOp>(),
                             TypeID::get<XorOp>()},
                            name.getTypeID());
}

/// Gives the inputs, and then the initial values.
static ParseResult parseInputs(OpAsmParser &parser, Operands &operands) {
  Operands initial;
  auto parsePair = [&] {
    return failure(
        parser.parseLParen() || parser.parseOperand(operands.emplace_back()) ||
        parser.parseKeyword("init") || parser.parseColon() ||
        parser.parseOperand(initial.emplace_back()) || parser.parseRParen());
  };
  if (parser.parseCommaSeparatedList(parsePair))
    return failure();
  operands.append(initial);
  return success();
}

static ParseResult parseReducer(OpAsmParser &parser, Region &body) {
  Arguments arguments, seconds;
  if (parser.parseKeyword("reducer"))
    return failure();
  while (succeeded(parser.parseOptionalLParen()))
    if (parser.parseArgument(arguments.emplace_back(), /*allowType=*/true) ||
        parser.parseComma() ||
        parser.parseArgument(seconds.emplace_back(), /*allowType=*/true) ||
        parser.parseRParen())
      return failure();
  arguments.append(seconds);
  return parser.parseRegion(body, arguments);
}

/// Makes the body that `applies` stands for, at the location of the op.
static ParseResult applyCombiner(OpAsmParser &parser, OperationName combiner,
                                 OperationState &result, Region &body) {
  if (!isCombiner(combiner) || result.operands.size() != 2 ||
      !isa<RankedTensorType>(result.operands[0].getType()))
    return parser.emitError(parser.getNameLoc(),
                            "'applies' needs one tensor as input, and a "
                            "commutative StableHLO op");
  std::optional<Location> explicitLoc;
  if (parser.parseOptionalLocationSpecifier(explicitLoc))
    return failure();
  Location loc = result.location = explicitLoc.value_or(result.location);

  Type type = getScalarType(result.operands[0].getType());
  OpBuilder builder(parser.getContext());
  Block *block = builder.createBlock(&body, {}, {type, type}, {loc, loc});
  Operation *combined = builder.create(
      OperationState(loc, combiner, block->getArguments(), type));
  ReturnOp::create(builder, loc, combined->getResults());
  return success();
}

ParseResult ReduceOp::parse(OpAsmParser &parser, OperationState &result) {
  Operands operands;
  if (parseInputs(parser, operands))
    return failure();
  std::optional<OperationName> combiner;
  if (succeeded(parser.parseOptionalKeyword("applies"))) {
    combiner = parser.parseCustomOperationName();
    if (!combiner)
      return failure();
  }
  SmallVector<int64_t> axes;
  if (parser.parseKeyword("across") || parser.parseKeyword("dimensions") ||
      parser.parseEqual() || parseIntegers(parser, axes) ||
      parseAttributes(parser, result) ||
      parseSignature(parser, result, operands))
    return failure();
  result.getOrAddProperties<Properties>().dimensions =
      DenseI64ArrayAttr::get(parser.getContext(), axes);
  Region &body = *result.addRegion();
  return combiner ? applyCombiner(parser, *combiner, result, body)
                  : parseReducer(parser, body);
}

/// The op that `applies` can name, if that loses nothing of the body, not even
/// a location.
static Operation *getCombiner(ReduceOp op) {
  Block &block = op.getBody().front();
  Operation *combiner = &block.front(), *terminator = &block.back();
  if (op.getNumOperands() != 2 || combiner->getNextNode() != terminator ||
      !isCombiner(combiner->getName()) ||
      !llvm::equal(combiner->getOperands(), block.getArguments()) ||
      !llvm::equal(terminator->getOperands(), combiner->getResults()))
    return nullptr;
  Type type = getScalarType(op.getOperand(0).getType());
  auto isImplied = [&](Value value) {
    return value.getType() == type && value.getLoc() == op.getLoc();
  };
  if (!isImplied(combiner->getResult(0)) ||
      !llvm::all_of(block.getArguments(), isImplied) ||
      terminator->getLoc() != op.getLoc() || !combiner->getAttrs().empty() ||
      !terminator->getAttrs().empty())
    return nullptr;
  return combiner;
}

bool stablehlo::fitsCustomSyntax(ReduceOp op) {
  return op.getNumOperands() != 0 &&
         op.getBody().getNumArguments() == op.getNumOperands();
}

void stablehlo::printCustomSyntax(OpAsmPrinter &printer, ReduceOp op) {
  unsigned count = op.getNumOperands() / 2;
  llvm::interleaveComma(llvm::seq(count), printer, [&](unsigned i) {
    printer << '(' << op.getOperand(i) << " init: " << op.getOperand(count + i)
            << ')';
  });
  Operation *combiner = getCombiner(op);
  if (combiner)
    printer << " applies " << combiner->getName().getStringRef();
  printer << " across dimensions = ";
  printIntegers(printer, op.getDimensions());
  printDiscardableAttributes(printer, op);
  printSignature(printer, op);
  if (combiner)
    return;

  Region &body = op.getBody();
  printer.printNewline();
  printer << " reducer";
  for (unsigned i : llvm::seq(count)) {
    printer << '(';
    printer.printRegionArgument(body.getArgument(i));
    printer << ", ";
    printer.printRegionArgument(body.getArgument(count + i));
    printer << ") ";
  }
  printer.printRegion(body, /*printEntryBlockArgs=*/false);
}

//===----------------------------------------------------------------------===//
// while
//
//   stablehlo.while(%i = %zero, %x = %input) : I, X attributes {...}
//   cond { ... } do { ... }
//===----------------------------------------------------------------------===//

ParseResult WhileOp::parse(OpAsmParser &parser, OperationState &result) {
  Arguments arguments;
  Operands operands;
  if (parser.parseAssignmentList(arguments, operands) ||
      (!operands.empty() && parser.parseColonTypeList(result.types)) ||
      parser.resolveOperands(operands, result.types, parser.getNameLoc(),
                             result.operands))
    return failure();
  for (auto [argument, type] : llvm::zip_equal(arguments, result.types))
    argument.type = type;
  return failure(parseAttributes(parser, result, /*keyword=*/true) ||
                 parser.parseKeyword("cond") ||
                 parser.parseRegion(*result.addRegion(), arguments) ||
                 parser.parseKeyword("do") ||
                 parser.parseRegion(*result.addRegion(), arguments));
}

bool stablehlo::fitsCustomSyntax(WhileOp op) {
  auto types = op->getOperandTypes();
  return llvm::equal(types, op.getResultTypes()) &&
         llvm::equal(types, op.getCond().getArgumentTypes()) &&
         llvm::equal(types, op.getBody().getArgumentTypes());
}

// The printer names the arguments of both regions alike.
void stablehlo::printCustomSyntax(OpAsmPrinter &printer, WhileOp op) {
  printer << '(';
  llvm::interleaveComma(
      op.getBody().getArguments(), printer, [&](BlockArgument argument) {
        printer << argument << " = " << op->getOperand(argument.getArgNumber());
      });
  printer << ')';
  if (op.getNumResults() != 0)
    printer << " : " << op.getResultTypes();
  printer.printOptionalAttrDictWithKeyword(op->getAttrs());
  printer.printNewline();
  printer << "cond ";
  printer.printRegion(op.getCond(), /*printEntryBlockArgs=*/false);
  printer << " do ";
  printer.printRegion(op.getBody(), /*printEntryBlockArgs=*/false);
}
