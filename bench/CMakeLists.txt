shapewright_add_program(bench-read SOURCES Read.cpp LAYERS io)
shapewright_add_program(bench-dsl SOURCES dsl.cpp LAYERS graph)
