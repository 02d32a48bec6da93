//===- Diagnostics.h - Pointing at the user's file --------------*- C++ -*-===//
//
// A file with debug locations says where in some other program each op came
// from. Those locations are kept, and the op's position in the file itself is
// carried beside them, so that messages point at the same place either way.
//
//===----------------------------------------------------------------------===//

#ifndef SHAPEWRIGHT_IO_DIAGNOSTICS_H
#define SHAPEWRIGHT_IO_DIAGNOSTICS_H

#include "mlir/IR/Diagnostics.h"
#include "llvm/Support/SourceMgr.h"

namespace shapewright {

/// A location that prints as `written`, but is reported as `position`.
mlir::Location withPosition(mlir::Location written,
                            mlir::FileLineColLoc position);

/// The place to report. Null if the location has none.
mlir::FileLineColLoc getPosition(mlir::Location location);

/// `file:line:col`, or empty.
std::string formatPosition(mlir::Location location);

/// Prints `file:line:col: error: ...` and the notes, each with its line of
/// `sources` if it has one there. Colours only a terminal.
void printDiagnostic(llvm::raw_ostream &os, const mlir::Diagnostic &diagnostic,
                     llvm::SourceMgr &sources);

} // namespace shapewright

#endif // SHAPEWRIGHT_IO_DIAGNOSTICS_H
