//===- Names.cpp - What the text says beyond the IR -----------------------===//

#include "shapewright/analysis/ShapeAnalysis.h"
#include "shapewright/io/Diagnostics.h"
#include "shapewright/io/Program.h"

#include "mlir/AsmParser/AsmParserState.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace shapewright;

void Program::recordPositions(const AsmParserState &state) {
  auto path = StringAttr::get(
      &context, sources->getMemoryBuffer(1)->getBufferIdentifier());
  auto locate = [&](Location written, SMRange range) {
    auto [line, column] = sources->getLineAndColumn(range.Start, 1);
    auto position = FileLineColLoc::get(path, line, column);
    return written == position ? written : withPosition(written, position);
  };
  for (const auto &definition : state.getOpDefs())
    definition.op->setLoc(locate(definition.op->getLoc(), definition.loc));
  for (const auto &block : state.getBlockDefs())
    for (auto [argument, definition] :
         llvm::zip(block.block->getArguments(), block.arguments))
      if (definition.loc.isValid())
        argument.setLoc(locate(argument.getLoc(), definition.loc));
}

static StringRef getText(SMRange range) {
  return {range.Start.getPointer(),
          size_t(range.End.getPointer() - range.Start.getPointer())};
}

void Program::recordNames(const AsmParserState &state) {
  for (const auto &definition : state.getOpDefs()) {
    ResultRange rest = definition.op->getResults();
    for (const auto &group : llvm::reverse(definition.resultGroups)) {
      for (Value result : rest.drop_front(group.startIndex))
        valueNames[result] = getText(group.definition.loc);
      rest = rest.take_front(group.startIndex);
    }
  }
  for (const auto &block : state.getBlockDefs())
    for (auto [argument, definition] :
         llvm::zip(block.block->getArguments(), block.arguments))
      valueNames[argument] = getText(definition.loc);
}

std::string Program::getValueName(Value value) const {
  StringRef name = valueNames.lookup(value);
  auto result = dyn_cast<OpResult>(value);
  if (!result || name.empty())
    return name.str();
  // The results of a group, as in `%0:3`, share one place in the text.
  ResultRange all = result.getOwner()->getResults();
  auto findPlace = [&](const char *place) {
    return llvm::partition_point(all,
                                 [&](Value other) {
                                   return valueNames.lookup(other).data() <
                                          place;
                                 }) -
           all.begin();
  };
  ptrdiff_t first = findPlace(name.begin());
  if (findPlace(name.end()) == first + 1)
    return name.str();
  return (name + "#" + Twine(result.getResultNumber() - first)).str();
}

/// Lets options and messages call an argument `%image` by that name.
void Program::nameArguments() {
  const char *end = sources->getMemoryBuffer(1)->getBufferEnd();
  StringRef path = sources->getMemoryBuffer(1)->getBufferIdentifier();
  for (auto function : module->getOps<FunctionOpInterface>()) {
    if (function->getNumRegions() == 0 || function.isExternal() ||
        function.isPrivate())
      continue;
    for (BlockArgument argument : function.getArguments()) {
      auto position = dyn_cast<FileLineColLoc>(argument.getLoc());
      if (!position || position.getFilename() != path)
        continue;
      // Asking for the column would read a long signature once per argument.
      const char *line =
          sources->FindLocForLineAndColumn(1, position.getLine(), 1)
              .getPointer();
      StringRef name = line ? StringRef(line, end - line) : StringRef();
      name = name.substr(position.getColumn() - 1);
      if (!name.consume_front("%"))
        continue;
      name =
          name.take_until([](char c) { return c == ':' || llvm::isSpace(c); });
      StringRef digits = name;
      digits.consume_front("arg");
      if (!llvm::all_of(digits, llvm::isDigit))
        argument.setLoc(
            NameLoc::get(StringAttr::get(&context, name), position));
    }
  }
}

/// JAX names the arguments of the function that `main` wraps, not its own.
void Program::nameJaxArguments() {
  constexpr StringLiteral kWrapped = "_wrapped_jax_export_main";
  auto main = module->lookupSymbol<func::FuncOp>("main");
  auto wrapped = module->lookupSymbol<func::FuncOp>(kWrapped);
  if (!main || !wrapped || main->getNumRegions() != 1 ||
      wrapped->getNumRegions() != 1)
    return;
  for (auto call : main.getOps<func::CallOp>()) {
    if (!call.getCalleeAttr() || call.getCallee() != kWrapped)
      continue;
    for (auto [passed, received] :
         llvm::zip(call.getOperands(), wrapped.getArguments())) {
      StringRef name = getArgumentName(received);
      FileLineColLoc position = getPosition(passed.getLoc());
      if (name.empty() || !isa<BlockArgument>(passed))
        continue;
      Location named = NameLoc::get(StringAttr::get(&context, name));
      passed.setLoc(position ? withPosition(named, position) : named);
    }
  }
}
