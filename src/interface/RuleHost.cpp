//===- RuleHost.cpp - Between declared types and what is known ------------===//

#include "interface/RuleHost.h"

#include "shapewright/interface/ShapeRule.h"

#include "mlir/Dialect/Quant/IR/QuantTypes.h"
#include "mlir/IR/BuiltinAttributes.h"
#include "mlir/IR/BuiltinTypes.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace shapewright;
using rules::Shape;
using rules::ShapeRef;
using sym::Expr;

/// A quantised axis has one element for each scale, even if it is written `?`.
static Type fixQuantizedAxis(RankedTensorType type) {
  auto scaled =
      dyn_cast<quant::UniformQuantizedPerAxisType>(type.getElementType());
  if (!scaled || type.getEncoding())
    return type;
  int64_t axis = scaled.getQuantizedDimension();
  if (axis < 0 || axis >= type.getRank() || !type.isDynamicDim(axis))
    return type;
  return RankedTensorType::Builder(type).dropDim(axis).insertDim(
      std::ssize(scaled.getScales()), axis);
}

Type shapewright::getTensorView(Type type) {
  if (auto tensor = dyn_cast<RankedTensorType>(type))
    return fixQuantizedAxis(tensor);
  auto viewed = dyn_cast<TensorViewTypeInterface>(type);
  return viewed ? viewed.getTensorView() : type;
}

bool shapewright::isTrackedElementType(Type type) {
  if (auto integer = dyn_cast_if_present<IntegerType>(type))
    return integer.getWidth() >= 1 && integer.getWidth() <= 64;
  return isa_and_present<IndexType>(type);
}

std::string shapewright::describe(const ValueInfo &info) {
  std::string text;
  llvm::raw_string_ostream os(text);
  if (!info.elementType) {
    os << "tuple<";
    llvm::interleaveComma(info.members, os, [&](const ValueInfo *member) {
      os << describe(*member);
    });
    os << '>';
  } else if (!info.shape) {
    os << info.elementType;
  } else if (llvm::all_of(*info.shape, std::mem_fn(&Expr::isConstant))) {
    os << "tensor<";
    for (Expr size : *info.shape)
      os << size << 'x';
    os << info.elementType << '>';
  } else {
    os << rules::toString(*info.shape) << " of " << info.elementType;
  }
  return text;
}

std::string shapewright::describeViolation(const Twine &rule, ShapeRef shown) {
  std::string text = rule.str();
  llvm::raw_string_ostream os(text);
  for (auto [index, formula] : llvm::enumerate(shown)) {
    if (index == 0)
      os << ", but got ";
    else
      os << (index + 1 == shown.size() ? " and " : ", ");
    os << formula;
  }
  return text;
}

ShapeRef RuleHost::keepSimplified(ShapeRef formulas) {
  MutableArrayRef<Expr> kept = keep(formulas);
  for (Expr &formula : kept)
    if (!formula.isConstant())
      formula = facts.simplify(formula);
  return kept;
}

//===----------------------------------------------------------------------===//
// From types and constants
//===----------------------------------------------------------------------===//

static bool isScalar(Type type) {
  return type.isIntOrIndexOrFloat() || isa<ComplexType>(type);
}

ArrayRef<int64_t> shapewright::getBounds(Type type) {
  auto tensor = dyn_cast<RankedTensorType>(type);
  if (!tensor || !tensor.getEncoding())
    return {};
  auto bounded = dyn_cast<BoundedEncodingAttrInterface>(tensor.getEncoding());
  if (!bounded || std::ssize(bounded.getBounds()) != tensor.getRank())
    return {};
  return bounded.getBounds();
}

ValueInfo RuleHost::fromType(Value value, sym::SymbolKind kind) {
  return fromType(getTensorView(value.getType()), value, kind);
}

ValueInfo RuleHost::fromType(Type type, Value value, sym::SymbolKind kind) {
  ValueInfo info;
  if (auto tuple = dyn_cast<TupleType>(type)) {
    SmallVector<const ValueInfo *> members;
    for (Type member : tuple.getTypes())
      members.push_back(keep(fromType(member, value, kind)));
    info.members = keep(ArrayRef(members));
    return info;
  }
  auto shaped = dyn_cast<ShapedType>(type);
  info.elementType = shaped ? shaped.getElementType() : type;
  if (!shaped && isScalar(type))
    info.shape = ShapeRef();
  if (!shaped || !shaped.hasRank())
    return info;

  Shape shape;
  for (auto [axis, size] : llvm::enumerate(shaped.getShape()))
    shape.push_back(ShapedType::isDynamic(size) ? makeSize(value, axis, kind)
                                                : Expr(size));
  for (auto [size, bound] : llvm::zip(shape, getBounds(type)))
    if (bound >= 0 && !size.isConstant())
      (void)facts.assume(le(size, bound));
  info.shape = keep(ShapeRef(shape));
  return info;
}

/// Missing for an unsigned number that int64_t cannot hold.
static std::optional<int64_t> readInteger(const APInt &bits, Type type) {
  if (!type.isUnsignedInteger() && bits.getBitWidth() > 1)
    return bits.getSExtValue();
  return bits.tryZExtValue() <= uint64_t(INT64_MAX)
             ? std::optional<int64_t>(bits.getZExtValue())
             : std::nullopt;
}

ValueInfo RuleHost::fromConstant(Attribute constant) {
  auto typed = dyn_cast<TypedAttr>(constant);
  if (!typed)
    return {};
  auto shaped = dyn_cast<ShapedType>(typed.getType());
  if (shaped && !shaped.hasStaticShape())
    return {.elementType = shaped.getElementType()};
  ValueInfo info = fromType(typed.getType(), Value(), sym::SymbolKind::Opaque);
  if (!isTrackedElementType(info.elementType))
    return info;

  Shape contents;
  auto append = [&](const APInt &bits) {
    std::optional<int64_t> number = readInteger(bits, info.elementType);
    contents.emplace_back(number.value_or(0));
    return number.has_value();
  };
  bool known = false;
  if (auto scalar = dyn_cast<IntegerAttr>(constant))
    known = append(scalar.getValue());
  else if (auto dense = dyn_cast<DenseIntElementsAttr>(constant))
    known = product(*info.shape).getConstant().value_or(INT64_MAX) <=
                kMaxTrackedElements &&
            llvm::all_of(dense, append);
  if (known)
    info.contents = keep(ShapeRef(contents));
  return info;
}

const ValueInfo &RuleHost::lookupWithContents(Value value) {
  const ValueInfo &known = lookup(value);
  // The elements of a buffer can change between two readings.
  if (known.contents || !known.shape ||
      !isTrackedElementType(known.elementType) ||
      isa<BaseMemRefType>(value.getType()))
    return known;
  std::optional<int64_t> count =
      facts.simplify(product(*known.shape)).getConstant();
  if (!count || *count > kMaxTrackedElements)
    return known;

  bool isFlag = known.elementType.isInteger(1);
  sym::Sign sign = isFlag || known.elementType.isUnsignedInteger()
                       ? sym::Sign::NonNegative
                       : sym::Sign::Any;
  Shape contents;
  for (int64_t index = 0; index < *count; ++index) {
    Expr element = makeElement(value, index, sign);
    contents.push_back(isFlag ? indicator(isTrue(element)) : element);
  }
  ValueInfo info = known;
  info.contents = keep(ShapeRef(contents));
  info.provenance = std::max(info.provenance, Provenance::Data);
  return amend(value, info);
}

//===----------------------------------------------------------------------===//
// Against declared types
//===----------------------------------------------------------------------===//

/// Whether the two disagree in more than their sizes.
static bool differsInStructure(const ValueInfo &info, Type type) {
  if (auto tuple = dyn_cast<TupleType>(type))
    return info.elementType ||
           (!info.members.empty() && info.members.size() != tuple.size());
  if (!info.members.empty())
    return true;
  auto shaped = dyn_cast<ShapedType>(type);
  if (info.elementType &&
      info.elementType != (shaped ? shaped.getElementType() : type))
    return true;
  if (!info.shape)
    return false;
  if (!shaped)
    return !info.shape->empty();
  return shaped.hasRank() && shaped.getRank() != std::ssize(*info.shape);
}

bool RuleHost::contradicts(const ValueInfo &info, Type type) {
  if (differsInStructure(info, type))
    return true;
  if (auto tuple = dyn_cast<TupleType>(type))
    return llvm::any_of(llvm::zip(info.members, tuple), [&](auto member) {
      return contradicts(*std::get<0>(member), std::get<1>(member));
    });
  auto shaped = dyn_cast<ShapedType>(type);
  if (!info.shape || !shaped || !shaped.hasRank())
    return false;
  for (auto [size, declared] : llvm::zip(*info.shape, shaped.getShape()))
    if (ShapedType::isStatic(declared) && facts.proves(ne(size, declared)))
      return true;
  return false;
}

/// "result is declared tensor<4xf32>, but its rule gives tensor<3xf32>"
static std::string describeConflict(Value value, Type type, ValueInfo info) {
  if (auto shaped = dyn_cast<ShapedType>(type); shaped && !info.elementType)
    info.elementType = shaped.getElementType();
  if (auto argument = dyn_cast<BlockArgument>(value))
    return llvm::formatv("argument {0} is declared {1}, but receives {2}",
                         argument.getArgNumber(), type, describe(info));
  auto result = cast<OpResult>(value);
  std::string name = "result";
  if (result.getOwner()->getNumResults() > 1)
    name += " " + std::to_string(result.getResultNumber());
  return llvm::formatv("{0} is declared {1}, but its rule gives {2}", name,
                       type, describe(info));
}

bool RuleHost::conform(Operation *op, Value value, ValueInfo &info) {
  Type type = getTensorView(value.getType());
  if (ignoreStaleTypes && contradicts(info, type)) {
    if (auto shaped = dyn_cast<ShapedType>(type); shaped && !info.elementType)
      info.elementType = shaped.getElementType();
    return true;
  }
  return conform(op, value, type, info);
}

bool RuleHost::conform(Operation *op, Value value, Type type, ValueInfo &info) {
  if (differsInStructure(info, type)) {
    reject(op, describeConflict(value, type, info), {});
    return false;
  }
  if (!info.shape && info.members.empty()) {
    // A host that sees one op has no use for unknowns that nothing will read.
    if (getControlFlow()) {
      ValueInfo declared = fromType(type, value, sym::SymbolKind::Opaque);
      declared.provenance = info.provenance;
      info = declared;
    }
    return true;
  }
  if (auto tuple = dyn_cast<TupleType>(type)) {
    MutableArrayRef<const ValueInfo *> members = keep(info.members);
    for (auto [member, memberType] : llvm::zip(members, tuple.getTypes())) {
      ValueInfo *copy = keep(*member);
      if (!conform(op, value, memberType, *copy))
        return false;
      member = copy;
    }
    info.members = members;
    return true;
  }

  auto shaped = dyn_cast<ShapedType>(type);
  info.elementType = shaped ? shaped.getElementType() : type;
  if (!shaped || !shaped.hasRank())
    return true;
  for (auto [axis, declared] : llvm::enumerate(shaped.getShape())) {
    Expr size = (*info.shape)[axis];
    if (ShapedType::isDynamic(declared) || size == declared)
      continue;
    if (contradicts(info, type)) {
      reject(op, describeConflict(value, type, info), size);
      return false;
    }
    if (!require(op, eq(size, declared),
                 llvm::formatv("axis {0} must be {1}, as {2} declares", axis,
                               declared, type),
                 size))
      return false;
    MutableArrayRef<Expr> shape = keep(*info.shape);
    shape[axis] = declared;
    info.shape = shape;
  }
  for (auto [size, bound] : llvm::zip(*info.shape, getBounds(type)))
    if (bound >= 0 && !require(op, le(size, bound),
                               "a size must be within its declared bound",
                               {size, Expr(bound)}))
      return false;
  return true;
}
