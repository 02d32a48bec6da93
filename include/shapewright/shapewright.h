//===- shapewright.h - Build, export and run tensor programs ----*- C++ -*-===//
//
// The whole graph DSL. Needs nothing from MLIR or LLVM. See docs/graph.md.
//
//===----------------------------------------------------------------------===//

#ifndef SHAPEWRIGHT_SHAPEWRIGHT_H
#define SHAPEWRIGHT_SHAPEWRIGHT_H

#include "shapewright/graph/Control.h"
#include "shapewright/graph/Elementwise.h"
#include "shapewright/graph/Graph.h"
#include "shapewright/graph/Indexing.h"
#include "shapewright/graph/Layers.h"
#include "shapewright/graph/Layout.h"
#include "shapewright/graph/Products.h"
#include "shapewright/graph/Reductions.h"
#include "shapewright/runtime/Weights.h"

#endif // SHAPEWRIGHT_SHAPEWRIGHT_H
