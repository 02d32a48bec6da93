//===- Executable.h - A module compiled by IREE -----------------*- C++ -*-===//

#ifndef SHAPEWRIGHT_RUNTIME_EXECUTABLE_H
#define SHAPEWRIGHT_RUNTIME_EXECUTABLE_H

#include "shapewright/runtime/Array.h"

#include <concepts>

namespace shapewright {
namespace runtime {
struct CompiledFunction;
} // namespace runtime

struct CompileOptions {
  /// Where the parameters are: a safetensors file, or a folder of them. If this
  /// is empty, parameters stay arguments, to be passed like any other.
  std::string parameters;
  /// More flags for `iree-compile`. Each replaces our flag of the same name.
  std::vector<std::string> flags;
  /// The folder that has `iree-compile` and `iree-run-module`. If this is
  /// empty, they are searched for as docs/running.md describes.
  std::string ireeDirectory;
};

/// An argument or a result of a compiled function.
struct Port {
  static constexpr int64_t dynamic = -1;

  /// Empty if the program gives none.
  std::string name;
  DType dtype;
  /// `dynamic` where the size is known only at run time.
  Sizes shape;
};

/// One function, compiled once for all sizes. Copies share the compiled module,
/// and any number of threads may call it at once.
class Executable {
public:
  using Where = std::source_location;

  /// Converts from a list of Arrays, and remembers the line of the call.
  struct Inputs {
    Inputs(std::vector<Array> arrays = {}, Where where = Where::current())
        : arrays(std::move(arrays)), where(where) {}
    Inputs(std::initializer_list<Array> arrays, Where where = Where::current())
        : arrays(arrays), where(where) {}
    Inputs(Array array, Where where = Where::current())
        : arrays{std::move(array)}, where(where) {}

    std::vector<Array> arrays;
    Where where;
  };

  explicit Executable(std::shared_ptr<const runtime::CompiledFunction> function)
      : function(std::move(function)) {}

  /// Runs the function: `f(x, y)`, `f({x, y})` or `f(vectorOfArrays)`. Throws
  /// ShapeError for a wrong number, type or rank of inputs, or illegal sizes.
  // NOLINTNEXTLINE(performance-unnecessary-value-param): `more` is added to it.
  std::vector<Array> operator()(Inputs inputs,
                                const std::same_as<Array> auto &...more) const {
    (inputs.arrays.push_back(more), ...);
    return call(inputs);
  }
  std::vector<Array> operator()(Where where = Where::current()) const {
    return call({std::vector<Array>(), where});
  }

  /// The arguments, without the parameters that are loaded from a file.
  const std::vector<Port> &inputs() const;
  const std::vector<Port> &outputs() const;

  /// The compiled .vmfb file, in the cache. Its arguments and results are all
  /// tensors: a scalar has rank 0, and bf16 crosses as the i16 of its bits.
  const std::string &path() const;
  /// The name of the function in that file.
  const std::string &entry() const;
  /// The safetensors files that IREE must offer under the scope `model`.
  const std::vector<std::string> &parameterFiles() const;

private:
  std::vector<Array> call(const Inputs &inputs) const;

  std::shared_ptr<const runtime::CompiledFunction> function;
};

} // namespace shapewright

#endif // SHAPEWRIGHT_RUNTIME_EXECUTABLE_H
