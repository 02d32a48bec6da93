//===- Targets.h - What the fuzzer tries ------------------------*- C++ -*-===//
//
// A target takes any bytes, and returns what a user would have been told about
// them. It aborts if the product breaks a promise.
//
//===----------------------------------------------------------------------===//

#ifndef SHAPEWRIGHT_TESTS_FUZZ_TARGETS_H
#define SHAPEWRIGHT_TESTS_FUZZ_TARGETS_H

#include "llvm/ADT/Twine.h"
#include "llvm/Support/ErrorHandling.h"

namespace shapewright::fuzz {

/// Takes MLIR text through every command but `run`. Lines such as
/// `// shape: 0=n,4` give the size options. A refusal must come with an error,
/// and a module that is written must be well formed.
std::string tryProgram(llvm::StringRef text);

/// Lines such as `shape: 0=n,4`, as the options of `infer` on a fixed program.
std::string tryOptions(llvm::StringRef text);

/// A formula or condition a line. Printing, and simplifying under the
/// conditions of earlier lines, must keep its value.
std::string tryFormulas(llvm::StringRef text);

/// These read the input as a whole file, and then as the header of one.
std::string tryNpy(llvm::StringRef bytes);
std::string trySafetensors(llvm::StringRef bytes);

struct Target {
  llvm::StringLiteral name;
  std::string (*run)(llvm::StringRef);
};

inline constexpr Target kTargets[] = {{"programs", tryProgram},
                                      {"options", tryOptions},
                                      {"formulas", tryFormulas},
                                      {"npy", tryNpy},
                                      {"safetensors", trySafetensors}};

inline void require(bool holds, const llvm::Twine &complaint) {
  if (!holds)
    llvm::reportFatalInternalError(complaint);
}

} // namespace shapewright::fuzz

#endif // SHAPEWRIGHT_TESTS_FUZZ_TARGETS_H
