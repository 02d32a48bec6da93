//===- Mutator.h - Small changes that a parser still accepts ----*- C++ -*-===//

#ifndef SHAPEWRIGHT_TESTS_FUZZ_MUTATOR_H
#define SHAPEWRIGHT_TESTS_FUZZ_MUTATOR_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

#include <random>
#include <string>

namespace shapewright::fuzz {

class Dice {
public:
  explicit Dice(unsigned seed) : engine(seed) {}

  size_t below(size_t limit) { return engine() % limit; }
  bool oneIn(size_t odds) { return below(odds) == 0; }
  template <typename Range>
  auto pick(const Range &range) {
    return *std::next(std::begin(range), below(std::size(range)));
  }
  template <typename T>
  T pick(std::initializer_list<T> list) {
    return list.begin()[below(list.size())];
  }

  /// A neighbour of `old`, a small number, or one at the edge of a type.
  int64_t changeNumber(int64_t old);

private:
  std::mt19937 engine;
};

/// Changes a number, a word, an entry of a list or a line of any text. Learns
/// the words from the texts that it is given.
std::string mutateTokens(llvm::StringRef text, Dice &dice);

/// Changes a type, an operand or an op of MLIR text, at every place where the
/// text has to agree, or adds a size option. The result is in generic form.
/// Text that does not parse comes back as it is.
std::string mutateModule(llvm::StringRef text, Dice &dice);

} // namespace shapewright::fuzz

#endif // SHAPEWRIGHT_TESTS_FUZZ_MUTATOR_H
