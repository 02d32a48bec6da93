# Instruments everything that is defined after this file. The packaged MLIR stays
# as it is, but the assertions in its headers are compiled into our code.

set(sanitizers -fsanitize=address,undefined,fuzzer-no-link)
add_compile_options(${sanitizers} -fno-sanitize-recover=all -fno-omit-frame-pointer)
# Comparisons of parsed numbers tell the fuzzer nothing about their text.
add_compile_options(-fno-sanitize-coverage=trace-cmp,indirect-calls,stack-depth)
add_compile_definitions(_GLIBCXX_ASSERTIONS)
add_link_options(${sanitizers})

add_library(shapewright_sanitizer_options OBJECT ${PROJECT_SOURCE_DIR}/tests/fuzz/Sanitizers.cpp)
link_libraries($<BUILD_INTERFACE:shapewright_sanitizer_options>)
