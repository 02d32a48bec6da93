//===- Implied.h - Leaving out conditions that others imply -----*- C++ -*-===//

#ifndef SHAPEWRIGHT_ANALYSIS_IMPLIED_H
#define SHAPEWRIGHT_ANALYSIS_IMPLIED_H

#include "shapewright/analysis/ShapeAnalysis.h"

namespace shapewright {

/// The analysis's requirements for a reader: without those that later ones
/// imply, such as `n >= 1` before `n >= 8`. The same sizes satisfy them, and
/// read in order they still never divide by zero.
std::vector<Requirement>
listEssentialRequirements(const ShapeAnalysis &analysis);

} // namespace shapewright

#endif // SHAPEWRIGHT_ANALYSIS_IMPLIED_H
