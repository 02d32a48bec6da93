//===- Cache.h - Compiled modules, kept by content --------------*- C++ -*-===//
//
// An entry appears by renaming a complete file, so processes share the cache
// without locks, and a failure at any moment leaves no bad entry. Two processes
// that miss at once both compile, and either result will do. An entry ends in a
// checksum, which IREE ignores; one that has been damaged counts as a miss.
//
//===----------------------------------------------------------------------===//

#ifndef SHAPEWRIGHT_IREE_CACHE_H
#define SHAPEWRIGHT_IREE_CACHE_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"

namespace shapewright::runtime {

/// The path of the entry that `key` identifies. If there is none yet, `produce`
/// writes its contents to the empty file that it is given.
///
/// Entries are machine code, so this refuses a folder that another user could
/// write to.
llvm::Expected<std::string>
getOrProduce(llvm::ArrayRef<llvm::StringRef> key,
             llvm::function_ref<llvm::Error(llvm::StringRef file)> produce);

} // namespace shapewright::runtime

#endif // SHAPEWRIGHT_IREE_CACHE_H
