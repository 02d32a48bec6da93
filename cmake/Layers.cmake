# Each folder of src/ is one OBJECT library, a "layer". A layer names the layers
# and MLIR libraries that it uses, and each final binary chooses how to link them.

add_library(shapewright_flags INTERFACE)
target_include_directories(shapewright_flags INTERFACE
  ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/src)
target_include_directories(shapewright_flags SYSTEM INTERFACE
  ${PROJECT_BINARY_DIR}/include ${MLIR_INCLUDE_DIRS} ${LLVM_INCLUDE_DIRS})
target_compile_options(shapewright_flags INTERFACE
  -Wall -Wextra -Wno-unused-parameter -Wno-missing-field-initializers
  -ffunction-sections -fdata-sections -fno-semantic-interposition
  "$<$<CXX_COMPILER_ID:Clang>:SHELL:-Xclang -fno-pch-timestamp>")

add_custom_target(shapewright_generated)

# MLIR's archives are packaged to link the shared libLLVM, which takes 20 ms to
# load. All that they need of it is LLVMSupport.
foreach(library IN LISTS MLIR_EXPORTED_TARGETS)
  get_target_property(needed ${library} INTERFACE_LINK_LIBRARIES)
  get_target_property(type ${library} TYPE)
  if(needed AND type STREQUAL STATIC_LIBRARY)
    list(TRANSFORM needed REPLACE "^LLVM$" LLVMSupport)
    set_target_properties(${library} PROPERTIES INTERFACE_LINK_LIBRARIES "${needed}")
  endif()
endforeach()

# MLIR's headers take longer to compile than our own code, so they are
# precompiled, in three growing sets.
function(shapewright_add_prelude name)
  set(stub ${PROJECT_BINARY_DIR}/prelude/${name}.cpp)
  file(CONFIGURE OUTPUT ${stub} CONTENT "")
  add_library(shapewright_prelude_${name} OBJECT ${stub})
  target_link_libraries(shapewright_prelude_${name} PRIVATE shapewright_flags)
  list(TRANSFORM ARGN REPLACE "(.+)" "<\\1>" OUTPUT_VARIABLE headers)
  target_precompile_headers(shapewright_prelude_${name} PRIVATE ${headers})
  # What scripts/ccache reads in place of the precompiled header.
  file(CONFIGURE OUTPUT CMakeFiles/shapewright_prelude_${name}.dir/cmake_pch.hxx.pch.sum
    CONTENT "${LLVM_VERSION} ${ARGN}\n")
endfunction()

set(support_headers
  llvm/ADT/DenseMap.h llvm/ADT/DenseSet.h llvm/ADT/MapVector.h llvm/ADT/STLExtras.h
  llvm/ADT/SetVector.h llvm/ADT/SmallVector.h llvm/ADT/StringExtras.h llvm/ADT/StringMap.h
  llvm/ADT/Twine.h llvm/ADT/TypeSwitch.h llvm/Support/Allocator.h llvm/Support/Error.h
  llvm/Support/FormatVariadic.h llvm/Support/raw_ostream.h)
set(ir_headers ${support_headers}
  mlir/Bytecode/BytecodeOpInterface.h mlir/Dialect/Func/IR/FuncOps.h mlir/IR/Builders.h
  mlir/IR/BuiltinOps.h mlir/IR/DialectImplementation.h mlir/IR/IRMapping.h mlir/IR/Matchers.h
  mlir/IR/OpImplementation.h mlir/IR/PatternMatch.h mlir/IR/TypeUtilities.h
  mlir/Interfaces/InferTypeOpInterface.h mlir/Interfaces/SideEffectInterfaces.h)
set(dialects_headers ${ir_headers}
  mlir/Dialect/Affine/IR/AffineOps.h mlir/Dialect/Arith/IR/Arith.h
  mlir/Dialect/ControlFlow/IR/ControlFlowOps.h mlir/Dialect/Linalg/IR/Linalg.h
  mlir/Dialect/Math/IR/Math.h mlir/Dialect/MemRef/IR/MemRef.h mlir/Dialect/SCF/IR/SCF.h
  mlir/Dialect/Shape/IR/Shape.h mlir/Dialect/Tensor/IR/Tensor.h mlir/Dialect/Tosa/IR/TosaOps.h)
shapewright_add_prelude(support ${support_headers})
shapewright_add_prelude(ir ${ir_headers})
shapewright_add_prelude(dialects ${dialects_headers})

# shapewright_closure(LAYERS LIBRARIES layer...)
# Sets two variables: the targets of these layers and of all that they use, and their MLIR libraries.
function(shapewright_closure layers_out libraries_out)
  set(layers)
  set(libraries)
  foreach(layer IN LISTS ARGN)
    get_target_property(its_layers shapewright_${layer} SHAPEWRIGHT_LAYERS)
    get_target_property(its_libraries shapewright_${layer} SHAPEWRIGHT_MLIR)
    list(APPEND layers ${its_layers})
    list(APPEND libraries ${its_libraries})
  endforeach()
  list(APPEND libraries LLVMSupport)
  list(REMOVE_DUPLICATES layers)
  list(REMOVE_DUPLICATES libraries)
  set(${layers_out} ${layers} PARENT_SCOPE)
  set(${libraries_out} ${libraries} PARENT_SCOPE)
endfunction()

# shapewright_add_layer(NAME PRELUDE support|ir|dialects SOURCES ... [USES layer...] [MLIR library...])
function(shapewright_add_layer name)
  cmake_parse_arguments(arg "" "PRELUDE" "SOURCES;USES;MLIR" ${ARGN})
  set(target shapewright_${name})
  add_library(${target} OBJECT ${arg_SOURCES})
  target_link_libraries(${target} PRIVATE shapewright_flags)
  target_precompile_headers(${target} REUSE_FROM shapewright_prelude_${arg_PRELUDE})
  add_dependencies(${target} shapewright_generated)

  shapewright_closure(layers libraries ${arg_USES})
  set(libraries ${arg_MLIR} ${libraries})
  list(REMOVE_DUPLICATES libraries)
  list(PREPEND layers ${target})
  set_target_properties(${target} PROPERTIES
    SHAPEWRIGHT_LAYERS "${layers}" SHAPEWRIGHT_MLIR "${libraries}")
endfunction()

# shapewright_link(TARGET [SHARED_MLIR] LAYERS layer...)
# Links the layers and all that they use. MLIR is linked statically by default.
function(shapewright_link target)
  cmake_parse_arguments(arg "SHARED_MLIR" "" "LAYERS" ${ARGN})
  shapewright_closure(layers libraries ${arg_LAYERS})
  if(arg_SHARED_MLIR)
    set(libraries MLIR LLVM)
  endif()
  target_link_libraries(${target} PRIVATE ${layers} ${libraries} shapewright_flags)
  target_link_options(${target} PRIVATE LINKER:--gc-sections,--as-needed)
  add_dependencies(${target} shapewright_generated)
endfunction()

# shapewright_tablegen(FILE.td OUTPUT flag...)
# OUTPUT is an include path, such as shapewright/dialect/StablehloOps.h.inc.
function(shapewright_tablegen source output)
  cmake_path(ABSOLUTE_PATH source)
  set(path ${PROJECT_BINARY_DIR}/include/${output})
  cmake_path(GET path PARENT_PATH folder)
  file(MAKE_DIRECTORY ${folder})
  list(TRANSFORM MLIR_INCLUDE_DIRS PREPEND -I OUTPUT_VARIABLE includes)
  add_custom_command(OUTPUT ${path}
    COMMAND mlir-tblgen ${ARGN} ${includes}
            -I${PROJECT_SOURCE_DIR}/include -I${PROJECT_SOURCE_DIR}/src
            --write-if-changed -d ${path}.d -o ${path} ${source}
    DEPENDS ${source} DEPFILE ${path}.d COMMENT "Generating ${output}" VERBATIM)
  string(MAKE_C_IDENTIFIER "generate_${output}" target)
  add_custom_target(${target} DEPENDS ${path})
  add_dependencies(shapewright_generated ${target})
endfunction()

# shapewright_add_program(NAME SOURCES ... LAYERS layer...)
# A program that starts quickly: MLIR and the C++ library are linked statically,
# at a fixed address.
function(shapewright_add_program name)
  cmake_parse_arguments(arg "" "" "SOURCES;LAYERS" ${ARGN})
  add_executable(${name} ${arg_SOURCES})
  if(mimalloc_FOUND)
    target_link_libraries(${name} PRIVATE mimalloc)
  endif()
  shapewright_link(${name} LAYERS ${arg_LAYERS})
  # ASan has to intercept the C++ library's throw.
  if(NOT SHAPEWRIGHT_SANITIZE)
    target_link_options(${name} PRIVATE -no-pie -static-libstdc++ -static-libgcc)
  endif()
endfunction()
