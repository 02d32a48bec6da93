//===- Error.cpp - What the public interface throws -----------------------===//

#include "shapewright/runtime/Error.h"

#include "iree/Failure.h"

using namespace shapewright;

Error::Error(const std::string &message) : std::runtime_error(message) {}

static std::string getPrefix(const std::string &file, unsigned line) {
  return file.empty() ? "" : file + ":" + std::to_string(line) + ": ";
}

Error::Error(const std::string &message, const std::string &file, unsigned line)
    : std::runtime_error(getPrefix(file, line) + message),
      fileSize(file.size()), messageStart(getPrefix(file, line).size()),
      lineNumber(line) {}

char runtime::Failure::ID = 0;

void runtime::orThrow(llvm::Error error, std::source_location where) {
  if (!error)
    return;
  // Failures that LLVM itself reports are those of the file system.
  Failure::Kind kind = Failure::Kind::File;
  std::string message = toString(handleErrors(
      std::move(error), [&](std::unique_ptr<Failure> failure) -> llvm::Error {
        kind = failure->getKind();
        return {std::move(failure)};
      }));
  switch (kind) {
  case Failure::Kind::Shape:
  case Failure::Kind::Call:
    throw ShapeError(message, where);
  case Failure::Kind::File:
    throw FileError(message, where);
  case Failure::Kind::Setup:
  case Failure::Kind::Iree:
    throw IreeError(message, where);
  }
}
