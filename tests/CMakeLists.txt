find_package(GTest REQUIRED)

# shapewright_add_unit_test(NAME SOURCES ... LAYERS ...) builds tests/NAME-test.
function(shapewright_add_unit_test name)
  cmake_parse_arguments(arg "" "" "SOURCES;LAYERS" ${ARGN})
  add_executable(${name}-test ${arg_SOURCES})
  shapewright_link(${name}-test LAYERS ${arg_LAYERS})
  target_link_libraries(${name}-test PRIVATE GTest::gtest_main)
  set_target_properties(${name}-test PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  add_test(NAME ${name} COMMAND ${name}-test)
endfunction()

add_subdirectory(fuzz)

# Optimising the tests' own code takes longer than running it.
add_compile_options(-O0)

file(GLOB suites CONFIGURE_DEPENDS unit/*/CMakeLists.txt)
foreach(suite IN LISTS suites)
  cmake_path(GET suite PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()

add_subdirectory(conformance/ops)

file(RELATIVE_PATH lit_sources ${CMAKE_CURRENT_BINARY_DIR}/lit ${CMAKE_CURRENT_SOURCE_DIR}/lit)
configure_file(lit/lit.site.cfg.py.in lit/lit.site.cfg.py @ONLY)
