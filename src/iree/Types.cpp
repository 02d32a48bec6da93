//===- Types.cpp - DTypes as MLIR types -----------------------------------===//

#include "iree/Types.h"

#include "iree/Layout.h"

#include "mlir/IR/Builders.h"

using namespace shapewright;

mlir::Type runtime::toMlirType(DType type, mlir::MLIRContext *context) {
  mlir::Builder builder(context);
  switch (type) {
  case boolean:
    return builder.getI1Type();
  case f16:
    return builder.getF16Type();
  case bf16:
    return builder.getBF16Type();
  case f32:
    return builder.getF32Type();
  case f64:
    return builder.getF64Type();
  case complex64:
    return mlir::ComplexType::get(builder.getF32Type());
  case complex128:
    return mlir::ComplexType::get(builder.getF64Type());
  default:
    unsigned width = 8 * byteSize(type);
    return isSigned(type) ? builder.getIntegerType(width)
                          : builder.getIntegerType(width, /*isSigned=*/false);
  }
}

std::optional<DType> runtime::toDType(mlir::Type elementType) {
  if (elementType.isF32())
    return f32;
  for (const DTypeInfo &info : getDTypes())
    if (toMlirType(info.type, elementType.getContext()) == elementType ||
        (isSigned(info.type) && elementType.isSignedInteger(8 * info.bytes)))
      return info.type;
  return std::nullopt;
}
