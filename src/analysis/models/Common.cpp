//===- Common.cpp - What the rules of several dialects share --------------===//

#include "analysis/models/Common.h"

#include "analysis/Symbols.h"
#include "interface/RuleHost.h"
#include "shapewright/rules/Arithmetic.h"

#include "mlir/IR/BuiltinTypes.h"

using namespace mlir;
using namespace shapewright;
using namespace shapewright::models;
using rules::Shape;
using rules::ShapeRef;
using sym::Expr;

//===----------------------------------------------------------------------===//
// Ranks and shapes
//===----------------------------------------------------------------------===//

ShapedType models::getRankedResult(RuleContext &ctx, unsigned result) {
  if (result >= ctx.getOp()->getNumResults())
    return {};
  auto type = dyn_cast<ShapedType>(
      getTensorView(ctx.getOp()->getResult(result).getType()));
  return type && type.hasRank() ? type : ShapedType();
}

bool models::requireOneRank(RuleContext &ctx, ValueRange values) {
  auto ranked = llvm::find_if(values, [&](Value v) { return ctx.hasRank(v); });
  int64_t rank = 0;
  if (ranked != values.end()) {
    rank = ctx.getRank(*ranked);
  } else if (ShapedType declared = getRankedResult(ctx)) {
    rank = declared.getRank();
  } else {
    if (values.size() > 1)
      ctx.markInexact();
    return false;
  }
  return llvm::all_of(
      values, [&](Value value) { return ctx.requireRank(value, rank); });
}

std::optional<Shape> models::requireOneShape(RuleContext &ctx,
                                             ValueRange values,
                                             const Twine &what) {
  // Sizes that were known before are plainer than those that come with a rank.
  SmallVector<Value, 4> ordered;
  for (Value value : values)
    if (ctx.hasRank(value))
      ordered.push_back(value);
  if (ordered.size() != values.size()) {
    for (Value value : values)
      if (!ctx.hasRank(value))
        ordered.push_back(value);
    if (!requireOneRank(ctx, ordered))
      return std::nullopt;
  }
  Shape shape = stablehlo::requireOneShape(ctx, ordered, what);
  return ctx.hasFailed() ? std::nullopt : std::optional(std::move(shape));
}

std::optional<Shape> models::requireElementwise(RuleContext &ctx) {
  Operation *op = ctx.getOp();
  SmallVector<Value, 4> shaped;
  for (Value operand : op->getOperands())
    if (isa<ShapedType>(getTensorView(operand.getType())))
      shaped.push_back(operand);
  std::optional<Shape> shape =
      shaped.empty() ? Shape() : requireOneShape(ctx, shaped, "operands");

  Type elementType;
  if (op->hasTrait<OpTrait::SameOperandsAndResultType>())
    elementType = ctx.getElementType(op->getOperand(0));
  for (unsigned result : llvm::seq(op->getNumResults())) {
    if (shape)
      ctx.setResult(result, *shape, elementType);
    else
      ctx.setElementType(result, elementType);
  }
  return shape;
}

void models::inferElementwise(Operation *, RuleContext &ctx) {
  requireElementwise(ctx);
}

/// Whether the operand has a rank, if need be the one its result declares.
static bool takeRankFromResult(RuleContext &ctx, unsigned position) {
  Value operand = ctx.getOp()->getOperand(position);
  if (ctx.hasRank(operand))
    return true;
  ShapedType declared = getRankedResult(ctx, position);
  return declared && ctx.requireRank(operand, declared.getRank());
}

void models::inferSameShapes(Operation *op, RuleContext &ctx) {
  for (unsigned position : llvm::seq(op->getNumResults()))
    if (takeRankFromResult(ctx, position))
      ctx.setResult(position, ctx.getShape(op->getOperand(position)));
}

void models::inferCast(Operation *op, RuleContext &ctx) {
  takeRankFromResult(ctx, 0);
  ctx.forward(0, ctx.getInfo(op->getOperand(0)));
}

void models::inferDeclared(Operation *, RuleContext &) {}

void models::inferUnknown(Operation *, RuleContext &ctx) { ctx.markInexact(); }

void models::inferRunOnce(Operation *op, RuleContext &ctx) {
  ctx.inferBranches(Branch{&op->getRegion(0), sym::Cond::always()});
}

Shape models::makeDataShape(RuleContext &ctx, ShapedType declared) {
  Shape shape;
  for (auto [axis, size] : llvm::enumerate(declared.getShape()))
    shape.push_back(ShapedType::isDynamic(size) ? ctx.makeDataSize(0, axis)
                                                : Expr(size));
  return shape;
}

//===----------------------------------------------------------------------===//
// Integers
//===----------------------------------------------------------------------===//

Shape models::readSizes(RuleContext &ctx, ValueRange values) {
  return llvm::map_to_vector<6>(
      values, [&](Value value) { return ctx.getSize(value); });
}

Shape models::readSizes(RuleContext &ctx, ArrayRef<int64_t> constants,
                        ValueRange values) {
  Shape sizes;
  auto next = values.begin();
  for (int64_t constant : constants)
    sizes.push_back(ShapedType::isDynamic(constant) &&
                            ctx.check(next != values.end(),
                                      "needs an operand for each dynamic size")
                        ? ctx.getSize(*next++)
                        : Expr(constant));
  return sizes;
}

sym::Cond models::readCondition(RuleContext &ctx, Value flag) {
  std::optional<ShapeRef> contents = ctx.getContents(flag);
  return isTrue(contents && contents->size() == 1 ? contents->front()
                                                  : ctx.getSize(flag));
}

void models::setScalar(RuleContext &ctx, MaybeExpr value) {
  ctx.setResult(0, {});
  if (value)
    ctx.setContents(0, *value);
}

void models::setVector(RuleContext &ctx, ShapeRef sizes) {
  ctx.setResult(0, Expr(std::ssize(sizes)),
                IndexType::get(ctx.getOp()->getContext()));
  ctx.setContentsFromSizes(0, sizes);
}

/// A longer list is a table of data, and a chain of choices says nothing.
static constexpr size_t kMaxChoices = 8;

MaybeExpr models::pick(RuleContext &ctx, ShapeRef list, Expr index) {
  if (ctx.hasFailed() || list.empty())
    return std::nullopt;
  if (std::optional<int64_t> position = ctx.simplify(index).getConstant())
    return 0 <= *position && *position < std::ssize(list)
               ? MaybeExpr(list[*position])
               : std::nullopt;
  if (list.size() > kMaxChoices)
    return std::nullopt;
  Expr picked = list.back();
  for (int64_t position = std::ssize(list) - 2; position >= 0; --position)
    picked = rules::choose(ctx, eq(index, position), list[position], picked);
  return picked;
}

void models::mapElements(RuleContext &ctx, ValueRange operands, ShapeRef shape,
                         function_ref<MaybeExpr(ShapeRef)> compute) {
  // The length of a vector may be scalable, and so not what its type shows.
  if (!rules::hasAtMostElements(shape, kMaxTrackedElements) ||
      isa<VectorType>(operands.back().getType()))
    return;
  // A scalar read from data may yet become a size, so it gets its symbol now.
  if (shape.empty())
    ctx.getContents(operands.back());
  std::optional<stablehlo::SmallTensors> tensors =
      readElements(ctx, operands, shape);
  if (!tensors)
    return;

  SmallVector<rules::Elements, 3> columns;
  for (rules::SmallTensor tensor : *tensors)
    columns.push_back(
        tensor.shape == shape
            ? rules::Elements(tensor.elements)
            : rules::broadcastElements(
                  tensor, shape,
                  rules::getOtherAxes(std::ssize(tensor.shape), {})));
  rules::Elements results;
  for (size_t position : llvm::seq(columns.front().size())) {
    Shape row;
    for (const rules::Elements &column : columns)
      row.push_back(column[position]);
    MaybeExpr result = compute(row);
    if (!result)
      return;
    results.push_back(*result);
  }
  ctx.setContents(0, results);
}

SmallVector<ValueInfo, 2>
models::evaluateClosed(RuleContext &ctx, Region &region,
                       ArrayRef<ValueInfo> arguments) {
  unsigned firstInner = ctx.getFacts().getContext().getNumSymbols();
  SmallVector<ValueInfo, 2> yields = ctx.evaluateRegion(region, arguments);
  for (const ValueInfo &yield : yields)
    for (std::optional<ShapeRef> part : {yield.shape, yield.contents})
      for (Expr formula : part.value_or(ShapeRef()))
        if (!isOlderThan(formula, firstInner))
          return {};
  return yields;
}

void models::setReshaped(RuleContext &ctx, Value source, ShapeRef shape,
                         Type elementType) {
  ctx.setResult(0, shape, elementType);
  std::optional<ShapeRef> elements = ctx.getKnownContents(source);
  if (elements && rules::isConstant(shape))
    ctx.setContents(0, *elements);
}

void models::setConcatenated(RuleContext &ctx, ValueRange operands,
                             int64_t axis, Type elementType) {
  SmallVector<ShapeRef> shapes;
  for (Value operand : operands)
    shapes.push_back(ctx.getShape(operand));
  Shape shape = rules::concatenate(ctx, shapes, axis);
  ctx.setResult(0, shape, elementType);
  if (auto tensors = readElements(ctx, operands, shape))
    ctx.setContents(0, rules::concatenateElements(*tensors, shape, axis));
}
