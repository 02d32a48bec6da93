//===- ModelsTest.cpp - What only the C++ interface can show of the rules -===//

#include "shapewright/analysis/Create.h"
#include "shapewright/analysis/Registration.h"
#include "shapewright/analysis/ShapeAnalysis.h"
#include "shapewright/interface/ShapeRule.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Tosa/IR/TosaOps.h"
#include "mlir/Interfaces/InferTypeOpInterface.h"
#include "mlir/Parser/Parser.h"
#include "llvm/ADT/StringSet.h"

#include <gtest/gtest.h>

using namespace mlir;
using namespace shapewright;

namespace {

/// As long as its first operand times its second.
struct RepeatOp : Op<RepeatOp, ReifyRankedShapedTypeOpInterface::Trait> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(RepeatOp)
  using Op::Op;
  static StringRef getOperationName() { return "outside.repeat"; }
  static ArrayRef<StringRef> getAttributeNames() { return {}; }

  // NOLINTNEXTLINE(bugprone-derived-method-shadowing-base-method)
  LogicalResult reifyResultShapes(OpBuilder &builder,
                                  ReifiedRankedShapedTypeDims &shapes) {
    Operation *op = getOperation();
    Value size = tensor::DimOp::create(builder, getLoc(), op->getOperand(0), 0);
    shapes.push_back(
        {arith::MulIOp::create(builder, getLoc(), size, op->getOperand(1))
             .getResult()});
    return success();
  }
};

/// A vector with one element for each column of a matrix.
struct ColumnsOp : Op<ColumnsOp, InferShapedTypeOpInterface::Trait> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(ColumnsOp)
  using Op::Op;
  static StringRef getOperationName() { return "outside.columns"; }
  static ArrayRef<StringRef> getAttributeNames() { return {}; }

  static LogicalResult
  inferReturnTypeComponents(MLIRContext *, std::optional<Location>,
                            ValueShapeRange operands, DictionaryAttr,
                            OpaqueProperties, RegionRange,
                            SmallVectorImpl<ShapedTypeComponents> &results) {
    int64_t columns = operands.getShape(0).getDimSize(1);
    results.emplace_back(ArrayRef(columns));
    return success();
  }
};

struct BlendOp : Op<BlendOp, OpTrait::SameOperandsAndResultShape> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(BlendOp)
  using Op::Op;
  static StringRef getOperationName() { return "outside.blend"; }
  static ArrayRef<StringRef> getAttributeNames() { return {}; }
};

struct OutsideDialect : Dialect {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(OutsideDialect)
  explicit OutsideDialect(MLIRContext *context)
      : Dialect(getDialectNamespace(), context, TypeID::get<OutsideDialect>()) {
    addOperations<BlendOp, ColumnsOp, RepeatOp>();
  }
  static StringRef getDialectNamespace() { return "outside"; }
};

template <typename Printable>
std::string print(Printable printable) {
  std::string text;
  llvm::raw_string_ostream(text) << printable;
  return text;
}

class Models : public testing::Test {
protected:
  Models() {
    DialectRegistry registry;
    registerDialects(registry);
    registry.insert<OutsideDialect>();
    context.appendDialectRegistry(registry);
    context.loadAllAvailableDialects();
    context.getDiagEngine().registerHandler(
        [this](Diagnostic &diagnostic) { error = diagnostic.str(); });
  }

  /// Leaves the builder before the function's return.
  func::FuncOp parse(StringRef text) {
    module = parseSourceString<ModuleOp>(text, &context);
    auto function = cast<func::FuncOp>(module->getBody()->front());
    builder.setInsertionPoint(function.front().getTerminator());
    return function;
  }

  template <typename Op, typename... Arguments>
  Value make(Arguments... arguments) {
    return createInferred<Op>(builder, loc, arguments...)->getResult();
  }
  Value makeShape(ArrayRef<int64_t> sizes) {
    return make<tosa::ConstShapeOp>(builder.getIndexTensorAttr(sizes));
  }

  /// The type of the new op's last result, or the error.
  template <typename Op, typename... Arguments>
  std::string tryAs(Type elementType, Arguments... arguments) {
    FailureOr<Op> op =
        createInferredAs<Op>(builder, loc, elementType, arguments...);
    return failed(op) ? error : print((*op)->getResults().back().getType());
  }
  template <typename Op, typename... Arguments>
  std::string tryOp(Arguments... arguments) {
    return tryAs<Op>(Type(), arguments...);
  }

  MLIRContext context{MLIRContext::Threading::DISABLED};
  OpBuilder builder{&context};
  Location loc = builder.getUnknownLoc();
  OwningOpRef<ModuleOp> module;
  std::string error;
};

} // namespace

TEST_F(Models, EveryOpWithAResultHasARule) {
  const StringRef dialects[] = {"affine", "arith", "bufferization", "complex",
                                "func",   "index", "linalg",        "math",
                                "memref", "scf",   "shape",         "tensor",
                                "tosa"};
  llvm::StringSet<> seen;
  for (RegisteredOperationName name : context.getRegisteredOperations()) {
    if (!llvm::is_contained(dialects, name.getDialectNamespace()) ||
        name.hasTrait<OpTrait::ZeroResults>())
      continue;
    seen.insert(name.getDialectNamespace());
    EXPECT_TRUE(name.hasInterface<ShapeRuleOpInterface>())
        << name.getStringRef().str();
  }
  EXPECT_EQ(seen.size(), std::size(dialects));
}

TEST_F(Models, AnOpWithoutARuleAnswersThroughItsInterfaces) {
  func::FuncOp function = parse(R"(
    func.func @main(%x: tensor<?xf32>, %y: tensor<?xf32>, %k: index,
                    %table: tensor<?x?xf32>) {
      %0 = "outside.repeat"(%x, %k) : (tensor<?xf32>, index) -> tensor<?xf32>
      %1 = "outside.blend"(%x, %y) : (tensor<?xf32>, tensor<?xf32>) -> tensor<*xf32>
      %2 = "outside.columns"(%table) : (tensor<?x?xf32>) -> tensor<?xf32>
      return
    })");
  std::string before = print(*module);
  ShapeAnalysis analysis(function);
  ASSERT_FALSE(llvm::errorToBool(analysis.bindInputs(
      {.shapes = {"0=n", "1=m", "3=r,7"}, .values = {"2=3"}})));
  ASSERT_TRUE(succeeded(analysis.run())) << error;

  std::vector<std::string> shapes;
  for (Operation &op : function.front().without_terminator())
    shapes.push_back(rules::toString(
        analysis.getShape(op.getResult(0)).value_or(rules::Shape())));
  EXPECT_EQ(shapes, (std::vector<std::string>{"[3*n]", "[n]", "[7]"}));
  ASSERT_EQ(analysis.getRequirements().size(), 1U);
  EXPECT_EQ(analysis.getRequirements()[0].condition.str(), "n == m");
  EXPECT_FALSE(analysis.isExact());
  EXPECT_EQ(print(*module), before);
  EXPECT_TRUE(function.getArgument(2).hasOneUse());
}

TEST_F(Models, CreationGivesShapesAndElementTypes) {
  func::FuncOp function = parse(R"(
    func.func @main(%x: tensor<2x?x6xi8>, %zp: tensor<1xi8>,
                    %signal: tensor<?x4x8xf32>) { return })");
  Value x = function.getArgument(0), zp = function.getArgument(1);
  Value signal = function.getArgument(2);

  EXPECT_EQ(tryOp<tosa::ReshapeOp>(signal, makeShape({-1, 16})),
            "tensor<?x16xf32>");
  EXPECT_EQ(tryOp<tosa::GreaterOp>(x, x), "tensor<2x?x6xi1>");
  EXPECT_EQ(tryOp<tosa::RFFT2dOp>(signal), "tensor<?x4x5xf32>");
  Value turned =
      make<tosa::TransposeOp>(x, builder.getDenseI32ArrayAttr({0, 2, 1}));
  EXPECT_EQ(tryOp<tosa::MatMulOp>(turned, x, zp, zp), "tensor<2x6x6xi32>");
  EXPECT_EQ(tryAs<tosa::CastOp>(builder.getF16Type(), x), "tensor<2x?x6xf16>");
  EXPECT_EQ(tryOp<tensor::ConcatOp>(uint64_t(2), ValueRange{x, x}),
            "tensor<2x?x12xi8>");
  EXPECT_EQ(tryOp<arith::NegFOp>(signal), "tensor<?x4x8xf32>");
}

TEST_F(Models, CreationSeesHowAShapeWasComputed) {
  Value x =
      parse("func.func @f(%x: tensor<?x6xf32>) { return }").getArgument(0);
  Value shape = make<tosa::ConcatShapeOp>(
      ValueRange{make<tosa::DimOp>(x, 0U), makeShape({2, -1})});
  EXPECT_EQ(print(shape.getType()), "!tosa.shape<3>");
  EXPECT_EQ(tryOp<tosa::ReshapeOp>(x, shape), "tensor<?x2x3xf32>");
}

TEST_F(Models, FailedCreationLeavesNothing) {
  Value x =
      parse("func.func @f(%x: tensor<?x6xf32>) { return }").getArgument(0);
  Value square = makeShape({5, 5});
  std::string before = print(*module);

  EXPECT_TRUE(StringRef(tryOp<tosa::ReshapeOp>(x, square))
                  .contains("the number of elements must not change"));
  EXPECT_EQ(tryOp<tosa::CastOp>(x),
            "'tosa.cast' op needs to be told its element type");
  EXPECT_EQ(tryAs<tosa::TanhOp>(builder.getF16Type(), x),
            "'tosa.tanh' op is asked for elements of 'f16', but its rule gives "
            "'tensor<?x6xf32>'");
  EXPECT_EQ(print(*module), before);
}
