//===- Graph.cpp - Sizes, inputs, constants and outputs -------------------===//

#include "graph/Builder.h"
#include "graph/ops/Support.h"
#include "shapewright/rules/Elements.h"
#include "shapewright/symbolic/Syntax.h"

using namespace shapewright;
using namespace shapewright::dsl;
using llvm::StringRef;
using llvm::Twine;

Graph::Graph() : builder(std::make_shared<Builder>()) {}

Dim Graph::dim(std::string_view name, const DimOptions &options,
               SourceLocation at) {
  Call call("dim", at, *this);
  call.setName(name);
  StringRef kept = builder->getOpenNode().name;
  call.check(sym::isValidName(kept),
             "'" + kept + "' must be an identifier, and no word of a formula");
  call.check(!builder->dims.contains(kept),
             "there is a size named '" + kept + "' already");
  call.check(options.multipleOf >= 1, "multipleOf must be positive");

  Expr size = builder->getFacts().getContext().makeSymbol(kept);
  builder->dims[kept] = size;
  builder->onUndo([&dims = builder->dims, kept] { dims.erase(kept); });
  constexpr const char *rule = "some size must be within the bounds";
  call.require(ge(size, options.min), rule);
  if (options.max)
    call.require(le(size, *options.max), rule);
  call.require(eq(mod(size, options.multipleOf), 0), rule);
  call.finish(Tensors());
  return call.toDim(size);
}

void Graph::require(const Condition &condition, SourceLocation at) {
  Call call("require", at, *this);
  const Dim &flag = Access::getIndicator(condition);
  call.read(flag);
  std::string text = toString(condition);
  call.setName(text);
  call.require(isTrue(Access::getFormula(flag)), text + " cannot hold");
  call.finish(Tensors());
}

//===----------------------------------------------------------------------===//
// Named tensors
//===----------------------------------------------------------------------===//

/// Names the call and the tensor.
static void declare(Call &call, NamedTensors &declared, const Tensor &tensor) {
  Builder &builder = call.getBuilder();
  StringRef name = builder.getOpenNode().name;
  call.check(!name.empty(), "the name must not be empty");
  NamedTensor named{name, builder.getValue(tensor),
                    builder.getRecord(tensor.id()).shape};
  call.check(declared.insert({name, named}).second,
             "the name '" + name + "' is taken");
  builder.onUndo([&declared] { declared.pop_back(); });
}

static Tensor addArgument(Call &call, NamedTensors &declared, DType type,
                          ExtentsRef shape) {
  Builder &builder = call.getBuilder();
  call.requireKind(type, Kind::Any, "the elements");
  mlir::Block &block = builder.getPrologueBlock();
  Tensor tensor = builder.addArgument(block, type, shape);
  builder.onUndo(
      [&block] { block.eraseArgument(block.getNumArguments() - 1); });
  declare(call, declared, tensor);
  return tensor;
}

Tensor Graph::input(std::string_view name, DType type, const Shape &shape,
                    SourceLocation at) {
  Call call("input", at, *this);
  call.setName(name);
  call.readShape(shape);
  // Not simplified: each name that the user wrote must be found here again.
  Extents given = llvm::map_to_vector<6>(shape, Access::getFormula);
  for (Expr size : given)
    for (sym::Symbol symbol : getSymbols(size))
      call.check(builder->dims.lookup(symbol.getName()) == symbol,
                 "the size '" + symbol.getName() +
                     "' comes from no call of `dim` that still stands");
  return call.finish(addArgument(call, builder->inputs, type, given));
}

Tensor Graph::parameter(std::string_view name, DType type, const Shape &shape,
                        SourceLocation at) {
  Call call("parameter", at, *this);
  call.setName(name.empty() || builder->scope.empty()
                   ? std::string(name)
                   : (builder->scope + "." + name).str());
  Extents sizes = call.readShape(shape);
  if (!rules::isConstant(sizes))
    call.refuse("the sizes must be constant, not " + rules::toString(sizes));

  auto known = builder->parameters.find(builder->getOpenNode().name);
  if (known == builder->parameters.end())
    return call.finish(addArgument(call, builder->parameters, type, sizes));
  Tensor shared = builder->wrap(known->second.value);
  if (shared.dtype() != type || call.getShape(shared) != sizes)
    call.refuse("'" + known->first + "' is " + toString(shared) +
                " already, not " + toString(type) + rules::toString(sizes));
  return call.finish(shared);
}

void Graph::output(std::string_view name, const Tensor &tensor,
                   SourceLocation at) {
  Call call("output", at, *this);
  call.addOperand(tensor);
  call.setName(name);
  call.check(builder->getOps().getBlock() == &builder->getBodyBlock(),
             "a branch or a loop must return the tensor instead");
  declare(call, builder->outputs, tensor);
  call.finish(Tensors());
}

//===----------------------------------------------------------------------===//
// Constants
//===----------------------------------------------------------------------===//

Tensor Graph::constant(const Array &array, SourceLocation at) {
  Call call("constant", at, *this);
  call.requireKind(array.dtype(), Kind::Any, "the elements");
  return call.finish(prim::constant(call, array));
}

Tensor Graph::constant(DType type, const Shape &shape,
                       const std::vector<double> &values, SourceLocation at) {
  Call call("constant", at, *this);
  call.requireKind(type, Kind::Any, "the elements");
  Extents sizes = call.readShape(shape);
  if (!rules::isConstant(sizes) || sym::product(sizes) != std::ssize(values))
    call.refuse("the shape " + rules::toString(sizes) +
                " must be constant, and have the " + Twine(values.size()) +
                " elements given");
  return call.finish(prim::constant(call, type, sizes, values));
}

Tensor Graph::full(DType type, const Shape &shape, const Operand &value,
                   SourceLocation at) {
  Call call("full", at, *this);
  call.addOperand(value);
  call.requireKind(type, Kind::Any, "the elements");
  Tensor element = toTensor(call, value, type);
  call.requireRank(element, 0, "the value");
  return call.finish(stretch(call, element, call.readShape(shape)));
}

Tensor Graph::iota(DType type, const Shape &shape, int64_t axis,
                   SourceLocation at) {
  Call call("iota", at, *this);
  call.requireKind(type, Kind::Numbers, "the elements");
  return call.finish(prim::iota(call, type, call.readShape(shape),
                                call.readAxis(axis, std::ssize(shape))));
}

//===----------------------------------------------------------------------===//
// Name scopes
//===----------------------------------------------------------------------===//

NameScope::NameScope(Graph graph, std::string_view name)
    : graph(std::move(graph)), outer(Access::getOwner(this->graph)->scope) {
  Builder &builder = *Access::getOwner(this->graph);
  builder.scope = builder.keep(
      Twine(outer) + (outer.empty() || name.empty() ? "" : ".") + name);
}

NameScope::~NameScope() {
  Builder &builder = *Access::getOwner(graph);
  builder.scope = builder.keep(outer);
}
