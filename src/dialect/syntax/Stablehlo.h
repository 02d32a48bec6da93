//===- Stablehlo.h - The hand-written parts of StableHLO's syntax -*- C++
//-*-===//

#ifndef SHAPEWRIGHT_DIALECT_SYNTAX_STABLEHLO_H
#define SHAPEWRIGHT_DIALECT_SYNTAX_STABLEHLO_H

#include "dialect/syntax/Common.h"
#include "shapewright/dialect/Stablehlo.h"

namespace shapewright::stablehlo {

// Directives of the assembly formats.

/// `@name`, held as a string.
mlir::ParseResult parseCallTarget(mlir::OpAsmParser &parser,
                                  mlir::StringAttr &name);
void printCallTarget(mlir::OpAsmPrinter &printer, mlir::Operation *op,
                     mlir::StringAttr name);

/// The result's type alone, if the operands have the type of its parts.
mlir::ParseResult parseComplexTypes(mlir::OpAsmParser &parser, mlir::Type &lhs,
                                    mlir::Type &rhs, mlir::Type &result);
void printComplexTypes(mlir::OpAsmPrinter &printer, mlir::Operation *op,
                       mlir::Type lhs, mlir::Type rhs, mlir::Type result);

/// `%a, %b,`
mlir::ParseResult parseLeadingOperands(
    mlir::OpAsmParser &parser,
    llvm::SmallVectorImpl<mlir::OpAsmParser::UnresolvedOperand> &operands);
void printLeadingOperands(mlir::OpAsmPrinter &printer, mlir::Operation *op,
                          mlir::OperandRange operands);

/// `P, T` if both choices and the result have the type T.
mlir::ParseResult parseSelectTypes(mlir::OpAsmParser &parser, mlir::Type &pred,
                                   mlir::Type &onTrue, mlir::Type &onFalse,
                                   mlir::Type &result);
void printSelectTypes(mlir::OpAsmPrinter &printer, mlir::Operation *op,
                      mlir::Type pred, mlir::Type onTrue, mlir::Type onFalse,
                      mlir::Type result);

// Ops that are printed in the generic form where their own would lose
// something.

bool fitsCustomSyntax(ConvolutionOp op);
bool fitsCustomSyntax(OptimizationBarrierOp op);
bool fitsCustomSyntax(ReduceOp op);
bool fitsCustomSyntax(SliceOp op);
bool fitsCustomSyntax(TupleOp op);
bool fitsCustomSyntax(WhileOp op);

void printCustomSyntax(mlir::OpAsmPrinter &printer, ConvolutionOp op);
void printCustomSyntax(mlir::OpAsmPrinter &printer, OptimizationBarrierOp op);
void printCustomSyntax(mlir::OpAsmPrinter &printer, ReduceOp op);
void printCustomSyntax(mlir::OpAsmPrinter &printer, SliceOp op);
void printCustomSyntax(mlir::OpAsmPrinter &printer, TupleOp op);
void printCustomSyntax(mlir::OpAsmPrinter &printer, WhileOp op);

} // namespace shapewright::stablehlo

#endif // SHAPEWRIGHT_DIALECT_SYNTAX_STABLEHLO_H
