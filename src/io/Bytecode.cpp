//===- Bytecode.cpp - Holding bytecode to the limits ----------------------===//
//
// Bytecode stores each type and attribute once, so all of them are aliases.
//
//===----------------------------------------------------------------------===//

#include "io/Bytecode.h"

#include "io/Limits.h"

#include "mlir/IR/AffineMap.h"
#include "mlir/IR/BuiltinAttributes.h"
#include "mlir/IR/BuiltinTypeInterfaces.h"
#include "mlir/IR/IntegerSet.h"
#include "mlir/IR/Operation.h"

using namespace mlir;
using namespace shapewright;

namespace {
class Checker {
public:
  explicit Checker(size_t fileSize) : budget(getMaxExpansion(fileSize)) {}

  LogicalResult check(Block &block, size_t depth);

private:
  /// Of a type or attribute, with all that it holds spelt out.
  struct Extent {
    size_t depth = 0;
    uint64_t size = 0;
  };
  /// What one type or attribute is taken to add to the text.
  static constexpr uint64_t kBytesPerElement = 8;

  template <typename Element>
  Extent measure(Element element, size_t depth);
  template <typename Element>
  void use(Element element, size_t depth);
  void use(Location location, size_t depth) {
    measure<Attribute>(location, depth);
  }
  void inspect(Type type);
  void inspect(Attribute attribute);
  void inspect(ArrayRef<AffineExpr> expressions);
  bool require(bool holds, Limit limit) {
    if (!holds && fault.empty())
      fault = describeExcess(limit);
    return fault.empty();
  }

  DenseMap<const void *, Extent> extents;
  uint64_t budget;
  std::string fault;
};
} // namespace

static bool hasAllElements(Attribute attribute) {
  if (auto array = dyn_cast<DenseArrayAttr>(attribute)) {
    Type element = array.getElementType();
    return element.isIntOrFloat() &&
           array.getRawData().size() ==
               llvm::SaturatingMultiply<uint64_t>(
                   array.size(),
                   llvm::divideCeil(element.getIntOrFloatBitWidth(), 8));
  }
  auto dense = dyn_cast<DenseIntOrFPElementsAttr>(attribute);
  bool isSplat = false;
  return !dense || (dense.getType().hasStaticShape() &&
                    DenseElementsAttr::isValidRawBuffer(
                        dense.getType(), dense.getRawData(), isSplat));
}

void Checker::inspect(Type type) {
  if (auto shaped = dyn_cast<ShapedType>(type); shaped && shaped.hasRank())
    require(shaped.getShape().size() <= kMaxRank, Limit::Rank);
}

void Checker::inspect(Attribute attribute) {
  if (auto map = dyn_cast<AffineMapAttr>(attribute))
    inspect(map.getValue().getResults());
  else if (auto set = dyn_cast<IntegerSetAttr>(attribute))
    inspect(set.getValue().getConstraints());
  else if (!hasAllElements(attribute))
    fault = "the bytecode is damaged: a constant does not fit its type";
}

void Checker::inspect(ArrayRef<AffineExpr> expressions) {
  for (AffineExpr whole : expressions) {
    SmallVector<AffineExpr> pending = {whole};
    for (size_t count = 0;
         !pending.empty() && require(count <= kMaxOperators, Limit::Operators);)
      if (auto binary = dyn_cast<AffineBinaryOpExpr>(pending.pop_back_val())) {
        pending.append({binary.getLHS(), binary.getRHS()});
        ++count;
      }
  }
}

template <typename Element>
Checker::Extent Checker::measure(Element element, size_t depth) {
  Extent extent = extents.lookup(element.getAsOpaquePointer());
  if (!require(depth + extent.depth <= kMaxNesting, Limit::Nesting) ||
      extent.size != 0)
    return extent;

  inspect(element);
  extent.size = kBytesPerElement;
  auto add = [&](auto part) {
    Extent inner = measure(part, depth + 1);
    extent = {std::max(extent.depth, inner.depth + 1),
              llvm::SaturatingAdd(extent.size, inner.size)};
  };
  element.walkImmediateSubElements(add, add);
  return extents[element.getAsOpaquePointer()] = extent;
}

template <typename Element>
void Checker::use(Element element, size_t depth) {
  uint64_t size = measure(element, depth).size;
  if (require(size <= budget, Limit::Expansion))
    budget -= size;
}

LogicalResult Checker::check(Block &block, size_t depth) {
  for (BlockArgument argument : block.getArguments()) {
    use(argument.getType(), depth);
    use(argument.getLoc(), depth);
  }
  for (Operation &op : block) {
    use(op.getLoc(), depth);
    // A location that is past a limit cannot be searched for a position.
    if (!fault.empty())
      return emitError(UnknownLoc::get(op.getContext()), fault);
    use<Attribute>(op.getAttrDictionary(), depth);
    for (Type type : op.getResultTypes())
      use(type, depth);
    if (!fault.empty())
      return emitError(op.getLoc(), fault);
    for (Region &region : op.getRegions())
      for (Block &inner : region)
        if (failed(check(inner, depth + 1)))
          return failure();
  }
  // The arguments of an empty block.
  if (!fault.empty())
    return emitError(block.getParent()->getLoc(), fault);
  return success();
}

/// Erases ops from the inside out, since a destructor would recurse.
static void dismantle(Block &outermost) {
  std::vector<Block *> blocks = {&outermost};
  for (size_t index = 0; index < blocks.size(); ++index)
    for (Operation &op : *blocks[index]) {
      for (OpOperand &operand : op.getOpOperands())
        operand.drop();
      for (Region &region : op.getRegions())
        llvm::append_range(blocks, llvm::make_pointer_range(region));
    }
  for (Block *block : llvm::reverse(blocks))
    block->clear();
}

LogicalResult shapewright::checkBytecode(Block &parsed, size_t fileSize) {
  if (succeeded(Checker(fileSize).check(parsed, 0)))
    return success();
  dismantle(parsed);
  return failure();
}
