//===- TensorBuilder.cpp - Sizes, loop nests and elements -----------------===//

#include "transforms/iree/TensorBuilder.h"

#include "shapewright/dialect/Stablehlo.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/Matchers.h"

using namespace mlir;
using namespace shapewright;
using namespace shapewright::lowering;

Axes lowering::getAxisRange(int64_t first, int64_t end) {
  return llvm::to_vector<6>(llvm::seq(first, end));
}

RankedTensorType lowering::getTensorType(ShapeRef shape, Type element) {
  SmallVector<int64_t, 6> sizes;
  for (Expr size : shape)
    sizes.push_back(size.getConstant().value_or(ShapedType::kDynamic));
  return RankedTensorType::get(sizes, element);
}

Shape lowering::join(std::initializer_list<ShapeRef> parts) {
  Shape shape;
  for (ShapeRef part : parts)
    llvm::append_range(shape, part);
  return shape;
}

static Scalars getValues(ArrayRef<Tensor> tensors) {
  return llvm::map_to_vector<4>(tensors, std::mem_fn(&Tensor::value));
}

/// Values that have the shapes of `models`.
static Tensors withShapesOf(ValueRange values, ArrayRef<Tensor> models) {
  Tensors tensors;
  for (auto [value, model] : llvm::zip_equal(values, models))
    tensors.push_back({value, model.shape});
  return tensors;
}

OperationState TensorBuilder::getIreeOp(const Twine &name, ValueRange operands,
                                        TypeRange types) {
  getContext()->allowUnregisteredDialects();
  return {getLoc(), name.str(), operands, types};
}

//===----------------------------------------------------------------------===//
// Sizes
//===----------------------------------------------------------------------===//

Shape TensorBuilder::simplify(ShapeRef shape) const {
  return llvm::map_to_vector<6>(shape,
                                [&](Expr size) { return simplify(size); });
}

static constexpr const char *kTooLarge = "a size that does not fit in 64 bits";

Value TensorBuilder::index(Expr expr) {
  if (Value value = sizes.build(simplify(expr)))
    return value;
  missingSize = simplify(expr).isDefined() ? expr.str() : kTooLarge;
  return sizes.build(Expr(0));
}

Value TensorBuilder::test(Cond cond) {
  if (Value value = sizes.build(facts.simplify(cond)))
    return value;
  missingSize =
      indicator(facts.simplify(cond)).isDefined() ? cond.str() : kTooLarge;
  return sizes.build(Cond::never());
}

SmallVector<OpFoldResult> TensorBuilder::mixed(ShapeRef exprs) {
  SmallVector<OpFoldResult> results;
  for (Expr expr : simplify(exprs))
    results.push_back(expr.isConstant() ? sizes.buildMixed(expr) : index(expr));
  return results;
}

//===----------------------------------------------------------------------===//
// Loop nests
//===----------------------------------------------------------------------===//

Access TensorBuilder::along(const Tensor &tensor, AxesRef loops) {
  Access access{tensor};
  for (int64_t loop : loops)
    access.position.push_back(getAffineDimExpr(loop));
  return access;
}

Access TensorBuilder::along(const Tensor &tensor) {
  return along(tensor, getAxisRange(0, tensor.getRank()));
}

Tensors TensorBuilder::generic(ArrayRef<Access> inputs,
                               ArrayRef<Tensor> outputs, Body body) {
  Access output = along(outputs.front());
  SmallVector<ArrayRef<AffineExpr>> positions;
  Scalars operands;
  for (const Access &input : inputs) {
    positions.push_back(input.position);
    operands.push_back(input.tensor.value);
  }
  positions.append(outputs.size(), output.position);
  SmallVector<AffineMap> maps =
      AffineMap::inferFromExprList(positions, getContext());

  SmallVector<utils::IteratorType> loops(output.position.size(),
                                         utils::IteratorType::parallel);
  loops.resize(maps.front().getNumDims(), utils::IteratorType::reduction);
  Scalars initial = getValues(outputs);
  auto nest = linalg::GenericOp::create(
      *this, ValueRange(initial).getTypes(), operands, initial, maps, loops,
      [&](OpBuilder &, Location, ValueRange elements) {
        linalg::YieldOp::create(*this, body(elements));
      });
  return withShapesOf(nest.getResults(), outputs);
}

Scalars TensorBuilder::getCounters(int64_t count) {
  Scalars counters;
  for (int64_t loop = 0; loop < count; ++loop)
    counters.push_back(linalg::IndexOp::create(*this, loop));
  return counters;
}

Tensor TensorBuilder::generate(ShapeRef shape, Type element, ScalarBody body) {
  return generic({}, empty(shape, element), [&](ValueRange) {
    return Scalars{body(getCounters(std::ssize(shape)))};
  })[0];
}

Tensor TensorBuilder::map(ArrayRef<Tensor> inputs, Type element,
                          ScalarBody body) {
  ShapeRef shape = inputs.front().shape;
  SmallVector<Access, 2> accesses;
  for (const Tensor &input : inputs)
    accesses.push_back(along(withShape(input.value, shape)));
  return generic(accesses, empty(shape, element), [&](ValueRange elements) {
    return Scalars{body(elements.drop_back())};
  })[0];
}

Tensor TensorBuilder::contract(const Access &lhs, const Access &rhs,
                               const Tensor &sum) {
  return generic({lhs, rhs}, sum, [&](ValueRange elements) {
    return Scalars{add(elements[2], multiply(elements[0], elements[1]))};
  })[0];
}

Tensors
TensorBuilder::repeat(Expr count, ArrayRef<Tensor> initial,
                      function_ref<Tensors(Expr, ArrayRef<Tensor>)> body) {
  Value first = index(0), end = index(count), step = index(1);
  auto loop = scf::ForOp::create(*this, first, end, step, getValues(initial));
  InsertionGuard guard(*this);
  setInsertionPointToEnd(loop.getBody());
  Expr counter = sizes.capture(loop.getInductionVar(), sym::Sign::NonNegative);
  scf::YieldOp::create(
      *this, getValues(body(counter,
                            withShapesOf(loop.getRegionIterArgs(), initial))));
  return withShapesOf(loop.getResults(), initial);
}

std::optional<Tensor> TensorBuilder::createExtension(
    StringRef name, ValueRange inputs, ArrayRef<Tensor> outputs,
    ArrayRef<NamedAttribute> properties, ScalarBody combine) {
  Scalars initial = getValues(outputs);
  OperationState state = getIreeOp("iree_linalg_ext." + name, inputs,
                                   ValueRange(initial).getTypes());
  state.addOperands(initial);
  state.propertiesAttr = getDictionaryAttr(properties);
  state.addRegion();
  Operation *op = create(state);

  InsertionGuard guard(*this);
  Type element = outputs.front().getElementType();
  Block *body = createBlock(&op->getRegion(0), {}, {element, element},
                            {getLoc(), getLoc()});
  create(getIreeOp("iree_linalg_ext.yield", combine(body->getArguments()), {}));
  if (llvm::none_of(*body, [](Operation &inner) {
        return inner.getNumResults() &&
               isa<TensorType>(inner.getResult(0).getType()) &&
               !inner.use_empty();
      }))
    return Tensor{op->getResult(0), outputs.front().shape};
  op->erase();
  return std::nullopt;
}

//===----------------------------------------------------------------------===//
// Elements
//===----------------------------------------------------------------------===//

Tensor TensorBuilder::empty(ShapeRef shape, Type element) {
  return {tensor::EmptyOp::create(*this, mixed(shape), getSignless(element)),
          simplify(shape)};
}

Tensor TensorBuilder::fill(ShapeRef shape, Value scalar) {
  Tensor blank = empty(shape, scalar.getType());
  return {linalg::FillOp::create(*this, scalar, blank.value).getResult(0),
          blank.shape};
}

Tensor TensorBuilder::wrap(Value scalar) {
  return {tensor::FromElementsOp::create(
      *this, getTensorType({}, scalar.getType()), scalar)};
}

bool TensorBuilder::isOnHost(const Tensor &tensor) {
  SplatElementsAttr splat;
  return tensor.value.getDefiningOp<tensor::FromElementsOp>() ||
         matchPattern(tensor.value, m_Constant(&splat));
}

Value TensorBuilder::unwrap(const Tensor &tensor) {
  if (auto list = tensor.value.getDefiningOp<tensor::FromElementsOp>())
    return list.getElements().front();
  SplatElementsAttr splat;
  if (matchPattern(tensor.value, m_Constant(&splat)))
    return constant(splat.getSplatValue<Attribute>(), tensor.getElementType());
  return at(tensor, Scalars(tensor.getRank(), index(0)));
}

Value TensorBuilder::at(const Tensor &tensor, ValueRange position) {
  return tensor::ExtractOp::create(*this, tensor.value, position);
}

Tensor TensorBuilder::materialize(const Tensor &tensor) {
  OperationState clone =
      getIreeOp("flow.tensor.clone", tensor.value, tensor.value.getType());
  // IREE takes an argument's sizes from such a use, and then drops the guard
  // that compares them. So what may fold to an argument states its own.
  Operation *source = tensor.value.getDefiningOp();
  bool mayBeArgument =
      !source ||
      isa_and_present<stablehlo::StablehloDialect, tensor::TensorDialect>(
          source->getDialect());
  for (auto [axis, size] : llvm::enumerate(tensor.shape))
    if (!size.isConstant())
      clone.addOperands(mayBeArgument ? tensor::DimOp::create(
                                            *this, tensor.value, int64_t(axis))
                                            .getResult()
                                      : index(size));
  return {create(clone)->getResult(0), tensor.shape};
}

Tensor TensorBuilder::convertAll(const Tensor &tensor, Type from, Type to) {
  if (tensor.getElementType() == getSignless(to))
    return tensor;
  return map(tensor, to,
             [&](ValueRange element) { return convert(element[0], from, to); });
}
