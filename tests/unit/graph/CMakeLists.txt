shapewright_add_unit_test(graph
  SOURCES CompileTest.cpp ErrorTest.cpp ExportTest.cpp ShapeTest.cpp
  LAYERS graph)
