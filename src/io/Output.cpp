//===- Output.cpp - Writing a file whole or not at all --------------------===//

#include "shapewright/io/Output.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;
namespace fs = sys::fs;

using Writer = function_ref<void(raw_ostream &)>;

static std::error_code writeTo(raw_fd_ostream &os, Writer write) {
  os.SetBufferSize(1 << 16);
  write(os);
  os.flush();
  std::error_code code = os.error();
  os.clear_error();
  return code;
}

static Error replaceFile(StringRef path, const fs::file_status &old,
                         Writer write) {
  // A symbolic link stays one.
  SmallString<256> target;
  if (fs::real_path(path, target))
    target = path;
  Expected<fs::TempFile> temporary = fs::TempFile::create(target + ".%%%%%%%%");
  if (!temporary)
    return temporary.takeError();

  raw_fd_ostream os(temporary->FD, /*shouldClose=*/false);
  std::error_code code = writeTo(os, write);
  if (!code && fs::exists(old))
    code = fs::setPermissions(temporary->FD, old.permissions());
  if (code)
    return joinErrors(errorCodeToError(code), temporary->discard());
  return temporary->keep(target);
}

static Error writeOrFail(StringRef path, Writer write) {
  fs::file_status old;
  if (path != "-" && (fs::status(path, old) || fs::is_regular_file(old)))
    return replaceFile(path, old, write);
  std::error_code code;
  raw_fd_ostream os(path, code);
  return errorCodeToError(code ? code : writeTo(os, write));
}

Error shapewright::writeFile(StringRef path, Writer write) {
  if (Error error = writeOrFail(path, write))
    return createStringError(
        "cannot write " +
        (path == "-" ? "the output" : "'" + path.str() + "'") + ": " +
        toString(std::move(error)));
  return Error::success();
}
