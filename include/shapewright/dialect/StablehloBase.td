//===- StablehloBase.td - The dialect and its op classes ---*- tablegen -*-===//

#ifndef SHAPEWRIGHT_DIALECT_STABLEHLOBASE_TD
#define SHAPEWRIGHT_DIALECT_STABLEHLOBASE_TD

include "shapewright/dialect/Base.td"

def Stablehlo_Dialect : Dialect {
  let name = "stablehlo";
  let cppNamespace = "::shapewright::stablehlo";
  let summary = "The StableHLO operation set";
  let dependentDialects = ["::mlir::quant::QuantDialect"];
  let hasConstantMaterializer = 1;
  let useDefaultTypePrinterParser = 1;
  let extraClassDeclaration = [{
    ::mlir::Attribute parseAttribute(::mlir::DialectAsmParser &parser,
                                     ::mlir::Type type) const override;
    void printAttribute(::mlir::Attribute attr,
                        ::mlir::DialectAsmPrinter &printer) const override;
    ::llvm::unique_function<void(::mlir::Operation *, ::mlir::OpAsmPrinter &)>
    getOperationPrinter(::mlir::Operation *op) const override;

  private:
    // Each family is compiled on its own.
    void addAttributesAndTypes();
    void addBinaryOps();
    void addControlOps();
    void addDistributedOps();
    void addMathOps();
    void addMovementOps();
    void addUnaryOps();

  public:
  }];
}

class Stablehlo_Op<string mnemonic, list<Trait> traits = []>
    : Op<Stablehlo_Dialect, mnemonic, traits # [HasRule]>;

// Written `%a, %b : T` when operands and result all have the type T.
class Stablehlo_ElementwiseOp<string mnemonic, list<Trait> traits = []>
    : Stablehlo_Op<mnemonic, traits # [Pure, HLO_Elementwise]> {
  let results = (outs HLO_Tensor:$result);
  let hasCustomAssemblyFormat = 1;

  code syntaxDefinition = [{
    ::mlir::ParseResult $cppClass::parse(::mlir::OpAsmParser &parser,
                                         ::mlir::OperationState &result) {
      return parseSameTypeOp(parser, result);
    }
    void $cppClass::print(::mlir::OpAsmPrinter &printer) {
      printSameTypeOp(printer, *this);
    }
  }];
  // For an op whose operands and result have one element type.
  code sharedRuleDefinition = [{
    void $cppClass::inferShapes(::shapewright::RuleContext &ctx) {
      inferElementwise(*this, ctx);
    }
  }];
  let extraClassDefinition = syntaxDefinition;
}

// The format of an op that is written as `head`, attributes and its signature.
class WithSignature<string head> {
  string format = head # " attr-dict `:` functional-type(operands, results)";
}

#endif // SHAPEWRIGHT_DIALECT_STABLEHLOBASE_TD
