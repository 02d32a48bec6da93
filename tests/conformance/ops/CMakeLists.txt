shapewright_add_program(conformance-ops
  SOURCES Elementwise.cpp Layers.cpp Layout.cpp Main.cpp
  LAYERS graph)
