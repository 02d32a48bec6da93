//===- Tuples.cpp - The tensors inside a tuple argument -------------------===//

#include "analysis/Tuples.h"

using namespace mlir;
using namespace shapewright;

std::string TupleMember::getSuffix() const {
  std::string text;
  for (unsigned position : path)
    text += "." + std::to_string(position);
  return text;
}

/// `next` has the path to `type`, and the number of axes before it.
static void appendMembers(Type type, TupleMember &next,
                          SmallVectorImpl<TupleMember> &members) {
  if (auto tensor = dyn_cast<RankedTensorType>(type)) {
    members.push_back({next.path, tensor, next.firstAxis});
    next.firstAxis += tensor.getRank();
  } else if (auto tuple = dyn_cast<TupleType>(type)) {
    for (auto [position, member] : llvm::enumerate(tuple.getTypes())) {
      next.path.push_back(position);
      appendMembers(member, next, members);
      next.path.pop_back();
    }
  }
}

SmallVector<TupleMember> shapewright::listMembers(TupleType tuple) {
  SmallVector<TupleMember> members;
  TupleMember next{};
  appendMembers(tuple, next, members);
  return members;
}

TupleMember shapewright::findMember(TupleType tuple, unsigned axis) {
  SmallVector<TupleMember> members = listMembers(tuple);
  return *llvm::find_if(members, [&](const TupleMember &member) {
    return axis < member.firstAxis + member.type.getRank();
  });
}
