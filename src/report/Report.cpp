//===- Report.cpp - Gathering the findings of an analysis -----------------===//

#include "shapewright/report/Report.h"

#include "analysis/Implied.h"
#include "shapewright/io/Diagnostics.h"
#include "shapewright/symbolic/Dependence.h"

using namespace mlir;
using namespace shapewright;
using rules::Shape;
using sym::Expr;

StringRef shapewright::getKindName(sym::SymbolKind kind) {
  switch (kind) {
  case sym::SymbolKind::Input:
    return "input";
  case sym::SymbolKind::Data:
    return "data";
  case sym::SymbolKind::Opaque:
    return "opaque";
  case sym::SymbolKind::Derived:
    return "derived";
  }
  llvm_unreachable("unknown kind of symbol");
}

static std::vector<Report::Condition>
listConditions(ArrayRef<Requirement> requirements) {
  std::vector<Report::Condition> listed;
  for (const Requirement &requirement : requirements)
    listed.push_back(
        {requirement.condition, requirement.op->getName().getStringRef(),
         formatPosition(requirement.op->getLoc()), requirement.rule});
  return listed;
}

Report::Report(const ShapeAnalysis &analysis)
    : entry(analysis.getEntry().getName()),
      requirements(listConditions(listEssentialRequirements(analysis))),
      checks(listConditions(analysis.getChecks())), exact(analysis.isExact()) {
  FunctionOpInterface function = analysis.getEntry();
  // Arguments show the names that the conditions speak of, so they are not
  // simplified by those conditions.
  for (BlockArgument argument : function.getArguments()) {
    Value &listed = arguments.emplace_back(
        Value{argument, argument.getType(), getArgumentName(argument).str()});
    if (std::optional<rules::ShapeRef> shape = analysis.lookup(argument)->shape)
      listed.shape = Shape(*shape);
  }

  ArrayRef<const ValueInfo *> returned = analysis.getFrames()[0]->results;
  for (auto [index, type] : llvm::enumerate(function.getResultTypes())) {
    Value &listed = results.emplace_back(Value{.type = type});
    for (StringRef key : {StringRef(kNameAttr), StringRef("jax.result_info")})
      if (auto name = function.getResultAttrOfType<StringAttr>(index, key))
        listed.name = name.str();
    if (index < returned.size())
      if (std::optional<rules::ShapeRef> shape = returned[index]->shape)
        listed.shape = llvm::map_to_vector<6>(*shape, [&](Expr size) {
          return analysis.getFacts().simplify(size);
        });
  }
  collectSymbols(analysis);
}

void Report::addAllValues(const ShapeAnalysis &analysis,
                          function_ref<std::string(mlir::Value)> getName) {
  std::vector<Value> &all = values.emplace();
  for (const Frame *frame : analysis.getFrames()) {
    FunctionOpInterface function = frame->function;
    auto add = [&](ValueRange defined) {
      for (mlir::Value value : defined)
        if (analysis.lookup(value, frame))
          all.push_back({value, value.getType(), getName(value),
                         analysis.getShape(value, frame), std::nullopt,
                         function.getName()});
    };
    function->walk<WalkOrder::PreOrder>([&](Operation *op) {
      add(op->getResults());
      for (Region &region : op->getRegions())
        for (Block &block : region)
          add(block.getArguments());
    });
  }
  collectSymbols(analysis);
}

void Report::collectSymbols(const ShapeAnalysis &analysis) {
  sym::Context &context = analysis.getFacts().getContext();
  sym::SymbolSet mentioned;
  DenseSet<Expr> seen;
  auto mentionShapes = [&](ArrayRef<Value> listed) {
    for (const Value &value : listed)
      if (value.shape)
        for (Expr size : *value.shape)
          if (!size.isConstant() && seen.insert(size).second)
            mentioned.add(size);
  };
  mentionShapes(arguments);
  mentionShapes(results);
  if (values)
    mentionShapes(*values);
  for (const Condition &listed : llvm::concat<Condition>(requirements, checks))
    mentioned.add(listed.condition);

  // An integer argument is listed if it has been named, or if it matters.
  for (const InputBinding &input : analysis.getInputs()) {
    if (input.reading.kind != Reading::Kind::Element)
      continue;
    auto argument = cast<BlockArgument>(input.reading.value);
    std::optional<sym::Symbol> symbol = input.formula.getSymbol();
    if (analysis.lookup(argument)->provenance == Provenance::Data && symbol &&
        !mentioned.contains(*symbol))
      continue;
    arguments[argument.getArgNumber()].integer = input.formula;
    mentioned.add(input.formula);
  }

  symbols.clear();
  for (unsigned index : llvm::seq(context.getNumSymbols())) {
    sym::Symbol symbol = context.getSymbol(index);
    if (!mentioned.contains(symbol))
      continue;
    Operation *op = analysis.getSource(symbol).op;
    symbols.push_back({symbol, analysis.describeSource(symbol),
                       op ? formatPosition(op->getLoc()) : ""});
  }
}
