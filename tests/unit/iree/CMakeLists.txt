shapewright_add_unit_test(iree
  SOURCES ArrayTest.cpp CacheTest.cpp WeightsTest.cpp
  LAYERS iree)
