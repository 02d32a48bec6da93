//===- MutateModule.cpp - Changing a module that has been parsed ----------===//
//
// The module is never verified, so only generic accessors are used.
//
//===----------------------------------------------------------------------===//

#include "Mutator.h"

#include "io/Recovery.h"
#include "shapewright/analysis/Registration.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/Parser/Parser.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace shapewright;
using namespace shapewright::fuzz;

namespace {
class Mutator {
public:
  Mutator(func::FuncOp function, Dice &dice);

  void retypeValue();
  void retypeAll();
  void forgetSizes();
  void changeElementTypes();
  void feedArgument();
  void feedConstant();
  void feedOtherValue();
  void changeOperandCount();
  void changeAttribute();
  void changeRegion();
  void renameOp();
  /// Makes the function's type agree with its body.
  void updateSignature();
  std::string makeOption();

private:
  Type changeElementType(Type old);
  Type changeType(Type old);

  func::FuncOp function;
  Dice &dice;
  OpBuilder builder;
  SmallVector<Value> values;
  SmallVector<OpOperand *> operands;
};
} // namespace

Mutator::Mutator(func::FuncOp function, Dice &dice)
    : function(function), dice(dice), builder(function.getContext()) {
  function->walk<WalkOrder::PreOrder>([&](Operation *op) {
    llvm::append_range(values, op->getResults());
    llvm::append_range(operands, llvm::make_pointer_range(op->getOpOperands()));
    for (Region &region : op->getRegions())
      for (Block &block : region)
        llvm::append_range(values, block.getArguments());
  });
}

Type Mutator::changeElementType(Type old) {
  Type integer = builder.getIntegerType(dice.pick({0, 1, 4, 8, 32, 64, 128}));
  return dice.pick<Type>(
      {integer, integer, builder.getIndexType(), builder.getF32Type(),
       builder.getBF16Type(), builder.getF64Type(),
       builder.getIntegerType(dice.pick({8, 32, 64}), /*isSigned=*/false),
       ComplexType::get(builder.getF32Type()),
       getElementTypeOrSelf(dice.pick(values))});
}

Type Mutator::changeType(Type old) {
  auto shaped = dyn_cast<ShapedType>(old);
  if (dice.oneIn(12))
    return dice.pick(values).getType();
  if (!shaped || isa<VectorType>(old))
    return changeElementType(old);

  SmallVector<int64_t> shape;
  if (shaped.hasRank())
    shape.assign(shaped.getShape());
  Type element = shaped.getElementType();
  size_t choice = dice.below(12);
  if (choice == 0 && isa<TensorType>(old))
    return UnrankedTensorType::get(element);
  if (choice == 1) {
    element = changeElementType(element);
  } else if (choice == 2 || shape.empty()) {
    shape.insert(shape.begin() + dice.below(shape.size() + 1), dice.below(3));
  } else if (choice == 3) {
    shape.erase(shape.begin() + dice.below(shape.size()));
  } else if (choice < 6) {
    llvm::fill(shape, ShapedType::kDynamic);
  } else {
    int64_t &size = shape[dice.below(shape.size())];
    size = choice < 8 ? -1 : dice.changeNumber(size);
    size = size < 0 ? ShapedType::kDynamic : size;
  }
  if (isa<BaseMemRefType>(old) && MemRefType::isValidElementType(element))
    return MemRefType::get(shape, element);
  return TensorType::isValidElementType(element)
             ? RankedTensorType::get(shape, element)
             : old;
}

void Mutator::retypeValue() {
  Value value = dice.pick(values);
  value.setType(changeType(value.getType()));
}

void Mutator::retypeAll() {
  Type old = dice.pick(values).getType(), changed = changeType(old);
  for (Value value : values)
    if (value.getType() == old)
      value.setType(changed);
}

/// This and the next change many types alike, so the program often stays valid.
void Mutator::forgetSizes() {
  int64_t only = dice.below(6);
  for (Value value : values) {
    auto type = dyn_cast<RankedTensorType>(value.getType());
    Operation *producer = value.getDefiningOp();
    if (!type || (producer && producer->getNumOperands() == 0))
      continue;
    SmallVector<int64_t> shape(type.getShape());
    for (int64_t &size : shape)
      size = only < 2 || size == only ? ShapedType::kDynamic : size;
    value.setType(type.clone(shape));
  }
}

void Mutator::changeElementTypes() {
  Type old = getElementTypeOrSelf(dice.pick(values));
  Type changed = changeElementType(old);
  for (Value value : values)
    if (auto type = dyn_cast<TensorType>(value.getType());
        type && type.getElementType() == old &&
        TensorType::isValidElementType(changed))
      value.setType(type.clone(changed));
}

void Mutator::feedArgument() {
  OpOperand *operand = dice.pick(operands);
  Type type = operand->get().getType();
  operand->set(function.front().addArgument(
      dice.oneIn(2) ? type : changeType(type), function.getLoc()));
}

void Mutator::feedConstant() {
  OpOperand *operand = dice.pick(operands);
  Type type = operand->get().getType(), element = getElementTypeOrSelf(type);
  auto tensor = dyn_cast<RankedTensorType>(type);
  if (!element.isIntOrIndex() || element.isInteger(0) ||
      (type != element && !(tensor && tensor.hasStaticShape())))
    return;
  auto makeNumber = [&]() -> Attribute {
    unsigned width = element.isIndex() ? 64 : element.getIntOrFloatBitWidth();
    return builder.getIntegerAttr(
        element, APInt(64, dice.changeNumber(2)).sextOrTrunc(width));
  };
  SmallVector<Attribute> numbers{makeNumber()};
  if (tensor && tensor.getRank() == 1 && tensor.getDimSize(0) <= 8)
    while (std::ssize(numbers) < tensor.getDimSize(0))
      numbers.push_back(makeNumber());
  OperationState state(function.getLoc(),
                       tensor ? "stablehlo.constant" : "arith.constant");
  state.addTypes(type);
  state.addAttribute("value", tensor ? DenseElementsAttr::get(tensor, numbers)
                                     : numbers.front());
  builder.setInsertionPoint(operand->getOwner());
  operand->set(builder.create(state)->getResult(0));
}

void Mutator::feedOtherValue() { dice.pick(operands)->set(dice.pick(values)); }

void Mutator::changeOperandCount() {
  OpOperand *operand = dice.pick(operands);
  if (dice.oneIn(2))
    operand->getOwner()->eraseOperand(operand->getOperandNumber());
  else
    operand->getOwner()->insertOperands(operand->getOperandNumber(),
                                        operand->get());
}

/// Drops an attribute, or gives it the value of any in the function.
void Mutator::changeAttribute() {
  Operation *op = dice.pick(operands)->getOwner();
  DictionaryAttr own = op->getAttrDictionary();
  DictionaryAttr other = dice.pick(operands)->getOwner()->getAttrDictionary();
  if (own.empty())
    return;
  StringAttr name = dice.pick(own.getValue()).getName();
  if (name == "operandSegmentSizes")
    return;
  if (other.empty() || dice.oneIn(2))
    op->removeAttr(name);
  else
    op->setAttr(name, dice.pick(other.getValue()).getValue());
}

/// Gives a block another argument, another op, or no terminator.
void Mutator::changeRegion() {
  Operation *op = dice.pick(operands)->getOwner();
  Block *block = op->getBlock();
  builder.setInsertionPoint(
      &dice.pick(operands)->getOwner()->getBlock()->back());
  if (dice.oneIn(3))
    block->addArgument(dice.pick(values).getType(), op->getLoc());
  else if (dice.oneIn(2))
    builder.clone(*op);
  else if (block->back().use_empty() && block->back().getNumRegions() == 0)
    block->back().erase();
}

void Mutator::renameOp() {
  Operation *op = dice.pick(operands)->getOwner();
  ArrayRef<RegisteredOperationName> names =
      op->getContext()->getRegisteredOperationsByDialect(
          op->getName().getDialectNamespace());
  if (names.empty() || op->getNumRegions() > 0 || op->getNumResults() == 0)
    return;
  OperationState state(op->getLoc(), dice.pick(names), op->getOperands(),
                       op->getResultTypes());
  builder.setInsertionPoint(op);
  op->replaceAllUsesWith(builder.create(state));
  op->erase();
}

void Mutator::updateSignature() {
  Block &last = function.getBody().back();
  if (last.empty())
    return;
  function.setFunctionType(builder.getFunctionType(
      function.front().getArgumentTypes(), last.back().getOperandTypes()));
  if (ArrayAttr attributes = function.getArgAttrsAttr();
      attributes && attributes.size() != function.front().getNumArguments())
    function.removeArgAttrsAttr();
}

std::string Mutator::makeOption() {
  auto makeFormula = [&]() -> std::string {
    if (dice.oneIn(2))
      return std::to_string(dice.changeNumber(2));
    return dice.pick({"n", "m", "_", "2*n", "n + 1", "n*m", "n//m", "n - m"});
  };
  if (function.front().args_empty())
    return "";
  BlockArgument argument = dice.pick(function.front().getArguments());
  auto type = dyn_cast<ShapedType>(argument.getType());
  std::string position = std::to_string(argument.getArgNumber());
  if (!type || (type.hasRank() && type.getRank() == 0))
    return "// value: " + position + "=" + makeFormula() + "\n";
  SmallVector<std::string> sizes(type.hasRank() ? type.getRank()
                                                : dice.below(4));
  for (auto [axis, size] : llvm::enumerate(sizes))
    size = type.hasRank() && !type.isDynamicDim(axis) ? "_" : makeFormula();
  return "// shape: " + position + "=" + llvm::join(sizes, ",") + "\n";
}

/// Loading the dialects takes longer than a mutation, but a context only grows.
static MLIRContext &getContext() {
  static std::optional<MLIRContext> context;
  static unsigned uses = 0;
  if (uses++ % 1024 == 0) {
    DialectRegistry registry;
    registerDialects(registry);
    context.emplace(registry, MLIRContext::Threading::DISABLED);
    context->allowUnregisteredDialects();
    context->loadAllAvailableDialects();
    context->getDiagEngine().registerHandler([](Diagnostic &) {});
  }
  return *context;
}

std::string fuzz::mutateModule(StringRef text, Dice &dice) {
  auto file = llvm::MemoryBuffer::getMemBufferCopy(text);
  ParserConfig config(&getContext(), /*verifyAfterParse=*/false);
  OwningOpRef<ModuleOp> module;
  (void)parseSafely(*file, config.getContext(), [&] {
    module = parseSourceString<ModuleOp>(file->getBuffer(), config);
    return success();
  });
  SmallVector<func::FuncOp> functions;
  if (module)
    module.get()->walk([&](Operation *op) {
      auto function = op->getParentOfType<func::FuncOp>();
      if (function && function->getNumRegions() == 1 &&
          op->getNumOperands() > 0 &&
          function->isAncestor(
              op->getOperand(0).getParentBlock()->getParentOp()))
        functions.push_back(function);
    });
  if (functions.empty())
    return text.str();

  Mutator mutator(dice.pick(functions), dice);
  if (dice.oneIn(10))
    return mutator.makeOption() + text.str();
  (mutator.*
   dice.pick({&Mutator::retypeValue, &Mutator::retypeValue,
              &Mutator::retypeValue, &Mutator::retypeAll, &Mutator::retypeAll,
              &Mutator::feedArgument, &Mutator::feedConstant,
              &Mutator::feedConstant, &Mutator::feedOtherValue,
              &Mutator::changeOperandCount, &Mutator::renameOp,
              &Mutator::forgetSizes, &Mutator::forgetSizes,
              &Mutator::changeElementTypes, &Mutator::changeElementTypes,
              &Mutator::changeAttribute, &Mutator::changeRegion}))();
  mutator.updateSignature();

  std::string changed;
  llvm::raw_string_ostream os(changed);
  for (StringRef line : llvm::split(text, '\n'))
    if (line.starts_with("// "))
      os << line << '\n';
  module->print(os, OpPrintingFlags().printGenericOpForm());
  return changed;
}
