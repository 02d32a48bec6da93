//===- Lower.cpp - The lower command --------------------------------------===//

#include "Session.h"
#include "shapewright/transforms/LowerForIree.h"
#include "shapewright/transforms/LowerToStd.h"

using namespace shapewright;
using llvm::Error;

Error cli::lower(const Options &options) {
  Session session(options);
  if (options.target == "std")
    return session.rewriteFunctions(lowerToStd);
  if (Error error = session.parse())
    return error;
  if (Error error = session.bind())
    return error;
  if (Error error = toError(lowerForIree(
          session.getAnalysis(), {.externalWeights = options.externalWeights})))
    return error;
  return session.writeModule(needsGenericForm(session.getProgram().getModule())
                                 ? Form::Generic
                                 : Form::Custom);
}
