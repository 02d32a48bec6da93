set(definitions ${PROJECT_SOURCE_DIR}/include/shapewright/interface/ShapeRule.td)
foreach(kind Attr Op Type)
  string(TOLOWER ${kind} flag)
  set(stem shapewright/interface/ShapeRule${kind}Interfaces)
  shapewright_tablegen(${definitions} ${stem}.h.inc -gen-${flag}-interface-decls)
  shapewright_tablegen(${definitions} ${stem}.cpp.inc -gen-${flag}-interface-defs)
endforeach()

shapewright_add_layer(interface PRELUDE ir
  SOURCES PassedOps.cpp RuleContext.cpp RuleHost.cpp ShapeRule.cpp Verifier.cpp
  USES rules
  MLIR MLIRIR MLIRQuantDialect)
