//===- Sdy.h - The directives of sdy's assembly formats ---------*- C++ -*-===//

#ifndef SHAPEWRIGHT_DIALECT_SYNTAX_SDY_H
#define SHAPEWRIGHT_DIALECT_SYNTAX_SDY_H

#include "dialect/syntax/Common.h"
#include "shapewright/dialect/Sdy.h"

namespace shapewright::sdy {

/// `[<@mesh, [{"x"}]>, ...]`
mlir::ParseResult parseShardings(mlir::AsmParser &parser,
                                 TensorShardingPerValueAttr &shardings);
void printShardings(mlir::AsmPrinter &printer, mlir::Operation *op,
                    TensorShardingPerValueAttr shardings);

/// `(%a: A, %b: B) { ... }`
mlir::ParseResult parseBody(mlir::OpAsmParser &parser, mlir::Region &body);
void printBody(mlir::OpAsmPrinter &printer, mlir::Operation *op,
               mlir::Region &body);

} // namespace shapewright::sdy

#endif // SHAPEWRIGHT_DIALECT_SYNTAX_SDY_H
