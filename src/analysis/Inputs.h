//===- Inputs.h - Naming the sizes of the entry's arguments -----*- C++ -*-===//
//
// A size gets its formula from the user, or else from the file, or else a short
// name. Where both speak, the file's names come to stand for the user's
// formulas, and the two are required to agree.
//
//===----------------------------------------------------------------------===//

#ifndef SHAPEWRIGHT_ANALYSIS_INPUTS_H
#define SHAPEWRIGHT_ANALYSIS_INPUTS_H

#include "analysis/Walker.h"

#include "llvm/ADT/StringMap.h"

namespace shapewright {

/// What the user, or the file, says about the entry's arguments.
struct InputSpec {
  using Sizes = llvm::SmallVector<std::optional<sym::Expr>, 4>;
  struct Argument {
    /// One entry per axis, each missing if nothing is said about it. Those of a
    /// tuple end with the last member that is given.
    std::optional<Sizes> sizes;
    std::optional<sym::Expr> value;
  };

  explicit InputSpec(unsigned numArguments) : arguments(numArguments) {}

  /// The meaning of a name, which is a new symbol the first time.
  sym::Expr declare(Symbols &symbols, llvm::StringRef name, sym::Sign sign);
  /// Parses `b, 2*n, _` into the sizes of an argument, or of the member of it
  /// that a suffix such as `.1` names.
  llvm::Error parseSizes(Symbols &symbols, mlir::BlockArgument argument,
                         llvm::StringRef text, llvm::StringRef suffix = "");

  std::vector<Argument> arguments;
  llvm::StringMap<sym::Expr> names;
};

/// Whether `--value` applies: an integer, or a rank-0 tensor of one.
bool isIntegerScalar(mlir::Type type);

/// Reads `--shape` and `--value`.
llvm::Expected<InputSpec> readOptions(Walker &walker,
                                      const SizeOptions &options);
/// Reads our own attributes, and JAX's conventions.
llvm::Expected<InputSpec> readFileSpec(Walker &walker);

/// What remains to be said once the arguments have their formulas.
struct InputConditions {
  std::vector<Requirement> assumptions;
  /// Requirements that come from the signature, not from an op in the body.
  std::vector<Requirement> declared;
  /// The first assumption that contradicts those before it.
  std::optional<sym::Cond> contradiction;
};

/// Defines the entry's arguments in the walker, and adds the assumptions to its
/// facts.
llvm::Expected<InputConditions> bindInputs(Walker &walker,
                                           const SizeOptions &options);

} // namespace shapewright

#endif // SHAPEWRIGHT_ANALYSIS_INPUTS_H
