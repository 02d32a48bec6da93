//===- SourceLocation.h - The user's line -----------------------*- C++ -*-===//

#ifndef SHAPEWRIGHT_GRAPH_SOURCELOCATION_H
#define SHAPEWRIGHT_GRAPH_SOURCELOCATION_H

#include <source_location>
#include <string_view>

namespace shapewright {

/// The last argument of each call, which defaults to the place of the call.
/// Errors and the ops of an export point there. A helper that takes one and
/// passes it on has its own caller blamed.
struct SourceLocation {
  SourceLocation(std::source_location here = std::source_location::current())
      : SourceLocation(here.file_name(), here.line(), here.column()) {}
  /// For another language's line. `file` need only outlive the call.
  SourceLocation(std::string_view file, unsigned line, unsigned column = 0)
      : file(file), line(line), column(column) {}

  std::string_view file;
  unsigned line, column;
};

} // namespace shapewright

#endif // SHAPEWRIGHT_GRAPH_SOURCELOCATION_H
