//===- Weights.h - Tensors in safetensors files -----------------*- C++ -*-===//

#ifndef SHAPEWRIGHT_RUNTIME_WEIGHTS_H
#define SHAPEWRIGHT_RUNTIME_WEIGHTS_H

#include "shapewright/runtime/Array.h"

namespace shapewright {
namespace runtime {
class WeightIndex;
} // namespace runtime

/// The headers of a safetensors file, or of all those in a folder. No weight is
/// read until `load` asks for it. Every failure is a FileError.
class Weights {
public:
  using Where = std::source_location;

  /// Throws if a header is malformed or a file is shorter than it says.
  explicit Weights(const std::string &path, Where where = Where::current());

  /// In alphabetical order.
  std::vector<std::string> keys() const;
  bool contains(const std::string &key) const;

  DType dtype(const std::string &key, Where where = Where::current()) const;
  Sizes shape(const std::string &key, Where where = Where::current()) const;

  /// Throws unless `key` is there with this type and shape.
  void check(const std::string &key, DType type, const Sizes &shape,
             Where where = Where::current()) const;

  Array load(const std::string &key, Where where = Where::current()) const;

private:
  std::shared_ptr<const runtime::WeightIndex> index;
};

} // namespace shapewright

#endif // SHAPEWRIGHT_RUNTIME_WEIGHTS_H
