//===- Prologue.cpp - Constants and sizes as tensors ----------------------===//

#include "graph/Prologue.h"

#include "analysis/Stack.h"
#include "graph/Builder.h"
#include "graph/Primitives.h"
#include "shapewright/dialect/Stablehlo.h"
#include "shapewright/rules/Elements.h"
#include "shapewright/symbolic/Syntax.h"

using namespace shapewright;
using namespace shapewright::dsl;
using mlir::Value;
using sym::Cond;
using sym::Symbol;
using Spelt = sym::Spelling::Kind;

/// Adds each symbol that is the only open one in an axis of the input.
static void learnSizeSources(SizeSources &sources, const NamedTensor &input) {
  for (auto [axis, size] : llvm::enumerate(input.shape)) {
    llvm::SmallVector<Symbol, 4> open = getSymbols(size);
    llvm::erase_if(open, [&](Symbol symbol) {
      return sources.contains(symbol.getIndex());
    });
    if (open.size() != 1)
      continue;
    std::optional<sym::LinearForm> form = matchLinear(size, open[0]);
    if (form && form->slope.isConstant())
      sources.try_emplace(open[0].getIndex(),
                          SizeSource{input.value, int64_t(axis), *form});
  }
}

SizeSources dsl::findSizeSources(Builder &builder) {
  SizeSources sources;
  size_t known = 0;
  do {
    known = sources.size();
    for (const NamedTensor &input : llvm::make_second_range(builder.inputs))
      learnSizeSources(sources, input);
  } while (sources.size() > known);
  return sources;
}

const SizeSource *Prologue::findSource(Symbol symbol) {
  if (!sources.contains(symbol.getIndex())) {
    builder.onUndo([this] {
      sources.clear();
      numInputsRead = 0;
    });
    for (; numInputsRead < builder.inputs.size(); ++numInputsRead)
      learnSizeSources(sources,
                       builder.inputs.getArrayRef()[numInputsRead].second);
  }
  // An earlier input may give it only now that others are known.
  if (!sources.contains(symbol.getIndex()))
    sources = findSizeSources(builder);
  auto found = sources.find(symbol.getIndex());
  return found == sources.end() ? nullptr : &found->second;
}

template <typename Key>
Value Prologue::getOrBuild(llvm::DenseMap<Key, Value> &built, Key key,
                           llvm::function_ref<Tensor()> build) {
  if (Value known = built.lookup(key))
    return known;
  mlir::OpBuilder::InsertionGuard guard(builder.getOps());
  builder.getOps().setInsertionPointToEnd(&builder.getPrologueBlock());
  Value value = builder.getValue(build());
  if constexpr (std::is_same_v<Key, ExtentsRef>)
    key = key.copy(listStorage);
  built[key] = value;
  builder.onUndo([&built, key] { built.erase(key); });
  return value;
}

Tensor Prologue::getConstant(mlir::DenseElementsAttr value) {
  return builder.wrap(getOrBuild<mlir::Attribute>(constants, value, [&] {
    return builder.emit<stablehlo::ConstantOp>(value);
  }));
}

Tensor Prologue::getSize(Call &call, Expr formula) {
  call.check(formula.isDefined(), "a size must fit in 64 bits");
  if (formula.isConstant())
    return prim::scalar(call, i64, formula);
  return builder.wrap(
      getOrBuild(sizes, formula, [&] { return buildSize(call, formula); }));
}

Value Prologue::getSizes(Call &call, ExtentsRef formulas) {
  return getOrBuild(lists, formulas,
                    [&] { return buildSizes(call, formulas); });
}

Tensor Prologue::buildSizes(Call &call, ExtentsRef formulas) {
  if (rules::isConstant(formulas))
    return getConstant(builder.getOps().getI64TensorAttr(toNumbers(formulas)));
  if (formulas.size() == 1)
    return prim::reshape(call, getSize(call, formulas[0]), {1});
  Tensors entries;
  for (const Expr &formula : formulas)
    entries.push_back(builder.wrap(getSizes(call, formula)));
  return prim::concatenate(call, entries, 0);
}

Tensor Prologue::buildSize(Call &call, Expr formula) {
  if (std::optional<Symbol> symbol = formula.getSymbol())
    return buildSymbol(call, *symbol);
  sym::Spelling spelling = sym::spell(formula);
  Expr lhs = std::get<Expr>(spelling.operands.end()[-2]),
       rhs = std::get<Expr>(spelling.operands.back());
  if (spelling.kind == Spelt::FloorDiv || spelling.kind == Spelt::Mod)
    return buildDivision(call, spelling.kind == Spelt::Mod, lhs, rhs);

  Tensor left = getSize(call, lhs), right = getSize(call, rhs);
  switch (spelling.kind) {
  case Spelt::Add:
    return left + right;
  case Spelt::Sub:
    return left - right;
  case Spelt::Mul:
    return left * right;
  case Spelt::Min:
    return minimum(left, right);
  case Spelt::Max:
    return maximum(left, right);
  default:
    return where(buildCondition(call, std::get<Cond>(spelling.operands[0])),
                 left, right);
  }
}

Tensor Prologue::buildSymbol(Call &call, Symbol symbol) {
  if (symbol.getKind() == sym::SymbolKind::Derived) {
    Tensor defined;
    withAmpleStack([&] { defined = getSize(call, symbol.getDefinition()); });
    return defined;
  }
  const SizeSource *source = findSource(symbol);
  call.check(source != nullptr,
             "no input so far gives the size '" + symbol.getName() + "'");

  auto [input, axis, form] = *source;
  Tensor size = cast(builder.emit<stablehlo::GetDimensionSizeOp>(
                         builder.getScalarType(i32), input, axis),
                     i64);
  if (form.offset != 0)
    size = size - getSize(call, form.offset);
  if (form.slope == 1)
    return size;
  return prim::elementwise(call, "divide", {size, getSize(call, form.slope)});
}

/// StableHLO's division rounds towards 0, which will do for positive numbers.
Tensor Prologue::buildDivision(Call &call, bool wantsRest, Expr dividend,
                               Expr divisor) {
  call.require(ne(divisor, 0), "a size must not be divided by 0", divisor);
  // With a constant divisor, a whole number of them lifts the dividend to 0.
  Expr lift = 0;
  std::optional<int64_t> least = call.getFacts().getRange(dividend).min;
  if (least && *least < 0 && divisor.getConstant() > 0)
    lift = -floorDiv(*least, divisor);

  Tensor left = getSize(call, dividend + lift * divisor),
         right = getSize(call, divisor);
  if (lift == 0 && !call.proves(ge(dividend, 0) && gt(divisor, 0)))
    return wantsRest ? remainder(left, right) : floorDivide(left, right);
  if (wantsRest)
    return prim::elementwise(call, "remainder", {left, right});
  Tensor quotient = prim::elementwise(call, "divide", {left, right});
  return lift == 0 ? quotient : quotient - getSize(call, lift);
}

Tensor Prologue::buildCondition(Call &call, Cond cond) {
  sym::Spelling spelling = sym::spell(cond);
  if (spelling.operands.empty())
    return prim::scalar(call, boolean, Expr(cond.isAlways()));
  if (spelling.kind == Spelt::And || spelling.kind == Spelt::Or) {
    Tensor all = buildCondition(call, std::get<Cond>(spelling.operands[0]));
    for (const auto &operand : llvm::drop_begin(spelling.operands)) {
      Tensor next = buildCondition(call, std::get<Cond>(operand));
      all = spelling.kind == Spelt::And ? all & next : all | next;
    }
    return all;
  }

  Tensor left = getSize(call, std::get<Expr>(spelling.operands[0])),
         right = getSize(call, std::get<Expr>(spelling.operands[1]));
  switch (spelling.kind) {
  case Spelt::Eq:
    return left == right;
  case Spelt::Ne:
    return left != right;
  case Spelt::Lt:
    return left < right;
  case Spelt::Le:
    return left <= right;
  case Spelt::Gt:
    return left > right;
  default:
    return left >= right;
  }
}
