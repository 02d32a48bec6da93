//===- ShapeRule.td - Interfaces of the shape engine -------*- tablegen -*-===//

#ifndef SHAPEWRIGHT_INTERFACE_SHAPERULE_TD
#define SHAPEWRIGHT_INTERFACE_SHAPERULE_TD

include "mlir/IR/OpBase.td"

def ShapeRuleOpInterface : OpInterface<"ShapeRuleOpInterface"> {
  let cppNamespace = "::shapewright";
  let description = [{
    Gives an op its one shape rule. An op that declares the interface is also
    verified by its rule, after its regions. An external model only adds the
    rule.
  }];
  let methods = [
    InterfaceMethod<"States the op's requirements and gives its results.",
      "void", "inferShapes", (ins "::shapewright::RuleContext &":$ctx)>
  ];
  let verifyWithRegions = 1;
  let verify = [{ return ::shapewright::detail::verifyRuleTrait($_op); }];
}

def TensorViewTypeInterface : TypeInterface<"TensorViewTypeInterface"> {
  let cppNamespace = "::shapewright";
  let description = [{
    Lets rules treat a type that holds sizes as a builtin one: `!shape.shape`
    as `tensor<?xindex>`, for example.
  }];
  let methods = [
    InterfaceMethod<"The builtin type that stands for this one.",
      "::mlir::Type", "getTensorView">
  ];
}

def BoundedEncodingAttrInterface
    : AttrInterface<"BoundedEncodingAttrInterface"> {
  let cppNamespace = "::shapewright";
  let description = [{
    A tensor encoding that gives dynamic sizes an upper bound.
  }];
  let methods = [
    InterfaceMethod<"One bound per axis: `ShapedType::kDynamic` for none.",
      "::llvm::ArrayRef<int64_t>", "getBounds">,
    InterfaceMethod<"The encoding with other bounds, or null if none is left.",
      "::mlir::Attribute", "withBounds", (ins "::llvm::ArrayRef<int64_t>":$bounds)>
  ];
}

#endif // SHAPEWRIGHT_INTERFACE_SHAPERULE_TD
