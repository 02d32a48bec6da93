cmake_minimum_required(VERSION 3.25)
project(Manual CXX)

find_package(Shapewright 0.1 REQUIRED COMPONENTS MLIR)
add_executable(manual main.cpp)
target_link_libraries(manual PRIVATE Shapewright::MLIR)

# As a dialect of one's own would include them.
list(TRANSFORM MLIR_INCLUDE_DIRS PREPEND -I OUTPUT_VARIABLE includes)
add_custom_target(tablegen ALL
  mlir-tblgen -gen-op-decls ${includes} -I${Shapewright_INCLUDE_DIR} -o Ops.h.inc
  ${Shapewright_INCLUDE_DIR}/shapewright/dialect/StablehloMathOps.td)
