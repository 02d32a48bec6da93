//===- Passes.td - Shapewright's commands as passes --------*- tablegen -*-===//

#ifndef SHAPEWRIGHT_TRANSFORMS_PASSES_TD
#define SHAPEWRIGHT_TRANSFORMS_PASSES_TD

include "mlir/Pass/PassBase.td"

// A size has commas in it, so `;` separates the items of an option.
class Shapewright_Pass<string name, list<Option> own = []>
    : Pass<"shapewright-" # name, "::mlir::ModuleOp"> {
  let options = [
    Option<"entry", "entry", "std::string", "",
           "The function; by default main, or the only public one">,
    Option<"shape", "shape", "std::string", "",
           "Sizes of arguments: `0=b,s,384;1=b,_`">,
    Option<"value", "value", "std::string", "",
           "Values of integer arguments: `2=k;3=7`">,
    Option<"dim", "dim", "std::string", "", "Fixes named sizes: `b=1;s=128`">,
    Option<"assume", "assume", "std::string", "",
           "What you know: `'h % 16 == 0;s <= 512'`">
  ] # own;
}

def UpgradeTosaPass : Pass<"shapewright-upgrade-tosa"> {
  let summary = "Upgrades older TOSA spellings in IR that was parsed without "
                "verifying, then verifies it";
}

def CheckPass : Shapewright_Pass<"check"> {
  let summary = "Verifies every function, and fails if no input size is legal";
}

def PrintShapesPass : Shapewright_Pass<"print-shapes", [
    Option<"all", "all", "bool", "false", "Print the shape of every value">,
    Option<"json", "json", "bool", "false", "Print JSON">]> {
  let summary = "Prints the entry's shapes, and which sizes are legal";
}

def RefinePass : Shapewright_Pass<"refine"> {
  let summary = "Writes every known size into the types, signatures included";
}

def ReifyPass : Shapewright_Pass<"reify"> {
  let summary = "Refines results behind casts, and answers size queries from "
                "the inputs";
}

def LowerToStdPass : Shapewright_Pass<"lower-to-std"> {
  let summary = "Rewrites the shape dialect into arith, tensor, scf and cf";
}

def LowerForIreePass : Shapewright_Pass<"lower-for-iree", [
    Option<"externalWeights", "external-weights", "bool", "false",
           "Load parameters from a weights file">]> {
  let summary = "Rewrites the entry so that IREE compiles it once for all sizes";
}

#endif // SHAPEWRIGHT_TRANSFORMS_PASSES_TD
