//===- Npy.h - NumPy's .npy format ------------------------------*- C++ -*-===//

#ifndef SHAPEWRIGHT_IREE_NPY_H
#define SHAPEWRIGHT_IREE_NPY_H

#include "shapewright/runtime/Array.h"

#include "llvm/Support/Error.h"

namespace shapewright::runtime {

/// Reads the array at the front of `bytes`, and moves `bytes` past it. The
/// failure does not name a file.
llvm::Expected<Array> readNpy(llvm::StringRef &bytes);

llvm::Expected<Array> loadNpy(llvm::StringRef path);

void writeNpy(llvm::raw_ostream &os, const Array &array);

} // namespace shapewright::runtime

#endif // SHAPEWRIGHT_IREE_NPY_H
