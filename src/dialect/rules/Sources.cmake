# The rules of the core StableHLO ops, and the helpers that all rules share.
set(core_rule_sources
  CallTargets.cpp ControlFlow.cpp CustomCall.cpp ElementTypes.cpp Elementwise.cpp
  Evaluate.cpp Geometry.cpp Operands.cpp Products.cpp Reductions.cpp Regions.cpp
  Reshaping.cpp Slicing.cpp Windows.cpp)
# Those of the other StableHLO ops, of CHLO and of sdy.
list(APPEND core_rule_sources
  Chlo.cpp ChloElementwise.cpp Collectives.cpp Declared.cpp Numerics.cpp Sdy.cpp Tokens.cpp)
list(TRANSFORM core_rule_sources PREPEND ${CMAKE_CURRENT_LIST_DIR}/)
