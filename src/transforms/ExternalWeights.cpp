//===- ExternalWeights.cpp - Parameters as loads --------------------------===//
//
//   func.func @main(%w: tensor<4xf32> {shapewright.parameter = "bias"})
//
// becomes
//
//   func.func @main() {
//     %w = "flow.tensor.constant"()
//         <{value = #flow.parameter.named<"model"::"bias"> : tensor<4xf32>}>
//
//===----------------------------------------------------------------------===//

#include "shapewright/transforms/ExternalWeights.h"

#include "shapewright/dialect/Stablehlo.h"

#include "mlir/IR/Builders.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace shapewright;

static Value createLoad(OpBuilder &builder, BlockArgument argument,
                        StringRef key) {
  // IREE loads only signless integers.
  auto type = cast<RankedTensorType>(argument.getType());
  RankedTensorType stored = type;
  if (auto integer = dyn_cast<IntegerType>(type.getElementType()))
    stored = type.clone(builder.getIntegerType(integer.getWidth()));

  std::string name;
  llvm::raw_string_ostream os(name);
  os << "parameter.named<\"" << kParameterScope << "\"::\"";
  llvm::printEscapedString(key, os);
  os << "\">";

  OperationState state(argument.getLoc(), "flow.tensor.constant");
  state.addTypes(stored);
  state.propertiesAttr = builder.getDictionaryAttr(builder.getNamedAttr(
      "value", OpaqueAttr::get(builder.getStringAttr("flow"), name, stored)));
  Value load = builder.create(state)->getResult(0);
  if (stored == type)
    return load;
  builder.getContext()->loadDialect<stablehlo::StablehloDialect>();
  return stablehlo::BitcastConvertOp::create(builder, load.getLoc(), type,
                                             load);
}

LogicalResult shapewright::externalizeWeights(FunctionOpInterface entry) {
  llvm::BitVector parameters(entry.getNumArguments());
  for (auto [index, type] : llvm::enumerate(entry.getArgumentTypes())) {
    Attribute key = entry.getArgAttr(index, kParameterAttr);
    if (!key)
      continue;
    if (!isa<StringAttr>(key))
      return emitError(entry.getLoc()) << kParameterAttr << " of argument "
                                       << index << " must be a string";
    auto tensor = dyn_cast<RankedTensorType>(type);
    if (!tensor || !tensor.hasStaticShape())
      return emitError(entry.getLoc())
             << "parameter " << key
             << " must be a tensor of static shape, but is " << type;
    parameters.set(index);
  }
  if (parameters.none())
    return success();

  entry->getContext()->allowUnregisteredDialects();
  auto builder = OpBuilder::atBlockBegin(&entry.front());
  for (unsigned index : parameters.set_bits()) {
    BlockArgument argument = entry.getArgument(index);
    auto key = entry.getArgAttrOfType<StringAttr>(index, kParameterAttr);
    if (!argument.use_empty())
      argument.replaceAllUsesWith(createLoad(builder, argument, key));
  }
  return entry.eraseArguments(parameters);
}
