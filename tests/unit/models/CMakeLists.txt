shapewright_add_unit_test(models SOURCES ModelsTest.cpp LAYERS models)
target_link_libraries(models-test PRIVATE MLIRParser)
