//===- Attributes.cpp - The syntax of StableHLO's records -----------------===//

#include "dialect/syntax/Fields.h"
#include "shapewright/dialect/StablehloAttrs.h"

using namespace mlir;
using namespace shapewright;
using namespace shapewright::stablehlo;
using Delimiter = AsmParser::Delimiter;

//===----------------------------------------------------------------------===//
// Records of axes
//===----------------------------------------------------------------------===//

static constexpr StringLiteral kDotFields[] = {
    "lhs_batching_dimensions", "rhs_batching_dimensions",
    "lhs_contracting_dimensions", "rhs_contracting_dimensions"};
static constexpr Record kDot{kDotFields};

Attribute DotDimensionNumbersAttr::parse(AsmParser &parser, Type) {
  auto fields = kDot.parse(parser);
  if (failed(fields))
    return {};
  ArrayRef<Record::List> f = *fields;
  return get(parser.getContext(), f[0], f[1], f[2], f[3]);
}

void DotDimensionNumbersAttr::print(AsmPrinter &printer) const {
  kDot.print(printer,
             {getLhsBatchingDimensions(), getRhsBatchingDimensions(),
              getLhsContractingDimensions(), getRhsContractingDimensions()});
}

static constexpr size_t kIndexVectorField[] = {5};

/// A gather's and a scatter's record differ only in their names.
template <typename Attr>
static Attribute parseIndexing(AsmParser &parser, const Record &record) {
  auto fields = record.parse(parser);
  if (failed(fields))
    return {};
  ArrayRef<Record::List> f = *fields;
  return Attr::get(parser.getContext(), f[0], f[1], f[2], f[3], f[4], f[5][0]);
}

static constexpr StringLiteral kGatherFields[] = {
    "offset_dims",           "collapsed_slice_dims",
    "operand_batching_dims", "start_indices_batching_dims",
    "start_index_map",       "index_vector_dim"};
static constexpr Record kGather{kGatherFields, kIndexVectorField};

Attribute GatherDimensionNumbersAttr::parse(AsmParser &parser, Type) {
  return parseIndexing<GatherDimensionNumbersAttr>(parser, kGather);
}

void GatherDimensionNumbersAttr::print(AsmPrinter &printer) const {
  kGather.print(printer,
                {getOffsetDims(), getCollapsedSliceDims(),
                 getOperandBatchingDims(), getStartIndicesBatchingDims(),
                 getStartIndexMap(), getIndexVectorDim()});
}

static constexpr StringLiteral kScatterFields[] = {
    "update_window_dims",           "inserted_window_dims",
    "input_batching_dims",          "scatter_indices_batching_dims",
    "scatter_dims_to_operand_dims", "index_vector_dim"};
static constexpr Record kScatter{kScatterFields, kIndexVectorField};

Attribute ScatterDimensionNumbersAttr::parse(AsmParser &parser, Type) {
  return parseIndexing<ScatterDimensionNumbersAttr>(parser, kScatter);
}

void ScatterDimensionNumbersAttr::print(AsmPrinter &printer) const {
  kScatter.print(printer,
                 {getUpdateWindowDims(), getInsertedWindowDims(),
                  getInputBatchingDims(), getScatterIndicesBatchingDims(),
                  getScatterDimsToOperandDims(), getIndexVectorDim()});
}

static constexpr StringLiteral kAliasFields[] = {
    "output_tuple_indices", "operand_index", "operand_tuple_indices"};
static constexpr size_t kOperandField[] = {1};
static constexpr Record kAlias{kAliasFields, kOperandField, /*printsAll=*/true};

Attribute OutputOperandAliasAttr::parse(AsmParser &parser, Type) {
  auto fields = kAlias.parse(parser);
  if (failed(fields))
    return {};
  ArrayRef<Record::List> f = *fields;
  return get(parser.getContext(), f[0], f[1][0], f[2]);
}

void OutputOperandAliasAttr::print(AsmPrinter &printer) const {
  kAlias.print(printer, {getOutputTupleIndices(), getOperandIndex(),
                         getOperandTupleIndices()});
}

//===----------------------------------------------------------------------===//
// Other records
//===----------------------------------------------------------------------===//

Attribute TypeExtensionsAttr::parse(AsmParser &parser, Type) {
  SmallVector<int64_t> bounds;
  if (parser.parseLess() || parser.parseKeyword("bounds") ||
      parser.parseEqual() || parseBounds(parser, Delimiter::Square, bounds) ||
      parser.parseGreater())
    return {};
  return get(parser.getContext(), bounds);
}

void TypeExtensionsAttr::print(AsmPrinter &printer) const {
  printer << "<bounds = [";
  printBounds(printer, getBounds());
  printer << "]>";
}

Attribute ResultAccuracyAttr::parse(AsmParser &parser, Type) {
  SMLoc loc = parser.getCurrentLocation();
  double tolerances[2] = {};
  int64_t ulps = 0;
  auto mode = ResultAccuracyModeAttr::get(parser.getContext(),
                                          ResultAccuracyMode::DEFAULT);
  auto parseValue = [&](size_t field) {
    if (field < 2)
      return parser.parseFloat(tolerances[field]);
    return field == 2 ? parser.parseInteger(ulps) : parser.parseAttribute(mode);
  };
  if (parser.parseLess() ||
      parseFields(parser, {"atol", "rtol", "ulps", "mode"}, parseValue))
    return {};
  return parser.getChecked<ResultAccuracyAttr>(
      loc, parser.getContext(), APFloat(tolerances[0]), APFloat(tolerances[1]),
      ulps, mode);
}

void ResultAccuracyAttr::print(AsmPrinter &printer) const {
  printer << '<';
  if (!getAtol().isZero())
    printer << "atol = " << getAtol() << ", ";
  if (!getRtol().isZero())
    printer << "rtol = " << getRtol() << ", ";
  if (getUlps() != 0)
    printer << "ulps = " << getUlps() << ", ";
  printer << "mode = " << getMode() << '>';
}

Attribute MeshAttr::parse(AsmParser &parser, Type) {
  SmallVector<Attribute> axes;
  DenseIntElementsAttr deviceIds;
  auto parseAxis = [&] {
    MeshAxisAttr axis;
    ParseResult parsed = parser.parseCustomAttributeWithFallback(axis);
    axes.push_back(axis);
    return parsed;
  };
  auto parseValue = [&](size_t field) {
    return field == 0
               ? parser.parseCommaSeparatedList(Delimiter::Square, parseAxis)
               : parser.parseAttribute(deviceIds);
  };
  if (parser.parseLess() ||
      parseFields(parser, {"axes", "device_ids"}, parseValue))
    return {};
  return get(parser.getContext(), ArrayAttr::get(parser.getContext(), axes),
             deviceIds);
}

void MeshAttr::print(AsmPrinter &printer) const {
  printer << "<axes=[";
  llvm::interleaveComma(getAxes().getAsRange<MeshAxisAttr>(), printer,
                        [&](MeshAxisAttr axis) { axis.print(printer); });
  printer << ']';
  if (getDeviceIds())
    printer << ", device_ids=" << getDeviceIds();
  printer << '>';
}
