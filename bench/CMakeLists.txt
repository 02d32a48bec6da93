shapewright_add_program(bench-read SOURCES Read.cpp LAYERS io)
