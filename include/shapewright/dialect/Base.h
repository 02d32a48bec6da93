//===- Base.h - What the three dialects share -------------------*- C++ -*-===//

#ifndef SHAPEWRIGHT_DIALECT_BASE_H
#define SHAPEWRIGHT_DIALECT_BASE_H

#include "shapewright/interface/ShapeRule.h"

#include "mlir/Bytecode/BytecodeOpInterface.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/BuiltinAttributes.h"
#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/Dialect.h"
#include "mlir/IR/OpDefinition.h"
#include "mlir/IR/OpImplementation.h"
#include "mlir/IR/SymbolTable.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"

namespace shapewright::stablehlo {

/// Marks a StableHLO or CHLO op whose operands and one result all have the same
/// shape, and which computes each element from those at the same place.
template <typename ConcreteOp>
class Elementwise : public mlir::OpTrait::TraitBase<ConcreteOp, Elementwise> {};

/// The kinds of type that the specification tells apart, as a bit set.
struct TypeKind {
  enum : unsigned {
    // Ranked tensors, by their elements.
    Bool = 1 << 0,
    Signed = 1 << 1,
    Unsigned = 1 << 2,
    /// f32 and f64.
    ComplexPart = 1 << 3,
    NarrowFloat = 1 << 4,
    Complex = 1 << 5,
    PerTensor = 1 << 6,
    PerAxis = 1 << 7,
    Index = 1 << 8,

    /// Unranked tensors of the other kinds in the set.
    Unranked = 1 << 9,
    /// Tuples of the kinds in the set.
    Tuple = 1 << 10,
    Token = 1 << 11,
    Future = 1 << 12,
    Buffer = 1 << 13,

    Integer = Signed | Unsigned,
    Float = ComplexPart | NarrowFloat,
    Plain = Bool | Integer | Float | Complex,
    Quantized = PerTensor | PerAxis,
  };
};

/// Whether `type` is well formed and of one of the `TypeKind`s in `kinds`.
bool isOfKind(mlir::Type type, unsigned kinds);

/// Whether the region is one block that ends in `stablehlo.return`.
bool isReturningBlock(mlir::Region &region);

} // namespace shapewright::stablehlo

#endif // SHAPEWRIGHT_DIALECT_BASE_H
