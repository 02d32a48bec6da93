//===- Fields.h - Lists and records of integers -----------------*- C++ -*-===//

#ifndef SHAPEWRIGHT_DIALECT_SYNTAX_FIELDS_H
#define SHAPEWRIGHT_DIALECT_SYNTAX_FIELDS_H

#include "mlir/IR/OpImplementation.h"

namespace shapewright {

/// `[1, 2]`
mlir::ParseResult parseIntegers(mlir::AsmParser &parser,
                                llvm::SmallVectorImpl<int64_t> &values);
void printIntegers(mlir::AsmPrinter &printer, llvm::ArrayRef<int64_t> values);

/// `?, 8`, where `?` is `ShapedType::kDynamic`.
mlir::ParseResult parseBounds(mlir::AsmParser &parser,
                              mlir::AsmParser::Delimiter delimiter,
                              llvm::SmallVectorImpl<int64_t> &bounds);
void printBounds(mlir::AsmPrinter &printer, llvm::ArrayRef<int64_t> bounds);

/// `name = value, ...` and the closing `>` or `}`. Each of `names` may come
/// once, in any order, and a comma may follow the last. `parseValue` gets the
/// position of the name.
mlir::ParseResult
parseFields(mlir::AsmParser &parser, llvm::ArrayRef<llvm::StringLiteral> names,
            llvm::function_ref<mlir::ParseResult(size_t)> parseValue,
            mlir::AsmParser::Delimiter delimiter =
                mlir::AsmParser::Delimiter::LessGreater);

/// The syntax of an attribute whose fields are integers and lists of them. A
/// field that is left out is 0 or empty.
struct Record {
  using List = llvm::SmallVector<int64_t, 4>;

  llvm::ArrayRef<llvm::StringLiteral> names;
  /// The positions of the fields that are one integer.
  llvm::ArrayRef<size_t> scalars = {};
  /// Whether to print the fields that could be left out.
  bool printsAll = false;

  /// Parses what follows `<`. A scalar comes back as a list of one.
  mlir::FailureOr<llvm::SmallVector<List, 6>>
  parseBody(mlir::AsmParser &parser) const;
  mlir::FailureOr<llvm::SmallVector<List, 6>>
  parse(mlir::AsmParser &parser) const;
  void print(mlir::AsmPrinter &printer,
             llvm::ArrayRef<llvm::ArrayRef<int64_t>> values,
             llvm::StringRef opening = "<") const;
};

} // namespace shapewright

#endif // SHAPEWRIGHT_DIALECT_SYNTAX_FIELDS_H
