//===- DType.h - Element types ----------------------------------*- C++ -*-===//

#ifndef SHAPEWRIGHT_RUNTIME_DTYPE_H
#define SHAPEWRIGHT_RUNTIME_DTYPE_H

#include <cstddef>
#include <cstdint>
#include <iosfwd>
#include <string_view>
#include <type_traits>

namespace shapewright {

// The enumerators are spelled as users write them.
// NOLINTBEGIN(readability-identifier-naming)
enum class DType : uint8_t {
  boolean,
  i8,
  i16,
  i32,
  i64,
  u8,
  u16,
  u32,
  u64,
  f16,
  bf16,
  f32,
  f64,
  complex64,
  complex128,
};
// NOLINTEND(readability-identifier-naming)
using enum DType;

/// `f32`, `u8`, `bool`, `complex64`.
std::string_view toString(DType type);
std::ostream &operator<<(std::ostream &os, DType type);

/// The bytes that one element takes in an Array. A bool takes one.
size_t byteSize(DType type);

constexpr bool isSigned(DType type) { return type >= i8 && type <= i64; }
constexpr bool isUnsigned(DType type) { return type >= u8 && type <= u64; }
constexpr bool isInteger(DType type) { return type >= i8 && type <= u64; }
constexpr bool isFloat(DType type) { return type >= f16 && type <= f64; }
constexpr bool isComplex(DType type) { return type >= complex64; }

/// A C++ type that is some DType's element: bool, an integer, float, double or
/// a std::complex of those two.
template <typename T>
concept Element = std::is_arithmetic_v<T> || requires(T z) { z.imag(); };

template <Element T>
constexpr DType dtypeOf() {
  constexpr size_t size = sizeof(T);
  static_assert(size <= 8 || (size == 16 && !std::is_arithmetic_v<T>),
                "no DType is this wide");
  if (std::is_same_v<T, bool>)
    return boolean;
  if (std::is_floating_point_v<T>)
    return size == 4 ? f32 : f64;
  if (std::is_signed_v<T>)
    return size == 1 ? i8 : size == 2 ? i16 : size == 4 ? i32 : i64;
  if (std::is_unsigned_v<T>)
    return size == 1 ? u8 : size == 2 ? u16 : size == 4 ? u32 : u64;
  return size == 8 ? complex64 : complex128;
}

} // namespace shapewright

#endif // SHAPEWRIGHT_RUNTIME_DTYPE_H
