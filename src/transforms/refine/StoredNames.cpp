//===- StoredNames.cpp - Keeping our attributes true ----------------------===//

#include "transforms/refine/StoredNames.h"

#include "mlir/IR/Builders.h"

using namespace mlir;
using namespace shapewright;
using sym::Expr;

void refinement::updateStoredNames(const ShapeAnalysis &analysis) {
  FunctionOpInterface entry = analysis.getEntry();
  if (llvm::none_of(llvm::seq(entry.getNumArguments()), [&](unsigned index) {
        return entry.getArgAttr(index, kShapeAttr) != nullptr;
      }))
    return;

  Builder builder(entry.getContext());
  auto fixed = [&](sym::Symbol symbol) {
    Expr value = analysis.getFacts().simplify(symbol);
    return value.isConstant() ? std::optional(value) : std::nullopt;
  };
  for (auto [index, argument] : llvm::enumerate(entry.getArguments())) {
    std::optional<rules::ShapeRef> shape = analysis.lookup(argument)->shape;
    SmallVector<std::string> sizes;
    bool isDynamic = false;
    for (Expr size : shape.value_or(rules::ShapeRef())) {
      size = substitute(size, fixed);
      isDynamic |= !size.isConstant();
      sizes.push_back(size.str());
    }
    if (isDynamic)
      entry.setArgAttr(index, kShapeAttr,
                       builder.getStringAttr(llvm::join(sizes, ", ")));
    else
      entry.removeArgAttr(index, kShapeAttr);
  }

  SmallVector<Attribute> conditions;
  for (const Requirement &requirement : analysis.getRequirements()) {
    sym::Cond left = substitute(requirement.condition, fixed);
    if (requirement.op == entry && !left.isAlways())
      conditions.push_back(builder.getStringAttr(left.str()));
  }
  if (conditions.empty())
    entry->removeAttr(kRequiresAttr);
  else
    entry->setAttr(kRequiresAttr, builder.getArrayAttr(conditions));
}
