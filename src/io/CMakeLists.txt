shapewright_add_layer(io PRELUDE ir
  SOURCES Diagnostics.cpp Formats.cpp Output.cpp Program.cpp
  USES models
  MLIR MLIRAsmParser MLIRBytecodeReader MLIRParser)
