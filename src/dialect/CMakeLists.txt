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

foreach(dialect Chlo Sdy)
  string(TOLOWER ${dialect} name)
  shapewright_generate(${dialect} ${dialect}Dialect dialect -dialect=${name})
  shapewright_generate(${dialect} ${dialect}Attrs attrdef -attrdefs-dialect=${name})
  shapewright_generate(${dialect} ${dialect}Ops op)
endforeach()
shapewright_generate(Sdy SdyEnums enum)

include(rules/Sources.cmake)
shapewright_add_layer(dialect PRELUDE ir
  SOURCES
    Base.cpp ChloDialect.cpp Dialects.cpp SdyDialect.cpp StablehloAttrs.cpp
    StablehloBinaryOps.cpp StablehloControlOps.cpp StablehloDialect.cpp
    StablehloDistributedOps.cpp StablehloMathOps.cpp StablehloMovementOps.cpp
    StablehloUnaryOps.cpp
    syntax/Attributes.cpp syntax/Chlo.cpp syntax/Common.cpp syntax/Convolution.cpp
    syntax/Dot.cpp syntax/Fields.cpp syntax/Regions.cpp syntax/Sdy.cpp syntax/Stablehlo.cpp
    ${core_rule_sources}
  USES interface rules
  MLIR MLIRFunctionInterfaces MLIRQuantDialect MLIRSideEffectInterfaces)
