//===- ShapeRule.cpp - The interface that gives an op its rule ------------===//

#include "shapewright/interface/ShapeRule.h"

#include "shapewright/interface/ShapeRuleAttrInterfaces.cpp.inc"
#include "shapewright/interface/ShapeRuleOpInterfaces.cpp.inc"
#include "shapewright/interface/ShapeRuleTypeInterfaces.cpp.inc"
