//===- Formats.h - Files that are mistaken for a program --------*- C++ -*-===//

#ifndef SHAPEWRIGHT_IO_FORMATS_H
#define SHAPEWRIGHT_IO_FORMATS_H

#include "llvm/ADT/StringRef.h"

namespace shapewright {

/// What to tell a user who gave these bytes as the program, to follow the
/// file's name: "is an ONNX model; ...". Empty if they may be MLIR.
llvm::StringRef explainForeignFormat(llvm::StringRef bytes);

} // namespace shapewright

#endif // SHAPEWRIGHT_IO_FORMATS_H
