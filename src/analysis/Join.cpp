//===- Join.cpp - One description of values from several paths ------------===//

#include "analysis/Join.h"

#include "analysis/Symbols.h"

using namespace mlir;
using namespace shapewright;
using rules::Shape;
using rules::ShapeRef;
using sym::Expr;

/// One formula for whichever arm is taken, given one for each.
std::optional<Expr> Join::choose(ShapeRef formulas) {
  Expr chosen = formulas.back();
  for (auto [outcome, formula] : llvm::reverse(llvm::zip(outcomes, formulas))) {
    if (!isOlderThan(formula, firstInner))
      return std::nullopt;
    if (host.getFacts().provesEqual(formula, chosen))
      continue;
    if (!isOverInputs(outcome.taken))
      return std::nullopt;
    chosen = select(outcome.taken, formula, chosen);
  }
  return chosen;
}

Expr Join::boundAmong(Expr size, ShapeRef sizes) {
  Expr least = sizes.front(), most = sizes.front();
  for (Expr candidate : sizes) {
    least = min(least, candidate);
    most = max(most, candidate);
  }
  if (isOlderThan(least, firstInner) && isOlderThan(most, firstInner))
    (void)host.getFacts().assume(ge(size, least) && le(size, most));
  return size;
}

ValueInfo Join::join(unsigned position, function_ref<Expr(unsigned)> makeSize) {
  SmallVector<const ValueInfo *> infos;
  for (const Outcome &outcome : outcomes)
    infos.push_back(outcome.yields[position]);
  // The arms' shapes or contents side by side, if all have equally many.
  auto columns = [&](std::optional<ShapeRef> ValueInfo::*part)
      -> std::optional<SmallVector<Shape>> {
    SmallVector<Shape> table((infos[0]->*part).value_or(ShapeRef()).size());
    for (const ValueInfo *info : infos) {
      if (!(info->*part) || (info->*part)->size() != table.size())
        return std::nullopt;
      for (auto [column, formula] : llvm::zip(table, *(info->*part)))
        column.push_back(formula);
    }
    return table;
  };

  std::optional<SmallVector<Shape>> axes = columns(&ValueInfo::shape);
  if (!axes)
    return {};
  Shape shape;
  for (auto [axis, sizes] : llvm::enumerate(*axes)) {
    std::optional<Expr> size = choose(sizes);
    shape.push_back(size ? *size : boundAmong(makeSize(axis), sizes));
  }
  ValueInfo joined{.shape = host.keepSimplified(shape),
                   .elementType = infos[0]->elementType};

  std::optional<SmallVector<Shape>> elements = columns(&ValueInfo::contents);
  if (!elements)
    return joined;
  Shape contents;
  for (const Shape &candidates : *elements) {
    std::optional<Expr> element = choose(candidates);
    if (!element)
      return joined;
    contents.push_back(*element);
  }
  joined.contents = host.keepSimplified(contents);
  joined.provenance = conditions;
  for (const ValueInfo *info : infos)
    joined.provenance = std::max(joined.provenance, info->provenance);
  return joined;
}

ValueInfo Join::join(unsigned position, Value value) {
  return join(position, [&](unsigned axis) {
    return host.makeSize(value, axis, sym::SymbolKind::Data);
  });
}
