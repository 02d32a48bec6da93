shapewright_add_layer(std PRELUDE dialects
  SOURCES
    ExtentBuilder.cpp
    LowerToStd.cpp
    ShapeOps.cpp
  USES rewrite)
