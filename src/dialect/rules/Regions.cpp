//===- Regions.cpp - Constraints on regions -------------------------------===//

#include "dialect/rules/Regions.h"

#include "dialect/rules/ElementTypes.h"

#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace shapewright;
using namespace shapewright::stablehlo;
using rules::ShapeRef;

static bool areAllCompatible(TypeRange lhs, TypeRange rhs) {
  return llvm::equal(lhs, rhs, areCompatible);
}

bool stablehlo::areCompatible(Type lhs, Type rhs) {
  if (lhs == rhs)
    return true;
  if (isa<TupleType>(lhs) && isa<TupleType>(rhs))
    return areAllCompatible(cast<TupleType>(lhs).getTypes(),
                            cast<TupleType>(rhs).getTypes());
  return isa<TensorType>(lhs) && isa<TensorType>(rhs) &&
         succeeded(verifyCompatibleShape(lhs, rhs)) &&
         haveSameBaseline(getElementTypeOrSelf(lhs), getElementTypeOrSelf(rhs));
}

static std::string describe(TypeRange types) {
  std::string text = "(";
  llvm::raw_string_ostream os(text);
  llvm::interleaveComma(types, os);
  os << ')';
  return text;
}

bool stablehlo::checkTypes(RuleContext &ctx, TypeRange actual,
                           TypeRange expected, const Twine &what) {
  if (!areAllCompatible(actual, expected))
    ctx.fail(what + " must be " + describe(expected) + ", not " +
             describe(actual));
  return !ctx.hasFailed();
}

Signature stablehlo::getSignature(RuleContext &ctx, Region &region) {
  if (!ctx.check(region.hasOneBlock() && region.front().mightHaveTerminator(),
                 "a region must be one block with a terminator"))
    return {};
  Signature signature = {region.front().getArgumentTypes(),
                         region.front().back().getOperandTypes()};
  for (TypeRange types : {signature.arguments, signature.results})
    ctx.check(llvm::none_of(types, llvm::IsaPred<UnrankedTensorType>),
              "a region cannot take or yield an unranked tensor");
  return signature;
}

bool stablehlo::checkPredicate(RuleContext &ctx, Region &region,
                               TypeRange elementTypes, const Twine &name) {
  auto toScalar = [](Type type) -> Type {
    return RankedTensorType::get({}, type);
  };
  auto [arguments, results] = getSignature(ctx, region);
  checkTypes(ctx, arguments, llvm::map_to_vector<4>(elementTypes, toScalar),
             "the arguments of " + name);
  return checkTypes(ctx, results,
                    toScalar(IntegerType::get(region.getContext(), 1)),
                    "the result of " + name);
}

static bool mayEqual(RuleContext &ctx, int64_t declared, sym::Expr size) {
  if (ShapedType::isDynamic(declared) || size == declared)
    return true;
  if (ctx.proves(ne(size, declared)))
    return false;
  // Another axis may be the one that matches, so nothing is required of this.
  ctx.markInexact();
  return true;
}

static bool isSubsequence(RuleContext &ctx, ArrayRef<int64_t> declared,
                          ShapeRef sizes) {
  for (sym::Expr size : sizes)
    if (!declared.empty() && mayEqual(ctx, declared.front(), size))
      declared = declared.drop_front();
  return declared.empty();
}

static void checkInitialValue(RuleContext &ctx, Value initial, Value input,
                              RankedTensorType accumulator) {
  checkSameElementType(ctx, {input, initial}, "an input and its initial value");
  ShapeRef shape = ctx.getShape(initial);
  if (std::ssize(shape) != accumulator.getRank() ||
      !isSubsequence(ctx, accumulator.getShape(), shape))
    ctx.fail(llvm::formatv(
        "an initial value must have the shape of the reducer's {0}, not {1}",
        Type(accumulator), rules::toString(shape)));
}

SmallVector<Type, 2> stablehlo::checkReducer(RuleContext &ctx, Region &region,
                                             ValueRange inputs,
                                             ValueRange initialValues,
                                             ShapeRef vectorSizes) {
  auto [arguments, results] = getSignature(ctx, region);
  size_t count = inputs.size();
  ctx.check(arguments.size() == 2 * count,
            "the reducer must take " + Twine(2 * count) + " arguments, not " +
                Twine(arguments.size()));
  ctx.check(results.size() == count,
            "the reducer must yield one value for each input, not " +
                Twine(results.size()) + " for " + Twine(count));
  if (!ctx.check(llvm::all_of(results, llvm::IsaPred<RankedTensorType>),
                 "the reducer must yield ranked tensors"))
    return {};
  for (TypeRange half :
       {arguments.take_front(count), arguments.drop_front(count)})
    checkTypes(ctx, half, results, "each half of the reducer's arguments");

  SmallVector<Type, 2> elementTypes;
  for (size_t i = 0; i < count; ++i) {
    auto accumulator = cast<RankedTensorType>(results[i]);
    Type from = ctx.getElementType(inputs[i]),
         to = accumulator.getElementType();
    if (!isPromotable(from, to))
      ctx.fail(
          llvm::formatv("elements of {0} cannot accumulate in {1}", from, to));
    if (!isSubsequence(ctx, accumulator.getShape(), vectorSizes))
      ctx.fail(llvm::formatv("the reducer must work on scalars, not {0}",
                             results[i]));
    if (!initialValues.empty())
      checkInitialValue(ctx, initialValues[i], inputs[i], accumulator);
    elementTypes.push_back(to);
  }
  if (ctx.hasFailed())
    return {};
  return elementTypes;
}
