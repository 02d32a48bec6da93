//===- Heap.cpp - How the program gets its memory -------------------------===//

#include "Heap.h"

#include "Commands.h"

#include "llvm/Support/Signals.h"

using namespace shapewright;

// These are null unless mimalloc is linked.
// NOLINTBEGIN(readability-identifier-naming)
extern "C" {
[[gnu::weak]] void mi_register_error(void (*)(int, void *), void *);
[[gnu::weak]] void mi_option_enable(int);
}
// NOLINTEND(readability-identifier-naming)

[[noreturn]] static void exitOutOfMemory() {
  cli::printError("out of memory");
  llvm::sys::RunInterruptHandlers();
  std::_Exit(cli::kExitWrongCall);
}

void cli::handleLackOfMemory() {
  std::set_new_handler(exitOutOfMemory);
  llvm::install_bad_alloc_error_handler(
      [](void *, const char *, bool) { exitOutOfMemory(); });
  // mimalloc does not call the handler of `new`.
  if (mi_register_error)
    mi_register_error(
        [](int code, void *) {
          if (code == ENOMEM)
            exitOutOfMemory();
        },
        nullptr);
}

/// MLIR's hash tables spread over far more small pages than a TLB holds.
static void preferLargePages() {
  constexpr int kMimallocLargePages = 6;
  if (mi_option_enable)
    mi_option_enable(kMimallocLargePages);
}

// The first allocation, which comes before `main`, maps much of the heap.
[[gnu::used, gnu::section(".preinit_array")]]
static void (*const beforeAnyAllocation)() = preferLargePages;
