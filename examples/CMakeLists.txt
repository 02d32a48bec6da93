# Each example sees only the public headers, and is built as examples/NAME.
foreach(name IN ITEMS grayscale tiny-mlp mnist-cnn leaf-embed whisper gemma3 yolo smollm2)
  add_library(example-${name}-objects OBJECT ${name}.cpp)
  target_include_directories(example-${name}-objects PRIVATE ${PROJECT_SOURCE_DIR}/include)
  shapewright_add_program(example-${name}
    SOURCES $<TARGET_OBJECTS:example-${name}-objects>
    LAYERS graph)
  set_target_properties(example-${name} PROPERTIES
    OUTPUT_NAME ${name} RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/examples)
  list(APPEND examples example-${name})
endforeach()

add_subdirectory(rule)
set_target_properties(own-dialect PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/examples)

add_custom_target(examples-all DEPENDS ${examples})
