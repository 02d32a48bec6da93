# Finds the packages that the library, the programs and the Python extension use.

# Debian has MLIR's programs, LLVM and MLIR in three packages. The last fails
# obscurely without the others, so they are looked for first.
set(debian_prefix /usr/lib/llvm-22)
find_program(mlir_tblgen mlir-tblgen NO_CACHE
  HINTS ${MLIR_ROOT}/bin ${MLIR_DIR}/../../../bin PATHS ${debian_prefix}/bin)
if(NOT mlir_tblgen)
  shapewright_missing("MLIR 22's programs")
endif()
# A conda environment has all the other packages under the same prefix.
cmake_path(SET mlir_prefix NORMALIZE ${mlir_tblgen}/../..)
list(APPEND CMAKE_PREFIX_PATH ${mlir_prefix} ${debian_prefix})
foreach(package IN ITEMS LLVM MLIR)
  find_package(${package} 22.1 QUIET CONFIG)
  if(NOT ${package}_FOUND)
    shapewright_missing("${package} 22")
  endif()
endforeach()

# LLVM looks for these itself, but goes on without them.
if(LLVM_ENABLE_ZLIB AND NOT ZLIB_FOUND)
  shapewright_missing(zlib)
endif()
if(LLVM_ENABLE_ZSTD AND NOT zstd_FOUND)
  shapewright_missing(zstd)
endif()

find_package(CLI11 2 QUIET)
if(NOT CLI11_FOUND)
  shapewright_missing(CLI11)
endif()

if(SHAPEWRIGHT_BUILD_PYTHON)
  find_package(Python 3.11 QUIET COMPONENTS Interpreter Development.Module)
  if(NOT Python_FOUND)
    shapewright_missing("Python 3.11 or later with its headers")
  endif()
endif()

# Optional. A wheel must not need a library from its builder's machine.
if(NOT SKBUILD)
  find_package(mimalloc QUIET)
endif()
