//===- ShapeAnalysis.cpp - The shape of every value -----------------------===//

#include "shapewright/analysis/ShapeAnalysis.h"

#include "analysis/Inputs.h"
#include "analysis/Walker.h"
#include "shapewright/interface/ShapeRule.h"

#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace shapewright;
using rules::Shape;
using rules::ShapeRef;
using sym::Expr;

StringRef shapewright::getArgumentName(BlockArgument argument) {
  auto function = cast<FunctionOpInterface>(argument.getOwner()->getParentOp());
  if (auto name = function.getArgAttrOfType<StringAttr>(argument.getArgNumber(),
                                                        kNameAttr))
    return name;
  Location location = argument.getLoc();
  if (auto wrapped = dyn_cast<OpaqueLoc>(location))
    location = wrapped.getFallbackLocation();
  auto named = dyn_cast<NameLoc>(location);
  return named ? named.getName() : StringRef();
}

llvm::Expected<FunctionOpInterface> shapewright::findEntry(ModuleOp module,
                                                           StringRef name) {
  name.consume_front("@");
  SmallVector<FunctionOpInterface> defined, exposed;
  for (auto function : module.getOps<FunctionOpInterface>()) {
    if (function.isExternal())
      continue;
    if (function.getName() == (name.empty() ? "main" : name))
      return function;
    defined.push_back(function);
    if (function.isPublic())
      exposed.push_back(function);
  }
  if (defined.empty())
    return llvm::createStringError("the program defines no function");
  if (exposed.empty())
    exposed = defined;
  if (name.empty() && exposed.size() == 1)
    return exposed.front();

  if (!name.empty()) {
    FunctionOpInterface closest =
        *llvm::min_element(defined, [&](auto lhs, auto rhs) {
          return name.edit_distance(lhs.getName()) <
                 name.edit_distance(rhs.getName());
        });
    return llvm::createStringError("no function is named '" + name +
                                   "'; did you mean '" + closest.getName() +
                                   "'?");
  }
  return llvm::createStringError(
      "there is no 'main' and " + Twine(exposed.size()) +
      " functions could be the entry; choose one, as in --entry " +
      exposed.front().getName());
}

struct ShapeAnalysis::Impl {
  Impl(FunctionOpInterface entry, StaleTypes staleTypes,
       SymbolTableCollection *symbolTables)
      : walker(entry, staleTypes, symbolTables),
        frames{&walker.getEntryFrame()} {}

  LogicalResult admitDeclared();
  void collectFrames();
  /// Ends a step of the walk, and emits its diagnostics.
  LogicalResult conclude(LogicalResult walked);

  Walker walker;
  InputConditions conditions;
  SmallVector<const Frame *> frames;
};

LogicalResult ShapeAnalysis::Impl::admitDeclared() {
  Operation *entry = walker.getEntryFrame().function;
  if (std::optional<sym::Cond> cond = conditions.contradiction) {
    auto option = llvm::find_if(conditions.assumptions, [&](auto &assumption) {
      return assumption.condition == *cond;
    });
    return success(walker.require(
        entry, *cond,
        (option == conditions.assumptions.end() ? cond->str() : option->rule) +
            " cannot hold for these inputs",
        {}));
  }
  return success(llvm::all_of(conditions.declared, [&](auto &declared) {
    return walker.require(entry, declared.condition, declared.rule, {});
  }));
}

/// A loop that was walked again leaves frames that no call leads to any more.
void ShapeAnalysis::Impl::collectFrames() {
  DenseSet<const Frame *> seen(frames.begin(), frames.end());
  for (size_t index = 0; index < frames.size(); ++index) {
    size_t firstNew = frames.size();
    for (const Frame *callee : llvm::make_second_range(frames[index]->callees))
      if (seen.insert(callee).second)
        frames.push_back(callee);
    llvm::sort(llvm::drop_begin(frames, firstNew),
               [](auto *lhs, auto *rhs) { return lhs->number < rhs->number; });
  }
}

LogicalResult ShapeAnalysis::Impl::conclude(LogicalResult walked) {
  if (failed(walked)) {
    walker.emitFailure();
    return failure();
  }
  if (failed(walker.verifySkippedRegions()))
    return failure();
  walker.emitWarnings();
  return success();
}

ShapeAnalysis::ShapeAnalysis(FunctionOpInterface entry, StaleTypes staleTypes,
                             SymbolTableCollection *symbolTables)
    : impl(std::make_unique<Impl>(entry, staleTypes, symbolTables)) {}

ShapeAnalysis::~ShapeAnalysis() = default;

llvm::Error ShapeAnalysis::bindInputs(const SizeOptions &options) {
  return shapewright::bindInputs(impl->walker, options)
      .moveInto(impl->conditions);
}

LogicalResult ShapeAnalysis::run(const WalkOptions &options) {
  impl->walker.setOptions(options);
  LogicalResult walked = success(succeeded(impl->admitDeclared()) &&
                                 succeeded(impl->walker.walkEntry()));
  if (failed(walked))
    impl->walker.linkFailedCalls();
  impl->collectFrames();
  return impl->conclude(walked);
}

//===----------------------------------------------------------------------===//
// Queries
//===----------------------------------------------------------------------===//

FunctionOpInterface ShapeAnalysis::getEntry() const {
  return impl->frames.front()->function;
}

sym::Facts &ShapeAnalysis::getFacts() const { return impl->walker.getFacts(); }

ArrayRef<const Frame *> ShapeAnalysis::getFrames() const {
  return impl->frames;
}

const ValueInfo *ShapeAnalysis::lookup(Value value, const Frame *frame) const {
  return (frame ? frame : impl->frames.front())->values.lookup(value);
}

static std::optional<Shape> simplify(sym::Facts &facts,
                                     std::optional<ShapeRef> formulas) {
  if (!formulas)
    return std::nullopt;
  return llvm::map_to_vector<6>(
      *formulas, [&](Expr formula) { return facts.simplify(formula); });
}

std::optional<Shape> ShapeAnalysis::getShape(Value value,
                                             const Frame *frame) const {
  const ValueInfo *info = lookup(value, frame);
  return simplify(getFacts(), info ? info->shape : std::nullopt);
}

std::optional<Shape> ShapeAnalysis::getContents(Value value,
                                                const Frame *frame) const {
  const ValueInfo *info = lookup(value, frame);
  return simplify(getFacts(), info ? info->contents : std::nullopt);
}

/// A static size has no bound.
static Attribute refineEncoding(RankedTensorType type,
                                ArrayRef<int64_t> sizes) {
  auto bounded =
      dyn_cast_if_present<BoundedEncodingAttrInterface>(type.getEncoding());
  if (!bounded)
    return type.getEncoding();
  if (bounded.getBounds().size() != sizes.size())
    return {};
  SmallVector<int64_t> bounds(bounded.getBounds());
  for (auto [bound, size] : llvm::zip(bounds, sizes))
    if (ShapedType::isStatic(size))
      bound = ShapedType::kDynamic;
  return bounded.withBounds(bounds);
}

Type ShapeAnalysis::getRefinedType(Type declared, const ValueInfo &info) const {
  if (auto tuple = dyn_cast<TupleType>(declared)) {
    if (tuple.size() != info.members.size())
      return declared;
    SmallVector<Type> members;
    for (auto [type, member] : llvm::zip(tuple.getTypes(), info.members))
      members.push_back(getRefinedType(type, *member));
    return TupleType::get(declared.getContext(), members);
  }
  auto shaped = dyn_cast<ShapedType>(declared);
  if (!shaped || !info.elementType)
    return declared;
  if (!info.shape)
    return shaped.clone(info.elementType);

  SmallVector<int64_t, 6> sizes;
  for (Expr size : *info.shape) {
    int64_t known = getFacts().simplify(size).getConstant().value_or(-1);
    // A negative size is possible only in code that never runs.
    sizes.push_back(known < 0 ? ShapedType::kDynamic : known);
  }
  if (shaped.hasRank() && shaped.getShape() == ArrayRef(sizes) &&
      shaped.getElementType() == info.elementType)
    return declared;
  if (auto tensor = dyn_cast<RankedTensorType>(declared))
    return RankedTensorType::get(sizes, info.elementType,
                                 refineEncoding(tensor, sizes));
  return shaped.clone(sizes, info.elementType);
}

ArrayRef<InputBinding> ShapeAnalysis::getInputs() const {
  return impl->walker.getInputs();
}

ArrayRef<Requirement> ShapeAnalysis::getAssumptions() const {
  return impl->conditions.assumptions;
}

ArrayRef<Requirement> ShapeAnalysis::getRequirements() const {
  return impl->walker.getLedger().getRequirements();
}

ArrayRef<Requirement> ShapeAnalysis::getChecks() const {
  return impl->walker.getLedger().getChecks();
}

bool ShapeAnalysis::isExact() const {
  return !impl->walker.hasUnknownRequirements() &&
         !impl->walker.getSymbols().hasOpaque() && getChecks().empty();
}

SymbolSource ShapeAnalysis::getSource(sym::Symbol symbol) const {
  return impl->walker.getSymbols().getSource(symbol);
}

std::string ShapeAnalysis::describeSource(sym::Symbol symbol) const {
  return impl->walker.getSymbols().describeSource(symbol);
}

//===----------------------------------------------------------------------===//
// For a builder
//===----------------------------------------------------------------------===//

void ShapeAnalysis::bindArgument(BlockArgument argument, ShapeRef shape) {
  impl->walker.define(argument,
                      {.shape = impl->walker.keep(shape),
                       .elementType = getElementTypeOrSelf(argument)});
}

LogicalResult ShapeAnalysis::extend(Operation *op) {
  Mark before = mark();
  if (succeeded(impl->conclude(impl->walker.walkOp(op))))
    return success();
  rollback(before);
  return failure();
}

LogicalResult ShapeAnalysis::require(sym::Cond cond, Operation *op,
                                     const Twine &rule) {
  return impl->conclude(success(impl->walker.require(op, cond, rule, {})));
}

ShapeAnalysis::Mark ShapeAnalysis::mark() {
  return impl->walker.getLedger().mark();
}

void ShapeAnalysis::rollback(const Mark &mark) {
  impl->walker.getLedger().rollback(mark);
  impl->walker.forgetWalks();
}
