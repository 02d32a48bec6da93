//===- ReplayTest.cpp - The inputs that the fuzzer starts from ------------===//
//
// inputs/TARGET.txt holds seeds and past findings, between `// -----` lines.
// Each opens with `// says: TEXT` lines, which the answer must contain.
//
//===----------------------------------------------------------------------===//

#include "Targets.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MemoryBuffer.h"

#include <gtest/gtest.h>

using namespace shapewright::fuzz;
using llvm::StringRef;

static void replay(const Target &target, StringRef input) {
  std::vector<StringRef> expected;
  while (input.consume_front("// says: "))
    std::tie(expected.emplace_back(), input) = input.split('\n');
  EXPECT_FALSE(expected.empty()) << input.str();
  std::string answer = target.run(input);
  for (StringRef text : expected)
    EXPECT_TRUE(StringRef(answer).contains(text))
        << input.str() << "\ndoes not say '" << text.str() << "', but\n"
        << answer;
}

TEST(Replay, EveryInputGetsItsAnswer) {
  for (const Target &target : kTargets) {
    auto file = llvm::MemoryBuffer::getFile(INPUTS "/" + target.name + ".txt");
    ASSERT_TRUE(file) << target.name.str();
    for (StringRef input : llvm::split((*file)->getBuffer(), "\n// -----\n"))
      replay(target, input.trim());
  }
}
