//===- Array.h - A tensor in host memory ------------------------*- C++ -*-===//

#ifndef SHAPEWRIGHT_RUNTIME_ARRAY_H
#define SHAPEWRIGHT_RUNTIME_ARRAY_H

#include "shapewright/runtime/DType.h"
#include "shapewright/runtime/Error.h"

#include <memory>
#include <span>
#include <string>
#include <vector>

namespace shapewright {

/// The concrete size of each axis.
using Sizes = std::vector<int64_t>;

/// The inputs and outputs of compiled modules: immutable, dense and row-major.
/// Copies share their elements, so an Array is cheap to pass by value.
///
///   Array x(std::vector<float>{1, 2, 3, 4, 5, 6}, {2, 3});
///   float last = x.data<float>()[5];
class Array {
public:
  using Where = std::source_location;

  /// Shares `data`, which must hold the elements and never change.
  Array(DType type, Sizes shape, std::shared_ptr<const void> data,
        Where where = Where::current());

  /// Throws unless `values` has as many elements as `shape`.
  template <Element T>
  Array(std::vector<T> values, Sizes shape, Where where = Where::current())
      : Array(dtypeOf<T>(), std::move(shape), nullptr, where) {
    requireSize(values.size(), where);
    using Stored = std::conditional_t<std::is_same_v<T, bool>, uint8_t, T>;
    auto owner = std::make_shared<std::vector<Stored>>();
    if constexpr (std::is_same_v<T, bool>)
      owner->assign(values.begin(), values.end());
    else
      owner->swap(values);
    storage = {owner, owner->data()};
  }

  /// An array of rank 1.
  template <Element T>
  explicit Array(const std::vector<T> &values)
      : Array(values, {static_cast<int64_t>(values.size())}) {}

  template <Element T>
  static Array scalar(T value) {
    return Array(std::vector<T>{value}, {});
  }

  static Array zeros(DType type, Sizes shape, Where where = Where::current());

  /// Reads a .npy file, in either axis order and either byte order.
  static Array load(const std::string &path, Where where = Where::current());

  /// Writes a .npy file, whole or not at all. NumPy has no bf16, so that is
  /// saved and loaded as two raw bytes, as it is by `ml_dtypes`.
  void save(const std::string &path, Where where = Where::current()) const;

  DType dtype() const { return type; }
  const Sizes &shape() const { return sizes; }
  size_t rank() const { return sizes.size(); }
  /// The number of elements.
  size_t size() const { return count; }

  std::span<const std::byte> bytes() const {
    return {static_cast<const std::byte *>(storage.get()),
            count * byteSize(type)};
  }

  /// The elements, valid while a copy of this Array lives. Throws unless `T`
  /// is their type; `astype(f32)` gives access to f16 and bf16.
  template <Element T>
  std::span<const T> data(Where where = Where::current()) const {
    requireType(dtypeOf<T>(), where);
    return {static_cast<const T *>(storage.get()), count};
  }

  template <Element T>
  std::vector<T> toVector(Where where = Where::current()) const {
    std::span<const T> elements = data<T>(where);
    return {elements.begin(), elements.end()};
  }

  /// The only element. Throws if there are more or none.
  template <Element T>
  T item(Where where = Where::current()) const {
    requireSize(1, where);
    return data<T>(where)[0];
  }

  /// The same elements under another shape.
  Array reshape(Sizes shape, Where where = Where::current()) const;

  /// Converts each element. Floats round to nearest even, and truncate and
  /// saturate on the way to integers; integers wrap. Throws for complex types.
  Array astype(DType target, Where where = Where::current()) const;

private:
  void requireSize(size_t expected, Where where) const;
  void requireType(DType expected, Where where) const;

  DType type;
  Sizes sizes;
  size_t count;
  std::shared_ptr<const void> storage;
};

/// Prints the type and shape: `f32[2, 3]`.
std::ostream &operator<<(std::ostream &os, const Array &array);

} // namespace shapewright

#endif // SHAPEWRIGHT_RUNTIME_ARRAY_H
