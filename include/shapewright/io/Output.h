//===- Output.h - Writing a file whole or not at all ------------*- C++ -*-===//

#ifndef SHAPEWRIGHT_IO_OUTPUT_H
#define SHAPEWRIGHT_IO_OUTPUT_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"

namespace shapewright {

/// Writes to standard output for "-". A regular file is replaced only once all
/// of its successor has been written, and keeps its permissions.
llvm::Error writeFile(llvm::StringRef path,
                      llvm::function_ref<void(llvm::raw_ostream &)> write);

} // namespace shapewright

#endif // SHAPEWRIGHT_IO_OUTPUT_H
