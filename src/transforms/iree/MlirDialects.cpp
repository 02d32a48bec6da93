//===- MlirDialects.cpp - MLIR's own ops that IREE cannot read ------------===//

#include "transforms/iree/MlirDialects.h"

#include "shapewright/transforms/LowerForIree.h"
#include "transforms/iree/Families.h"
#include "transforms/std/ShapeLowering.h"

#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Index/IR/IndexDialect.h"
#include "mlir/Dialect/Index/IR/IndexOps.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Shape/IR/Shape.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Tosa/IR/TosaOps.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/IR/Matchers.h"
#include "llvm/ADT/StringSwitch.h"

using namespace mlir;
using namespace shapewright;

bool lowering::isNamedElementwise(OperationName name) {
  static constexpr StringLiteral kNames[] = {
      "abs",    "add",  "ceil",   "div",        "div_unsigned", "elementwise",
      "erf",    "exp",  "floor",  "log",        "max",          "min",
      "mul",    "negf", "powf",   "reciprocal", "round",        "rsqrt",
      "select", "sqrt", "square", "sub",        "tanh"};
  return name.getDialectNamespace() == "linalg" &&
         llvm::is_contained(kNames, name.stripDialect());
}

static Operation *generalize(OpBuilder &builder, linalg::LinalgOp op) {
  auto generic = linalg::GenericOp::create(
      builder, op.getLoc(), op->getResultTypes(), op.getDpsInputs(),
      op.getDpsInits(), op.getIndexingMapsArray(), op.getIteratorTypesArray());
  generic.getRegion().takeBody(op->getRegion(0));
  return generic;
}

/// The name in `arith` of a binary op or cast of `index`.
static std::string getArithName(StringRef name) {
  StringRef whole = llvm::StringSwitch<StringRef>(name)
                        .Case("casts", "index_cast")
                        .Case("castu", "index_castui")
                        .Default({});
  return whole.empty() ? ("arith." + name + "i").str()
                       : ("arith." + whole).str();
}

static Operation *convertToArith(OpBuilder &builder, Operation *op) {
  builder.getContext()->loadDialect<arith::ArithDialect>();
  Location location = op->getLoc();
  if (TypedAttr value; matchPattern(op, m_Constant(&value)))
    return arith::ConstantOp::create(builder, location, value);
  // IREE's index is as wide as the host's.
  if (isa<index::SizeOfOp>(op))
    return arith::ConstantIndexOp::create(builder, location, 64);
  if (auto compare = dyn_cast<index::CmpOp>(op))
    return arith::CmpIOp::create(
        builder, location,
        arith::symbolizeCmpIPredicate(stringifyEnum(compare.getPred())).value(),
        compare.getLhs(), compare.getRhs());
  return builder.create(
      location,
      builder.getStringAttr(getArithName(op->getName().stripDialect())),
      op->getOperands(), op->getResultTypes());
}

/// Tensors are values, so a copy is the tensor itself.
static Operation *convertToTensor(OpBuilder &builder,
                                  bufferization::AllocTensorOp op) {
  if (op.getCopy())
    return tensor::CastOp::create(builder, op.getLoc(), op.getType(),
                                  op.getCopy());
  return tensor::EmptyOp::create(builder, op.getLoc(), op.getType(),
                                 op.getDynamicSizes());
}

LogicalResult lowering::respellMlirOps(FunctionOpInterface entry) {
  bool hasShapes =
      standard::convertType(entry.getFunctionType()) != entry.getFunctionType();
  OpBuilder builder(entry.getContext());
  entry->walk([&](Operation *op) {
    hasShapes |= isa_and_present<shape::ShapeDialect>(op->getDialect());
    builder.setInsertionPoint(op);
    Operation *respelt = nullptr;
    if (isa_and_present<index::IndexDialect>(op->getDialect()))
      respelt = convertToArith(builder, op);
    else if (isNamedElementwise(op->getName()))
      respelt = generalize(builder, cast<linalg::LinalgOp>(op));
    else if (auto blank = dyn_cast<bufferization::AllocTensorOp>(op))
      respelt = convertToTensor(builder, blank);
    if (!respelt)
      return;
    op->replaceAllUsesWith(respelt);
    op->erase();
  });
  if (hasShapes && failed(standard::lowerFunction(entry)))
    return failure();
  respellControlFlow(entry);
  return success();
}

/// IREE works out the sizes of a concatenation itself, and fails to for parts
/// that come from a branch, a loop or a cast.
void lowering::lowerTensorConcat(Lowering &b, Operation *op) {
  auto old = cast<tensor::ConcatOp>(op);
  Tensors parts = b.get(op->getOperands());
  Tensor whole = b.empty(b.getShape(old), parts.front().getElementType());
  Shape offsets(whole.getRank(), 0);
  for (const Tensor &part : parts) {
    Shape own = whole.shape;
    own[old.getDim()] = part.shape[old.getDim()];
    whole = b.insertSlice(b.withShape(part.value, own), whole, offsets);
    offsets[old.getDim()] += own[old.getDim()];
  }
  b.replace(old.getResult(), whole);
}

/// A `linalg.generic` whose body is given each element's position.
static Value generate(ImplicitLocOpBuilder &b, RankedTensorType type,
                      ValueRange sizes, function_ref<Value(ValueRange)> body) {
  Value blank = tensor::EmptyOp::create(b, type, sizes);
  SmallVector<utils::IteratorType> loops(type.getRank(),
                                         utils::IteratorType::parallel);
  auto fill = [&](OpBuilder &, Location, ValueRange) {
    SmallVector<Value> position;
    for (int64_t axis = 0; axis < type.getRank(); ++axis)
      position.push_back(linalg::IndexOp::create(b, axis));
    linalg::YieldOp::create(b, body(position));
  };
  return linalg::GenericOp::create(b, type, ValueRange(), blank,
                                   b.getMultiDimIdentityMap(type.getRank()),
                                   loops, fill)
      .getResult(0);
}

/// The same for a region that takes the position and yields the element.
static Value generate(ImplicitLocOpBuilder &b, RankedTensorType type,
                      ValueRange sizes, Region &region) {
  return generate(b, type, sizes, [&](ValueRange at) {
    Block &body = region.front();
    IRMapping values;
    values.map(body.getArguments(), at);
    for (Operation &inner : body.without_terminator())
      b.clone(inner, values);
    return values.lookupOrDefault(body.back().getOperand(0));
  });
}

/// IREE pads only with one value.
static Value respell(ImplicitLocOpBuilder &b, tensor::PadOp op) {
  auto sizes = tensor::getMixedSizes(b, op.getLoc(), op.getSource());
  SmallVector<OpFoldResult> low = op.getMixedLowPad();
  SmallVector<Value> grown;
  for (auto [axis, high] : llvm::enumerate(op.getMixedHighPad())) {
    if (!op.getType().isDynamicDim(axis))
      continue;
    SmallVector<Value> parts = getValueOrCreateConstantIndexOp(
        b, op.getLoc(), {low[axis], sizes[axis], high});
    grown.push_back(arith::AddIOp::create(
        b, arith::AddIOp::create(b, parts[0], parts[1]), parts[2]));
  }
  Value filled = generate(b, op.getType(), grown, op.getRegion());
  SmallVector<OpFoldResult> strides(sizes.size(), b.getIndexAttr(1));
  return tensor::InsertSliceOp::create(b, op.getSource(), filled, low, sizes,
                                       strides);
}

/// IREE puts the elements of a list with several axes in the wrong places, and
/// folds whatever reads a flat list back into such a one.
static Value respell(ImplicitLocOpBuilder &b, tensor::FromElementsOp op) {
  return generate(b, op.getType(), {}, [&](ValueRange at) -> Value {
    Value place = at.front();
    for (auto [size, index] :
         llvm::drop_begin(llvm::zip(op.getType().getShape(), at))) {
      Value stride = arith::ConstantIndexOp::create(b, size);
      place = arith::AddIOp::create(b, arith::MulIOp::create(b, place, stride),
                                    index);
    }
    Value chosen = op.getElements().front();
    for (auto [number, element] :
         llvm::drop_begin(llvm::enumerate(op.getElements()))) {
      Value isHere = arith::CmpIOp::create(
          b, arith::CmpIPredicate::eq, place,
          arith::ConstantIndexOp::create(b, int64_t(number)));
      chosen = arith::SelectOp::create(b, isHere, element, chosen);
    }
    return chosen;
  });
}

/// IREE may lose the other elements when it stores one.
static Value respell(ImplicitLocOpBuilder &b, tensor::InsertOp op) {
  Value element = tensor::FromElementsOp::create(
      b, RankedTensorType::get({}, op.getScalar().getType()), op.getScalar());
  SmallVector<OpFoldResult> ones(op.getType().getRank(), b.getIndexAttr(1));
  return tensor::InsertSliceOp::create(
      b, element, op.getDest(), getAsOpFoldResult(op.getIndices()), ones, ones);
}

void lowering::respellTensorOps(FunctionOpInterface entry) {
  entry->walk([&](Operation *op) {
    ImplicitLocOpBuilder b(op->getLoc(), op);
    Value respelt;
    if (auto generated = dyn_cast<tensor::GenerateOp>(op)) {
      respelt = generate(b, generated.getType(), generated.getDynamicExtents(),
                         generated.getBody());
    } else if (auto splat = dyn_cast<tensor::SplatOp>(op)) {
      if (!splat.getType().hasStaticShape())
        respelt = generate(b, splat.getType(), splat.getDynamicSizes(),
                           [&](ValueRange) { return splat.getInput(); });
    } else if (auto insertion = dyn_cast<tensor::InsertOp>(op)) {
      respelt = respell(b, insertion);
    } else if (auto pad = dyn_cast<tensor::PadOp>(op)) {
      if (!pad.getConstantPaddingValue())
        respelt = respell(b, pad);
    } else if (auto list = dyn_cast<tensor::FromElementsOp>(op)) {
      if (list.getType().getRank() > 1 && list.getNumOperands() > 0)
        respelt = respell(b, list);
    } else if (isa<cf::AssertOp>(op)) {
      // The guards have taken over its job.
      if (matchPattern(op->getOperand(0), m_One()))
        op->erase();
    } else if (isa<func::ReturnOp>(op)) {
      for (auto [use, type] :
           llvm::zip(op->getOpOperands(), entry.getResultTypes()))
        if (use.get().getType() != type)
          use.set(tensor::CastOp::create(b, type, use.get()));
    }
    if (!respelt)
      return;
    op->getResult(0).replaceAllUsesWith(respelt);
    op->erase();
  });
}

bool lowering::isOpaqueTosa(Operation *op) {
  if (!isa_and_present<tosa::TosaDialect>(op->getDialect()))
    return false;
  auto isPlain = [](Type type) {
    auto tensor = dyn_cast<TensorType>(type);
    return tensor && tensor.getElementType().isIntOrFloat();
  };
  return op->getNumRegions() > 0 || op->getNumResults() == 0 ||
         op->hasTrait<OpTrait::ConstantLike>() ||
         !llvm::all_of(op->getResultTypes(), isPlain) ||
         !llvm::all_of(op->getOperandTypes(), [&](Type type) {
           return isPlain(type) || isa<tosa::shapeType>(type);
         });
}

bool shapewright::needsGenericForm(Operation *lowered) {
  return lowered->getContext()->getLoadedDialect<tosa::TosaDialect>() &&
         lowered
             ->walk([](Operation *op) {
               return WalkResult(failure(
                   isa_and_present<tosa::TosaDialect>(op->getDialect())));
             })
             .wasInterrupted();
}
