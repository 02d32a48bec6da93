//===- Export.cpp - A graph as a module -----------------------------------===//

#include "graph/Export.h"

#include "graph/Builder.h"
#include "graph/Call.h"
#include "graph/Subgraphs.h"
#include "shapewright/io/Output.h"
#include "shapewright/transforms/ExternalWeights.h"

#include "mlir/IR/IRMapping.h"

using namespace mlir;
using namespace shapewright;
using namespace shapewright::dsl;

/// The graph's requirements, but for those on sizes that it never uses. All are
/// written down, because shapes may rest on one whose op is not exported.
static SmallVector<Attribute> getRequirements(dsl::Builder &builder,
                                              SourceLocation at) {
  SizeSources sources = findSizeSources(builder);
  auto isGiven = [&](sym::Symbol symbol) {
    return sources.contains(symbol.getIndex());
  };
  auto requireGiven = [&](ArrayRef<sym::Symbol> symbols, const Twine &user) {
    for (sym::Symbol symbol : symbols) {
      // A file has no names for long formulas, so they are spelt out.
      if (symbol.getKind() == sym::SymbolKind::Derived)
        builder.getFacts().getContext().rename(
            symbol, "(" + symbol.getDefinition().str() + ")");
      else if (!isGiven(symbol))
        throwAt<ShapeError>(at, "export: no input gives the size '" +
                                    symbol.getName() + "', which " + user +
                                    " mentions");
    }
  };
  for (const auto &[name, input] : builder.inputs)
    for (Expr size : input.shape)
      requireGiven(getSymbols(size), "the shape of '" + name + "'");

  SmallVector<Attribute> texts;
  for (const Requirement &required : builder.getAnalysis().getRequirements()) {
    SmallVector<sym::Symbol, 4> symbols = getSymbols(required.condition);
    if (llvm::none_of(symbols, isGiven))
      continue;
    requireGiven(symbols, "a requirement");
    texts.push_back(builder.getOps().getStringAttr(required.condition.str()));
  }
  return texts;
}

static DictionaryAttr describeInput(OpBuilder &ops, const NamedTensor &input) {
  NamedAttrList attrs;
  attrs.append(kNameAttr, ops.getStringAttr(input.name));
  if (!cast<ShapedType>(input.value.getType()).hasStaticShape())
    attrs.append(
        kShapeAttr,
        ops.getStringAttr(
            StringRef(rules::toString(input.shape)).drop_front().drop_back()));
  return attrs.getDictionary(ops.getContext());
}

static DictionaryAttr describeByName(OpBuilder &ops, StringRef attribute,
                                     const NamedTensor &tensor) {
  return ops.getDictionaryAttr(
      ops.getNamedAttr(attribute, ops.getStringAttr(tensor.name)));
}

/// Copies the ops, after arguments for all inputs and then all parameters.
static void copyBody(dsl::Builder &builder, Block &block) {
  IRMapping copies;
  for (const NamedTensors *arguments : {&builder.inputs, &builder.parameters})
    for (const NamedTensor &named : llvm::make_second_range(*arguments))
      copies.map(named.value, block.addArgument(named.value.getType(),
                                                named.value.getLoc()));
  for (Block *source : {&builder.getPrologueBlock(), &builder.getBodyBlock()})
    for (Operation &op : *source)
      block.push_back(op.clone(copies));

  SmallVector<Value> results;
  for (const NamedTensor &output : llvm::make_second_range(builder.outputs))
    results.push_back(copies.lookup(output.value));
  OpBuilder ops = OpBuilder::atBlockEnd(&block);
  func::ReturnOp::create(ops, ops.getUnknownLoc(), results);
}

/// No op of the DSL has an effect besides its results.
static void eraseUnused(Block &block) {
  for (Operation &op :
       llvm::make_early_inc_range(llvm::drop_begin(llvm::reverse(block)))) {
    if (op.use_empty() && !isSubgraphBound(op)) {
      op.erase();
      continue;
    }
    for (Region &region : op.getRegions())
      eraseUnused(region.front());
  }
}

static void writeSignature(dsl::Builder &builder, func::FuncOp function) {
  OpBuilder &ops = builder.getOps();
  Block &block = function.front();
  SmallVector<DictionaryAttr> arguments, results;
  for (const NamedTensor &input : llvm::make_second_range(builder.inputs))
    arguments.push_back(describeInput(ops, input));
  size_t numInputs = arguments.size();
  for (auto [parameter, argument] :
       llvm::zip_equal(llvm::make_second_range(builder.parameters),
                       block.getArguments().drop_front(numInputs)))
    if (!argument.use_empty())
      arguments.push_back(describeByName(ops, kParameterAttr, parameter));
  BitVector unused(block.getNumArguments());
  for (BlockArgument argument : block.getArguments().drop_front(numInputs))
    unused[argument.getArgNumber()] = argument.use_empty();
  block.eraseArguments(unused);
  for (const NamedTensor &output : llvm::make_second_range(builder.outputs))
    results.push_back(describeByName(ops, kNameAttr, output));

  function.setType(ops.getFunctionType(block.getArgumentTypes(),
                                       block.back().getOperandTypes()));
  function.setAllArgAttrs(arguments);
  function.setAllResultAttrs(results);
}

OwningOpRef<ModuleOp> dsl::exportModule(Builder &builder, SourceLocation at) {
  if (builder.getDepth() > 0)
    throwAt<ShapeError>(at, "export: a branch, a loop or a sub-graph is open");
  if (builder.outputs.empty())
    throwAt<ShapeError>(at, "export: the graph has no output");
  SmallVector<Attribute> requirements = getRequirements(builder, at);

  OpBuilder ops(builder.getContext());
  Location location =
      FileLineColLoc::get(ops.getContext(), at.file, at.line, at.column);
  OwningOpRef<ModuleOp> module = ModuleOp::create(ops.getUnknownLoc());
  ops.setInsertionPointToEnd(module->getBody());
  auto function =
      func::FuncOp::create(ops, location, "main", ops.getFunctionType({}, {}));
  if (!requirements.empty())
    function->setAttr(kRequiresAttr, ops.getArrayAttr(requirements));

  Block &block = *function.addEntryBlock();
  copyBody(builder, block);
  eraseUnused(block);
  if (outlineSubgraphs(function))
    eraseUnused(block);
  writeSignature(builder, function);
  return module;
}

static void print(raw_ostream &os, ModuleOp module,
                  const ExportOptions &options) {
  // Each op was verified as it was built.
  module.print(
      os, OpPrintingFlags().assumeVerified().useLocalScope().enableDebugInfo(
              options.locations));
  os << '\n';
}

std::string Graph::toMlir(const ExportOptions &options,
                          SourceLocation at) const {
  std::string text;
  llvm::raw_string_ostream os(text);
  os.SetBuffered();
  print(os, *exportModule(*builder, at), options);
  os.flush();
  return text;
}

void Graph::save(const std::string &path, const ExportOptions &options,
                 SourceLocation at) const {
  OwningOpRef<ModuleOp> module = exportModule(*builder, at);
  if (llvm::Error error = writeFile(
          path, [&](raw_ostream &os) { print(os, *module, options); }))
    throwAt<FileError>(at, llvm::toString(std::move(error)));
}
