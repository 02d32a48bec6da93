add_library(shapewright_command_line OBJECT CommandLine.cpp)
target_link_libraries(shapewright_command_line PRIVATE shapewright_flags CLI11::CLI11)
target_compile_definitions(shapewright_command_line PRIVATE
  SHAPEWRIGHT_VERSION="${PROJECT_VERSION}")

shapewright_add_layer(commands PRELUDE ir
  SOURCES Commands.cpp Heap.cpp Main.cpp Run.cpp
  USES driver)

shapewright_add_program(shapewright
  SOURCES $<TARGET_OBJECTS:shapewright_command_line>
  LAYERS commands)
