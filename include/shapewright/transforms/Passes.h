//===- Passes.h - Shapewright's commands as passes --------------*- C++ -*-===//
//
// `createReifyPass()`, `createRefinePass({.shape = "0=4,8"})` and so on: one
// for each definition in Passes.td. A pass brings the rules that it needs with
// it.
//
//===----------------------------------------------------------------------===//

#ifndef SHAPEWRIGHT_TRANSFORMS_PASSES_H
#define SHAPEWRIGHT_TRANSFORMS_PASSES_H

#include "mlir/Pass/Pass.h"

namespace shapewright {

#define GEN_PASS_DECL
#include "shapewright/transforms/Passes.h.inc"

#define GEN_PASS_REGISTRATION
#include "shapewright/transforms/Passes.h.inc"

} // namespace shapewright

#endif // SHAPEWRIGHT_TRANSFORMS_PASSES_H
