//===- Error.h - What the public interface throws ---------------*- C++ -*-===//

#ifndef SHAPEWRIGHT_RUNTIME_ERROR_H
#define SHAPEWRIGHT_RUNTIME_ERROR_H

#include <source_location>
#include <stdexcept>
#include <string>

namespace shapewright {

/// The base of everything that Shapewright throws. `what()` reads
/// `file:line: message`, or just the message if no line is to blame.
class Error : public std::runtime_error {
public:
  explicit Error(const std::string &message);
  Error(const std::string &message, const std::string &file, unsigned line);
  Error(const std::string &message, std::source_location where)
      : Error(message, where.file_name(), where.line()) {}

  std::string message() const { return what() + messageStart; }
  /// Empty if no line is to blame.
  std::string file() const { return {what(), fileSize}; }
  unsigned line() const { return lineNumber; }

private:
  // Positions in `what()`, so that copying an Error cannot throw.
  size_t fileSize = 0;
  size_t messageStart = 0;
  unsigned lineNumber = 0;
};

/// Shapes, sizes or element types break a rule: of an op, of a compiled
/// module's inputs, or of an Array.
class ShapeError : public Error {
public:
  using Error::Error;
};

/// A file cannot be read or written, or does not hold what is needed.
class FileError : public Error {
public:
  using Error::Error;
};

/// IREE is not installed, refuses a module, or fails while running one.
class IreeError : public Error {
public:
  using Error::Error;
};

} // namespace shapewright

#endif // SHAPEWRIGHT_RUNTIME_ERROR_H
