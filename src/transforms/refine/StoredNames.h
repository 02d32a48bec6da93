//===- StoredNames.h - Keeping our attributes true --------------*- C++ -*-===//

#ifndef SHAPEWRIGHT_TRANSFORMS_REFINE_STOREDNAMES_H
#define SHAPEWRIGHT_TRANSFORMS_REFINE_STOREDNAMES_H

#include "shapewright/analysis/ShapeAnalysis.h"

namespace shapewright::refinement {

/// If the entry stores the names of its sizes and conditions on them, writes
/// into those the sizes that are now fixed.
void updateStoredNames(const ShapeAnalysis &analysis);

} // namespace shapewright::refinement

#endif // SHAPEWRIGHT_TRANSFORMS_REFINE_STOREDNAMES_H
