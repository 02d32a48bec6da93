//===- Answers.cpp - Answering size queries -------------------------------===//

#include "transforms/reify/Answers.h"

#include "shapewright/symbolic/Syntax.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Shape/IR/Shape.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/Matchers.h"
#include "mlir/Interfaces/CallInterfaces.h"

using namespace mlir;
using namespace shapewright;
using namespace shapewright::reification;
using rules::ShapeRef;
using sym::Expr;
using sym::Symbol;

/// Costs stop growing here. A value that has this one is never reused.
static constexpr unsigned kMaxCost = 1 << 16;

Answers::Answers(const ShapeAnalysis &analysis, rewrite::Sweeper &sweeper)
    : analysis(analysis), sweeper(sweeper),
      signs(analysis.getFacts().getContext()),
      first(&analysis.getEntry().front().front()) {
  findGuardedQueries();
}

//===----------------------------------------------------------------------===//
// Queries that an assertion needs
//===----------------------------------------------------------------------===//

/// Whether the user or the file says more of the arguments than their types do.
static bool hasDeclaredFacts(const ShapeAnalysis &analysis) {
  return !analysis.getAssumptions().empty() ||
         llvm::any_of(analysis.getInputs(), [&](const InputBinding &input) {
           std::optional<Symbol> symbol = input.formula.getSymbol();
           if (!symbol)
             return true;
           Reading source = analysis.getSource(*symbol).reading;
           return source.value != input.reading.value ||
                  source.index != input.reading.index;
         });
}

void Answers::findGuardedQueries() {
  DenseSet<Operation *> trusting;
  for (const Requirement &requirement : llvm::concat<const Requirement>(
           analysis.getRequirements(), analysis.getChecks()))
    if (!rewrite::isAssertion(requirement.op))
      trusting.insert(requirement.op);
  bool isTrusting = hasDeclaredFacts(analysis);
  if (trusting.empty() && !isTrusting)
    return;

  // A callee may assert, and may take things on trust.
  DenseSet<Operation *> exposed;
  SmallVector<Value> tested;
  analysis.getEntry()->walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (isTrusting && rewrite::isSizeQuery(op))
      exposed.insert(op);
    bool isCall = isa<CallOpInterface>(op);
    isTrusting |= isCall || trusting.contains(op);
    if (isCall || rewrite::isAssertion(op))
      llvm::append_range(tested, op->getOperands());
  });

  DenseSet<Operation *> seen;
  while (!tested.empty()) {
    Value value = tested.pop_back_val();
    const ValueInfo *info = analysis.lookup(value);
    Operation *op = value.getDefiningOp();
    if (!op)
      op = value.getParentBlock()->getParentOp();
    if (!info || !info->contents || op == analysis.getEntry() ||
        !seen.insert(op).second)
      continue;
    if (exposed.contains(op))
      guarded.insert(op);
    llvm::append_range(tested, op->getOperands());
    for (Region &region : op->getRegions())
      for (Block &block : region)
        if (!block.empty())
          llvm::append_range(tested, block.back().getOperands());
  }
}

//===----------------------------------------------------------------------===//
// What the program has already computed
//===----------------------------------------------------------------------===//

unsigned Answers::getCost(Expr formula) {
  if (formula.isConstant())
    return 0;
  if (std::optional<Symbol> symbol = formula.getSymbol())
    return symbol->getKind() == sym::SymbolKind::Derived ? kMaxCost - 1 : 0;
  if (unsigned cost = formulaCosts.lookup(formula))
    return cost;
  unsigned cost = 1;
  for (const auto &operand : sym::spell(formula).operands)
    cost += std::holds_alternative<Expr>(operand)
                ? getCost(std::get<Expr>(operand))
                : 2;
  return formulaCosts[formula] = std::min(cost, kMaxCost - 1);
}

unsigned Answers::getCost(Value value) const {
  if (isa<BlockArgument>(value) || matchPattern(value, m_Constant()))
    return 0;
  return valueCosts.lookup_or(value, kMaxCost);
}

std::optional<Symbol> Answers::getSymbolRead(Operation *op) const {
  std::optional<Symbol> symbol =
      analysis.lookup(op->getResult(0))->contents->front().getSymbol();
  if (!symbol || !rewrite::isSizeQuery(op) || op->getNumOperands() != 2)
    return std::nullopt;
  SymbolSource source = analysis.getSource(*symbol);
  APInt axis;
  bool isRead = source.reading.value == op->getOperand(0) &&
                source.reading.kind == Reading::Kind::Axis &&
                source.offset == 0 && source.scale == 1 &&
                matchPattern(op->getOperand(1), m_ConstantInt(&axis)) &&
                axis == source.reading.index;
  return isRead ? symbol : std::nullopt;
}

bool Answers::merge(Operation *op) {
  if (op->getNumResults() != 1 || !op->getResult(0).getType().isIndex() ||
      llvm::none_of(op->getOperands(),
                    [&](Value operand) { return given.contains(operand); }))
    return false;
  const ValueInfo *info = analysis.lookup(op->getResult(0));
  Value same = info && info->contents
                   ? known.find(info->contents->front(), op->getBlock())
                   : Value();
  // An equal formula is not enough: it may rest on what an assertion tests.
  Operation *twin = same ? same.getDefiningOp() : nullptr;
  if (!twin || !isMemoryEffectFree(op) ||
      !OperationEquivalence::isEquivalentTo(
          twin, op, OperationEquivalence::exactValueMatch, nullptr,
          OperationEquivalence::IgnoreLocations))
    return false;
  giveInstead(op, same);
  return true;
}

void Answers::giveInstead(Operation *op, Value value) {
  op->getResult(0).replaceAllUsesWith(value);
  given.insert(value);
  sweeper.add(op);
}

void Answers::pass(Operation *op) {
  if (op->getNumResults() != 1 || op->getNumRegions() > 0 ||
      !op->getResult(0).getType().isIntOrIndex())
    return;
  Value value = op->getResult(0);
  const ValueInfo *info = analysis.lookup(value);
  if (!info || !info->contents)
    return;
  Expr formula = info->contents->front();
  unsigned cost = 1;
  for (Value operand : op->getOperands())
    cost += operand.getType().isIntOrIndex() ? getCost(operand) : kMaxCost;
  if (!value.getType().isIndex()) {
    valueCosts[value] = std::min(cost, kMaxCost);
    return;
  }
  if (getSymbolRead(op)) {
    readings.emplace_back(formula, value);
    cost = 0;
  }
  valueCosts[value] = std::min(cost, kMaxCost);
  if (cost <= getCost(formula) && !known.find(formula, op->getBlock()))
    known.add(formula, value);
}

//===----------------------------------------------------------------------===//
// Building
//===----------------------------------------------------------------------===//

/// Whether `early` can be used wherever `late` can.
static bool precedes(DominanceInfo &dominance, Value early, Value late) {
  Operation *op = late.getDefiningOp();
  return op ? early.getDefiningOp() == op ||
                  dominance.properlyDominates(early, op)
            : dominance.properlyDominates(early,
                                          &late.getParentBlock()->front());
}

Value Answers::findLastSource(Expr formula) {
  auto findAmong = [&](ArrayRef<Symbol> symbols) {
    Value last;
    for (Symbol symbol : symbols) {
      Value next = lastSources.at(symbol);
      if (next && (!last || precedes(dominance, last, next)))
        last = next;
      else if (!next || !precedes(dominance, next, last))
        return Value();
    }
    return last;
  };
  auto isDone = [&](Symbol symbol) { return lastSources.contains(symbol); };
  for (Symbol symbol : getSymbols(formula, isDone)) {
    Value source = symbol.getKind() == sym::SymbolKind::Derived
                       ? findAmong(getSpeltSymbols(symbol.getDefinition()))
                       : analysis.getSource(symbol).reading.value;
    bool isReadable =
        source && isa<TensorType, BaseMemRefType, IntegerType, IndexType>(
                      source.getType());
    lastSources[symbol] = isReadable ? source : Value();
  }
  return findAmong(getSpeltSymbols(formula));
}

bool Answers::canBuild(Expr formula, Operation *user) {
  if (formula.isConstant())
    return true;
  if (!formula.isDefined() ||
      !rewrite::sees(user->getBlock(), first->getBlock()))
    return false;
  Value last = findLastSource(formula);
  return last && dominance.properlyDominates(last, user);
}

Value Answers::build(Expr formula, Operation *user) {
  if (formula.isConstant() &&
      !rewrite::sees(user->getBlock(), first->getBlock())) {
    OpBuilder builder(user);
    return rewrite::createConstant(builder, user->getLoc(),
                                   builder.getIndexType(),
                                   *formula.getConstant());
  }
  if (Value value = known.find(formula, user->getBlock()))
    return value;
  if (!sizes)
    sizes.emplace(analysis, signs);
  built.add(formula);
  Value value = sizes->build(formula);
  valueCosts[value] = getCost(formula);
  return value;
}

/// A value of the query's type that holds these sizes.
Value Answers::assemble(Operation *query, ShapeRef formulas) {
  Type type = query->getResult(0).getType();
  if (type.isIndex())
    return build(formulas.front(), query);
  ImplicitLocOpBuilder b(query->getLoc(), query);
  b.getContext()->loadDialect<arith::ArithDialect, tensor::TensorDialect>();
  auto tensor = dyn_cast<RankedTensorType>(type);
  Type sharp = tensor && tensor.getRank() == 1
                   ? tensor.clone(std::ssize(formulas))
                   : type;
  auto restore = [&](Value value) -> Value {
    return sharp == type ? value : tensor::CastOp::create(b, type, value);
  };

  if (llvm::all_of(formulas, std::mem_fn(&Expr::isConstant)))
    return restore(rewrite::createConstant(
        b, b.getLoc(), sharp, llvm::map_to_vector(formulas, [](Expr formula) {
          return formula.getConstant().value();
        })));
  SmallVector<Value> elements;
  for (Expr formula : formulas) {
    elements.push_back(build(formula, query));
    if (tensor && !tensor.getElementType().isIndex())
      elements.back() = arith::IndexCastOp::create(b, tensor.getElementType(),
                                                   elements.back());
  }
  if (tensor)
    return restore(tensor::FromElementsOp::create(b, sharp, elements));
  if (isa<shape::SizeType>(type))
    return shape::IndexToSizeOp::create(b, elements.front());
  return shape::FromExtentsOp::create(b, type, elements);
}

bool Answers::answer(Operation *query) {
  Value result = query->getResult(0), queried = query->getOperand(0);
  const ValueInfo *info = analysis.lookup(result);
  if (!info || !info->contents || info->provenance > Provenance::Data ||
      result.use_empty() || guarded.contains(query))
    return false;

  // Asking an argument is already the least that can be done.
  bool isInput = isa<BlockArgument>(queried) &&
                 queried.getParentBlock() == first->getBlock();
  auto isOwn = [&](Symbol symbol) {
    return analysis.getSource(symbol).reading.value == queried;
  };
  if (!llvm::all_of(*info->contents, [&](Expr formula) {
        return formula.isConstant() ||
               (!isInput && canBuild(formula, query) &&
                llvm::none_of(getSpeltSymbols(formula), isOwn));
      }))
    return false;
  giveInstead(query, assemble(query, *info->contents));
  return true;
}

void Answers::finish() {
  if (!sizes)
    return;
  for (auto [symbol, value] : readings) {
    if (!built.contains(symbol.getSymbol().value()) ||
        !rewrite::sees(value.getParentBlock(), first->getBlock()))
      continue;
    value.replaceAllUsesWith(sizes->build(symbol));
    sweeper.add(value);
  }

  DenseMap<Attribute, Value> constants;
  bool isBuilt = true;
  for (Operation &op : *first->getBlock()) {
    isBuilt &= &op != first;
    if (isBuilt)
      sweeper.add(&op);
    auto constant = dyn_cast<arith::ConstantOp>(op);
    if (constant && isBuilt) {
      constants[constant.getValue()] = constant;
    } else if (Value same =
                   constant ? constants.lookup(constant.getValue()) : Value()) {
      constant.replaceAllUsesWith(same);
      sweeper.add(&op);
    }
  }
}
