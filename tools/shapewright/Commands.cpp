//===- Commands.cpp - The commands that print text ------------------------===//

#include "Commands.h"

#include "shapewright/driver/Session.h"
#include "shapewright/io/Output.h"

using namespace shapewright;
using llvm::Expected;

llvm::Error cli::infer(Session &session, const Options &options) {
  Expected<Report> report = session.infer(options.all);
  if (!report)
    return report.takeError();
  return writeFile(options.output, [&](llvm::raw_ostream &os) {
    (options.json ? printJson : printText)(os, *report);
  });
}

llvm::Error cli::check(Session &session, const Options &) {
  return session.check();
}

static llvm::Error writeModuleAfter(llvm::Error rewrite, const Session &session,
                                    const cli::Options &options) {
  if (rewrite)
    return rewrite;
  return writeFile(options.output,
                   [&](llvm::raw_ostream &os) { session.printModule(os); });
}

llvm::Error cli::refine(Session &session, const Options &options) {
  return writeModuleAfter(session.refine(options.repair), session, options);
}

llvm::Error cli::reify(Session &session, const Options &options) {
  return writeModuleAfter(session.reify(), session, options);
}

llvm::Error cli::lower(Session &session, const Options &options) {
  return writeModuleAfter(options.target == "std"
                              ? session.lowerToStd()
                              : session.lowerForIree({options.externalWeights}),
                          session, options);
}

llvm::Error cli::view(Session &session, const Options &options) {
  return session.view(options.output);
}
