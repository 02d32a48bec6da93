//===- Tool.cpp - Finding and running IREE's programs ---------------------===//

#include "iree/Tool.h"

#include "io/Scratch.h"
#include "iree/Failure.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Program.h"

using namespace shapewright;
using namespace shapewright::runtime;
using llvm::Expected;
using llvm::StringRef;
namespace fs = llvm::sys::fs;
namespace paths = llvm::sys::path;

/// Each `.venv/bin` above the program. An environment counts only if it has the
/// program's owner, since anybody can put one in /tmp.
static std::vector<std::string> getEnvironmentsAbove(StringRef program) {
  fs::file_status own, other;
  if (fs::status(program, own))
    return {};
  std::vector<std::string> folders;
  for (StringRef above = paths::parent_path(program); !above.empty();
       above = paths::parent_path(above))
    if (!fs::status(above + "/.venv", other, /*follow=*/false) &&
        other.getUser() == own.getUser())
      folders.push_back((above + "/.venv/bin").str());
  return folders;
}

static llvm::ErrorOr<std::string> findProgram(StringRef name,
                                              StringRef directory) {
  if (!directory.empty())
    return llvm::sys::findProgramByName(name, directory);
  // The one that was installed with us has the version that we ask for.
  std::string program = fs::getMainExecutable("", nullptr);
  if (auto beside =
          llvm::sys::findProgramByName(name, paths::parent_path(program)))
    return beside;
  if (auto onPath = llvm::sys::findProgramByName(name))
    return onPath;
  std::vector<std::string> above = getEnvironmentsAbove(program);
  return llvm::sys::findProgramByName(name,
                                      llvm::to_vector_of<StringRef>(above));
}

/// What pip installs in PREFIX/bin is a script that starts Python to start the
/// real program, which costs many times what a small module takes to run.
/// Returns that program, or nothing unless exactly one Python has it.
static std::string findInWheel(StringRef script, const llvm::Twine &inWheel) {
  llvm::SmallString<256> real;
  auto head = llvm::MemoryBuffer::getFileSlice(script, 2, 0);
  if (!head || (*head)->getBuffer() != "#!" || fs::real_path(script, real))
    return {};
  std::vector<std::string> found;
  std::error_code code;
  StringRef prefix = paths::parent_path(paths::parent_path(real));
  for (fs::directory_iterator it(prefix + "/lib", code), end;
       !code && it != end; it.increment(code)) {
    std::string candidate = (it->path() + "/site-packages/" + inWheel).str();
    if (paths::filename(it->path()).starts_with("python") &&
        fs::can_execute(candidate))
      found.push_back(candidate);
  }
  return found.size() == 1 ? found.front() : "";
}

Expected<Tool> Tool::find(Kind kind, StringRef directory) {
  bool compiler = kind == Kind::Compiler;
  StringRef name = compiler ? "iree-compile" : "iree-run-module";
  std::string chosen =
      directory.empty()
          ? llvm::sys::Process::GetEnv("SHAPEWRIGHT_IREE").value_or("")
          : directory.str();
  llvm::ErrorOr<std::string> found = findProgram(name, chosen);
  if (!found)
    return fail(
        Failure::Kind::Setup,
        "cannot find " + name + (chosen.empty() ? "" : " in '" + chosen + "'") +
            "; install IREE with\n"
            "  python3 -m pip install iree-base-compiler iree-base-runtime\n"
            "and put the folder of its programs on PATH or in "
            "SHAPEWRIGHT_IREE");

  Tool tool;
  tool.path = findInWheel(
      *found,
      (compiler ? "iree/compiler/_mlir_libs/" : "iree/_runtime_libs/") + name);
  tool.isInWheel = !tool.path.empty();
  if (!tool.isInWheel)
    tool.path = *found;
  return tool;
}

Expected<std::string> Tool::getIdentity() const {
  fs::file_status status;
  if (std::error_code code = fs::status(path, status))
    return failFile(path, code.message());
  std::string identity = llvm::formatv(
      "{0} {1} {2} {3}", path, status.getSize(), status.getUniqueID().getFile(),
      status.getLastModificationTime().time_since_epoch().count());
  // Installing a wheel rewrites all its files. Anything else may be a shim that
  // stays the same, and has to be asked, which is slower.
  if (isInWheel)
    return identity;

  Expected<ScratchFile> version = ScratchFile::createPrivate(".txt");
  if (!version)
    return version.takeError();
  Expected<Outcome> outcome = run({"--version"}, "", version->getPath());
  if (!outcome)
    return outcome.takeError();
  if (!outcome->succeeded)
    return fail(Failure::Kind::Setup,
                "'" + path + "' does not work:" + abridge(outcome->log));
  auto text = version->read();
  if (!text)
    return text.takeError();
  return identity + (*text)->getBuffer().str();
}

Expected<Tool::Outcome> Tool::run(llvm::ArrayRef<std::string> arguments,
                                  StringRef input, StringRef output) const {
  Expected<ScratchFile> log = ScratchFile::createPrivate(".log");
  if (!log)
    return log.takeError();
  std::vector<StringRef> argv = {path};
  llvm::append_range(argv, arguments);
  std::string problem;
  bool didNotStart = false;
  int status = llvm::sys::ExecuteAndWait(
      path, argv, /*Env=*/std::nullopt, {input, output, log->getPath()},
      /*SecondsToWait=*/0, /*MemoryLimit=*/0, &problem, &didNotStart);
  if (didNotStart)
    return fail(Failure::Kind::Setup,
                "cannot start '" + path + "': " + problem);
  auto text = log->read();
  if (!text)
    return text.takeError();
  if (!problem.empty())
    problem += '\n';
  return Outcome{status == 0, problem + (*text)->getBuffer().str()};
}

std::string runtime::abridge(StringRef log) {
  constexpr size_t maxLines = 6, maxWidth = 300;
  std::string text;
  size_t count = 0;
  for (StringRef line : llvm::split(log.trim(), '\n')) {
    if (++count > maxLines)
      return text + "\n  ...";
    text += "\n  " + line.take_front(maxWidth).str() +
            (line.size() > maxWidth ? " ..." : "");
  }
  return text;
}
