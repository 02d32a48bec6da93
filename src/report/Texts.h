//===- Texts.h - Printing each type and formula once ------------*- C++ -*-===//

#ifndef SHAPEWRIGHT_REPORT_TEXTS_H
#define SHAPEWRIGHT_REPORT_TEXTS_H

#include "shapewright/symbolic/Expr.h"

#include "mlir/IR/Types.h"
#include "mlir/Support/DebugStringHelper.h"
#include "llvm/Support/StringSaver.h"

namespace shapewright {

/// The values of a long program share a few types and sizes.
class Texts {
public:
  llvm::StringRef get(mlir::Type type) { return get(types, type); }
  llvm::StringRef get(sym::Expr size) { return get(sizes, size); }

private:
  template <typename Key>
  llvm::StringRef get(llvm::DenseMap<Key, llvm::StringRef> &known, Key key) {
    auto [entry, isNew] = known.try_emplace(key);
    if (isNew)
      entry->second = llvm::StringSaver(storage).save(mlir::debugString(key));
    return entry->second;
  }

  llvm::BumpPtrAllocator storage;
  llvm::DenseMap<mlir::Type, llvm::StringRef> types;
  llvm::DenseMap<sym::Expr, llvm::StringRef> sizes;
};

} // namespace shapewright

#endif // SHAPEWRIGHT_REPORT_TEXTS_H
