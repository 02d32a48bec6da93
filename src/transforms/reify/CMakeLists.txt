shapewright_add_layer(reify PRELUDE dialects
  SOURCES
    Answers.cpp
    Reify.cpp
  USES rewrite)
