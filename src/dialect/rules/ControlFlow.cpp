//===- ControlFlow.cpp - Rules of branches, loops and composites ----------===//

#include "dialect/rules/Operands.h"
#include "dialect/rules/Regions.h"
#include "shapewright/dialect/Stablehlo.h"

#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace shapewright;
using namespace shapewright::stablehlo;
using sym::Cond;
using sym::Expr;

/// Gives a result what the declared types that flow into it agree on. That is
/// all that the verifier learns: the analysis goes on to walk the regions.
static void setFromDeclared(RuleContext &ctx, unsigned result,
                            ArrayRef<Type> sources) {
  auto tensor = dyn_cast<RankedTensorType>(sources.front());
  if (tensor && tensor.hasStaticShape() && llvm::all_equal(sources))
    ctx.setResult(result, rules::toShape(tensor.getShape()),
                  tensor.getElementType());
  else
    ctx.setElementType(result, getElementTypeOrSelf(sources.front()));
}

static void inferConditional(RuleContext &ctx, ArrayRef<Branch> branches) {
  SmallVector<TypeRange, 2> yields;
  for (auto [index, branch] : llvm::enumerate(branches)) {
    auto [arguments, results] = getSignature(ctx, *branch.region);
    ctx.check(arguments.empty(), "a branch must take no arguments");
    if (index > 0)
      checkTypes(ctx, results, yields.front(),
                 "the results of branch " + Twine(index));
    yields.push_back(results);
  }
  if (!checkNumResults(ctx, yields.front().size()))
    return;
  for (unsigned result = 0; result < yields.front().size(); ++result)
    setFromDeclared(ctx, result,
                    llvm::map_to_vector<2>(yields, [&](TypeRange types) {
                      return types[result];
                    }));
  ctx.inferBranches(branches);
}

/// The value of a scalar that picks a branch. It is no size, so it may have
/// wrapped.
static Expr readSelector(RuleContext &ctx, Value value) {
  if (!ctx.requireRank(value, 0))
    return 0;
  std::optional<rules::ShapeRef> contents = ctx.getContents(value);
  return contents ? contents->front() : ctx.getSize(value);
}

void IfOp::inferShapes(RuleContext &ctx) {
  Cond taken = isTrue(readSelector(ctx, getPred()));
  // C1 to C3
  inferConditional(ctx,
                   {{&getTrueBranch(), taken}, {&getFalseBranch(), !taken}});
}

void CaseOp::inferShapes(RuleContext &ctx) {
  ctx.check(ctx.getElementType(getIndex()).isSignlessInteger(32),
            "the index must be an i32");
  Expr index = readSelector(ctx, getIndex());
  // C1
  if (!ctx.check(!getBranches().empty(), "there must be at least one branch"))
    return;
  // The last branch also runs for an index out of range.
  int64_t last = std::ssize(getBranches()) - 1;
  SmallVector<Branch, 4> branches;
  for (int64_t i = 0; i < last; ++i)
    branches.push_back({&getBranches()[i], eq(index, i)});
  branches.push_back(
      {&getBranches()[last],
       last == 0 ? Cond::always() : lt(index, 0) || ge(index, last)});
  // C2 to C4
  inferConditional(ctx, branches);
}

void WhileOp::inferShapes(RuleContext &ctx) {
  TypeRange carried = getOperandTypes();
  // C1
  Signature test = getSignature(ctx, getCond());
  checkTypes(ctx, test.arguments, carried, "the arguments of the condition");
  Type flag = RankedTensorType::get({}, IntegerType::get(getContext(), 1));
  checkTypes(ctx, test.results, flag, "the result of the condition");
  // C2
  Signature body = getSignature(ctx, getBody());
  checkTypes(ctx, body.arguments, carried, "the arguments of the body");
  checkTypes(ctx, body.results, carried, "the results of the body");
  // C3
  if (!checkNumResults(ctx, carried.size()))
    return;
  for (unsigned result = 0; result < carried.size(); ++result)
    setFromDeclared(ctx, result, {carried[result], body.results[result]});
  ctx.inferLoop(WhileLoop{&getCond(), &getBody(), getOperands()});
}

/// Two or more identifiers with dots between them, of which only the first may
/// not start with a digit or `$`.
static bool isNamespaced(StringRef name) {
  auto isNameCharacter = [](char c) {
    return llvm::isAlnum(c) || c == '_' || c == '$' || c == '.';
  };
  return name.contains('.') && !name.contains("..") && name.back() != '.' &&
         (llvm::isAlpha(name.front()) || name.front() == '_') &&
         llvm::all_of(name, isNameCharacter);
}

void CompositeOp::inferShapes(RuleContext &ctx) {
  // C1. C2 to C4 need the symbol table, and are verified with it.
  ctx.check(isNamespaced(getName()),
            "the name must have the form 'namespace.op', not '" + getName() +
                "'");
  ctx.inferCall(getDecompositionAttr(), getInputs());
}
