//===- Call.cpp - One call of an op ---------------------------------------===//

#include "graph/Call.h"

#include "graph/Builder.h"
#include "interface/RuleHost.h"
#include "shapewright/rules/Layout.h"

using namespace shapewright;
using namespace shapewright::dsl;
using llvm::StringRef;
using llvm::Twine;

static constexpr const char *kUnassigned = "a Tensor was never assigned";

static Builder &findBuilder(StringRef op, SourceLocation at,
                            llvm::ArrayRef<Operand> operands) {
  for (const Operand &operand : operands) {
    if (const auto *tensor = std::get_if<Tensor>(&operand.value)) {
      if (!Access::getOwner(*tensor))
        throwAt<ShapeError>(at, op + ": " + kUnassigned);
      return *Access::getOwner(*tensor);
    }
  }
  throwAt<ShapeError>(at, op + ": at least one operand must be a tensor");
}

Call::Call(StringRef op, SourceLocation at, Builder &builder)
    : Checker(builder.getFacts()), builder(builder),
      ownsStep(builder.isUsersTurn()) {
  if (ownsStep)
    builder.beginStep(op, at);
}

Call::Call(StringRef op, SourceLocation at, const Graph &graph)
    : Call(op, at, *Access::getOwner(graph)) {}

Call::Call(StringRef op, SourceLocation at, llvm::ArrayRef<Operand> operands)
    : Call(op, at, findBuilder(op, at, operands)) {
  for (const Operand &operand : operands)
    addOperand(operand);
}

Call::~Call() {
  if (ownsStep)
    builder.undoStep();
}

void Call::requireUsable(const Tensor &tensor) {
  check(Access::getOwner(tensor) != nullptr, kUnassigned);
  check(Access::getOwner(tensor).get() == &builder,
        "a tensor belongs to another graph");
  check(builder.getValue(tensor) != nullptr,
        "a tensor was made inside a branch or a loop that has ended, or inside "
        "a call that failed");
}

void Call::addOperand(const Operand &operand) {
  OperandRecord record;
  if (const auto *tensor = std::get_if<Tensor>(&operand.value)) {
    requireUsable(*tensor);
    record = TensorId{tensor->id()};
  } else if (const auto *size = std::get_if<Dim>(&operand.value)) {
    record = read(*size);
  } else {
    record = std::get<double>(operand.value);
  }
  if (ownsStep)
    builder.getOpenNode().operands.push_back(record);
}

void Call::addOptional(const std::optional<Tensor> &operand) {
  if (operand)
    addOperand(*operand);
}

void Call::setName(StringRef name) {
  if (ownsStep)
    builder.getOpenNode().name = builder.keep(name);
}

Tensor Call::finish(const Tensor &result) {
  return ownsStep ? finish(Tensors{result}).front() : result;
}

Tensors Call::finish(Tensors results) {
  if (!ownsStep)
    return results;
  for (Tensor &result : results) {
    // Each node has results of its own, even if it only hands an operand on.
    result = builder.wrap(builder.getValue(result));
    builder.getOpenNode().results.push_back(result.id());
  }
  builder.commitStep();
  ownsStep = false;
  return results;
}

void Call::refuse(const Twine &problem) { builder.refuse(problem); }

bool Call::record(sym::Cond cond, const Twine &rule, ExtentsRef shown) {
  if (!builder.admit(cond, rule))
    refuse(describeViolation(rule, shown));
  return true;
}

llvm::SmallVector<Operand, 4> dsl::toOperands(const Tensors &tensors) {
  return {tensors.begin(), tensors.end()};
}

//===----------------------------------------------------------------------===//
// Sizes and axes
//===----------------------------------------------------------------------===//

Extents Call::getShape(const Tensor &tensor) {
  Extents shape(builder.getRecord(tensor.id()).shape);
  for (Expr &size : shape)
    size = simplify(size);
  return shape;
}

Expr Call::read(const Dim &size) {
  Expr formula = Access::getFormula(size);
  check(formula.isDefined(), "a size is undefined: it divides by 0, does not "
                             "fit in 64 bits or mixes two graphs");
  check(formula.isConstant() || Access::getOwner(size).get() == &builder,
        "a size belongs to another graph");
  return simplify(formula);
}

Extents Call::read(const Shape &sizes) {
  return llvm::map_to_vector<6>(sizes,
                                [&](const Dim &size) { return read(size); });
}

Extents Call::readShape(const Shape &sizes) {
  Extents shape = read(sizes);
  rules::requireNonNegative(*this, shape);
  check(llvm::is_contained(shape, Expr(0)) || sym::product(shape).isDefined(),
        "the number of elements must fit in 64 bits");
  return shape;
}

Dim Call::toDim(Expr formula) {
  return Access::makeDim(builder.shared_from_this(), formula);
}

int64_t Call::readAxis(int64_t axis, int64_t rank) {
  check(-rank <= axis && axis < rank,
        "rank " + Twine(rank) + " has no axis " + Twine(axis));
  return axis < 0 ? axis + rank : axis;
}

Axes Call::readAxes(const Ints &axes, int64_t rank) {
  Axes read;
  for (int64_t axis : axes.values)
    read.push_back(readAxis(axis, rank));
  rules::checkAxes(*this, read, rank, "the list of axes");
  return read;
}

Axes Call::readAxesOrAll(const Ints &axes, int64_t rank) {
  if (axes.values.empty())
    return rules::getOtherAxes(rank, {});
  Axes read = readAxes(axes, rank);
  llvm::sort(read);
  return read;
}

//===----------------------------------------------------------------------===//
// Types and ranks
//===----------------------------------------------------------------------===//

void Call::requireKind(DType type, Kind kind, const Twine &what) {
  auto require = [&](bool holds, const char *wanted) {
    if (!holds)
      refuse(what + " must be " + wanted + ", not " + toString(type));
  };
  switch (kind) {
  case Kind::Any:
    return require(!isComplex(type), "floats, integers or booleans");
  case Kind::Floats:
    return require(isFloat(type), "floats");
  case Kind::Integers:
    return require(isInteger(type), "integers");
  case Kind::Numbers:
    return require(isFloat(type) || isInteger(type), "floats or integers");
  case Kind::Bits:
    return require(isInteger(type) || type == boolean, "integers or booleans");
  case Kind::Booleans:
    return require(type == boolean, "booleans");
  }
}

void Call::requireType(const Tensor &tensor, DType type) {
  if (type != tensor.dtype())
    refuse(Twine("the types must be the same, but got ") + toString(type) +
           " and " + toString(tensor.dtype()) + "; cast one");
}

void Call::requireRank(const Tensor &tensor, int64_t rank, const Twine &what) {
  check(tensor.rank() == rank, what + " must have rank " + Twine(rank) +
                                   ", not " + Twine(tensor.rank()));
}

void Call::requireLeastRank(const Tensor &tensor, int64_t rank,
                            const Twine &what) {
  check(tensor.rank() >= rank, what + " must have at least rank " +
                                   Twine(rank) + ", not " +
                                   Twine(tensor.rank()));
}
