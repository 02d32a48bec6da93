//===- StablehloAttrs.cpp - StableHLO's attributes and types --------------===//

#include "shapewright/dialect/StablehloAttrs.h"
#include "dialect/syntax/Fields.h"

#include "mlir/IR/DialectImplementation.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace shapewright::stablehlo;

#include "shapewright/dialect/StablehloEnums.cpp.inc"

#define GET_ATTRDEF_CLASSES
#include "shapewright/dialect/StablehloAttrs.cpp.inc"
#define GET_TYPEDEF_CLASSES
#include "shapewright/dialect/StablehloTypes.cpp.inc"

void StablehloDialect::addAttributesAndTypes() {
  addAttributes<
#define GET_ATTRDEF_LIST
#include "shapewright/dialect/StablehloAttrs.cpp.inc"
      >();
  addTypes<
#define GET_TYPEDEF_LIST
#include "shapewright/dialect/StablehloTypes.cpp.inc"
      >();
}

Attribute StablehloDialect::parseAttribute(DialectAsmParser &parser,
                                           Type type) const {
  if (succeeded(parser.parseOptionalKeyword("bounds"))) {
    SmallVector<int64_t> bounds;
    if (parseBounds(parser, AsmParser::Delimiter::LessGreater, bounds))
      return {};
    return TypeExtensionsAttr::get(getContext(), bounds);
  }
  StringRef mnemonic;
  Attribute attr;
  if (!generatedAttributeParser(parser, &mnemonic, type, attr).has_value())
    parser.emitError(parser.getNameLoc(), "StableHLO has no attribute '")
        << mnemonic << "'";
  return attr;
}

void StablehloDialect::printAttribute(Attribute attr,
                                      DialectAsmPrinter &printer) const {
  if (auto extensions = dyn_cast<TypeExtensionsAttr>(attr)) {
    printer << "bounds<";
    printBounds(printer, extensions.getBounds());
    printer << '>';
    return;
  }
  (void)generatedAttributePrinter(attr, printer);
}

//===----------------------------------------------------------------------===//
// Bounds
//===----------------------------------------------------------------------===//

LogicalResult TypeExtensionsAttr::verifyEncoding(
    ArrayRef<int64_t> shape, Type,
    function_ref<InFlightDiagnostic()> emitError) const {
  if (getBounds().size() != shape.size())
    return emitError() << "a tensor of rank " << shape.size()
                       << " needs as many bounds, but has "
                       << getBounds().size();
  for (auto [axis, size, bound] : llvm::enumerate(shape, getBounds()))
    if (ShapedType::isStatic(size) && ShapedType::isStatic(bound))
      return emitError() << "axis " << axis
                         << " has a static size, so its bound must be '?'";
  return success();
}

Attribute TypeExtensionsAttr::withBounds(ArrayRef<int64_t> bounds) const {
  if (llvm::all_of(bounds, ShapedType::isDynamic))
    return {};
  return get(getContext(), bounds);
}

//===----------------------------------------------------------------------===//
// Accuracy
//===----------------------------------------------------------------------===//

// NOLINTBEGIN(performance-unnecessary-value-param): ODS sets the signature.
LogicalResult
ResultAccuracyAttr::verify(function_ref<InFlightDiagnostic()> emitError,
                           APFloat atol, APFloat rtol, int64_t ulps,
                           ResultAccuracyModeAttr mode) {
  if (atol.isNegative() || rtol.isNegative() || ulps < 0)
    return emitError() << "a tolerance cannot be negative";
  if (mode.getValue() != ResultAccuracyMode::TOLERANCE &&
      !(atol.isZero() && rtol.isZero() && ulps == 0))
    return emitError() << "only the mode TOLERANCE takes tolerances";
  return success();
}
// NOLINTEND(performance-unnecessary-value-param)

/// The algorithms that some device implements: those of JAX's
/// `DotAlgorithmPreset`.
static bool isKnownAlgorithm(Type lhs, Type rhs, Type accumulator,
                             int64_t passes, bool imprecise) {
  if (lhs.isFloat(8) && rhs.isFloat(8))
    return accumulator.isF32() && passes == 1;
  if (lhs != rhs || imprecise)
    return false;
  if (passes == 1 && lhs == accumulator)
    return lhs.isF16() || lhs.isBF16() || lhs.isF32() || lhs.isF64();
  if (!accumulator.isF32())
    return false;
  if (lhs.isBF16())
    return llvm::is_contained({1, 3, 6, 9}, passes);
  if (lhs.isTF32())
    return passes == 1 || passes == 3;
  return lhs.isF16() && passes == 1;
}

LogicalResult
DotAlgorithmAttr::verify(function_ref<InFlightDiagnostic()> emitError, Type lhs,
                         Type rhs, Type accumulator, int64_t lhsComponents,
                         int64_t rhsComponents, int64_t passes,
                         bool imprecise) {
  // C22 to C24 of dot_general
  if (lhsComponents <= 0 || rhsComponents <= 0 || passes <= 0)
    return emitError() << "the counts of a dot algorithm must be positive";
  if (lhsComponents != 1 || rhsComponents != 1 ||
      !isKnownAlgorithm(lhs, rhs, accumulator, passes, imprecise))
    return emitError() << "no device implements this dot algorithm";
  return success();
}
