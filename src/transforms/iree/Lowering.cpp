//===- Lowering.cpp - The walk that rewrites a function -------------------===//

#include "transforms/iree/Lowering.h"

#include "shapewright/dialect/Geometry.h"
#include "shapewright/dialect/Stablehlo.h"
#include "transforms/iree/Barriers.h"
#include "transforms/iree/Table.h"
#include "transforms/rewrite/Guards.h"

#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Tosa/IR/TosaOps.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/Transforms/RegionUtils.h"

using namespace mlir;
using namespace shapewright;
using namespace shapewright::lowering;

Lowering::Lowering(const ShapeAnalysis &analysis, SizeBuilder &sizes,
                   sym::Facts &facts)
    : TensorBuilder(analysis.getEntry().getLoc(), sizes, facts),
      analysis(analysis), first(&analysis.getEntry().front().front()) {
  for (const Requirement &check : analysis.getChecks()) {
    auto &atOp = checks[check.op];
    if (llvm::none_of(atOp, [&](auto *old) { return old->atOp == check.atOp; }))
      atOp.push_back(&check);
  }
}

//===----------------------------------------------------------------------===//
// Values
//===----------------------------------------------------------------------===//

Shape Lowering::getShape(Value old) {
  return simplify(*analysis.lookup(old)->shape);
}

Shape Lowering::getSizes(Value old) {
  if (std::optional<ShapeRef> contents = analysis.lookup(old)->contents)
    return simplify(*contents);

  // The rule had no use for them, or could not keep them.
  Tensor list = get(old);
  Expr count = sym::product(list.shape);
  list = reshape(list, count);
  Shape sizes;
  for (int64_t i = 0; i < count.getConstant().value_or(1); ++i) {
    Value element = toIndex(at(list, index(i)), getElementTypeOrSelf(old));
    sizes.push_back(getSizeBuilder().capture(element, sym::Sign::Any));
  }
  return sizes;
}

Expr Lowering::getInteger(Value old) {
  if (std::optional<ShapeRef> contents = getExactContents(old))
    return contents->front();
  return getSizeBuilder().capture(
      toIndex(unwrap(get(old)), getElementTypeOrSelf(old)), sym::Sign::Any);
}

rules::Window Lowering::getWindow(Operation *op) {
  rules::Window window = llvm::cantFail(
      stablehlo::readWindow(op, [&](Value old) -> const ValueInfo & {
        return *analysis.lookup(old);
      }));
  for (rules::WindowAxis &axis : window)
    for (Expr *field : {&axis.size, &axis.stride, &axis.padLow, &axis.padHigh,
                        &axis.inputDilation, &axis.windowDilation})
      *field = simplify(*field);
  return window;
}

std::optional<ShapeRef> Lowering::getExactContents(Value old) {
  const ValueInfo *info = analysis.lookup(old);
  if (!info || !info->contents || info->provenance > Provenance::Sizes ||
      !getTensorType(*info->shape, info->elementType).hasStaticShape() ||
      !llvm::all_of(*info->contents, [&](Expr element) {
        return element.isConstant() || getSizeBuilder().canBuild(element);
      }))
    return std::nullopt;
  return info->contents;
}

Value Lowering::buildElement(Expr element, Type type) {
  if (std::optional<int64_t> number = simplify(element).getConstant())
    return integer(type, *number);
  if (type.isInteger(1))
    return test(isTrue(element));
  return convert(index(element), getIndexType(), type);
}

Value Lowering::withoutSign(Value value) {
  auto type = cast<ShapedType>(value.getType());
  Type element = getSignless(type.getElementType());
  if (element == type.getElementType())
    return value;
  return stablehlo::BitcastConvertOp::create(*this, type.clone(element), value);
}

Value Lowering::withSign(Value value, Type element) {
  Type type = cast<ShapedType>(value.getType()).clone(element);
  if (type == value.getType())
    return value;
  if (auto bitcast = value.getDefiningOp<stablehlo::BitcastConvertOp>())
    if (bitcast.getOperand().getType() == type)
      return bitcast.getOperand();
  return stablehlo::BitcastConvertOp::create(*this, type, value);
}

Tensor Lowering::getComputed(Value old) {
  auto [entry, isNew] = tensors.try_emplace(old);
  if (isNew) {
    InsertionGuard guard(*this);
    setInsertionPointAfterValue(old);
    entry->second = withShape(withoutSign(old), getShape(old));
  }
  return entry->second;
}

Tensor Lowering::get(Value old) {
  std::optional<ShapeRef> contents = getExactContents(old);
  if (!contents || matchPattern(old, m_Constant()))
    return getComputed(old);
  Shape shape = getShape(old);
  Type element = getSignless(getElementTypeOrSelf(old));
  if (contents->empty())
    return empty(shape, element);
  Scalars elements;
  for (Expr formula : *contents)
    elements.push_back(buildElement(formula, element));
  return {tensor::FromElementsOp::create(*this, getTensorType(shape, element),
                                         elements),
          shape};
}

Tensors Lowering::get(ValueRange old) {
  return llvm::map_to_vector<2>(old, [&](Value value) { return get(value); });
}

bool Lowering::isSynthetic(Value old) {
  auto type = dyn_cast<ShapedType>(old.getType());
  SplatElementsAttr splat;
  return !type || synthetic.contains(old) ||
         (type.hasRank() && type.getRank() == 0) ||
         matchPattern(old, m_Constant(&splat));
}

Tensor Lowering::getReduced(Value old) {
  Tensor tensor = get(old);
  return isSynthetic(old) && !tensor.shape.empty() ? materialize(tensor)
                                                   : tensor;
}

Value Lowering::getReadable(Value old) {
  if (!isa<TensorType>(old.getType()))
    return old;
  if (auto argument = dyn_cast<BlockArgument>(old);
      argument && argument.getOwner() == &analysis.getEntry().front()) {
    InsertionGuard guard(*this);
    setInsertionPoint(first);
    Value &value = signless[old];
    return value ? value : value = withoutSign(old);
  }
  Value value = retired.contains(old.getDefiningOp()) && !tensors.contains(old)
                    ? get(old).value
                    : getComputed(old).value;
  // A cast claims what may be yet to check.
  auto claim = value.getDefiningOp<tensor::CastOp>();
  return claim && claim.getSource().getType().hasRank() ? claim.getSource()
                                                        : value;
}

Expr Lowering::conceal(int64_t number) {
  auto [entry, isNew] = concealed.try_emplace(number);
  if (isNew) {
    InsertionGuard guard(*this);
    setInsertionPoint(prologueEnd);
    entry->second = getSizeBuilder().capture(
        createBarrier(*this, index(number)), sym::Sign::NonNegative);
  }
  return entry->second;
}

void Lowering::replace(Value old, const Tensor &tensor) {
  Tensor shaped = withShape(tensor.value, getShape(old));
  tensors[old] = shaped;
  if (tensor.value.getDefiningOp<linalg::FillOp>())
    synthetic.insert(old);
}

void Lowering::replace(ValueRange old, ArrayRef<Tensor> tensors) {
  for (auto [value, tensor] : llvm::zip_equal(old, tensors))
    replace(value, tensor);
}

/// Makes an op that stays use the replacement of its operand, if it has one.
void Lowering::redirect(OpOperand &use) {
  Value old = use.get();
  auto argument = dyn_cast<BlockArgument>(old);
  auto isSlicedInput = [&] {
    Value value = argument ? tensors.lookup(old).value : Value();
    return value && value.getDefiningOp<tensor::ExtractSliceOp>();
  };
  if (!retired.contains(argument ? argument.getOwner()->getParentOp()
                                 : old.getDefiningOp()) &&
      !isSlicedInput())
    return;
  if (auto type = dyn_cast<TensorType>(old.getType())) {
    Type element = type.getElementType();
    // The entry's signature may have lost bounds, or gained ranks.
    if (isa<func::ReturnOp>(use.getOwner()))
      type = cast<TensorType>(
          analysis.getEntry().getResultTypes()[use.getOperandNumber()]);
    use.set(withSign(castTo(get(old).value, type.clone(getSignless(element))),
                     element));
  } else if (std::optional<ShapeRef> contents = getExactContents(old)) {
    use.set(buildElement(contents->front(), old.getType()));
  } else {
    refuse(use.getOwner(), "IREE has no tokens");
  }
}

//===----------------------------------------------------------------------===//
// Ops
//===----------------------------------------------------------------------===//

void Lowering::refuse(Operation *op, const Twine &why) {
  hasFailed = true;
  mlir::emitError(op->getLoc())
      << "cannot lower '" << getTableKey(op) << "' for IREE: " << why;
}

void Lowering::keep(Operation *op, ArrayRef<Tensor> operands) {
  visitUsedValuesDefinedAbove(op->getRegions(),
                              [&](OpOperand *use) { redirect(*use); });
  Scalars values;
  for (auto [old, operand] : llvm::zip_equal(op->getOperands(), operands))
    values.push_back(withSign(operand.value, getElementTypeOrSelf(old)));
  Operation *copy = cloneWithoutRegions(*op);
  copy->setOperands(values);
  for (auto [from, to] : llvm::zip(op->getRegions(), copy->getRegions()))
    to.takeBody(from);
  for (auto [old, result] : llvm::zip(op->getResults(), copy->getResults())) {
    Shape shape = getShape(old);
    result.setType(getTensorType(shape, getElementTypeOrSelf(old)));
    replace(old, {withoutSign(result), shape});
  }
}

/// Whether a linalg op sums, or otherwise combines, this tensor's elements.
static bool isReduced(OpOperand &use) {
  auto nest = dyn_cast<linalg::LinalgOp>(use.getOwner());
  auto type = dyn_cast<RankedTensorType>(use.get().getType());
  return nest && type && type.getElementType().isSignlessIntOrFloat() &&
         nest.isDpsInput(&use) && nest.getNumReductionLoops() > 0 &&
         nest.payloadUsesValueFromOperand(&use);
}

void Lowering::passThrough(Operation *op) {
  for (OpOperand &use : op->getOpOperands()) {
    Value old = use.get();
    if (isReduced(use) && isSynthetic(old) && analysis.lookup(old))
      use.set(castTo(getReduced(old).value, old.getType()));
    else
      redirect(use);
  }
  for (Region &region : op->getRegions())
    for (Block &block : region)
      lowerOps(block.begin(), block.end());
}

/// Why no lowering can take a value of this type, if none can.
static StringRef findObstacle(Value value, const ValueInfo *info) {
  auto type = dyn_cast<ShapedType>(value.getType());
  if (!type)
    return {};
  if (!isa<TensorType>(type))
    return "it works on buffers";
  if (!isa<IntegerType, IndexType, FloatType, ComplexType>(
          type.getElementType()))
    return "it works on quantised values";
  if (!info)
    return "it is in code that can never run";
  return info->shape ? "" : "a rank is not known";
}

/// MLIR multiplies static sizes without a check, whatever the others are.
static bool isUncountable(ShapeRef shape) {
  Expr count = 1;
  for (Expr size : shape)
    count *= std::max<int64_t>(size.getConstant().value_or(1), 1);
  return !count.isDefined();
}

bool Lowering::refuseObstacle(Operation *op, ValueRange values) {
  return llvm::any_of(values, [&](Value value) {
    StringRef obstacle = findObstacle(value, analysis.lookup(value));
    if (obstacle.empty() && isa<TensorType>(value.getType()) &&
        isUncountable(getShape(value)))
      obstacle = "a tensor has more elements than 64 bits can count";
    if (!obstacle.empty())
      refuse(op, obstacle);
    return !obstacle.empty();
  });
}

/// IREE's own lowerings of layout ops fail on empty and on unsigned tensors.
static bool isPlainlyStatic(ShapeRef shape, Type element) {
  return !element.isUnsignedInteger() && llvm::all_of(shape, [](Expr size) {
    return size.getConstant().value_or(0) > 0;
  });
}

void Lowering::treat(Operation *op) {
  const TableRow &row = findRow(op);
  if (row.treatment == Treatment::Refused)
    return refuse(op, row.note);
  if (llvm::all_of(op->getOperands(),
                   [&](Value old) {
                     const ValueInfo *info = analysis.lookup(old);
                     return isSynthetic(old) || (info && info->contents);
                   }) &&
      !op->hasTrait<OpTrait::ConstantLike>())
    synthetic.insert_range(op->getResults());
  auto isSize = [&](Value result) {
    return (isa<TensorType>(result.getType()) ||
            result.getType().isSignlessIntOrIndex()) &&
           getExactContents(result);
  };
  if (op->getNumResults() && llvm::all_of(op->getResults(), isSize) &&
      !op->hasTrait<OpTrait::ConstantLike>() && !op->getNumRegions() &&
      isMemoryEffectFree(op)) {
    retired.insert(op);
    return;
  }
  // IREE reads these as they are, which will do in code that never runs.
  if (!row.lower || (isa_and_present<tensor::TensorDialect, tosa::TosaDialect>(
                         op->getDialect()) &&
                     !analysis.lookup(op->getResult(0))))
    return passThrough(op);

  if (refuseObstacle(op, op->getOperands()) ||
      refuseObstacle(op, op->getResults()))
    return;
  bool isPlain = true;
  for (Value value : llvm::concat<Value>(op->getOperands(), op->getResults()))
    if (isa<TensorType>(value.getType()))
      isPlain &= isPlainlyStatic(getShape(value), getElementTypeOrSelf(value));
  retired.insert(op);
  // A scalar that is on the host should stay there.
  if (row.treatment == Treatment::RewrittenIfDynamic && isPlain &&
      !getShape(op->getResult(0)).empty())
    keep(op, get(op->getOperands()));
  else
    row.lower(*this, op);
}

void Lowering::emitChecks(Operation *op, bool onResults) {
  auto isOnResult = [&](sym::Symbol symbol) {
    Value source = analysis.getSource(symbol).reading.value;
    return source && source.getDefiningOp() == op;
  };
  for (const Requirement *check : checks.lookup(op))
    if (llvm::any_of(getSymbols(check->atOp), isOnResult) == onResults)
      cf::AssertOp::create(
          *this, test(check->atOp),
          rewrite::describeFailure(analysis, *check, check->atOp));
}

void Lowering::lower(Operation *op) {
  Location outer = getLoc();
  InsertionGuard guard(*this);
  setInsertionPoint(op);
  setLoc(op->getLoc());
  emitChecks(op, /*onResults=*/false);
  Block::iterator next = std::next(op->getIterator());
  treat(op);
  setInsertionPoint(op->getBlock(), next);
  emitChecks(op, /*onResults=*/true);
  if (auto formula = std::exchange(missingSize, std::nullopt))
    refuse(op, "the program has no way to compute " + *formula);
  setLoc(outer);
}

void Lowering::lowerOps(Block::iterator begin, Block::iterator end) {
  // New ops appear among the old ones, and must not be visited.
  for (Operation *op :
       llvm::to_vector(llvm::make_pointer_range(llvm::make_range(begin, end))))
    lower(op);
}

std::optional<ValueRange> Lowering::inlineRegion(Region &region,
                                                 ArrayRef<Tensor> arguments) {
  Block &block = region.front();
  auto isReached = [&](Value value) { return analysis.lookup(value); };
  auto isForbidden = [](auto *check) { return check->atOp.isNever(); };
  auto atEntry = checks.lookup(&block.front());
  auto *forbidden = llvm::find_if(atEntry, isForbidden);
  if (forbidden != atEntry.end() ||
      !llvm::all_of(block.getArguments(), isReached) ||
      !llvm::all_of(block, [&](Operation &op) {
        return llvm::all_of(op.getResults(), isReached);
      })) {
    cf::AssertOp::create(*this, test(Cond::never()),
                         forbidden != atEntry.end()
                             ? (*forbidden)->rule
                             : "this code cannot run at legal sizes");
    return std::nullopt;
  }
  Operation *terminator = block.getTerminator();
  if (refuseObstacle(region.getParentOp(), block.getArguments()) ||
      refuseObstacle(region.getParentOp(), terminator->getOperands()))
    return std::nullopt;

  for (BlockArgument argument : block.getArguments())
    if (isa<TensorType>(argument.getType()))
      replace(argument, arguments.consume_front());
  for (Operation &op : llvm::make_early_inc_range(block.without_terminator())) {
    op.moveBefore(getInsertionBlock(), getInsertionPoint());
    lower(&op);
  }
  emitChecks(terminator, /*onResults=*/false);
  return terminator->getOperands();
}

LogicalResult Lowering::run() {
  setInsertionPoint(first);
  prologueEnd = arith::ConstantIndexOp::create(*this, 0);
  // Arguments take their proven shapes only after the guards.
  for (BlockArgument argument : analysis.getEntry().getArguments()) {
    // What was a `!shape.value_shape` has no known shape.
    if (!isa<RankedTensorType>(argument.getType()) ||
        !analysis.lookup(argument)->shape)
      continue;
    Value value = getReadable(argument);
    // IREE would move a cast into the signature, ahead of the guards' messages.
    // It leaves a slice where it is.
    Shape shape = simplify(getShape(argument));
    if (value.getType() != getTensorType(shape, getElementTypeOrSelf(value)))
      value = slice({value}, Shape(shape.size(), 0), shape).value;
    replace(argument, {value});
  }
  for (Block &block : analysis.getEntry().getFunctionBody())
    lowerOps(block.isEntryBlock() ? first->getIterator() : block.begin(),
             block.end());
  if (hasFailed)
    return failure();
  for (Operation *op : retired)
    op->dropAllReferences();
  // A use that is left reads a size from the very result that it helps to make.
  for (Operation *op : retired)
    if (!op->use_empty())
      refuse(op, "its operands do not give the sizes of its result");
  if (hasFailed)
    return failure();
  for (Operation *op : retired)
    op->erase();
  return success();
}
