//===- Program.h - Reading and printing a user's file -----------*- C++ -*-===//
//
// Functions here return an llvm::Error. A plain one is a wrong call or an
// unreadable file, and carries its message. A `Diagnosed` one has already been
// explained by located diagnostics.
//
//===----------------------------------------------------------------------===//

#ifndef SHAPEWRIGHT_IO_PROGRAM_H
#define SHAPEWRIGHT_IO_PROGRAM_H

#include "shapewright/analysis/ShapeAnalysis.h"
#include "shapewright/interface/ShapeRule.h"

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/OwningOpRef.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/SourceMgr.h"

namespace mlir {
class AsmParserState;
} // namespace mlir

namespace shapewright {

/// An invalid program, or illegal sizes.
class Diagnosed : public llvm::ErrorInfo<Diagnosed> {
public:
  static char ID;
  void log(llvm::raw_ostream &os) const override;
  std::error_code convertToErrorCode() const override;
};

/// Success, or `Diagnosed`.
llvm::Error toError(mlir::LogicalResult result);

/// The bytes of a file, or of standard input for "-".
llvm::Expected<std::unique_ptr<llvm::MemoryBuffer>>
readFile(llvm::StringRef path);

enum class ValueNames : std::uint8_t { Drop, Keep };
enum class Form : std::uint8_t { Custom, Generic };

/// A module, with the context and the text that it came from. Shape rules are
/// left to the analysis, so `verifyStructure` does not run them.
class Program {
public:
  /// Diagnostics are printed to `diagnostics` for as long as this lives.
  explicit Program(llvm::raw_ostream &diagnostics);
  ~Program();

  /// Reads MLIR text or bytecode, without verifying it.
  llvm::Error parse(std::unique_ptr<llvm::MemoryBuffer> bytes,
                    ValueNames names = ValueNames::Drop);
  llvm::Error verifyStructure(StaleTypes staleTypes = StaleTypes::Reject);

  mlir::MLIRContext *getContext() { return &context; }
  mlir::ModuleOp getModule() const { return *module; }
  /// `%size`, `%0#1`: how the text spelt the value, after ValueNames::Keep.
  std::string getValueName(mlir::Value value) const;

  /// Prints the module as text, with locations if the file had them.
  void print(llvm::raw_ostream &os, Form form = Form::Custom) const;

private:
  llvm::Error parseText(mlir::Block &parsed, ValueNames names);
  llvm::Error parseBytecode(mlir::Block &parsed);
  void recordPositions(const mlir::AsmParserState &state);
  void recordNames(const mlir::AsmParserState &state);
  void nameArguments();
  void nameJaxArguments();

  std::shared_ptr<llvm::SourceMgr> sources;
  mlir::MLIRContext context;
  DeferShapeRules deferral;
  mlir::OwningOpRef<mlir::ModuleOp> module;
  llvm::DenseMap<mlir::Value, llvm::StringRef> valueNames;
  bool hasLocations = false;
  /// Whether the file has aliases or resources, which print outside the module.
  bool hasOutliers = true;
};

} // namespace shapewright

#endif // SHAPEWRIGHT_IO_PROGRAM_H
