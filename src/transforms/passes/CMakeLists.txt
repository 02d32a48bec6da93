shapewright_tablegen(${PROJECT_SOURCE_DIR}/include/shapewright/transforms/Passes.td
  shapewright/transforms/Passes.h.inc -gen-pass-decls -name Shapewright)

shapewright_add_layer(passes PRELUDE ir
  SOURCES Passes.cpp
  USES refine reify report transforms
  MLIR MLIRPass)
