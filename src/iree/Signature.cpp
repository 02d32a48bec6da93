//===- Signature.cpp - A function's arguments and results as arrays -------===//

#include "iree/Signature.h"

#include "iree/CompiledFunction.h"
#include "iree/Failure.h"
#include "iree/Safetensors.h"
#include "iree/Types.h"
#include "shapewright/analysis/ShapeAnalysis.h"
#include "shapewright/dialect/Stablehlo.h"
#include "shapewright/transforms/ExternalWeights.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace shapewright;
using namespace shapewright::runtime;
using llvm::Expected;

static Expected<Port> describePort(Type type, StringAttr name,
                                   const Twine &role) {
  if (isa<UnrankedTensorType>(type))
    return fail(Failure::Kind::Call,
                role + " has an unknown rank; first write it into the program "
                       "with `shapewright refine`");
  auto tensor = dyn_cast<RankedTensorType>(type);
  Type element = tensor ? tensor.getElementType() : type;
  std::optional<DType> dtype = type.isIndex() ? i64 : toDType(element);
  if (!dtype)
    return fail(Failure::Kind::Call,
                llvm::formatv("{0} has type {1}, which no array can hold",
                              role.str(), type));
  Port port{name ? name.str() : "", *dtype, {}};
  if (tensor)
    for (int64_t size : tensor.getShape())
      port.shape.push_back(ShapedType::isDynamic(size) ? Port::dynamic : size);
  return port;
}

/// Reports the first few of all that is wrong, since a wrong file has hundreds.
static llvm::Error checkParameters(CompiledFunction &function,
                                   ArrayRef<Port> parameters, StringRef path) {
  Expected<WeightIndex> weights = WeightIndex::open(path);
  if (!weights)
    return weights.takeError();
  function.parameterFiles = weights->getFiles();
  for (StringRef file : function.parameterFiles)
    if (!file.ends_with(".safetensors"))
      return failFile(file, "IREE needs the name to end in .safetensors");

  constexpr size_t maxShown = 5;
  std::vector<std::string> faults;
  for (const Port &port : parameters)
    if (llvm::Error error = weights->check(port.name, port.dtype, port.shape))
      faults.push_back(toString(std::move(error)));
    else
      function.spellings.push_back(cantFail(weights->find(port.name)).spelling);
  if (faults.empty())
    return llvm::Error::success();
  if (size_t count = faults.size(); count > maxShown) {
    faults.resize(maxShown);
    faults.push_back(llvm::formatv("and {0} more", count - maxShown));
  }
  return fail(Failure::Kind::File, llvm::join(faults, "\n  "));
}

Expected<CompiledFunction> runtime::describeFunction(FunctionOpInterface entry,
                                                     StringRef parameters) {
  CompiledFunction function;
  function.entry = entry.getName();
  std::vector<Port> loaded;
  for (auto [index, type] : llvm::enumerate(entry.getArgumentTypes())) {
    auto key = entry.getArgAttrOfType<StringAttr>(index, kParameterAttr);
    Expected<Port> port = describePort(
        type, key ? key : entry.getArgAttrOfType<StringAttr>(index, kNameAttr),
        "argument " + Twine(index));
    if (!port)
      return port.takeError();
    function.numUnloaded += key && parameters.empty() ? 1 : 0;
    (key && !parameters.empty() ? loaded : function.inputs)
        .push_back(std::move(*port));
  }
  for (auto [index, type] : llvm::enumerate(entry.getResultTypes())) {
    Expected<Port> port = describePort(
        type, entry.getResultAttrOfType<StringAttr>(index, kNameAttr),
        "result " + Twine(index));
    if (!port)
      return port.takeError();
    function.outputs.push_back(std::move(*port));
  }
  if (!parameters.empty())
    if (llvm::Error error = checkParameters(function, loaded, parameters))
      return error;
  return function;
}

void runtime::respellParameters(FunctionOpInterface entry,
                                ArrayRef<std::string> spellings) {
  for (unsigned index = 0; !spellings.empty(); ++index) {
    auto key = entry.getArgAttrOfType<StringAttr>(index, kParameterAttr);
    if (!key)
      continue;
    if (StringRef spelling = spellings.consume_front(); key != spelling)
      entry.setArgAttr(index, kParameterAttr,
                       StringAttr::get(entry.getContext(), spelling));
  }
}

//===----------------------------------------------------------------------===//
// adaptSignature
//===----------------------------------------------------------------------===//

static RankedTensorType asTensor(Type type) {
  auto tensor = dyn_cast<RankedTensorType>(type);
  return tensor ? tensor : RankedTensorType::get({}, type);
}

static RankedTensorType getCarrier(Type type) {
  RankedTensorType tensor = asTensor(type);
  Type element = tensor.getElementType();
  if (!element.isIndex() && !element.isBF16())
    return tensor;
  return tensor.clone(
      IntegerType::get(type.getContext(), element.isIndex() ? 64 : 16));
}

static Value bitcast(OpBuilder &builder, Value tensor, Type type) {
  if (tensor.getType() == type)
    return tensor;
  return stablehlo::BitcastConvertOp::create(builder, tensor.getLoc(), type,
                                             tensor);
}

static Value toCarrier(OpBuilder &builder, Value value) {
  Location loc = value.getLoc();
  if (value.getType().isIndex())
    value =
        arith::IndexCastOp::create(builder, loc, builder.getI64Type(), value);
  if (!isa<TensorType>(value.getType()))
    value = tensor::FromElementsOp::create(builder, loc,
                                           asTensor(value.getType()), value);
  return bitcast(builder, value, getCarrier(value.getType()));
}

static Value fromCarrier(OpBuilder &builder, Value value, Type type) {
  Location loc = value.getLoc();
  if (!type.isIndex())
    value = bitcast(builder, value, asTensor(type));
  if (!isa<TensorType>(type))
    value = tensor::ExtractOp::create(builder, loc, value, ValueRange());
  if (type.isIndex())
    value = arith::IndexCastOp::create(builder, loc, type, value);
  return value;
}

void runtime::adaptSignature(FunctionOpInterface entry) {
  entry->getContext()
      ->loadDialect<arith::ArithDialect, stablehlo::StablehloDialect,
                    tensor::TensorDialect>();
  auto builder = OpBuilder::atBlockBegin(&entry.front());
  for (BlockArgument argument : entry.getArguments()) {
    Type type = argument.getType();
    if (getCarrier(type) == type)
      continue;
    auto uses = llvm::to_vector(llvm::make_pointer_range(argument.getUses()));
    argument.setType(getCarrier(type));
    Value original = fromCarrier(builder, argument, type);
    for (OpOperand *use : uses)
      use->set(original);
  }

  for (Block &block : entry.getFunctionBody()) {
    Operation *terminator = block.getTerminator();
    if (!terminator->hasTrait<OpTrait::ReturnLike>())
      continue;
    builder.setInsertionPoint(terminator);
    for (OpOperand &result : terminator->getOpOperands())
      result.set(toCarrier(builder, result.get()));
  }

  SmallVector<Type> results(
      llvm::map_range(entry.getResultTypes(), getCarrier));
  entry.setType(entry.cloneTypeWith(entry.front().getArgumentTypes(), results));
}
