//===- Chlo.h - The CHLO dialect --------------------------------*- C++ -*-===//

#ifndef SHAPEWRIGHT_DIALECT_CHLO_H
#define SHAPEWRIGHT_DIALECT_CHLO_H

#include "shapewright/dialect/StablehloAttrs.h"

namespace shapewright::chlo {

/// Marks an op that broadcasts its operands against each other, and then works
/// on each element alone.
template <typename ConcreteOp>
class Broadcasting : public mlir::OpTrait::TraitBase<ConcreteOp, Broadcasting> {
};

} // namespace shapewright::chlo

#include "shapewright/dialect/ChloDialect.h.inc"

#define GET_ATTRDEF_CLASSES
#include "shapewright/dialect/ChloAttrs.h.inc"
#define GET_OP_CLASSES
#include "shapewright/dialect/ChloOps.h.inc"

#endif // SHAPEWRIGHT_DIALECT_CHLO_H
