shapewright_add_layer(analysis PRELUDE ir
  SOURCES
    Branches.cpp
    Calls.cpp
    FileNames.cpp
    InputOptions.cpp
    Inputs.cpp
    Ledger.cpp
    Loops.cpp
    Notes.cpp
    Recurrence.cpp
    ShapeAnalysis.cpp
    Symbols.cpp
    Verify.cpp
    Walker.cpp
  USES interface
  MLIR MLIRFunctionInterfaces)

shapewright_add_layer(models PRELUDE dialects
  SOURCES
    Registration.cpp
    models/Func.cpp
  USES analysis dialect
  MLIR
    MLIRAffineDialect MLIRArithDialect MLIRComplexDialect MLIRControlFlowDialect
    MLIRFuncDialect MLIRLinalgDialect MLIRMathDialect MLIRQuantDialect
    MLIRSCFDialect MLIRShapeDialect MLIRTensorDialect)
