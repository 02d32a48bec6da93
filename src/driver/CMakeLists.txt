shapewright_add_layer(driver PRELUDE ir
  SOURCES Session.cpp
  USES iree refine reify report transforms view)
