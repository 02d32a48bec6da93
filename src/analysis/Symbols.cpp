//===- Symbols.cpp - The symbols of an analysis, and their sources --------===//

#include "analysis/Symbols.h"

#include "analysis/Tuples.h"

#include "llvm/ADT/SmallString.h"

using namespace mlir;
using namespace shapewright;
using sym::Symbol;
using sym::SymbolKind;

static std::string describe(Value value) {
  if (auto result = dyn_cast<OpResult>(value))
    return ("result " + Twine(result.getResultNumber()) + " of '" +
            result.getOwner()->getName().getStringRef() + "'")
        .str();
  auto argument = cast<BlockArgument>(value);
  std::string text = "argument " + std::to_string(argument.getArgNumber());
  Operation *owner = argument.getOwner()->getParentOp();
  if (!isa<FunctionOpInterface>(owner) || !argument.getOwner()->isEntryBlock())
    return text + " of a block in '" + owner->getName().getStringRef().str() +
           "'";
  return text;
}

std::string shapewright::describe(const Reading &reading) {
  std::string text = ::describe(reading.value);
  if (auto tuple = dyn_cast<TupleType>(reading.value.getType())) {
    TupleMember member = findMember(tuple, reading.index);
    return text + member.getSuffix() + ", axis " +
           std::to_string(reading.index - member.firstAxis);
  }
  if (reading.kind == Reading::Kind::Axis)
    return text + ", axis " + std::to_string(reading.index);
  auto shaped = dyn_cast<ShapedType>(reading.value.getType());
  if (!shaped || (shaped.hasRank() && shaped.getRank() == 0))
    return "the value of " + text;
  return text + ", element " + std::to_string(reading.index);
}

Symbol Symbols::makeNamed(StringRef name, sym::Sign sign) {
  givenNames.insert(name);
  return context.makeSymbol(name, SymbolKind::Input, sign);
}

Symbol Symbols::makeFresh(SymbolKind kind, sym::Sign sign,
                          const SymbolSource &source) {
  Series series = kind == SymbolKind::Data     ? Data
                  : kind == SymbolKind::Opaque ? Opaque
                  : sign == sym::Sign::Any     ? InputValue
                                               : InputSize;
  static constexpr char kLetters[NumSeries] = {'n', 'k', 'u', 'q'};
  SmallString<16> name;
  do {
    name.clear();
    (Twine(kLetters[series]) + Twine(counts[series]++)).toVector(name);
  } while (givenNames.contains(name));

  Symbol symbol = context.makeSymbol(name, kind, sign);
  setSource(symbol, source);
  return symbol;
}

SymbolSource Symbols::getSource(Symbol symbol) const {
  return symbol.getIndex() < sources.size() ? sources[symbol.getIndex()]
                                            : SymbolSource();
}

void Symbols::setSource(Symbol symbol, const SymbolSource &source) {
  if (symbol.getIndex() >= sources.size())
    sources.resize(symbol.getIndex() + 1);
  sources[symbol.getIndex()] = source;
}

std::string Symbols::describeSource(Symbol symbol) const {
  if (symbol.getKind() == SymbolKind::Derived)
    return "a name for a long formula";
  SymbolSource source = getSource(symbol);
  if (!source.reading.value)
    return source.op && symbol.getKind() != SymbolKind::Input
               ? "inside '" + source.op->getName().getStringRef().str() + "'"
               : "named in the sizes of the arguments";
  std::string text = describe(source.reading);
  if (source.offset != 0 || source.scale != 1)
    text += ", which is " + (source.offset + source.scale * symbol).str();
  return text;
}
