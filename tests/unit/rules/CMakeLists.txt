shapewright_add_unit_test(rules
  SOURCES ArithmeticTest.cpp ElementsTest.cpp Exact.cpp LayoutTest.cpp WindowTest.cpp
  LAYERS rules)
target_precompile_headers(rules-test PRIVATE <gtest/gtest.h> <shapewright/rules/Checker.h>)
