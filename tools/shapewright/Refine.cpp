//===- Refine.cpp - The refine command ------------------------------------===//

#include "shapewright/transforms/Refine.h"
#include "Session.h"

using namespace shapewright;
using llvm::Error;

Error cli::refine(const Options &options) {
  Session session(options);
  if (Error error = session.parse())
    return error;
  if (options.repair)
    repairSignatures(session.getProgram().getModule());
  if (Error error = session.bind(options.repair ? StaleTypes::Ignore
                                                : StaleTypes::Reject))
    return error;
  if (Error error = session.analyse())
    return error;
  shapewright::refine(session.getAnalysis());
  return session.writeModule();
}
