//===- CustomCalls.cpp - Reading a custom call ----------------------------===//

#include "shapewright/dialect/Stablehlo.h"
#include "transforms/iree/Families.h"

using namespace mlir;
using namespace shapewright;

Region *lowering::getCalledBody(Lowering &b, Operation *call,
                                size_t numArguments, size_t numResults) {
  ArrayAttr names =
      cast<stablehlo::CustomCallOp>(call).getCalledComputationsAttr();
  FunctionOpInterface callee;
  if (names && names.size() == 1)
    callee = SymbolTable::lookupNearestSymbolFrom<FunctionOpInterface>(
        call, cast<SymbolRefAttr>(names[0]));
  if (callee && callee.getFunctionBody().hasOneBlock() &&
      callee.getNumArguments() == numArguments &&
      callee.getNumResults() == numResults &&
      llvm::all_of(callee.front(), [](Operation &op) {
        return succeeded(verifyShapeRule(&op));
      }))
    return &callee.getFunctionBody();
  b.refuse(call, "it must call one valid function, of " + Twine(numArguments) +
                     " arguments and " + Twine(numResults) + " results");
  return nullptr;
}
