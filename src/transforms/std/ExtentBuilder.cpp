//===- ExtentBuilder.cpp - Computing with lists of extents ----------------===//

#include "transforms/std/ExtentBuilder.h"

#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/Matchers.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace shapewright;
using namespace shapewright::standard;
using rules::ShapeRef;
using sym::Expr;

ExtentBuilder::ExtentBuilder(const ShapeAnalysis &analysis)
    : ImplicitLocOpBuilder(analysis.getEntry().getLoc(),
                           analysis.getEntry().getContext()),
      analysis(analysis) {
  setListener(this);
}

//===----------------------------------------------------------------------===//
// Scalars
//===----------------------------------------------------------------------===//

Value ExtentBuilder::constant(TypedAttr value) {
  Block *top = &analysis.getEntry().front();
  if (!rewrite::sees(getInsertionBlock(), top))
    return arith::ConstantOp::create(*this, value);
  Value &shared = constants[value];
  if (!shared) {
    InsertionGuard guard(*this);
    setInsertionPointToStart(top);
    shared = arith::ConstantOp::create(*this, value);
  }
  return shared;
}

Value ExtentBuilder::share(Value value) {
  IntegerAttr number;
  return matchPattern(value, m_Constant(&number)) ? constant(number) : value;
}

Value ExtentBuilder::choose(Value test, Type type, Lazy ifTrue, Lazy ifFalse) {
  if (std::optional<int64_t> fixed = getConstantIntValue(test))
    return *fixed ? ifTrue() : ifFalse();
  auto branch = scf::IfOp::create(*this, type, test, /*withElseRegion=*/true);
  InsertionGuard guard(*this);
  setInsertionPointToEnd(branch.thenBlock());
  scf::YieldOp::create(*this, ifTrue());
  setInsertionPointToEnd(branch.elseBlock());
  scf::YieldOp::create(*this, ifFalse());
  return branch.getResult(0);
}

void ExtentBuilder::require(Value test, StringRef message) {
  if (!matchPattern(test, m_One()))
    cf::AssertOp::create(*this, test, message);
}

Value ExtentBuilder::reuse(Expr formula, Lazy compute) {
  if (std::optional<int64_t> number = formula.getConstant())
    return index(*number);
  Value value = known.find(formula, getInsertionBlock());
  if (!value)
    known.add(formula, value = compute());
  return value;
}

//===----------------------------------------------------------------------===//
// Shapes
//===----------------------------------------------------------------------===//

std::optional<int64_t> ExtentBuilder::getKnownLength(Value vector) const {
  const ValueInfo *info = analysis.lookup(vector);
  return info && info->shape ? sym::product(*info->shape).getConstant()
                             : std::nullopt;
}

Extents ExtentBuilder::read(Value vector) {
  while (auto cast = vector.getDefiningOp<tensor::CastOp>()) {
    if (cast.getType().hasStaticShape() ||
        !cast.getSource().getType().hasRank())
      break;
    vector = cast.getSource();
  }
  std::optional<int64_t> length = getKnownLength(vector);
  std::optional<ShapeRef> formulas;
  if (length)
    formulas = analysis.lookup(vector)->contents;

  auto extract = [this, vector](Value axis) {
    auto element = dyn_cast<IntegerType>(getElementTypeOrSelf(vector));
    if (!element)
      return emit<tensor::ExtractOp>(vector, axis);
    // `arith` takes only signless integers.
    Type signless = cast<ShapedType>(vector.getType())
                        .clone(getIntegerType(element.getWidth()));
    Value source = element.isSignless()
                       ? vector
                       : emit<tensor::BitcastOp>(signless, vector);
    Value extent = emit<tensor::ExtractOp>(source, axis);
    return element.isUnsigned()
               ? emit<arith::IndexCastUIOp>(getIndexType(), extent)
               : emit<arith::IndexCastOp>(getIndexType(), extent);
  };
  auto at = [this, formulas, extract](Value axis) {
    auto fixed = size_t(getConstantIntValue(axis).value_or(-1));
    if (!formulas || fixed >= formulas->size())
      return extract(axis);
    return reuse((*formulas)[fixed], [&] { return extract(axis); });
  };
  return {length ? index(*length) : emit<tensor::DimOp>(vector, index(0)), at};
}

Extents ExtentBuilder::measure(Value shaped) {
  auto type = cast<ShapedType>(shaped.getType());
  bool isBuffer = isa<BaseMemRefType>(type);
  if (isBuffer)
    getContext()->loadDialect<memref::MemRefDialect>();
  auto at = [this, shaped, type, isBuffer](Value axis) -> Value {
    int64_t fixed = getConstantIntValue(axis).value_or(-1);
    if (type.hasRank() && fixed >= 0 && fixed < type.getRank() &&
        !type.isDynamicDim(fixed))
      return index(type.getDimSize(fixed));
    // Not folded: the folders of `dim` misread some producers.
    if (isBuffer)
      return memref::DimOp::create(*this, shaped, axis);
    return tensor::DimOp::create(*this, shaped, axis);
  };
  if (type.hasRank())
    return {index(type.getRank()), at};
  if (isBuffer)
    return {memref::RankOp::create(*this, shaped), at};
  return {tensor::RankOp::create(*this, shaped), at};
}

Values ExtentBuilder::fold(Value rank, ValueRange initial, Step step) {
  if (std::optional<int64_t> count = getConstantIntValue(rank);
      count && *count <= kMaxUnrolled) {
    Values carried(initial);
    for (int64_t axis = 0; axis < *count; ++axis)
      carried = step(index(axis), carried);
    return carried;
  }
  auto loop = scf::ForOp::create(*this, index(0), rank, index(1), initial);
  InsertionGuard guard(*this);
  setInsertionPointToStart(loop.getBody());
  Values next = step(loop.getInductionVar(), loop.getRegionIterArgs());
  if (!initial.empty())
    scf::YieldOp::create(*this, next);
  return loop.getResults();
}

Value ExtentBuilder::holdsForAll(Value rank, const ByAxis &test) {
  return fold(rank, flag(true), [&](Value axis, ValueRange soFar) -> Values {
    return {emit<arith::AndIOp>(test(axis), soFar[0])};
  })[0];
}

//===----------------------------------------------------------------------===//
// Results
//===----------------------------------------------------------------------===//

std::optional<ShapeRef> ExtentBuilder::getFormulas(Value old) const {
  const ValueInfo *info = analysis.lookup(old);
  if (!info || !info->contents || info->provenance > Provenance::Data)
    return std::nullopt;
  // A later op may have named the elements that the rule knew nothing about.
  auto isNamedLater = [&](Expr formula) {
    return llvm::any_of(getSymbols(formula), [&](sym::Symbol symbol) {
      return analysis.getSource(symbol).reading.value == old;
    });
  };
  return llvm::any_of(*info->contents, isNamedLater) ? std::nullopt
                                                     : info->contents;
}

Value ExtentBuilder::buildScalar(Value old, Lazy compute) {
  std::optional<ShapeRef> formulas = getFormulas(old);
  if (!formulas)
    return compute();
  if (!old.getType().isInteger(1))
    return reuse(formulas->front(), compute);
  std::optional<int64_t> fixed = formulas->front().getConstant();
  return fixed ? flag(*fixed != 0) : compute();
}

Value ExtentBuilder::buildVector(Value old, const Extents &extents) {
  std::optional<int64_t> length = getKnownLength(old);
  if (!length)
    length = getConstantIntValue(extents.rank);
  if (!length || *length < 0 || *length > kMaxUnrolled) {
    auto type = RankedTensorType::get(ShapedType::kDynamic, getIndexType());
    auto list = tensor::GenerateOp::create(*this, type, extents.rank);
    InsertionGuard guard(*this);
    Block *body = createBlock(&list.getBody(), {}, getIndexType(), getLoc());
    tensor::YieldOp::create(*this, extents.at(body->getArgument(0)));
    return list;
  }

  std::optional<ShapeRef> formulas = getFormulas(old);
  SmallVector<Value> elements;
  for (int64_t axis = 0; axis < *length; ++axis) {
    auto compute = [&] { return extents.at(index(axis)); };
    elements.push_back(formulas ? reuse((*formulas)[axis], compute)
                                : compute());
  }
  return createOrFold<tensor::FromElementsOp>(
      RankedTensorType::get(*length, getIndexType()), elements);
}
