# A project of its own, on the installed package:
#   cmake -S examples/rule -B out -DCMAKE_PREFIX_PATH=PREFIX && cmake --build out
cmake_minimum_required(VERSION 3.25)
project(OwnDialect CXX)

if(PROJECT_IS_TOP_LEVEL)
  find_package(Shapewright 0.1 REQUIRED COMPONENTS MLIR)
endif()

add_executable(own-dialect own-dialect.cpp)
target_link_libraries(own-dialect PRIVATE Shapewright::MLIR)
