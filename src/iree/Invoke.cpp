//===- Invoke.cpp - Calling a compiled function ---------------------------===//
//
// IREE's wheels have no C headers, so a call is a run of `iree-run-module`. All
// the inputs travel in one .npy file, one after another, and so do the outputs.
//
//===----------------------------------------------------------------------===//

#include "io/Scratch.h"
#include "iree/CompiledFunction.h"
#include "iree/Failure.h"
#include "iree/Layout.h"
#include "iree/Npy.h"
#include "shapewright/transforms/ExternalWeights.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace shapewright;
using namespace shapewright::runtime;
using llvm::ArrayRef;
using llvm::Expected;
using llvm::StringRef;

static std::string nameInput(const CompiledFunction &function, size_t index) {
  const std::string &name = function.inputs[index].name;
  return "input " + std::to_string(index) +
         (name.empty() ? "" : " (" + name + ")");
}

/// The first few of `items`, each on a line of its own.
static std::string listLines(ArrayRef<std::string> items) {
  constexpr size_t maxShown = 8;
  std::string text;
  for (const std::string &item : items.take_front(maxShown))
    text += "\n  " + item;
  if (items.size() > maxShown)
    text += llvm::formatv("\n  and {0} more", items.size() - maxShown);
  return text;
}

static llvm::Error checkInput(const CompiledFunction &function, size_t index,
                              const Array &array) {
  const Port &port = function.inputs[index];
  auto mismatch = [&](Failure::Kind kind, const llvm::Twine &what) {
    return fail(kind, nameInput(function, index) + " has the wrong " + what +
                          ": it is " + describe(array.dtype(), array.shape()) +
                          ", but @" + function.entry + " takes " +
                          describe(port.dtype, port.shape));
  };
  if (array.dtype() != port.dtype)
    return mismatch(Failure::Kind::Call, "element type");
  if (array.rank() != port.shape.size())
    return mismatch(Failure::Kind::Call, "rank");
  for (auto [axis, size] : llvm::enumerate(port.shape))
    if (size != Port::dynamic && size != array.shape()[axis])
      return mismatch(Failure::Kind::Shape,
                      "size on axis " + llvm::Twine(axis));
  return llvm::Error::success();
}

llvm::Error runtime::checkInputs(const CompiledFunction &function,
                                 ArrayRef<Array> inputs) {
  size_t count = function.inputs.size();
  if (inputs.size() != count) {
    std::vector<std::string> wanted;
    for (auto [index, port] : llvm::enumerate(function.inputs))
      wanted.push_back(nameInput(function, index) + " is " +
                       describe(port.dtype, port.shape));
    std::string hint;
    if (function.numUnloaded != 0)
      hint = llvm::formatv(
          "; name a weights file to load the {0} that are parameters",
          function.numUnloaded);
    return fail(Failure::Kind::Call,
                llvm::formatv("@{0} takes {1} input{2}, but was given {3}{4}",
                              function.entry, count, count == 1 ? "" : "s",
                              inputs.size(), hint + listLines(wanted)));
  }
  for (auto [index, array] : llvm::enumerate(inputs))
    if (llvm::Error error = checkInput(function, index, array))
      return error;
  return llvm::Error::success();
}

/// The same bits as another type of the same width.
static Array reinterpret(const Array &array, DType type) {
  return {type, array.shape(),
          std::shared_ptr<const void>(std::make_shared<Array>(array),
                                      array.bytes().data())};
}

// A guard that fails reads `...FAILED_PRECONDITION; MESSAGE; ; invoking ...`.
StringRef runtime::findGuardMessage(StringRef log) {
  StringRef guard = log.split("FAILED_PRECONDITION; ").second;
  if (guard.contains("while invoking native function"))
    return {};
  return guard.split("; invoking function").first.split('\n').first.rtrim("; ");
}

static llvm::Error explainFailure(const CompiledFunction &function,
                                  ArrayRef<Array> inputs, StringRef log) {
  StringRef message = findGuardMessage(log);
  if (message.empty() || !log.contains("; invoking function"))
    return fail(Failure::Kind::Iree, "iree-run-module failed:" + abridge(log));

  std::vector<std::string> given;
  for (auto [index, array] : llvm::enumerate(inputs))
    if (llvm::is_contained(function.inputs[index].shape, Port::dynamic))
      given.push_back(nameInput(function, index) + " is " +
                      describe(array.dtype(), array.shape()));
  return fail(Failure::Kind::Shape, message + listLines(given));
}

static Expected<std::vector<Array>>
readOutputs(const CompiledFunction &function, const ScratchFile &file) {
  auto buffer = file.read();
  if (!buffer)
    return buffer.takeError();
  StringRef bytes = (*buffer)->getBuffer();
  std::vector<Array> outputs;
  for (const Port &port : function.outputs) {
    Expected<Array> array = readNpy(bytes);
    if (!array)
      return fail(Failure::Kind::Iree,
                  "cannot read the results of iree-run-module: " +
                      toString(array.takeError()));
    if (byteSize(array->dtype()) != byteSize(port.dtype))
      return fail(Failure::Kind::Iree,
                  "IREE returned " + describe(array->dtype(), array->shape()) +
                      " for " + describe(port.dtype, port.shape));
    outputs.push_back(reinterpret(*array, port.dtype));
  }
  return outputs;
}

Expected<std::vector<Array>> runtime::invoke(const CompiledFunction &function,
                                             ArrayRef<Array> inputs) {
  if (llvm::Error error = checkInputs(function, inputs))
    return error;
  Expected<ScratchFile> in = ScratchFile::createPrivate(".npy");
  if (!in)
    return in.takeError();
  Expected<ScratchFile> out = ScratchFile::createPrivate(".npy");
  if (!out)
    return out.takeError();
  if (llvm::Error error = in->write([&](llvm::raw_ostream &os) {
        for (const Array &array : inputs)
          writeNpy(os, array.dtype() == bf16 ? reinterpret(array, i16) : array);
      }))
    return error;

  // The module goes to standard input, since IREE would cut its path at an `@`.
  std::vector<std::string> arguments = {"--module=/dev/stdin",
                                        "--function=" + function.entry,
                                        "--device=local-task"};
  for (const std::string &file : function.parameterFiles)
    arguments.push_back(("--parameters=" + kParameterScope + "=" + file).str());
  if (!inputs.empty())
    arguments.push_back("--input=*" + in->getPath().str());
  arguments.insert(arguments.end(), function.outputs.size(),
                   "--output=+" + out->getPath().str());

  Expected<Tool::Outcome> outcome =
      function.runner.run(arguments, function.path);
  if (!outcome)
    return outcome.takeError();
  if (!outcome->succeeded)
    return explainFailure(function, inputs, outcome->log);
  return readOutputs(function, *out);
}
