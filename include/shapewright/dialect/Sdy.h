//===- Sdy.h - The sdy dialect ----------------------------------*- C++ -*-===//

#ifndef SHAPEWRIGHT_DIALECT_SDY_H
#define SHAPEWRIGHT_DIALECT_SDY_H

#include "shapewright/dialect/Base.h"

namespace shapewright::sdy {

/// Marks an op whose result is its operand, seen as one whole tensor.
template <typename ConcreteOp>
class Identity : public mlir::OpTrait::TraitBase<ConcreteOp, Identity> {};

} // namespace shapewright::sdy

#include "shapewright/dialect/SdyDialect.h.inc"
#include "shapewright/dialect/SdyEnums.h.inc"

#define GET_ATTRDEF_CLASSES
#include "shapewright/dialect/SdyAttrs.h.inc"
#define GET_OP_CLASSES
#include "shapewright/dialect/SdyOps.h.inc"

#endif // SHAPEWRIGHT_DIALECT_SDY_H
