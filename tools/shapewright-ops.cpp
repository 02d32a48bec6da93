//===- shapewright-ops.cpp - Writes docs/ops.md ---------------------------===//
//
// Lists each op that has a shape rule, and asks the program itself what it does
// with the op. The one argument is a module that applies ops to known integers.
//
//===----------------------------------------------------------------------===//

#include "shapewright/analysis/Registration.h"
#include "shapewright/analysis/ShapeAnalysis.h"
#include "shapewright/interface/ShapeRule.h"
#include "shapewright/rules/Elements.h"
#include "shapewright/transforms/LowerForIree.h"

#include "mlir/IR/Diagnostics.h"
#include "mlir/Parser/Parser.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/WithColor.h"

#include <map>

using namespace mlir;
using namespace shapewright;

static constexpr StringLiteral kIntroduction = R"(# Ops

Each op here has a shape rule. StableHLO, CHLO and `sdy` ops are also verified by it. Any other op
keeps its declared types, with an unknown size for each `?`. `make docs` writes this page.

| Column | Meaning |
|---|---|
| Syntax | `custom` if the op has a short form. The generic form is always read |
| Contents | `followed` if small integer results get formulas, so that they can serve as sizes. Measured on [a sample](../tests/lit/docs/Inputs/contents.mlir) |
| `lower` | what `lower --target iree` does with the op |
)";

/// The ops of the sample that give a result whose elements the analysis knows.
static FailureOr<DenseSet<OperationName>> findFollowedOps(MLIRContext &context,
                                                          StringRef sample) {
  OwningOpRef<ModuleOp> module = parseSourceFile<ModuleOp>(sample, &context);
  if (!module)
    return failure();
  llvm::ExitOnError orExit;
  ShapeAnalysis analysis(orExit(findEntry(*module, "")));
  orExit(analysis.bindInputs());
  if (failed(analysis.run()))
    return failure();
  DenseSet<OperationName> followed;
  analysis.getEntry().walk([&](Operation *op) {
    for (Value result : op->getResults())
      if (auto contents = analysis.getContents(result);
          contents && rules::isConstant(*contents))
        followed.insert(op->getName());
  });
  return followed;
}

/// MLIR tells this only in its error for an op that is written in a short form.
static bool hasCustomSyntax(OperationName name) {
  bool isGeneric = false;
  ScopedDiagnosticHandler handler(name.getContext(), [&](Diagnostic &error) {
    isGeneric |= StringRef(error.str()).contains("no custom assembly form");
  });
  (void)parseSourceString(name.getStringRef(), name.getContext());
  // A name with a dash is not even read as one word.
  return !isGeneric && !name.getStringRef().contains('-');
}

static std::string describe(const OpTreatment &op) {
  switch (op.treatment) {
  case Treatment::Kept:
    return "kept";
  case Treatment::RewrittenIfDynamic:
    return "kept if static, else " + op.note.str();
  case Treatment::Rewritten:
    return op.note.str();
  case Treatment::Removed:
    return "removed";
  case Treatment::Refused:
    return "refused: " + op.note.str();
  }
  llvm_unreachable("unknown treatment");
}

/// One table for each dialect. Ops that are alike in every column share a row.
static void printOps(MLIRContext &context,
                     const DenseSet<OperationName> &followed) {
  std::map<StringRef, std::map<StringRef, OperationName>> dialects;
  for (RegisteredOperationName name : context.getRegisteredOperations())
    if (name.hasInterface<ShapeRuleOpInterface>())
      dialects[name.getDialectNamespace()].emplace(name.stripDialect(), name);

  for (const auto &[dialect, ops] : dialects) {
    llvm::MapVector<std::string, SmallVector<StringRef>,
                    llvm::StringMap<unsigned>>
        rows;
    for (auto [mnemonic, name] : ops)
      rows[llvm::formatv("{0} | {1} | {2}",
                         hasCustomSyntax(name) ? "custom" : "generic",
                         followed.contains(name) ? "followed" : "-",
                         describe(getIreeTreatment(name)))]
          .push_back(mnemonic);
    llvm::outs() << "\n## " << dialect << "\n\n"
                 << "| Ops | Syntax | Contents | `lower` |\n"
                 << "|---|---|---|---|\n";
    for (const auto &[columns, mnemonics] : rows)
      llvm::outs() << "| `" << llvm::join(mnemonics, "`, `") << "` | "
                   << columns << " |\n";
  }
}

static void printTargets() {
  llvm::outs() << "\n## Targets of `stablehlo.custom_call`\n\n"
               << "| Target | `lower` |\n|---|---|\n";
  for (const OpTreatment &target : getIreeTreatments())
    if (target.name.starts_with("@"))
      llvm::outs() << "| `" << target.name << "` | " << describe(target)
                   << " |\n";
}

int main(int argc, char **argv) {
  if (argc != 2) {
    llvm::WithColor::error() << "usage: shapewright-ops SAMPLE.mlir\n";
    return 2;
  }
  DialectRegistry registry;
  registerDialects(registry);
  MLIRContext context(registry, MLIRContext::Threading::DISABLED);
  context.loadAllAvailableDialects();
  auto followed = findFollowedOps(context, argv[1]);
  if (failed(followed))
    return 1;
  llvm::outs() << kIntroduction;
  printOps(context, *followed);
  printTargets();
  return 0;
}
