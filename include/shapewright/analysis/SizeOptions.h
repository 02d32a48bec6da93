//===- SizeOptions.h - What the user says about the inputs ------*- C++ -*-===//

#ifndef SHAPEWRIGHT_ANALYSIS_SIZEOPTIONS_H
#define SHAPEWRIGHT_ANALYSIS_SIZEOPTIONS_H

#include <string>
#include <vector>

namespace shapewright {

/// The options that every command takes, as the user wrote them.
struct SizeOptions {
  /// The function. By default `main`, or the only public one.
  std::string entry;
  /// `ARG=SPEC`: `0=b,s,384`, `x=4,_`.
  std::vector<std::string> shapes;
  /// `ARG=SPEC`: `2=k`, `2=7`.
  std::vector<std::string> values;
  /// `NAME=N`.
  std::vector<std::string> dims;
  /// Conditions: `h % 16 == 0`.
  std::vector<std::string> assumptions;

  bool operator==(const SizeOptions &) const = default;
};

} // namespace shapewright

#endif // SHAPEWRIGHT_ANALYSIS_SIZEOPTIONS_H
