//===- Lower.cpp - The lower command --------------------------------------===//

#include "Session.h"
#include "shapewright/transforms/LowerForIree.h"

using namespace shapewright;
using llvm::Error;

Error cli::lower(const Options &options) {
  Session session(options);
  if (Error error = session.parse())
    return error;
  if (Error error = session.bind())
    return error;
  if (Error error = toError(lowerForIree(
          session.getAnalysis(), {.externalWeights = options.externalWeights})))
    return error;
  return session.writeModule();
}
