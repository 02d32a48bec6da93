//===- Scratch.cpp - Files that outlive nothing unless kept ---------------===//

#include "iree/Scratch.h"

#include "iree/Failure.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/Support/Path.h"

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

ScratchFile::ScratchFile(fs::TempFile file)
    : file(std::make_unique<fs::TempFile>(std::move(file))) {}

ScratchFile::~ScratchFile() {
  if (file)
    llvm::consumeError(file->discard());
}

Expected<ScratchFile> ScratchFile::create(const llvm::Twine &model,
                                          unsigned mode) {
  Expected<fs::TempFile> file = fs::TempFile::create(model, mode);
  if (!file)
    return cannotWrite(model.str(), toString(file.takeError()));
  return ScratchFile(std::move(*file));
}

Expected<ScratchFile> ScratchFile::createPrivate(StringRef suffix) {
  llvm::SmallString<128> folder;
  llvm::sys::path::system_temp_directory(/*erasedOnReboot=*/true, folder);
  return create(folder + "/shapewright-%%%%%%%%%%%%" + suffix,
                fs::owner_read | fs::owner_write);
}

Expected<ScratchFile> ScratchFile::createBeside(StringRef target) {
  return create(target + ".%%%%%%%%.partial", fs::all_read | fs::owner_write);
}

llvm::Error
ScratchFile::write(llvm::function_ref<void(llvm::raw_ostream &)> writer) {
  llvm::raw_fd_ostream os(file->FD, /*shouldClose=*/false);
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
  if (::fsync(file->FD) != 0)
    return cannotWrite(target, llvm::errnoAsErrorCode().message());
  if (llvm::Error error = std::exchange(file, nullptr)->keep(target))
    return failFile(target, toString(std::move(error)));
  return llvm::Error::success();
}
