//===- Weights.cpp - Tensors in safetensors files -------------------------===//

#include "shapewright/runtime/Weights.h"

#include "iree/Failure.h"
#include "iree/Safetensors.h"

#include "llvm/ADT/STLExtras.h"

using namespace shapewright;
using namespace shapewright::runtime;

Weights::Weights(const std::string &path, Where where)
    : index(std::make_shared<WeightIndex>(
          orThrow(WeightIndex::open(path), where))) {}

std::vector<std::string> Weights::keys() const {
  auto keys = llvm::make_first_range(index->getEntries());
  return {keys.begin(), keys.end()};
}

bool Weights::contains(const std::string &key) const {
  return index->getEntries().contains(key);
}

DType Weights::dtype(const std::string &key, Where where) const {
  return orThrow(index->getType(key), where);
}

Sizes Weights::shape(const std::string &key, Where where) const {
  return orThrow(index->find(key), where).shape;
}

void Weights::check(const std::string &key, DType type, const Sizes &shape,
                    Where where) const {
  orThrow(index->check(key, type, shape), where);
}

Array Weights::load(const std::string &key, Where where) const {
  return orThrow(index->load(key), where);
}
