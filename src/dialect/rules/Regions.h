//===- Regions.h - Constraints on regions -----------------------*- C++ -*-===//
//
// A region's signature is what it declares, so these compare declared types.
//
//===----------------------------------------------------------------------===//

#ifndef SHAPEWRIGHT_DIALECT_RULES_REGIONS_H
#define SHAPEWRIGHT_DIALECT_RULES_REGIONS_H

#include "shapewright/interface/RuleContext.h"

namespace shapewright::stablehlo {

/// Whether one value could have both types.
bool areCompatible(mlir::Type lhs, mlir::Type rhs);

/// The lists have one length, and compatible types. An error reads
/// "`what` must be (expected), not (actual)".
bool checkTypes(RuleContext &ctx, mlir::TypeRange actual,
                mlir::TypeRange expected, const llvm::Twine &what);

/// What a region's one block takes and yields.
struct Signature {
  mlir::TypeRange arguments, results;
};
/// Fails, and gives empty lists, unless the region is one terminated block.
Signature getSignature(RuleContext &ctx, mlir::Region &region);

/// The region takes a scalar of each element type, and yields a boolean scalar.
bool checkPredicate(RuleContext &ctx, mlir::Region &region,
                    mlir::TypeRange elementTypes, const llvm::Twine &name);

/// The region combines two elements of each input into one, and may widen them.
/// Gives the element types that it yields, or none once the rule has failed.
///
/// `initialValues`, if any, pair up with the inputs. Compilers let them, and
/// the region, be tensors of a subsequence of `vectorSizes` instead of scalars.
llvm::SmallVector<mlir::Type, 2>
checkReducer(RuleContext &ctx, mlir::Region &region, mlir::ValueRange inputs,
             mlir::ValueRange initialValues = {},
             rules::ShapeRef vectorSizes = {});

} // namespace shapewright::stablehlo

#endif // SHAPEWRIGHT_DIALECT_RULES_REGIONS_H
