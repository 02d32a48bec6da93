//===- Common.h - Syntax that many ops share --------------------*- C++ -*-===//

#ifndef SHAPEWRIGHT_DIALECT_SYNTAX_COMMON_H
#define SHAPEWRIGHT_DIALECT_SYNTAX_COMMON_H

#include "mlir/IR/BuiltinAttributeInterfaces.h"
#include "mlir/IR/OpImplementation.h"

namespace shapewright {

using Operands = llvm::SmallVector<mlir::OpAsmParser::UnresolvedOperand, 4>;

/// Prints an op after its name. Null stands for the generic form.
using OpPrinter =
    llvm::unique_function<void(mlir::Operation *, mlir::OpAsmPrinter &)>;

/// An optional `{...}`, or `attributes {...}` with `keyword`. Refuses an
/// attribute that the op defines if it is of the wrong kind.
mlir::ParseResult parseAttributes(mlir::OpAsmParser &parser,
                                  mlir::OperationState &result,
                                  bool keyword = false);

/// Prints the attributes that the op does not define.
void printDiscardableAttributes(mlir::OpAsmPrinter &printer,
                                mlir::Operation *op);

/// `: (T, U) -> V`, which gives the op its operands and results.
mlir::ParseResult
parseSignature(mlir::OpAsmParser &parser, mlir::OperationState &result,
               llvm::ArrayRef<mlir::OpAsmParser::UnresolvedOperand> operands);
void printSignature(mlir::OpAsmPrinter &printer, mlir::Operation *op);

/// The types of an op with one result: either `(T, U) -> V`, or one type from
/// which `expand` makes those of the operands and then of the result.
mlir::ParseResult
parseShortSignature(mlir::OpAsmParser &parser,
                    llvm::MutableArrayRef<mlir::Type> types,
                    llvm::function_ref<mlir::ParseResult(mlir::Type)> expand);

/// `{...} : T` when operands and result all have that type, and otherwise
/// `{...} : (T, U) -> V`.
mlir::ParseResult parseSameTypeTail(
    mlir::OpAsmParser &parser, mlir::OperationState &result,
    llvm::ArrayRef<mlir::OpAsmParser::UnresolvedOperand> operands);
void printSameTypeSignature(mlir::OpAsmPrinter &printer, mlir::Operation *op);

/// Operands, and then the above.
mlir::ParseResult parseSameTypeOp(mlir::OpAsmParser &parser,
                                  mlir::OperationState &result);
void printSameTypeOp(mlir::OpAsmPrinter &printer, mlir::Operation *op);

/// `custom<SameType>`: the types of the above, for one operand.
mlir::ParseResult parseSameType(mlir::OpAsmParser &parser, mlir::Type &operand,
                                mlir::Type &result);
void printSameType(mlir::OpAsmPrinter &printer, mlir::Operation *op,
                   mlir::Type operand, mlir::Type result);

/// `{...} dense<1> : T`, for a constant whose `value` has the result's type.
mlir::ParseResult parseConstant(mlir::OpAsmParser &parser,
                                mlir::OperationState &result,
                                mlir::ElementsAttr &value);

template <typename ConstantOp>
OpPrinter getConstantPrinter(ConstantOp op) {
  if (op.getValue().getType() != op.getType())
    return nullptr;
  return [](mlir::Operation *constant, mlir::OpAsmPrinter &printer) {
    printDiscardableAttributes(printer, constant);
    printer << ' ' << llvm::cast<ConstantOp>(constant).getValue();
  };
}

} // namespace shapewright

#endif // SHAPEWRIGHT_DIALECT_SYNTAX_COMMON_H
