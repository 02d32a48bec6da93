shapewright_add_layer(rewrite PRELUDE dialects
  SOURCES
    Attempt.cpp
    Functions.cpp
    Retyper.cpp
    SizeValues.cpp
    Ties.cpp
  USES models
  MLIR MLIRAnalysis MLIRBufferizationDialect MLIRMemRefDialect MLIRTosaDialect)
