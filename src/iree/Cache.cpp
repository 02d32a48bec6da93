//===- Cache.cpp - Compiled modules, kept by content ----------------------===//

#include "iree/Cache.h"

#include "io/Scratch.h"
#include "iree/Failure.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/BLAKE3.h"
#include "llvm/Support/CachePruning.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/xxhash.h"

#include <unistd.h>

using namespace shapewright;
using namespace shapewright::runtime;
using llvm::Expected;
using llvm::StringRef;
namespace fs = llvm::sys::fs;

static llvm::Error unusable(StringRef folder, const llvm::Twine &reason) {
  return fail(Failure::Kind::File,
              "cannot keep compiled modules in '" + folder + "': " + reason +
                  "; set SHAPEWRIGHT_CACHE to a folder of your own");
}

static bool isOursAlone(const fs::file_status &status) {
  return status.getUser() == ::geteuid() &&
         (status.permissions() & (fs::group_write | fs::others_write)) == 0;
}

static Expected<std::string> openFolder() {
  llvm::SmallString<256> folder(
      llvm::sys::Process::GetEnv("SHAPEWRIGHT_CACHE").value_or(""));
  if (folder.empty()) {
    if (!llvm::sys::path::cache_directory(folder))
      return unusable("~/.cache", "there is no home folder");
    llvm::sys::path::append(folder, "shapewright");
  }

  fs::file_status status;
  llvm::SmallString<256> real;
  std::error_code code =
      fs::create_directories(folder, /*IgnoreExisting=*/true, fs::owner_all);
  if (!code)
    code = fs::real_path(folder, real);
  if (!code)
    code = fs::status(real, status);
  if (code)
    return unusable(folder, code.message());
  if (!fs::is_directory(status))
    return unusable(folder, "it is not a folder");
  if (!isOursAlone(status))
    return unusable(folder, "other users can write there");
  return std::string(real);
}

static std::string digest(llvm::ArrayRef<StringRef> key) {
  llvm::BLAKE3 hasher;
  for (StringRef part : key) {
    // The length keeps ("ab", "c") apart from ("a", "bc").
    hasher.update(std::to_string(part.size()) + ":");
    hasher.update(part);
  }
  return llvm::toHex(hasher.final<20>(), /*LowerCase=*/true);
}

/// Removes what has not been read for a month, including any partial file that
/// a killed process left. LLVM prunes only names that start with `llvmcache-`.
static void prune(StringRef folder) {
  llvm::CachePruningPolicy policy;
  policy.Expiration = std::chrono::days(30);
  policy.MaxSizePercentageOfAvailableSpace = 0;
  llvm::pruneCache(folder, policy);
}

/// What follows the contents of an entry.
static std::string makeSeal(StringRef contents) {
  return llvm::formatv("\n{0:x-16}", llvm::xxh3_64bits(contents));
}

static llvm::Error seal(ScratchFile &file) {
  auto contents = file.read();
  if (!contents)
    return contents.takeError();
  return file.write(
      [&](llvm::raw_ostream &os) { os << makeSeal((*contents)->getBuffer()); });
}

static bool isIntact(StringRef entry) {
  fs::file_status status;
  if (fs::status(entry, status) || !isOursAlone(status))
    return false;
  auto file = llvm::MemoryBuffer::getFile(entry, /*IsText=*/false,
                                          /*RequiresNullTerminator=*/false);
  if (!file)
    return false;
  StringRef bytes = (*file)->getBuffer();
  return bytes.ends_with(
      makeSeal(bytes.take_front(bytes.size() - makeSeal("").size())));
}

Expected<std::string>
runtime::getOrProduce(llvm::ArrayRef<StringRef> key,
                      llvm::function_ref<llvm::Error(StringRef)> produce) {
  Expected<std::string> folder = openFolder();
  if (!folder)
    return folder.takeError();
  std::string entry = *folder + "/llvmcache-" + digest(key) + ".vmfb";
  if (isIntact(entry))
    return entry;

  prune(*folder);
  Expected<ScratchFile> partial = ScratchFile::createBeside(entry);
  if (!partial)
    return partial.takeError();
  if (llvm::Error error = produce(partial->getPath()))
    return error;
  if (llvm::Error error = seal(*partial))
    return error;
  if (llvm::Error error = partial->keepAs(entry))
    return error;
  return entry;
}
