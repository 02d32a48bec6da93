//===- Loops.cpp - Walking a loop -----------------------------------------===//
//
// The first walk hopes that the carried shapes never change, as in nearly every
// real loop; carried integers get variables. A size that does change gets a
// variable too, and the loop is walked again.
//
// An inner loop starts from what its last walk learnt. Otherwise each level of
// nesting would double the number of walks.
//
// Values inside the loop stay in terms of those variables, which can be read
// from the block arguments. Afterwards the variables are solved as formulas of
// the iteration count (Recurrence.h). That gives the number of iterations and
// the results, and turns most of what an iteration requires into conditions on
// the first and the last.
//
//===----------------------------------------------------------------------===//

#include "analysis/Recurrence.h"
#include "analysis/Walker.h"

#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace shapewright;
using rules::Shape;
using rules::ShapeRef;
using sym::Cond;
using sym::Expr;
using sym::Symbol;
using sym::SymbolKind;

/// After this many walks, every carried size gets a variable.
static constexpr unsigned kMaxHopefulWalks = 3;

namespace shapewright {

class LoopWalk {
public:
  /// `test` is null, and `bounds` is given, for a counted loop.
  LoopWalk(Walker &walker, Operation *op, const WhileLoop &loop,
           const CountedLoop *bounds);

  LogicalResult run(ControlFlow::Results &results);

private:
  /// What is taken to be true of one carried value.
  struct Carried {
    ValueInfo initial;
    llvm::SmallBitVector varyingAxes;
    bool keepsContents;
    /// Whether that comes from an earlier walk, and has yet to be confirmed.
    bool isHoped = false;
  };
  /// Where a variable sits in the carried values.
  struct Slot {
    unsigned carried;
    std::optional<ShapeRef> ValueInfo::*part;
    unsigned index;
  };
  /// What one walk of the regions found.
  struct Findings {
    SmallVector<Recurrence> variables;
    SmallVector<Slot> slots;
    /// The body's own symbols, in terms of the test's.
    Replacements fromBody;
    Cond goesOn = Cond::always();
    /// What the op returns if the loop ends at this iteration.
    SmallVector<const ValueInfo *> exits;
    std::vector<Requirement> testNeeds, bodyNeeds;
    enum class Body : std::uint8_t { Walked, Unreachable, Illegal } body;
  };

  void recallLessons();
  void keepLessons();
  LogicalResult bindCarried(Block::BlockArgListType arguments);
  LogicalResult walkTest();
  LogicalResult enterAfterTest();
  LogicalResult enterCounted();
  bool walkBody();
  bool learnFromYields(ArrayRef<const ValueInfo *> yields);
  bool requireThroughout(const Requirement &inner, Cond runs, Cond isReached,
                         std::optional<Expr> iterations);
  ValueInfo leave(OpResult result, const ValueInfo &exit,
                  std::optional<Expr> iterations);

  Walker &walker;
  sym::Facts &facts;
  Operation *op;
  WhileLoop loop;
  const CountedLoop *bounds;
  SmallVector<Carried> carried;
  /// The number of iterations done. Every newer symbol belongs to the loop.
  std::optional<Symbol> count;
  Findings found;
  Replacements closedForms;
};

} // namespace shapewright

LoopWalk::LoopWalk(Walker &walker, Operation *op, const WhileLoop &loop,
                   const CountedLoop *bounds)
    : walker(walker), facts(walker.getFacts()), op(op), loop(loop),
      bounds(bounds) {
  Block &body = loop.body->front();
  for (auto [index, value] : llvm::enumerate(loop.initial)) {
    ValueInfo initial = walker.lookup(value);
    // A tuple gets its declared type.
    initial.members = {};
    bool passedOn =
        !loop.testForwards &&
        body.back().getOperand(index) == body.getArgument(index + !!bounds);
    size_t rank = initial.shape.value_or(ShapeRef()).size();
    carried.push_back({initial, llvm::SmallBitVector(rank), passedOn});
  }
  count = walker.symbols.makeFresh(SymbolKind::Data, sym::Sign::NonNegative,
                                   {.op = op});
}

void LoopWalk::recallLessons() {
  auto known = walker.lessons.find(op);
  if (known == walker.lessons.end())
    return;
  for (auto [value, lesson] : llvm::zip(carried, known->second)) {
    if (lesson.losesRank)
      value = {{.elementType = value.initial.elementType}, {}, false};
    if (lesson.varyingAxes.size() != value.varyingAxes.size())
      continue;
    value.varyingAxes = lesson.varyingAxes;
    if (value.varyingAxes.any())
      value.initial.contents.reset();
    if (lesson.keepsContents && !value.keepsContents &&
        value.initial.contents) {
      value.keepsContents = value.isHoped = true;
      value.initial.provenance = Provenance::Data;
    }
  }
}

void LoopWalk::keepLessons() {
  auto &lessons = walker.lessons[op];
  lessons.clear();
  for (auto [value, initial] : llvm::zip(carried, loop.initial))
    lessons.push_back({value.varyingAxes, value.keepsContents,
                       walker.lookup(initial).shape && !value.initial.shape});
}

LogicalResult LoopWalk::bindCarried(Block::BlockArgListType arguments) {
  for (auto [index, argument, value] : llvm::enumerate(arguments, carried)) {
    ValueInfo info = value.initial;
    auto vary = [&](std::optional<ShapeRef> ValueInfo::*part, unsigned position,
                    Expr variable) {
      MutableArrayRef<Expr> formulas = walker.keep((info.*part).value());
      found.variables.push_back(
          {variable.getSymbol().value(), formulas[position]});
      found.slots.push_back({unsigned(index), part, position});
      formulas[position] = variable;
      info.*part = formulas;
    };
    for (unsigned axis : value.varyingAxes.set_bits())
      vary(&ValueInfo::shape, axis,
           walker.makeSize(argument, axis, SymbolKind::Data));
    if (info.contents && !value.keepsContents) {
      info.provenance = Provenance::Data;
      for (unsigned element : llvm::seq(info.contents->size()))
        vary(&ValueInfo::contents, element,
             walker.makeLoopVariable(argument, element));
    }
    if (!walker.bindArgument(op, argument, info))
      return failure();
    // A copy, as what the body requires says nothing of a loop that never runs.
    found.exits.push_back(walker.keep(walker.lookup(argument)));
  }
  return success();
}

LogicalResult LoopWalk::walkTest() {
  if (failed(bindCarried(loop.test->getArguments())) ||
      failed(walker.walkRegion(*loop.test)))
    return failure();
  OperandRange yielded = loop.test->front().back().getOperands();
  std::optional<ShapeRef> flag = walker.lookupWithContents(yielded[0]).contents;
  found.goesOn = flag && flag->size() == 1 ? isTrue(flag->front())
                                           : walker.makeUnknownCondition(op);
  if (loop.testForwards) {
    found.exits.clear();
    for (Value forwarded : yielded.drop_front())
      found.exits.push_back(&walker.lookup(forwarded));
  }
  return success();
}

/// The test's symbols cannot be read in the body, so it gets its own.
LogicalResult LoopWalk::enterAfterTest() {
  Replacements toBody;
  for (auto [argument, exit] :
       llvm::zip(loop.body->getArguments(), found.exits)) {
    auto rename = [&](std::optional<ShapeRef> &formulas, auto make) {
      if (!formulas)
        return;
      MutableArrayRef<Expr> own = walker.keep(*formulas);
      for (auto [index, formula] : llvm::enumerate(own)) {
        if (isOlderThan(formula, count->getIndex()))
          continue;
        Expr copy = make(index);
        found.fromBody.set(copy.getSymbol().value(), formula);
        if (std::optional<Symbol> original = formula.getSymbol())
          toBody.set(*original, copy);
        formula = copy;
      }
      formulas = own;
    };
    ValueInfo info = *exit;
    info.members = {};
    rename(info.shape, [&](unsigned axis) {
      return walker.makeSize(argument, axis, SymbolKind::Data);
    });
    rename(info.contents, [&](unsigned element) {
      return walker.makeLoopVariable(argument, element);
    });
    if (!walker.bindArgument(op, argument, info))
      return failure();
  }
  if (!walker.ledger.assume(toBody.apply(found.goesOn), op))
    found.body = Findings::Body::Unreachable;
  return success();
}

LogicalResult LoopWalk::enterCounted() {
  BlockArgument argument = loop.body->getArgument(0);
  Expr counter = walker.makeLoopVariable(argument, 0);
  ValueInfo info = walker.fromType(argument, SymbolKind::Data);
  info.contents = walker.keep(ShapeRef(counter));
  info.provenance = Provenance::Data;
  walker.define(argument, info);

  found.goesOn = lt(counter, bounds->upper);
  LogicalResult bound = bindCarried(loop.body->getArguments().drop_front());
  found.variables.push_back(
      {counter.getSymbol().value(), bounds->lower, counter + bounds->step});
  if (!walker.ledger.assume(ge(counter, bounds->lower) && found.goesOn, op))
    found.body = Findings::Body::Unreachable;
  return bound;
}

/// Compares what the body yields with what the walk took for granted. Returns
/// whether the walk stands.
bool LoopWalk::learnFromYields(ArrayRef<const ValueInfo *> yields) {
  bool stands = true;
  for (auto [value, yield] : llvm::zip(carried, yields)) {
    if (value.isHoped && yield->contents != value.initial.contents)
      stands = value.keepsContents = value.isHoped = false;
    std::optional<ShapeRef> shape = value.initial.shape;
    if (!shape)
      continue;
    if (!yield->shape || yield->shape->size() != shape->size()) {
      value = {{.elementType = value.initial.elementType}, {}, false};
      stands = false;
      continue;
    }
    for (auto [axis, before, after] : llvm::enumerate(*shape, *yield->shape)) {
      if (value.varyingAxes[axis] || facts.provesEqual(before, after))
        continue;
      value.varyingAxes.set(axis);
      value.initial.contents.reset();
      stands = false;
    }
  }
  if (!stands)
    return false;

  for (auto [variable, slot] : llvm::zip(found.variables, found.slots)) {
    std::optional<ShapeRef> next = yields[slot.carried]->*slot.part;
    if (next && slot.index < next->size())
      variable.next = found.fromBody.apply((*next)[slot.index]);
  }

  // An integer that proves not to change may be a size of something inside.
  for (auto [variable, slot] : llvm::zip(found.variables, found.slots)) {
    Carried &value = carried[slot.carried];
    if (slot.part == &ValueInfo::contents &&
        value.initial.contents.value().size() == 1 &&
        variable.next == Expr(variable.variable)) {
      value.keepsContents = true;
      value.initial.provenance = Provenance::Data;
      stands = false;
    }
  }
  return stands;
}

/// Returns whether the walk stands.
bool LoopWalk::walkBody() {
  Walker::Scope scope = walker.openScope();
  found.body = Findings::Body::Walked;
  bool stands = true;
  LogicalResult entered = bounds ? enterCounted() : enterAfterTest();
  if (found.body == Findings::Body::Walked) {
    SmallVector<const ValueInfo *> yields;
    if (failed(entered) || failed(walker.walkRegion(*loop.body)))
      found.body = Findings::Body::Illegal;
    else if (walker.getYields(*loop.body, yields))
      stands = learnFromYields(yields);
  }
  found.bodyNeeds = walker.closeScope(scope);
  return stands;
}

/// Requires something of each of `iterations` iterations, if `runs`. In terms
/// of the test's variables, those are the ones where `isReached`.
bool LoopWalk::requireThroughout(const Requirement &inner, Cond runs,
                                 Cond isReached,
                                 std::optional<Expr> iterations) {
  Cond each = closedForms.apply(found.fromBody.apply(inner.condition));
  unsigned firstInner = count->getIndex();
  // The last test sees values that the body never does.
  auto isTested = [&](Symbol symbol) {
    return llvm::is_contained(
        llvm::map_range(found.variables, std::mem_fn(&Recurrence::variable)),
        symbol);
  };
  if (loop.test && llvm::any_of(getSymbols(each), isTested))
    runs = runs && closedForms.apply(isReached);
  if (!isOlderThan(each, firstInner + 1) || isOlderThan(each, firstInner))
    return walker.readmit(inner, !runs || each);

  // The first two iterations cover a first that is special, and a swap.
  auto requireAt = [&](Expr iteration, Cond happens, StringRef which) {
    return walker.readmit(inner, !happens || replace(each, *count, iteration),
                          ("fails in the " + which + " iteration").str());
  };
  if (!requireAt(0, runs, "first"))
    return false;
  Cond within = runs;
  if (iterations) {
    if (!requireAt(*iterations - 1, runs, "last"))
      return false;
    if (isConvex(each, *count))
      return true;
    if (!requireAt(1, ge(*iterations, 2), "second"))
      return false;
    within = lt(*count, *iterations);
  }
  auto provesWhere = [&](Cond where) {
    sym::Facts::Mark mark = facts.mark();
    bool proved = failed(facts.assume(within && where)) || facts.proves(each);
    facts.rollback(mark);
    return proved;
  };
  Cond isEven = eq(mod(*count, 2), 0);
  if (provesWhere(ge(*count, 1) && isEven) && provesWhere(!isEven))
    return true;
  // With the count unknown, the condition must not be taken for all counts.
  if (!iterations)
    within = within && walker.makeUnknownCondition(op);
  return walker.readmit(inner, !within || each);
}

ValueInfo LoopWalk::leave(OpResult result, const ValueInfo &exit,
                          std::optional<Expr> iterations) {
  auto atEnd = [&](Expr formula) {
    formula = closedForms.apply(formula);
    return iterations ? replace(formula, *count, *iterations) : formula;
  };
  auto isKnown = [&](Expr formula) {
    return formula.isDefined() && isOlderThan(formula, count->getIndex());
  };
  if (!exit.shape)
    return {};
  Shape shape = llvm::map_to_vector<6>(*exit.shape, atEnd);
  for (auto [axis, size] : llvm::enumerate(shape)) {
    if (isKnown(size))
      continue;
    Expr first = replace(size, *count, 0);
    bool grows = isKnown(first) && facts.proves(ge(size, first));
    size = walker.makeSize(result, axis, SymbolKind::Data);
    if (grows)
      (void)facts.assume(ge(size, first));
  }

  ValueInfo info{.shape = walker.keepSimplified(shape),
                 .elementType = exit.elementType};
  if (exit.contents) {
    Shape contents = llvm::map_to_vector<6>(*exit.contents, atEnd);
    if (llvm::all_of(contents, isKnown)) {
      info.contents = walker.keepSimplified(contents);
      info.provenance = exit.provenance;
    }
  }
  return info;
}

LogicalResult LoopWalk::run(ControlFlow::Results &results) {
  llvm::SaveAndRestore enter(walker.loopDepth, walker.loopDepth + 1);
  if (walker.loopDepth == 1)
    walker.lessons.clear();
  recallLessons();
  for (unsigned walks = 1;; ++walks) {
    found = {};
    if (loop.test) {
      Walker::Scope scope = walker.openScope();
      LogicalResult tested = walkTest();
      found.testNeeds = walker.closeScope(scope);
      if (failed(tested))
        return failure();
    }
    if (walkBody()) {
      if (walks > 1)
        keepLessons();
      break;
    }
    if (walks == kMaxHopefulWalks)
      for (Carried &value : carried)
        value.varyingAxes.set();
  }

  Replacements initially;
  for (const Recurrence &variable : found.variables)
    initially.set(variable.variable, variable.initial);
  Cond runs = facts.simplify(initially.apply(found.goesOn));
  std::optional<Expr> iterations = 0;
  if (found.body == Findings::Body::Walked) {
    closedForms =
        solveRecurrences(facts, found.variables, found.goesOn, *count);
    iterations =
        countIterations(facts, closedForms.apply(found.goesOn), *count);
  } else {
    closedForms = initially;
    found.bodyNeeds.clear();
    walker.skippedRegions.insert(loop.body);
    if (found.body == Findings::Body::Illegal &&
        !walker.forbid(loop.body->front(), runs))
      return failure();
  }

  // The test runs once more than the body.
  for (const Requirement &inner : found.testNeeds)
    if (!requireThroughout(inner, Cond::always(), Cond::always(),
                           iterations ? std::optional(*iterations + 1)
                                      : std::nullopt))
      return failure();
  for (const Requirement &inner : found.bodyNeeds)
    if (!requireThroughout(inner, runs, found.goesOn, iterations))
      return failure();

  if (found.exits.size() == op->getNumResults())
    for (auto [result, exit] : llvm::zip(op->getResults(), found.exits))
      results.push_back(walker.keep(leave(result, *exit, iterations)));
  if (iterations && failed(walker.unroll(op, loop, bounds, *iterations,
                                         count->getIndex(), results)))
    return failure();
  walker.regionsWalked = op;
  return success();
}

Expr Walker::makeLoopVariable(BlockArgument argument, unsigned element) {
  Expr variable = makeElement(argument, element, sym::Sign::Any);
  loopVariables.insert(variable);
  return variable;
}

LogicalResult Walker::walkLoop(Operation *op, const CountedLoop &loop,
                               Results &results) {
  return LoopWalk(*this, op, {nullptr, loop.body, loop.initial}, &loop)
      .run(results);
}

LogicalResult Walker::walkLoop(Operation *op, const WhileLoop &loop,
                               Results &results) {
  return LoopWalk(*this, op, loop, nullptr).run(results);
}
