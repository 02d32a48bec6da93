//===- InputOptions.cpp - Reading --shape and --value ---------------------===//

#include "analysis/Inputs.h"
#include "analysis/Tuples.h"
#include "shapewright/symbolic/Syntax.h"

#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/StringExtras.h"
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

/// The member of a tuple argument that a suffix such as `.1.0` names.
static Expected<TupleMember> findNamedMember(BlockArgument argument,
                                             StringRef suffix) {
  SmallVector<TupleMember> members;
  if (auto tuple = dyn_cast<TupleType>(argument.getType()))
    members = listMembers(tuple);
  for (const TupleMember &member : members)
    if (member.getSuffix() == suffix)
      return member;
  unsigned position = argument.getArgNumber();
  std::string text =
      llvm::formatv("argument {0} is {1}", position, argument.getType());
  if (members.empty())
    return createStringError(text + ", which holds no tensors");
  return createStringError(text + "; name one of its tensors, such as " +
                           Twine(position) + members.front().getSuffix());
}

Error InputSpec::parseSizes(Symbols &symbols, BlockArgument argument,
                            StringRef text, StringRef suffix) {
  Type type = getTensorView(argument.getType());
  size_t axis = 0;
  if (isa<TupleType>(type) || !suffix.empty()) {
    Expected<TupleMember> member = findNamedMember(argument, suffix);
    if (!member)
      return member.takeError();
    type = member->type;
    axis = member->firstAxis;
  }
  SmallVector<StringRef> parts = splitFormulas(text);
  auto shaped = dyn_cast<ShapedType>(type);
  if (!shaped)
    return createStringError(
        llvm::formatv("argument {0} is {1}, which has no sizes",
                      argument.getArgNumber(), argument.getType()));
  if (shaped.hasRank() && shaped.getRank() != std::ssize(parts))
    return createStringError(llvm::formatv(
        "argument {0}{1} is {2}, which has rank {3}, not {4}",
        argument.getArgNumber(), suffix, type, shaped.getRank(), parts.size()));

  std::optional<Sizes> &sizes = arguments[argument.getArgNumber()].sizes;
  if (!sizes)
    sizes.emplace();
  sizes->resize(std::max(sizes->size(), axis + parts.size()));
  for (auto [part, said] : llvm::zip(parts, llvm::drop_begin(*sizes, axis))) {
    if (part == "_")
      continue;
    Expected<Expr> size = sym::parseExpr(part, [&](StringRef name) {
      return Expected<Expr>(declare(symbols, name, sym::Sign::NonNegative));
    });
    if (!size)
      return size.takeError();
    if (!size->isDefined() || size->getConstant().value_or(0) < 0)
      return createStringError("'" + part + "' cannot be a size");
    said = *size;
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

/// Splits the `.1.0` that names a member of a tuple off an argument's name,
/// which may have dots of its own.
static StringRef takeSuffix(FunctionOpInterface entry, StringRef &name) {
  auto isNamed = [&](BlockArgument argument) {
    return getArgumentName(argument) == name;
  };
  StringRef whole = name;
  while (llvm::none_of(entry.getArguments(), isNamed)) {
    auto [rest, last] = name.rsplit('.');
    if (last.empty() || !llvm::all_of(last, llvm::isDigit))
      break;
    name = rest;
  }
  return whole.drop_front(name.size());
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
  DenseSet<std::tuple<Value, StringRef, char>> given;
  auto read = [&](StringRef option, bool isShape) -> Error {
    auto [name, text] = option.split('=');
    if (!option.contains('='))
      return createStringError(isShape ? "expected ARG=SIZES, such as 0=b,s,384"
                                       : "expected ARG=VALUE, such as 2=k");
    name = name.trim();
    StringRef suffix = isShape ? takeSuffix(entry, name) : "";
    Expected<BlockArgument> argument = findArgument(entry, name);
    if (!argument)
      return argument.takeError();
    if (!given.insert({*argument, suffix, isShape}).second)
      return createStringError("that argument is given twice");
    Symbols &symbols = walker.getSymbols();
    return isShape ? spec.parseSizes(symbols, *argument, text, suffix)
                   : parseValue(spec, symbols, *argument, text);
  };

  // Shapes go first: a name that is used as a size is not negative.
  for (bool isShape : {true, false})
    for (const std::string &option : isShape ? options.shapes : options.values)
      if (Error error = read(option, isShape))
        return createStringError((isShape ? "--shape " : "--value ") + option +
                                 ": " + toString(std::move(error)));
  return spec;
}
