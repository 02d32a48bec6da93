shapewright_add_program(bench-read SOURCES Read.cpp LAYERS io)
shapewright_add_program(bench-dsl SOURCES dsl.cpp LAYERS graph)
shapewright_add_program(bench-graphs SOURCES large_graphs.cpp LAYERS graph)
