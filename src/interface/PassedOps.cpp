//===- PassedOps.cpp - Verifying each kind of op once ---------------------===//

#include "interface/PassedOps.h"

#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/Matchers.h"

using namespace mlir;
using namespace shapewright;

/// A static op is checked faster than it is looked up.
static bool isWorthRemembering(Operation *op) {
  constexpr unsigned kMaxOperands = 16;
  auto isDynamic = [](Type type) {
    auto tensor = dyn_cast<RankedTensorType>(type);
    return tensor && !tensor.hasStaticShape();
  };
  return op->getNumRegions() == 0 && op->getNumOperands() <= kMaxOperands &&
         (llvm::any_of(op->getResultTypes(), isDynamic) ||
          llvm::any_of(op->getOperandTypes(), isDynamic));
}

static bool namesSymbol(Attribute attribute) {
  return attribute &&
         attribute.walk([](SymbolRefAttr) { return WalkResult::interrupt(); })
             .wasInterrupted();
}

LogicalResult PassedOps::verify(Operation *op,
                                function_ref<LogicalResult()> runRule) {
  if (!isWorthRemembering(op))
    return runRule();
  Attribute properties = op->getPropertiesAsAttribute();
  Attribute attributes = op->getRawDictionaryAttrs();

  SmallVector<uintptr_t, 24> words = {op->getNumOperands()};
  auto add = [&](auto uniqued) {
    words.push_back(reinterpret_cast<uintptr_t>(uniqued.getAsOpaquePointer()));
  };
  add(op->getName());
  add(properties);
  add(attributes);
  for (Value operand : op->getOperands()) {
    Attribute constant;
    matchPattern(operand, m_Constant(&constant));
    add(operand.getType());
    add(constant);
    // A value that is passed twice has the same sizes twice.
    words.push_back(llvm::find(op->getOperands(), operand) -
                    op->operand_begin());
  }
  for (Type type : op->getResultTypes())
    add(type);

  StringRef signature(reinterpret_cast<const char *>(words.data()),
                      words.size_in_bytes());
  llvm::StringSet<> &passed = signatures.get();
  if (passed.contains(signature))
    return success();
  if (failed(runRule()))
    return failure();
  if (!namesSymbol(properties) && !namesSymbol(attributes))
    passed.insert(signature);
  return success();
}
