//===- Func.cpp - Rules for the func dialect ------------------------------===//

#include "analysis/models/Models.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"

using namespace mlir;
using namespace shapewright;

static void inferCall(func::CallOp op, RuleContext &ctx) {
  ctx.inferCall(op.getCalleeAttr(), op.getOperands());
}

void shapewright::registerFuncRules(DialectRegistry &registry) {
  registry.addExtension(+[](MLIRContext *context, func::FuncDialect *) {
    attachRule<inferCall, func::CallOp>(context);
  });
}
