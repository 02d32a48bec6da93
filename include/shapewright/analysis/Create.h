//===- Create.h - Creating an op without naming its types -------*- C++ -*-===//
//
// The op's rule gives the result types, element types included:
//
//   FailureOr<tosa::ReshapeOp> flat =
//       createInferred<tosa::ReshapeOp>(builder, loc, input, shape);
//   FailureOr<tosa::CastOp> half =
//       createInferredAs<tosa::CastOp>(builder, loc, f16, *flat);
//
// The context must have the rules: see Registration.h.
//
//===----------------------------------------------------------------------===//

#ifndef SHAPEWRIGHT_ANALYSIS_CREATE_H
#define SHAPEWRIGHT_ANALYSIS_CREATE_H

#include "mlir/IR/Builders.h"
#include "mlir/IR/BuiltinTypes.h"

namespace shapewright {

/// Creates the op that `state` describes, whatever result types it lists. The
/// rule sees the types of the operands, and the values of those computed from
/// constants and sizes. `elementType` is for an op whose rule leaves that open,
/// such as a conversion.
///
/// On failure an error has been emitted, and nothing was inserted.
mlir::FailureOr<mlir::Operation *> createInferred(mlir::OpBuilder &builder,
                                                  mlir::OperationState &state,
                                                  mlir::Type elementType = {});

/// `arguments` are those that `Op::create` takes after the result types.
template <typename Op, typename... Arguments>
mlir::FailureOr<Op> createInferredAs(mlir::OpBuilder &builder,
                                     mlir::Location loc, mlir::Type elementType,
                                     Arguments &&...arguments) {
  constexpr size_t count =
      Op::template hasTrait<mlir::OpTrait::OneResult>()           ? 1
      : Op::template hasTrait<mlir::OpTrait::NResults<2>::Impl>() ? 2
                                                                  : 0;
  llvm::SmallVector<mlir::Type, 2> open(count, builder.getNoneType());
  mlir::OperationState state(loc, Op::getOperationName());
  Op::build(builder, state, mlir::TypeRange(open),
            std::forward<Arguments>(arguments)...);
  mlir::FailureOr<mlir::Operation *> op =
      createInferred(builder, state, elementType);
  if (failed(op))
    return mlir::failure();
  return mlir::cast<Op>(*op);
}

template <typename Op, typename... Arguments>
mlir::FailureOr<Op> createInferred(mlir::OpBuilder &builder, mlir::Location loc,
                                   Arguments &&...arguments) {
  return createInferredAs<Op>(builder, loc, mlir::Type(),
                              std::forward<Arguments>(arguments)...);
}

} // namespace shapewright

#endif // SHAPEWRIGHT_ANALYSIS_CREATE_H
