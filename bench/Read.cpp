//===- Read.cpp - The cost of just reading a file -------------------------===//
//
// The floor that the benchmarks compare with, linked as the program is.
//
//   bench-read FILE structure   parse, and verify all but the shape rules
//   bench-read FILE verify      and run each op's rule, as the verifier does
//   bench-read FILE print       the first, and print the module again
//
//===----------------------------------------------------------------------===//

#include "shapewright/analysis/Verify.h"
#include "shapewright/io/Output.h"
#include "shapewright/io/Program.h"

using namespace shapewright;

int main(int argc, char **argv) {
  llvm::ExitOnError orExit("bench-read: ");
  if (argc != 3)
    orExit(llvm::createStringError("expected FILE structure|verify|print"));
  Program program(llvm::errs());
  orExit(program.parse(orExit(readFile(argv[1]))));
  orExit(program.verifyStructure());

  llvm::StringRef mode = argv[2];
  if (mode == "verify")
    orExit(toError(verifyShapeRules(program.getModule().getBodyRegion())));
  if (mode == "print")
    orExit(writeFile("-", [&](llvm::raw_ostream &os) { program.print(os); }));
  // Like the program, it does not spend time on freeing the module.
  std::_Exit(0);
}
