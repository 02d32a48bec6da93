//===- Reify.cpp - The reify command --------------------------------------===//

#include "shapewright/transforms/Reify.h"
#include "Session.h"

using namespace shapewright;

llvm::Error cli::reify(const Options &options) {
  return Session(options).rewriteFunctions(shapewright::reify);
}
