shapewright_add_layer(report PRELUDE ir
  SOURCES Json.cpp Report.cpp Text.cpp
  USES io)
