shapewright_add_unit_test(symbolic
  SOURCES ExprTest.cpp FactsTest.cpp ModelsTest.cpp PropertyTest.cpp Random.cpp
          ScalingTest.cpp SyntaxTest.cpp
  LAYERS symbolic)
