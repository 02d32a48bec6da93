shapewright_add_layer(refine PRELUDE dialects
  SOURCES
    Casts.cpp
    OtherOps.cpp
    Remarks.cpp
    Retype.cpp
    Rewrite.cpp
    Signatures.cpp
    Specialiser.cpp
    StaticForms.cpp
    StoredNames.cpp
  USES rewrite
  MLIR MLIRTransformUtils)
