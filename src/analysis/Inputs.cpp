//===- Inputs.cpp - Naming the sizes of the entry's arguments -------------===//

#include "analysis/Inputs.h"

#include "analysis/Recurrence.h"
#include "analysis/Tuples.h"
#include "shapewright/symbolic/Syntax.h"

#include "mlir/IR/TypeUtilities.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace shapewright;
using llvm::createStringError;
using llvm::Error;
using llvm::Expected;
using sym::Cond;
using sym::Expr;
using sym::Symbol;

namespace {

/// One size or value of an argument, and what each side says of it.
struct Slot {
  Reading reading;
  std::optional<Expr> user, file;
  /// The static size in the argument's type.
  std::optional<int64_t> declared;
  /// The bound in that type, which is negative if there is none.
  int64_t bound = -1;
  Expr formula;
  /// Whether a name of the file got its meaning from this slot.
  bool translatesName = false;
};

class Binder {
public:
  Binder(Walker &walker, InputSpec user, InputSpec file)
      : walker(walker), entry(walker.getEntryFrame().function),
        user(std::move(user)), file(std::move(file)) {}

  Expected<InputConditions> bind(const SizeOptions &options);

private:
  void collectSlots(BlockArgument argument);
  void collectAxes(BlockArgument argument, ShapedType type, unsigned firstAxis);
  void translateFileNames();
  void chooseFormula(Slot &slot);
  void findSources();
  Expected<Expr> resolve(StringRef name);
  Error readAssumptions(const SizeOptions &options);
  Error readFileRequirements();
  void assume(Cond cond);
  ValueInfo takeShaped(Type type, size_t rank, ArrayRef<Slot> &rest);
  ValueInfo takeMember(Type type, ArrayRef<Slot> &rest);
  void defineArguments();

  Walker &walker;
  FunctionOpInterface entry;
  InputSpec user, file;
  SmallVector<Slot> slots;
  /// The file's names in terms of the user's.
  Replacements translation;
  llvm::StringMap<Expr> shortNames;
  InputConditions conditions;
};

} // namespace

/// The one symbol of the formula that `isOpen`, if the formula is linear in it.
static std::optional<std::pair<Symbol, sym::LinearForm>>
matchOpenSymbol(Expr formula, function_ref<bool(Symbol)> isOpen) {
  SmallVector<Symbol, 4> open = getSymbols(formula);
  llvm::erase_if(open, [&](Symbol symbol) { return !isOpen(symbol); });
  if (open.size() != 1)
    return std::nullopt;
  std::optional<sym::LinearForm> form = matchLinear(formula, open[0]);
  if (!form || !form->slope.isConstant())
    return std::nullopt;
  return std::pair(open[0], *form);
}

void Binder::collectSlots(BlockArgument argument) {
  const InputSpec::Argument &byUser = user.arguments[argument.getArgNumber()];
  const InputSpec::Argument &byFile = file.arguments[argument.getArgNumber()];
  if (isIntegerScalar(argument.getType())) {
    slots.push_back(
        {{argument, Reading::Kind::Element}, byUser.value, byFile.value});
    return;
  }
  if (auto tuple = dyn_cast<TupleType>(argument.getType()))
    for (const TupleMember &member : listMembers(tuple))
      collectAxes(argument, member.type, member.firstAxis);
  auto type = dyn_cast<ShapedType>(getTensorView(argument.getType()));
  if (type && (type.hasRank() || byUser.sizes))
    collectAxes(argument, type, 0);
}

void Binder::collectAxes(BlockArgument argument, ShapedType type,
                         unsigned firstAxis) {
  const auto &byUser = user.arguments[argument.getArgNumber()].sizes;
  const auto &byFile = file.arguments[argument.getArgNumber()].sizes;
  size_t rank = type.hasRank() ? type.getRank() : byUser.value().size();
  ArrayRef<int64_t> bounds = getBounds(type);
  for (unsigned axis = 0; axis < rank; ++axis) {
    unsigned index = firstAxis + axis;
    Slot &slot =
        slots.emplace_back(Slot{{argument, Reading::Kind::Axis, index}});
    if (byUser && index < byUser->size())
      slot.user = (*byUser)[index];
    if (byFile && byFile->size() == rank)
      slot.file = (*byFile)[index];
    if (type.hasRank() && !type.isDynamicDim(axis))
      slot.declared = type.getDimSize(axis);
    if (!bounds.empty())
      slot.bound = bounds[axis];
  }
}

void Binder::translateFileNames() {
  auto isOpen = [&](Symbol symbol) { return !translation.has(symbol); };
  for (bool progress = true; progress;) {
    progress = false;
    for (Slot &slot : slots) {
      if (!slot.user || !slot.file)
        continue;
      if (auto open = matchOpenSymbol(*slot.file, isOpen)) {
        auto [name, form] = *open;
        translation.set(
            name,
            floorDiv(*slot.user - translation.apply(form.offset), form.slope));
        progress = slot.translatesName = true;
      }
    }
  }
  // The user may mention a name of the file without restating its own size.
  for (const auto &[name, meaning] : file.names)
    if (Symbol symbol = meaning.getSymbol().value(); isOpen(symbol))
      if (auto same = user.names.find(name); same != user.names.end())
        translation.set(symbol, same->second);
}

void Binder::chooseFormula(Slot &slot) {
  std::optional<Expr> fromFile;
  if (slot.file)
    fromFile = translation.apply(*slot.file);
  if (slot.user || fromFile || slot.declared) {
    slot.formula = slot.user  ? *slot.user
                   : fromFile ? *fromFile
                              : Expr(*slot.declared);
  } else {
    Type element = getElementTypeOrSelf(slot.reading.value);
    bool isSigned = slot.reading.kind == Reading::Kind::Element &&
                    !element.isUnsignedInteger() && !element.isInteger(1);
    Symbol symbol = walker.getSymbols().makeFresh(
        sym::SymbolKind::Input,
        isSigned ? sym::Sign::Any : sym::Sign::NonNegative, {});
    slot.formula = shortNames[symbol.getName()] = symbol;
  }

  auto mustBe = [&](Expr wanted, const Twine &spelt) {
    if (wanted != slot.formula)
      conditions.declared.push_back(
          {eq(slot.formula, wanted), eq(slot.formula, wanted), entry,
           llvm::formatv("{0} is given as {1}, and must be {2}",
                         describe(slot.reading), slot.formula, spelt)});
  };
  if (slot.declared)
    mustBe(*slot.declared, Twine(*slot.declared));
  if (fromFile && *fromFile != slot.formula) {
    std::string spelt = slot.file->str();
    if (slot.translatesName)
      spelt = "of the form " + spelt;
    else if (spelt != fromFile->str())
      spelt += ", which is " + fromFile->str();
    mustBe(*fromFile, spelt);
  }
  if (!slot.declared || !slot.formula.isConstant())
    walker.getInputs().push_back({slot.reading, slot.formula});
}

/// Finds for each symbol a size or value from which it can be worked out.
void Binder::findSources() {
  Symbols &symbols = walker.getSymbols();
  auto isOpen = [&](Symbol symbol) {
    return !symbols.getSource(symbol).reading.value;
  };
  // A size is cheaper to read than an element, and a plain name than a formula.
  for (const InputBinding &input : walker.getInputs())
    if (std::optional<Symbol> symbol = input.formula.getSymbol())
      if (input.reading.kind == Reading::Kind::Axis && isOpen(*symbol))
        symbols.setSource(*symbol, {input.reading, 0, 1, entry});
  for (bool progress = true; progress;) {
    progress = false;
    for (const InputBinding &input : walker.getInputs()) {
      if (auto open = matchOpenSymbol(input.formula, isOpen)) {
        auto [symbol, form] = *open;
        symbols.setSource(symbol,
                          {input.reading, form.offset, form.slope, entry});
        progress = true;
      }
    }
  }
}

Expected<Expr> Binder::resolve(StringRef name) {
  std::string closest;
  unsigned leastDistance = 3;
  for (llvm::StringMap<Expr> *names : {&user.names, &file.names, &shortNames}) {
    if (auto found = names->find(name); found != names->end())
      return translation.apply(found->second);
    for (StringRef known : names->keys()) {
      unsigned distance = name.edit_distance_insensitive(known);
      if (distance < name.size() &&
          std::pair(distance, known) <
              std::pair(leastDistance, StringRef(closest)))
        std::tie(leastDistance, closest) = std::pair(distance, known.str());
    }
  }
  return createStringError("no size is named '" + name + "'" +
                           (closest.empty()
                                ? "; `shapewright infer` lists them"
                                : "; did you mean '" + closest + "'?"));
}

void Binder::assume(Cond cond) {
  if (!conditions.contradiction && !walker.getLedger().assume(cond, entry))
    conditions.contradiction = cond;
}

Error Binder::readAssumptions(const SizeOptions &options) {
  auto add = [&](Cond cond, const Twine &option) {
    conditions.assumptions.push_back({cond, cond, entry, option.str()});
    assume(cond);
  };
  for (const std::string &option : options.dims) {
    auto [name, text] = StringRef(option).split('=');
    int64_t number;
    if (text.trim().getAsInteger(10, number))
      return createStringError("--dim " + option +
                               ": expected NAME=NUMBER, such as batch=8");
    Expected<Expr> size = resolve(name.trim());
    if (!size)
      return createStringError("--dim " + option + ": " +
                               toString(size.takeError()));
    add(eq(*size, number), "--dim " + option);
  }
  for (const std::string &option : options.assumptions) {
    Expected<Cond> cond =
        sym::parseCond(option, [&](StringRef name) { return resolve(name); });
    if (!cond)
      return createStringError("--assume \"" + option +
                               "\": " + toString(cond.takeError()));
    add(*cond, "--assume \"" + option + "\"");
  }
  return Error::success();
}

Error Binder::readFileRequirements() {
  auto texts = entry->getAttrOfType<ArrayAttr>(kRequiresAttr);
  for (Attribute attribute : texts ? texts.getValue() : ArrayRef<Attribute>()) {
    auto text = dyn_cast<StringAttr>(attribute);
    if (!text)
      return createStringError(kRequiresAttr + " must hold strings");
    Expected<Cond> cond =
        sym::parseCond(text, [&](StringRef name) -> Expected<Expr> {
          auto found = file.names.find(name);
          if (found == file.names.end())
            return createStringError("no argument has a size '" + name + "'");
          return translation.apply(found->second);
        });
    if (!cond)
      return createStringError(kRequiresAttr + ": " +
                               toString(cond.takeError()));
    conditions.declared.push_back(
        {*cond, *cond, entry, "the program declares " + text.str()});
  }
  return Error::success();
}

/// A value whose sizes are the next `rank` slots.
ValueInfo Binder::takeShaped(Type type, size_t rank, ArrayRef<Slot> &rest) {
  rules::Shape formulas;
  for (const Slot &slot : rest.take_front(rank))
    formulas.push_back(slot.declared ? Expr(*slot.declared) : slot.formula);
  rest = rest.drop_front(rank);
  return {.shape = walker.keepSimplified(formulas),
          .elementType = getElementTypeOrSelf(getTensorView(type))};
}

ValueInfo Binder::takeMember(Type type, ArrayRef<Slot> &rest) {
  if (auto tensor = dyn_cast<RankedTensorType>(type))
    return takeShaped(type, tensor.getRank(), rest);
  auto tuple = dyn_cast<TupleType>(type);
  if (!tuple)
    return {.elementType = getElementTypeOrSelf(type)};
  SmallVector<const ValueInfo *> members;
  for (Type member : tuple.getTypes())
    members.push_back(walker.keep(takeMember(member, rest)));
  return {.members = walker.keep(ArrayRef(members))};
}

void Binder::defineArguments() {
  ArrayRef<Slot> rest = slots;
  for (BlockArgument argument : entry.getArguments()) {
    ArrayRef<Slot> own = rest.take_while(
        [&](const Slot &slot) { return slot.reading.value == argument; });
    const InputSpec::Argument &byUser = user.arguments[argument.getArgNumber()];
    if (own.empty() && !byUser.sizes) {
      walker.define(argument,
                    walker.fromType(argument, sym::SymbolKind::Input));
      continue;
    }

    ValueInfo info = isa<TupleType>(argument.getType())
                         ? takeMember(argument.getType(), rest)
                         : takeShaped(argument.getType(), own.size(), rest);
    if (isIntegerScalar(argument.getType())) {
      if (info.elementType.isInteger(1))
        info.shape = walker.keepSimplified(indicator(isTrue(own[0].formula)));
      info.contents = std::exchange(info.shape, rules::ShapeRef());
      // Unless somebody has named it, the integer may be a seed or a token.
      info.provenance =
          own[0].user || own[0].file ? Provenance::Sizes : Provenance::Data;
    }
    walker.define(argument, info);
  }
}

Expected<InputConditions> Binder::bind(const SizeOptions &options) {
  for (BlockArgument argument : entry.getArguments())
    collectSlots(argument);
  translateFileNames();
  for (Slot &slot : slots)
    chooseFormula(slot);
  findSources();
  if (Error error = readAssumptions(options))
    return error;
  if (Error error = readFileRequirements())
    return error;

  for (const Slot &slot : slots) {
    if (slot.reading.kind != Reading::Kind::Axis || slot.declared)
      continue;
    // What the user wrote is a size; what follows for the file's may not be.
    Cond isSize = ge(slot.formula, 0);
    if (slot.user)
      assume(isSize);
    else if (!walker.getFacts().proves(isSize))
      conditions.declared.push_back(
          {isSize, isSize, entry, describe(slot.reading) + " is a size"});
    if (slot.bound >= 0) {
      Cond within = le(slot.formula, slot.bound);
      conditions.declared.push_back(
          {within, within, entry,
           describe(slot.reading) + " must be within its declared bound"});
    }
  }
  defineArguments();
  return std::move(conditions);
}

Expected<InputConditions> shapewright::bindInputs(Walker &walker,
                                                  const SizeOptions &options) {
  Expected<InputSpec> file = readFileSpec(walker);
  if (!file)
    return file.takeError();
  Expected<InputSpec> user = readOptions(walker, options);
  if (!user)
    return user.takeError();
  return Binder(walker, std::move(*user), std::move(*file)).bind(options);
}
