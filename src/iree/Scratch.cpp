//===- Scratch.cpp - Files that outlive nothing unless kept ---------------===//

#include "iree/Scratch.h"

#include "iree/Failure.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Signals.h"

#include <unistd.h>

using namespace shapewright::runtime;
using llvm::Expected;
using llvm::StringRef;
namespace fs = llvm::sys::fs;

static llvm::Error cannotWrite(StringRef file, const llvm::Twine &reason) {
  return fail(Failure::Kind::File, "cannot write in '" +
                                       llvm::sys::path::parent_path(file) +
                                       "': " + reason);
}

ScratchFile::~ScratchFile() {
  if (descriptor < 0)
    return;
  ::close(descriptor);
  // After `keepAs` there is nothing of this name.
  ::unlink(path.c_str());
  llvm::sys::DontRemoveFileOnSignal(path);
}

// LLVM's TempFile would also put a random digit for each % in the folder's
// name.
Expected<ScratchFile> ScratchFile::create(const llvm::Twine &prefix,
                                          StringRef suffix, unsigned mode) {
  llvm::SmallString<32> unique;
  fs::createUniquePath("%%%%%%%%%%%%%%%%", unique, /*MakeAbsolute=*/false);
  std::string path = (prefix + unique + suffix).str();
  int descriptor = -1;
  if (std::error_code code = fs::openFileForWrite(
          path, descriptor, fs::CD_CreateNew, fs::OF_None, mode))
    return cannotWrite(path, code.message());
  llvm::sys::RemoveFileOnSignal(path);
  return ScratchFile(std::move(path), descriptor);
}

Expected<ScratchFile> ScratchFile::createPrivate(StringRef suffix) {
  llvm::SmallString<128> folder;
  llvm::sys::path::system_temp_directory(/*erasedOnReboot=*/true, folder);
  return create(folder + "/shapewright-", suffix,
                fs::owner_read | fs::owner_write);
}

Expected<ScratchFile> ScratchFile::createBeside(StringRef target) {
  return create(target + ".", ".partial", fs::all_read | fs::owner_write);
}

llvm::Error
ScratchFile::write(llvm::function_ref<void(llvm::raw_ostream &)> writer) {
  llvm::raw_fd_ostream os(descriptor, /*shouldClose=*/false);
  writer(os);
  os.flush();
  std::error_code code = os.error();
  os.clear_error();
  return code ? cannotWrite(getPath(), code.message()) : llvm::Error::success();
}

Expected<std::unique_ptr<llvm::MemoryBuffer>> ScratchFile::read() const {
  auto buffer = llvm::MemoryBuffer::getFile(getPath(), /*IsText=*/false,
                                            /*RequiresNullTerminator=*/false);
  if (!buffer)
    return failFile(getPath(), buffer.getError().message());
  return std::move(*buffer);
}

llvm::Error ScratchFile::keepAs(StringRef target) {
  if (::fsync(descriptor) != 0)
    return cannotWrite(target, llvm::errnoAsErrorCode().message());
  if (std::error_code code = fs::rename(path, target))
    return failFile(target, code.message());
  return llvm::Error::success();
}
