//===- CallTargets.cpp - Rules of well-known custom calls -----------------===//

#include "dialect/rules/CallTargets.h"

#include "dialect/rules/Operands.h"
#include "dialect/rules/Windows.h"
#include "shapewright/dialect/Geometry.h"

#include "llvm/ADT/StringSwitch.h"

using namespace mlir;
using namespace shapewright;
using namespace shapewright::stablehlo;
using rules::Shape;
using rules::ShapeRef;
using sym::Expr;

static bool checkArity(RuleContext &ctx, CustomCallOp call, size_t numOperands,
                       size_t numResults) {
  rules::checkLength(ctx, call.getNumOperands(), numOperands,
                     "the list of operands of @" + call.getCallTargetName());
  return checkNumResults(ctx, numResults);
}

/// A field of the dictionary in which an exporter keeps a target's options.
template <typename Attr>
static Attr getOption(Operation *call, StringRef name) {
  for (StringRef holder :
       {"mhlo.attributes", "mhlo.backend_config", "backend_config"})
    if (auto options = call->getAttrOfType<DictionaryAttr>(holder))
      if (auto option = options.getAs<Attr>(name))
        return option;
  return {};
}

std::optional<int64_t> stablehlo::getIntegerOption(Operation *call,
                                                   StringRef name) {
  auto option = getOption<IntegerAttr>(call, name);
  return option ? option.getValue().trySExtValue() : std::nullopt;
}

//===----------------------------------------------------------------------===//
// Assertions
//===----------------------------------------------------------------------===//

/// The sentences that say what is wrong. JAX puts a greeting before them, and
/// all of the function's sizes and a link after them.
static StringRef getGist(StringRef message) {
  message.consume_front(
      "Input shapes do not match the polymorphic shapes specification. ");
  message = message.split(". Using the following").first;
  size_t first = message.find(". ");
  if (first != StringRef::npos)
    message = message.take_front(message.find(". ", first + 1));
  return message.rtrim(". \n");
}

/// Replaces each `{i}` with the formula of that value.
static std::string fillIn(RuleContext &ctx, StringRef message,
                          ValueRange values) {
  std::string text;
  while (!message.empty()) {
    StringRef rest = message;
    size_t index = 0;
    if (rest.consume_front("{") && !rest.consumeInteger(10, index) &&
        rest.consume_front("}") && index < values.size()) {
      std::optional<ShapeRef> contents = ctx.getInfo(values[index]).contents;
      text += contents && contents->size() == 1 ? contents->front().str() : "?";
      message = rest;
    } else {
      text += message.front();
      message = message.drop_front();
    }
  }
  return text;
}

static bool inferAssertion(RuleContext &ctx, CustomCallOp call) {
  ValueRange operands = call.getInputs();
  checkNumResults(ctx, 0);
  if (!ctx.check(!operands.empty() && ctx.hasRank(operands[0]) &&
                     ctx.getRank(operands[0]) == 0 &&
                     ctx.getElementType(operands[0]).isInteger(1),
                 "an assertion must take a boolean scalar first"))
    return true;
  sym::Cond holds = isTrue(ctx.getSize(operands[0]));
  if (holds.isAlways())
    return true;
  auto message = call->getAttrOfType<StringAttr>("error_message");
  ctx.requireAsserted(
      holds, message ? fillIn(ctx, getGist(message), operands.drop_front())
                     : "the assertion must hold");
  return true;
}

//===----------------------------------------------------------------------===//
// Dynamic twins of ops
//===----------------------------------------------------------------------===//

static Region *findReducer(CustomCallOp call) {
  ArrayAttr callees = call.getCalledComputationsAttr();
  if (!callees || callees.size() != 1)
    return nullptr;
  Operation *callee = SymbolTable::lookupNearestSymbolFrom(
      call, cast<SymbolRefAttr>(callees[0]));
  return callee && callee->getNumRegions() == 1 ? &callee->getRegion(0)
                                                : nullptr;
}

static bool inferDynamicReduceWindow(RuleContext &ctx, CustomCallOp call) {
  std::optional<DynamicReduceWindow> op = DynamicReduceWindow::match(call);
  Region *reducer = findReducer(call);
  if (!op || !reducer) {
    ctx.fail("a dynamic reduce_window must call one reducer, and take inputs, "
             "initial values and five lists that describe the window");
    return true;
  }
  for (Value value : llvm::concat<Value>(op->inputs, op->initialValues))
    if (!ctx.check(isa<RankedTensorType>(value.getType()),
                   "inputs and initial values must be ranked tensors"))
      return true;
  int64_t rank = ctx.getRank(op->inputs.front());
  for (Value list :
       {op->sizes, op->strides, op->inputDilations, op->windowDilations})
    (void)readList(ctx, list, rank, "a list that describes the window");
  (void)readIntegers(ctx, op->padding, {rank, 2}, "the padding");
  inferReduceWindow(ctx, op->inputs, op->initialValues, *reducer);
  return true;
}

static bool inferDynamicRng(RuleContext &ctx, CustomCallOp call) {
  if (checkArity(ctx, call, 2, 2)) {
    Value state = call.getOperand(0);
    ctx.setResult(0, ctx.getShape(state), ctx.getElementType(state));
    ctx.setResult(1, readShape(ctx, call.getOperand(1)));
  }
  return true;
}

//===----------------------------------------------------------------------===//
// The largest elements
//===----------------------------------------------------------------------===//

static Shape keepLargest(RuleContext &ctx, ShapeRef operand, int64_t axis,
                         Expr k) {
  if (!rules::checkAxis(ctx, axis, std::ssize(operand),
                        "the search for the largest elements"))
    return {};
  ctx.requireAtLeast(k, 0, "k must not be negative");
  ctx.requireAtMost(k, operand[axis],
                    "k must not exceed the size of the searched axis");
  Shape shape(operand);
  shape[axis] = k;
  return shape;
}

static Expr readK(RuleContext &ctx, Value k) {
  ShapeRef contents = readIntegers(ctx, k, {}, "k");
  return contents.empty() ? Expr(0) : contents.front();
}

static void setTopK(RuleContext &ctx, Value operand, Expr k) {
  Shape shape =
      keepLargest(ctx, ctx.getShape(operand), ctx.getRank(operand) - 1, k);
  ctx.setResult(0, shape, ctx.getElementType(operand));
  ctx.setResult(1, shape, IntegerType::get(operand.getContext(), 32));
}

static bool inferDynamicTopK(RuleContext &ctx, CustomCallOp call) {
  if (checkArity(ctx, call, 2, 2))
    setTopK(ctx, call.getOperand(0), readK(ctx, call.getOperand(1)));
  return true;
}

static bool inferTopK(RuleContext &ctx, CustomCallOp call) {
  std::optional<int64_t> k = getIntegerOption(call, "k");
  if (!k || call.getNumOperands() != 1 || call.getNumResults() != 2)
    return false;
  setTopK(ctx, call.getOperand(0), *k);
  return true;
}

/// Takes inputs and as many initial values, and then `k` unless it is an
/// option.
static bool inferApproximateTopK(RuleContext &ctx, CustomCallOp call) {
  size_t count = call.getNumResults();
  std::optional<int64_t> axis = getIntegerOption(call, "reduction_dim"),
                         fixed = getIntegerOption(call, "top_k");
  auto aggregates = getOption<BoolAttr>(call, "aggregate_to_topk");
  // Without aggregation, the size of the result is the compiler's choice.
  if (!axis || !aggregates || !aggregates.getValue() ||
      call.getNumOperands() < 2 * count + (fixed ? 0 : 1))
    return false;
  ValueRange inputs = call.getInputs().take_front(count);
  Expr k = fixed ? Expr(*fixed) : readK(ctx, call.getOperand(2 * count));
  Shape shape =
      keepLargest(ctx, requireOneShape(ctx, inputs, "the inputs"), *axis, k);
  for (auto [result, input] : llvm::enumerate(inputs))
    ctx.setResult(result, shape, ctx.getElementType(input));
  return true;
}

//===----------------------------------------------------------------------===//
// Targets that keep a shape
//===----------------------------------------------------------------------===//

static bool inferIdentity(RuleContext &ctx, CustomCallOp call) {
  if (call.getNumOperands() != call.getNumResults())
    return false;
  for (auto [result, operand] : llvm::enumerate(call.getInputs()))
    ctx.forward(result, ctx.getInfo(operand));
  return true;
}

static bool inferSameShape(RuleContext &ctx, CustomCallOp call) {
  if (call.getNumOperands() != 1 || call.getNumResults() != 1 ||
      !ctx.hasRank(call.getOperand(0)))
    return false;
  ctx.setResult(0, ctx.getShape(call.getOperand(0)),
                ctx.getElementType(call.getOperand(0)));
  return true;
}

bool stablehlo::inferKnownTarget(RuleContext &ctx, CustomCallOp call) {
  using Rule = bool (*)(RuleContext &, CustomCallOp);
  Rule rule =
      llvm::StringSwitch<Rule>(call.getCallTargetName())
          .Case("shape_assertion", inferAssertion)
          .Case(DynamicReduceWindow::kTarget, inferDynamicReduceWindow)
          .Case("stablehlo.dynamic_rng_bit_generator", inferDynamicRng)
          .Case("stablehlo.dynamic_top_k", inferDynamicTopK)
          .Case("mhlo.topk", inferTopK)
          .Cases({"ApproxTopK", "stablehlo.dynamic_approx_top_k"},
                 inferApproximateTopK)
          .Cases({"Sharding", "LayoutConstraint", "annotate_device_placement",
                  "MoveToDevice", "MoveToHost", "xla.sdy.FuncResultSharding",
                  "xla.sdy.PropagationBarrier"},
                 inferIdentity)
          .Cases({"Pin", "Unpin", "mhlo.acos", "mhlo.acosh", "mhlo.asin",
                  "mhlo.asinh", "mhlo.atanh", "mhlo.cosh", "mhlo.erf",
                  "mhlo.sinh", "mhlo.tan"},
                 inferSameShape)
          .Default(nullptr);
  return rule && rule(ctx, call);
}
