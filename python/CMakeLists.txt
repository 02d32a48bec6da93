execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir
  OUTPUT_VARIABLE nanobind_ROOT OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
find_package(nanobind CONFIG REQUIRED)

# The package is put together in BUILD/python, where the tests import it.
set(package ${PROJECT_BINARY_DIR}/python/shapewright)
file(MAKE_DIRECTORY ${package})
file(GLOB sources CONFIGURE_DEPENDS shapewright/*.py shapewright/py.typed)
foreach(source IN LISTS sources)
  cmake_path(GET source FILENAME name)
  file(CREATE_LINK ${source} ${package}/${name} SYMBOLIC)
endforeach()

nanobind_add_module(_core NB_SUPPRESS_WARNINGS NB_DOMAIN shapewright
  src/Commands.cpp src/Graph.cpp src/Layers.cpp src/LayoutOps.cpp src/MathOps.cpp
  src/Module.cpp src/Runtime.cpp src/Sizes.cpp)
shapewright_link(_core LAYERS driver graph)
target_compile_definitions(_core PRIVATE SHAPEWRIGHT_VERSION="${PROJECT_VERSION}")
set_target_properties(_core PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${package})

# jaxlib, PyTorch and IREE each bring an LLVM of their own, so ours stays hidden.
set(exports ${CMAKE_CURRENT_BINARY_DIR}/exports.map)
file(CONFIGURE OUTPUT ${exports} CONTENT "{ global: PyInit__core; local: *; };\n")
target_link_options(_core PRIVATE LINKER:--version-script=${exports})

nanobind_add_stub(_core_stub MODULE _core OUTPUT ${package}/_core.pyi
  PYTHON_PATH ${package} DEPENDS _core INCLUDE_PRIVATE)

install(TARGETS _core LIBRARY DESTINATION shapewright COMPONENT wheel EXCLUDE_FROM_ALL)
install(FILES ${package}/_core.pyi DESTINATION shapewright COMPONENT wheel EXCLUDE_FROM_ALL)
if(SKBUILD)
  install(TARGETS shapewright RUNTIME DESTINATION ${SKBUILD_SCRIPTS_DIR} COMPONENT wheel)
endif()
