//===- Upgrade.cpp - From TOSA as written to TOSA that verifies -----------===//
//
// Nothing here has been verified, so no op's accessors can be used.
//
//===----------------------------------------------------------------------===//

#include "shapewright/analysis/Upgrade.h"

#include "mlir/Dialect/Tosa/IR/TosaOps.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/DialectResourceBlobManager.h"

using namespace mlir;

std::optional<std::string> shapewright::upgradeTosaText(StringRef text) {
  constexpr StringLiteral opening = "<{new_shape = ";
  size_t start = text.find(opening);
  if (start == StringRef::npos)
    return std::nullopt;
  std::string upgraded = text.str();
  for (; start != StringRef::npos; start = text.find(opening, start + 1)) {
    size_t end = text.find('}', start);
    if (text.substr(end).starts_with("}>") &&
        text.slice(text.rfind('\n', start) + 1, start).contains("tosa.reshape"))
      upgraded[start] = upgraded[end + 1] = ' ';
  }
  return upgraded;
}

/// Reads `array<i64: 1, 2>`, or the still older `[1, 2]`.
static std::optional<SmallVector<int64_t>> readList(Attribute attribute) {
  if (auto dense = dyn_cast_if_present<DenseI64ArrayAttr>(attribute))
    return SmallVector<int64_t>(dense.asArrayRef());
  auto array = dyn_cast_if_present<ArrayAttr>(attribute);
  if (!array)
    return std::nullopt;
  SmallVector<int64_t> list;
  for (Attribute entry : array) {
    auto integer = dyn_cast<IntegerAttr>(entry);
    std::optional<int64_t> number =
        integer ? integer.getValue().trySExtValue() : std::nullopt;
    if (!number)
      return std::nullopt;
    list.push_back(*number);
  }
  return list;
}

static void moveToOperands(Operation *op, ArrayRef<StringRef> names) {
  if (op->getNumOperands() != 1)
    return;
  OpBuilder builder(op);
  for (StringRef name : names) {
    std::optional<SmallVector<int64_t>> list =
        readList(op->getDiscardableAttr(name));
    if (!list)
      return;
    // Some releases wrote an open size as the `?` of a type is stored.
    llvm::replace(*list, ShapedType::kDynamic, int64_t{-1});
    Value shape = tosa::ConstShapeOp::create(
        builder, op->getLoc(),
        tosa::shapeType::get(op->getContext(), int(list->size())),
        builder.getIndexTensorAttr(*list));
    op->insertOperands(op->getNumOperands(), shape);
    op->removeDiscardableAttr(name);
  }
}

static void protectDivision(Operation *reshape) {
  Operation *shape = reshape->getNumOperands() == 2
                         ? reshape->getOperand(1).getDefiningOp()
                         : nullptr;
  auto sizes = isa_and_present<tosa::ConstShapeOp>(shape)
                   ? shape->getAttrOfType<DenseIntElementsAttr>("values")
                   : nullptr;
  if (!sizes || !sizes.getElementType().isIndex() ||
      sizes.size() > shapewright::kMaxTrackedElements)
    return;
  uint64_t divisor = 1;
  bool isOpen = false;
  for (const APInt &size : sizes) {
    isOpen |= size.isAllOnes();
    divisor *= size.isAllOnes() ? 1 : size.getZExtValue();
  }
  if (!isOpen || divisor != 0)
    return;
  OpBuilder builder(reshape);
  Value known = reshape->getOperand(1);
  reshape->setOperand(1, tosa::ConcatShapeOp::create(builder, reshape->getLoc(),
                                                     known.getType(), known));
}

/// Null if the resource's data is not there.
static DenseElementsAttr spellOut(ElementsAttr value) {
  auto resource = dyn_cast<DenseResourceElementsAttr>(value);
  bool isSplat = false;
  if (!resource || !value.getElementType().isIntOrFloat() ||
      !DenseElementsAttr::isValidRawBuffer(value.getShapedType(),
                                           resource.getData(), isSplat))
    return {};
  return DenseElementsAttr::getFromRawBuffer(value.getShapedType(),
                                             resource.getData());
}

static void protectScalar(Operation *constant, StringRef name, Dialect *tosa) {
  auto value = dyn_cast_if_present<ElementsAttr>(constant->getAttr(name));
  auto isTosa = [&](OpOperand &use) {
    return use.getOwner()->getDialect() == tosa &&
           !isa<tosa::IdentityOp>(use.getOwner());
  };
  if (!value || isa<DenseElementsAttr>(value) ||
      constant->getNumResults() != 1 ||
      !value.getShapedType().hasStaticShape() || value.getNumElements() != 1 ||
      llvm::none_of(constant->getUses(), isTosa))
    return;
  if (DenseElementsAttr dense = spellOut(value))
    return constant->setAttr(name, dense);

  OpBuilder builder(constant->getContext());
  builder.setInsertionPointAfter(constant);
  Value elided = constant->getResult(0);
  elided.replaceUsesWithIf(tosa::IdentityOp::create(builder, constant->getLoc(),
                                                    elided.getType(), elided),
                           isTosa);
}

void shapewright::upgradeTosa(Operation *root) {
  auto *tosa = root->getContext()->getLoadedDialect<tosa::TosaDialect>();
  if (!tosa)
    return;
  root->walk([&](Operation *op) {
    if (isa<tosa::ReshapeOp>(op)) {
      moveToOperands(op, {"new_shape"});
      protectDivision(op);
    } else if (isa<tosa::SliceOp>(op)) {
      moveToOperands(op, {"start", "size"});
    } else if (isa<tosa::TileOp>(op)) {
      moveToOperands(op, {"multiples"});
    } else if (op->getNumOperands() == 0 &&
               op->hasTrait<OpTrait::ConstantLike>()) {
      protectScalar(op, isa<tosa::ConstOp>(op) ? "values" : "value", tosa);
    }
  });
}
