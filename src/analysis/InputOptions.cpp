//===- InputOptions.cpp - Reading --shape and --value ---------------------===//

#include "analysis/Inputs.h"
#include "shapewright/symbolic/Syntax.h"

#include "mlir/IR/TypeUtilities.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace shapewright;
using llvm::createStringError;
using llvm::Error;
using llvm::Expected;
using sym::Expr;

bool shapewright::isIntegerScalar(Type type) {
  type = getTensorView(type);
  if (auto tensor = dyn_cast<RankedTensorType>(type))
    return tensor.getRank() == 0 &&
           isTrackedElementType(tensor.getElementType());
  return isTrackedElementType(type);
}

Expr InputSpec::declare(Symbols &symbols, StringRef name, sym::Sign sign) {
  auto [entry, isNew] = names.try_emplace(name);
  if (isNew)
    entry->second = symbols.makeNamed(name, sign);
  return entry->second;
}

/// Splits at the commas that are outside parentheses.
static SmallVector<StringRef> splitFormulas(StringRef text) {
  SmallVector<StringRef> parts;
  if (text.trim().empty())
    return parts;
  size_t start = 0;
  int depth = 0;
  for (auto [position, character] : llvm::enumerate(text)) {
    depth += (character == '(') - (character == ')');
    if (character == ',' && depth == 0) {
      parts.push_back(text.slice(start, position).trim());
      start = position + 1;
    }
  }
  parts.push_back(text.substr(start).trim());
  return parts;
}

Error InputSpec::parseSizes(Symbols &symbols, BlockArgument argument,
                            StringRef text) {
  SmallVector<StringRef> parts = splitFormulas(text);
  auto type = dyn_cast<ShapedType>(getTensorView(argument.getType()));
  if (!type)
    return createStringError(
        llvm::formatv("argument {0} is {1}, which has no sizes",
                      argument.getArgNumber(), argument.getType()));
  if (type.hasRank() && type.getRank() != std::ssize(parts))
    return createStringError(llvm::formatv(
        "argument {0} is {1}, which has rank {2}, not {3}",
        argument.getArgNumber(), type, type.getRank(), parts.size()));

  Sizes &sizes = arguments[argument.getArgNumber()].sizes.emplace();
  for (StringRef part : parts) {
    if (part == "_") {
      sizes.emplace_back();
      continue;
    }
    Expected<Expr> size = sym::parseExpr(part, [&](StringRef name) {
      return Expected<Expr>(declare(symbols, name, sym::Sign::NonNegative));
    });
    if (!size)
      return size.takeError();
    if (!size->isDefined() || size->getConstant().value_or(0) < 0)
      return createStringError("'" + part + "' cannot be a size");
    sizes.emplace_back(*size);
  }
  return Error::success();
}

/// Finds an argument by its position or its name.
static Expected<BlockArgument> findArgument(FunctionOpInterface entry,
                                            StringRef name) {
  if (unsigned position; !name.getAsInteger(10, position)) {
    if (position < entry.getNumArguments())
      return entry.getArgument(position);
    return createStringError(
        llvm::formatv("@{0} has {1} arguments, counted from 0", entry.getName(),
                      entry.getNumArguments()));
  }
  for (BlockArgument argument : entry.getArguments())
    if (getArgumentName(argument) == name)
      return argument;
  return createStringError("@" + entry.getName() + " has no argument named '" +
                           name + "'");
}

static Error parseValue(InputSpec &spec, Symbols &symbols,
                        BlockArgument argument, StringRef text) {
  if (!isIntegerScalar(argument.getType()))
    return createStringError(
        llvm::formatv("argument {0} is {1}, not a single integer",
                      argument.getArgNumber(), argument.getType()));
  Expected<Expr> value = sym::parseExpr(text, [&](StringRef name) {
    return Expected<Expr>(spec.declare(symbols, name, sym::Sign::Any));
  });
  if (!value)
    return value.takeError();

  auto type = dyn_cast<IntegerType>(getElementTypeOrSelf(argument));
  std::optional<int64_t> number = value->getConstant();
  bool isUnsigned = type && (type.isUnsigned() || type.getWidth() == 1);
  if (!value->isDefined() ||
      (number && type &&
       !(isUnsigned ? *number >= 0 && llvm::isUIntN(type.getWidth(), *number)
                    : llvm::isIntN(type.getWidth(), *number))))
    return createStringError(
        llvm::formatv("'{0}' does not fit in {1}", text, argument.getType()));
  spec.arguments[argument.getArgNumber()].value = *value;
  return Error::success();
}

Expected<InputSpec> shapewright::readOptions(Walker &walker,
                                             const SizeOptions &options) {
  FunctionOpInterface entry = walker.getEntryFrame().function;
  InputSpec spec(entry.getNumArguments());
  auto read = [&](StringRef option, bool isShape) -> Error {
    auto [name, text] = option.split('=');
    if (!option.contains('='))
      return createStringError(isShape ? "expected ARG=SIZES, such as 0=b,s,384"
                                       : "expected ARG=VALUE, such as 2=k");
    Expected<BlockArgument> argument = findArgument(entry, name.trim());
    if (!argument)
      return argument.takeError();
    InputSpec::Argument &said = spec.arguments[argument->getArgNumber()];
    if (isShape ? said.sizes.has_value() : said.value.has_value())
      return createStringError("that argument is given twice");
    return isShape ? spec.parseSizes(walker.getSymbols(), *argument, text)
                   : parseValue(spec, walker.getSymbols(), *argument, text);
  };

  // Shapes go first: a name that is used as a size is not negative.
  for (bool isShape : {true, false})
    for (const std::string &option : isShape ? options.shapes : options.values)
      if (Error error = read(option, isShape))
        return createStringError((isShape ? "--shape " : "--value ") + option +
                                 ": " + toString(std::move(error)));
  return spec;
}
