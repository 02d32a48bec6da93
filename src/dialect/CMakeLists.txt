# Generates STEM.h.inc and STEM.cpp.inc from DEFINITIONS.td.
function(shapewright_generate definitions stem generator)
  set(source ${PROJECT_SOURCE_DIR}/include/shapewright/dialect/${definitions}.td)
  shapewright_tablegen(${source} shapewright/dialect/${stem}.h.inc -gen-${generator}-decls ${ARGN})
  shapewright_tablegen(${source} shapewright/dialect/${stem}.cpp.inc -gen-${generator}-defs ${ARGN})
endfunction()

shapewright_generate(StablehloAttrs StablehloDialect dialect)
shapewright_generate(StablehloAttrs StablehloEnums enum)
shapewright_generate(StablehloAttrs StablehloAttrs attrdef)
shapewright_generate(StablehloAttrs StablehloTypes typedef)
foreach(family Binary Control Distributed Math Movement Unary)
  shapewright_generate(Stablehlo${family}Ops Stablehlo${family}Ops op)
endforeach()
