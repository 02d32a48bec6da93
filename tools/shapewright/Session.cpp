//===- Session.cpp - The steps that all commands share --------------------===//

#include "Session.h"

#include "shapewright/analysis/Verify.h"
#include "shapewright/io/Output.h"

#include "llvm/Support/BuryPointer.h"

using namespace shapewright;
using namespace shapewright::cli;
using llvm::Error;

Session::Session(const Options &options)
    : options(options), program(*new Program(llvm::errs())) {
  llvm::BuryPointer(&program);
}

Error Session::parse(ValueNames names) {
  auto bytes = readFile(options.file);
  return bytes ? program.parse(std::move(*bytes), names) : bytes.takeError();
}

Error Session::bind(StaleTypes staleTypes) {
  if (Error error = program.verifyStructure(staleTypes))
    return error;
  auto entry = findEntry(program.getModule(), options.sizes.entry);
  if (!entry)
    return entry.takeError();
  analysis = new ShapeAnalysis(*entry, staleTypes);
  llvm::BuryPointer(analysis);
  return analysis->bindInputs(options.sizes);
}

Error Session::analyse() {
  return toError(mlir::success(
      succeeded(analysis->run()) &&
      succeeded(verifyUnreached(program.getModule(), *analysis))));
}

Error Session::writeModule(Form form) {
  return writeFile(options.output,
                   [&](llvm::raw_ostream &os) { program.print(os, form); });
}

Error Session::rewriteFunctions(
    mlir::LogicalResult (*rewrite)(mlir::ModuleOp, ShapeAnalysis *)) {
  if (Error error = parse())
    return error;
  if (Error error =
          options.sizes == SizeOptions() ? program.verifyStructure() : bind())
    return error;
  if (Error error = toError(rewrite(program.getModule(), analysis)))
    return error;
  return writeModule();
}
