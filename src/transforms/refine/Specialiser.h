//===- Specialiser.h - One refined copy of a function per use ---*- C++ -*-===//
//
// A function with one caller is refined in place. Any other is cloned for each
// set of arguments that it is called with, and clones that turn out alike are
// merged again.
//
//===----------------------------------------------------------------------===//

#ifndef SHAPEWRIGHT_TRANSFORMS_REFINE_SPECIALISER_H
#define SHAPEWRIGHT_TRANSFORMS_REFINE_SPECIALISER_H

#include "transforms/refine/Remarks.h"

#include "mlir/IR/SymbolTable.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/SetVector.h"

#include <deque>

namespace shapewright::refinement {

/// What a call tells its callee.
struct CallSite {
  const Frame *frame;
  /// The types of the arguments.
  mlir::TupleType types;
  /// The arguments that static sizes and constants alone have settled.
  llvm::BitVector settled;
  /// A composite's operands mean something to those who know its name.
  bool keepsOperands;
};

/// A refined function.
struct Variant {
  mlir::FunctionOpInterface function;
  /// Of the original's arguments, the settled sizes that are gone.
  llvm::BitVector dropped;
  llvm::BitVector settledResults;
  bool hasEffects = false;
  llvm::SmallVector<const Variant *> callees;
};

class Specialiser {
public:
  explicit Specialiser(ShapeAnalysis &analysis);

  void run();

  /// `isOnlyCopy` says whether the caller is being refined in place.
  const Variant &specialise(const CallSite &site, bool isOnlyCopy);

  /// Specialising such a function would unroll it once more on each run.
  bool isRecursive(mlir::Operation *function) const {
    return recursive.contains(function);
  }

  ShapeAnalysis &getAnalysis() { return analysis; }
  /// Whether the program tests a condition that is not proved.
  bool hasAssertions() const { return asserts; }
  Remarks &getRemarks() { return remarks; }
  mlir::SymbolTable &getSymbolTable() { return symbolTable; }

private:
  void findUses();
  void refineClone(const CallSite &site, Variant &variant);
  void mergeOrInsert(mlir::FunctionOpInterface original, Variant &variant);
  void eraseUnused(const Variant &entry);
  void eraseOrphans();

  ShapeAnalysis &analysis;
  mlir::Operation *module;
  mlir::SymbolTable symbolTable;
  Remarks remarks;
  bool asserts;

  llvm::DenseMap<mlir::Operation *, unsigned> numUses;
  /// The functions that something still needs as they are.
  llvm::SetVector<mlir::Operation *> kept;
  llvm::DenseSet<mlir::Operation *> recursive;
  /// The originals that a clone has taken the place of.
  llvm::DenseMap<mlir::Operation *, mlir::OwningOpRef<mlir::Operation *>>
      retired;

  std::deque<Variant> variants;
  llvm::DenseMap<std::tuple<const Frame *, mlir::Type, llvm::BitVector, char>,
                 const Variant *>
      bySite;
  /// The clones of a function that have the same hash.
  llvm::DenseMap<std::pair<mlir::Operation *, unsigned>,
                 llvm::SmallVector<const Variant *, 1>>
      byBody;
};

} // namespace shapewright::refinement

#endif // SHAPEWRIGHT_TRANSFORMS_REFINE_SPECIALISER_H
