//===- Output.cpp - Writing a file whole or not at all --------------------===//

#include "shapewright/io/Output.h"

#include "io/Scratch.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;
using namespace shapewright;
namespace fs = sys::fs;

using Writer = function_ref<void(raw_ostream &)>;

static Error replaceFile(StringRef path, const fs::file_status &old,
                         Writer write) {
  // A symbolic link stays one.
  SmallString<256> target;
  if (fs::real_path(path, target))
    target = path;
  Expected<ScratchFile> scratch = ScratchFile::createBeside(target);
  if (!scratch)
    return scratch.takeError();
  if (fs::exists(old))
    if (std::error_code code =
            fs::setPermissions(scratch->getPath(), old.permissions()))
      return createFileError(path, code);
  if (Error error = scratch->write(write))
    return error;
  return scratch->keepAs(target);
}

Error shapewright::writeFile(StringRef path, Writer write) {
  fs::file_status old;
  if (path != "-" && (fs::status(path, old) || fs::is_regular_file(old)))
    return replaceFile(path, old, write);

  std::error_code code;
  raw_fd_ostream os(path, code);
  if (!code)
    code = writeAndFlush(os, write);
  if (code)
    return createStringError(
        "cannot write " +
        (path == "-" ? "the output" : "'" + path.str() + "'") + ": " +
        code.message());
  return Error::success();
}
