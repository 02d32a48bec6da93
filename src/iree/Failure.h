//===- Failure.h - Failures, and how they become exceptions -----*- C++ -*-===//
//
// The core of this layer returns llvm::Error. Only the public classes throw,
// by passing what the core returned to `orThrow`.
//
//===----------------------------------------------------------------------===//

#ifndef SHAPEWRIGHT_IREE_FAILURE_H
#define SHAPEWRIGHT_IREE_FAILURE_H

#include "llvm/ADT/Twine.h"
#include "llvm/Support/Error.h"

#include <source_location>

namespace shapewright::runtime {

class Failure : public llvm::ErrorInfo<Failure> {
public:
  enum class Kind : uint8_t {
    /// The program is invalid, or the sizes are illegal.
    Shape,
    /// The number, types or ranks of the inputs do not fit the function.
    Call,
    File,
    /// IREE is not installed.
    Setup,
    /// IREE refused the module or failed.
    Iree,
  };

  Failure(Kind kind, std::string text) : kind(kind), text(std::move(text)) {}

  Kind getKind() const { return kind; }
  void log(llvm::raw_ostream &os) const override { os << text; }
  std::error_code convertToErrorCode() const override {
    return llvm::inconvertibleErrorCode();
  }

  static char ID; // NOLINT(readability-identifier-naming)

private:
  Kind kind;
  std::string text;
};

inline llvm::Error fail(Failure::Kind kind, const llvm::Twine &message) {
  return llvm::make_error<Failure>(kind, message.str());
}

/// `'path': message`
inline llvm::Error failFile(llvm::StringRef path, const llvm::Twine &message) {
  return fail(Failure::Kind::File, "'" + path + "': " + message);
}

/// Throws the kind of shapewright::Error that fits `error`, if that is set.
void orThrow(llvm::Error error, std::source_location where);

template <typename T>
T orThrow(llvm::Expected<T> value, std::source_location where) {
  if (!value)
    orThrow(value.takeError(), where);
  return std::forward<T>(*value);
}

} // namespace shapewright::runtime

#endif // SHAPEWRIGHT_IREE_FAILURE_H
