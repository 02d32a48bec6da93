//===- Common.h - What the rules of several dialects share ------*- C++ -*-===//
//
// A function named `infer...` that takes an op and a context is a whole rule.
//
//===----------------------------------------------------------------------===//

#ifndef SHAPEWRIGHT_ANALYSIS_MODELS_COMMON_H
#define SHAPEWRIGHT_ANALYSIS_MODELS_COMMON_H

#include "dialect/rules/Operands.h"
#include "shapewright/interface/RuleContext.h"

#include "mlir/IR/BuiltinTypeInterfaces.h"

namespace shapewright::models {

using MaybeExpr = std::optional<sym::Expr>;
using stablehlo::readElements;

//===----------------------------------------------------------------------===//
// Ranks and shapes
//===----------------------------------------------------------------------===//

/// The declared type of a result, if it is shaped and has a rank.
mlir::ShapedType getRankedResult(RuleContext &ctx, unsigned result = 0);

/// Gives all values one rank: that of the first that has one, or else the
/// declared rank of result 0. False if there is none, or the rule has failed.
bool requireOneRank(RuleContext &ctx, mlir::ValueRange values);

/// `requireOneRank`, and one shape, which is returned.
std::optional<rules::Shape> requireOneShape(RuleContext &ctx,
                                            mlir::ValueRange values,
                                            const llvm::Twine &what);

/// The shaped operands have one shape, and every result has it too. Returns
/// that shape, which is empty if all operands are scalars.
std::optional<rules::Shape> requireElementwise(RuleContext &ctx);
void inferElementwise(mlir::Operation *op, RuleContext &ctx);

/// Result `i` has the shape of operand `i`, but not its contents.
void inferSameShapes(mlir::Operation *op, RuleContext &ctx);
/// The result is the first operand, whose type may say more or less.
void inferCast(mlir::Operation *op, RuleContext &ctx);
/// The results are as declared, and the op requires nothing.
void inferDeclared(mlir::Operation *op, RuleContext &ctx);
/// The results are as declared, and nobody knows what the op requires.
void inferUnknown(mlir::Operation *op, RuleContext &ctx);
/// The op's one region runs once, and yields the results.
void inferRunOnce(mlir::Operation *op, RuleContext &ctx);

/// The declared shape of result 0, which must have a rank, with a size that
/// depends on data for each `?`.
rules::Shape makeDataShape(RuleContext &ctx, mlir::ShapedType declared);

//===----------------------------------------------------------------------===//
// Integers
//===----------------------------------------------------------------------===//

rules::Shape readSizes(RuleContext &ctx, mlir::ValueRange values);
/// MLIR's mixed list: each `kDynamic` stands for the next of the values.
rules::Shape readSizes(RuleContext &ctx, llvm::ArrayRef<int64_t> constants,
                       mlir::ValueRange values);
/// When a boolean, or a tensor of one, is true.
sym::Cond readCondition(RuleContext &ctx, mlir::Value flag);

/// Makes result 0 a scalar, with this value if there is one.
void setScalar(RuleContext &ctx, MaybeExpr value);
/// Makes result 0 a vector of indices that holds these sizes.
void setVector(RuleContext &ctx, rules::ShapeRef sizes);

/// The entry at an index that is known to be in the list.
MaybeExpr pick(RuleContext &ctx, rules::ShapeRef list, sym::Expr index);

/// Gives result 0, which has this shape, the contents that `compute` makes from
/// one element of each operand. Operands broadcast.
void mapElements(RuleContext &ctx, mlir::ValueRange operands,
                 rules::ShapeRef shape,
                 llvm::function_ref<MaybeExpr(rules::ShapeRef)> compute);

/// `ctx.evaluateRegion`, but nothing if the yields rest on unknowns of this one
/// run, which cannot be read from outside the region.
llvm::SmallVector<ValueInfo, 2>
evaluateClosed(RuleContext &ctx, mlir::Region &region,
               llvm::ArrayRef<ValueInfo> arguments);

/// Gives result 0 this shape, and the elements of `source` in their order.
void setReshaped(RuleContext &ctx, mlir::Value source, rules::ShapeRef shape,
                 mlir::Type elementType);
/// Makes result 0 the ranked `operands` joined along `axis`.
void setConcatenated(RuleContext &ctx, mlir::ValueRange operands, int64_t axis,
                     mlir::Type elementType);

} // namespace shapewright::models

#endif // SHAPEWRIGHT_ANALYSIS_MODELS_COMMON_H
