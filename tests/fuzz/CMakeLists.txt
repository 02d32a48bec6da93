shapewright_add_layer(fuzz_targets PRELUDE ir
  SOURCES Arrays.cpp Formulas.cpp Programs.cpp
  USES driver)

shapewright_add_unit_test(replay SOURCES ReplayTest.cpp LAYERS fuzz_targets)
target_compile_definitions(replay-test PRIVATE INPUTS="${CMAKE_CURRENT_SOURCE_DIR}/inputs")

# Every build compiles the fuzzer, but only a sanitized one can link it.
shapewright_add_layer(fuzzer PRELUDE ir
  SOURCES Fuzzer.cpp MutateModule.cpp MutateTokens.cpp
  USES fuzz_targets)
if(SHAPEWRIGHT_SANITIZE)
  add_executable(shapewright-fuzz)
  shapewright_link(shapewright-fuzz LAYERS fuzzer)
  target_link_options(shapewright-fuzz PRIVATE -fsanitize=fuzzer)
endif()
