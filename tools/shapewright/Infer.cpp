//===- Infer.cpp - The infer and check commands ---------------------------===//

#include "Session.h"
#include "shapewright/analysis/Verify.h"
#include "shapewright/io/Output.h"
#include "shapewright/report/Report.h"

using namespace shapewright;
using llvm::Error;

Error cli::infer(const Options &options) {
  Session session(options);
  if (Error error =
          session.parse(options.all ? ValueNames::Keep : ValueNames::Drop))
    return error;
  if (Error error = session.bind())
    return error;
  if (Error error = session.analyse())
    return error;

  Report report(session.getAnalysis());
  if (options.all)
    report.addAllValues(session.getAnalysis(), [&](mlir::Value value) {
      return session.getProgram().getValueName(value);
    });
  return writeFile(options.output, [&](llvm::raw_ostream &os) {
    (options.json ? printJson : printText)(os, report);
  });
}

Error cli::check(const Options &options) {
  Session session(options);
  if (Error error = session.parse())
    return error;
  mlir::ModuleOp module = session.getProgram().getModule();

  // Without options there need be no entry: all functions are alike.
  if (options.sizes == SizeOptions()) {
    if (Error error = session.getProgram().verifyStructure())
      return error;
    return toError(checkModule(module));
  }
  if (Error error = session.bind())
    return error;
  ShapeAnalysis &analysis = session.getAnalysis();
  return toError(mlir::success(succeeded(analysis.run()) &&
                               succeeded(checkModule(module, &analysis))));
}
