shapewright_add_layer(iree PRELUDE ir
  SOURCES
    Array.cpp
    Cache.cpp
    Compile.cpp
    Error.cpp
    Executable.cpp
    Invoke.cpp
    Layout.cpp
    Npy.cpp
    Safetensors.cpp
    Signature.cpp
    Tool.cpp
    Types.cpp
    Weights.cpp
  USES io transforms
  MLIR LLVMTargetParser)
