//===- Convolution.cpp - The syntax of convolutions -----------------------===//
//
//   stablehlo.convolution(%x, %w)
//       dim_numbers = [b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f],
//       window = {stride = [2, 2], pad = [[0, 1], [0, 1]]} {...} : (X, W) -> Y
//
// Each bracket gives the role of each axis of one tensor: a letter, or the
// number of a spatial axis.
//
//===----------------------------------------------------------------------===//

#include "dialect/syntax/Fields.h"
#include "dialect/syntax/Stablehlo.h"

#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace shapewright;
using namespace shapewright::stablehlo;
using Delimiter = AsmParser::Delimiter;

//===----------------------------------------------------------------------===//
// Roles of axes
//===----------------------------------------------------------------------===//

namespace {
/// The axis that plays each role in one tensor: two that have a letter, and
/// then the spatial ones.
struct Roles {
  Roles(StringRef letters) : letters(letters) {}
  Roles(StringRef letters, int64_t first, int64_t second,
        ArrayRef<int64_t> spatial)
      : letters(letters), axes({first, second}) {
    llvm::append_range(axes, spatial);
  }

  ArrayRef<int64_t> getSpatial() const { return ArrayRef(axes).drop_front(2); }
  /// Whether each axis has one role, as the bracket needs.
  bool isPermutation() const {
    return llvm::all_of(
        llvm::seq<int64_t>(std::ssize(axes)),
        [&](int64_t axis) { return llvm::is_contained(axes, axis); });
  }
  ParseResult parse(AsmParser &parser);
  void print(AsmPrinter &printer) const;

  StringRef letters;
  SmallVector<int64_t> axes;
};
} // namespace

ParseResult Roles::parse(AsmParser &parser) {
  SMLoc loc = parser.getCurrentLocation();
  SmallVector<int64_t> roles;
  auto parseRole = [&]() -> ParseResult {
    for (int64_t role : {0, 1}) {
      if (succeeded(parser.parseOptionalKeyword(letters.substr(role, 1)))) {
        roles.push_back(role);
        return success();
      }
    }
    uint32_t spatial = 0;
    if (parser.parseInteger(spatial))
      return failure();
    roles.push_back(int64_t{spatial} + 2);
    return success();
  };
  if (parser.parseCommaSeparatedList(Delimiter::Square, parseRole))
    return failure();

  axes.assign(roles.size(), -1);
  for (auto [axis, role] : llvm::enumerate(roles))
    if (role < std::ssize(axes))
      axes[role] = static_cast<int64_t>(axis);
  if (axes.size() < 2 || llvm::is_contained(axes, -1))
    return parser.emitError(loc, "'")
           << letters[0] << "', '" << letters[1]
           << "' and the spatial axes from 0 must each come once";
  return success();
}

void Roles::print(AsmPrinter &printer) const {
  printer << '[';
  llvm::interleaveComma(llvm::seq<int64_t>(std::ssize(axes)), printer,
                        [&](int64_t axis) {
                          int64_t role = llvm::find(axes, axis) - axes.begin();
                          if (role < 2)
                            printer << letters[role];
                          else
                            printer << role - 2;
                        });
  printer << ']';
}

static std::array<Roles, 3> getRoles(ConvDimensionNumbersAttr attr) {
  return {Roles("bf", attr.getInputBatchDimension(),
                attr.getInputFeatureDimension(),
                attr.getInputSpatialDimensions()),
          Roles("io", attr.getKernelInputFeatureDimension(),
                attr.getKernelOutputFeatureDimension(),
                attr.getKernelSpatialDimensions()),
          Roles("bf", attr.getOutputBatchDimension(),
                attr.getOutputFeatureDimension(),
                attr.getOutputSpatialDimensions())};
}

static bool fitsBrackets(ConvDimensionNumbersAttr attr) {
  return llvm::all_of(getRoles(attr), std::mem_fn(&Roles::isPermutation));
}

static ConvDimensionNumbersAttr parseBrackets(AsmParser &parser) {
  Roles input("bf"), kernel("io"), output("bf");
  if (input.parse(parser) || parser.parseKeyword("x") || kernel.parse(parser) ||
      parser.parseArrow() || output.parse(parser))
    return {};
  return ConvDimensionNumbersAttr::get(
      parser.getContext(), input.axes[0], input.axes[1], input.getSpatial(),
      kernel.axes[0], kernel.axes[1], kernel.getSpatial(), output.axes[0],
      output.axes[1], output.getSpatial());
}

static void printBrackets(AsmPrinter &printer, ConvDimensionNumbersAttr attr) {
  auto [input, kernel, output] = getRoles(attr);
  input.print(printer);
  printer << 'x';
  kernel.print(printer);
  printer << "->";
  output.print(printer);
}

static constexpr StringLiteral kRawFields[] = {
    "input_batch_dimension",           "input_feature_dimension",
    "input_spatial_dimensions",        "kernel_input_feature_dimension",
    "kernel_output_feature_dimension", "kernel_spatial_dimensions",
    "output_batch_dimension",          "output_feature_dimension",
    "output_spatial_dimensions"};
static constexpr size_t kRawScalars[] = {0, 1, 3, 4, 6, 7};
static constexpr Record kRaw{kRawFields, kRawScalars, /*printsAll=*/true};

Attribute ConvDimensionNumbersAttr::parse(AsmParser &parser, Type) {
  if (parser.parseLess())
    return {};
  if (parser.parseOptionalKeyword("raw")) {
    Attribute attr = parseBrackets(parser);
    return attr && succeeded(parser.parseGreater()) ? attr : Attribute();
  }
  auto fields = kRaw.parseBody(parser);
  if (failed(fields))
    return {};
  ArrayRef<Record::List> f = *fields;
  return get(parser.getContext(), f[0][0], f[1][0], f[2], f[3][0], f[4][0],
             f[5], f[6][0], f[7][0], f[8]);
}

void ConvDimensionNumbersAttr::print(AsmPrinter &printer) const {
  if (fitsBrackets(*this)) {
    printer << '<';
    printBrackets(printer, *this);
    printer << '>';
    return;
  }
  kRaw.print(printer,
             {getInputBatchDimension(), getInputFeatureDimension(),
              getInputSpatialDimensions(), getKernelInputFeatureDimension(),
              getKernelOutputFeatureDimension(), getKernelSpatialDimensions(),
              getOutputBatchDimension(), getOutputFeatureDimension(),
              getOutputSpatialDimensions()},
             "<raw ");
}

//===----------------------------------------------------------------------===//
// The window
//===----------------------------------------------------------------------===//

static ParseResult parseArray(AsmParser &parser, DenseI64ArrayAttr &attr) {
  SmallVector<int64_t> values;
  if (parseIntegers(parser, values))
    return failure();
  attr = DenseI64ArrayAttr::get(parser.getContext(), values);
  return success();
}

static ParseResult parsePadding(AsmParser &parser, DenseIntElementsAttr &attr) {
  SmallVector<int64_t> values;
  auto parsePair = [&] {
    return failure(
        parser.parseLSquare() || parser.parseInteger(values.emplace_back()) ||
        parser.parseComma() || parser.parseInteger(values.emplace_back()) ||
        parser.parseRSquare());
  };
  if (parser.parseCommaSeparatedList(Delimiter::Square, parsePair))
    return failure();
  auto type = RankedTensorType::get({std::ssize(values) / 2, 2},
                                    parser.getBuilder().getI64Type());
  attr = DenseIntElementsAttr::get(type, values);
  return success();
}

/// `[true, false]`, or in older files `[1, 0]`.
static ParseResult parseFlags(AsmParser &parser, DenseBoolArrayAttr &attr) {
  SmallVector<bool> flags;
  auto parseFlag = [&] {
    APInt flag;
    ParseResult parsed = parser.parseInteger(flag);
    flags.push_back(!flag.isZero());
    return parsed;
  };
  if (parser.parseCommaSeparatedList(Delimiter::Square, parseFlag))
    return failure();
  attr = DenseBoolArrayAttr::get(parser.getContext(), flags);
  return success();
}

static ParseResult parseWindow(AsmParser &parser,
                               ConvolutionOp::Properties &properties) {
  auto parseValue = [&](size_t field) {
    switch (field) {
    case 0:
      return parseArray(parser, properties.window_strides);
    case 1:
      return parsePadding(parser, properties.padding);
    case 2:
      return parseArray(parser, properties.lhs_dilation);
    case 3:
      return parseArray(parser, properties.rhs_dilation);
    default:
      return parseFlags(parser, properties.window_reversal);
    }
  };
  return failure(
      parser.parseLBrace() ||
      parseFields(parser,
                  {"stride", "pad", "lhs_dilate", "rhs_dilate", "reverse"},
                  parseValue, Delimiter::Braces));
}

static void printWindow(AsmPrinter &printer, ConvolutionOp op) {
  llvm::ListSeparator comma;
  auto printArray = [&](StringRef name, auto attr) {
    if (!attr)
      return;
    printer << StringRef(comma) << name << " = ";
    attr.print(printer);
  };
  printer << '{';
  printArray("stride", op.getWindowStridesAttr());
  if (DenseIntElementsAttr padding = op.getPaddingAttr()) {
    auto values = padding.getValues<int64_t>();
    printer << StringRef(comma) << "pad = [";
    llvm::interleaveComma(
        llvm::seq<int64_t>(padding.size() / 2), printer, [&](int64_t axis) {
          printIntegers(printer, {values[2 * axis], values[2 * axis + 1]});
        });
    printer << ']';
  }
  printArray("lhs_dilate", op.getLhsDilationAttr());
  printArray("rhs_dilate", op.getRhsDilationAttr());
  printArray("reverse", op.getWindowReversalAttr());
  printer << '}';
}

//===----------------------------------------------------------------------===//
// The op
//===----------------------------------------------------------------------===//

ParseResult ConvolutionOp::parse(OpAsmParser &parser, OperationState &result) {
  auto &properties = result.getOrAddProperties<Properties>();
  Operands operands;
  if (parser.parseOperandList(operands, Delimiter::Paren) ||
      parser.parseKeyword("dim_numbers") || parser.parseEqual())
    return failure();
  properties.dimension_numbers = parseBrackets(parser);
  return failure(!properties.dimension_numbers || parser.parseComma() ||
                 parser.parseKeyword("window") || parser.parseEqual() ||
                 parseWindow(parser, properties) ||
                 parseAttributes(parser, result) ||
                 parseSignature(parser, result, operands));
}

bool stablehlo::fitsCustomSyntax(ConvolutionOp op) {
  ConvDimensionNumbersAttr axes = op.getDimensionNumbers();
  DenseIntElementsAttr padding = op.getPaddingAttr();
  int64_t spatialRank = std::ssize(axes.getInputSpatialDimensions());
  return fitsBrackets(axes) &&
         (!padding || padding.getType().getShape().equals({spatialRank, 2}));
}

void stablehlo::printCustomSyntax(OpAsmPrinter &printer, ConvolutionOp op) {
  printer << '(' << op.getOperands() << ") dim_numbers = ";
  printBrackets(printer, op.getDimensionNumbers());
  printer << ", window = ";
  printWindow(printer, op);
  printer.printOptionalAttrDict(
      op->getAttrs(), {"dimension_numbers", "window_strides", "padding",
                       "lhs_dilation", "rhs_dilation", "window_reversal"});
  printSignature(printer, op);
}
