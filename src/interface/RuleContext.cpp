//===- RuleContext.cpp - What an op's shape rule sees ---------------------===//

#include "shapewright/interface/RuleContext.h"

#include "interface/RuleHost.h"

#include "mlir/IR/BuiltinTypes.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace shapewright;
using rules::Shape;
using rules::ShapeRef;
using sym::Cond;
using sym::Expr;

RuleContext::RuleContext(RuleHost &host, Operation *op)
    : Checker(host.getFacts()), host(host), op(op),
      results(op->getNumResults()) {}

void RuleContext::report(const Twine &message) { host.reject(op, message, {}); }

bool RuleContext::record(Cond cond, const Twine &rule, ShapeRef shown) {
  return host.require(op, cond, rule, shown);
}

LogicalResult RuleContext::finish() {
  for (auto [result, info] : llvm::zip(op->getResults(), results)) {
    if (failed || !host.conform(op, result, info))
      return failure();
    host.define(result, info);
  }
  return failure(failed);
}

//===----------------------------------------------------------------------===//
// Operands
//===----------------------------------------------------------------------===//

const ValueInfo &RuleContext::getInfo(Value value) {
  return host.lookup(value);
}

ShapeRef RuleContext::getShape(Value value) {
  const ValueInfo &info = getInfo(value);
  check(info.shape.has_value(), "needs an operand with a known rank");
  return info.shape.value_or(ShapeRef());
}

static std::string nameOperand(Operation *op, Value value) {
  auto found = llvm::find(op->getOperands(), value);
  if (found == op->operand_end())
    return "a value";
  return "operand " + std::to_string(found - op->operand_begin());
}

bool RuleContext::requireRank(Value value, int64_t rank) {
  ValueInfo info = getInfo(value);
  if (info.shape) {
    if (std::ssize(*info.shape) != rank)
      fail(llvm::formatv("{0} must have rank {1}, but is {2}",
                         nameOperand(op, value), rank, describe(info)));
    return !failed;
  }
  if (!isa<ShapedType>(getTensorView(value.getType())) || rank < 0) {
    fail(nameOperand(op, value) + " cannot have rank " + Twine(rank));
    return false;
  }
  Shape shape;
  for (int64_t axis = 0; axis < rank; ++axis)
    shape.push_back(host.makeSize(value, axis, sym::SymbolKind::Opaque));
  info.shape = host.keep(ShapeRef(shape));
  host.amend(value, info);
  return !failed;
}

std::optional<ShapeRef> RuleContext::getKnownContents(Value value) {
  const ValueInfo &info = getInfo(value);
  read = std::max(read, info.provenance);
  return info.contents;
}

std::optional<ShapeRef> RuleContext::getContents(Value value) {
  const ValueInfo &info = host.lookupWithContents(value);
  read = std::max(read, info.provenance);
  return info.contents;
}

std::optional<ShapeRef> RuleContext::getSizes(Value value) {
  const ValueInfo &info = getInfo(value);
  if (info.provenance == Provenance::WrappedSizes)
    fail(llvm::formatv("the sizes in {0} overflow {1}", nameOperand(op, value),
                       info.elementType));
  return getContents(value);
}

Expr RuleContext::getSize(Value value) {
  std::optional<ShapeRef> sizes = getSizes(value);
  if (sizes && sizes->size() == 1)
    return sizes->front();
  // The value's own shape is not known well enough to keep the symbol with it.
  read = std::max(read, Provenance::Data);
  return host.makeElement(value, 0, sym::Sign::Any);
}

bool RuleContext::isData(sym::Symbol symbol) const {
  return host.isData(symbol);
}

//===----------------------------------------------------------------------===//
// Results
//===----------------------------------------------------------------------===//

Shape RuleContext::getDeclaredShape(unsigned result) {
  ValueInfo info =
      host.fromType(op->getResult(result), sym::SymbolKind::Opaque);
  check(info.shape.has_value(), "needs a result type with a known rank");
  return Shape(info.shape.value_or(ShapeRef()));
}

Expr RuleContext::makeDataSize(unsigned result, unsigned axis) {
  return host.makeSize(op->getResult(result), axis, sym::SymbolKind::Data);
}

void RuleContext::setResult(unsigned result, ShapeRef shape, Type elementType) {
  if (failed || !check(result < results.size(), "has too few results"))
    return;
  check(llvm::all_of(shape, std::mem_fn(&Expr::isDefined)),
        "has a result size that does not fit in 64 bits");
  results[result] = {.shape = host.keepSimplified(shape),
                     .elementType = elementType};
}

void RuleContext::setElementType(unsigned result, Type elementType) {
  if (check(result < results.size(), "has too few results"))
    results[result].elementType = elementType;
}

/// What a value of this type holds after `exact` is stored in it. Missing if no
/// formula worth keeping says so.
static std::optional<Expr> wrap(sym::Facts &facts, Expr exact, Type type,
                                Provenance provenance) {
  if (!exact.isDefined())
    return std::nullopt;
  unsigned width = type.isIndex() ? 64 : type.getIntOrFloatBitWidth();
  bool isUnsigned = width == 1 || type.isUnsignedInteger();
  if (std::optional<int64_t> number = exact.getConstant()) {
    if (!isUnsigned)
      return llvm::SignExtend64(*number, width);
    if (width == 64)
      return *number >= 0 ? std::optional(exact) : std::nullopt;
    return int64_t(*number & llvm::maskTrailingOnes<uint64_t>(width));
  }

  // Wide size arithmetic is taken not to wrap.
  if (width >= 32)
    return !isUnsigned ||
                   (provenance < Provenance::Data && facts.proves(ge(exact, 0)))
               ? std::optional(exact)
               : std::nullopt;
  int64_t span = int64_t(1) << width, least = isUnsigned ? 0 : -span / 2;
  if (facts.proves(ge(exact, least) && lt(exact, least + span)))
    return exact;
  if (provenance >= Provenance::Data)
    return std::nullopt;
  return facts.simplify(mod(exact - least, span) + least);
}

void RuleContext::setContents(unsigned result, ShapeRef contents) {
  if (failed || std::ssize(contents) > kMaxTrackedElements)
    return;
  ValueInfo &info = results[result];
  Type type = info.elementType;
  if (!type) {
    type = getTensorView(op->getResult(result).getType());
    if (auto shaped = dyn_cast<ShapedType>(type))
      type = shaped.getElementType();
  }
  if (!info.shape || !isTrackedElementType(type))
    return;

  info.provenance = read;
  bool mustNotWrap = read == Provenance::Sizes &&
                     (type.isIndex() || type.isSignlessInteger(64) ||
                      type.isSignlessInteger(32));
  MutableArrayRef<Expr> kept = host.keep(contents);
  for (Expr &element : kept) {
    Expr exact = simplify(element);
    std::optional<Expr> wrapped = wrap(facts, exact, type, read);
    if (mustNotWrap && wrapped != exact)
      info.provenance = Provenance::WrappedSizes;
    if (!wrapped)
      return;
    element = *wrapped;
  }
  info.contents = kept;
}

void RuleContext::setContentsFromSizes(unsigned result, ShapeRef sizes) {
  read = std::max(read, Provenance::Sizes);
  setContents(result, sizes);
}

void RuleContext::setConstant(unsigned result, Attribute value) {
  forward(result, host.fromConstant(value));
}

void RuleContext::forward(unsigned result, const ValueInfo &info) {
  if (!check(result < results.size(), "has too few results"))
    return;
  results[result] = info;
  // Whatever the rule read had a say in which value this is.
  if (info.contents)
    results[result].provenance = std::max(info.provenance, read);
}

void RuleContext::setTuple(unsigned result, ValueRange members) {
  SmallVector<const ValueInfo *> infos;
  for (Value member : members)
    infos.push_back(&getInfo(member));
  forward(result, {.members = host.keep(ArrayRef(infos))});
}

//===----------------------------------------------------------------------===//
// Assertions and control flow
//===----------------------------------------------------------------------===//

bool RuleContext::isVerifying() const { return !host.getControlFlow(); }

void RuleContext::markInexact() { host.markInexact(); }

void RuleContext::requireAsserted(Cond cond, const Twine &message) {
  if (host.getControlFlow())
    require(cond, message);
}

void RuleContext::takeResults(LogicalResult walked,
                              ArrayRef<const ValueInfo *> infos) {
  failed = mlir::failed(walked);
  if (failed || infos.empty() ||
      !check(infos.size() == results.size(),
             "must have one result for each value that is yielded to it"))
    return;
  for (auto [result, info] : llvm::zip(results, infos))
    result = *info;
}

void RuleContext::inferCall(SymbolRefAttr callee, ValueRange arguments) {
  SmallVector<const ValueInfo *> infos;
  if (ControlFlow *flow = host.getControlFlow(); flow && !failed) {
    LogicalResult walked = flow->walkCall(op, callee, arguments, infos);
    takeResults(walked, infos);
  }
}

void RuleContext::inferBranches(ArrayRef<Branch> branches) {
  SmallVector<const ValueInfo *> infos;
  if (ControlFlow *flow = host.getControlFlow(); flow && !failed) {
    LogicalResult walked = flow->walkBranches(op, branches, read, infos);
    takeResults(walked, infos);
  }
}

void RuleContext::inferLoop(const CountedLoop &loop) {
  SmallVector<const ValueInfo *> infos;
  if (ControlFlow *flow = host.getControlFlow(); flow && !failed) {
    LogicalResult walked = flow->walkLoop(op, loop, infos);
    takeResults(walked, infos);
  }
}

void RuleContext::inferLoop(const WhileLoop &loop) {
  SmallVector<const ValueInfo *> infos;
  if (ControlFlow *flow = host.getControlFlow(); flow && !failed) {
    LogicalResult walked = flow->walkLoop(op, loop, infos);
    takeResults(walked, infos);
  }
}

void RuleContext::inferGrid(const Grid &grid) {
  if (ControlFlow *flow = host.getControlFlow(); flow && !failed)
    failed = mlir::failed(flow->walkGrid(op, grid));
}

SmallVector<ValueInfo, 2>
RuleContext::evaluateRegion(Region &region, ArrayRef<ValueInfo> arguments) {
  SmallVector<const ValueInfo *> yields;
  if (ControlFlow *flow = host.getControlFlow(); flow && !failed)
    failed = mlir::failed(flow->evaluateRegion(op, region, arguments, yields));
  for (const ValueInfo *yield : yields)
    if (yield->contents)
      read = std::max(read, yield->provenance);
  return llvm::to_vector<2>(llvm::make_pointee_range(yields));
}
