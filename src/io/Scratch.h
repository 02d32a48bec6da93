//===- Scratch.h - Files that outlive nothing unless kept -------*- C++ -*-===//

#ifndef SHAPEWRIGHT_IO_SCRATCH_H
#define SHAPEWRIGHT_IO_SCRATCH_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBuffer.h"

#include <utility>

namespace shapewright {

/// Returns the stream's error, which would otherwise end the process.
std::error_code
writeAndFlush(llvm::raw_fd_ostream &os,
              llvm::function_ref<void(llvm::raw_ostream &)> writer);

/// A file that is removed when this is destroyed, unless `keepAs` has given it
/// a lasting name.
class ScratchFile {
public:
  /// Has such files removed too when a signal such as Ctrl-C ends the process.
  /// Only `main` may call this: a library leaves signals to its host.
  static void removeOnSignals();

  /// In the system's temporary folder, for this user's eyes only.
  static llvm::Expected<ScratchFile> createPrivate(llvm::StringRef suffix);
  /// In the folder of `target`, so that `keepAs(target)` is atomic.
  static llvm::Expected<ScratchFile> createBeside(llvm::StringRef target);

  ScratchFile(ScratchFile &&other) noexcept
      : path(std::move(other.path)),
        descriptor(std::exchange(other.descriptor, -1)) {}
  ~ScratchFile();

  llvm::StringRef getPath() const { return path; }
  /// Appends to what this or another process has written.
  llvm::Error write(llvm::function_ref<void(llvm::raw_ostream &)> writer);
  llvm::Expected<std::unique_ptr<llvm::MemoryBuffer>> read() const;

  /// Renames the file.
  llvm::Error keepAs(llvm::StringRef target);

private:
  ScratchFile(std::string path, int descriptor)
      : path(std::move(path)), descriptor(descriptor) {}
  static llvm::Expected<ScratchFile>
  create(const llvm::Twine &prefix, llvm::StringRef suffix, unsigned mode);

  std::string path;
  int descriptor;
};

} // namespace shapewright

#endif // SHAPEWRIGHT_IO_SCRATCH_H
