//===- MutateTokens.cpp - Changing text a token at a time -----------------===//

#include "Mutator.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"

#include <set>

using namespace shapewright;
using namespace shapewright::fuzz;
using llvm::StringRef;

using Tokens = std::vector<std::string>;

int64_t Dice::changeNumber(int64_t old) {
  if (oneIn(3))
    return static_cast<uint64_t>(old) + pick({-1, 1, 2});
  if (!oneIn(3))
    return pick({-2, -1, 0, 0, 1, 1, 2, 3, 4, 7, 64, 65});
  return pick<int64_t>({255, 65536, INT32_MAX, INT32_MIN, int64_t(1) << 31,
                        int64_t(1) << 32, int64_t(1) << 62, INT64_MAX,
                        INT64_MAX - 1, INT64_MIN, INT64_MIN + 1});
}

static bool isWordStart(char c) {
  return llvm::isAlpha(c) || StringRef("_%@^#!").contains(c);
}

/// Numbers, words, runs of blanks, and single characters. `4x?xf32` has five.
static Tokens split(StringRef text) {
  Tokens tokens;
  while (!text.empty()) {
    size_t length = 1;
    bool followsSize =
        !tokens.empty() && (llvm::isDigit(tokens.back()[0]) ||
                            tokens.back() == "?" || tokens.back() == "*");
    auto extend = [&](auto belongs) {
      length += text.drop_front().take_while(belongs).size();
    };
    if (llvm::isDigit(text[0]))
      extend(llvm::isDigit);
    else if (text[0] == ' ')
      extend([](char c) { return c == ' '; });
    else if (isWordStart(text[0]) && !(followsSize && text[0] == 'x'))
      extend([](char c) { return llvm::isAlnum(c) || c == '_' || c == '.'; });
    tokens.emplace_back(text.take_front(length));
    text = text.drop_front(length);
  }
  return tokens;
}

/// Words of one kind may stand for each other: the ops of a dialect, the values
/// of a program, or whatever follows the same token.
static std::string getKind(const Tokens &tokens, size_t at) {
  StringRef word = tokens[at];
  if (word.contains('.'))
    return word.split('.').first.str();
  if (!llvm::isAlpha(word[0]) || at == 0)
    return word.take_front().str();
  return "after " +
         tokens[at > 1 && tokens[at - 1][0] == ' ' ? at - 2 : at - 1];
}

static std::optional<size_t>
pickToken(const Tokens &tokens, Dice &dice,
          llvm::function_ref<bool(char)> startsWell) {
  std::vector<size_t> places;
  for (auto [place, token] : llvm::enumerate(tokens))
    if (startsWell(token[0]))
      places.push_back(place);
  return places.empty() ? std::nullopt : std::optional(dice.pick(places));
}

static void replace(Tokens &tokens, size_t at, const std::string &with,
                    Dice &dice) {
  if (dice.oneIn(3))
    std::ranges::replace(tokens, std::string(tokens[at]), with);
  else
    tokens[at] = with;
}

static void changeNumber(Tokens &tokens, Dice &dice) {
  std::optional<size_t> at = pickToken(
      tokens, dice, [](char c) { return llvm::isDigit(c) || c == '?'; });
  if (!at)
    return;
  int64_t old = 0;
  (void)llvm::to_integer(tokens[*at], old);
  bool isSize = *at + 1 < tokens.size() && tokens[*at + 1] == "x";
  int64_t number = dice.changeNumber(old);
  replace(tokens, *at, isSize && number < 0 ? "?" : std::to_string(number),
          dice);
}

static void changeWord(Tokens &tokens, Dice &dice) {
  static llvm::StringMap<std::set<std::string>> vocabulary;
  std::optional<size_t> at = pickToken(tokens, dice, isWordStart);
  if (!at)
    return;
  std::string kind = getKind(tokens, *at);
  std::set<std::string> local;
  std::set<std::string> &words = kind.size() == 1 ? local : vocabulary[kind];
  for (auto [place, token] : llvm::enumerate(tokens))
    if (isWordStart(token[0]) && getKind(tokens, place) == kind)
      words.insert(token);
  replace(tokens, *at, dice.pick(words), dice);
}

/// Drops or repeats an entry of a list in brackets, or empties the list.
static void changeList(Tokens &tokens, Dice &dice) {
  auto opens = [](char c) { return StringRef("([{<").contains(c); };
  std::optional<size_t> at =
      pickToken(tokens, dice, [&](char c) { return opens(c) || c == ','; });
  if (!at)
    return;
  bool takesRest = dice.oneIn(4);
  auto first = tokens.begin() + *at + 1, last = first;
  for (int depth = 0; last != tokens.end(); ++last) {
    char c = (*last)[0];
    depth += opens(c) - (StringRef(")]}>").contains(c) && last[-1] != "-");
    if (depth < 0 || (depth == 0 && c == ',' && !takesRest))
      break;
  }
  if (dice.oneIn(2))
    *std::prev(last) += ", " + llvm::join(first, last, "");
  else if (tokens[*at] == ",")
    tokens.erase(first - 1, last);
  else
    tokens.erase(first, last + (last != tokens.end() && *last == ","));
}

static std::string changeLine(StringRef text, Dice &dice) {
  llvm::SmallVector<StringRef> lines(llvm::split(text, '\n'));
  StringRef *line = &lines[dice.below(lines.size())];
  if (dice.oneIn(2))
    lines.erase(line);
  else
    std::swap(*line, lines[dice.below(lines.size())]);
  return llvm::join(lines, "\n");
}

std::string fuzz::mutateTokens(StringRef text, Dice &dice) {
  if (dice.oneIn(20))
    return changeLine(text, dice);
  Tokens tokens = split(text);
  dice.pick({changeNumber, changeNumber, changeWord, changeList})(tokens, dice);
  return llvm::join(tokens, "");
}
