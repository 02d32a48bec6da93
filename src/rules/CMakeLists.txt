shapewright_add_layer(rules PRELUDE support
  SOURCES Arithmetic.cpp Axes.cpp Checker.cpp Contract.cpp Elements.cpp Indexing.cpp
          Layout.cpp Window.cpp
  USES symbolic)
