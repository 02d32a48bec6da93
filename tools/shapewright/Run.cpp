//===- Run.cpp - The run command ------------------------------------------===//

#include "Commands.h"
#include "io/Scratch.h"
#include "iree/CompiledFunction.h"
#include "iree/Failure.h"
#include "iree/Layout.h"
#include "iree/Npy.h"
#include "shapewright/driver/Session.h"
#include "shapewright/io/Output.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace shapewright;
using namespace shapewright::cli;
using namespace shapewright::runtime;
using llvm::Expected;
using llvm::StringRef;
namespace fs = llvm::sys::fs;

/// The results' own names if all are distinct and plain enough for files, and
/// otherwise `result0`, `result1` and so on.
static std::vector<std::string> chooseFiles(StringRef folder,
                                            llvm::ArrayRef<Port> results) {
  llvm::StringSet<> seen;
  bool named = llvm::all_of(results, [&](const Port &port) {
    StringRef name = port.name;
    return !name.empty() && name.size() < 200 && name.front() != '.' &&
           llvm::all_of(
               name,
               [](char c) {
                 return llvm::isAlnum(c) || StringRef("._-").contains(c);
               }) &&
           seen.insert(name.lower()).second;
  });
  std::vector<std::string> files;
  for (auto [index, port] : llvm::enumerate(results)) {
    llvm::SmallString<128> file(folder);
    llvm::sys::path::append(
        file, (named ? port.name : "result" + std::to_string(index)) + ".npy");
    files.emplace_back(file);
  }
  return files;
}

/// Writes every file before it renames any, so that a full disk leaves the
/// results of the run before, not a mixture.
static llvm::Error saveAll(llvm::ArrayRef<std::string> files,
                           llvm::ArrayRef<Array> arrays) {
  std::vector<ScratchFile> written;
  for (auto [file, array] : llvm::zip_equal(files, arrays)) {
    if (fs::is_directory(file))
      return failFile(file, "a folder is in the way");
    Expected<ScratchFile> scratch = ScratchFile::createBeside(file);
    if (!scratch)
      return scratch.takeError();
    if (llvm::Error error =
            scratch->write([&](llvm::raw_ostream &os) { writeNpy(os, array); }))
      return error;
    written.push_back(std::move(*scratch));
  }
  for (auto [file, scratch] : llvm::zip_equal(files, written))
    if (llvm::Error error = scratch.keepAs(file))
      return error;
  return llvm::Error::success();
}

static llvm::Error writeResults(StringRef folder, llvm::ArrayRef<Port> ports,
                                llvm::ArrayRef<Array> results) {
  if (std::error_code code =
          fs::create_directories(folder, /*IgnoreExisting=*/true, fs::all_all))
    return failFile(folder, code.message());
  std::vector<std::string> files = chooseFiles(folder, ports);
  if (llvm::Error error = saveAll(files, results))
    return error;
  return writeFile("-", [&](llvm::raw_ostream &os) {
    for (auto [file, array] : llvm::zip_equal(files, results))
      os << file << ": " << describe(array.dtype(), array.shape()) << '\n';
  });
}

static llvm::Error compileAndRun(Session &session, const Options &options) {
  if (fs::exists(options.output) && !fs::is_directory(options.output))
    return failFile(options.output, "the results need a folder, not a file");
  std::vector<Array> inputs;
  auto loadInputs = [&](const CompiledFunction &function) -> llvm::Error {
    for (const std::string &file : options.inputs) {
      Expected<Array> array = loadNpy(file);
      if (!array)
        return array.takeError();
      inputs.push_back(std::move(*array));
    }
    return checkInputs(function, inputs);
  };
  auto function =
      session.compile({options.parameters, options.ireeFlags}, loadInputs);
  if (!function)
    return function.takeError();
  Expected<std::vector<Array>> results = invoke(**function, inputs);
  if (!results)
    return results.takeError();
  return writeResults(options.output, (*function)->outputs, *results);
}

llvm::Error cli::run(Session &session, const Options &options) {
  // What is wrong with the program or the sizes ends in status 1, not 2.
  return llvm::handleErrors(
      compileAndRun(session, options),
      [](std::unique_ptr<Failure> failure) -> llvm::Error {
        Failure::Kind kind = failure->getKind();
        if (kind != Failure::Kind::Shape && kind != Failure::Kind::Iree)
          return {std::move(failure)};
        printError(failure->message());
        return llvm::make_error<Diagnosed>();
      });
}
