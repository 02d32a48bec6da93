//===- Remarks.cpp - What refinement tells the user -----------------------===//

#include "transforms/refine/Remarks.h"

#include "shapewright/symbolic/Dependence.h"

#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace shapewright;
using namespace shapewright::refinement;

static constexpr size_t kMaxCauses = 10;

void refinement::remarkRepair(Location location, const Twine &what,
                              Type declared, Type repaired) {
  emitRemark(location) << "repaired " << what << " from " << declared << " to "
                       << repaired;
}

Remarks::Remarks(const ShapeAnalysis &analysis) : analysis(analysis) {
  sym::Context &context = analysis.getFacts().getContext();
  for (unsigned index = 0; index < context.getNumSymbols(); ++index) {
    sym::Symbol symbol = context.getSymbol(index);
    SymbolSource source = analysis.getSource(symbol);
    bool isInput = symbol.getKind() == sym::SymbolKind::Input;
    if (!source.op && !isInput)
      continue;
    std::string name = symbol.getName().str();
    std::string reason = "sizes that depend on " + name + " (" +
                         analysis.describeSource(symbol) + ") stay dynamic: ";
    if (isInput)
      reason += "fix it with --dim " + name + "=N";
    else if (symbol.getKind() == sym::SymbolKind::Data)
      reason += "it is known only when the program runs";
    else
      reason += "no rule gives it";
    causes.try_emplace(index,
                       source.reading.value ? source.reading.value.getLoc()
                       : source.op          ? source.op->getLoc()
                                            : analysis.getEntry().getLoc(),
                       std::move(reason));
  }
}

static std::string describe(Value value) {
  if (auto argument = dyn_cast<BlockArgument>(value))
    return "argument " + std::to_string(argument.getArgNumber());
  return "the result of '" +
         value.getDefiningOp()->getName().getStringRef().str() + "'";
}

void Remarks::noteType(Value value, Type type, const ValueInfo &info) {
  Type declared = value.getType();
  if (type != declared && !isa<TupleType>(type) &&
      (getElementTypeOrSelf(type) != getElementTypeOrSelf(declared) ||
       failed(verifyCompatibleShape(type, declared))))
    remarkRepair(value.getLoc(), describe(value), declared, type);

  auto shaped = dyn_cast<ShapedType>(type);
  if (!shaped || shaped.hasStaticShape())
    return;
  bool isKnown = info.shape.has_value();
  for (sym::Expr size : info.shape.value_or(rules::ShapeRef())) {
    size = analysis.getFacts().simplify(size);
    if (!size.isConstant()) {
      unknownSizes.insert(size);
      isKnown = false;
    }
  }
  if (held || (!isKnown && info.shape))
    return;
  held = {value.getLoc(),
          describe(value) + " stays dynamic: " +
              (isKnown ? "its size is known, but its type cannot say so here"
                       : "its rank is not known")};
}

void Remarks::noteUnreached(Operation *op) {
  auto isDynamic = [](Type type) {
    auto shaped = dyn_cast<ShapedType>(type);
    return shaped && !shaped.hasStaticShape();
  };
  for (Operation *next = op; next; next = next->getNextNode())
    if (llvm::any_of(next->getOperandTypes(), isDynamic) ||
        llvm::any_of(next->getResultTypes(), isDynamic)) {
      unreached.insert(op->getLoc());
      return;
    }
}

void Remarks::emit() {
  std::map<unsigned, const Cause *> found;
  sym::SymbolSet mentioned;
  for (sym::Expr size : unknownSizes)
    for (sym::Symbol symbol : mentioned.add(size))
      if (auto cause = causes.find(symbol.getIndex()); cause != causes.end())
        found.emplace(cause->first, &cause->second);

  size_t numShown = 0;
  for (const Cause *cause : llvm::make_second_range(found)) {
    if (numShown++ == kMaxCauses) {
      emitRemark(cause->location)
          << found.size() - kMaxCauses
          << " more sizes are unknown; `shapewright infer --all` lists them";
      break;
    }
    emitRemark(cause->location, cause->reason);
  }
  if (held)
    emitRemark(held->location, held->reason);
  for (Location location : unreached.getArrayRef().take_front(kMaxCauses))
    emitRemark(location, "sizes stay dynamic from here to the end of the "
                         "block: no legal input runs this code");
}
