//===- Specialiser.cpp - One refined copy of a function per use -----------===//

#include "transforms/refine/Specialiser.h"

#include "analysis/Stack.h"
#include "shapewright/dialect/Stablehlo.h"
#include "shapewright/transforms/Refine.h"
#include "transforms/refine/FunctionRefiner.h"
#include "transforms/refine/StoredNames.h"
#include "transforms/rewrite/Functions.h"
#include "transforms/rewrite/SizeValues.h"

#include "mlir/Dialect/Tosa/IR/TosaOps.h"
#include "mlir/IR/IRMapping.h"

using namespace mlir;
using namespace shapewright;
using namespace shapewright::refinement;

void shapewright::refine(ShapeAnalysis &analysis) {
  Specialiser(analysis).run();
}

Specialiser::Specialiser(ShapeAnalysis &analysis)
    : analysis(analysis), module(analysis.getEntry()->getParentOp()),
      symbolTable(module), remarks(analysis),
      asserts(
          llvm::any_of(llvm::concat<const Requirement>(
                           analysis.getRequirements(), analysis.getChecks()),
                       [](const Requirement &requirement) {
                         return rewrite::isAssertion(requirement.op);
                       })) {}

/// Calls `use` for each function that an op in `holder` refers to.
static void forEachUse(Operation *holder, SymbolTable &symbolTable,
                       function_ref<void(Operation *, Operation *)> use) {
  holder->walk([&](Operation *op) {
    // Looking through attributes is slow, and most ops are known to name none.
    if (op->hasTrait<ShapeRuleOpInterface::Trait>() &&
        !isa<stablehlo::CompositeOp, stablehlo::CustomCallOp>(op))
      return;
    if (isa_and_present<tosa::TosaDialect>(op->getDialect()) &&
        op->getRawDictionaryAttrs().empty())
      return;
    op->getAttrDictionary().walk([&](SymbolRefAttr name) {
      if (Operation *target = symbolTable.lookup(name.getRootReference()))
        use(op, target);
    });
  });
}

void Specialiser::findUses() {
  DenseMap<Operation *, SmallVector<const Frame *, 1>> frames;
  for (const Frame *frame : analysis.getFrames())
    frames[frame->function].push_back(frame);

  DenseMap<Operation *, SmallVector<Operation *>> targets;
  for (Operation &holder : module->getRegion(0).getOps()) {
    auto walks = frames.find(&holder);
    if (walks == frames.end() ||
        (&holder != analysis.getEntry() &&
         !cast<FunctionOpInterface>(holder).isPrivate()))
      kept.insert(&holder);
    forEachUse(&holder, symbolTable, [&](Operation *user, Operation *target) {
      ++numUses[target];
      targets[&holder].push_back(target);
      if (walks != frames.end() &&
          llvm::any_of(walks->second, [&](const Frame *frame) {
            const Frame *callee = frame->callees.lookup(user);
            return !callee || callee->function != target;
          }))
        kept.insert(target);
      // The walk gets past a call without entering it only in a recursion.
      if (walks != frames.end() && frames.contains(target) &&
          user->getNumResults() > 0 &&
          llvm::any_of(walks->second, [&](const Frame *frame) {
            return frame->values.contains(user->getResult(0)) &&
                   !frame->callees.contains(user);
          }))
        recursive.insert(target);
    });
  }
  for (size_t index = 0; index < kept.size(); ++index)
    kept.insert_range(targets.lookup(kept[index]));
}

/// Other callers of the entry know nothing of the user's sizes.
static void copyForOtherCallers(FunctionOpInterface entry,
                                SymbolTable &symbolTable) {
  auto copy = cast<FunctionOpInterface>(entry->clone());
  copy.setPrivate();
  StringAttr name = symbolTable.insert(copy, std::next(entry->getIterator()));
  (void)SymbolTable::replaceAllSymbolUses(entry, name, symbolTable.getOp());
}

void Specialiser::run() {
  FunctionOpInterface entry = analysis.getEntry();
  findUses();
  if (kept.contains(entry))
    copyForOtherCallers(entry, symbolTable);
  updateStoredNames(analysis);

  SmallVector<Type> types;
  llvm::BitVector settled;
  for (BlockArgument argument : entry.getArguments()) {
    const ValueInfo &info = *analysis.lookup(argument);
    types.push_back(analysis.getRefinedType(argument.getType(), info));
    settled.push_back(info.provenance == Provenance::Sizes);
  }
  CallSite site{analysis.getFrames().front(),
                TupleType::get(entry.getContext(), types), settled,
                /*keepsOperands=*/true};
  Variant &variant = variants.emplace_back(Variant{entry});
  FunctionRefiner(*this, *site.frame, variant, /*isOnlyCopy=*/true).run(site);
  eraseUnused(variant);
  remarks.emit();
}

const Variant &Specialiser::specialise(const CallSite &site, bool isOnlyCopy) {
  std::tuple<const Frame *, Type, llvm::BitVector, char> key(
      site.frame, site.types, site.settled, site.keepsOperands);
  if (const Variant *known = bySite.lookup(key))
    return *known;

  FunctionOpInterface original = site.frame->function;
  Variant &variant = variants.emplace_back(Variant{original});
  withAmpleStack([&] {
    if (isOnlyCopy && numUses.lookup(original) == 1 && !kept.contains(original))
      FunctionRefiner(*this, *site.frame, variant, isOnlyCopy).run(site);
    else
      refineClone(site, variant);
  });
  return *(bySite[key] = &variant);
}

void Specialiser::refineClone(const CallSite &site, Variant &variant) {
  FunctionOpInterface original = variant.function;
  IRMapping mapping;
  variant.function = cast<FunctionOpInterface>(original->clone(mapping));

  Frame frame;
  frame.values.reserve(site.frame->values.size());
  for (auto [value, info] : site.frame->values)
    frame.values[mapping.lookup(value)] = info;
  for (auto [call, callee] : site.frame->callees)
    frame.callees[mapping.lookup(call)] = callee;
  FunctionRefiner(*this, frame, variant, /*isOnlyCopy=*/false).run(site);
  mergeOrInsert(original, variant);
}

static bool areAlike(FunctionOpInterface lhs, FunctionOpInterface rhs) {
  return lhs.getFunctionType() == rhs.getFunctionType() &&
         OperationEquivalence::isRegionEquivalentTo(
             &lhs.getFunctionBody(), &rhs.getFunctionBody(),
             OperationEquivalence::IgnoreLocations);
}

void Specialiser::mergeOrInsert(FunctionOpInterface original,
                                Variant &variant) {
  auto mergeInto = [&](FunctionOpInterface twin) {
    variant.function->erase();
    variant.function = twin;
  };
  if (kept.contains(original) && areAlike(variant.function, original))
    return mergeInto(original);
  SmallVector<const Variant *, 1> &twins =
      byBody[{original, rewrite::hashBody(variant.function)}];
  for (const Variant *twin : twins)
    if (twin->dropped == variant.dropped &&
        areAlike(twin->function, variant.function))
      return mergeInto(twin->function);
  twins.push_back(&variant);

  variant.function.setPrivate();
  if (retired.contains(original)) {
    symbolTable.insert(variant.function);
    return;
  }
  Block::iterator after = std::next(original->getIterator());
  if (!kept.contains(original)) {
    symbolTable.remove(original);
    original->remove();
    retired.try_emplace(original, original.getOperation());
  }
  symbolTable.insert(variant.function, after);
}

void Specialiser::eraseUnused(const Variant &entry) {
  llvm::SetVector<const Variant *> called;
  called.insert(&entry);
  DenseSet<Operation *> needed(kept.begin(), kept.end());
  for (size_t index = 0; index < called.size(); ++index) {
    needed.insert(called[index]->function);
    called.insert_range(called[index]->callees);
  }
  for (const Variant &variant : variants)
    if (needed.insert(variant.function).second)
      symbolTable.erase(variant.function);

  eraseOrphans();
}

/// Erases the private functions whose last use has gone with a branch that does
/// not run, or with a custom call that has become an op.
void Specialiser::eraseOrphans() {
  DenseSet<Operation *> orphans;
  llvm::SetVector<Operation *> live;
  for (Operation &op : module->getRegion(0).getOps()) {
    auto function = dyn_cast<FunctionOpInterface>(op);
    if (function && function.isPrivate() && function != analysis.getEntry() &&
        kept.contains(&op) && numUses.contains(&op))
      orphans.insert(&op);
    else
      live.insert(&op);
  }
  for (size_t index = 0; index < live.size() && !orphans.empty(); ++index)
    forEachUse(live[index], symbolTable, [&](Operation *, Operation *target) {
      if (orphans.erase(target))
        live.insert(target);
    });
  for (Operation *function : orphans)
    symbolTable.erase(function);
}
