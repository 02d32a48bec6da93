//===- Executable.cpp - A module compiled by IREE -------------------------===//

#include "shapewright/runtime/Executable.h"

#include "iree/CompiledFunction.h"
#include "iree/Failure.h"

using namespace shapewright;

const std::vector<Port> &Executable::inputs() const { return function->inputs; }

const std::vector<Port> &Executable::outputs() const {
  return function->outputs;
}

const std::string &Executable::path() const { return function->path; }

const std::string &Executable::entry() const { return function->entry; }

const std::vector<std::string> &Executable::parameterFiles() const {
  return function->parameterFiles;
}

std::vector<Array> Executable::call(const Inputs &inputs) const {
  return runtime::orThrow(runtime::invoke(*function, inputs.arrays),
                          inputs.where);
}
