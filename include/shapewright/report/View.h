//===- View.h - A picture of a program --------------------------*- C++ -*-===//
//
//   MessageLog log(context);
//   (void)analysis.run();  // an invalid program has a picture too
//   printView(os, {file, program, &analysis, log.getMessages()}, format);
//
//===----------------------------------------------------------------------===//

#ifndef SHAPEWRIGHT_REPORT_VIEW_H
#define SHAPEWRIGHT_REPORT_VIEW_H

#include "mlir/IR/Diagnostics.h"
#include "llvm/Support/Error.h"

namespace shapewright {

class Program;
class ShapeAnalysis;

enum class ViewFormat : std::uint8_t {
  /// One interactive page, which needs no network.
  Html,
  /// The dataflow graph, for Graphviz.
  Dot,
  /// The same, laid out by Graphviz's `dot`, which must be on the path.
  Svg,
};

/// The format that a file's extension asks for. "-" gets HTML.
llvm::Expected<ViewFormat> getViewFormat(llvm::StringRef path);

/// A diagnostic, or a note of the one before it.
struct Message {
  mlir::DiagnosticSeverity severity;
  mlir::Location location;
  std::string text;
};

/// Keeps a copy of the diagnostics that are emitted while it lives. They still
/// reach the context's other handlers.
class MessageLog {
public:
  explicit MessageLog(mlir::MLIRContext *context);
  llvm::ArrayRef<Message> getMessages() const { return messages; }

private:
  std::vector<Message> messages;
  mlir::ScopedDiagnosticHandler handler;
};

/// What to show. A program that did not parse shows only its messages.
struct View {
  llvm::StringRef title;
  const Program &program;
  /// After `run`, even one that failed. Without it, types are as declared.
  const ShapeAnalysis *analysis;
  llvm::ArrayRef<Message> messages;
};

/// Only SVG can fail, and then nothing has been written.
llvm::Error printView(llvm::raw_ostream &os, const View &view,
                      ViewFormat format);

} // namespace shapewright

#endif // SHAPEWRIGHT_REPORT_VIEW_H
