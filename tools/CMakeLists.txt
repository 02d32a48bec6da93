add_subdirectory(shapewright)

shapewright_add_program(shapewright-opt SOURCES shapewright-opt.cpp LAYERS models)
target_link_libraries(shapewright-opt PRIVATE MLIROptLib)
