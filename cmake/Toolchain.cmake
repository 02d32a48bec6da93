# The default compiler and flags. Included before project(), which reads them.

# Stops, and says how to get all that a build needs.
function(shapewright_missing what)
  message(FATAL_ERROR
    "Cannot find ${what}, which building Shapewright needs.\n"
    "On Debian 12:\n"
    "  apt-get install clang-22 libcli11-dev libmlir-22-dev libzstd-dev llvm-22-dev "
    "mlir-22-tools python3-dev zlib1g-dev\n"
    "On any Linux, build in this environment:\n"
    "  micromamba create -n shapewright -c conda-forge "
    "mlir=22 clangxx=22 cli11 cmake ninja zlib\n")
endfunction()

if(NOT CMAKE_CXX_COMPILER AND NOT CMAKE_TOOLCHAIN_FILE AND NOT DEFINED ENV{CXX})
  set(CMAKE_C_COMPILER clang-22)
  set(CMAKE_CXX_COMPILER clang++-22)
endif()
if(CMAKE_CXX_COMPILER STREQUAL "clang++-22")
  find_program(clang_path clang++-22 NO_CACHE)
  if(NOT clang_path)
    shapewright_missing("clang 22")
  endif()
endif()

set(CMAKE_BUILD_TYPE Release CACHE STRING "Debug, Release, RelWithDebInfo or MinSizeRel")
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG" CACHE STRING "The flags of a Release build")
