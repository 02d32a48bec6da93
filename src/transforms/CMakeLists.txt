include(iree/Sources.cmake)

shapewright_add_layer(transforms PRELUDE dialects
  SOURCES
    ExternalWeights.cpp
    ${iree_sources}
  USES std
  MLIR MLIRMemRefDialect MLIRRewrite MLIRSCFToControlFlow MLIRTransformUtils)
