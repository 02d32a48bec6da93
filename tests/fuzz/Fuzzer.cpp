//===- Fuzzer.cpp - The targets, for libFuzzer ----------------------------===//
//
//   shapewright-fuzz --target=NAME [libFuzzer's options] CORPUS | FILE
//
//===----------------------------------------------------------------------===//

#include "Mutator.h"
#include "Targets.h"

#include "llvm/ADT/STLExtras.h"

using namespace shapewright::fuzz;
using llvm::StringRef;

static const Target *chosen = nullptr;

// NOLINTBEGIN(readability-identifier-naming)
extern "C" size_t LLVMFuzzerMutate(char *data, size_t size, size_t maxSize);

extern "C" int LLVMFuzzerInitialize(const int *argc, char ***argv) {
  for (StringRef argument : llvm::ArrayRef(*argv, *argc))
    for (const Target &target : kTargets)
      if (argument == "--target=" + target.name.str())
        chosen = &target;
  if (!chosen)
    llvm::reportFatalUsageError("expected --target=NAME, as in Targets.h");
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const char *data, size_t size) {
  chosen->run({data, size});
  return 0;
}

extern "C" size_t LLVMFuzzerCustomMutator(char *data, size_t size,
                                          size_t maxSize, unsigned seed) {
  Dice dice(seed);
  bool isProgram = chosen->run == tryProgram;
  if (dice.oneIn(isProgram ? 12 : 2))
    return LLVMFuzzerMutate(data, size, maxSize);
  auto mutate = isProgram && dice.oneIn(2) ? mutateModule : mutateTokens;
  return mutate({data, size}, dice).copy(data, maxSize);
}
// NOLINTEND(readability-identifier-naming)
