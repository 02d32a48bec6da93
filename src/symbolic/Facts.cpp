//===- Facts.cpp - What is known about symbols ----------------------------===//
//
// The public face of the Reasoner, and explanations.
//
//===----------------------------------------------------------------------===//

#include "shapewright/symbolic/Facts.h"

#include "symbolic/Reasoner.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLExtras.h"

using namespace shapewright::sym;
using namespace shapewright::sym::detail;

struct shapewright::sym::detail::FactsImpl : Reasoner {};

static Reasoner &getReasoner(std::unique_ptr<FactsImpl> &impl) {
  if (!impl)
    impl = std::make_unique_for_overwrite<FactsImpl>();
  return *impl;
}

Facts::Facts(Context &context) : context(context) {}
Facts::~Facts() = default;

llvm::LogicalResult Facts::assume(Cond cond, Origin origin) {
  return llvm::success(isSymbolic(cond) ? getReasoner(impl).assume(cond, origin)
                                        : !cond.isNever());
}

Truth Facts::prove(Cond cond) {
  cond = simplify(cond);
  if (getNode(cond))
    return Truth::Unknown;
  return cond.isAlways() ? Truth::True : Truth::False;
}

Expr Facts::simplify(Expr expr) {
  return expr.isConstant() ? expr : getReasoner(impl).simplify(expr);
}

Cond Facts::simplify(Cond cond) {
  if (!getNode(cond))
    return cond;
  Cond simple = getReasoner(impl).simplify(cond);
  // A fact may have been respelt past what the prover can lead back from.
  if (getNode(simple) && impl->getStore().isLogged(cond))
    return Cond::always();
  return simple;
}

Range Facts::getRange(Expr expr) {
  if (expr.isConstant())
    return {expr.getConstant(), expr.getConstant()};
  Interval interval = getReasoner(impl).getRange(expr);
  Range range;
  if (interval.hasLo())
    range.min = static_cast<int64_t>(interval.lo);
  if (interval.hasHi())
    range.max = static_cast<int64_t>(interval.hi);
  return range;
}

int64_t Facts::getKnownDivisor(Expr expr) {
  if (expr.isConstant() && getOffset(expr) != INT64_MIN)
    return std::max<int64_t>(std::abs(getOffset(expr)), 1);
  return getReasoner(impl).getKnownDivisor(expr);
}

Facts::Mark Facts::mark() { return {impl ? impl->getStore().mark() : 0}; }

void Facts::rollback(Mark mark) {
  if (impl)
    impl->getStore().rollback(mark.position);
}

uint64_t Facts::getNumSteps() const { return impl ? impl->getNumSteps() : 0; }

//===----------------------------------------------------------------------===//
// Explanations
//===----------------------------------------------------------------------===//

using Assumption = FactStore::Assumption;

/// The nearest assumptions that symbols link to the condition, oldest first.
static SmallVector<Assumption> findRelated(ArrayRef<Assumption> log,
                                           Cond cond) {
  constexpr size_t kMaxRelated = 24;
  llvm::DenseSet<const SymbolNode *> reached(llvm::from_range,
                                             getVisibleSymbols(cond));
  SmallVector<size_t> chosen;
  while (true) {
    size_t done = chosen.size();
    for (size_t index = log.size(); index-- > 0 && chosen.size() < kMaxRelated;)
      if (!llvm::is_contained(chosen, index) &&
          llvm::any_of(getVisibleSymbols(log[index].cond),
                       [&](auto *symbol) { return reached.contains(symbol); }))
        chosen.push_back(index);
    if (done == chosen.size())
      break;
    for (size_t index : llvm::drop_begin(chosen, done))
      reached.insert_range(getVisibleSymbols(log[index].cond));
  }
  llvm::sort(chosen);
  return llvm::to_vector(
      llvm::map_range(chosen, [&](size_t index) { return log[index]; }));
}

/// Whether the assumptions alone show that the condition cannot hold.
static bool ruleOut(ArrayRef<Assumption> assumptions, Cond cond) {
  Reasoner reasoner;
  for (Assumption assumption : assumptions)
    reasoner.assume(assumption.cond, assumption.origin);
  return !reasoner.assume(cond, 0);
}

SmallVector<Origin, 4> Facts::explain(Cond cond) {
  if (!impl)
    return {};
  SmallVector<Assumption> related =
      findRelated(impl->getStore().getLog(), cond);
  // For a condition that is decided, keep only what it takes to decide it.
  for (Cond side : {cond, !cond}) {
    if (!ruleOut(related, side))
      continue;
    for (size_t index = related.size(); index-- > 0;) {
      SmallVector<Assumption> fewer = related;
      fewer.erase(fewer.begin() + index);
      if (ruleOut(fewer, side))
        related = std::move(fewer);
    }
    break;
  }
  SmallVector<Origin, 4> origins;
  for (Assumption assumption : related)
    if (!llvm::is_contained(origins, assumption.origin))
      origins.push_back(assumption.origin);
  return origins;
}
