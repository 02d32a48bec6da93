add_subdirectory(shapewright)

shapewright_add_program(shapewright-opt SOURCES shapewright-opt.cpp LAYERS passes)
target_link_libraries(shapewright-opt PRIVATE MLIROptLib MLIRTransforms LLVMRemarks)

shapewright_add_program(shapewright-ops SOURCES shapewright-ops.cpp LAYERS transforms)
target_link_libraries(shapewright-ops PRIVATE MLIRParser)

# A plugin must share its host's copy of MLIR.
add_library(shapewright-plugin MODULE Plugin.cpp)
shapewright_link(shapewright-plugin SHARED_MLIR LAYERS passes)
target_compile_definitions(shapewright-plugin PRIVATE SHAPEWRIGHT_VERSION="${PROJECT_VERSION}")
set_target_properties(shapewright-plugin PROPERTIES PREFIX "" OUTPUT_NAME ShapewrightPlugin)
