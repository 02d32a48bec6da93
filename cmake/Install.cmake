# The two libraries that find_package(Shapewright) offers, and what is installed.

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

# Shapewright::Graph holds its own MLIR, hidden, so its users need none.
add_library(shapewright-graph SHARED)
shapewright_link(shapewright-graph LAYERS graph)
set(exports ${CMAKE_CURRENT_LIST_DIR}/graph.map)
target_link_options(shapewright-graph PRIVATE
  LINKER:--version-script=${exports},-Bsymbolic-functions)
# The sanitizers' runtime is in the program.
if(NOT SHAPEWRIGHT_SANITIZE)
  target_link_options(shapewright-graph PRIVATE LINKER:--no-undefined)
endif()
set_target_properties(shapewright-graph PROPERTIES
  EXPORT_NAME Graph LINK_DEPENDS ${exports}
  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})

# Shapewright::MLIR is every layer, and shares its user's MLIR.
shapewright_closure(layers libraries driver graph passes)
list(TRANSFORM layers REPLACE ".+" "$<TARGET_OBJECTS:\\0>")
if(LLVM_LINK_LLVM_DYLIB)
  # Outside, MLIR's archives bring the shared LLVM, which must be the only one.
  list(TRANSFORM libraries REPLACE "^LLVM.+" "$<BUILD_INTERFACE:\\0>")
  list(APPEND libraries $<INSTALL_INTERFACE:LLVM>)
endif()
add_library(shapewright-mlir STATIC ${layers})
target_link_libraries(shapewright-mlir INTERFACE ${libraries} $<BUILD_INTERFACE:shapewright_flags>)
# In this tree they have only LLVMSupport, which suffices once unused code is dropped.
target_link_options(shapewright-mlir INTERFACE $<BUILD_INTERFACE:LINKER:--gc-sections>)
set_target_properties(shapewright-mlir PROPERTIES EXPORT_NAME MLIR)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/Shapewright)
foreach(target IN ITEMS shapewright-graph shapewright-mlir)
  get_target_property(name ${target} EXPORT_NAME)
  add_library(Shapewright::${name} ALIAS ${target})
  target_compile_features(${target} INTERFACE cxx_std_20)
  target_include_directories(${target} INTERFACE
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
    $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  # CMake then refuses a program that links both, and so would mix two MLIRs.
  set_target_properties(${target} PROPERTIES
    COMPATIBLE_INTERFACE_STRING SHAPEWRIGHT_LIBRARY INTERFACE_SHAPEWRIGHT_LIBRARY ${name})
  install(TARGETS ${target} EXPORT Shapewright${name})
  install(EXPORT Shapewright${name} NAMESPACE Shapewright:: DESTINATION ${package_folder})
endforeach()

set(config ${PROJECT_BINARY_DIR}/package/ShapewrightConfig)
configure_package_config_file(${CMAKE_CURRENT_LIST_DIR}/ShapewrightConfig.cmake.in ${config}.cmake
  INSTALL_DESTINATION ${package_folder} PATH_VARS CMAKE_INSTALL_INCLUDEDIR)
write_basic_package_version_file(${config}Version.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${config}.cmake ${config}Version.cmake DESTINATION ${package_folder})

install(DIRECTORY include/shapewright TYPE INCLUDE)
install(DIRECTORY ${PROJECT_BINARY_DIR}/include/shapewright TYPE INCLUDE
  FILES_MATCHING PATTERN *.h.inc)
set(tools shapewright shapewright-opt shapewright-plugin)
install(TARGETS ${tools} LIBRARY DESTINATION ${CMAKE_INSTALL_LIBDIR})
install(FILES LICENSE TYPE DOC)

add_custom_target(shapewright-package DEPENDS ${tools} shapewright-graph shapewright-mlir)
