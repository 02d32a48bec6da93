//===- Survey.cpp - A look at MLIR text before it is parsed ---------------===//
//
// One pass follows brackets, strings, comments and aliases, and nothing else of
// the syntax, whose faults are left to the parser. It has to cost a small part
// of what parsing does, so it stops only at the few characters that matter
// where it is, and crosses a string, which may be a gigabyte, with memchr.
//
//===----------------------------------------------------------------------===//

#include "io/Survey.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"

#include <array>

using namespace shapewright;
using llvm::StringRef;

namespace {
/// Where a character matters.
enum Place : std::uint8_t {
  Anywhere = 1,
  /// Directly inside `(` or `[`, which is where affine expressions are.
  InList = 2,
  /// In an alias's definition but outside its brackets, where it may end.
  InDefinition = 4,
};
} // namespace

static constexpr auto kPlaces = [] {
  std::array<std::uint8_t, 256> places{Anywhere};
  auto mark = [&](std::string_view characters, Place place) {
    for (unsigned char character : characters)
      places[character] = place;
  };
  mark("()[]{}<>\"/#!", Anywhere);
  // The letters are for `mod`, `floordiv` and `ceildiv`.
  mark(",+-*mv", InList);
  mark(" \t\r\n", InDefinition);
  return places;
}();

static bool isNameCharacter(char c) {
  return llvm::isAlnum(c) || c == '_' || c == '.' || c == '$' || c == '-';
}

StringRef shapewright::skipBlanks(StringRef text) {
  text = text.ltrim();
  while (text.starts_with("//"))
    text = text.substr(text.find_first_of("\r\n")).ltrim();
  return text;
}

namespace {
class Surveyor {
public:
  explicit Surveyor(StringRef text)
      : text(text), next(text.begin()), budget(getMaxExpansion(text.size())) {}

  Survey run();

private:
  /// What an alias stands for, with the aliases in it spelt out.
  struct Alias {
    size_t depth = 0;
    uint64_t size = 0;
    bool isLocation = false;
  };

  /// The text up to and including the character in hand, and the text after it.
  StringRef getRead() const { return text.take_front(next - text.begin()); }
  StringRef getRest() const { return text.drop_front(next - text.begin()); }
  bool isInList() const {
    return !brackets.empty() &&
           (brackets.back() == '(' || brackets.back() == '[');
  }

  bool opensLocation() const;
  void visit(char character);
  void open(char bracket);
  void close();
  void reach(size_t depth);
  void skipString();
  void skipSizes();
  bool outnumbersElements(StringRef sizes) const;
  void visitName();
  void visitBlank();
  void endDefinition(const char *end);
  void require(bool holds, Limit limit) {
    if (!holds)
      survey.excess = {limit, next - 1};
  }

  /// Stands in `brackets` for the one in `loc(`.
  static constexpr char kLocation = 'l';

  StringRef text;
  const char *next;
  Survey survey;
  llvm::SmallVector<char, 64> brackets;
  size_t numOpenLocations = 0, numOperators = 0;

  llvm::StringMap<Alias> aliases;
  /// The alias that is being defined, if any, and where its value starts.
  Alias *defined = nullptr;
  const char *definitionStart = nullptr;
  /// How many more bytes the uses of aliases may stand for.
  uint64_t budget;
};
} // namespace

Survey Surveyor::run() {
  while (!survey.excess) {
    unsigned here = Anywhere | (isInList() ? InList : 0) |
                    (defined && brackets.empty() ? InDefinition : 0);
    const char *stop = next;
    while ((kPlaces[static_cast<unsigned char>(*stop)] & here) == 0)
      ++stop;
    if (stop == text.end())
      break;
    next = stop + 1;
    visit(*stop);
  }
  return survey;
}

/// Whether the `(` in hand starts the location of an op, an argument or an
/// alias, as opposed to one that is the value of an attribute.
bool Surveyor::opensLocation() const {
  StringRef before = getRead();
  if (!before.consume_back("loc(") || before.empty() ||
      isNameCharacter(before.back()))
    return false;
  before = before.rtrim();
  return brackets.empty() || !StringRef("=,[<").contains(before.back());
}

void Surveyor::visit(char character) {
  switch (character) {
  case '(':
    if (opensLocation())
      return open(kLocation);
    [[fallthrough]];
  case '[':
    numOperators = isInList() ? numOperators : 0;
    return open(character);
  case '{':
    survey.hasOutliers |= getRest().starts_with("-#");
    return open(character);
  case '<':
    if (*next == '=')
      return;
    open(character);
    return skipSizes();
  case '>':
    if (!brackets.empty() && brackets.back() == '<' && next[-2] != '-')
      brackets.pop_back();
    return;
  case ')':
  case ']':
  case '}':
    return close();
  case '"':
    return skipString();
  case '/':
    if (*next == '/')
      next = skipBlanks(text.substr(getRead().size() - 1)).begin();
    return;
  case '#':
  case '!':
    return visitName();
  case ',':
    numOperators = 0;
    return;
  case 'm':
  case 'v':
    if (!getRest().starts_with("od") && !getRead().ends_with("div"))
      return;
    [[fallthrough]];
  case '+':
  case '-':
  case '*':
    return require(++numOperators <= kMaxOperators, Limit::Operators);
  case '\0':
    return;
  default:
    return visitBlank();
  }
}

void Surveyor::open(char bracket) {
  brackets.push_back(bracket);
  if (bracket == kLocation) {
    survey.hasLocations = true;
    ++numOpenLocations;
  }
  reach(brackets.size());
}

void Surveyor::close() {
  // Not every `<` is a bracket.
  while (!brackets.empty() && brackets.back() == '<')
    brackets.pop_back();
  if (!brackets.empty() && brackets.pop_back_val() == kLocation)
    --numOpenLocations;
}

void Surveyor::reach(size_t depth) {
  require(depth <= kMaxNesting, Limit::Nesting);
  // The `loc(` around a definition is not repeated where it is used.
  if (defined)
    defined->depth = std::max(defined->depth + defined->isLocation, depth) -
                     defined->isLocation;
}

void Surveyor::skipString() {
  for (StringRef rest = getRest();; rest = getRest()) {
    size_t quote = rest.find('"');
    next = rest.substr(quote).substr(1).begin();
    StringRef before = rest.take_front(quote);
    size_t numBackslashes = before.size() - before.rtrim('\\').size();
    if (numBackslashes % 2 == 0)
      return;
  }
}

/// Skips the `2x?x4x` that may follow a `<`.
void Surveyor::skipSizes() {
  size_t rank = 0;
  const char *end = next;
  for (; llvm::isDigit(*end) || *end == 'x' || *end == '?' || *end == ' ';
       ++end)
    rank += *end == 'x' ? 1 : 0;
  require(rank <= kMaxRank, Limit::Rank);
  // Sizes that are shorter to write make no large count.
  if (StringRef sizes(next, end - next); sizes.size() - rank > 6)
    require(!outnumbersElements(sizes), Limit::Elements);
  next = end;
}

/// Whether these are the sizes of a `tensor.from_elements`, and more than the
/// file could list. Its parser takes memory for each before it counts operands.
bool Surveyor::outnumbersElements(StringRef sizes) const {
  StringRef before = getRead().drop_back();
  // With `npos`, which is -1, this is all of it.
  before = before.substr(before.find_last_of("<>(=\n") + 1);
  if (!before.contains("tensor.from_elements "))
    return false;
  uint64_t count = 1;
  for (StringRef digits : llvm::split(sizes, 'x'))
    if (uint64_t size = 0; llvm::to_integer(digits.trim(), size, 10))
      count = llvm::SaturatingMultiply(count, size);
  return count > text.size();
}

/// Visits `#name` or `!name`, which may define or use an alias.
void Surveyor::visitName() {
  StringRef name(next - 1, 1 + getRest().take_while(isNameCharacter).size());
  if (StringRef after = text.substr(name.end() - text.begin());
      brackets.empty() && skipBlanks(after).starts_with("=")) {
    endDefinition(name.begin());
    StringRef value = skipBlanks(skipBlanks(after).drop_front());
    defined = &(aliases[name] = {.isLocation = value.starts_with("loc(")});
    definitionStart = next = value.begin();
    survey.hasOutliers = true;
    return;
  }

  auto found = aliases.find(name);
  if (found == aliases.end())
    return;
  Alias used = found->second;
  reach(brackets.size() + used.depth);
  if (defined)
    defined->size = llvm::SaturatingAdd(defined->size, used.size);
  // A location that is part of another is printed as an alias again.
  if (used.isLocation && numOpenLocations > 0)
    return;
  require(used.size <= budget, Limit::Expansion);
  budget -= used.size;
}

/// A blank ends a definition, unless it is as in `dense<0> : tensor<i32>`.
void Surveyor::visitBlank() {
  StringRef before = getRead().drop_back(), after = skipBlanks(getRest());
  next = after.begin();
  if (!before.ends_with(":") && !before.ends_with("->") &&
      !StringRef(":-<([").contains(*next))
    endDefinition(before.end());
}

void Surveyor::endDefinition(const char *end) {
  if (Alias *alias = std::exchange(defined, nullptr))
    alias->size =
        llvm::SaturatingAdd<uint64_t>(alias->size, end - definitionStart);
}

Survey shapewright::surveyText(StringRef text) { return Surveyor(text).run(); }
