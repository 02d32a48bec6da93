//===- FileNames.cpp - The names that a file gives its sizes --------------===//
//
// Our own exports say them in attributes. JAX does not: its `main` computes
// each named size from the arguments' sizes, asserts that the rest agree, and
// passes the values to arguments marked `jax.global_constant`:
//
//   %d = get_dimension_size %image, dim = 1
//   shape_assertion(%d % 16 == 0)
//   call @wrapped(%d / 16, %image)    // %arg0 {jax.global_constant = "h"}
//
// So `main` is walked up to that call, and the facts are asked for each size in
// terms of the names: `16*h`. The text of the assertions plays no part.
//
//===----------------------------------------------------------------------===//

#include "analysis/Inputs.h"
#include "shapewright/symbolic/Syntax.h"

#include "mlir/Interfaces/CallInterfaces.h"

using namespace mlir;
using namespace shapewright;
using sym::Expr;

/// The name of the size that JAX passes in this argument, if it does. JAX
/// allows names that formulas reserve, so `in` becomes `in_`.
static std::string getJaxName(FunctionOpInterface function, unsigned argument) {
  auto given =
      function.getArgAttrOfType<StringAttr>(argument, "jax.global_constant");
  if (!given || given.empty() ||
      !isIntegerScalar(function.getArgumentTypes()[argument]))
    return {};
  for (const std::string &name : {given.str(), given.str() + "_"})
    if (sym::isValidName(name))
      return name;
  return {};
}

namespace {
/// The entry's first call that passes named sizes.
struct NamingCall {
  Operation *op = nullptr;
  SmallVector<std::pair<Expr, Value>> names;
};
} // namespace

static NamingCall findNamingCall(Walker &walker, InputSpec &spec) {
  FunctionOpInterface entry = walker.getEntryFrame().function;
  for (auto call : entry.front().getOps<CallOpInterface>()) {
    auto callee = dyn_cast_if_present<FunctionOpInterface>(
        call.resolveCallableInTable(&walker.getSymbolTables()));
    if (!callee || callee.getNumArguments() != call.getArgOperands().size())
      continue;
    NamingCall found{call};
    for (auto [position, operand] : llvm::enumerate(call.getArgOperands()))
      if (std::string name = getJaxName(callee, position); !name.empty())
        found.names.emplace_back(
            spec.declare(walker.getSymbols(), name, sym::Sign::NonNegative),
            operand);
    if (!found.names.empty())
      return found;
  }
  return {};
}

/// Walks the entry up to the call, and equates the names with what it passes.
static LogicalResult walkTo(const NamingCall &call, Walker &walker) {
  Block &body = *call.op->getBlock();
  for (Operation &op : llvm::make_range(body.begin(), call.op->getIterator()))
    if (failed(walker.walkOp(&op)))
      return failure();
  for (auto [name, operand] : call.names) {
    std::optional<rules::ShapeRef> value = walker.lookup(operand).contents;
    if (value && failed(walker.getFacts().assume(eq(name, value->front()))))
      return failure();
  }
  return success();
}

static void readJaxCall(Walker &walker, InputSpec &spec) {
  NamingCall call = findNamingCall(walker, spec);
  if (!call.op)
    return;

  // The stand-ins are newer than the names, so the facts replace them.
  sym::Facts &facts = walker.getFacts();
  unsigned firstStandIn = facts.getContext().getNumSymbols();
  ShapeAnalysis::Mark mark = walker.getLedger().mark();
  Frame &frame = walker.getEntryFrame();
  for (BlockArgument argument : frame.function.getArguments())
    walker.define(argument, walker.fromType(argument, sym::SymbolKind::Input));

  // If this fails, the real walk will fail too, and say why.
  if (succeeded(walkTo(call, walker))) {
    for (auto [argument, said] :
         llvm::zip(frame.function.getArguments(), spec.arguments)) {
      if (said.sizes || !isa<RankedTensorType>(argument.getType()))
        continue;
      said.sizes.emplace();
      for (Expr standIn : walker.lookup(argument).shape.value()) {
        Expr size = facts.simplify(standIn);
        bool isNamed = !size.isConstant() && isOlderThan(size, firstStandIn);
        said.sizes->push_back(isNamed ? std::optional(size) : std::nullopt);
      }
    }
  }
  walker.getLedger().rollback(mark);
  walker.restart();
}

llvm::Expected<InputSpec> shapewright::readFileSpec(Walker &walker) {
  FunctionOpInterface entry = walker.getEntryFrame().function;
  InputSpec spec(entry.getNumArguments());
  for (auto [position, argument] : llvm::enumerate(entry.getArguments())) {
    if (auto sizes = entry.getArgAttrOfType<StringAttr>(position, kShapeAttr))
      if (llvm::Error error =
              spec.parseSizes(walker.getSymbols(), argument, sizes))
        return llvm::createStringError(kShapeAttr + " = \"" + sizes.getValue() +
                                       "\": " + toString(std::move(error)));
    if (std::string name = getJaxName(entry, position); !name.empty())
      spec.arguments[position].value =
          spec.declare(walker.getSymbols(), name, sym::Sign::NonNegative);
  }
  readJaxCall(walker, spec);
  return spec;
}
