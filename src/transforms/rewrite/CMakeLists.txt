shapewright_add_layer(rewrite PRELUDE dialects
  SOURCES
    Attempt.cpp
    Functions.cpp
    Guards.cpp
    OptionGuards.cpp
    Retyper.cpp
    SizeBuilder.cpp
    SizeValues.cpp
    Ties.cpp
  USES models
  MLIR MLIRAnalysis MLIRBufferizationDialect MLIRMemRefDialect MLIRTosaDialect)
