//===- Builder.cpp - The state behind a Graph -----------------------------===//

#include "graph/Builder.h"

#include "graph/Listing.h"
#include "iree/Types.h"
#include "shapewright/dialect/Stablehlo.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace shapewright;
using namespace shapewright::dsl;

static func::FuncOp createFunction(MLIRContext &context) {
  context.loadDialect<func::FuncDialect, stablehlo::StablehloDialect>();
  auto function = func::FuncOp::create(UnknownLoc::get(&context), "main",
                                       FunctionType::get(&context, {}, {}));
  function.addEntryBlock();
  function.addBlock();
  return function;
}

dsl::Builder::Builder()
    : context(MLIRContext::Threading::DISABLED), deferral(&context),
      function(createFunction(context)),
      analysis(*function, StaleTypes::Ignore),
      ops(OpBuilder::atBlockEnd(&getBodyBlock())), prologue(*this) {
  context.printOpOnDiagnostic(false);
  context.getDiagEngine().registerHandler([this](Diagnostic &diagnostic) {
    if (diagnostic.getSeverity() == DiagnosticSeverity::Error)
      lastError = diagnostic.str();
  });
}

dsl::Builder::~Builder() = default;

StringRef dsl::Builder::keep(const Twine &text) {
  return StringAttr::get(&context, text);
}

//===----------------------------------------------------------------------===//
// Steps
//===----------------------------------------------------------------------===//

static Operation *getLast(Block &block) {
  return block.empty() ? nullptr : &block.back();
}

static void eraseAfter(Block &block, Operation *last) {
  while (getLast(block) != last)
    block.back().erase();
}

void dsl::Builder::beginStep(StringRef op, SourceLocation at) {
  auto position = FileLineColLoc::get(&context, at.file, at.line, at.column);
  Location location = position;
  if (!scope.empty())
    location = NameLoc::get(StringAttr::get(&context, scope), location);
  steps.push_back({{.op = op,
                    .scope = scope,
                    .position = position,
                    .depth = unsigned(steps.size())},
                   location,
                   analysis.mark(),
                   getLast(getPrologueBlock()),
                   getLast(*ops.getBlock()),
                   tensors.size(),
                   nodes.size(),
                   undos.size()});
  usersTurn = false;
}

void dsl::Builder::commitStep() {
  nodes.push_back(std::move(getOpenNode()));
  nodes.back().numRequirements = analysis.getRequirements().size();
  steps.pop_back();
  if (steps.empty())
    undos.clear();
  usersTurn = true;
}

void dsl::Builder::undoStep() {
  const Step &step = steps.back();
  eraseAfter(*ops.getBlock(), step.lastInBlock);
  eraseAfter(getPrologueBlock(), step.lastInPrologue);
  for (; undos.size() > step.numUndos; undos.pop_back())
    undos.back()();
  analysis.rollback(step.analysis);
  retireTensors(step.numTensors);
  nodes.resize(step.numNodes);
  steps.pop_back();
  usersTurn = true;
}

void dsl::Builder::yieldToUser(function_ref<void()> callback) {
  llvm::SaveAndRestore turn(usersTurn, true);
  callback();
}

void dsl::Builder::refuse(const Twine &problem) {
  const NodeRecord &node = getOpenNode();
  throw ShapeError((node.op + ": " + problem).str() +
                       describeOperands(*this, node),
                   node.position.getFilename().str(), node.position.getLine());
}

bool dsl::Builder::admit(sym::Cond cond, const Twine &rule) {
  return succeeded(analysis.require(cond, *function, rule));
}

//===----------------------------------------------------------------------===//
// Tensors and ops
//===----------------------------------------------------------------------===//

SmallVector<Value, 4> dsl::Builder::getValues(ArrayRef<Tensor> tensors) const {
  return llvm::map_to_vector<4>(
      tensors, [&](const Tensor &tensor) { return getValue(tensor); });
}

Tensor dsl::Builder::wrap(Value value) {
  const ValueInfo *info = analysis.lookup(value);
  std::optional<DType> type = runtime::toDType(info->elementType);
  if (!type || !info->shape)
    llvm_unreachable("the DSL makes only ranked tensors of its own types");
  tensors.push_back({value, *info->shape, *type});
  return Access::makeTensor(shared_from_this(), tensors.size() - 1);
}

/// Their records stay, because the user may still hold the handles.
void dsl::Builder::retireTensors(size_t first) {
  for (TensorRecord &record : llvm::drop_begin(tensors, first))
    record.value = nullptr;
}

RankedTensorType dsl::Builder::getScalarType(DType type) {
  RankedTensorType &scalar = scalarTypes[unsigned(type)];
  if (!scalar)
    scalar = RankedTensorType::get({}, runtime::toMlirType(type, &context));
  return scalar;
}

RankedTensorType dsl::Builder::getType(DType type, rules::ShapeRef shape) {
  return getScalarType(type).clone(
      llvm::map_to_vector<6>(shape, [](sym::Expr size) {
        return size.getConstant().value_or(ShapedType::kDynamic);
      }));
}

void dsl::Builder::infer(Operation *op) {
  if (failed(op->getName().verifyInvariants(op)) ||
      failed(analysis.extend(op))) {
    // The user wrote no StableHLO op, so the message does not name one.
    StringRef problem = lastError;
    problem.consume_front(("'" + op->getName().getStringRef() + "' op ").str());
    refuse(problem);
  }
  for (OpResult result : op->getResults())
    result.setType(
        analysis.getRefinedType(result.getType(), *analysis.lookup(result)));
}

Tensor dsl::Builder::addArgument(Block &block, DType type,
                                 rules::ShapeRef shape) {
  BlockArgument argument =
      block.addArgument(getType(type, shape), getLocation());
  analysis.bindArgument(argument, shape);
  return wrap(argument);
}

std::unique_ptr<Region>
dsl::Builder::buildRegion(function_ref<void(Block &)> build) {
  // The analysis's notes ask for a block's op, so the function stands in.
  auto region = std::make_unique<Region>(*function);
  OpBuilder::InsertionGuard guard(ops);
  llvm::scope_exit retire(
      [this, first = tensors.size()] { retireTensors(first); });
  build(*ops.createBlock(region.get()));
  return region;
}
