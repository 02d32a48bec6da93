//===- Geometry.cpp - StableHLO ops in the algebra's terms ----------------===//

#include "shapewright/dialect/Geometry.h"

#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace shapewright;
using namespace shapewright::stablehlo;
using rules::ShapeRef;
using rules::WindowAxis;
using sym::Expr;

rules::Indexing stablehlo::getIndexing(GatherDimensionNumbersAttr numbers) {
  return {.windowAxes = numbers.getOffsetDims(),
          .collapsedAxes = numbers.getCollapsedSliceDims(),
          .operandBatchAxes = numbers.getOperandBatchingDims(),
          .indicesBatchAxes = numbers.getStartIndicesBatchingDims(),
          .indexedAxes = numbers.getStartIndexMap(),
          .indexVectorAxis = numbers.getIndexVectorDim()};
}

rules::Indexing stablehlo::getIndexing(ScatterDimensionNumbersAttr numbers) {
  return {.windowAxes = numbers.getUpdateWindowDims(),
          .collapsedAxes = numbers.getInsertedWindowDims(),
          .operandBatchAxes = numbers.getInputBatchingDims(),
          .indicesBatchAxes = numbers.getScatterIndicesBatchingDims(),
          .indexedAxes = numbers.getScatterDimsToOperandDims(),
          .indexVectorAxis = numbers.getIndexVectorDim()};
}

rules::Contraction stablehlo::getContraction(DotDimensionNumbersAttr numbers) {
  return {numbers.getLhsBatchingDimensions(),
          numbers.getRhsBatchingDimensions(),
          numbers.getLhsContractingDimensions(),
          numbers.getRhsContractingDimensions()};
}

std::optional<DynamicReduceWindow> DynamicReduceWindow::match(Operation *op) {
  constexpr size_t kNumLists = 5;
  auto call = dyn_cast<CustomCallOp>(op);
  if (!call || call.getCallTargetName() != kTarget)
    return std::nullopt;
  ValueRange operands = call.getInputs();
  if (operands.size() <= kNumLists || (operands.size() - kNumLists) % 2 != 0)
    return std::nullopt;
  size_t count = (operands.size() - kNumLists) / 2;
  ValueRange lists = operands.take_back(kNumLists);
  return DynamicReduceWindow{operands.take_front(count),
                             operands.slice(count, count),
                             lists[0],
                             lists[1],
                             lists[2],
                             lists[3],
                             lists[4]};
}

namespace {
/// Fills a window in, one list at a time, and keeps the first complaint.
class WindowReader {
public:
  explicit WindowReader(InfoLookup lookup) : lookup(lookup) {}

  void read(ReduceWindowOp op) {
    window.resize(
        op.getInputs().empty() ? 0 : getShape(op.getInputs().front()).size());
    set(&WindowAxis::size, rules::toShape(op.getWindowDimensions()),
        "window sizes");
    set(&WindowAxis::stride, op.getWindowStrides(), "strides");
    set(&WindowAxis::inputDilation, op.getBaseDilations(), "input dilations");
    set(&WindowAxis::windowDilation, op.getWindowDilations(),
        "window dilations");
    setPadding(op.getPaddingAttr());
  }

  void read(SelectAndScatterOp op) {
    window.resize(getShape(op.getOperand()).size());
    set(&WindowAxis::size,
        rules::toShape(op.getWindowDimensions().value_or(rules::AxesRef())),
        "window sizes");
    set(&WindowAxis::stride, op.getWindowStrides(), "strides");
    setPadding(op.getPaddingAttr());
  }

  void read(const DynamicReduceWindow &op) {
    window.resize(getShape(op.inputs.front()).size());
    set(&WindowAxis::size, getContents(op.sizes), "window sizes");
    set(&WindowAxis::stride, getContents(op.strides), "strides");
    set(&WindowAxis::inputDilation, getContents(op.inputDilations),
        "input dilations");
    set(&WindowAxis::windowDilation, getContents(op.windowDilations),
        "window dilations");
    setPadding(op.padding);
  }

  template <typename Op, typename Padding>
  void readConvolution(Op op, Padding padding) {
    ShapeRef kernel = getShape(op.getRhs());
    // The rule of the op is what rejects an axis that the kernel lacks.
    for (int64_t axis : op.getDimensionNumbers().getKernelSpatialDimensions())
      window.push_back({.size = 0 <= axis && axis < std::ssize(kernel)
                                    ? kernel[axis]
                                    : Expr(1)});
    set(&WindowAxis::stride, op.getWindowStrides(), "strides");
    set(&WindowAxis::inputDilation, op.getLhsDilation(), "input dilations");
    set(&WindowAxis::windowDilation, op.getRhsDilation(), "window dilations");
    setPadding(padding);
    if (std::optional<ArrayRef<bool>> reversal = op.getWindowReversal();
        reversal && !reversal->empty())
      checkLength(reversal->size(), "reversals");
  }

  void fail(const Twine &message) {
    if (complaint.empty())
      complaint = message.str();
  }

  llvm::Expected<rules::Window> finish() {
    if (!complaint.empty())
      return llvm::createStringError(complaint);
    return std::move(window);
  }

private:
  ShapeRef getShape(Value value) {
    return lookup(value).shape.value_or(ShapeRef());
  }
  ShapeRef getContents(Value value) {
    return lookup(value).contents.value_or(ShapeRef());
  }

  bool checkLength(size_t length, const char *name) {
    if (length != window.size())
      fail(Twine("the list of ") + name + " must have length " +
           Twine(window.size()) + ", not " + Twine(length));
    return length == window.size();
  }

  void set(Expr WindowAxis::*field, ShapeRef values, const char *name) {
    if (checkLength(values.size(), name))
      for (auto [axis, value] : llvm::zip_equal(window, values))
        axis.*field = value;
  }
  /// An attribute that is missing or empty leaves the default.
  void set(Expr WindowAxis::*field, std::optional<ArrayRef<int64_t>> values,
           const char *name) {
    if (values && !values->empty())
      set(field, rules::toShape(*values), name);
  }

  void setPairs(ShapeRef pairs) {
    if (!checkLength(pairs.size() / 2, "paddings"))
      return;
    for (auto [i, axis] : llvm::enumerate(window)) {
      axis.padLow = pairs[2 * i];
      axis.padHigh = pairs[2 * i + 1];
    }
  }
  void setPadding(Value pairs) { setPairs(getContents(pairs)); }
  void setPadding(DenseIntElementsAttr pairs) {
    if (!pairs)
      return;
    ArrayRef<int64_t> shape = pairs.getType().getShape();
    if (shape.size() != 2 || shape[1] != 2)
      fail("the padding must be a table with a low and a high column");
    else if (shape[0] != 0 && checkLength(shape[0], "paddings"))
      setPairs(llvm::to_vector_of<Expr, 8>(pairs.getValues<int64_t>()));
  }

  InfoLookup lookup;
  rules::Window window;
  std::string complaint;
};
} // namespace

llvm::Expected<rules::Window> stablehlo::readWindow(Operation *op,
                                                    InfoLookup lookup) {
  WindowReader reader(lookup);
  TypeSwitch<Operation *>(op)
      .Case<ReduceWindowOp, SelectAndScatterOp>(
          [&](auto op) { reader.read(op); })
      .Case([&](ConvolutionOp op) {
        reader.readConvolution(op, op.getPaddingAttr());
      })
      .Case([&](DynamicConvOp op) {
        reader.readConvolution(op, Value(op.getPadding()));
      })
      .Default([&](Operation *op) {
        if (std::optional<DynamicReduceWindow> call =
                DynamicReduceWindow::match(op))
          reader.read(*call);
        else
          reader.fail("has no window");
      });
  return reader.finish();
}
