//===- Compile.cpp - From a graph to something that runs ------------------===//

#include "iree/Compile.h"

#include "graph/Builder.h"
#include "graph/Call.h"
#include "graph/Export.h"
#include "iree/Types.h"
#include "shapewright/analysis/Registration.h"
#include "shapewright/transforms/ExternalWeights.h"

using namespace mlir;
using namespace shapewright;
using namespace shapewright::dsl;

/// Runs part of the runtime, whose errors would name a line of this file.
static void blame(SourceLocation at, function_ref<void()> run) {
  try {
    run();
  } catch (const ShapeError &error) {
    throwAt<ShapeError>(at, error.message());
  } catch (const FileError &error) {
    throwAt<FileError>(at, error.message());
  } catch (const IreeError &error) {
    throwAt<IreeError>(at, error.message());
  }
}

static void checkParameters(func::FuncOp entry, const Weights &weights) {
  for (BlockArgument argument : entry.getArguments()) {
    auto key = entry.getArgAttrOfType<StringAttr>(argument.getArgNumber(),
                                                  kParameterAttr);
    auto type = llvm::cast<ShapedType>(argument.getType());
    std::optional<DType> element = runtime::toDType(type.getElementType());
    if (!key || !element)
      continue;
    auto position = argument.getLoc()->findInstanceOf<FileLineColLoc>();
    blame({position.getFilename().getValue(), position.getLine()},
          [&] { weights.check(key.str(), *element, type.getShape()); });
  }
}

Executable shapewright::compile(const Graph &graph,
                                const CompileOptions &options,
                                SourceLocation at) {
  dsl::Builder &builder = *Access::getOwner(graph);
  OwningOpRef<ModuleOp> module = exportModule(builder, at);
  if (!options.parameters.empty()) {
    std::optional<Weights> weights;
    blame(at, [&] { weights.emplace(options.parameters); });
    checkParameters(module->lookupSymbol<func::FuncOp>("main"), *weights);
  }

  DialectRegistry registry;
  registerDialects(registry);
  builder.getContext()->appendDialectRegistry(registry);
  std::shared_ptr<const runtime::CompiledFunction> program;
  blame(at, [&] {
    program = runtime::orThrow(runtime::compileModule(*module, options),
                               std::source_location::current());
  });
  return Executable(std::move(program));
}
