//===- Session.cpp - One command on one program ---------------------------===//

#include "shapewright/driver/Session.h"

#include "iree/Compile.h"
#include "shapewright/analysis/Verify.h"
#include "shapewright/io/Output.h"
#include "shapewright/report/View.h"
#include "shapewright/transforms/LowerToStd.h"
#include "shapewright/transforms/Refine.h"
#include "shapewright/transforms/Reify.h"

using namespace shapewright;
using llvm::Expected;
using runtime::CompiledFunction;

Session::Session(std::unique_ptr<llvm::MemoryBuffer> input, SizeOptions sizes,
                 llvm::raw_ostream &diagnostics)
    : input(std::move(input)), sizes(std::move(sizes)), program(diagnostics) {}

//===----------------------------------------------------------------------===//
// Steps
//===----------------------------------------------------------------------===//

llvm::Error Session::parse(ValueNames names) {
  return program.parse(std::move(input), names);
}

llvm::Error Session::bind(StaleTypes staleTypes) {
  if (llvm::Error error = program.verifyStructure(staleTypes))
    return error;
  auto entry = findEntry(program.getModule(), sizes.entry);
  if (!entry)
    return entry.takeError();
  return analysis.emplace(*entry, staleTypes).bindInputs(sizes);
}

llvm::Error Session::parseAndBind(ValueNames names) {
  if (llvm::Error error = parse(names))
    return error;
  return bind();
}

llvm::Error Session::parseAndBindIfSized() {
  if (llvm::Error error = parse())
    return error;
  return sizes == SizeOptions() ? program.verifyStructure() : bind();
}

llvm::Error Session::analyse() {
  if (failed(analysis->run()))
    return toError(mlir::failure());
  return toError(verifyUnreached(program.getModule(), *analysis));
}

/// An op may refuse types that the op it replaces took, or that a repair gives.
static llvm::Error verifyResult(Program &program, llvm::StringRef made) {
  mlir::ScopedDiagnosticHandler explain(
      program.getContext(), [&](mlir::Diagnostic &diagnostic) {
        diagnostic.attachNote()
            << "this op is what the " << made << " program would hold";
        return mlir::failure();
      });
  return program.verifyStructure();
}

//===----------------------------------------------------------------------===//
// Commands
//===----------------------------------------------------------------------===//

Expected<Report> Session::infer(bool allValues) {
  if (llvm::Error error =
          parseAndBind(allValues ? ValueNames::Keep : ValueNames::Drop))
    return error;
  if (llvm::Error error = analyse())
    return error;
  Report report(*analysis);
  if (allValues)
    report.addAllValues(*analysis, [&](mlir::Value value) {
      return program.getValueName(value);
    });
  return report;
}

llvm::Error Session::check() {
  if (llvm::Error error = parseAndBindIfSized())
    return error;
  if (analysis && failed(analysis->run()))
    return toError(mlir::failure());
  return toError(checkModule(program.getModule(), getAnalysis()));
}

llvm::Error Session::view(llvm::StringRef path) {
  Expected<ViewFormat> format = getViewFormat(path);
  if (!format)
    return format.takeError();
  std::string title = input->getBufferIdentifier().str();
  MessageLog log(program.getContext());
  llvm::Error verdict = parseAndBind(ValueNames::Keep);
  if (!verdict)
    verdict = analyse();
  if (verdict && !verdict.isA<Diagnosed>())
    return verdict;
  std::string picture;
  llvm::raw_string_ostream os(picture);
  if (llvm::Error error = printView(
          os, {title, program, getAnalysis(), log.getMessages()}, *format)) {
    llvm::consumeError(std::move(verdict));
    return error;
  }
  return joinErrors(
      std::move(verdict),
      writeFile(path, [&](llvm::raw_ostream &file) { file << picture; }));
}

llvm::Error Session::refine(bool repair) {
  if (llvm::Error error = parse())
    return error;
  if (repair)
    repairSignatures(program.getModule());
  if (llvm::Error error =
          bind(repair ? StaleTypes::Ignore : StaleTypes::Reject))
    return error;
  if (llvm::Error error = analyse())
    return error;
  shapewright::refine(*analysis);
  return repair ? verifyResult(program, "repaired") : llvm::Error::success();
}

llvm::Error Session::reify() {
  if (llvm::Error error = parseAndBindIfSized())
    return error;
  return toError(shapewright::reify(program.getModule(), getAnalysis()));
}

llvm::Error Session::lowerToStd() {
  if (llvm::Error error = parseAndBindIfSized())
    return error;
  if (failed(shapewright::lowerToStd(program.getModule(), getAnalysis())))
    return toError(mlir::failure());
  return verifyResult(program, "lowered");
}

llvm::Error Session::lowerForIree(const LowerOptions &options) {
  if (llvm::Error error = parseAndBind())
    return error;
  if (failed(shapewright::lowerForIree(*analysis, options)))
    return toError(mlir::failure());
  if (needsGenericForm(program.getModule()))
    form = Form::Generic;
  return verifyResult(program, "lowered");
}

Expected<std::shared_ptr<const CompiledFunction>> Session::compile(
    const CompileOptions &options,
    llvm::function_ref<llvm::Error(const CompiledFunction &)> approve) {
  if (llvm::Error error = parseAndBind())
    return error;
  return runtime::compileEntry(*analysis, options, approve);
}
