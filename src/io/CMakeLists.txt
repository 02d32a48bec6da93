shapewright_add_layer(io PRELUDE ir
  SOURCES Diagnostics.cpp Formats.cpp Names.cpp Output.cpp Program.cpp Scratch.cpp
  USES models
  MLIR MLIRAsmParser MLIRBytecodeReader MLIRParser)
