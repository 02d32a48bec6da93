shapewright_add_layer(analysis PRELUDE ir
  SOURCES
    Blocks.cpp
    Branches.cpp
    Calls.cpp
    FileNames.cpp
    Grids.cpp
    Implied.cpp
    InputOptions.cpp
    Inputs.cpp
    Interfaces.cpp
    Join.cpp
    Ledger.cpp
    Loops.cpp
    Notes.cpp
    Recurrence.cpp
    ShapeAnalysis.cpp
    Stack.cpp
    Symbols.cpp
    Tuples.cpp
    Unroll.cpp
    Verify.cpp
    Walker.cpp
  USES interface
  MLIR
    MLIRControlFlowDialect MLIRDestinationStyleOpInterface MLIRDialect
    MLIRFunctionInterfaces MLIRInferTypeOpInterface)

shapewright_add_layer(models PRELUDE dialects
  SOURCES
    Create.cpp
    Hazards.cpp
    Registration.cpp
    TosaVerifier.cpp
    Upgrade.cpp
    models/Affine.cpp
    models/Arith.cpp
    models/Common.cpp
    models/ControlFlow.cpp
    models/Integers.cpp
    models/Linalg.cpp
    models/MemRef.cpp
    models/Shape.cpp
    models/Shaped.cpp
    models/Tensor.cpp
    models/Tosa.cpp
    models/TosaLayout.cpp
    models/TosaTensor.cpp
    models/TosaValues.cpp
  USES analysis dialect
  MLIR
    MLIRAffineDialect MLIRArithDialect MLIRBufferizationDialect MLIRComplexDialect
    MLIRControlFlowDialect MLIRFuncDialect MLIRIndexDialect MLIRLinalgDialect
    MLIRMathDialect MLIRMemRefDialect MLIRQuantDialect MLIRSCFDialect MLIRShapeDialect
    MLIRTensorDialect MLIRTosaDialect MLIRUBDialect)
