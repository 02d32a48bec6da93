//===- Scratch.h - Files that outlive nothing unless kept -------*- C++ -*-===//

#ifndef SHAPEWRIGHT_IREE_SCRATCH_H
#define SHAPEWRIGHT_IREE_SCRATCH_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"

#include <optional>

namespace shapewright::runtime {

/// A file that is removed when this is destroyed, or when a signal such as
/// Ctrl-C ends the process, unless `keepAs` has given it a lasting name.
class ScratchFile {
public:
  /// In the system's temporary folder, for this user's eyes only.
  static llvm::Expected<ScratchFile> createPrivate(llvm::StringRef suffix);
  /// In the folder of `target`, so that `keepAs(target)` is atomic.
  static llvm::Expected<ScratchFile> createBeside(llvm::StringRef target);

  ScratchFile(ScratchFile &&other) noexcept
      : file(std::exchange(other.file, nullptr)) {}
  ~ScratchFile();

  llvm::StringRef getPath() const { return file->TmpName; }
  llvm::Error write(llvm::function_ref<void(llvm::raw_ostream &)> writer);
  llvm::Expected<std::unique_ptr<llvm::MemoryBuffer>> read() const;

  /// Waits for the contents to reach the disk, then renames the file.
  llvm::Error keepAs(llvm::StringRef target);

private:
  explicit ScratchFile(llvm::sys::fs::TempFile file);
  static llvm::Expected<ScratchFile> create(const llvm::Twine &model,
                                            unsigned mode);

  std::unique_ptr<llvm::sys::fs::TempFile> file;
};

} // namespace shapewright::runtime

#endif // SHAPEWRIGHT_IREE_SCRATCH_H
