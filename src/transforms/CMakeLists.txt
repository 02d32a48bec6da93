include(iree/Sources.cmake)

shapewright_add_layer(transforms PRELUDE dialects
  SOURCES
    ExternalWeights.cpp
    SizeBuilder.cpp
    ${iree_sources}
  USES models
  MLIR MLIRMemRefDialect MLIRSCFToControlFlow MLIRTransformUtils)
