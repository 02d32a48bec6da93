//===- SizeBuilder.cpp - Formulas as IR -----------------------------------===//
//
// Every value that a symbol is read from starts a "place": a run of our own ops
// right after its definition. An op joins the latest place among those of its
// operands. Constants and what depends on arguments alone share the first
// place, at the top of the function.
//
//===----------------------------------------------------------------------===//

#include "shapewright/transforms/SizeBuilder.h"

#include "analysis/Tuples.h"
#include "shapewright/dialect/Stablehlo.h"
#include "shapewright/symbolic/Dependence.h"
#include "shapewright/symbolic/Syntax.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/Dominance.h"
#include "mlir/IR/TypeUtilities.h"

#include <deque>
#include <unordered_map>

using namespace mlir;
using namespace shapewright;
using arith::CmpIPredicate;
using sym::Cond;
using sym::Expr;
using Kind = sym::Spelling::Kind;

namespace {

struct Place {
  Block *block;
  /// The op that the place follows. Null at the start of the block.
  Operation *anchor;
  /// The op that the next one will follow.
  Operation *last;
};

struct HashCond {
  size_t operator()(Cond cond) const { return hash_value(cond); }
};

} // namespace

class SizeBuilder::Impl {
public:
  Impl(const ShapeAnalysis &analysis, sym::Facts &facts, Resolver resolve)
      : analysis(analysis), facts(facts), resolve(std::move(resolve)),
        entry(analysis.getEntry()), builder(entry.getContext()) {
    builder.getContext()
        ->loadDialect<arith::ArithDialect, tensor::TensorDialect>();
    top = &getPlaceAfter(&entry.front(), nullptr);
  }

  template <typename Formula>
  bool canBuild(Formula formula) {
    return !unreadable.findsIn(formula);
  }
  /// Definitions go first, so that a long chain of them needs no deep
  /// recursion.
  template <typename Formula>
  Value buildWithDefinitions(Formula formula) {
    auto isDone = [&](sym::Symbol symbol) {
      return symbol.getKind() != sym::SymbolKind::Derived || lookup(symbol);
    };
    for (sym::Symbol symbol : getSymbols(formula, isDone))
      build(symbol);
    return build(formula);
  }
  /// An element has no position in a tensor of unknown rank, and no op takes
  /// one out of a `!tosa.shape`.
  bool canRead(const Reading &reading) const {
    if (!reading.value || reading.kind != Reading::Kind::Element)
      return !!reading.value;
    Type type = reading.value.getType();
    return isa<ShapedType>(type) ? analysis.getShape(reading.value).has_value()
                                 : type.getDialect().getNamespace() != "tosa";
  }
  Value lookup(Expr expr) const { return formulas.lookup(expr); }

  Value build(Expr expr);
  Value build(Cond cond);
  Value read(const Reading &reading);
  Expr capture(Value index, sym::Sign sign);

  Builder &getBuilder() { return builder; }

private:
  Place &getPlaceAfter(Block *block, Operation *anchor);
  Place &getPlace(Value value);
  bool precedes(const Place &lhs, const Place &rhs);

  /// Creates an op in the latest place of the values among `arguments`.
  template <typename Op, typename... Arguments>
  Value create(const Arguments &...arguments) {
    Place *place = top;
    (postpone(place, arguments), ...);
    if (place->last)
      builder.setInsertionPointAfter(place->last);
    else
      builder.setInsertionPointToStart(place->block);
    Location location = (place->anchor ? place->anchor : entry)->getLoc();
    place->last = Op::create(builder, location, arguments...);
    Value result = place->last->getResult(0);
    placeOf[result] = place;
    return result;
  }
  template <typename Argument>
  void postpone(Place *&place, const Argument &argument) {
    if constexpr (std::is_same_v<Argument, Value>)
      if (Place &other = getPlace(argument); precedes(*place, other))
        place = &other;
  }

  Value compute(Expr expr);
  Value compute(Cond cond);
  Value solve(sym::Symbol symbol);
  Value divide(Kind kind, Expr dividend, Expr divisor);
  Value buildDivisor(Expr divisor);
  Value readAxis(Value source, Value axis);
  Value readElement(Value source, const Reading &reading);

  const ShapeAnalysis &analysis;
  sym::Facts &facts;
  Resolver resolve;
  FunctionOpInterface entry;
  OpBuilder builder;
  DominanceInfo dominance;
  sym::SymbolSearch unreadable{[this](sym::Symbol symbol) {
    return !lookup(symbol) && !canRead(analysis.getSource(symbol).reading);
  }};

  std::deque<Place> places;
  Place *top;
  DenseMap<std::pair<Block *, Operation *>, Place *> placeAfter;
  DenseMap<Value, Place *> placeOf;

  DenseMap<Expr, Value> formulas;
  std::unordered_map<Cond, Value, HashCond> conditions;
  DenseMap<std::tuple<Value, Reading::Kind, unsigned>, Value> readings;
};

//===----------------------------------------------------------------------===//
// Places
//===----------------------------------------------------------------------===//

Place &SizeBuilder::Impl::getPlaceAfter(Block *block, Operation *anchor) {
  Place *&place = placeAfter[{block, anchor}];
  if (!place)
    place = &places.emplace_back(Place{block, anchor, anchor});
  return *place;
}

Place &SizeBuilder::Impl::getPlace(Value value) {
  if (Place *place = placeOf.lookup(value))
    return *place;
  return getPlaceAfter(value.getParentBlock(), value.getDefiningOp());
}

/// Both places dominate some use, so one of them dominates the other.
bool SizeBuilder::Impl::precedes(const Place &lhs, const Place &rhs) {
  if (&lhs == &rhs || &rhs == top)
    return false;
  if (&lhs == top)
    return true;
  if (!lhs.anchor)
    return dominance.dominates(lhs.block, rhs.block);
  if (!rhs.anchor && lhs.block == rhs.block)
    return false;
  return dominance.properlyDominates(
      lhs.anchor, rhs.anchor ? rhs.anchor : &rhs.block->front(),
      /*enclosingOpOk=*/false);
}

//===----------------------------------------------------------------------===//
// Symbols
//===----------------------------------------------------------------------===//

Value SizeBuilder::Impl::read(const Reading &reading) {
  std::tuple key(reading.value, reading.kind, reading.index);
  if (Value known = readings.lookup(key))
    return known;
  Value source = resolve ? resolve(reading.value) : reading.value;
  Expr axis = reading.index;
  if (auto tuple = dyn_cast<TupleType>(source.getType())) {
    TupleMember member = findMember(tuple, reading.index);
    builder.getContext()->loadDialect<stablehlo::StablehloDialect>();
    for (unsigned position : member.path)
      source = create<stablehlo::GetTupleElementOp>(
          cast<TupleType>(source.getType()).getType(position), source,
          builder.getI32IntegerAttr(static_cast<int32_t>(position)));
    axis -= member.firstAxis;
  }
  Value result;
  if (reading.kind == Reading::Kind::Element)
    result = readElement(source, reading);
  else
    result = readAxis(source, build(axis));
  return readings[key] = result;
}

Value SizeBuilder::Impl::readAxis(Value source, Value axis) {
  if (!isa<BaseMemRefType>(source.getType()))
    return create<tensor::DimOp>(source, axis);
  builder.getContext()->loadDialect<memref::MemRefDialect>();
  return create<memref::DimOp>(source, axis);
}

Value SizeBuilder::Impl::readElement(Value source, const Reading &reading) {
  if (auto list = source.getDefiningOp<tensor::FromElementsOp>()) {
    source = list.getElements()[reading.index];
  } else if (auto type = dyn_cast<ShapedType>(source.getType())) {
    // `arith` takes only signless integers.
    if (!type.getElementType().isSignlessIntOrIndex())
      source = create<tensor::BitcastOp>(
          type.clone(builder.getIntegerType(type.getElementTypeBitWidth())),
          source);
    rules::Shape shape = *analysis.getShape(reading.value);
    SmallVector<Value> position(shape.size());
    int64_t rest = reading.index;
    for (size_t axis = shape.size(); axis-- > 0;) {
      int64_t size = rest ? *shape[axis].getConstant() : 1;
      position[axis] = build(Expr(rest % size));
      rest /= size;
    }
    source = create<tensor::ExtractOp>(source, position);
  } else if (source.getType().isInteger() &&
             !source.getType().isSignlessInteger()) {
    Type signless =
        builder.getIntegerType(source.getType().getIntOrFloatBitWidth());
    source = create<UnrealizedConversionCastOp>(signless, source);
  }

  Type index = builder.getIndexType();
  Type declared = getElementTypeOrSelf(reading.value);
  if (source.getType() == index)
    return source;
  if (declared.isUnsignedInteger() || declared.isInteger(1))
    return create<arith::IndexCastUIOp>(index, source);
  return create<arith::IndexCastOp>(index, source);
}

/// Undoes `reading == offset + scale*symbol`.
Value SizeBuilder::Impl::solve(sym::Symbol symbol) {
  if (symbol.getKind() == sym::SymbolKind::Derived)
    return build(symbol.getDefinition());
  SymbolSource source = analysis.getSource(symbol);
  Value value = read(source.reading);
  if (source.offset != 0)
    value = create<arith::SubIOp>(value, build(source.offset));
  if (source.scale != 1)
    value = create<arith::DivSIOp>(value, buildDivisor(source.scale));
  return value;
}

Expr SizeBuilder::Impl::capture(Value index, sym::Sign sign) {
  Expr symbol = facts.getContext().makeSymbol("t", sym::SymbolKind::Data, sign);
  formulas[symbol] = index;
  return symbol;
}

//===----------------------------------------------------------------------===//
// Formulas
//===----------------------------------------------------------------------===//

/// The divisor, or 1 where it is 0. No fact is used: the op may run before the
/// test that the fact rests on.
Value SizeBuilder::Impl::buildDivisor(Expr divisor) {
  Value value = build(divisor);
  if (divisor.isConstant())
    return value;
  Value isZero =
      create<arith::CmpIOp>(CmpIPredicate::eq, value, build(Expr(0)));
  return create<arith::SelectOp>(isZero, build(Expr(1)), value);
}

Value SizeBuilder::Impl::divide(Kind kind, Expr dividend, Expr divisor) {
  Value lhs = build(dividend), rhs = buildDivisor(divisor);
  if (facts.proves(ge(dividend, 0)) && facts.proves(ge(divisor, 0)))
    return kind == Kind::Mod ? create<arith::RemUIOp>(lhs, rhs)
                             : create<arith::DivUIOp>(lhs, rhs);
  Value quotient = create<arith::FloorDivSIOp>(lhs, rhs);
  if (kind == Kind::FloorDiv)
    return quotient;
  return create<arith::SubIOp>(lhs, create<arith::MulIOp>(quotient, rhs));
}

Value SizeBuilder::Impl::compute(Expr expr) {
  if (std::optional<int64_t> number = expr.getConstant())
    return create<arith::ConstantIndexOp>(*number);
  if (std::optional<sym::Symbol> symbol = expr.getSymbol())
    return solve(*symbol);

  sym::Spelling spelling = sym::spell(expr);
  auto operand = [&](unsigned i) {
    return std::get<Expr>(spelling.operands[i]);
  };
  if (spelling.kind == Kind::FloorDiv || spelling.kind == Kind::Mod)
    return divide(spelling.kind, operand(0), operand(1));
  if (spelling.kind == Kind::Select) {
    Value test = build(std::get<Cond>(spelling.operands[0]));
    Value ifTrue = build(operand(1)), ifFalse = build(operand(2));
    return create<arith::SelectOp>(test, ifTrue, ifFalse);
  }
  Value lhs = build(operand(0)), rhs = build(operand(1));
  switch (spelling.kind) {
  case Kind::Add:
    return create<arith::AddIOp>(lhs, rhs);
  case Kind::Sub:
    return create<arith::SubIOp>(lhs, rhs);
  case Kind::Mul:
    return create<arith::MulIOp>(lhs, rhs);
  case Kind::Min:
    return create<arith::MinSIOp>(lhs, rhs);
  case Kind::Max:
    return create<arith::MaxSIOp>(lhs, rhs);
  default:
    llvm_unreachable("not the spelling of a formula");
  }
}

static CmpIPredicate getPredicate(Kind kind) {
  switch (kind) {
  case Kind::Eq:
    return CmpIPredicate::eq;
  case Kind::Ne:
    return CmpIPredicate::ne;
  case Kind::Lt:
    return CmpIPredicate::slt;
  case Kind::Le:
    return CmpIPredicate::sle;
  case Kind::Gt:
    return CmpIPredicate::sgt;
  case Kind::Ge:
    return CmpIPredicate::sge;
  default:
    llvm_unreachable("not a comparison");
  }
}

Value SizeBuilder::Impl::compute(Cond cond) {
  if (cond.isAlways() || cond.isNever())
    return create<arith::ConstantIntOp>(cond.isAlways(), /*width=*/1);
  sym::Spelling spelling = sym::spell(cond);
  Value result;
  for (const auto &operand : spelling.operands) {
    Value next = std::visit([&](auto part) { return build(part); }, operand);
    if (!result)
      result = next;
    else if (spelling.kind == Kind::And)
      result = create<arith::AndIOp>(result, next);
    else if (spelling.kind == Kind::Or)
      result = create<arith::OrIOp>(result, next);
    else
      result = create<arith::CmpIOp>(getPredicate(spelling.kind), result, next);
  }
  return result;
}

Value SizeBuilder::Impl::build(Expr expr) {
  if (Value known = lookup(expr))
    return known;
  Value value = compute(expr);
  return formulas[expr] = value;
}

Value SizeBuilder::Impl::build(Cond cond) {
  Value &value = conditions[cond];
  if (!value)
    value = compute(cond);
  return value;
}

//===----------------------------------------------------------------------===//
// SizeBuilder
//===----------------------------------------------------------------------===//

SizeBuilder::SizeBuilder(const ShapeAnalysis &analysis, sym::Facts &trusted,
                         Resolver resolve)
    : impl(std::make_unique<Impl>(analysis, trusted, std::move(resolve))) {}

SizeBuilder::~SizeBuilder() = default;

bool SizeBuilder::canBuild(Expr expr) const {
  return impl->lookup(expr) || (expr.isDefined() && impl->canBuild(expr));
}

bool SizeBuilder::canBuild(Cond cond) const { return impl->canBuild(cond); }

Value SizeBuilder::build(Expr expr) {
  if (Value known = impl->lookup(expr))
    return known;
  return canBuild(expr) ? impl->buildWithDefinitions(expr) : Value();
}

Value SizeBuilder::build(Cond cond) {
  return canBuild(cond) ? impl->buildWithDefinitions(cond) : Value();
}

OpFoldResult SizeBuilder::buildMixed(Expr expr) {
  if (std::optional<int64_t> number = expr.getConstant())
    return impl->getBuilder().getIndexAttr(*number);
  return build(expr);
}

Value SizeBuilder::read(const Reading &reading) { return impl->read(reading); }

Expr SizeBuilder::capture(Value index, sym::Sign sign) {
  return impl->capture(index, sign);
}
