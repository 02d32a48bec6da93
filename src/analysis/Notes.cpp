//===- Notes.cpp - Saying where the sizes in an error came from -----------===//

#include "analysis/Walker.h"

using namespace mlir;
using namespace shapewright;
using rules::ShapeRef;
using sym::Expr;

/// Of each kind of note, an error has at most this many.
static constexpr size_t kMaxNotes = 4;

/// The place of the formula in the value's shape or contents.
static std::optional<Reading> find(const Frame &frame, Value value,
                                   Expr formula) {
  const ValueInfo *info = frame.values.lookup(value);
  if (!info)
    return std::nullopt;
  for (auto [formulas, kind] :
       {std::pair(info->shape, Reading::Kind::Axis),
        std::pair(info->contents, Reading::Kind::Element)})
    if (formulas)
      if (const Expr *at = llvm::find(*formulas, formula);
          at != formulas->end())
        return Reading{value, kind, unsigned(at - formulas->begin())};
  return std::nullopt;
}

static std::optional<Reading> findAmong(const Frame &frame, ValueRange values,
                                        Expr formula) {
  for (Value value : values)
    if (std::optional<Reading> reading = find(frame, value, formula))
      return reading;
  return std::nullopt;
}

/// A number does not remember where it came from, so it is found by its value.
/// That may be chance if it stands on two axes, or in an attribute as well.
static bool mayBeChance(const Frame &frame, Operation *op, Expr formula) {
  std::optional<int64_t> number = formula.getConstant();
  if (!number)
    return false;
  llvm::SmallDenseSet<size_t> axes;
  for (Value operand : op->getOperands())
    if (const ValueInfo *info = frame.values.lookup(operand);
        info && info->shape)
      for (auto [axis, size] : llvm::enumerate(*info->shape))
        if (size == formula)
          axes.insert(axis);
  return axes.size() > 1 ||
         llvm::any_of(op->getAttrDictionary(), [&](NamedAttribute attribute) {
           auto list = dyn_cast<DenseI64ArrayAttr>(attribute.getValue());
           return list && llvm::is_contained(list.asArrayRef(), *number);
         });
}

/// Notes cost as much as the program is long, and an error in a scope is most
/// often dropped: it only rules out a branch.
bool Walker::wantsNotes() const {
  constexpr size_t kMaxExplained = 64;
  return !ledger.isInScope() || numRejections <= kMaxExplained;
}

/// Follows the formula back through the ops and calls that only pass it on.
void Walker::noteOrigin(Operation *op, Expr formula) {
  const Frame *within = frame;
  ArrayRef callers(calls);
  std::optional<Reading> origin;
  ValueRange candidates = op->getOperands();
  llvm::SmallDenseSet<Value> seen;
  while (std::optional<Reading> next =
             findAmong(*within, candidates, formula)) {
    origin = next;
    if (!seen.insert(next->value).second)
      break;
    if (Operation *producer = next->value.getDefiningOp()) {
      candidates = producer->getOperands();
      continue;
    }
    if (callers.empty() ||
        next->value.getParentBlock()->getParentOp() != within->function)
      break;
    auto [call, caller] = callers.consume_back();
    unsigned position = cast<BlockArgument>(next->value).getArgNumber();
    within = caller;
    candidates = ValueRange(call->getOperands()).slice(position, 1);
  }

  Diagnostic &error = heldError.value();
  if (origin)
    error.attachNote(origin->value.getLoc())
        << formula.str()
        << (mayBeChance(*frame, op, formula) ? " may come from " : " is ")
        << describe(*origin);
  if (!origin || !formula.getSymbol())
    noteSymbols(sym::getSymbols(formula));
}

void Walker::noteSymbols(ArrayRef<sym::Symbol> mentioned) {
  Diagnostic &error = heldError.value();
  if (!wantsNotes())
    return;
  for (sym::Symbol symbol : mentioned.take_front(kMaxNotes)) {
    SymbolSource source = symbols.getSource(symbol);
    std::string opening = symbol.getName().str() + " is ";
    if ((!source.reading.value && !source.op) ||
        llvm::any_of(error.getNotes(), [&](Diagnostic &note) {
          return StringRef(note.str()).starts_with(opening);
        }))
      continue;
    error.attachNote(source.reading.value ? source.reading.value.getLoc()
                                          : source.op->getLoc())
        << opening + symbols.describeSource(symbol)
        << (loopVariables.contains(symbol) ? ", which changes as the loop runs"
                                           : "");
  }
}

void Walker::noteFacts(sym::Cond cond) {
  Diagnostic &error = heldError.value();
  if (!wantsNotes())
    return;
  SmallVector<Ledger::Reason> reasons = ledger.explain(cond);
  for (const Ledger::Reason &reason : ArrayRef(reasons).take_back(kMaxNotes)) {
    Diagnostic &note = error.attachNote(reason.op->getLoc());
    if (isa<FunctionOpInterface>(reason.op))
      note << reason.cond.str() << " is given for the inputs";
    else
      note << reason.cond.str() << " holds because of this '"
           << reason.op->getName() << "'";
    // The user knows the names of the inputs, but none of the others.
    SmallVector<sym::Symbol, 4> mentioned = sym::getSymbols(reason.cond);
    llvm::erase_if(mentioned, [](Expr symbol) { return isOverInputs(symbol); });
    noteSymbols(mentioned);
  }
}

void Walker::reject(Operation *op, const Twine &message, ShapeRef shown) {
  Diagnostic &error =
      heldError.emplace(op->getLoc(), DiagnosticSeverity::Error);
  if (!isa<FunctionOpInterface>(op))
    error << "'" << op->getName() << "' op ";
  error << message.str();
  ++numRejections;
  if (!wantsNotes())
    return;

  for (Expr formula : shown.take_front(kMaxNotes))
    noteOrigin(op, formula);
  for (auto [call, caller] :
       llvm::reverse(ArrayRef(calls).take_back(kMaxNotes)))
    if (call != op)
      error.attachNote(call->getLoc()) << "reached through this call";
}
