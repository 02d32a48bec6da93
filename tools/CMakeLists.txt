add_subdirectory(shapewright)

shapewright_add_program(shapewright-opt SOURCES shapewright-opt.cpp LAYERS models)
target_link_libraries(shapewright-opt PRIVATE MLIROptLib LLVMRemarks)

shapewright_add_program(shapewright-ops SOURCES shapewright-ops.cpp LAYERS transforms)
target_link_libraries(shapewright-ops PRIVATE MLIRParser)
