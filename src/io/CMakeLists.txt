shapewright_add_layer(io PRELUDE ir
  SOURCES
    Bytecode.cpp
    Diagnostics.cpp
    Formats.cpp
    Names.cpp
    Output.cpp
    Program.cpp
    Recovery.cpp
    Scratch.cpp
    Survey.cpp
    Trial.cpp
  USES models
  MLIR MLIRAsmParser MLIRBytecodeReader MLIRParser)
