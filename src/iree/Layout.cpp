//===- Layout.cpp - How types and shapes are spelt and stored -------------===//

#include "iree/Layout.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MathExtras.h"
#include "llvm/Support/raw_ostream.h"

#include <ostream>

using namespace shapewright;
using namespace shapewright::runtime;

/// In the order of the enumerators.
static constexpr DTypeInfo kDTypes[] = {
    {boolean, 1, "bool", "b1", "BOOL"},
    {i8, 1, "i8", "i1", "I8"},
    {i16, 2, "i16", "i2", "I16"},
    {i32, 4, "i32", "i4", "I32"},
    {i64, 8, "i64", "i8", "I64"},
    {u8, 1, "u8", "u1", "U8"},
    {u16, 2, "u16", "u2", "U16"},
    {u32, 4, "u32", "u4", "U32"},
    {u64, 8, "u64", "u8", "U64"},
    {f16, 2, "f16", "f2", "F16"},
    {bf16, 2, "bf16", "V2", "BF16"},
    {f32, 4, "f32", "f4", "F32"},
    {f64, 8, "f64", "f8", "F64"},
    {complex64, 8, "complex64", "c8", "C64"},
    {complex128, 16, "complex128", "c16", ""},
};

llvm::ArrayRef<DTypeInfo> runtime::getDTypes() { return kDTypes; }

const DTypeInfo &runtime::getInfo(DType type) {
  return getDTypes()[static_cast<size_t>(type)];
}

std::string_view shapewright::toString(DType type) {
  return getInfo(type).name;
}

std::ostream &shapewright::operator<<(std::ostream &os, DType type) {
  return os << toString(type);
}

size_t shapewright::byteSize(DType type) { return getInfo(type).bytes; }

std::string runtime::describe(llvm::StringRef type,
                              llvm::ArrayRef<int64_t> shape) {
  std::string text;
  llvm::raw_string_ostream os(text);
  os << type << '[';
  llvm::interleaveComma(shape, os, [&](int64_t size) {
    os << (size == -1 ? "?" : std::to_string(size));
  });
  os << ']';
  return text;
}

std::optional<size_t> runtime::countBytes(DType type,
                                          llvm::ArrayRef<int64_t> shape) {
  // Strides must fit even where a 0 makes the array empty.
  int64_t bytes = getInfo(type).bytes;
  for (int64_t size : shape)
    if (size < 0 || llvm::MulOverflow(bytes, std::max<int64_t>(size, 1), bytes))
      return std::nullopt;
  return llvm::is_contained(shape, 0) ? 0 : bytes;
}

std::shared_ptr<char[]> runtime::allocateElements(size_t bytes) {
  return std::shared_ptr<char[]>(new char[bytes]);
}

Array runtime::adoptElements(DType type, Sizes shape,
                             std::shared_ptr<char[]> elements) {
  char *data = elements.get();
  Array array(type, std::move(shape), std::move(elements));
  if (type == boolean)
    for (char &byte : std::span(data, array.size()))
      byte = static_cast<char>(byte != 0);
  return array;
}
