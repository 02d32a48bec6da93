shapewright_add_program(example-own-dialect SOURCES own-dialect.cpp LAYERS reify)
target_link_libraries(example-own-dialect PRIVATE MLIRParser)
set_target_properties(example-own-dialect PROPERTIES
  OUTPUT_NAME own-dialect RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/examples)
