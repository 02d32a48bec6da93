//===- Scratch.cpp - Files that outlive nothing unless kept ---------------===//

#include "io/Scratch.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Signals.h"

#include <csignal>
#include <unistd.h>

using namespace shapewright;
using llvm::Expected;
using llvm::StringRef;
namespace fs = llvm::sys::fs;

static llvm::Error cannotWrite(StringRef file, const llvm::Twine &reason) {
  StringRef folder = llvm::sys::path::parent_path(file);
  return llvm::createStringError(
      "cannot write in '" + (folder.empty() ? "." : folder) + "': " + reason);
}

std::error_code shapewright::writeAndFlush(
    llvm::raw_fd_ostream &os,
    llvm::function_ref<void(llvm::raw_ostream &)> writer) {
  os.SetBufferSize(1 << 16);
  writer(os);
  os.flush();
  std::error_code code = os.error();
  os.clear_error();
  return code;
}

static bool handlesSignals = false;

void ScratchFile::removeOnSignals() {
  handlesSignals = true;
  // LLVM's handler would remove files from under a process that lives on, as it
  // does under nohup. And a file that is too large is an error like a full
  // disk.
  sigset_t blocked;
  sigemptyset(&blocked);
  sigaddset(&blocked, SIGXFSZ);
  for (int number : {SIGHUP, SIGINT, SIGQUIT, SIGTERM})
    if (struct sigaction action{}; ::sigaction(number, nullptr, &action) == 0 &&
                                   action.sa_handler == SIG_IGN)
      sigaddset(&blocked, number);
  ::pthread_sigmask(SIG_BLOCK, &blocked, nullptr);
}

ScratchFile::~ScratchFile() {
  if (descriptor < 0)
    return;
  ::close(descriptor);
  // After `keepAs` there is nothing of this name.
  ::unlink(path.c_str());
  if (handlesSignals)
    llvm::sys::DontRemoveFileOnSignal(path);
}

// LLVM's TempFile would also put a random digit for each % in the folder's
// name.
Expected<ScratchFile> ScratchFile::create(const llvm::Twine &prefix,
                                          StringRef suffix, unsigned mode) {
  llvm::SmallString<32> unique;
  fs::createUniquePath("%%%%%%%%%%%%%%%%", unique, /*MakeAbsolute=*/false);
  std::string path = (prefix + unique + suffix).str();
  if (handlesSignals)
    llvm::sys::RemoveFileOnSignal(path);
  int descriptor = -1;
  if (std::error_code code = fs::openFileForWrite(
          path, descriptor, fs::CD_CreateNew, fs::OF_Append, mode))
    return cannotWrite(path, code.message());
  return ScratchFile(std::move(path), descriptor);
}

Expected<ScratchFile> ScratchFile::createPrivate(StringRef suffix) {
  llvm::SmallString<128> folder;
  llvm::sys::path::system_temp_directory(/*erasedOnReboot=*/true, folder);
  if (folder.empty())
    folder = "/tmp";
  return create(folder + "/shapewright-", suffix,
                fs::owner_read | fs::owner_write);
}

Expected<ScratchFile> ScratchFile::createBeside(StringRef target) {
  return create(target + ".", ".partial", fs::all_read | fs::owner_write);
}

llvm::Error
ScratchFile::write(llvm::function_ref<void(llvm::raw_ostream &)> writer) {
  llvm::raw_fd_ostream os(descriptor, /*shouldClose=*/false);
  std::error_code code = writeAndFlush(os, writer);
  return code ? cannotWrite(getPath(), code.message()) : llvm::Error::success();
}

Expected<std::unique_ptr<llvm::MemoryBuffer>> ScratchFile::read() const {
  auto buffer = llvm::MemoryBuffer::getFile(getPath(), /*IsText=*/false,
                                            /*RequiresNullTerminator=*/false);
  if (!buffer)
    return llvm::createFileError(getPath(), buffer.getError());
  return std::move(*buffer);
}

llvm::Error ScratchFile::keepAs(StringRef target) {
  if (std::error_code code = fs::rename(path, target))
    return llvm::createFileError(target, code);
  return llvm::Error::success();
}
