//===- Survey.h - A look at MLIR text before it is parsed -------*- C++ -*-===//

#ifndef SHAPEWRIGHT_IO_SURVEY_H
#define SHAPEWRIGHT_IO_SURVEY_H

#include "io/Limits.h"

#include <optional>

namespace shapewright {

struct Survey {
  struct Excess {
    Limit limit;
    const char *position;
  };
  /// The first place where the text is past a limit. The survey ends there.
  std::optional<Excess> excess;
  bool hasLocations = false;
  /// Whether it has aliases or resources, which stand outside the module.
  bool hasOutliers = false;
};

/// `text` is followed by a NUL, as the contents of a MemoryBuffer are.
Survey surveyText(llvm::StringRef text);

/// `text` from the first thing that is neither a blank nor a comment.
llvm::StringRef skipBlanks(llvm::StringRef text);

} // namespace shapewright

#endif // SHAPEWRIGHT_IO_SURVEY_H
