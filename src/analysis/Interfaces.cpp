//===- Interfaces.cpp - Shapes of an op that has no rule ------------------===//
//
// Such an op may still describe its results through MLIR's own traits and
// interfaces. Two of those answer by building IR. They are asked about a copy
// of the op that uses no value of the program, and what they build is walked
// like any other code and thrown away.
//
//===----------------------------------------------------------------------===//

#include "analysis/Walker.h"
#include "shapewright/rules/Layout.h"

#include "mlir/Dialect/Traits.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/IR/Matchers.h"
#include "mlir/Interfaces/DestinationStyleOpInterface.h"
#include "mlir/Interfaces/InferTypeOpInterface.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace shapewright;
using rules::Shape;
using rules::ShapeRef;
using sym::Expr;

namespace shapewright {

class InterfaceRule {
public:
  InterfaceRule(Walker &walker, RuleContext &ctx)
      : walker(walker), ctx(ctx), op(ctx.getOp()), found(op->getNumResults()) {}

  void run();

private:
  /// Those sizes of a result that are known.
  using Sizes = SmallVector<std::optional<Expr>, 6>;

  void learn(unsigned result, const Sizes &sizes);
  void learn(unsigned result, ShapeRef shape) {
    learn(result, Sizes(shape.begin(), shape.end()));
  }
  bool isComplete() const;

  void askTraits();
  void askComponents();
  void askBuilders();
  void readBuilt(Operation *copy, Block &scratch, unsigned firstInner);

  Walker &walker;
  RuleContext &ctx;
  Operation *op;
  /// By result. Missing until the rank is known.
  SmallVector<std::optional<Sizes>, 2> found;
};

} // namespace shapewright

/// Null also for an interface that was promised but not given, which an
/// ordinary cast takes for a fatal error.
template <typename Interface>
static Interface getIfGiven(Operation *op) {
  return op->getName().hasInterface<Interface>() ? cast<Interface>(op)
                                                 : Interface();
}

void InterfaceRule::learn(unsigned result, const Sizes &sizes) {
  if (result >= found.size() ||
      !isa<ShapedType>(op->getResult(result).getType()))
    return;
  std::optional<Sizes> &known = found[result];
  if (!known)
    known = sizes;
  else if (known->size() == sizes.size())
    for (auto [size, more] : llvm::zip_equal(*known, sizes))
      size = size ? size : more;
}

bool InterfaceRule::isComplete() const {
  return llvm::all_of(op->getResults(), [&](OpResult result) {
    auto type = dyn_cast<ShapedType>(result.getType());
    const std::optional<Sizes> &known = found[result.getResultNumber()];
    return !type || type.hasStaticShape() ||
           (known && !llvm::is_contained(*known, std::nullopt));
  });
}

void InterfaceRule::askTraits() {
  if (auto destinations = getIfGiven<DestinationStyleOpInterface>(op)) {
    unsigned result = 0;
    for (Value init : destinations.getDpsInits())
      if (isa<TensorType>(init.getType()) && ++result && ctx.hasRank(init))
        learn(result - 1, ctx.getShape(init));
    return;
  }

  bool broadcasts = op->hasTrait<OpTrait::ResultsBroadcastableShape>();
  if (!broadcasts && !op->hasTrait<OpTrait::Elementwise>() &&
      !op->hasTrait<OpTrait::SameOperandsAndResultShape>() &&
      !op->hasTrait<OpTrait::SameOperandsAndResultType>())
    return;
  std::optional<Shape> shape;
  for (Value operand : op->getOperands()) {
    if (!isa<ShapedType>(operand.getType()))
      continue;
    if (!ctx.hasRank(operand)) {
      if (broadcasts)
        return;
      continue;
    }
    ShapeRef own = ctx.getShape(operand);
    shape = !shape       ? Shape(own)
            : broadcasts ? rules::broadcast(ctx, *shape, own)
                         : rules::unify(ctx, *shape, own,
                                        "operands must have one shape");
  }
  if (shape)
    for (unsigned result : llvm::seq(op->getNumResults()))
      learn(result, *shape);
}

/// This interface speaks of constant sizes only.
void InterfaceRule::askComponents() {
  auto shaped = getIfGiven<InferShapedTypeOpInterface>(op);
  if (!shaped)
    return;
  auto describe = [&](Value value) -> ShapeAdaptor {
    auto type = dyn_cast<TensorType>(value.getType());
    if (!type || !ctx.hasRank(value))
      return value.getType();
    SmallVector<int64_t> sizes;
    for (Expr size : ctx.getShape(value))
      sizes.push_back(
          ctx.simplify(size).getConstant().value_or(ShapedType::kDynamic));
    return Type(type.clone(sizes));
  };
  SmallVector<ShapedTypeComponents> components;
  if (failed(shaped.inferReturnTypeComponents(
          op->getContext(), std::nullopt,
          ValueShapeRange(op->getOperands(), describe),
          op->getRawDictionaryAttrs(), op->getPropertiesStorage(),
          op->getRegions(), components)))
    return;
  for (auto [result, component] : llvm::enumerate(components)) {
    if (!component.hasRank())
      continue;
    Sizes sizes;
    for (int64_t size : component.getDims())
      sizes.push_back(size < 0 ? std::nullopt : std::optional<Expr>(size));
    learn(result, sizes);
  }
}

void InterfaceRule::readBuilt(Operation *copy, Block &scratch,
                              unsigned firstInner) {
  OpBuilder builder = OpBuilder::atBlockEnd(&scratch);
  ReifiedRankedShapedTypeDims dims;
  if (auto ranked = getIfGiven<ReifyRankedShapedTypeOpInterface>(copy);
      ranked && failed(ranked.reifyResultShapes(builder, dims)))
    dims.clear();
  SmallVector<Value> vectors;
  if (auto shaped = getIfGiven<InferShapedTypeOpInterface>(copy);
      shaped && failed(shaped.reifyReturnTypeShapes(
                    builder, copy->getOperands(), vectors)))
    vectors.clear();

  for (Operation &built : scratch)
    if (&built != copy && failed(walker.walkOp(&built)))
      return;
  auto read = [&](OpFoldResult sizes) {
    auto value = dyn_cast<Value>(sizes);
    ValueInfo info = value ? walker.lookup(value)
                           : walker.fromConstant(cast<Attribute>(sizes));
    Sizes known;
    for (Expr size : info.contents.value_or(ShapeRef()))
      known.push_back(isOlderThan(size, firstInner) ? std::optional(size)
                                                    : std::nullopt);
    return info.contents ? std::optional(known) : std::nullopt;
  };
  for (auto [result, list] : llvm::enumerate(dims)) {
    Sizes sizes;
    for (OpFoldResult dim : list) {
      std::optional<Sizes> one = dim ? read(dim) : std::nullopt;
      sizes.push_back(one && one->size() == 1 ? one->front() : std::nullopt);
    }
    learn(result, sizes);
  }
  for (auto [result, vector] : llvm::enumerate(vectors))
    if (std::optional<Sizes> sizes = vector ? read(vector) : std::nullopt)
      learn(result, *sizes);
}

void InterfaceRule::askBuilders() {
  if (!getIfGiven<ReifyRankedShapedTypeOpInterface>(op) &&
      !getIfGiven<InferShapedTypeOpInterface>(op))
    return;
  // The copy could not find what the op refers to.
  if (op->getName().hasInterface<SymbolUserOpInterface>())
    return;
  // Implementations count on their callers to have loaded these.
  for (StringRef dialect : {"affine", "arith", "memref", "tensor"})
    op->getContext()->getOrLoadDialect(dialect);

  // A region keeps the builders from meeting a block without a parent.
  OwningOpRef<ModuleOp> owner = ModuleOp::create(op->getLoc());
  Block &scratch = *owner->getBody();
  Frame frame;
  frame.function = walker.frame->function;
  IRMapping standIns;
  op->walk([&](Operation *user) {
    for (Value used : user->getOperands()) {
      if (standIns.contains(used) ||
          op->isAncestor(used.getParentBlock()->getParentOp()))
        continue;
      standIns.map(used, scratch.addArgument(used.getType(), used.getLoc()));
      frame.values[standIns.lookup(used)] =
          used.getType().isIntOrIndex() ? &walker.lookupWithContents(used)
                                        : &walker.lookup(used);
    }
  });
  Operation *copy = op->clone(standIns);
  scratch.push_back(copy);

  unsigned firstInner = walker.context.getNumSymbols();
  llvm::SaveAndRestore enter(walker.frame, &frame);
  llvm::SaveAndRestore skipped(walker.skippedRegions, {});
  llvm::SaveAndRestore warnings(walker.warnings, {});
  Walker::Scope scope = walker.openScope();
  readBuilt(copy, scratch, firstInner);
  std::vector<Requirement> needs = walker.closeScope(scope);

  // Nothing may go on pointing into the scratch block.
  walker.heldError.reset();
  walker.regionsWalked = nullptr;
  for (unsigned index : llvm::seq(firstInner, walker.context.getNumSymbols()))
    walker.symbols.setSource(walker.context.getSymbol(index), {.op = op});
  walker.frame = enter.get();
  for (const Requirement &need : needs)
    if (isOverInputs(need.condition))
      ctx.require(need.condition, need.rule);
}

void InterfaceRule::run() {
  Attribute value;
  if (matchPattern(op, m_Constant(&value)) && isa<TypedAttr>(value) &&
      cast<TypedAttr>(value).getType() == op->getResult(0).getType())
    return ctx.setConstant(0, value);

  askTraits();
  if (!isComplete())
    askBuilders();
  if (!isComplete())
    askComponents();
  for (auto [result, known] : llvm::zip_equal(op->getResults(), found)) {
    if (!known)
      continue;
    auto type = cast<ShapedType>(result.getType());
    Shape shape;
    for (auto [axis, size] : llvm::enumerate(*known)) {
      if (!size && type.hasRank() && int64_t(axis) < type.getRank() &&
          !type.isDynamicDim(axis))
        size = type.getDimSize(axis);
      shape.push_back(
          size ? *size
               : walker.makeSize(result, axis, sym::SymbolKind::Opaque));
    }
    rules::requireNonNegative(ctx, shape);
    ctx.setResult(result.getResultNumber(), shape);
  }
}

void Walker::inferFromInterfaces(RuleContext &ctx) {
  if (ctx.getOp()->isRegistered())
    InterfaceRule(*this, ctx).run();
}
